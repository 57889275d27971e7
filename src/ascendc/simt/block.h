#pragma once

#include <array>
#include <unordered_set>
#include <vector>

#include "ascendc/simt/memory.h"
#include "ascendc/stack_header.h"
#include "base/diagnostic.h"

namespace ascsim::ascendc::simt {

/// A block of threads while it runs on a vector core.
///
/// All threads run at the same addresses of the core's stack, one after another. Only when one has to wait are its
/// frames, a few hundred bytes, copied away. So threads that never wait are a plain loop, a thread may use as much
/// stack as a core, and the hooks know its variables as they know the core's.
class Block final : public ThreadBlock {
 public:
  /// What a lane brings to an operation of its warp.
  struct Request {
    WarpOp op = WarpOp::Ballot;
    Dtype dtype = Dtype::U32;
    int32_t source = 0;
    uint64_t value = 0;  ///< It gets the result here.
  };

  void run(KernelState& state, Dim3 threads, Row row, const void* closure, Here here);

  int threads() const override { return count_; }
  int launch_bound() const override { return static_cast<int>(header_->registers.launch_bound); }
  bool is_whole_kernel() const override;
  SourceLocation line_of(uint32_t site) const override { return memory_.line_of(site); }
  int alignment_of(const ThreadAccess& access) const override;

  /// The linear index of the thread that is running.
  int current() const {
    const Registers& now = header_->registers;
    return static_cast<int>(now.thread_idx.x +
                            now.block_dim.x * (now.thread_idx.y + now.block_dim.y * now.thread_idx.z));
  }
  /// Says which thread has caused a fault.
  Note describe_current() const;

  // The running thread calls the rest.

  /// Checks an access that is about to be made. Returns its place, or null if it is outside UB and GM.
  const ThreadMemory::Place* access(const volatile void* address, size_t bytes, isa::Role role,
                                    ThreadAccess::Order order, const void* code, FunctionRef<SourceLocation()> where);
  /// Warns if the thread's stack reaches down to that frame.
  void check_depth(const void* frame, FunctionRef<SourceLocation()> where);
  ThreadMemory& memory() { return memory_; }

  /// As `meet_in_tile`. `size` is 0 for the whole block.
  uint64_t wait_at_barrier(uint32_t size, uint64_t value, int32_t source, const Here& here);
  uint64_t wait_for_warp(Request request, Here here);
  /// Lets the other lanes of the warp catch up, since on the chip they run in step.
  void take_turn();
  /// The thread has looked at something that it may be waiting on. If it keeps doing so, other warps and cores run.
  void poll(const volatile void* address = nullptr);
  /// The thread has changed something that another core may be waiting on.
  void publish() { has_progressed_ = true; }

 private:
  /// Why a thread has stopped.
  enum class Stop : uint8_t { Turn, Spin, Warp, Barrier, End };

  struct Thread {
    Dim3 index;
    uint32_t polls = 0;
    size_t saved_at = 0, room = 0, saved_bytes = 0;  ///< In `frames_`. It has no bytes if it has not started.
    Scope* scope = nullptr;
    Request request;
    uint32_t tile = 0;  ///< The size of the barrier that it waits at.
    SourceLocation where;
  };

  /// Each has a bit for each lane. A lane that is in none has ended, or is running.
  struct Warp {
    uint32_t ready = 0, spinning = 0, at_operation = 0, at_barrier = 0;
  };

  [[noreturn]] static void serve();
  void run_rows();
  void require_within_bound() const;
  void stop(Stop reason);
  void begin_switching();
  std::byte* switch_thread(std::byte* stopped);
  void park(std::byte* stopped);
  std::byte* resume(int thread);
  int choose(int after);
  void note_spin();
  void do_warp_operation(int warp);
  void release_barriers();
  void release_barrier(int first, int count);
  void check_barrier(int first, int count);
  bool is_at_barrier(int thread) const {
    return (warps_[thread / kWarpSize].at_barrier >> thread % kWarpSize & 1) != 0;
  }

  KernelState* state_ = nullptr;
  StackHeader* header_ = nullptr;
  Row row_ = nullptr;
  const void* closure_ = nullptr;
  SourceLocation where_;
  int count_ = 0, warp_count_ = 0;
  ThreadMemory memory_;
  bool has_warned_of_stack_ = false;

  /// From high to low, the core's stack holds the caller of `run`, the frames of `switch_thread`, and a thread's.
  std::byte *caller_ = nullptr, *side_ = nullptr, *top_ = nullptr;
  bool is_switching_ = false;  ///< Some thread has stopped before its end. Only then are the next members valid.
  Stop reason_ = Stop::End;
  std::vector<Thread> threads_;
  std::array<Warp, kMaxThreads / kWarpSize> warps_;
  std::vector<std::byte> frames_;
  size_t frames_used_ = 0;
  /// For each thread that waits for its warp, the positions of its scopes from the outermost on.
  std::vector<std::vector<uint64_t>> paths_;

  int last_poller_ = -1;
  uint32_t polls_ = 0;
  uintptr_t lowest_polled_ = 0, highest_polled_ = 0;
  bool has_progressed_ = false;
  uint32_t spins_ = 0, samples_due_ = 0;
  std::unordered_set<const volatile void*> sampled_;  ///< Addresses of plain accesses that came between polls.
};

}  // namespace ascsim::ascendc::simt
