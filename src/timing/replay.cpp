// Within a core every wait comes after its set, so its times follow in program order. Cores meet only at GM and at
// cross-core flags: there they take turns, the earliest first, with ties going to the lower core.

#include "timing/replay.h"

#include <queue>
#include <utility>

#include "base/diagnostic.h"
#include "timing/l2_cache.h"
#include "timing/memory_system.h"
#include "timing/signals.h"

namespace ascsim::timing {
namespace {

constexpr int kMaxQueueDepth = 64, kL0cParts = 32;

constexpr int index(Pipe pipe) { return static_cast<int>(pipe); }

/// Data flow from MTE2 through MTE1 and M or V to FIX or MTE3. A flag the other way gives a buffer back.
constexpr bool gives_back(Pipe from, Pipe to) {
  constexpr int kStage[isa::kPipeCount] = {0, 3, 3, 2, 1, 4, 4};
  return to != Pipe::S && kStage[index(from)] > kStage[index(to)];
}

struct PipeState {
  double free = 0;                              ///< It can start another instruction.
  double earlier_done = 0;                      ///< All but the last is.
  double done = 0;                              ///< All that it was given is complete.
  std::array<double, kMaxQueueDepth> starts{};  ///< Of its latest instructions, as a ring.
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
  /// For the unit flag: the latest instruction on each stretch of L0C.
  struct HandOver {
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
  Replay(Recording& recording, const Timing& timing, Relief relief, Ledger* ledger, L2Cache* l2)
      : recording_(recording),
        timing_(timing),
        relief_(relief),
        ledger_(ledger),
        l2_(l2),
        per_block_(recording.cores_per_block()),
        queue_depth_(std::clamp(static_cast<int>(timing.queue_depth), 1, kMaxQueueDepth)),
        memory_(recording, timing),
        signals_(recording),
        cores_(recording.slots() * per_block_),
        slots_(recording.slots()) {}

