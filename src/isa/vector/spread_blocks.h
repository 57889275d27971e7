#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Brcb`: each of the eight elements of a repeat fills one block.
struct SpreadBlocks {
  Dtype dtype;
  VectorOperand dst;
  Address src;
  Field repeats = 0;
};

constexpr Names names(const SpreadBlocks&) { return {"spread_blocks", "Brcb"}; }
constexpr Unit unit(const SpreadBlocks&) { return kVectorUnit; }
constexpr bool is_empty(const SpreadBlocks& i) { return i.repeats == 0; }

void describe(const SpreadBlocks& i, auto& f) {
  describe("dst", i.dst, f, kWideStrides);
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
}

inline void check(const SpreadBlocks& i, Target target) {
  require_dtype(i.dtype, target.arch, {kHalvesAndWords, vector_dtypes::kAll});
}

void footprint(const SpreadBlocks& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.src, bytes_of(8 * i.repeats, i.dtype)));
  touch(whole_repeats(Role::Write, i.dst, i.repeats));
}

void flow(const SpreadBlocks& i, const auto& flows) {
  const Access write = whole_repeats(Role::Write, i.dst, i.repeats);
  flows.add(output(i.dst.address, kByte, {1, write.axes[0].stride, write.axes[1].stride}),
            input(i.src, i.dtype, {0, 1, 8}), kBlockBytes, 8, i.repeats);
}

constexpr Sharing sharing(const SpreadBlocks&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const SpreadBlocks&) { return kNoArithmetic; }
void cost(const SpreadBlocks& i, auto& meter) { meter.single(i.repeats, 1); }

}  // namespace ascsim::isa
