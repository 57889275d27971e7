#pragma once

#include <array>
#include <vector>

#include "base/source_location.h"
#include "check/happens_before.h"

namespace ascsim::check {

/// A signal that a core sent to others.
struct Signal {
  SourceLocation where;
  isa::Pipe pipe;
  VectorClock announced;  ///< The core's own work that it announces.
};

/// The order among the pipes of one core.
class PipeOrder {
 public:
  explicit PipeOrder(CoreId core) : core_(core) {}

  CoreId core() const { return core_; }
  Time now() const { return now_; }
  void tick(int64_t instructions = 1) { now_ += instructions; }

  const HappensBefore& known(isa::Pipe pipe) const { return state_of(pipe).known; }

  /// The work that is done once the pipe has finished all that has been issued to it.
  HappensBefore release(isa::Pipe pipe) {
    HappensBefore done = known(pipe);
    done.own[pipe] = state_of(pipe).last_release = now_;
    return done;
  }
  /// The time of the last `release`. The pipe's later accesses all have the same order with other pipes' accesses.
  Time last_release(isa::Pipe pipe) const { return state_of(pipe).last_release; }

  /// Orders the pipe's later work after `announced`. For the scalar unit, which issues all work, this orders every
  /// pipe.
  void acquire(isa::Pipe pipe, const HappensBefore& announced);
  /// Orders the later work of `waiting` after the work of `busy` up to that time.
  void await(isa::Pipe waiting, isa::Pipe busy, Time time);
  void barrier(isa::Pipe pipe);

  /// As `release`, for other cores.
  HappensBefore signal(isa::Pipe pipe, const SourceLocation& where);
  const std::vector<Signal>& signals() const { return signals_; }

  /// For each signal of the core, the time up to which it announced the pipe's work.
  std::vector<Time> signal_times(isa::Pipe pipe) const;
  /// The times at which the pipe's records must not be merged: those of `signal_times`, and the times up to which the
  /// core's own pipes are, or recently were, ordered after the pipe.
  std::vector<Time> cut_times(isa::Pipe pipe) const;

 private:
  struct PipeState {
    static constexpr size_t kRemembered = 8;

    HappensBefore known;
    Time last_release = 0;
    /// The last few values of `known`, each with the time at which it changed, in a ring.
    std::vector<std::pair<Time, HappensBefore>> earlier;
    size_t changes = 0;
  };

  PipeState& state_of(isa::Pipe pipe) { return pipes_[static_cast<int>(pipe)]; }
  const PipeState& state_of(isa::Pipe pipe) const { return pipes_[static_cast<int>(pipe)]; }
  void add_order(PipeState& waiting, const HappensBefore& announced);

  CoreId core_;
  Time now_ = 0;
  std::array<PipeState, isa::kPipeCount> pipes_;
  std::vector<Signal> signals_;
};

}  // namespace ascsim::check
