#include "machine/held_loads.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "base/integer.h"
#include "isa/instruction.h"
#include "machine/held_gm_loads.h"

namespace ascsim {
namespace {

using isa::kFractalBytes;

const std::byte* end_of(const auto& side, int64_t bands, int64_t groups) {
  return side.data + (bands - 1) * side.band_stride + (groups - 1) * side.group_stride + kFractalBytes;
}

}  // namespace

void FractalCopy::run() const {
  if (!transposes) {
    const int64_t together = to.band_stride == kFractalBytes && from.band_stride == kFractalBytes ? bands : 1;
    for (int64_t band = 0; band < bands; band += together) {
      for (int64_t group = 0; group < groups; ++group) {
        std::memmove(to.data + band * to.band_stride + group * to.group_stride,
                     from.data + band * from.band_stride + group * from.group_stride, together * kFractalBytes);
      }
    }
    return;
  }
  const isa::Square square(dtype);
  const bool side_by_side = square.groups > 1;
  const simd::SquareStrides out{square.groups * to.group_stride, side_by_side ? to.group_stride : to.band_stride};
  const simd::SquareStrides in{square.bands * from.band_stride, side_by_side ? from.group_stride : from.band_stride};
  for (int64_t column = 0; column < groups / square.groups; ++column) {
    simd::transpose_squares(bit_width(dtype), to.data + column * square.bands * to.band_stride, out,
                            from.data + column * square.groups * from.group_stride, in, bands / square.bands);
  }
}

void HeldLoads::drop_if(const auto& is_done) {
  count_ = static_cast<int>(std::remove_if(held_.begin(), held_.begin() + count_, is_done) - held_.begin());
}

void HeldLoads::hold(const FractalCopy& load) {
  const isa::Square square(load.dtype);
  const int64_t bands = load.transposes ? load.groups / square.groups * square.bands : load.bands;
  const int64_t groups = load.transposes ? load.bands / square.bands * square.groups : load.groups;
  const std::byte* const end = end_of(load.to, bands, groups);
  if (end - load.to.data == bands * groups * kFractalBytes) {
    drop_if([&](const Held& old) { return load.to.data <= old.load.to.data && old.to_end <= end; });
  }
  run_loads(load.to.data, end, true);
  if (count_ == std::ssize(held_)) run_loads(held_[0].load.to.data, held_[0].to_end, true);
  held_[count_++] = {load, bands, groups, end, end_of(load.from, load.bands, load.groups)};
}

void HeldLoads::flush(const std::byte* first, const std::byte* end, bool is_write) {
  // A kernel with one buffer in L1 overwrites it while the last loads from it are still held.
  for (int index = 0; is_write && index < count_; ++index) {
    const Held& held = held_[index];
    if (held.load.from.data < end && first < held.from_end) move_to_spare(held.load.from.data, held.from_end);
  }
  run_loads(first, end, is_write);
}

void HeldLoads::move_to_spare(const std::byte* first, const std::byte* end) {
  const std::optional<HeldGmLoads::Held> matrix = gm_loads_.matrix_around(first, end);
  if (!matrix) return;
  const std::byte* const matrix_end = matrix->to + matrix->bytes;
  run_loads(matrix->to + spare_distance_, matrix_end + spare_distance_, true);
  gm_loads_.hold_again(*matrix, spare_distance_);
  for (Held& held : std::span(held_.data(), count_)) {
    if (held.load.from.data < matrix->to || held.from_end > matrix_end) continue;
    held.load.from.data += spare_distance_;
    held.from_end += spare_distance_;
  }
}

void HeldLoads::run_loads(const std::byte* first, const std::byte* end, bool is_write) {
  drop_if([&](const Held& held) {
    const bool is_due = (held.load.to.data < end && first < held.to_end) ||
                        (is_write && held.load.from.data < end && first < held.from_end);
    if (!is_due) return false;
    gm_loads_.flush(held.load.from.data, held.from_end, false);
    held.load.run();
    return true;
  });
}

/// Whether the operand is now transposed.
bool HeldLoads::forward(simd::Fractals& operand, int64_t rows, const simd::Product& product, bool may_be_transposed,
                        bool may_read_gm) {
  const FractalCopy::Side<const std::byte> wanted{static_cast<const std::byte*>(operand.data),
                                                  operand.outer_stride_bytes, operand.k_stride_bytes};
  const int64_t bands = ceil_div(rows, isa::kFractalRows);
  const int64_t groups = ceil_div(product.k, isa::block_elements(product.dtype));
  for (const Held& held : std::span(held_.data(), count_)) {
    const auto& [to, from, from_bands, from_groups, dtype, transposes] = held.load;
    if (to.data != wanted.data || bands > held.to_bands || groups > held.to_groups) continue;
    if (bands > 1 && to.band_stride != wanted.band_stride) continue;
    if (groups > 1 && to.group_stride != wanted.group_stride) continue;
    if (transposes && !(may_be_transposed && bit_width(dtype) == bit_width(product.dtype))) continue;
    operand = {from.data, from.band_stride, from.group_stride};
    const auto [in_gm, pitch] = may_read_gm && from.band_stride == kFractalBytes
                                    ? gm_loads_.find_rows(from.data, from_bands, from_groups, from.group_stride)
                                    : HeldGmLoads::Rows();
    if (in_gm != nullptr) {
      operand = {in_gm, isa::kFractalRows * pitch, isa::kBlockBytes, pitch};
    } else {
      gm_loads_.flush(from.data, held.from_end, false);
    }
    if (transposes) std::swap(operand.outer_stride_bytes, operand.k_stride_bytes);
    return transposes;
  }
  run_loads(wanted.data, end_of(wanted, bands, groups), false);
  return false;
}

void HeldLoads::forward_to(simd::Product& product, bool may_read_gm) {
  forward(product.a, product.m, product, false, may_read_gm);
  product.b_is_transposed = forward(product.b, product.n, product, is_float(product.dtype), may_read_gm);
}

}  // namespace ascsim
