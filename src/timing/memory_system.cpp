#include "timing/memory_system.h"

namespace ascsim::timing {

MemorySystem::MemorySystem(const Chip& chip, const Timing& timing)
    : timing_(timing),
      l2_rate_(timing.l2_rate * chip.cube_cores),
      hbm_rate_(timing.hbm_efficiency * hbm_bandwidth(chip) / (chip.megahertz * 1e6)) {}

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

MemorySystem::Passage MemorySystem::carry(const Rows& rows, const Transfer& transfer, double start,
                                          double overhead_share) {
  const bool loads = is_load(rows.route);
  const auto bytes = static_cast<double>(rows.total_bytes());
  const double fetched = transfer.fetched_bytes;

  double streaming = bytes / port_rate(rows.route);
  if (loads) streaming += fetched * std::max(0.0, 1 / timing_.miss_rate - 1 / port_rate(rows.route));
  if (rows.route == Route::ToNz)
    streaming = std::max(streaming, transfer.ragged_share * bytes / timing_.unaligned_nz_rate);
  const double own = std::max(
      {streaming, transfer.requests * timing_.request_cycles * overhead_share, timing_.copy_interval * overhead_share});

  const double waste = 1 + timing_.unaligned_loss * transfer.unaligned_share;
  const double through_l2 = std::max(bytes, transfer.requests * timing_.gm_alignment * overhead_share);
  double through_hbm = fetched;
  if (rows.bypasses_l2) {
    through_hbm = std::max(fetched, transfer.requests * timing_.hbm_min_request_bytes * overhead_share);
    if (!loads) through_hbm *= timing_.write_back_cost;
  }
  through_hbm += transfer.evicted_bytes * timing_.write_back_cost;
  hbm_bytes_ += fetched + transfer.evicted_bytes;

  const double free = std::max(
      {start + own, l2_.book(start, waste * through_l2 / l2_rate_), hbm_.book(start, waste * through_hbm / hbm_rate_)});
  const double latency = loads ? timing_.load_latency + (fetched > 0 ? timing_.miss_latency : 0)
                         : rows.route == Route::FromL0c ? timing_.fixpipe_latency
                                                        : timing_.store_latency;
  return {free, free + latency * overhead_share};
}

}  // namespace ascsim::timing
