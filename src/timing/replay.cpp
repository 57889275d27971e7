// Within a core every wait comes after its set, so times can be computed in program order. Cores interact only through
// GM and cross-core flags. There the core with the earliest time goes first, and in a tie the lower core.

#include "timing/replay.h"

#include <queue>
#include <unordered_map>
#include <utility>

#include "base/diagnostic.h"
#include "platform/capabilities.h"
#include "timing/line_cache.h"
#include "timing/memory_system.h"
#include "timing/sharing.h"
#include "timing/signals.h"
#include "timing/thread_recorder.h"

namespace ascsim::timing {
namespace {

constexpr int kMaxQueueDepth = 64;
constexpr size_t kStepsAhead = 16;

constexpr int index(Pipe pipe) { return static_cast<int>(pipe); }

/// A step of a SIMT region other than its first. It is no instruction of its own.
bool is_in_threads(const Op& op) {
  return op.pipe == Pipe::V && (op.action == Action::Transfer || op.resource == Resource::ThreadsEnd);
}

/// Threads fetch only the sectors that they read. Returns the share of their lines of L2 that those are, for the region
/// whose transfers start at that step.
double sector_share(const CoreRecording& core, size_t first) {
  double bytes = 0;
  for (const RecordedStep& step : std::span(core.steps).subspan(first)) {
    const Op& op = core.ops[step.op];
    if (op.action != Action::Transfer)
      return std::min(1.0, op.amounts[ThreadAmount::MissedLines] * ThreadRecorder::kLineBytes / std::max(bytes, 1.0));
    bytes += is_load(op.rows.route) ? op.rows.bytes : 0;
  }
  return 1;
}

struct PipeState {
  double free = 0;                              ///< When it can start another instruction.
  double done = 0;                              ///< When all its instructions are complete.
  std::array<double, kMaxQueueDepth> starts{};  ///< When its latest instructions started, as a ring buffer.
  int oldest = 0;

  double drained() const { return std::max(free, done); }
};

struct CoreState {
  CoreRecording* run = nullptr;
  std::span<const Op> ops;  ///< Its own, or equal ones of another core, which the host then caches only once.
  size_t next = 0;
  double scalar = 0;
  double threads_start = 0, sector_share = 1;  ///< Of the latest SIMT region.
  std::optional<LineCache> icache;
  double fetch_cycles = 0;                 ///< What fetching the next step's code adds to it.
  int32_t code_chunk = 0, last_chunk = 0;  ///< The present one, and the highest that this core has fetched.
  bool is_waiting = false, last_stored = false;
  bool has_loaded = false, has_stored = false;  ///< In this launch, by a pipe other than the scalar unit.
  std::array<PipeState, isa::kPipeCount> pipes;
  double flags[isa::kPipeCount][isa::kPipeCount][2 * isa::kEventIds] = {};  ///< Advice adds flags of its own.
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
  Replay(Recording& recording, const Timing& timing, ReplayListener* listener, L2Cache* l2)
      : recording_(recording),
        timing_(timing),
        listener_(listener),
        l2_(l2),
        per_block_(recording.cores_per_block()),
        queue_depth_(std::clamp(static_cast<int>(timing.queue_depth), 1, kMaxQueueDepth)),
        guards_scalar_accesses_(recording.properties.auto_sync && !recording.properties.is_compiler_scheduled),
        memory_(recording, timing),
        signals_(recording),
        seen_writes_(find_seen_writes(recording)),
        operation_cycles_(recording.properties.reports_scalars ? timing.scalar_operation_cycles
                                                               : timing.source_operation_cycles),
        cores_(recording.slots() * per_block_),
        slots_(recording.slots()),
        next_dispatch_((recording.slots() - 1) * dispatch_cycles(recording, timing) * common_start_share()) {}

  /// Goes on for that many more steps at most. Returns the sum of the times that the cores have reached.
  double run_steps(int64_t steps) {
    for (size_t slot = next_block_; slot < slots_.size(); ++slot) start_block(static_cast<int>(slot), 0);
    for (steps_left_ = steps; steps_left_ > 0 && (!wakeups_.empty() || release_a_poll());) {
      const int core = wakeups_.top().second;
      wakeups_.pop();
      advance(core);
    }
    double sum = 0;
    for (const CoreState& core : cores_) sum += core.drained();
    return sum;
  }

