#pragma once

#include "timing/channel.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// Computes when transfers end, given each core's own limits and the bandwidth of L2 and HBM, which they share.
class MemorySystem {
 public:
  MemorySystem(const LaunchInfo& launch, const Timing& timing);

  struct TransferTimes {
    double free;  ///< When the pipe can start another transfer.
    double done;
  };
  TransferTimes schedule(const Op& op, const Transfer& transfer, double start);

  /// Returns when L2 has served that many bytes.
  double stream_from_l2(double start, double bytes) { return l2_.reserve(start, bytes / l2_rate_); }

  double l2_cycles() const { return l2_.busy_cycles(); }
  double hbm_cycles() const { return hbm_.busy_cycles(); }
  double hbm_bytes() const { return hbm_bytes_; }
  /// In bytes per cycle.
  double hbm_rate() const { return hbm_rate_; }

 private:
  double port_rate(Route route) const;
  /// What a transfer takes on an otherwise idle chip.
  double own_cycles(const Op& op, const Transfer& transfer, double requests, double fetched) const;
  double latency(const Rows& rows, const Transfer& transfer) const;

  const Timing& timing_;
  double l2_rate_, hbm_rate_;
  double contention_;  ///< From 0 with one core in use to 1 with all.
  Channel l2_, hbm_;
  double hbm_bytes_ = 0;
};

}  // namespace ascsim::timing
