#pragma once

#include <cstring>

#include "isa/vector/lanes.h"

/// Rules for the instructions that read byte offsets from UB.
namespace ascsim::isa {

/// The rule for an offset that an instruction finds in its data.
inline void require_element(int64_t offset, int64_t width, int64_t tensor_bytes, int64_t lane) {
  if (offset + width > tensor_bytes) {
    refuse("buffer-overrun", "check the offsets, which count bytes", "offset ", lane, " is byte ", offset,
           " of a tensor of ", tensor_bytes, " bytes");
  }
  if ((offset & (width - 1)) != 0) {
    refuse("misaligned-local", "multiply each index by the element's size", "offset ", lane, " is byte ", offset,
           ", which is inside an element of ", width, " bytes");
  }
}

/// The largest offset from its base that `Gather` or `Scatter` takes.
constexpr int64_t largest_offset(Dtype dtype, Arch arch) {
  return has(arch, cap::kShortGatherIndices) && byte_width(dtype) <= 2 ? (byte_width(dtype) << 16) - 1 : kMax32;
}

inline void require_reachable(int64_t offset, int64_t largest, int64_t lane) {
  if (offset <= largest) return;
  refuse("field-overflow", "move part of the offset into the base", "offset ", lane, " is ", offset,
         ", but for elements of this size the chip takes at most ", largest);
}

/// Visits the byte offset that each lane finds in a list of them.
void for_each_offset(const auto& i, Contents contents, const auto& visit) {
  const LaneGrid grid(i.lanes, i.dtype);
  for_each_lane(grid, [&](int64_t repeat, int64_t lane) {
    uint32_t offset = 0;
    std::memcpy(&offset, contents.ub + i.offsets.offset + 4 * (repeat * grid.width() + lane), 4);
    visit(repeat, lane, int64_t{static_cast<uint32_t>(offset + i.base)});
  });
}

void flow_to_offsets(const auto& flows, const LaneGrid& grid, const Address& offsets) {
  grid.for_each_run([&](const LaneGrid::Run& run) {
    flows.add(kOffsets, input(offsets, Dtype::U32, {1, grid.width()}, run.first_repeat * grid.width() + run.begin),
              run.end - run.begin, run.repeats);
  });
}

/// The part of a tensor that the offsets reach.
Access narrow_to_offsets(const auto& i, Access tensor, Contents contents) {
  int64_t low = tensor.bytes, high = 0;
  for_each_offset(i, contents, [&](int64_t, int64_t, int64_t offset) {
    low = std::min(low, offset);
    high = std::max(high, std::min(offset + byte_width(i.dtype), tensor.bytes));
  });
  tensor.start.offset += low;
  tensor.bytes = std::max<int64_t>(high - low, 0);
  return tensor;
}

}  // namespace ascsim::isa
