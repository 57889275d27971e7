// Within a core every wait comes after its set, so times can be computed in program order. Cores interact only through
// GM and cross-core flags. There the core with the earliest time goes first, and in a tie the lower core.

#include "timing/replay.h"

#include <queue>
#include <utility>

#include "base/diagnostic.h"
#include "platform/capabilities.h"
#include "timing/l2_cache.h"
#include "timing/memory_system.h"
#include "timing/signals.h"

namespace ascsim::timing {
namespace {

constexpr int kMaxQueueDepth = 64, kL0cParts = 32;

constexpr int index(Pipe pipe) { return static_cast<int>(pipe); }

/// Data flow from MTE2 through MTE1 and M or V to FIX or MTE3. A flag in the other direction frees a buffer.
constexpr bool frees_buffer(Pipe from, Pipe to) {
  constexpr int kStage[isa::kPipeCount] = {0, 3, 3, 2, 1, 4, 4};
  return to != Pipe::S && kStage[index(from)] > kStage[index(to)];
}

struct PipeState {
  double free = 0;                              ///< When it can start another instruction.
  double earlier_done = 0;                      ///< When all its instructions but the last are complete.
  double done = 0;                              ///< When all its instructions are complete.
  std::array<double, kMaxQueueDepth> starts{};  ///< When its latest instructions started, as a ring buffer.
  int oldest = 0;

  double drained() const { return std::max(free, done); }
};

struct CoreState {
  CoreRecording* run = nullptr;
  size_t next = 0;
  double scalar = 0;
  bool is_waiting = false, last_stored = false;
  bool has_loaded = false, has_stored = false;  ///< In this launch, by a pipe other than the scalar unit.
  std::array<PipeState, isa::kPipeCount> pipes;
  double flags[isa::kPipeCount][isa::kPipeCount][isa::kEventIds] = {};
  double mutexes[isa::kMutexIds] = {};
  /// For the unit flag: the latest instruction on each part of L0C.
  struct UnitFlagTimes {
    double mmad_start = 0, mmad_end = 0, fixpipe_end = 0;
  } l0c[kL0cParts];

  double drained() const {
    double time = scalar;
    for (const PipeState& pipe : pipes) time = std::max(time, pipe.drained());
    return time;
  }
};

class Replay {
 public:
  Replay(Recording& recording, const Timing& timing, WhatIf what_if, ReplayListener* listener, L2Cache* l2)
      : recording_(recording),
        timing_(timing),
        what_if_(what_if),
        listener_(listener),
        l2_(l2),
        per_block_(recording.cores_per_block()),
        queue_depth_(std::clamp(static_cast<int>(timing.queue_depth), 1, kMaxQueueDepth)),
        memory_(recording, timing),
        signals_(recording),
        cores_(recording.slots() * per_block_),
        slots_(recording.slots()) {}

  Totals run() {
    for (size_t slot = 0; slot < slots_.size(); ++slot) start_block(static_cast<int>(slot), 0);
    while (!wakeups_.empty()) {
      const int core = wakeups_.top().second;
      wakeups_.pop();
      advance(core);
    }
    if (next_block_ < recording_.blocks || std::ranges::any_of(cores_, &CoreState::is_waiting)) {
      throw InternalError("cores that ran to their end wait for one another in the timing model");
    }
    const double overhead = timing_.launch_ns * recording_.chip->megahertz / 1000;
    return {end_ + overhead,     overhead,          memory_.l2_cycles(), memory_.hbm_cycles(),
            memory_.hbm_bytes(), memory_.hbm_rate()};
  }

 private:
  using Wakeup = std::pair<double, int>;
  struct Slot {
    int running = 0;
    double end = 0;
  };

  void start_block(int slot, double free) {
    const double start = std::max(free, next_dispatch_);
    // Only the first wave of blocks pays the dispatch interval, which starts the cores.
    if (next_block_ + 1 < recording_.slots()) next_dispatch_ += dispatch_cycles(recording_, timing_);
    slots_[slot].running = per_block_;
    for (int within = 0; within < per_block_; ++within) {
      const int id = slot * per_block_ + within;
      const int64_t run = next_block_ * per_block_ + within;
      // The times that an earlier block left in the pipes and flags are in the past, so they delay nothing.
      CoreState& core = cores_[id];
      core.run = &recording_.cores[run];
      core.next = 0;
      core.scalar = start + timing_.block_start_cycles;
      signals_.clear(id);
      if (listener_ != nullptr) listener_->begin(id, run, start, core.scalar);
      wakeups_.emplace(core.scalar, id);
    }
    ++next_block_;
  }

  bool must_yield(int id, double time) {
    if (wakeups_.empty() || Wakeup{time, id} < wakeups_.top()) return false;
    wakeups_.emplace(time, id);
    return true;
  }

