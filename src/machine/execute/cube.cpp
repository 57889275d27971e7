#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

#include "machine/execute/atomic_store.h"
#include "machine/execute/lanes.h"
#include "machine/execute/sparse.h"
#include "machine/issue.h"
#include "simd/matrix.h"
#include "simd/narrow_floats.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

/// Converts one result with the shift, scale and offset of a 64-bit scale word.
Bits quantise(const Fixpipe& i, Arch arch, int32_t result, uint64_t word) {
  float value = i.src_dtype == Dtype::F32 ? std::bit_cast<float>(result) : static_cast<float>(result);
  if (i.src_dtype == Dtype::I32 && has(arch, cap::kShiftBeforeScale) && (word >> 36 & 1) != 0) {
    value = static_cast<float>(std::clamp(result >> ((word >> 32 & 15) + 1), -32768, 32767));
  }
  if (i.relu && value < 0) value = 0;
  value *= std::bit_cast<float>(static_cast<uint32_t>(word) & 0xffffe000);
  if (is_narrow_float(i.dst_dtype)) {
    return round_float(i.dst_dtype, Dtype::F32, std::bit_cast<uint32_t>(value),
                       i.rounds_hybrid && i.dst_dtype == Dtype::HiF8 ? Rounding::Hybrid : Rounding::NearestEven,
                       i.saturates ? Saturation::On : Saturation::Off);
  }
  if (is_float(i.dst_dtype)) return from_double(i.dst_dtype, value);
  const int64_t offset = static_cast<int64_t>(word << 18) >> 55;
  const double sum =
      std::clamp(std::nearbyint(static_cast<double>(value)), -256.0, 255.0) + static_cast<double>(offset);
  return from_double((word >> 46 & 1) != 0 ? Dtype::I8 : Dtype::U8, sum);
}

/// The general case of a fixpipe. Each row is converted into a dense line, and then stored.
void move_rows(const Fixpipe& i, Context on, std::span<const uint64_t> scales, std::byte* to, const std::byte* from) {
  const int64_t size = byte_width(i.dst_dtype);
  std::byte line[4 * kMaxMatrixSide];
  for (int64_t row = 0; row < i.m; ++row, from += i.src_row_stride * kResultRowBytes) {
    const Dtype first = i.scaling == Scaling::None ? i.dst_dtype : i.src_dtype;
    simd::move_result(first, line, {i.n}, i.src_dtype, from, 16 * i.src_stride, 1, i.n,
                      i.relu && i.scaling == Scaling::None);
    for (int64_t column = 0; column < i.n && i.scaling != Scaling::None; ++column) {
      int32_t result = 0;
      const uint64_t word = i.scaling == Scaling::PerColumn ? scales[column] : i.scale;
      std::memcpy(&result, line + 4 * column, 4);
      const Bits bits = quantise(i, on.core.arch(), result, word);
      std::memcpy(line + column * size, &bits, size);
    }
    if (i.saturates) saturate(i.dst_dtype, line, i.n);
    const int64_t width = i.layout == MatrixLayout::RowMajor ? i.n : i.layout == MatrixLayout::Nz ? group_width(i) : 1;
    for (int64_t column = 0; column < i.n; column += width) {
      const bool is_last_of_nz = i.layout == MatrixLayout::Nz && column + width >= i.n;
      const int64_t at = i.layout == MatrixLayout::RowMajor
                             ? row * i.dst_stride
                             : column / width * i.dst_stride + row * (is_last_of_nz ? last_group_width(i) : width);
      store_with_mode(on.core, to + at * size, line + column * size, std::min(width, i.n - column) * size,
                      {i.atomic, i.dst_dtype, i.saturates});
    }
  }
}

[[gnu::noinline]] void saturate_sums(const simd::Product& product) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  for (int64_t group = 0; group < ceil_div(product.n, 16); ++group) {
    for (float& sum : std::span(static_cast<float*>(product.c) + group * product.c_group_stride, 16 * product.m)) {
      sum = std::isnan(sum) ? 0 : std::clamp(sum, -kLargest, kLargest);
    }
  }
}

[[gnu::noinline]] void multiply_narrow(const Mmad& i, Context on, simd::Product& product) {
  // As integers, the operands are never left transposed.
  product.dtype = bit_width(i.dtype) == 8 ? Dtype::I8 : Dtype::I4;
  on.core.ai_core().held_loads().forward_to(product);
  product.dtype = i.dtype;
  const auto scales = [&](const Address& operand, OperandStrides strides) {
    return simd::Scales{i.is_mx ? on[scales_of(operand)] : nullptr, strides.band, strides.group};
  };
  simd::multiply_narrow(product, dtype_of_b(i), scales(i.a, scale_strides(i, is_gemv(i))),
                        scales(i.b, scale_strides(i, false)));
}

}  // namespace

static void execute(const Mmad& i, Context on) {
  const OperandStrides a = strides_of_a(i, on.core.arch());
  const OperandStrides b = nz_strides(i.n);
  simd::Product product{.dtype = i.dtype,
                        .m = i.m,
                        .n = i.n,
                        .k = i.k,
                        .a = {on[i.a], a.band, a.group},
                        .b = {on[i.b], b.band, b.group},
                        .c = on[i.c],
                        .c_group_stride = 16 * round_up(i.m, kFractalRows)};
  if (accumulates(i)) product.start = simd::Start::Accumulator;
  if (i.start_from_zero == 0 && reads_bias(i)) {
    product.start = simd::Start::Bias;
    product.bias = on[i.bias];
  }
  if (i.hf32 && i.dtype == Dtype::F32) {
    product.rounding = {on.core.launch().chip->generation->hf32_mantissa_bits, i.hf32_ties_away};
  }
  if (i.is_sparse) return multiply_sparse(i, on.core, product);
  if (is_narrow_float(i.dtype)) {
    multiply_narrow(i, on, product);
  } else {
    on.core.ai_core().held_loads().forward_to(product, true);
    simd::multiply(product);
  }
  if (i.saturates && is_float(i.dtype)) saturate_sums(product);
}

[[gnu::noinline]] static void execute(const Fixpipe& i, Context on) {
  const bool is_simple =
      i.atomic == Atomic::None && !i.saturates && i.scaling == Scaling::None && i.layout != MatrixLayout::ColumnMajor;
  const simd::ResultLayout layout = i.layout == MatrixLayout::Nz
                                        ? simd::ResultLayout{group_width(i), i.dst_stride, group_width(i)}
                                        : simd::ResultLayout{i.dst_stride};
  // The chip moves the scales to FB first, so the result may overwrite them in L1.
  std::vector<uint64_t> scales(i.scaling == Scaling::PerColumn ? i.n : 0);
  if (!scales.empty()) std::memcpy(scales.data(), on[i.scales], scales.size() * sizeof(uint64_t));
  for (int64_t matrix = 0; matrix < i.matrices; ++matrix) {
    std::byte* to = on[i.dst] + matrix * i.dst_matrix_stride * byte_width(i.dst_dtype);
    const std::byte* from = on[i.src] + matrix * i.src_matrix_stride * kResultRowBytes;
    if (is_simple) {
      simd::move_result(i.dst_dtype, to, layout, i.src_dtype, from, 16 * i.src_stride, i.m, i.n, i.relu);
    } else {
      move_rows(i, on, scales, to, from);
    }
  }
  if (on.core.waiter != nullptr) on.core.waiter->has_published();
}

template void Core::issue(const Mmad&, const SourceLocation&);
template void Core::issue(const Fixpipe&, const SourceLocation&);

}  // namespace ascsim
