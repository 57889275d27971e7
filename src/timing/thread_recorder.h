#pragma once

#include <vector>

#include "machine/thread_observer.h"
#include "timing/line_cache.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// Turns the accesses of a SIMT region's single threads into the instructions of its warps. The n-th visits of a
/// warp's threads to one load or store are one instruction.
class ThreadRecorder final : public ThreadObserver {
 public:
  explicit ThreadRecorder(const ThreadBlock& block) : block_(block) {}

  void accessed(std::span<const ThreadAccess> accesses) override;
  void passed_barrier() override;
  void met(int /*warp*/, uint32_t /*lanes*/) override { ++count(ThreadAmount::WarpMeetings); }
  void finish(const ThreadCounts& counts) override;

  /// These three are for a region that has finished.
  int launch_bound() const { return launch_bound_; }
  Amounts amounts() const;
  /// Calls `visit` with rows and an offset, for all lines of L2 that the threads touched.
  void for_each_transfer(FunctionRef<void(const Rows&, int64_t)> visit);

  static constexpr int64_t kLineBytes = 128;

 private:
  /// A buffer in the high bits, and an offset in the rest.
  using Place = uint64_t;
  struct Visits {
    ThreadAccess first;
    std::array<uint32_t, kWarpSize> by_lane{};
    std::vector<std::array<Place, kWarpSize>> places;
    std::vector<uint8_t> lanes;  ///< How many of each `places` are filled.
  };

  int64_t& count(ThreadAmount amount) { return counts_[static_cast<size_t>(amount)]; }
  void end_warp();
  void add_pieces(const ThreadAccess& piece, int bytes, std::span<Place> places);
  void add_ub_passes(std::span<const Place> places);
  void add_gm_lines(const ThreadAccess& kind, std::span<const Place> places);

  const ThreadBlock& block_;
  std::array<int64_t, Amounts::kCount> counts_{};
  int warp_ = 0, launch_bound_ = 0;
  std::vector<Visits> sites_;  ///< Two for each site: in UB, and in GM.
  std::array<int64_t, kMaxThreads / kWarpSize> loads_by_warp_{};
  std::array<std::vector<Place>, 3> l2_lines_;  ///< By role.
  LineCache dcache_{32768, kLineBytes};         ///< The least that the chip takes out of UB.
};

}  // namespace ascsim::timing
