#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `GatherMask`: packs the chosen elements. Issuing it returns their number.
struct Compress {
  Dtype dtype;
  Address dst;
  VectorOperand src;
  Field repeats = 0, count = 0;  ///< `count` elements are scanned in each repeat.
  Field pattern = 0;             ///< One of the seven built in, or 0 to read `bits`.
  Address bits;
  Field bits_repeat_stride = 0;  ///< In blocks.
  Field dst_bytes = 0;           ///< The room in `dst`.
};

template <>
inline constexpr bool kGivesValue<Compress> = true;

constexpr Names names(const Compress&) { return {"compress", "GatherMask"}; }
constexpr Unit unit(const Compress&) { return kVectorUnit; }
constexpr bool is_empty(const Compress& i) { return i.repeats == 0 || i.count == 0; }

void describe(const Compress& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  describe("src", i.src, f, {kMax8, kMax16});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMax16);
  f.number("count", i.count, 0, kMax31);
  f.option("pattern", i.pattern, 0, 7);
  if (i.pattern == 0) f.address("bits", i.bits, {Memory::UB});
  f.option("bits_repeat_stride", i.bits_repeat_stride, 0, kMax8);
  f.number("dst_bytes", i.dst_bytes, 1, kMax32);
}

inline void check(const Compress& i, Target target) {
  require_dtype(i.dtype, target.arch, {kHalvesAndWords, kHalvesAndWords | vector_dtypes::kBytes});
  FieldChecker::number("count * repeats", i.count * i.repeats, 0, int64_t{1} << 24);
}

/// A built-in pattern keeps every `step`-th element from `first` on.
struct BuiltInPattern {
  int64_t first, step;

  explicit constexpr BuiltInPattern(int64_t pattern)
      : first(pattern == 7 ? 0 : pattern - (pattern < 3 ? 1 : 3)),
        step(pattern == 7  ? 1
             : pattern < 3 ? 2
                           : 4) {}
};

constexpr int64_t repeat_bytes(const Compress& i) {
  return i.src.repeat_stride == VectorOperand::kDense ? kRepeatBytes : i.src.repeat_stride * kBlockBytes;
}

void footprint(const Compress& i, Arch, const auto& touch) {
  const int64_t bytes = bytes_of(i.count, i.dtype);
  const Axis blocks{bytes / kBlockBytes, i.src.block_stride * kBlockBytes};
  const Axis repeats{i.repeats, repeat_bytes(i)};
  if (blocks.count != 0) touch(access(Role::Read, i.src.address, kBlockBytes, blocks, repeats));
  if (bytes % kBlockBytes != 0) {
    touch(access(Role::Read, i.src.address + blocks.count * blocks.stride, bytes % kBlockBytes, repeats));
  }
  if (i.pattern != 0) {
    const BuiltInPattern pattern(i.pattern);
    const int64_t kept = ceil_div(i.count - pattern.first, pattern.step);
    if (kept > 0) touch(access(Role::Write, i.dst, bytes_of(i.repeats * kept, i.dtype)));
    return;
  }
  touch(access(Role::Read, i.bits, ceil_div(i.count, 8), {i.repeats, i.bits_repeat_stride * kBlockBytes}));
  // How much it writes depends on the bits, so the footprint is the most that it can write.
  touch(partial(access(Role::Write, i.dst, std::min(i.dst_bytes, i.repeats * bytes))));
}

void for_each_kept(const Compress& i, Contents contents, const auto& visit) {
  const BuiltInPattern pattern(i.pattern == 0 ? 7 : i.pattern);
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    const int64_t bits = i.pattern != 0 ? 0 : i.bits.offset + repeat * i.bits_repeat_stride * kBlockBytes;
    for (int64_t lane = pattern.first; lane < i.count; lane += pattern.step) {
      if (i.pattern != 0 || is_set(contents.ub + bits, lane)) visit(repeat, lane);
    }
  }
}

Access narrow(const Compress& i, Access bound, const auto& contents) {
  int64_t kept = 0;
  for_each_kept(i, contents, [&](int64_t, int64_t) { ++kept; });
  bound.bytes = std::min(bound.bytes, bytes_of(kept, i.dtype));
  return bound;
}

void flow(const Compress& i, const auto& flows) {
  if (i.pattern == 0)
    flows.add(kOffsets, input(i.bits, Dtype::I1, {1, 256 * i.bits_repeat_stride}), i.count, i.repeats);
  const Lanes whole{i.count};
  const LaneLayout from(LaneGrid(whole, i.dtype), i.src, i.dtype);
  int64_t kept = 0;
  for_each_kept(i, flows.contents, [&](int64_t repeat, int64_t lane) {
    if (i.pattern == 0 && bytes_of(kept + 1, i.dtype) > i.dst_bytes) return;
    flows.add(output(i.dst, i.dtype, {1}, kept++), input(i.src.address, i.dtype, {1}, from.element(repeat, lane)), 1);
  });
}

/// It reads all of a repeat before it writes that repeat's result, which is no larger.
constexpr Sharing sharing(const Compress&) { return Sharing::Freely; }

constexpr std::optional<Arithmetic> arithmetic(const Compress&) { return kNoArithmetic; }
void cost(const Compress& i, auto& meter) { meter.single(i.repeats * repeats_of(i.count, i.dtype), 2); }

}  // namespace ascsim::isa
