#include "isa/sharing.h"

#include <vector>

#include "base/overloaded.h"
#include "isa/rules/all.h"

namespace ascsim::isa {
namespace {

/// Repeats run in order. Within one, a block may be both read and written only by the same lanes; and none may read
/// what an earlier one wrote, unless every repeat works on the same bytes.
bool may_share(const LaneGrid& grid, const LaneLayout& to, const LaneLayout& from) {
  const bool same_start = to.start.offset == from.start.offset;
  const bool same_lanes = same_start && to.per_block == from.per_block && to.block_stride == from.block_stride;
  if (same_lanes && (to.repeat_stride == from.repeat_stride || grid.repeats() == 1)) return true;
  const auto block = [](const LaneLayout& layout, int64_t repeat, int64_t lane) {
    return layout.start.offset / kBlockBytes + layout.element(repeat, lane) / layout.per_block;
  };
  const auto lies_below = [&](const LaneLayout& low, const LaneLayout& high) {
    const int64_t last_lane = grid.is_counted() && grid.repeats() == 1 ? grid.prefix() - 1 : grid.width() - 1;
    return block(low, grid.repeats() - 1, last_lane) < block(high, 0, 0);
  };
  if (lies_below(to, from) || lies_below(from, to)) return true;
  struct Writer {
    int64_t repeat = -1, lane = 0;
  };
  const int64_t step = std::min(to.per_block, from.per_block);
  const auto for_each_block = [&](const auto& visit) {
    grid.for_each_run([&](const LaneGrid::Run& run) {
      for (int64_t repeat = run.first_repeat; repeat < run.first_repeat + run.repeats; ++repeat) {
        for (int64_t lane = run.begin / step * step; lane < run.end; lane += step) visit(repeat, lane);
      }
    });
  };
  std::vector<Writer> first_writers;
  for_each_block([&](int64_t repeat, int64_t lane) {
    const auto index = static_cast<size_t>(block(to, repeat, lane));
    if (index >= first_writers.size()) first_writers.resize(2 * index + 1);
    if (first_writers[index].repeat < 0 || first_writers[index].repeat > repeat) first_writers[index] = {repeat, lane};
  });
  const bool narrows = same_start && to.per_block > from.per_block;
  bool is_safe = true;
  for_each_block([&](int64_t repeat, int64_t lane) {
    const auto index = static_cast<size_t>(block(from, repeat, lane));
    if (index >= first_writers.size() || first_writers[index].repeat < 0) return;
    const Writer writer = first_writers[index];
    const bool is_own = narrows || (writer.lane == lane && to.per_block == from.per_block);
    is_safe &= writer.repeat > repeat || (writer.repeat == repeat && is_own);
  });
  return is_safe;
}

Sharing share_by_lane(const LaneGrid& grid, const LaneLayout& to, std::initializer_list<LaneLayout> sources) {
  const bool is_safe = std::ranges::all_of(sources, [&](const LaneLayout& from) { return may_share(grid, to, from); });
  return is_safe ? Sharing::Freely : Sharing::Never;
}

/// The library routines whose pages allow it.
bool works_in_place(VectorOp op) {
  using enum VectorOp;
  return op == Gelu || op == FasterGelu || op == FasterGeluV2 || op == Trunc;
}

}  // namespace

Sharing sharing_of(const Instruction& instruction) {
  const auto on_lanes = [](const auto& i, const VectorOperand& second, Dtype source) {
    const LaneGrid grid(i.lanes, i.dtype);
    return share_by_lane(grid, {grid, i.dst, i.dtype}, {{grid, i.src0, source}, {grid, second, source}});
  };
  return std::visit(
      Overloaded{[&](const Elementwise& i) {
                   if (info(i.op).is_library) return works_in_place(i.op) ? Sharing::InPlace : Sharing::Never;
                   return on_lanes(i, has_two_tensors(i) ? i.src1 : i.src0, source_dtype(i));
                 },
                 [&](const Select& i) { return on_lanes(i, i.src1_is_scalar ? i.src0 : i.src1, i.dtype); },
                 [](const Cast& i) {
                   const LaneGrid grid(i.lanes, wider(i.to, i.from));
                   return share_by_lane(grid, {grid, i.dst, i.to}, {{grid, i.src, i.from}});
                 },
                 [](const Move& i) {
                   const LaneGrid grid(i.lanes, i.dtype);
                   return share_by_lane(grid, {grid, i.dst, i.dtype}, {{grid, i.src, i.dtype}});
                 },
                 []<class Other>(const Other&) {
                   // These read all of a repeat before they write its smaller or equal result.
                   if (kIsOneOf<Other, Compare, ReduceAll, ReduceLanes, Compress, TransposeBlocks>)
                     return Sharing::Freely;
                   const bool allows_it =
                       kIsOneOf<Other, Copy, Transpose, CumSum, Softmax, SoftmaxStep, RmsNorm, LayerNorm>;
                   return allows_it ? Sharing::InPlace : Sharing::Never;
                 }},
      instruction);
}

}  // namespace ascsim::isa
