#pragma once

#include "isa/rearrange.h"
#include "isa/rules/lanes.h"

namespace ascsim::isa {

// Move

constexpr Names names(const Move&) { return {"move", "Copy"}; }

void describe(const Move& i, auto& f) {
  describe("dst", i.dst, f, {kMax16, 4095});
  describe("src", i.src, f, {kMax16, 4095});
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
}

inline void check(const Move& i, Target target) {
  require_dtype(i.dtype, target.arch, kHalvesAndWords, kWholeBytes);
  check(i.lanes, i.dtype);
}

void footprint(const Move& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src, i.dtype, touch);
  grid.footprint(Role::Write, i.dst, i.dtype, touch);
}

// ReduceLanes

constexpr Names names(const ReduceLanes& i) {
  constexpr Names kNames[] = {
      {"reduce_repeats", "ReduceRepeat"}, {"reduce_blocks", "ReduceDataBlock"}, {"reduce_pairs", "ReducePairElem"}};
  return kNames[static_cast<int>(i.group)];
}

/// How a reduction by groups lays out its results.
struct LaneGroups {
  int64_t lanes, per_repeat, result_bytes;

  explicit constexpr LaneGroups(const ReduceLanes& i)
      : lanes(i.group == ReduceLanes::Group::Repeat  ? repeat_elements(i.dtype)
              : i.group == ReduceLanes::Group::Block ? block_elements(i.dtype)
                                                     : 2),
        per_repeat(repeat_elements(i.dtype) / lanes),
        result_bytes(i.result == ReduceLanes::Result::Index
                         ? 4
                         : bytes_of(i.result == ReduceLanes::Result::Value ? 1 : 2, i.dtype)) {}
  constexpr int64_t repeat_bytes() const { return per_repeat * result_bytes; }
};

void describe(const ReduceLanes& i, auto& f) {
  f.word("op", i.op);
  f.address("dst", i.dst, {Memory::UB},
            bit_width(i.dtype) < 16 ? 1 : std::min(LaneGroups(i).repeat_bytes(), kBlockBytes));
  f.number("dst_repeat_stride", i.dst_repeat_stride, 0, kMax16);
  describe("src", i.src, f, kWideStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.flag("value_index", i.result == ReduceLanes::Result::ValueIndex);
  f.flag("index_value", i.result == ReduceLanes::Result::IndexValue);
  f.flag("index", i.result == ReduceLanes::Result::Index);
}

inline void check(const ReduceLanes& i, Target target) {
  FieldChecker::member("order", i.result, ReduceLanes::Result::Index);
  require_dtype(i.dtype, target.arch, kFloats, kHalvesAndWords - DtypeSet{Dtype::BF16});
  const bool is_extreme = i.op == ReduceOp::Max || i.op == ReduceOp::Min;
  if (i.op == ReduceOp::Product || (is_extreme && i.group == ReduceLanes::Group::Pair)) {
    refuse("unsupported", "use a sum", "no chip has that reduction");
  }
  if (i.result != ReduceLanes::Result::Value && (!is_extreme || i.group != ReduceLanes::Group::Repeat)) {
    refuse("unsupported", "ask for the value alone", "only the maximum or minimum of a repeat has an index");
  }
}

void footprint(const ReduceLanes& i, Arch arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneGroups groups(i);
  const int64_t step = i.dst_repeat_stride * groups.repeat_bytes();
  grid.footprint(Role::Read, i.src, i.dtype, touch);
  // A2 leaves the result of a group with no active lane alone.
  if (arch == Arch::C310) return touch(access(Role::Write, i.dst, groups.repeat_bytes(), {grid.repeats(), step}));
  grid.for_each_run([&](const LaneGrid::Run& run) {
    const int64_t first = run.begin / groups.lanes;
    touch(access(Role::Write, i.dst + (run.first_repeat * step + first * groups.result_bytes),
                 (ceil_div(run.end, groups.lanes) - first) * groups.result_bytes, {run.repeats, step}));
  });
}

// Instructions that count repeats but take no mask

template <class Instruction>
concept Unmasked =
    kIsOneOf<Instruction, SpreadBlocks, Compress, GatherBlocks, TransposeBlocks, SortRecords, MergeRecords>;

constexpr Pipe pipe(const Unmasked auto&) { return Pipe::V; }
constexpr bool is_empty(const Unmasked auto& i) { return i.repeats == 0; }

/// All eight blocks of each repeat.
constexpr Access whole_repeats(Role role, const VectorOperand& operand, int64_t repeats) {
  const int64_t stride = operand.repeat_stride == VectorOperand::kDense ? 8 : operand.repeat_stride;
  return access(role, operand.address, kBlockBytes, {8, operand.block_stride * kBlockBytes},
                {repeats, stride * kBlockBytes});
}

constexpr Names names(const SpreadBlocks&) { return {"spread_blocks", "Brcb"}; }

void describe(const SpreadBlocks& i, auto& f) {
  describe("dst", i.dst, f, kWideStrides);
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
}

inline void check(const SpreadBlocks& i, Target target) {
  require_dtype(i.dtype, target.arch, kHalvesAndWords, vector_dtypes::kAll);
}

void footprint(const SpreadBlocks& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.src, bytes_of(8 * i.repeats, i.dtype)));
  touch(whole_repeats(Role::Write, i.dst, i.repeats));
}

