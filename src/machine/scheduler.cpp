// `run_cores`: cores as fibers, which take turns on the host's threads whenever one has to wait.

#include <algorithm>
#include <list>
#include <string_view>
#include <utility>

#include "base/integer.h"
#include "base/text.h"
#include "machine/ai_core.h"
#include "machine/fiber.h"
#include "machine/launch_state.h"
#include "machine/thread_pool.h"

namespace ascsim {
namespace {

thread_local Core* core_of_this_thread = nullptr;

/// What a core that cannot go on is waiting for.
struct Stall {
  int64_t order;  ///< Of the core in the launch.
  std::string core, reason;
  std::string_view code;
  SourceLocation where;
};

/// One core's run of the kernel. A core that has its host thread to itself goes on to further blocks.
class Task final : public Waiter {
 public:
  Task(Core& core, std::optional<AiCore>& ai_core, FunctionRef<void(Core&)> body)
      : core_(&core), ai_core_(ai_core), body_(body) {
    core.waiter = this;
    fiber_->assign(entry_);
  }

  bool is_done() const { return !fiber_->has_task(); }
  bool is_stuck() const { return is_done() || wait_ != nullptr || polls_in_vain(); }

  /// Runs the core if it can go on. Returns whether that could have helped another.
  /// `is_alone` says that this host thread has no other core.
  bool advance(bool is_alone) {
    if (is_done() || (wait_ != nullptr && !wait_->is_ready() && !is_cancelled())) return false;
    is_alone_ = is_alone;
    // A signal's handler, which runs on a core's stack, may launch a kernel of its own.
    Core* const outer = std::exchange(core_of_this_thread, core_);
    fiber_->resume();
    core_of_this_thread = outer;
    return take_progress() || is_done();
  }

  Stall stall() const {
    const int64_t order = 3 * core_->block() + (core_->kind() == isa::CoreKind::Cube ? 0 : 1 + core_->sub_block());
    if (wait_ != nullptr) return {order, core_->name(), wait_->reason(), wait_->code, where_};
    return {order, core_->name(), "polls GM for a change that never comes", "flag-deadlock", where_};
  }

  void wait_until(FunctionRef<bool()> is_ready, std::string_view code, FunctionRef<std::string()> reason,
                  const SourceLocation& where) override {
    const Wait wait{is_ready, code, reason};
    wait_ = &wait;
    yield(where);
  }

  void run() {
    LaunchState& state = core_->state();
    int64_t block = core_->block();
    try {
      while (!is_cancelled()) {
        body_(*core_);
        core_->finish();
        // Going back to the scheduler costs as much as a small block.
        if (!is_alone_ || state.launch().blocks == 1) return;
        core_of_this_thread = nullptr;
        state.poll();
        const std::optional<int64_t> next = state.take_block();
        if (!next) return;
        block = *next;
        move_to(state, block);
      }
    } catch (const Cancelled&) {
      return;
    } catch (...) {
      state.fail(block, std::current_exception());
    }
  }

 private:
  struct Wait {
    FunctionRef<bool()> is_ready;
    std::string_view code;
    FunctionRef<std::string()> reason;
  };

  struct Runner {
    Task* task;
    void operator()() const { task->run(); }
  };

  void move_to(LaunchState& state, int64_t block) {
    has_published();
    ai_core_.emplace(state, block).for_each_core([&](Core& core) { core_of_this_thread = core_ = &core; });
    core_->waiter = this;
  }

  /// The other cores of the block that faulted stop too.
  bool is_cancelled() const { return core_->state().is_stopping(core_->block() + 1); }

  void yield(const SourceLocation& where) override {
    where_ = where;
    fiber_->pause();
    wait_ = nullptr;
    if (is_cancelled()) cancel_core();
  }

  Core* core_;
  std::optional<AiCore>& ai_core_;
  bool is_alone_ = false;
  FunctionRef<void(Core&)> body_;
  Runner runner_{this};
  FunctionRef<void()> entry_{runner_};
  Recycled<Fiber> fiber_;
  const Wait* wait_ = nullptr;
  SourceLocation where_;
};

/// A block that is under way.
struct Resident {
  Resident(LaunchState& state, int64_t index, FunctionRef<void(Core&)> body) {
    ai_core.emplace(state, index).for_each_core([&](Core& core) { tasks.emplace_back(core, ai_core, body); });
  }

  std::optional<AiCore> ai_core;
  std::list<Task> tasks;
};

class Scheduler {
 public:
  Scheduler(LaunchState& state, FunctionRef<void(Core&)> body, int threads)
      : state_(state), body_(body), share_(ceil_div(std::min(state.launch().blocks, capacity()), threads)) {}

