#pragma once

#include <array>
#include <memory>
#include <vector>

#include "isa/operand.h"

/// Vector clocks. A core's time is the count of the instructions that it has issued.
namespace ascsim::check {

using Time = int64_t;

/// For each pipe of one core, the time up to which its work is done. For `Pipe::All`, up to which it is issued.
struct Clock {
  std::array<Time, isa::kPipeCount + 1> times{};

  Time& operator[](isa::Pipe pipe) { return times[static_cast<int>(pipe)]; }
  Time operator[](isa::Pipe pipe) const { return times[static_cast<int>(pipe)]; }

  void learn(const Clock& other) {
    for (size_t i = 0; i < times.size(); ++i) times[i] = std::max(times[i], other.times[i]);
  }
  bool covers(const Clock& other) const;
};

struct CoreId {
  static constexpr int kSlots = 3;

  int32_t block = 0;
  int32_t slot = 0;  ///< 0 for the cube core, then the vector cores.

  auto operator<=>(const CoreId&) const = default;
};

/// What a pipe knows of other cores. Most kernels never learn anything, so this is null; else it is shared.
struct Peers {
  using Distant = std::vector<std::pair<CoreId, Clock>>;  ///< Sorted.

  /// Kept apart, so that the many signals inside a block do not copy what a barrier taught.
  std::array<Clock, CoreId::kSlots> in_block{};
  std::shared_ptr<const Distant> distant;
  /// The longest chain of signals behind it. Work that is ordered after another core's has the greater depth.
  int64_t depth = 0;
};
using PeersPtr = std::shared_ptr<const Peers>;

PeersPtr join(const PeersPtr& a, const PeersPtr& b);

/// What a pipe of a core in `block` that holds `peers` knows of `core`.
Clock clock_of(CoreId core, const PeersPtr& peers, int32_t block);

/// All the work that is sure to be done before a pipe's next instruction starts.
struct Knowledge {
  Clock own;
  PeersPtr peers;

  void learn(const Knowledge& other) {
    own.learn(other.own);
    if (other.peers != nullptr && other.peers != peers) peers = join(peers, other.peers);
  }

  /// The same, as a signal from `sender` tells it to a core of its block, or to any core.
  PeersPtr for_block(CoreId sender) const;
  PeersPtr for_launch(CoreId sender) const;
};

}  // namespace ascsim::check
