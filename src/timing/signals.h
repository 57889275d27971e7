#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <tuple>

#include "isa/instruction_set.h"
#include "timing/recording.h"

namespace ascsim::timing {

/// Tracks when cross-core flags arrive. Cores are numbered slot by slot, the cube core first.
class Signals {
 public:
  explicit Signals(const Recording& recording) : recording_(recording) {}

  /// Calls `wake` with each core that the set completes a signal for.
  void set(int core, isa::CrossCoreMode mode, int id, double time, const auto& wake) {
    using enum isa::CrossCoreMode;
    const int per_block = recording_.cores_per_block(), vectors = recording_.mix.vectors;
    const int cube = core - core % per_block, first_vector = cube + recording_.mix.cubes;
    const bool from_cube = core < first_vector;
    const auto send = [&](int to, int flag) {
      pending_[{to, counter(mode, flag)}].push_back(time);
      wake(to);
    };
    if (picks_a_vector_core(mode)) {
      if (from_cube ? id / isa::kCrossCoreIds >= vectors : recording_.mix.cubes == 0) return;  // No such core runs.
      return from_cube ? send(first_vector + id / isa::kCrossCoreIds, id % isa::kCrossCoreIds)
                       : send(cube, id + isa::kCrossCoreIds * (core - first_vector));
    }
    const int peers = from_cube ? 1 : vectors;
    const int group = mode == AllOfKind ? -1 - int{from_cube} : from_cube ? cube : first_vector;
    if (!join(core, {group, mode, id}, mode == AllOfKind ? peers * recording_.blocks : peers, time)) return;

    const bool to_cube = from_cube == (mode != CubeAndVectors);
    const int64_t first = mode == AllOfKind ? 0 : cube,
                  end = mode == AllOfKind ? per_block * recording_.slots() : cube + per_block;
    for (int to = static_cast<int>(first); to < end; ++to) {
      if ((to % per_block < recording_.mix.cubes) == to_cube) send(to, id);
    }
  }

  /// When the next signal arrived, if it has.
  std::optional<double> take(int core, isa::CrossCoreMode mode, int id) {
    std::deque<double>& pending = pending_[{core, counter(mode, id)}];
    if (pending.empty()) return {};
    const double time = pending.front();
    pending.pop_front();
    return time;
  }

  /// A new block starts on that core.
  void clear(int core) { pending_.erase(pending_.lower_bound({core, 0}), pending_.lower_bound({core + 1, 0})); }

 private:
  using Key = std::tuple<int, isa::CrossCoreMode, int>;
  struct Round {
    int64_t arrivals = 0;
    double time = 0;
  };
  struct Collective {
    int64_t completed = 0;
    std::deque<Round> rounds;
    std::map<int, int64_t> sets;  ///< By core.
  };

  /// Messages have counters of their own.
  static int counter(isa::CrossCoreMode mode, int id) {
    return mode == isa::CrossCoreMode::Mailbox ? 2 * isa::kCrossCoreIds + id : id;
  }

  /// Whether that set completes a round; if so, `time` becomes that of its latest set.
  bool join(int core, const Key& key, int64_t members, double& time) {
    Collective& collective = collectives_[key];
    const auto index = static_cast<size_t>(collective.sets[core]++ - collective.completed);
    if (index >= collective.rounds.size()) collective.rounds.resize(index + 1);
    Round& round = collective.rounds[index];
    time = round.time = std::max(round.time, time);
    if (++round.arrivals < members) return false;
    collective.rounds.pop_front();
    ++collective.completed;
    return true;
  }

  const Recording& recording_;
  std::map<Key, Collective> collectives_;
  std::map<std::pair<int, int>, std::deque<double>> pending_;
};

}  // namespace ascsim::timing