  Totals run() {
    run_steps(INT64_MAX);
    if (next_block_ < recording_.blocks || std::ranges::any_of(cores_, &CoreState::is_waiting)) {
      throw InternalError("cores that ran to their end wait for one another in the timing model");
    }
    const double overhead = timing_.launch_ns * recording_.chip->megahertz / 1000;
    return {end_ + overhead,     overhead,          memory_.l2_cycles(), memory_.hbm_cycles(),
            memory_.hbm_bytes(), memory_.hbm_rate()};
  }

 private:
  using Wakeup = std::pair<double, int>;
  struct WaitingPoll {
    int core;
    uint32_t write;
  };
  struct Slot {
    int running = 0;
    double end = 0;
  };

  /// Cores that start cold all fetch the same code and arguments, and so they delay one another.
  double common_start_share() const {
    return recording_.start == Start::Cold ? std::min(1.0, timing_.common_start_share) : 0;
  }

  /// A block's set-up brings in the first chunk of its code.
  void start_core(CoreState& core) const {
    const double bytes = core.run->kind == CoreKind::Cube ? timing_.cube_icache_bytes : timing_.vector_icache_bytes;
    core.icache.emplace(bytes, timing_.icache_fill_bytes).touch(0);
    if (recording_.start == Start::Cold) {
      core.scalar += timing_.cold_start_cycles;
      return;
    }
    core.has_loaded = core.has_stored = true;
    for (const Op& op : core.run->ops) core.last_chunk = std::max(core.last_chunk, op.code_chunk);
    for (int32_t chunk = 1; recording_.start == Start::Repeat && chunk <= core.last_chunk; ++chunk)
      core.icache->touch(chunk);
  }

  /// The scalar unit stalls while the next step's code is fetched.
  void fetch(CoreState& core, int32_t chunk) const {
    core.code_chunk = chunk;
    if (core.icache && core.icache->touch(chunk)) return;
    core.fetch_cycles =
        chunk > core.last_chunk && recording_.start == Start::Cold ? timing_.cold_fetch_cycles : timing_.load_latency;
    core.last_chunk = std::max(core.last_chunk, chunk);
  }