  void advance(int id) {
    CoreState& core = cores_[id];
    for (; core.next < core.run->steps.size(); ++core.next) {
      if (!step(id, core)) return;
    }
    const double end = core.drained();
    if (must_yield(id, end)) return;
    if (listener_ != nullptr) listener_->end(id, end);
    Slot& slot = slots_[id / per_block_];
    slot.end = std::max(slot.end, end);
    end_ = std::max(end_, end);
    if (--slot.running == 0 && next_block_ < recording_.blocks) start_block(id / per_block_, slot.end);
  }

  double scalar_cycles(const RecordedStep& step, const Op& op) const {
    if (what_if_ == WhatIf::ScalarWork) return 0;
    double operations = step.scalar_operations;
    const bool is_call = op.action == Action::Work || op.action == Action::Transfer;
    if (is_call && !recording_.properties.reports_scalars) operations += timing_.ascendc_call_operations;
    const double issue = op.action == Action::ScalarAccess ? step.argument * timing_.scalar_ub_cycles
                         : op.action == Action::Fetch      ? timing_.load_latency + timing_.miss_latency
                                                           : timing_.issue_cycles;
    return operations * timing_.scalar_operation_cycles + issue;
  }

  /// Returns false, with nothing changed, if the core has to let others go first.
  bool step(int id, CoreState& core) {
    const RecordedStep& step = core.run->steps[core.next];
    const Op& op = core.run->ops[step.op];
    StepTimes times{.scalar_start = core.scalar, .scalar_busy = scalar_cycles(step, op)};
    const bool stops_issue =
        op.pipe == Pipe::S || op.pipe == Pipe::All ||
        (op.action == Action::CrossWait && !has(recording_.chip->arch(), cap::kCrossCoreWaitOnOnePipe));
    PipeState& pipe = core.pipes[stops_issue ? index(Pipe::S) : index(op.pipe)];
    const double issued = std::max(core.scalar + times.scalar_busy, pipe.starts[pipe.oldest]);
    const double ready = times.start = times.end = std::max(issued, pipe.free);
    const auto hold_until = [&](double time) {
      pipe.free = times.end = std::max(ready, time);
      times.stall = pipe.free - ready;
    };

    switch (op.action) {
      case Action::Work:
        work(core, pipe, op, step.argument, times);
        break;
      case Action::Transfer:
        if (!transfer(id, core, pipe, op, core.run->transfers[step.argument], times)) return false;
        break;
      case Action::Set:
        core.flags[index(op.pipe)][index(op.other)][step.argument] = std::max(ready, pipe.done) + timing_.flag_cycles;
        break;
      case Action::Wait:
        hold_until(flag_time(core, op.other, op.pipe, step.argument));
        break;
      case Action::Barrier:
        if (op.pipe != Pipe::All) hold_until(pipe.done);
        if (op.pipe == Pipe::All && what_if_ != WhatIf::FullBarriers) hold_until(core.drained() + timing_.flag_cycles);
        break;
      case Action::Await:
        hold_until(core.pipes[index(op.other)].drained() + timing_.flag_cycles);
        break;
      case Action::Lock:
        hold_until(core.mutexes[step.argument]);
        break;
      case Action::Unlock:
        core.mutexes[step.argument] = std::max(ready, pipe.done) + timing_.flag_cycles;
        break;
      case Action::CrossSet:
        signal(id, op, step.argument, std::max(ready, pipe.done) + timing_.cross_core_cycles);
        break;
      case Action::CrossWait:
        if (what_if_ != WhatIf::CrossCoreWaits) {
          const std::optional<double> arrival =
              signals_.take(id, static_cast<isa::CrossCoreMode>(op.mode), static_cast<int>(step.argument));
          core.is_waiting = !arrival;
          if (!arrival) return false;
          hold_until(*arrival);
        }
        break;
      default:
        break;
    }

    core.scalar = stops_issue ? std::max(issued, pipe.drained()) : issued;
    pipe.starts[pipe.oldest] = times.start;
    pipe.oldest = pipe.oldest + 1 == queue_depth_ ? 0 : pipe.oldest + 1;
    if (listener_ != nullptr) listener_->step(id, core.next, op, times);
    return true;
  }

  double flag_time(const CoreState& core, Pipe from, Pipe to, uint32_t id) const {
    if (what_if_ == WhatIf::BufferReuse && frees_buffer(from, to)) return 0;
    const double time = core.flags[index(from)][index(to)][id];
    if (what_if_ != WhatIf::GmOrder || to != Pipe::Mte2 || (from != Pipe::Mte3 && from != Pipe::Fix)) return time;
    return std::min(time, core.pipes[index(from)].earlier_done + timing_.flag_cycles);
  }

