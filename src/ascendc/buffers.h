#pragma once

#include "ascendc/here.h"
#include "ascendc/local_arrays.h"
#include "isa/operand.h"

/// `TPipe`'s memory and event ids, and the queues on top of them.
namespace ascsim::ascendc {

inline constexpr int kMaxBuffers = 64;

/// The flags from one pipe to another. With `Pipe::All` on both sides there are none, and nothing is synchronised.
struct Event {
  isa::Pipe from = isa::Pipe::All, to = isa::Pipe::All;

  constexpr Event reversed() const { return {to, from}; }
  constexpr bool is_none() const { return from == isa::Pipe::All; }
};

/// Flags that belong to the other kind of core are ignored.
void set_flag(Event event, int64_t id, Here here);
void wait_flag(Event event, int64_t id, Here here);
void pipe_barrier(isa::Pipe pipe, Here here);
/// `DataSyncBarrier` on GM, and `NdDmaDci`. Only the checker needs them.
void finish_scalar_stores();
void drop_copy_cache();

/// Makes one pipe wait for what another has been given so far.
void order_pipes(isa::Pipe from, isa::Pipe to, Here here);

/// The lowest id that is not reserved.
int free_event_id(Event event, Here here);
int reserve_event_id(Event event, Here here);
void release_event_id(Event event, int64_t id, Here here);

void open_pipe(void* pipe, Here here);
/// Waits for every freed buffer, and releases all memory and event ids.
void reset_pipe(Here here);
/// Does nothing if another pipe is the open one, or while a fault unwinds the stack.
void close_pipe(const void* pipe, bool with_barrier, Here here);
void* open_pipe();

/// How much of a memory a kernel may allocate.
int64_t allocatable_bytes(Memory memory);
/// Allocates `buffers` adjacent buffers of `bytes` each from the open pipe, and returns the first.
isa::Address take_from_pipe(Memory memory, int64_t buffers, int64_t bytes, Here here);
/// The memory that the open pipe has left for temporary use; empty if no pipe is open.
isa::Scratch stack_space(Memory memory);

/// The tensor of `bytes` at that address, with bounds of its own for the checker. It lies in the tensor of `start`, or
/// else anywhere in its memory.
isa::Address cut_view(const isa::Address& start, int64_t bytes);

/// A range of one memory, from which buffers are allocated in rising order.
class BufferPool {
 public:
  BufferPool() = default;
  BufferPool(Memory memory, int64_t start, int64_t bytes)
      : memory_(memory), start_(start), end_(start + bytes), top_(start) {}

  isa::Address take(int64_t buffers, int64_t bytes, Here here);
  /// Waits for its freed buffers, and releases all its memory.
  void reset(Here here);
  BufferPool shared(int64_t bytes, Here here) const;
  int64_t top() const { return top_; }
  void set_top(int64_t top) { top_ = top; }
  Memory kind() const { return memory_; }

 private:
  Memory memory_ = Memory::UB;
  int64_t start_ = 0, end_ = 0, top_ = 0;
};

/// The buffers of a `TQue`. Each is free, held by the kernel, or queued.
class Queue {
 public:
  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  struct Buffer {
    isa::Address address;
    int32_t tag = 0;
  };

  void assign(const isa::Address& first, int64_t count, Event filled);
  /// Gives one buffer a start and a size of its own.
  void place(int64_t slot, int64_t start, int64_t bytes, Here here);
  isa::Address allocate(Here here);
  void enqueue(const Buffer& buffer, Event filled, int depth, Here here);
  Buffer dequeue(Here here);
  /// For a queue of depth 0, which has no order.
  void dequeue(const isa::Address& buffer, Here here);
  void free(const isa::Address& buffer, Here here);
  void wait_for_releases(Here here);

  int queued() const { return queued_; }
  bool has_free_buffer() const;

 private:
  enum class Use : uint8_t { Free, Held, Queued };
  struct Slot {
    Use use = Use::Free;
    int8_t id = -1;  ///< Of the flag that its last enqueue or release set.
    Event event;
    int32_t tag = 0;
  };
  struct Extent {
    int32_t start = 0, bytes = 0;
  };

  isa::Address address_of(int slot) const;
  int slot_of(const isa::Address& buffer, Use expected, Here here) const;
  void wait_for_release(int slot, Here here);
  void take_out(int slot, Here here);

  Memory memory_ = Memory::UB;
  Event filled_;
  int count_ = 0, next_ = 0, head_ = 0, queued_ = 0;
  Here last_use_;
  Slot slots_[kMaxBuffers];
  Extent extents_[kMaxBuffers];
  uint8_t order_[kMaxBuffers] = {};
};

}  // namespace ascsim::ascendc