  void start_block(int slot, double free) {
    const double start = std::max(free, next_dispatch_);
    const bool is_first_wave = next_block_ + 1 < recording_.slots();
    next_dispatch_ = start + (is_first_wave ? dispatch_cycles(recording_, timing_) * (1 - common_start_share())
                                            : timing_.warm_dispatch_ns * recording_.chip->megahertz / 1000);
    slots_[slot].running = per_block_;
    for (int within = 0; within < per_block_; ++within) {
      const int id = slot * per_block_ + within;
      const int64_t run = next_block_ * per_block_ + within;
      // The times that an earlier block left in the pipes and flags are in the past, so they delay nothing.
      CoreState& core = cores_[id];
      core.run = &recording_.cores[run];
      const std::span<const Op> others = cores_[within].ops;
      core.ops = std::ranges::equal(core.run->ops, others) ? others : core.run->ops;
      core.next = 0;
      core.scalar = start + timing_.block_start_cycles;
      if (!core.icache) start_core(core);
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
    __builtin_prefetch(core.run->steps.data() + std::min(core.next + kStepsAhead, core.run->steps.size()));
    for (; core.next < core.run->steps.size(); ++core.next) {
      if (steps_left_ == 0) return wakeups_.emplace(core.scalar, id);
      if (!step(id, core)) return;
      --steps_left_;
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
    const double accesses = op.action == Action::ScalarAccess ? step.argument * op.cycles : 0;
    return step.scalar_operations * operation_cycles_ + op.issue_cycles + accesses;
  }

  /// Returns false, with nothing changed, if the core has to let others go first.
  bool step(int id, CoreState& core) {
    const RecordedStep& step = core.run->steps[core.next];
    const Op& op = core.ops[step.op];
    if (op.code_chunk != core.code_chunk) fetch(core, op.code_chunk);
    StepTimes times{.scalar_start = core.scalar, .scalar_busy = scalar_cycles(step, op) + core.fetch_cycles};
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
        hold_until(core.flags[index(op.other)][index(op.pipe)][step.argument]);
        break;
      case Action::Barrier:
        hold_until(op.pipe == Pipe::All ? core.drained() + timing_.flag_cycles : pipe.done);
        break;
      case Action::Await:
        hold_until(core.pipes[index(op.other)].drained() + timing_.flag_cycles);
        break;
      case Action::ScalarAccess:
        // The vendor's compiler cannot tell a tensor from those that vector calls have used, so it waits for them all.
        if (guards_scalar_accesses_ && op.from == Memory::UB && op.mode != kRawAccess) {
          const double free = core.pipes[index(Pipe::V)].drained() + timing_.flag_cycles;
          if (free > core.scalar) hold_until(free + times.scalar_busy);
        }
        break;
      case Action::Lock:
        hold_until(core.mutexes[step.argument]);
        break;
      case Action::Unlock:
        core.mutexes[step.argument] = std::max(ready, pipe.done) + timing_.flag_cycles;
        break;
      case Action::CrossSet:
        signal(id, op, step.argument, std::max(ready, pipe.done));
        break;
      case Action::CrossWait: {
        const std::optional<double> arrival =
            signals_.take(id, static_cast<isa::CrossCoreMode>(op.mode), static_cast<int>(step.argument));
        core.is_waiting = !arrival;
        if (!arrival) return false;
        hold_until(*arrival);
        break;
      }
      default:
        break;
    }

    core.scalar = stops_issue ? std::max(issued, pipe.drained()) : issued;
    core.fetch_cycles = 0;
    if (!is_in_threads(op)) {
      pipe.starts[pipe.oldest] = times.start;
      pipe.oldest = pipe.oldest + 1 == queue_depth_ ? 0 : pipe.oldest + 1;
    }
    if (listener_ != nullptr) listener_->step(id, core.next, op, times);
    return true;
  }

  void signal(int id, const Op& op, uint32_t flag, double time) {
    const auto mode = static_cast<isa::CrossCoreMode>(op.mode);
    time += mode == isa::CrossCoreMode::Mailbox ? timing_.mailbox_cycles : timing_.cross_core_cycles;
    signals_.set(id, mode, static_cast<int>(flag), time, [&](int to) {
      if (std::exchange(cores_[to].is_waiting, false)) wakeups_.emplace(cores_[to].scalar, to);
    });
  }

  static void occupy(PipeState& pipe, double free, double done, StepTimes& times) {
    times.end = std::max(done, pipe.done);
    times.busy = times.end - std::max(times.start, pipe.done);
    pipe.free = free;
    pipe.done = times.end;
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

  void work(CoreState& core, PipeState& pipe, const Op& op, uint32_t argument, StepTimes& times) {
    if (op.resource == Resource::ThreadsEnd) return end_threads(core, pipe, op, times);
    if (argument == kAfterPrevious) times.start = std::max(times.start, pipe.done);
    start_after_mmad(core, op, times);
    finish(core, pipe, op, times.start + op.cycles, op.latency, times);
    if (op.resource != Resource::ThreadsBegin) return;
    core.threads_start = pipe.free;
    if (l2_ != nullptr) core.sector_share = sector_share(*core.run, core.next + 1);
  }

  /// The threads have been working since their region began, while its transfers went on.
  void end_threads(CoreState& core, PipeState& pipe, const Op& op, StepTimes& times) {
    const double lines = op.amounts[ThreadAmount::MissedLines] + op.amounts[ThreadAmount::StoredLines];
    const double served = memory_.stream_from_l2(core.threads_start, lines * ThreadRecorder::kLineBytes);
    const double end = std::max({times.start, core.threads_start + op.cycles, served});
    finish(core, pipe, op, end + op.latency, 0, times);
  }

  /// When all the writes that a poll saw were complete. If one is yet to be replayed, the core must wait for it.
  std::optional<double> time_of_seen_writes(int id, uint32_t read) {
    const auto seen = seen_writes_.find(read);
    if (seen == seen_writes_.end()) return 0;
    double time = 0;
    for (const uint32_t write : seen->second) {
      const auto done = write_times_.find(write);
      if (done == write_times_.end()) {
        polls_.push_back({id, write});
        return {};
      }
      time = std::max(time, done->second);
    }
    return time;
  }

  void complete_write(uint32_t write, double time) {
    write_times_[write] = time;
    std::erase_if(polls_, [&](const WaitingPoll& poll) {
      if (poll.write == write) wakeups_.emplace(cores_[poll.core].scalar, poll.core);
      return poll.write == write;
    });
  }

  /// On the host, a read may have seen a write of a block that here starts only after the reader's has ended.
  bool release_a_poll() {
    if (polls_.empty()) return false;
    complete_write(polls_.front().write, 0);
    return true;
  }

  bool transfer(int id, CoreState& core, PipeState& pipe, const Op& op, Transfer& transfer, StepTimes& times) {
    start_after_mmad(core, op, times);
    // A store reserves its bandwidth early. Yielding here would delay the loads behind it, which start earlier.
    const bool stores = !is_load(op.rows.route);
    bool& is_warm = stores ? core.has_stored : core.has_loaded;
    const double warming = is_warm || op.pipe == Pipe::S ? 0
                           : stores                      ? timing_.first_store_cycles
                                                         : timing_.first_load_cycles;
    const bool signals = transfer.order != 0 && !seen_writes_.empty();
    if (signals && !stores) {
      const std::optional<double> written = time_of_seen_writes(id, transfer.order);
      if (!written) return false;
      times.stall = std::max(0.0, *written - times.start);
      times.start += times.stall;
    }
    const double start = times.start + warming;
    if ((!stores || core.last_stored) && must_yield(id, start)) return false;
    core.last_stored = stores;
    is_warm |= op.pipe != Pipe::S;

    if (l2_ != nullptr) l2_->serve(op.rows, transfer, start);
    if (l2_ != nullptr && op.rows.route == Route::ToThreads) transfer.fetched_bytes *= core.sector_share;
    const auto [free, done] = memory_.schedule(op, transfer, start);
    if (l2_ != nullptr) l2_->arrive(free);
    if (signals && stores) complete_write(transfer.order, done);
    finish(core, pipe, op, free, done - free, times);
    return true;
  }

  Recording& recording_;
  const Timing& timing_;
  ReplayListener* listener_;
  L2Cache* l2_;
  int per_block_, queue_depth_;
  bool guards_scalar_accesses_;
  MemorySystem memory_;
  Signals signals_;
  SeenWrites seen_writes_;
  double operation_cycles_;
  std::vector<CoreState> cores_;
  std::vector<Slot> slots_;
  std::priority_queue<Wakeup, std::vector<Wakeup>, std::greater<>> wakeups_;
  std::unordered_map<uint32_t, double> write_times_;
  std::vector<WaitingPoll> polls_;
  int64_t next_block_ = 0, steps_left_ = 0;
  double next_dispatch_, end_ = 0;
};

}  // namespace

double dispatch_cycles(const LaunchInfo& launch, const Timing& timing) {
  const double nanoseconds = launch.start != Start::Cold ? timing.warm_dispatch_ns
                             : launch.mix.cubes == 0     ? timing.dispatch_vector_ns
                             : launch.mix.vectors == 0   ? timing.dispatch_cube_ns
                                                         : timing.dispatch_mixed_ns;
  return nanoseconds * launch.chip->megahertz / 1000;
}

Totals replay(Recording& recording, const Timing& timing, L2Cache& l2, ReplayListener* listener) {
  l2.begin_launch(recording);
  return Replay(recording, timing, listener, &l2).run();
}

double replay_sample(Recording& recording, const Timing& timing, int64_t steps) {
  Replay replay(recording, timing, nullptr, nullptr);
  const double halfway = replay.run_steps(steps / 2);
  return replay.run_steps(steps / 2) - halfway;
}

double replay_again(Recording& recording, const Timing& timing) {
  return Replay(recording, timing, nullptr, nullptr).run().cycles;
}

}  // namespace ascsim::timing
