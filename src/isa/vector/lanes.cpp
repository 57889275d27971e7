#include "isa/vector/lanes.h"

#include <vector>

namespace ascsim::isa {
namespace {

/// Repeats run in order. Within one, a block may be both read and written only by the same lanes, or in a widening
/// by later ones; and none may read what an earlier one wrote, unless every repeat works on the same bytes.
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
    const bool is_own =
        narrows ||
        (to.per_block < from.per_block ? writer.lane >= lane : writer.lane == lane && to.per_block == from.per_block);
    is_safe &= writer.repeat > repeat || (writer.repeat == repeat && is_own);
  });
  return is_safe;
}

}  // namespace

Sharing share_by_lane(const Lanes& lanes, const VectorOperand& dst, Dtype to,
                      std::initializer_list<VectorOperand> sources, Dtype from) {
  const LaneGrid grid(lanes, wider(to, from));
  const auto is_safe = [&](const VectorOperand& source) {
    return may_share(grid, {grid, dst, to}, {grid, source, from});
  };
  return std::ranges::all_of(sources, is_safe) ? Sharing::Freely : Sharing::Never;
}

void LaneGrid::strided_footprint(Role role, const VectorOperand& operand, Dtype dtype,
                                 FunctionRef<void(const Access&)> touch) const {
  if (prefix() > 0 && is_dense(operand, dtype)) {
    return touch(access(role, operand.address, bytes_of(prefix(), dtype)));
  }
  const int64_t repeat_step = repeat_bytes(operand, dtype);
  const int64_t block_step = operand.block_stride * kBlockBytes;
  for_each_run([&](const Run& run) {
    const Axis repeats{run.repeats, repeat_step};
    const int64_t end = bytes_of(run.end, dtype);
    for (int64_t at = run.begin * bit_width(dtype) / 8; at < end;) {
      const int64_t within = at % kBlockBytes;
      const int64_t bytes = operand.block_stride == 1 ? end - at : std::min(end - at, kBlockBytes - within);
      const int64_t blocks = operand.block_stride != 1 && bytes == kBlockBytes ? (end - at) / kBlockBytes : 1;
      const int64_t offset = run.first_repeat * repeat_step + at / kBlockBytes * block_step + within;
      touch(access(role, operand.address + offset, bytes, {blocks, block_step}, repeats));
      at += blocks * bytes;
    }
  });
}

}  // namespace ascsim::isa