constexpr Names names(const Compress&) { return {"compress", "GatherMask"}; }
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
  require_dtype(i.dtype, target.arch, kHalvesAndWords, kHalvesAndWords | vector_dtypes::kBytes);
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
  // How much it writes depends on the bits, so the most that it could stands in.
  touch(partial(access(Role::Write, i.dst, std::min(i.dst_bytes, i.repeats * bytes))));
}

constexpr Names names(const GatherBlocks&) { return {"gather_blocks", "Gatherb"}; }

void describe(const GatherBlocks& i, auto& f) {
  describe("dst", i.dst, f, kBinaryStrides);
  f.address("src", i.src, {Memory::UB});
  f.address("offsets", i.offsets, {Memory::UB});
  f.number("repeats", i.repeats, 0, kMaxRepeats);
  f.number("src_bytes", i.src_bytes, 1, kMax32);
}

inline void check(const GatherBlocks&, Target) {}

void footprint(const GatherBlocks& i, Arch, const auto& touch) {
  touch(partial(access(Role::Read, i.src, i.src_bytes)));
  touch(access(Role::Read, i.offsets, i.repeats * kBlockBytes));
  touch(whole_repeats(Role::Write, i.dst, i.repeats));
}

constexpr Names names(const TransposeBlocks&) { return {"transpose_blocks", "TransDataTo5HD"}; }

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
  require_dtype(i.dtype, target.arch, kHalvesAndWords | vector_dtypes::kBytes);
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

constexpr Names names(const SortRecords& i) { return {"sort_records", i.is_full_sort ? "Sort" : "Sort32"}; }

void describe(const SortRecords& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("scores", i.scores, {Memory::UB});
  f.address("indices", i.indices, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
  f.flag("full_sort", i.is_full_sort);
  describe(i.scratch, f);
}

inline void check(const SortRecords& i, Target target) { require_dtype(i.dtype, target.arch, kFloats); }

void footprint(const SortRecords& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.scores, bytes_of(32 * i.repeats, i.dtype)));
  touch(access(Role::Read, i.indices, bytes_of(32 * i.repeats, Dtype::U32)));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, 32 * i.repeats * kRecordBytes));
}

constexpr Names names(const MergeRecords&) { return {"merge_records", "MrgSort"}; }

void describe(const MergeRecords& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.number("lists", i.lists, 2, 4);
  for (int list = 0; list < i.lists && list < 4; ++list) {
    f.address("src", i.src[list], {Memory::UB}, kRecordBytes);
    f.number("length", i.lengths[list], 0, 4095);
  }
  f.word("dtype", i.dtype);
  f.number("repeats", i.repeats, 0, kMaxRepeats);
  f.flag("stops_when_one_ends", i.stops_when_one_ends);
}

inline void check(const MergeRecords& i, Target target) { require_dtype(i.dtype, target.arch, kFloats); }

/// The bytes of one repeat's result, which is also the step from each list to its next.
constexpr int64_t merged_bytes(const MergeRecords& i) {
  int64_t records = 0;
  for (int list = 0; list < i.lists; ++list) records += i.lengths[list];
  return records * kRecordBytes;
}