  /// One host thread's part. It starts another block only when none of those that it has can go on.
  void work() {
    std::list<Resident> mine;
    for (int64_t stuck_at = -1;;) {
      const int64_t epoch = epoch_;
      bool has_progressed = false;
      bool is_stuck = true;
      for (Resident& block : mine) {
        for (Task& task : block.tasks) {
          has_progressed |= task.advance(mine.size() == 1 && block.tasks.size() == 1);
          is_stuck &= task.is_stuck();
        }
      }
      const auto retired = static_cast<int64_t>(
          mine.remove_if([](const Resident& block) { return std::ranges::all_of(block.tasks, &Task::is_done); }));
      if (state_.launch().blocks > 1 || !has_progressed) state_.poll();
      if (has_progressed) note_progress(retired);
      if (has_progressed || (std::ssize(mine) < share_ && admit(mine))) continue;
      if (mine.empty() && !has_more_blocks()) return;
      if (is_stuck && stuck_at != epoch && report_stuck(mine, epoch)) stuck_at = epoch;
      if (is_stuck) std::this_thread::yield();
    }
  }

 private:
  int64_t capacity() const { return resident_blocks(*state_.launch().chip, state_.launch().mix); }

  bool has_more_blocks() const { return state_.blocks_taken() < state_.launch().blocks && !state_.has_failed(); }

  bool admit(std::list<Resident>& mine) {
    std::unique_lock lock(mutex_);
    const std::optional<int64_t> index = resident_ < capacity() ? state_.take_block() : std::nullopt;
    if (!index) return false;
    ++resident_;
    lock.unlock();
    try {
      mine.emplace_back(state_, *index, body_);
    } catch (...) {
      state_.fail(*index, std::current_exception());
      note_progress(1);
    }
    return true;
  }

  void note_progress(int64_t retired) {
    const std::scoped_lock lock(mutex_);
    resident_ -= retired;
    stuck_blocks_ = 0;
    stalls_.clear();
    ++epoch_;
  }

  /// Records that these blocks could not go on in that epoch. The last thread to do so ends the launch.
  /// Returns false if there was nothing to record yet.
  bool report_stuck(const std::list<Resident>& mine, int64_t epoch) {
    const std::scoped_lock lock(mutex_);
    if (epoch != epoch_ || (has_more_blocks() && resident_ < capacity())) return false;
    stuck_blocks_ += std::ssize(mine);
    for (const Resident& block : mine) {
      for (const Task& task : block.tasks) {
        if (!task.is_done()) stalls_.push_back(task.stall());
      }
    }
    if (stuck_blocks_ < resident_ || stalls_.empty()) return true;
    // Cores that wait for one that has faulted are not a deadlock of their own.
    state_.has_failed()
        ? state_.stop_all()
        : state_.fail(LaunchState::kAllBlocks, std::make_exception_ptr(DeviceError(describe_deadlock())));
    return true;
  }

  Diagnostic describe_deadlock() {
    std::ranges::sort(stalls_, {}, &Stall::order);
    const Launch& launch = state_.launch();
    const bool has_barrier = std::ranges::count(stalls_, "barrier-mismatch", &Stall::code) > 0;
    Diagnostic deadlock{stalls_[0].where, has_barrier ? "barrier-mismatch" : "flag-deadlock",
                        cat("no core of `", launch.kernel, "` can go on"),
                        "give every wait its set on every path, and let all cores reach each barrier equally often"};
    const int64_t queued = launch.blocks - state_.blocks_taken();
    const int64_t started = state_.blocks_taken() * (launch.mix.cubes + launch.mix.vectors);
    deadlock.message += cat(": ", stalls_.size(), " waiting, ", started - std::ssize(stalls_), " finished");
    if (queued > 0) {
      deadlock.message += cat(", and ", queued, " more blocks cannot start until a core is free");
      deadlock.hint = cat("launch at most ", capacity(), " blocks on ", launch.chip->name);
    }
    while (!stalls_.empty()) {
      const Stall first = stalls_[0];
      const size_t alike = std::erase_if(stalls_, [&](const Stall& other) {
        return other.reason == first.reason && other.where.line == first.where.line;
      });
      deadlock.notes.push_back(
          {first.where, cat(first.core, ' ', first.reason, alike > 1 ? cat(" (and so do ", alike - 1, " more)") : "")});
    }
    return deadlock;
  }

  LaunchState& state_;
  FunctionRef<void(Core&)> body_;
  int64_t share_;  ///< The most blocks that one thread holds, so that the work after a barrier is spread out.

  std::mutex mutex_;
  std::atomic<int64_t> epoch_ = 0;  ///< Counts the times that some core did what another could be waiting for.
  int64_t resident_ = 0, stuck_blocks_ = 0;
  std::vector<Stall> stalls_;
};

}  // namespace

Core* running_core() { return core_of_this_thread; }

std::vector<Diagnostic> run_cores(const Launch& launch, FunctionRef<void(Core&)> body) {
  LaunchState state(launch);
  ThreadTeam team(static_cast<int>(std::min<int64_t>(thread_count(), launch.blocks)));
  Scheduler scheduler(state, body, team.size());
  team.run([&] { scheduler.work(); }, [&] { state.poll(); });
  return state.conclude();
}

}  // namespace ascsim
