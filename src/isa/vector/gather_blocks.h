#pragma once

#include <cstring>
#include <utility>

#include "isa/vector/offsets.h"

namespace ascsim::isa {

/// `Gatherb`: eight blocks in each repeat, each from its byte offset in `src`.
struct GatherBlocks {
  VectorOperand dst;
  Address src, offsets;
  Field repeats = 0;
  Field src_bytes = 0;
  Dtype dtype = Dtype::U32;
};

constexpr Names names(const GatherBlocks&) { return {"gather_blocks", "Gatherb"}; }
constexpr Unit unit(const GatherBlocks&) { return kVectorUnit; }
constexpr bool is_empty(const GatherBlocks& i) { return i.repeats == 0; }

void describe(const GatherBlocks& i, auto& f) {
  describe("dst", i.dst, f, kBinaryStrides);
  f.address("src", i.src, {Memory::UB});
  f.address("offsets", i.offsets, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
  f.number("src_bytes", i.src_bytes, 1, kMax32);
}

inline void check(const GatherBlocks& i, Target target) {
  require_dtype(i.dtype, target.arch, {DtypeSet{Dtype::U16, Dtype::U32}, vector_dtypes::kAll});
}

void footprint(const GatherBlocks& i, Arch, const auto& touch) {
  touch(partial(access(Role::Read, i.src, i.src_bytes)));
  touch(access(Role::Read, i.offsets, i.repeats * kBlockBytes));
  touch(whole_repeats(Role::Write, i.dst, i.repeats));
}

void flow(const GatherBlocks& i, const auto& flows) {
  flows.add(kOffsets, input(i.offsets, kByte), i.repeats * kBlockBytes);
  const std::byte* next = flows.contents.ub + i.offsets.offset;
  whole_repeats(Role::Write, i.dst, i.repeats).for_each_run([&](int64_t to) {
    uint32_t from = 0;
    std::memcpy(&from, std::exchange(next, next + 4), 4);
    if (from + kBlockBytes <= i.src_bytes)
      flows.add(output({to, Memory::UB}, kByte), input(i.src + from, kByte), kBlockBytes);
  });
}

constexpr Sharing sharing(const GatherBlocks&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const GatherBlocks&) { return kNoArithmetic; }
void cost(const GatherBlocks& i, auto& meter) { meter.single(i.repeats, 8); }

}  // namespace ascsim::isa
