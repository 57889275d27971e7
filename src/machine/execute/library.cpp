#include <cmath>
#include <cstring>

#include "machine/issue.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

static void execute(const ReduceAll& i, Context on) {
  const auto order = on.core.arch() == Arch::C220 ? simd::SumOrder::TreePerRepeat : simd::SumOrder::Tree;
  simd::reduce_rows(i.op, i.dtype, on[i.dst], on[i.src], 1, i.count, i.count, order);
}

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

static void execute(const Softmax& i, Context on) {
  for_each_row(i, on, [&](int64_t row, std::byte* out, const std::byte* in) {
    const simd::SoftmaxStats statistics = simd::softmax(i.dtype, out, in, i.shape.columns);
    if (!i.has_statistics) return;
    const Dtype dtype = i.statistics_are_float32 ? Dtype::F32 : i.dtype;
    simd::fill(dtype, on[i.sum] + row * kBlockBytes, from_double(dtype, statistics.sum), block_elements(dtype));
    simd::fill(dtype, on[i.max] + row * kBlockBytes, from_double(dtype, statistics.max), block_elements(dtype));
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
    std::memcpy(on[i.mean] + 4 * row, &moments.mean, 4);
    std::memcpy(on[i.spread] + 4 * row, &spread, 4);
  });
}

template void Core::issue(const ReduceAll&, const SourceLocation&);
template void Core::issue(const Reduce2d&, const SourceLocation&);
template void Core::issue(const Broadcast&, const SourceLocation&);
template void Core::issue(const CumSum&, const SourceLocation&);
template void Core::issue(const Softmax&, const SourceLocation&);
template void Core::issue(const RmsNorm&, const SourceLocation&);
template void Core::issue(const LayerNorm&, const SourceLocation&);

}  // namespace ascsim
