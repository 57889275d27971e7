#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `WholeReduceSum`, `BlockReduceMax`, `PairReduceSum` and the like: one result for each group of lanes.
/// Issuing a maximum or minimum of repeats returns the extreme of them all, with its index in the high 32 bits.
struct ReduceLanes {
  enum class Group : uint8_t { Repeat, Block, Pair };
  /// What the maximum or minimum of a repeat gives. The values are those of the vendor's `ReduceOrder`.
  enum class Result : uint8_t { ValueIndex, IndexValue, Value, Index };

  ReduceOp op;
  Group group;
  Dtype dtype;
  Address dst;
  Field dst_repeat_stride = 1;  ///< In units of what one repeat gives.
  VectorOperand src;
  Lanes lanes;
  Result result = Result::Value;
  bool widens = false;     ///< A sum of 16-bit integers gives 32-bit ones.
  bool saturates = false;  ///< Every float16 step saturates.
};

template <>
inline constexpr bool kGivesValue<ReduceLanes> = true;

constexpr Dtype result_dtype(const ReduceLanes& i) {
  return !i.widens ? i.dtype : is_unsigned(i.dtype) ? Dtype::U32 : Dtype::I32;
}

constexpr Names names(const ReduceLanes& i) {
  constexpr Names kNames[] = {
      {"reduce_repeats", "ReduceRepeat"}, {"reduce_blocks", "ReduceDataBlock"}, {"reduce_pairs", "ReducePairElem"}};
  return kNames[static_cast<int>(i.group)];
}

constexpr Unit unit(const ReduceLanes&) { return kVectorUnit; }
constexpr bool is_empty(const ReduceLanes& i) { return is_empty(i.lanes); }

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
                         : bytes_of(i.result == ReduceLanes::Result::Value ? 1 : 2, result_dtype(i))) {}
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
  f.flag("widens", i.widens);
  f.flag("saturates", i.saturates);
}

inline void check(const ReduceLanes& i, Target target) {
  FieldChecker::member("order", i.result, ReduceLanes::Result::Index);
  const DtypeSet with_integers = kFloats | vector_dtypes::kShiftable;
  require_dtype(i.dtype, target.arch, {kFloats, i.group == ReduceLanes::Group::Repeat ? with_integers : kFloats});
  if (i.widens != (i.op == ReduceOp::Sum && vector_dtypes::kShorts.contains(i.dtype))) {
    refuse("unsupported", "change the dtype of dst", "a sum of 16-bit integers gives 32-bit ones, and any other ",
           "reduction keeps its dtype");
  }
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
  if (has(arch, cap::kReductionWritesEveryGroup)) {
    bool has_lanes = false;
    grid.for_each_run([&](const LaneGrid::Run&) { has_lanes = true; });
    if (has_lanes) touch(access(Role::Write, i.dst, groups.repeat_bytes(), {grid.repeats(), step}));
    return;
  }
  grid.for_each_run([&](const LaneGrid::Run& run) {
    const int64_t first = run.begin / groups.lanes;
    touch(access(Role::Write, i.dst + (run.first_repeat * step + first * groups.result_bytes),
                 (ceil_div(run.end, groups.lanes) - first) * groups.result_bytes, {run.repeats, step}));
  });
}

void flow(const ReduceLanes& i, const auto& flows) {
  const LaneGrid grid(i.lanes, i.dtype);
  const LaneGroups groups(i);
  const LaneLayout from(grid, i.src, i.dtype);
  grid.for_each_run([&](const LaneGrid::Run& run) {
    for (int64_t lane = run.begin, end = 0; lane < run.end; lane = end) {
      end = from.contiguous_end(lane, std::min(run.end, round_up(lane + 1, groups.lanes)));
      const int64_t step = i.dst_repeat_stride * groups.per_repeat;
      const int64_t result = run.first_repeat * step + lane / groups.lanes;
      StridedView to = output(i.dst + result * groups.result_bytes, kByte, {0, step});
      to.bits *= groups.result_bytes;
      flows.add(to, input(i.src.address, i.dtype, {1, from.repeat_stride}, from.element(run.first_repeat, lane)),
                end - lane, run.repeats);
    }
  });
}

/// It reads all of a repeat before it writes that repeat's result, which is no larger.
constexpr Sharing sharing(const ReduceLanes&) { return Sharing::Freely; }

constexpr std::optional<Arithmetic> arithmetic(const ReduceLanes& i) { return Arithmetic{i.dtype, result_dtype(i)}; }

void cost(const ReduceLanes& i, auto& meter) {
  const LaneGrid grid(i.lanes, i.dtype);
  meter.count(grid.repeats() * grid.width(), i.dtype);
  const bool is_short_tree =
      i.group == ReduceLanes::Group::Pair || (i.group == ReduceLanes::Group::Block && i.dtype == Dtype::F32);
  is_short_tree ? meter.single(grid.repeats(), 1) : meter.reduce(grid.repeats());
}

}  // namespace ascsim::isa
