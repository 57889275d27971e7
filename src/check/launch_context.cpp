#include "check/launch_context.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace ascsim::check {

LaunchContext::LaunchContext(const Launch& launch)
    : launch_(launch), areas_(launch.buffers.arguments().size()), area_of_(areas_.size()) {
  std::vector<int> by_address(areas_.size());
  std::iota(by_address.begin(), by_address.end(), 0);
  const auto address = [&](int index) { return reinterpret_cast<uintptr_t>(launch.buffers[index].data); };
  std::ranges::sort(by_address, {}, [&](int index) { return std::pair(address(index), index); });
  uintptr_t end = 0;
  int area = 0;
  for (const int index : by_address) {
    const GlobalBuffer& buffer = launch.buffers[index];
    if (address(index) >= end) areas_[area = index].data = buffer.data;
    areas_[area].is_written |= buffer.writable;
    end = std::max(end, address(index) + buffer.bytes);
    area_of_[index] = area;
  }
}

Digest LaunchContext::digest_in_gm(const Record& record) const {
  Digest held = 0;
  record.footprint.for_each_run(
      [&](ByteRange run) { held += digest_of(area(area_of(record.buffer)).data + run.low, run); });
  return held;
}

std::string LaunchContext::name(Memory memory, int32_t buffer, ByteRange bytes) const {
  const int64_t start = memory == Memory::GM ? shift(buffer) : 0;
  const std::string range = cat("bytes ", bytes.low - start, " to ", bytes.high - 1 - start, " of ");
  if (memory == Memory::GM) return cat(range, '`', launch_.buffers[buffer].name, '`');
  const bool is_named = static_cast<size_t>(buffer) < launch_.tiles.size() && !launch_.tiles[buffer].name.empty();
  return cat(range, memory, is_named ? cat(" (`", launch_.tiles[buffer].name, "`)") : "");
}

std::string LaunchContext::name(CoreId core) const { return core_name(launch_, core.block, core.slot - 1); }

}  // namespace ascsim::check
