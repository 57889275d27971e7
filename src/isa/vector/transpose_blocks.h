#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `TransDataTo5HD`: transposes the matrix whose rows are 16 separate blocks.
struct TransposeBlocks {
  Dtype dtype;
  std::array<Address, 16> dst, src;
  Field repeats = 1, dst_repeat_stride = 0, src_repeat_stride = 0;
  bool dst_high_half = false, src_high_half = false;  ///< For one-byte elements.
};

constexpr Names names(const TransposeBlocks&) { return {"transpose_blocks", "TransDataTo5HD"}; }
constexpr Unit unit(const TransposeBlocks&) { return kVectorUnit; }
constexpr bool is_empty(const TransposeBlocks& i) { return i.repeats == 0; }

void describe(const TransposeBlocks& i, auto& f) {
  for (const Address& block : i.dst) f.address("dst", block, {Memory::UB});
  for (const Address& block : i.src) f.address("src", block, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
  f.option("dst_repeat_stride", i.dst_repeat_stride, 0, kMax16);
  f.option("src_repeat_stride", i.src_repeat_stride, 0, kMax16);
  f.flag("dst_high_half", i.dst_high_half);
  f.flag("src_high_half", i.src_high_half);
}

inline void check(const TransposeBlocks& i, Target target) {
  constexpr DtypeSet kAny = kHalvesAndWords | vector_dtypes::kBytes;
  require_dtype(i.dtype, target.arch, {kAny - Dtype::BF16, kAny});
}

/// What it uses of one listed block, over all the repeats. A single repeat adds the stride once.
constexpr Access listed_block(const TransposeBlocks& i, Role role, int index) {
  const bool reads = role == Role::Read;
  const int64_t step = (reads ? i.src_repeat_stride : i.dst_repeat_stride) * kBlockBytes;
  const int64_t bytes = byte_width(i.dtype) == 1 ? 16 : kBlockBytes;
  const int64_t half = (reads ? i.src_high_half : i.dst_high_half) ? kBlockBytes - bytes : 0;
  return access(role, (reads ? i.src : i.dst)[index] + (half + (i.repeats == 1 ? step : 0)), bytes, {i.repeats, step});
}

void footprint(const TransposeBlocks& i, Arch, const auto& touch) {
  for (int index = 0; index < 32; ++index) touch(listed_block(i, index < 16 ? Role::Read : Role::Write, index % 16));
}

void flow(const TransposeBlocks& i, const auto& flows) {
  const int64_t width = byte_width(i.dtype), columns = listed_block(i, Role::Read, 0).bytes / width;
  for (int row = 0; row < 16; ++row) {
    const Access from = listed_block(i, Role::Read, row);
    for (int64_t column = 0; column < columns; ++column) {
      const int64_t element = 16 * column + row;
      const Access to = listed_block(i, Role::Write, static_cast<int>(element / columns));
      flows.add(output(to.start, i.dtype, {to.axes[0].stride / width}, element % columns),
                input(from.start, i.dtype, {from.axes[0].stride / width}, column), i.repeats);
    }
  }
}

/// It reads all of a repeat before it writes that repeat's result, which is no larger.
constexpr Sharing sharing(const TransposeBlocks&) { return Sharing::Freely; }

constexpr std::optional<Arithmetic> arithmetic(const TransposeBlocks&) { return kNoArithmetic; }
void cost(const TransposeBlocks& i, auto& meter) { meter.single(i.repeats, 4); }

}  // namespace ascsim::isa
