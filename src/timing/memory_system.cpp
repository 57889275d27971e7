#include "timing/memory_system.h"

namespace ascsim::timing {

MemorySystem::MemorySystem(const LaunchInfo& launch, const Timing& timing)
    : timing_(timing),
      l2_rate_(timing.l2_rate * launch.chip->cube_cores),
      hbm_rate_(timing.hbm_efficiency * launch.chip->hbm_gb_per_s * 1e9 / (launch.chip->megahertz * 1e6)),
      contention_((launch.slots() - 1.0) / (launch.capacity() - 1.0)) {}

double MemorySystem::port_rate(Route route) const {
  switch (route) {
    case Route::ToL1:
      return timing_.gm_to_l1_rate;
    case Route::ToNz:
      return timing_.gm_to_nz_rate;
    case Route::FromL0c:
      return timing_.l0c_to_gm_rate;
    default:
      return is_load(route) ? timing_.gm_to_ub_rate : timing_.ub_to_gm_rate;
  }
}

MemorySystem::TransferTimes MemorySystem::schedule(const Rows& rows, const Transfer& transfer, double start,
                                                   double overhead_share) {
  const bool loads = is_load(rows.route);
  const auto bytes = static_cast<double>(rows.total_bytes());
  const double rate = port_rate(rows.route);
  const double requests = transfer.requests * overhead_share;
  double fetched = transfer.fetched_bytes;
  hbm_bytes_ += fetched + transfer.evicted_bytes;
  if (rows.bypasses_l2) fetched = std::max(fetched, requests * timing_.hbm_min_request_bytes);

  double own = std::max(bytes / rate, requests * timing_.request_cycles);
  if (loads) own += fetched * std::max(0.0, 1 / timing_.miss_rate - 1 / rate);
  own *= 1 + contention_ * timing_.crowded_slowdown;
  if (rows.route == Route::ToNz) own = std::max(own, transfer.off_block_share * bytes / timing_.unaligned_nz_rate);
  own = std::max(own, timing_.copy_interval * overhead_share);

  const double waste = 1 + timing_.unaligned_loss * transfer.unaligned_share;
  const double through_l2 = std::max(bytes, requests * timing_.gm_alignment);
  const double written_back = transfer.evicted_bytes + (rows.bypasses_l2 && !loads ? fetched : 0);
  const double through_hbm = (rows.bypasses_l2 && !loads ? 0 : fetched) + written_back * timing_.write_back_cost;
  const double free = std::max({start + own, l2_.reserve(start, waste * through_l2 / l2_rate_),
                                hbm_.reserve(start, waste * through_hbm / hbm_rate_)});

  double latency = rows.route == Route::FromL0c ? timing_.fixpipe_latency : timing_.store_latency;
  if (loads)
    latency = timing_.load_latency + contention_ * timing_.crowded_latency + (fetched > 0 ? timing_.miss_latency : 0);
  return {free, free + latency * overhead_share};
}

}  // namespace ascsim::timing
