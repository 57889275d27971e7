#pragma once

#include <array>
#include <vector>

#include "machine/core.h"
#include "machine/region_events.h"
#include "registers/values.h"

namespace ascsim::registers {

/// Finds the accesses to UB in one vector function that need a barrier between them. The chip orders two accesses by
/// itself only if they use the same register, or if the later one needs a value from the earlier.
///
/// A null register stands for a scalar access.
class Hazards {
 public:
  explicit Hazards(Core& core) : core_(core) {}

  void begin_function();
  void barrier(int earlier, int later);

  /// Fills in the order, the site and the hazard. The hazard is reported only if those bytes are used.
  void begin_load(PendingLoad& load, const RegionSite& site);
  bool is_from_this_function(const PendingLoad& load) const { return load.order > start_; }
  void use(const PendingLoad& load);
  void store(int64_t offset, int bytes, int64_t newest_load, const void* source, const RegionSite& site);

  const RegionSite& site(uint16_t id) const { return sites_[id]; }

 private:
  /// The last loads or stores of one block of UB.
  struct Touch {
    int64_t order = 0;
    int64_t newest_load = 0;  ///< That a store depends on.
    const void* holder = nullptr;
    uint32_t bytes = 0;  ///< A bit for each.
    uint16_t site = 0;
  };
  struct Block {
    Touch stored, loaded;
  };
  /// Shared by the cores of a host thread. Orders only grow, so no function has to clear it.
  struct Memory {
    int64_t now = 0;
    std::vector<Block> blocks;
  };

  struct Side {
    uint16_t site;
    int kind;  ///< Its bit in `Accesses`, counted from 0.
  };

  uint16_t id_of(const RegionSite& site);
  /// Whether an access at `order` is not known to be done before one of the kind `later`.
  bool is_open(int64_t order, int earlier, int later) const { return order > done_[earlier][later]; }
  void add(Touch& to, Touch touch) const;
  void report(Side earlier, Side later, int64_t offset, Severity severity);

  Core& core_;
  Memory* memory_ = nullptr;
  int64_t start_ = 0, last_barrier_ = 0;
  std::array<std::array<int64_t, 4>, 4> done_{};
  std::vector<RegionSite> sites_;
  std::array<uint16_t, 256> recent_sites_{};  ///< By line.
  std::vector<std::pair<uint16_t, uint16_t>> reported_;
};

}  // namespace ascsim::registers
