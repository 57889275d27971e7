#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/fork_safety.h"
#include "device/allocator.h"
#include "device/stream.h"
#include "machine/observer.h"

namespace ascsim {

/// A kernel's fault, kept for the host's next wait.
struct KernelFault {
  std::string message;
  bool uses_cube = false;
};

/// The card: all the state that outlives a launch. Every launch goes through it. Any thread may call.
class Device : AllocationIndex {
 public:
  using Observers = std::vector<std::shared_ptr<Observer>>;

  /// The process's device. It is never destroyed, since launches and reports may run during exit.
  static Device& instance();

  /// The chip that was set last; or else that of ASCSIM_PLATFORM; or else the usual one of the default generation.
  const Chip& chip() const;
  void set_chip(const Chip& chip);
  /// A program calls this as it starts, with the generation that it was built for.
  void set_default_generation(Arch arch);

  // Launches. Each returns and throws as the machine's function of the same name does.

  std::vector<Diagnostic> run_blocks(const Launch& launch, FunctionRef<void(const Block&)> body);
  std::vector<Diagnostic> run_cores(const Launch& launch, FunctionRef<void(Core&)> body);

  /// Tells the observers of a fault that keeps a launch from starting, such as an overflow that the compiler finds.
  void report_refusal(const Diagnostic& diagnostic) const;
  /// Reports it, and throws it as a DeviceError.
  [[noreturn]] void refuse_launch(const Diagnostic& diagnostic) const;
  /// For a count outside 1 to `kMaxBlocks`, written as the user gave it.
  [[noreturn]] void refuse_block_count(const SourceLocation& where, std::string_view count) const;

  // Memory.

  /// Memory that every later launch can reach. It reads as zeros, and is undefined. Null if there is no room.
  void* allocate(size_t bytes, Padding padding = Padding::ExtraBlock);
  /// False if no live allocation starts there. Observers hear of `call`, if one is given, as an access to all of it.
  bool release(const void* start, const HostCall* call = nullptr);
  /// A caching allocator hands the allocation out again: observers take it for a new one.
  void renew(const void* start);
  /// The allocation that holds the pointer, in its bytes or its padding.
  std::optional<GlobalBuffer> allocation_at(const void* pointer) const;
  /// The recently freed allocation that held the pointer.
  std::optional<GlobalBuffer> freed_allocation_at(const void* pointer) const;
  /// Either of those, as a launch's argument of that name.
  std::optional<GlobalBuffer> argument(const void* pointer, std::string_view name) const;
  int64_t bytes_in_use() const;

  /// What a copy moves.
  struct Rows {
    size_t bytes, count = 1, target_pitch = 0, source_pitch = 0;
  };
  /// The host writes memory. If a side starts in an allocation, all of it must be there, and the observers hear of it.
  void copy(void* target, const void* source, Rows rows, const HostCall& call = {}) const;
  void fill(void* target, uint8_t value, size_t bytes, const HostCall& call = {}) const;
  /// Host code, such as one of torch's operators, reads or writes device memory by itself, as work of that stream.
  /// Without `is_exact` it may skip some of the bytes. Every such write must be noted, observed or not.
  void note_access(const void* start, size_t bytes, bool is_write, bool is_exact, StreamId stream);
  /// How to find the line of Python that makes such an access.
  void set_script_line_finder(SourceLocation (*find)()) { find_script_line_ = find; }

  // Streams.

  /// Adds a piece of work to the stream, for the observers.
  Submission submit(StreamId stream);
  /// Tells the observers that the host has waited for that work.
  void note_wait(const StreamClock& done) const;
  /// Calls `use` with the streams, under the device's lock.
  auto with_streams(const auto& use) {
    const std::scoped_lock lock(mutex_);
    return use(streams_);
  }

  // The last error.

  /// Keeps it, unless an earlier one has not been taken yet.
  void record_fault(KernelFault fault);
  std::optional<KernelFault> pending_fault() const;
  std::optional<KernelFault> take_fault();

  // Observers.

  /// An attached observer sees all that the device does, from any thread.
  void attach(std::shared_ptr<Observer> observer);
  void detach(const Observer& observer);
  /// Those that see the calling thread's work.
  Observers observers() const;
  /// Whether any thread's work may be observed. It takes no lock.
  bool is_observed() const;
  /// Whether a checker sees the calling thread's work.
  bool is_checked() const;
  /// Tells the observers of a fault of the host's code.
  void remark(const Diagnostic& diagnostic) const;
  /// Whether the user has told any attached observer to ignore that code, even one that is hidden from this thread.
  bool is_allowed(std::string_view code) const;

  /// Until `end_isolation`, the observers that are attached now do not see the calling thread's work. Those that the
  /// thread attaches meanwhile see its work only. The calls nest.
  static void begin_isolation();
  static void end_isolation();

 protected:
  Device() = default;
  ~Device() = default;

 private:
  size_t allocation_count() const override { return allocation_count_; }
  std::optional<Entry> nearest_allocation(const void* pointer) const override;

  /// Refuses an invalid launch. Gives a valid one the device's memory, these observers, and its place in its stream.
  Launch prepare(Launch launch, const Observers& observers, Submission& submission);
  /// The allocation that holds the pointer, or null.
  Allocator::Handle find(const void* pointer) const;
  /// Makes the written bytes defined, and tells the observers.
  void report(const HostAccess& access) const;

  std::atomic<const Chip*> chosen_chip_ = nullptr;
  mutable std::atomic<const Chip*> default_chip_ = nullptr;  ///< Looked up once, since each launch asks.
  std::atomic<Arch> default_generation_ = kArchs[0];
  mutable ForkSafeMutex mutex_;  ///< For the next four.
  Allocator allocator_;
  Streams streams_;
  std::optional<KernelFault> fault_;
  Observers observers_;
  // Copies that a launch can read without the lock.
  std::atomic<size_t> allocation_count_ = 0, observer_count_ = 0;
  /// Nothing follows what those launches write, so after each of them all live memory counts as defined.
  std::atomic<int64_t> unchecked_launches_ = 0;
  std::atomic<SourceLocation (*)()> find_script_line_ = nullptr;
};

}  // namespace ascsim
