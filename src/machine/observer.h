#pragma once

#include <memory>
#include <vector>

#include "isa/library/call_scope.h"
#include "machine/launch.h"
#include "machine/region_events.h"
#include "machine/scalar_journal.h"

/// The one interface through which the checker, the profiler and the tracer watch the machine. They cannot change what
/// it computes.
namespace ascsim {

namespace isa {
struct Instruction;
}
class ThreadBlock;
class ThreadObserver;
class ValueWatcher;
struct HostAccess;
struct StreamClock;

/// An instruction that is legal, lies within its memories, and has something to do.
struct Event {
  const isa::Instruction& instruction;
  isa::Pipe pipe;
  const SourceLocation& where;  ///< In asc2, each instruction of the device program has an object of its own.
  /// A scalar access outside every GM buffer, which reads 0 or is dropped. Observers must not touch its bytes.
  bool is_stray = false;
  const isa::CallScope* scope = nullptr;  ///< The library routine that issued it, if one did. `where` is then its line.
  /// A copy that reaches outside its GM buffer and goes on: into the padding, or further if the user allows that.
  bool leaves_buffer = false;
  /// A `ScalarLoad` or `ScalarStore` that stands for an access through a raw pointer. Its dtype gives only the size,
  /// and a store's value is known only in `after`.
  bool is_raw = false;

  /// The Ascend C call that the user made.
  std::string_view call() const;
};

/// Watches one core of one block. All its calls come from one host thread, in the core's program order.
class CoreObserver {
 public:
  virtual ~CoreObserver() = default;

  /// No other core can have seen the instruction's effect yet.
  virtual void before(const Event& /*event*/) {}
  /// It has run. For a wait or a read of GM, `before` has been called for every set or write that it saw.
  virtual void after(const Event& /*event*/) {}
  /// The run time may offer a core's only observer a scalar access that is legal, lies within its memory and does not
  /// bypass the cache. It does so just after a load, or just before a store of `value`. If the observer takes it, that
  /// stands for `before` and `after`. If not, the access is issued as usual.
  virtual bool take(ScalarOperand /*operand*/, int64_t /*offset*/, SourceLocation /*where*/, Bits /*value*/) {
    return false;
  }
  /// Such an access may instead go into this journal, if the observer has one. It is asked for once.
  virtual ScalarJournal* scalar_journal() { return nullptr; }
  /// A library routine begins and ends. Routines that it calls itself are part of it, and are not announced.
  virtual void enter_call(const isa::CallScope& /*scope*/) {}
  virtual void leave_call() {}
  /// A region begins, shows its accesses in batches, and ends. Instructions of the scalar unit may come in between.
  virtual void begin_region(const RegionInfo& /*info*/) {}
  virtual void region_batch(RegionBatch /*batch*/) {}
  virtual void end_region(const RegionCounts& /*counts*/) {}
  /// Inside a SIMT region. Null leaves its single threads unwatched.
  virtual ThreadObserver* begin_threads(const ThreadBlock& /*block*/) { return nullptr; }
  virtual void runtime_call(RuntimeCall /*call*/, int64_t /*count*/) {}
  /// Scalar operations done since the last instruction. An instruction with a count of zero is one of them.
  virtual void scalar_work(int64_t /*operations*/) {}
  /// A possible fault that only the language's run time can see, such as a count that it had to round down.
  virtual void remark(const Diagnostic& /*diagnostic*/) {}
  virtual ValueWatcher* value_watcher() { return nullptr; }
  /// The core has come to the end of the kernel. A core that faults or is cancelled is destroyed without this call.
  virtual void finish() {}
};

/// Watches one launch. The launch outlives it, and it outlives the observers of its cores.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;

  /// Called from any host thread, several at once. Null leaves that core unwatched.
  virtual std::unique_ptr<CoreObserver> begin_core(const Core& core) = 0;
  /// Every core has finished. Called on the launching thread, as is `fault`; an interrupted launch calls neither.
  virtual void finish() {}
  /// This fault stopped the launch.
  virtual void fault(const Diagnostic& /*diagnostic*/) {}
};

class Observer {
 public:
  virtual ~Observer() = default;

  /// Called on the launching thread; several threads may launch at once. Null leaves that launch unwatched.
  virtual std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) = 0;
  /// A fault that kept a launch from starting.
  virtual void refusal(const Diagnostic& /*diagnostic*/) {}

  // What the host does to device memory. Each is called on the thread that does it.

  virtual void allocated(const GlobalBuffer& /*allocation*/) {}
  virtual void released(const GlobalBuffer& /*allocation*/) {}
  virtual void host_accessed(const HostAccess& /*access*/) {}
  /// The host has waited until that work was done.
  virtual void host_waited(const StreamClock& /*done*/) {}
  /// A fault of the host's code that only its API can see.
  virtual void host_remark(const Diagnostic& /*diagnostic*/) {}

  // What an observer may ask of the machine. Neither changes the results of a correct kernel.

  /// Whether the user has told it to ignore that code. With `gm-out-of-bounds` ignored, a copy may read past a buffer.
  virtual bool allows(std::string_view /*code*/) const { return false; }
  /// Whether it looks for faults. It then keeps each allocation's `GmShadow` up to date during a launch. For its sake,
  /// arguments that touch in host memory are copied apart, and the host's side of asynchronous copies is watched.
  virtual bool is_checker() const { return false; }
  /// Whether the basic blocks of a device image should be counted for it.
  virtual bool counts_scalar_work() const { return false; }
};

}  // namespace ascsim
