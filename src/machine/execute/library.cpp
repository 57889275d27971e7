#include <cmath>
#include <cstring>

#include "machine/issue.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

static void execute(const Reduce2d& i, Context on) {
  if (!i.last_axis) return simd::reduce_columns(i.op, i.dtype, on[i.dst], on[i.src], i.rows, i.columns, pitch(i));
  simd::reduce_rows(i.op, i.dtype, on[i.dst], on[i.src], i.rows, i.columns, pitch(i), simd::SumOrder::PairwiseWide);
}

static void execute(const Broadcast& i, Context on) {
  if (i.inner == 1) return simd::repeat_elements(byte_width(i.dtype), on[i.dst], on[i.src], i.outer, i.copies);
  const int64_t bytes = i.inner * byte_width(i.dtype);
  std::byte* to = on[i.dst];
  for (int64_t row = 0; row < i.outer; ++row) {
    for (int64_t copy = 0; copy < i.copies; ++copy, to += bytes) std::memmove(to, on[i.src] + row * bytes, bytes);
  }
}

static void execute(const CumSum& i, Context on) {
  const auto order = i.sklansky ? simd::ScanOrder::Sklansky : simd::ScanOrder::LineByLine;
  simd::cumsum(i.dtype, on[i.dst], on[i.src], i.rows, i.columns, i.last_axis, order);
  const int64_t width = byte_width(i.dtype);
  const int64_t row_bytes = i.columns * width;
  if (i.edge == CumSum::Edge::LastRow) std::memmove(on[i.edge_dst], on[i.dst] + (i.rows - 1) * row_bytes, row_bytes);
  for (int64_t row = 0; row < i.rows && i.edge == CumSum::Edge::LastColumn; ++row) {
    std::memmove(on[i.edge_dst] + row * width, on[i.dst] + (row + 1) * row_bytes - width, width);
  }
}

static void for_each_row(const Norm auto& i, Context on, const auto& visit) {
  const int64_t pitch = bytes_of(i.shape.pitch, i.dtype);
  for (int64_t row = 0; row < i.shape.rows; ++row) visit(row, on[i.dst] + row * pitch, on[i.src] + row * pitch);
}

static Dtype dtype_of_statistics(const auto& i) { return i.statistics_are_float32 ? Dtype::F32 : i.dtype; }

static void fill_block(Dtype dtype, std::byte* blocks, int64_t row, float value) {
  simd::fill(dtype, blocks + row * kBlockBytes, from_double(dtype, value), block_elements(dtype));
}

static void execute(const Softmax& i, Context on) {
  for_each_row(i, on, [&](int64_t row, std::byte* out, const std::byte* in) {
    const simd::SoftmaxStats statistics = simd::softmax(i.dtype, out, in, i.shape.columns);
    if (!i.has_statistics) return;
    fill_block(dtype_of_statistics(i), on[i.sum], row, statistics.sum);
    fill_block(dtype_of_statistics(i), on[i.max], row, statistics.max);
  });
}

[[gnu::noinline]] static void execute(const SoftmaxStep& i, Context on) {
  using enum Dtype;
  const int64_t count = i.shape.columns;
  std::vector<float> wide(count);
  const auto reduce = [&](ReduceOp op) {
    float result = 0;
    simd::reduce_rows(op, F32, &result, wide.data(), 1, count, count, simd::SumOrder::PairwiseWide);
    return result;
  };
  const auto exp_less = [](float* values, int64_t length, float max) {
    simd::elementwise(VectorOp::Sub, F32, values, values, nullptr, ScalarSide::Right, from_double(F32, max), length);
    simd::elementwise(VectorOp::Exp, F32, values, values, nullptr, ScalarSide::None, 0, length);
  };
  const auto copy = [](Dtype to, void* out, Dtype from, const void* in, int64_t length) {
    if (to != from) return simd::convert(to, out, from, in, Rounding::NearestEven, length);
    std::memcpy(out, in, bytes_of(length, to));
  };
  for_each_row(i, on, [&](int64_t row, std::byte* out, const std::byte* in) {
    float old_sum = 0;
    float old_max = -INFINITY;
    if (i.continues) {
      copy(F32, &old_sum, dtype_of_statistics(i), on[i.old_sum] + row * kBlockBytes, 1);
      copy(F32, &old_max, dtype_of_statistics(i), on[i.old_max] + row * kBlockBytes, 1);
    }
    copy(F32, wide.data(), i.dtype, in, count);
    const float max = std::max(reduce(ReduceOp::Max), old_max);
    exp_less(wide.data(), count, max);
    float rescale = old_max;
    exp_less(&rescale, 1, max);
    copy(i.dtype, out, F32, wide.data(), count);
    fill_block(dtype_of_statistics(i), on[i.sum], row, rescale * old_sum + reduce(ReduceOp::Sum));
    fill_block(dtype_of_statistics(i), on[i.max], row, max);
    if (i.continues) fill_block(i.dtype, on[i.rescale], row, rescale);
  });
}

static void execute(const RmsNorm& i, Context on) {
  const auto epsilon = static_cast<float>(to_double(i.dtype, i.epsilon));
  for_each_row(i, on, [&](int64_t, std::byte* out, const std::byte* in) {
    simd::rms_norm(i.dtype, out, in, on[i.gamma], epsilon, i.shape.columns);
  });
}

static void execute(const LayerNorm& i, Context on) {
  const auto epsilon = static_cast<float>(to_double(Dtype::F32, i.epsilon));
  for_each_row(i, on, [&](int64_t row, std::byte* out, const std::byte* in) {
    const simd::Moments moments = simd::layer_norm(i.dtype, out, in, on[i.gamma], on[i.beta], epsilon, i.shape.columns);
    const float spread = i.spread_is_rstd ? 1 / std::sqrt(moments.variance + epsilon) : moments.variance;
    const Dtype dtype = i.statistics_have_dtype ? i.dtype : Dtype::F32;
    simd::fill(dtype, on[i.mean] + bytes_of(row, dtype), from_double(dtype, moments.mean), 1);
    simd::fill(dtype, on[i.spread] + bytes_of(row, dtype), from_double(dtype, spread), 1);
  });
}

template void Core::issue(const SoftmaxStep&, const SourceLocation&);
template void Core::issue(const Reduce2d&, const SourceLocation&);
template void Core::issue(const Broadcast&, const SourceLocation&);
template void Core::issue(const CumSum&, const SourceLocation&);
template void Core::issue(const Softmax&, const SourceLocation&);
template void Core::issue(const RmsNorm&, const SourceLocation&);
template void Core::issue(const LayerNorm&, const SourceLocation&);

}  // namespace ascsim
