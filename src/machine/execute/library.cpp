#include <cstring>

#include "machine/issue.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

static void execute(const Reduce2d& i, Context on) {
  if (!i.last_axis) return simd::reduce_columns(i.op, i.dtype, on[i.dst], on[i.src], i.rows, i.columns, pitch(i));
  const auto order = i.rounds_each_sum ? simd::SumOrder::Tree : simd::SumOrder::PairwiseWide;
  simd::reduce_rows(i.op, i.dtype, on[i.dst], on[i.src], i.rows, i.columns, pitch(i), order);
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

static int64_t padding(const NormRows& shape) { return shape.padded_columns() - shape.columns; }

static void fill_block(Dtype dtype, std::byte* blocks, int64_t row, float value) {
  simd::fill(dtype, blocks + row * kBlockBytes, from_double(dtype, value), block_elements(dtype));
}

static void execute(const Softmax& i, Context on) {
  const Dtype dtype = i.statistics_are_float32 ? Dtype::F32 : i.dtype;
  for_each_row(i, on, [&](int64_t row, std::byte* out, const std::byte* in) {
    const simd::SoftmaxStats statistics = simd::softmax(i.dtype, out, in, i.shape.columns, padding(i.shape));
    if (!i.has_statistics) return;
    fill_block(dtype, on[i.sum], row, statistics.sum);
    fill_block(dtype, on[i.max], row, statistics.max);
  });
}

static void execute(const RmsNorm& i, Context on) {
  const auto epsilon = static_cast<float>(to_double(i.dtype, i.epsilon));
  for_each_row(i, on, [&](int64_t, std::byte* out, const std::byte* in) {
    simd::rms_norm(i.dtype, out, in, on[i.gamma], epsilon, i.shape.columns, padding(i.shape));
  });
}

static void execute(const Clobber& /*i*/, Context /*on*/) {}

template void Core::issue(const Clobber&, const SourceLocation&);
template void Core::issue(const Reduce2d&, const SourceLocation&);
template void Core::issue(const Broadcast&, const SourceLocation&);
template void Core::issue(const CumSum&, const SourceLocation&);
template void Core::issue(const Softmax&, const SourceLocation&);
template void Core::issue(const RmsNorm&, const SourceLocation&);

}  // namespace ascsim
