#pragma once

#include <vector>

#include "machine/core.h"
#include "machine/region_events.h"

namespace ascsim {

/// Runs one core's regions. Their code reads and writes memory itself. It asks `reach` before each access, and calls
/// `note` if the core is observed. A region that faults is never ended.
class Region {
 public:
  explicit Region(Core& core) : core_(core) {}

  /// Returns the start of UB, which is up to date until the region ends. Throws DeviceError if the core has no regions.
  std::byte* begin(const RegionInfo& info);
  void end();

  /// Throws DeviceError unless all those bytes are in UB or in one GM buffer, and allow the access.
  void reach(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site) const {
    const isa::Access access{role, start, bytes};
    if (!core_.can_reach(access)) [[unlikely]]
      refuse(access, site);
    core_.note_write(access);
  }

  /// Adds an access to the batch. Those of one site that follow a pattern become one.
  void note(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site);
  void count(RegionOp op, int64_t instructions = 1) { counts_[op] += instructions; }
  /// Ends the batch. Call it before the region synchronises with another core.
  void flush();

 private:
  static constexpr size_t kSites = 64, kLongestBatch = 1024;

  /// The accesses of one site that may still grow.
  struct Open {
    RegionAccess access;  ///< Of 0 bytes if there is none.
    int32_t previous = -1;
  };

  [[noreturn, gnu::cold]] void refuse(const isa::Access& access, const RegionSite& site) const;
  void close(Open& open);

  Core& core_;
  RegionCounts counts_;
  std::vector<Open> open_;
  uint64_t used_ = 0;  ///< A bit for each of `open_`.
  std::vector<RegionAccess> batch_;
};

}  // namespace ascsim
