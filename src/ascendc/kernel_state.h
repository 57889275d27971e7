#pragma once

#include <memory>
#include <vector>

#include "ascendc/buffers.h"
#include "ascendc/crash.h"
#include "ascendc/descriptor.h"
#include "ascendc/loaded_object.h"
#include "ascendc/raw_memory.h"
#include "ascendc/runtime.h"
#include "ascendc/stack_header.h"
#include "machine/core.h"
#include "machine/pages.h"

namespace ascsim::ascendc {

class CubeProxy;
class Routine;
namespace simt {
class Block;
}

/// The flags from one pipe to another.
struct EventIds {
  uint8_t reserved = 0;
  /// For each id, the buffer whose `FreeTensor` has set it, until something waits for it.
  struct Release {
    bool is_pending = false;
    Memory memory = Memory::GM;
    int32_t start = 0;
  } releases[isa::kEventIds];
};

struct Allocation {
  SourceLocation where;
  Memory memory;
  int64_t buffers, bytes_each;
};

/// The state of a core's vector functions, which src/registers keeps.
class RegisterUnit {
 public:
  virtual ~RegisterUnit() = default;
  /// Inside a vector function, a raw access to UB is work of the V pipe. Returns false for any other.
  virtual bool take_raw_access(const isa::Address& start, int64_t bytes, bool is_write,
                               FunctionRef<SourceLocation()> where) = 0;
};

/// What the run time keeps for all the cores of a block.
struct BlockState {
  struct Array {
    const char *function, *name;
    SourceLocation where;
    int64_t start, bytes;
  };
  /// Those of one memory: see local_arrays.h.
  struct Arrays {
    std::vector<Array> placed;
    int64_t front_bytes = 0, back_bytes = 0;
    bool is_front_closed = false;
  } arrays[kMemoryCount];
  std::shared_ptr<void> matmul;
};

BlockState& block_state();

/// What the run time keeps for one core while it runs a kernel.
struct KernelState {
  KernelState(Core& running, const KernelSignature& signature, uint64_t tiling_key);
  KernelState(const KernelState&) = delete;
  KernelState& operator=(const KernelState&) = delete;
  ~KernelState();

  EventIds& events(isa::Pipe from, isa::Pipe to) { return event_ids[static_cast<int>(from)][static_cast<int>(to)]; }

  /// Tells the observers of modes that the kernel has left on.
  void report_leaks() const;

  Core& core;
  const KernelSignature& kernel;
  HostRange constants;  ///< The read-only segment that the kernel read last.
  CrashState crash;
  BlockLocals block_locals;
  Identity identity;
  Modes modes;
  int64_t instructions = 0;
  int64_t changes = 0;      ///< Counts all that could change what a scalar read finds, or whether it is allowed.
  int64_t turns_taken = 0;  ///< Calls of `NotifyNextBlock`.

  /// What the last fill of GM has left in UB. It holds while `instructions` has that value.
  struct Staged {
    int64_t instructions = -1, offset = 0, bytes = 0;
    uint64_t pattern = 0;
  } staged;

  Routine* routine = nullptr;  ///< The library routine whose steps are running.
  CubeProxy* cube_proxy = nullptr;
  std::unique_ptr<RegisterUnit> registers;
  const ThreadLaunch* thread_launch = nullptr;           ///< Null unless the whole kernel is SIMT.
  simt::Block* threads = nullptr;                        ///< Null unless they are running.
  std::shared_ptr<Recycled<simt::Block>> threads_owner;  ///< A fault leaves their frames without unwinding them.
  void* const* arguments = nullptr;                      ///< The address of each parameter of `kernel`.
  void* pipe = nullptr;
  int64_t tops[kMemoryCount] = {};
  std::vector<Allocation> allocations;
  std::vector<Queue*> queues;  ///< Those that have buffers.
  EventIds event_ids[isa::kPipeCount][isa::kPipeCount];
};

/// Cheaper than a thread-local variable, but null outside a kernel and on a stack that is not listed.
[[gnu::always_inline]] inline KernelState* state_on_this_stack() {
  const StackHeader* const header = StackHeader::find(__builtin_dwarf_cfa());
  return header != nullptr ? header->state : nullptr;
}

/// Null unless this thread is inside a kernel's code, or inside a call that it made.
inline KernelState* running_kernel() {
  const Core* core = running_core();
  auto* state = core != nullptr ? static_cast<KernelState*>(core->language_state) : nullptr;
  return state != nullptr && state->crash.is_armed ? state : nullptr;
}

/// Adds a note for each allocation that the pipe has made in that memory.
void note_allocations(Diagnostic& overflow, const KernelState& state, Memory memory);

[[noreturn]] void refuse_host_call();

inline KernelState& kernel_state() {
  if (KernelState* state = state_on_this_stack()) [[likely]]
    return *state;
  Core* core = running_core();
  if (core == nullptr) refuse_host_call();
  return *static_cast<KernelState*>(core->language_state);
}

}  // namespace ascsim::ascendc