  Totals run() {
    for (size_t slot = 0; slot < slots_.size(); ++slot) start_block(static_cast<int>(slot), 0);
    while (!turns_.empty()) {
      const int core = turns_.top().second;
      turns_.pop();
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
  using Turn = std::pair<double, int>;
  struct Slot {
    int running = 0;
    double end = 0;
  };

  void start_block(int slot, double free) {
    const double start = std::max(free, next_dispatch_);
    // Only the first wave is paced: it wakes the cores.
    if (next_block_ + 1 < recording_.slots()) next_dispatch_ += dispatch_cycles(recording_, timing_);
    slots_[slot].running = per_block_;
    for (int within = 0; within < per_block_; ++within) {
      const int id = slot * per_block_ + within;
      const int64_t run = next_block_ * per_block_ + within;
      // What an earlier block left in the pipes and flags lies in the past, and so holds nothing back.
      CoreState& core = cores_[id];
      core.run = &recording_.cores[run];
      core.next = 0;
      core.scalar = start + timing_.block_start_cycles;
      signals_.clear(id);
      if (ledger_ != nullptr) ledger_->begin(id, run, start, core.scalar);
      turns_.emplace(core.scalar, id);
    }
    ++next_block_;
  }

  bool must_yield(int id, double time) {
    if (turns_.empty() || Turn{time, id} < turns_.top()) return false;
    turns_.emplace(time, id);
    return true;
  }

  void advance(int id) {
    CoreState& core = cores_[id];
    for (; core.next < core.run->steps.size(); ++core.next) {
      if (!step(id, core)) return;
    }
    const double end = core.drained();
    if (must_yield(id, end)) return;
    if (ledger_ != nullptr) ledger_->end(id, end);
    Slot& slot = slots_[id / per_block_];
    slot.end = std::max(slot.end, end);
    end_ = std::max(end_, end);
    if (--slot.running == 0 && next_block_ < recording_.blocks) start_block(id / per_block_, slot.end);
  }

  double scalar_cycles(const Step& step, const Op& op) const {
    if (relief_ == Relief::ScalarWork) return 0;
    double operations = step.scalar_operations;
    const bool is_call = op.action == Action::Work || op.action == Action::Transfer;
    if (is_call && recording_.language == Language::AscendC) operations += timing_.ascendc_call_operations;
    const double issue = op.action == Action::ScalarAccess ? step.argument * timing_.scalar_ub_cycles
                         : op.action == Action::Fetch      ? timing_.load_latency + timing_.miss_latency
                                                           : timing_.issue_cycles;
    return operations * timing_.scalar_operation_cycles + issue;
  }

  /// Returns false, with nothing changed, if the core has to let others go first.
  bool step(int id, CoreState& core) {
    const Step& step = core.run->steps[core.next];
    const Op& op = core.run->ops[step.op];
    Outcome outcome{.scalar_start = core.scalar, .scalar_busy = scalar_cycles(step, op)};
    const bool stops_issue = op.pipe == Pipe::S || op.pipe == Pipe::All ||
                             (op.action == Action::CrossWait && recording_.chip->arch() == Arch::C220);
    PipeState& pipe = core.pipes[stops_issue ? index(Pipe::S) : index(op.pipe)];
    const double issued = std::max(core.scalar + outcome.scalar_busy, pipe.starts[pipe.oldest]);
    const double ready = outcome.start = outcome.end = std::max(issued, pipe.free);
    const auto hold_until = [&](double time) {
      pipe.free = outcome.end = std::max(ready, time);
      outcome.stall = pipe.free - ready;
    };

    switch (op.action) {
      case Action::Work:
        work(core, pipe, op, step.argument, outcome);
        break;
      case Action::Transfer:
        if (!transfer(id, core, pipe, op, core.run->transfers[step.argument], outcome)) return false;
        break;
      case Action::Set:
        core.flags[index(op.pipe)][index(op.other)][step.argument] = std::max(ready, pipe.done) + timing_.flag_cycles;
        break;
      case Action::Wait:
        hold_until(flag_time(core, op.other, op.pipe, step.argument));
        break;
      case Action::Barrier:
        if (op.pipe != Pipe::All) hold_until(pipe.done);
        if (op.pipe == Pipe::All && relief_ != Relief::FullBarriers) hold_until(core.drained() + timing_.flag_cycles);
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
        if (relief_ != Relief::CrossCoreWaits) {
          const std::optional<double> arrival = signals_.take(id, static_cast<int>(step.argument));
          core.is_waiting = !arrival;
          if (!arrival) return false;
          hold_until(*arrival);
        }
        break;
      default:
        break;
    }

    core.scalar = stops_issue ? std::max(issued, pipe.drained()) : issued;
    pipe.starts[pipe.oldest] = outcome.start;
    pipe.oldest = pipe.oldest + 1 == queue_depth_ ? 0 : pipe.oldest + 1;
    if (ledger_ != nullptr) ledger_->step(id, core.next, op, outcome);
    return true;
  }

  double flag_time(const CoreState& core, Pipe from, Pipe to, uint32_t id) const {
    if (relief_ == Relief::BufferReuse && gives_back(from, to)) return 0;
    const double time = core.flags[index(from)][index(to)][id];
    if (relief_ != Relief::GmOrder || to != Pipe::Mte2 || (from != Pipe::Mte3 && from != Pipe::Fix)) return time;
    return std::min(time, core.pipes[index(from)].earlier_done + timing_.flag_cycles);
  }

  void signal(int id, const Op& op, uint32_t flag, double time) {
    signals_.set(id, static_cast<isa::CrossCoreMode>(op.mode), static_cast<int>(flag), time, [&](int to) {
      if (std::exchange(cores_[to].is_waiting, false)) turns_.emplace(cores_[to].scalar, to);
    });
  }

  static void occupy(PipeState& pipe, double free, double done, Outcome& outcome) {
    outcome.end = std::max(done, pipe.done);
    outcome.busy = outcome.end - std::max(outcome.start, pipe.done);
    pipe.free = free;
    pipe.earlier_done = std::exchange(pipe.done, outcome.end);
  }

  /// With the unit flag, a Fixpipe trails its Mmad through L0C, and the next Mmad trails the Fixpipe.
  static void start_trailing(const CoreState& core, const Op& op, Outcome& outcome) {
    if (op.mode != 0 && op.pipe == Pipe::Fix) outcome.start = std::max(outcome.start, core.l0c[op.mode - 1].mmad_start);
  }
  static void finish(CoreState& core, PipeState& pipe, const Op& op, double free, double latency, Outcome& outcome) {
    if (op.mode != 0) {
      CoreState::HandOver& part = core.l0c[op.mode - 1];
      free = std::max(free, op.pipe == Pipe::M ? part.fixpipe_end : part.mmad_end);
      (op.pipe == Pipe::M ? part.mmad_end : part.fixpipe_end) = free;
      if (op.pipe == Pipe::M) part.mmad_start = outcome.start;
    }
    occupy(pipe, free, free + latency, outcome);
  }

  void work(CoreState& core, PipeState& pipe, const Op& op, uint32_t argument, Outcome& outcome) const {
    if (relief_ == Relief::ShortVectors && op.is_short) return finish(core, pipe, op, outcome.start + 2, 0, outcome);
    if (argument == kAfterPrevious) outcome.start = std::max(outcome.start, pipe.done);
    start_trailing(core, op, outcome);
    const double cycles = op.cycles - (relief_ == Relief::BankConflicts ? op.conflict_cycles : 0);
    finish(core, pipe, op, outcome.start + cycles, op.latency, outcome);
  }

  bool transfer(int id, CoreState& core, PipeState& pipe, const Op& op, Transfer& transfer, Outcome& outcome) {
    start_trailing(core, op, outcome);
    // A store books ahead of its time: waiting for it would hold up the loads behind it, which start earlier.
    const bool stores = !is_load(op.rows.route);
    bool& is_warm = stores ? core.has_stored : core.has_loaded;
    const double warming = is_warm || op.pipe == Pipe::S ? 0
                           : stores                      ? timing_.first_store_cycles
                                                         : timing_.first_load_cycles;
    const double start = outcome.start + warming;
    if ((!stores || core.last_stored) && must_yield(id, start)) return false;
    core.last_stored = stores;
    is_warm |= op.pipe != Pipe::S;

    if (l2_ != nullptr) l2_->serve(op.rows, transfer);
    Transfer served = transfer;
    if (relief_ == Relief::Misalignment) served.unaligned_share = served.ragged_share = 0;
    const bool is_relieved = op.pipe == Pipe::S ? relief_ == Relief::ScalarWork : relief_ == Relief::SmallCopies;
    const double overhead_share = is_relieved ? std::min(1.0, 0.5 * op.rows.total_bytes() / kLargeCopyBytes) : 1;
    const auto [free, done] = memory_.carry(op.rows, served, start, overhead_share);
    finish(core, pipe, op, free, done - free, outcome);
    return true;
  }

  Recording& recording_;
  const Timing& timing_;
  Relief relief_;
  Ledger* ledger_;
  L2Cache* l2_;
  int per_block_, queue_depth_;
  MemorySystem memory_;
  Signals signals_;
  std::vector<CoreState> cores_;
  std::vector<Slot> slots_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
  int64_t next_block_ = 0;
  double next_dispatch_ = 0, end_ = 0;
};

}  // namespace

double dispatch_cycles(const LaunchFacts& launch, const Timing& timing) {
  const double nanoseconds = launch.mix.cubes == 0     ? timing.dispatch_vector_ns
                             : launch.mix.vectors == 0 ? timing.dispatch_cube_ns
                                                       : timing.dispatch_mixed_ns;
  return nanoseconds * launch.chip->megahertz / 1000;
}

Totals replay(Recording& recording, const Timing& timing, Ledger& ledger) {
  L2Cache l2(recording, timing);
  return Replay(recording, timing, Relief::None, &ledger, &l2).run();
}

double replay_again(Recording& recording, const Timing& timing, Relief relief) {
  return Replay(recording, timing, relief, nullptr, nullptr).run().cycles;
}

}  // namespace ascsim::timing