  void signal(int id, const Op& op, uint32_t flag, double time) {
    signals_.set(id, static_cast<isa::CrossCoreMode>(op.mode), static_cast<int>(flag), time, [&](int to) {
      if (std::exchange(cores_[to].is_waiting, false)) wakeups_.emplace(cores_[to].scalar, to);
    });
  }

  static void occupy(PipeState& pipe, double free, double done, StepTimes& times) {
    times.end = std::max(done, pipe.done);
    times.busy = times.end - std::max(times.start, pipe.done);
    pipe.free = free;
    pipe.earlier_done = std::exchange(pipe.done, times.end);
  }

  /// With the unit flag, a Fixpipe follows closely behind its Mmad in L0C, and the next Mmad behind the Fixpipe.
  static void start_after_mmad(const CoreState& core, const Op& op, StepTimes& times) {
    if (op.mode != 0 && op.pipe == Pipe::Fix) times.start = std::max(times.start, core.l0c[op.mode - 1].mmad_start);
  }
  static void finish(CoreState& core, PipeState& pipe, const Op& op, double free, double latency, StepTimes& times) {
    if (op.mode != 0) {
      CoreState::UnitFlagTimes& part = core.l0c[op.mode - 1];
      free = std::max(free, op.pipe == Pipe::M ? part.fixpipe_end : part.mmad_end);
      (op.pipe == Pipe::M ? part.mmad_end : part.fixpipe_end) = free;
      if (op.pipe == Pipe::M) part.mmad_start = times.start;
    }
    occupy(pipe, free, free + latency, times);
  }

  void work(CoreState& core, PipeState& pipe, const Op& op, uint32_t argument, StepTimes& times) const {
    if (what_if_ == WhatIf::ShortVectors && op.is_short) return finish(core, pipe, op, times.start + 2, 0, times);
    if (argument == kAfterPrevious) times.start = std::max(times.start, pipe.done);
    start_after_mmad(core, op, times);
    const double cycles = op.cycles - (what_if_ == WhatIf::BankConflicts ? op.conflict_cycles : 0);
    finish(core, pipe, op, times.start + cycles, op.latency, times);
  }

  bool transfer(int id, CoreState& core, PipeState& pipe, const Op& op, Transfer& transfer, StepTimes& times) {
    start_after_mmad(core, op, times);
    // A store reserves its bandwidth early. Yielding here would delay the loads behind it, which start earlier.
    const bool stores = !is_load(op.rows.route);
    bool& is_warm = stores ? core.has_stored : core.has_loaded;
    const double warming = is_warm || op.pipe == Pipe::S ? 0
                           : stores                      ? timing_.first_store_cycles
                                                         : timing_.first_load_cycles;
    const double start = times.start + warming;
    if ((!stores || core.last_stored) && must_yield(id, start)) return false;
    core.last_stored = stores;
    is_warm |= op.pipe != Pipe::S;

    if (l2_ != nullptr) l2_->serve(op.rows, transfer);
    Transfer served = transfer;
    if (what_if_ == WhatIf::Misalignment) served.unaligned_share = served.off_block_share = 0;
    const bool is_discounted = op.pipe == Pipe::S ? what_if_ == WhatIf::ScalarWork : what_if_ == WhatIf::SmallCopies;
    const double overhead_share = is_discounted ? std::min(1.0, 0.5 * op.rows.total_bytes() / kLargeCopyBytes) : 1;
    const auto [free, done] = memory_.schedule(op.rows, served, start, overhead_share);
    finish(core, pipe, op, free, done - free, times);
    return true;
  }

  Recording& recording_;
  const Timing& timing_;
  WhatIf what_if_;
  ReplayListener* listener_;
  L2Cache* l2_;
  int per_block_, queue_depth_;
  MemorySystem memory_;
  Signals signals_;
  std::vector<CoreState> cores_;
  std::vector<Slot> slots_;
  std::priority_queue<Wakeup, std::vector<Wakeup>, std::greater<>> wakeups_;
  int64_t next_block_ = 0;
  double next_dispatch_ = 0, end_ = 0;
};

}  // namespace

double dispatch_cycles(const LaunchInfo& launch, const Timing& timing) {
  const double nanoseconds = launch.mix.cubes == 0     ? timing.dispatch_vector_ns
                             : launch.mix.vectors == 0 ? timing.dispatch_cube_ns
                                                       : timing.dispatch_mixed_ns;
  return nanoseconds * launch.chip->megahertz / 1000;
}

Totals replay(Recording& recording, const Timing& timing, ReplayListener& listener) {
  L2Cache l2(recording, timing);
  return Replay(recording, timing, WhatIf::None, &listener, &l2).run();
}

double replay_again(Recording& recording, const Timing& timing, WhatIf what_if) {
  return Replay(recording, timing, what_if, nullptr, nullptr).run().cycles;
}

}  // namespace ascsim::timing
