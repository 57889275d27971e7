#pragma once

#include <array>
#include <vector>

#include "base/source_location.h"
#include "check/knowledge.h"

namespace ascsim::check {

/// A signal that a core sent to others.
struct Signal {
  SourceLocation where;
  isa::Pipe pipe;
  Clock told;
};

/// The order among the pipes of one core.
class PipeOrder {
 public:
  explicit PipeOrder(CoreId core) : core_(core) {}

  CoreId core() const { return core_; }
  Time now() const { return now_; }
  void tick() { ++now_; }

  const Knowledge& known(isa::Pipe pipe) const { return lane(pipe).known; }

  /// What is sure once all that has been issued to the pipe is done.
  Knowledge release(isa::Pipe pipe) {
    Knowledge done = known(pipe);
    done.own[pipe] = lane(pipe).last_release = now_;
    return done;
  }
  /// When that was last asked for: no other pipe can tell apart the pipe's work since then.
  Time last_release(isa::Pipe pipe) const { return lane(pipe).last_release; }

  /// Holds the pipe's later work back. Holding back the scalar unit, which issues it, holds back every pipe.
  void acquire(isa::Pipe pipe, const Knowledge& news);
  /// Holds `waiting` back until the work of `busy` up to that time is done.
  void await(isa::Pipe waiting, isa::Pipe busy, Time time);
  void barrier(isa::Pipe pipe);

  /// As `release`, for other cores.
  Knowledge signal(isa::Pipe pipe, const SourceLocation& where);
  const std::vector<Signal>& signals() const { return signals_; }

  /// The times up to which the core's signals have told of the pipe's work.
  std::vector<Time> signalled(isa::Pipe pipe) const;
  /// Those, and the times up to which its own pipes know of that work, or did.
  std::vector<Time> heard_of(isa::Pipe pipe) const;

 private:
  struct Lane {
    static constexpr size_t kRemembered = 8;

    Knowledge known;
    Time last_release = 0;
    /// What it knew before each of the last few times that it learnt something, in a ring.
    std::vector<std::pair<Time, Knowledge>> earlier;
    size_t lessons = 0;
  };

  Lane& lane(isa::Pipe pipe) { return lanes_[static_cast<int>(pipe)]; }
  const Lane& lane(isa::Pipe pipe) const { return lanes_[static_cast<int>(pipe)]; }
  void teach(Lane& lane, const Knowledge& news);

  CoreId core_;
  Time now_ = 0;
  std::array<Lane, isa::kPipeCount> lanes_;
  std::vector<Signal> signals_;
};

}  // namespace ascsim::check