void footprint(const MergeRecords& i, Arch, const auto& touch) {
  for (int list = 0; list < i.lists; ++list) {
    if (i.lengths[list] == 0) continue;
    touch(access(Role::Read, i.src[list], i.lengths[list] * kRecordBytes, {i.repeats, merged_bytes(i)}));
  }
  const Access write = access(Role::Write, i.dst, i.repeats * merged_bytes(i));
  if (write.bytes != 0) touch(i.stops_when_one_ends ? partial(write) : write);
}

// Scatter

constexpr Names names(const Scatter&) { return {"scatter", "Scatter"}; }

void describe(const Scatter& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("offsets", i.offsets, {Memory::UB});
  describe("src", i.src, f, kBinaryStrides);
  f.word("dtype", i.dtype);
  describe(i.lanes, f);
  f.option("base", i.base, 0, kMax32);
  f.number("dst_bytes", i.dst_bytes, 1, kMax32);
}

inline void check(const Scatter& i, Target target) {
  require_dtype(i.dtype, target.arch, {}, vector_dtypes::kAll);
  check(i.lanes, i.dtype);
}

void footprint(const Scatter& i, Arch, const auto& touch) {
  const LaneGrid grid(i.lanes, i.dtype);
  grid.footprint(Role::Read, i.src, i.dtype, touch);
  grid.footprint(Role::Read, {i.offsets}, Dtype::U32, touch);
  touch(partial(access(Role::Write, i.dst, i.dst_bytes)));
}

// Transpose

constexpr Names names(const Transpose&) { return {"transpose", "Transpose"}; }
constexpr Pipe pipe(const Transpose&) { return Pipe::V; }
constexpr bool is_empty(const Transpose& i) { return i.matrices == 0 || i.rows == 0 || i.columns == 0; }

void describe(const Transpose& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.option("matrices", i.matrices, 0, kMax16, 1);
  f.number("rows", i.rows, 0, 4095);
  f.number("columns", i.columns, 0, 4095);
  describe(i.scratch, f);
}

inline void check(const Transpose& i, Target target) {
  require_dtype(i.dtype, target.arch, kHalvesAndWords | vector_dtypes::kBytes);
}

void footprint(const Transpose& i, Arch, const auto& touch) {
  const int64_t bytes = bytes_of(i.matrices * i.rows * i.columns, i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes));
}

// Interleave

constexpr Names names(const Interleave& i) {
  return i.undo ? Names{"deinterleave", "DeInterleave"} : Names{"interleave", "Interleave"};
}
constexpr Pipe pipe(const Interleave&) { return Pipe::V; }
constexpr bool is_empty(const Interleave& i) { return i.count == 0; }

void describe(const Interleave& i, auto& f) {
  f.address("dst0", i.dst0, {Memory::UB});
  f.address("dst1", i.dst1, {Memory::UB});
  f.address("src0", i.src0, {Memory::UB});
  // `DeInterleave` of one tensor splits it anywhere.
  f.address("src1", i.src1, {Memory::UB}, i.undo ? 1 : kBlockBytes);
  f.word("dtype", i.dtype);
  f.number("count", i.count, 0, kMax31);
}

inline void check(const Interleave& i, Target target) { require_dtype(i.dtype, target.arch, {}, vector_dtypes::kAll); }

void footprint(const Interleave& i, Arch, const auto& touch) {
  for (const Address* source : {&i.src0, &i.src1}) touch(access(Role::Read, *source, bytes_of(i.count, i.dtype)));
  for (const Address* result : {&i.dst0, &i.dst1}) touch(access(Role::Write, *result, bytes_of(i.count, i.dtype)));
}

// MoveCompareMask

constexpr Names names(const MoveCompareMask& i) {
  return i.to_register ? Names{"set_compare_mask", "SetCmpMask"} : Names{"get_compare_mask", "GetCmpMask"};
}
constexpr Pipe pipe(const MoveCompareMask&) { return Pipe::V; }
constexpr bool is_empty(const MoveCompareMask&) { return false; }
void describe(const MoveCompareMask& i, auto& f) { f.address("bits", i.bits, {Memory::UB}, 16); }
inline void check(const MoveCompareMask&, Target) {}

void footprint(const MoveCompareMask& i, Arch, const auto& touch) {
  touch(access(i.to_register ? Role::Read : Role::Write, i.bits, 16));
}

}  // namespace ascsim::isa
