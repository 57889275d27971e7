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

double MemorySystem::own_cycles(const Op& op, const Transfer& transfer, double requests, double fetched) const {
  const auto bytes = static_cast<double>(op.rows.total_bytes());
  const double rate = port_rate(op.rows.route);
  double own = std::max(bytes / rate, requests * timing_.request_cycles);
  // A line that is still on its way is as slow as a miss, although it takes no bandwidth of HBM's.
  if (is_load(op.rows.route)) own += (fetched + transfer.awaited_bytes) * timing_.miss_slowdown / rate;
  own *= 1 + contention_ * timing_.crowded_slowdown;
  if (op.rows.route == Route::ToNz) own += transfer.off_block_share * bytes / timing_.unaligned_nz_rate;
  return std::max<double>(own, op.cycles);
}

double MemorySystem::latency(const Rows& rows, const Transfer& transfer) const {
  if (rows.route == Route::FromL0c) return timing_.fixpipe_latency;
  if (rows.route == Route::FromScalar && rows.is_atomic)
    return timing_.load_latency + transfer.sharers * timing_.gm_atomic_cycles;
  if (!is_load(rows.route)) return timing_.store_latency;
  const double missing =
      transfer.fetched_bytes > 0 ? 1 : std::min(1.0, 1.0 * transfer.awaited_bytes / rows.total_bytes());
  return timing_.load_latency + contention_ * timing_.crowded_latency + missing * timing_.miss_latency;
}

MemorySystem::TransferTimes MemorySystem::schedule(const Op& op, const Transfer& transfer, double start) {
  const Rows& rows = op.rows;
  const bool loads = is_load(rows.route), writes_around_l2 = rows.bypasses_l2 && !loads;
  // Rows that touch in GM are still requested one by one.
  const double requests = std::max(transfer.requests, op.amounts[MoveAmount::Bursts]);
  double fetched = transfer.fetched_bytes;
  hbm_bytes_ += fetched + transfer.evicted_bytes;
  if (rows.bypasses_l2) fetched = std::max(fetched, transfer.requests * timing_.hbm_min_request_bytes);

  const double waste = 1 + timing_.unaligned_loss * transfer.unaligned_share;
  const double written_back = transfer.evicted_bytes + (writes_around_l2 ? fetched : 0);
  const double in_hbm = waste * ((writes_around_l2 ? 0 : fetched) + written_back * timing_.write_back_cost) / hbm_rate_;
  if (rows.route == Route::ToThreads || rows.route == Route::FromThreads) {
    // The end of their region accounts for the core's limits, for L2 and for the latency.
    const double free = std::max(start + fetched / timing_.gm_to_l1_rate, hbm_.reserve(start, in_hbm));
    return {free, free};
  }

  const double weight = loads ? 1 : timing_.l2_write_cost + (rows.is_atomic ? 1 : 0);
  const double through_l2 = std::max<double>(rows.total_bytes(), transfer.requests * timing_.gm_alignment);
  const double in_l2 = waste * weight * through_l2 / l2_rate_;
  // Cores that are in step on the same addresses all queue for the same few channels.
  const double in_step = (transfer.sharers - 1) * (rows.bypasses_l2 ? in_hbm : in_l2) / timing_.same_address_share;
  const double own = std::max({own_cycles(op, transfer, requests, fetched), timing_.copy_interval, in_step});
  const double free = std::max({start + own, l2_.reserve(start, in_l2), hbm_.reserve(start, in_hbm)});
  return {free, free + latency(rows, transfer)};
}

}  // namespace ascsim::timing
