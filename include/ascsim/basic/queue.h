#pragma once

// `TPipe`, and the queues, buffers and pools that take memory from it.

#include "ascsim/basic/std.h"
#include "ascsim/basic/sync.h"
#include "ascsim/detail/ascendc/buffers.h"

namespace ascsim::ascendc {

/// The position that holds the buffers of a queue between two positions.
constexpr TPosition buffer_position(TPosition from, TPosition to) {
  const bool is_outgoing = to == TPosition::GM || to == TPosition::CO2 || from == TPosition::CO1;
  return is_outgoing || (memory_of(from) == Memory::UB && memory_of(to) == Memory::UB) ? from : to;
}

/// The event from the pipe that fills such a queue's buffers to the pipe that reads them.
constexpr Event filled_event(TPosition from, TPosition to) {
  using enum isa::Pipe;
  if (from == TPosition::VECIN && to == TPosition::VECOUT) return {Mte2, Mte3};
  switch (memory_of(buffer_position(from, to))) {
    case Memory::UB:
      return buffer_position(from, to) == TPosition::VECIN    ? Event{Mte2, V}
             : buffer_position(from, to) == TPosition::VECOUT ? Event{V, Mte3}
                                                              : Event{};
    case Memory::L1:
      return to == TPosition::GM ? Event{Mte2, Mte3} : Event{memory_of(from) == Memory::UB ? Mte3 : Mte2, Mte1};
    case Memory::L0C:
      return {M, Fix};
    case Memory::FB:
      return {Mte1, Fix};
    default:
      return {Mte1, M};
  }
}

constexpr bool is_output(TPosition position) { return position == TPosition::VECOUT || position == TPosition::CO1; }

}  // namespace ascsim::ascendc

namespace AscendC {

/// Promises that let the vendor's compiler simplify a queue. A queue takes it by pointer, as its last argument.
struct TQueConfig {
  bool nd2nz = false, nz2nd = false, scmBlockGroup = false;
  uint32_t bufferLen = 0, bufferNumber = 0;  ///< What `InitBuffer` will be given; 0 promises nothing.
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false, enableLoopQueue = false;
};

template <TPosition kFrom, TPosition kTo, int32_t kDepth, auto kConfig = 0>
class TQueBind {
 public:
  static constexpr TPosition kPosition = asim::buffer_position(kFrom, kTo);

  template <class T>
  LocalTensor<T> AllocTensor(asim::Here here = {}) {
    return tensor<T>({queue_.allocate(here)});
  }
  template <class T>
  void AllocTensor(LocalTensor<T>& result, asim::Here here = {}) {
    result = AllocTensor<T>(here);
  }

  template <class T>
  bool EnQue(const LocalTensor<T>& buffer, asim::Here here = {}) {
    return EnQue<kFrom, kTo>(buffer, here);
  }
  template <TPosition kUserFrom, TPosition kUserTo, class T>
  bool EnQue(const LocalTensor<T>& buffer, asim::Here here = {}) {
    queue_.enqueue({buffer.address(), buffer.GetUserTag()}, asim::filled_event(kUserFrom, kUserTo), kDepth, here);
    return true;
  }

  template <class T>
  LocalTensor<T> DeQue(asim::Here here = {}) {
    return tensor<T>(queue_.dequeue(here));
  }
  /// For a caller that still has the tensor. The vendor's returns a handle, which no call here takes.
  void DeQue(asim::Here here = {}) { queue_.dequeue(here); }
  template <TPosition, TPosition, class T>
  LocalTensor<T> DeQue(asim::Here here = {}) {
    return DeQue<T>(here);
  }
  template <class T>
  void DeQue(LocalTensor<T>& buffer, asim::Here here = {}) {
    static_assert(kDepth == 0, "only a queue of depth 0 dequeues in place");
    queue_.dequeue(buffer.address(), here);
  }

  template <class T>
  void FreeTensor(const LocalTensor<T>& buffer, asim::Here here = {}) {
    queue_.free(buffer.address(), here);
  }
  void FreeAllEvent(asim::Here here = {}) { queue_.wait_for_releases(here); }

  bool HasTensorInQue() const { return queue_.queued() > 0; }
  bool VacantInQue() const { return queue_.queued() < kDepth; }
  bool HasIdleBuffer() const { return queue_.has_free_buffer(); }
  int32_t GetTensorCountInQue() const { return queue_.queued(); }

  // For a pool class that the kernel defines itself.
  void InitStartBufHandle(TBufHandle /*handle*/, int64_t count, int32_t bytes, asim::Here here = {}) {
    asim::require_range("the number of buffers", count, 1, asim::kMaxBuffers, here);
    assign({.memory = asim::memory_of(kPosition), .tensor_bytes = bytes}, count, here);
  }
  void InitBufHandle(void* /*pool*/, uint32_t index, TBufHandle /*handle*/, int64_t start, int64_t bytes,
                     asim::Here here = {}) {
    queue_.place(index, start, bytes, here);
  }

  void assign(const asim::isa::Address& first, int64_t count, asim::Here here) {
    if constexpr (std::is_pointer_v<decltype(kConfig)>) {
      const int64_t bytes = asim::round_up(kConfig->bufferLen, asim::isa::kBlockBytes);
      if ((bytes != 0 && bytes != first.tensor_bytes) ||
          (kConfig->bufferNumber != 0 && kConfig->bufferNumber != count)) {
        asim::fail(here, "queue-misuse", "the queue gets {} x {} bytes, which is not what its TQueConfig says",
                   "make bufferNumber and bufferLen match InitBuffer, or set them to 0", count, first.tensor_bytes);
      }
    }
    queue_.assign(first, count, asim::filled_event(kFrom, kTo));
  }

 private:
  template <class T>
  static LocalTensor<T> tensor(const asim::Queue::Buffer& buffer) {
    return {buffer.address, kPosition, buffer.address.tensor_bytes, buffer.tag};
  }

  asim::Queue queue_;
};

template <TPosition kAt, int32_t kDepth, auto kConfig = 0>
class TQue : public TQueBind<asim::is_output(kAt) ? kAt : TPosition::GM, asim::is_output(kAt) ? TPosition::GM : kAt,
                             kDepth, kConfig> {};

template <TPosition kFrom, int32_t kDepth = 1, auto kConfig = 0>
using TSCM = TQueBind<kFrom, TPosition::TSCM, kDepth, kConfig>;

/// One buffer, with no synchronisation.
template <TPosition kAt = TPosition::LCM>
class TBuf {
 public:
  static constexpr TPosition kPosition = kAt;

  template <class T>
  LocalTensor<T> Get() const {
    return {address_, kAt, address_.tensor_bytes};
  }
  template <class T>
  LocalTensor<T> Get(uint32_t elements, asim::Here here = {}) const {
    return {address_, kAt, bytes_inside<T>(elements, 0, here)};
  }

  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t elements, uint32_t offset, asim::Here here = {}) const {
    LocalTensor<T> view(address_ + offset, kAt, bytes_inside<T>(elements, offset, here));
    view.become_view();
    return view;
  }

  template <class T>
  LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }
  template <class T>
  LocalTensor<T> DeQue() const {
    return Get<T>();
  }
  template <class T>
  bool EnQue(const LocalTensor<T>& /*buffer*/) const {
    return true;
  }
  template <class T>
  void FreeTensor(const LocalTensor<T>& /*buffer*/) const {}

  // For a pool class that the kernel defines itself.
  void InitStartBufHandle(TBufHandle /*handle*/, int64_t /*count*/, int32_t bytes) { address_.tensor_bytes = bytes; }
  void InitBufHandle(void* /*pool*/, uint32_t /*index*/, TBufHandle /*handle*/, int32_t start, int32_t bytes) {
    address_ = {.offset = start, .memory = asim::memory_of(kAt), .tensor_start = start, .tensor_bytes = bytes};
  }

  void assign(const asim::isa::Address& address, int64_t /*count*/, asim::Here /*here*/) { address_ = address; }

 private:
  template <class T>
  int64_t bytes_inside(uint32_t elements, uint32_t offset, asim::Here here) const {
    const int64_t bytes = asim::isa::bytes_of(elements, asim::kDtype<T>);
    if (offset + bytes > address_.tensor_bytes) {
      asim::remark(here, true, "buffer-overrun", "the tensor ends at byte {} of a TBuf of {} bytes",
                   "give InitBuffer more", offset + bytes, address_.tensor_bytes);
    }
    return bytes;
  }

  asim::isa::Address address_{asim::isa::kUnallocated, asim::Memory::UB};
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The calls that `TPipe` and `TBufPool` share. `Source::take` allocates the memory.
template <class Source>
class BufferSource {
 public:
  template <class Buffers>
  bool InitBuffer(Buffers& queue, int64_t count, int64_t bytes, Here here = {}) {
    queue.assign(source().take(memory_of(Buffers::kPosition), count, bytes, here), count, here);
    return true;
  }

  template <TPosition kAt>
  bool InitBuffer(AscendC::TBuf<kAt>& buffer, int64_t bytes, Here here = {}) {
    return InitBuffer(buffer, 1, bytes, here);
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, int64_t bytes, Here here = {}) {
    const isa::Address start = source().take(memory_of(Pool::kPosition), 1, bytes, here);
    pool.memory = {start.memory, start.offset, start.tensor_bytes};
    return true;
  }

  template <class Pool, class Other>
    requires requires(Other other) { other.memory; }
  bool InitBufPool(Pool& pool, int64_t bytes, Other& shared, Here here = {}) {
    pool.memory = shared.memory.shared(round_up(bytes, isa::kBlockBytes), here);
    return true;
  }

 private:
  Source& source() { return static_cast<Source&>(*this); }
};

}  // namespace ascsim::ascendc

namespace AscendC {

class TPipe : public asim::BufferSource<TPipe> {
 public:
  TPipe(asim::Here here = {}) : here_(here) { Init(here); }
  TPipe(const TPipe&) = delete;
  TPipe& operator=(const TPipe&) = delete;
  ~TPipe() noexcept(false) { Destroy(here_); }

  void Init(asim::Here here = {}) {
    InitSocState();
    asim::open_pipe(this, here);
  }
  void Reset(asim::Here here = {}) {
    asim::reset_pipe(here);
    InitSocState();
  }
  void Destroy(asim::Here here = {}) { asim::close_pipe(this, true, here); }
  void DestroyWithoutPipeAll(asim::Here here = {}) { asim::close_pipe(this, false, here); }

  using BufferSource::InitBuffer;

  /// Each tuple is the start and the size of one buffer.
  template <class Queue, class... Starts, class... Sizes>
  bool InitBuffer(Queue& queue, asim::Placed<Std::tuple<int64_t, int64_t>> first,
                  const Std::tuple<Starts, Sizes>&... others) {
    const Std::tuple<int64_t, int64_t> places[] = {first.value, others...};
    queue.InitStartBufHandle(nullptr, 1 + sizeof...(others), static_cast<int32_t>(Std::get<1>(first.value)),
                             first.here);
    for (uint32_t index = 0; const auto& [start, bytes] : places) {
      queue.InitBufHandle(this, index++, nullptr, start, asim::round_up(bytes, asim::isa::kBlockBytes), first.here);
    }
    return true;
  }

  template <TPosition kAt, class T>
  LocalTensor<T> GetAbsAddr(int32_t start, int32_t elements, asim::Here here = {}) const {
    return LocalTensor<T>(kAt, start, elements, here);
  }

  MutexID AllocMutexID(asim::Here here = {}) { return AscendC::AllocMutexID(here); }
  void ReleaseMutexID(MutexID id, asim::Here here = {}) { AscendC::ReleaseMutexID(id, here); }

  TEventID FetchEventID(HardEvent event, asim::Here here = {}) {
    return static_cast<TEventID>(asim::free_event_id(asim::event_of(event), here));
  }
  template <HardEvent kEvent>
  TEventID FetchEventID(asim::Here here = {}) {
    return FetchEventID(kEvent, here);
  }
  template <HardEvent kEvent>
  TEventID AllocEventID(asim::Here here = {}) {
    return static_cast<TEventID>(asim::reserve_event_id(asim::event_of(kEvent), here));
  }
  template <HardEvent kEvent>
  void ReleaseEventID(TEventID id, asim::Here here = {}) {
    asim::release_event_id(asim::event_of(kEvent), id, here);
  }

  static asim::isa::Address take(asim::Memory memory, int64_t count, int64_t bytes, asim::Here here) {
    return asim::take_from_pipe(memory, count, bytes, here);
  }

 private:
  asim::Here here_;
};

template <TPosition kAt, uint32_t kBuffers = 4>
class TBufPool : public asim::BufferSource<TBufPool<kAt, kBuffers>> {
 public:
  static_assert(kBuffers <= 16, "a TBufPool has at most 16 buffers");
  static constexpr TPosition kPosition = kAt, poolPos = kAt;

  void Reset(asim::Here here = {}) {
    memory.reset(here);
    buffers_ = 0;
  }

  asim::isa::Address take(asim::Memory kind, int64_t count, int64_t bytes, asim::Here here) {
    if (kind != memory.kind())
      asim::fail(here, "queue-misuse", "the pool is in another memory", "use a pool at this position");
    if ((buffers_ += count) > kBuffers) {
      asim::remark(here, true, "queue-misuse", "this makes {} buffers, but the pool is declared for {}",
                   "raise the second template argument of TBufPool", buffers_, kBuffers);
    }
    return memory.take(count, bytes, here);
  }

  asim::BufferPool memory;

 private:
  int64_t buffers_ = 0;
};

template <Hardware kMemory = Hardware::UB>
class LocalMemAllocator {
  static constexpr TPosition kPositions[8] = {TPosition::GM, TPosition::VECCALC, TPosition::A1, TPosition::A2,
                                              TPosition::B2, TPosition::CO1,     TPosition::C2, TPosition::C2PIPE2GM};
  static constexpr TPosition kUsual = kPositions[static_cast<int>(kMemory)];

 public:
  template <TPosition kAt, class T>
  LocalTensor<T> Alloc(uint32_t elements, asim::Here here = {}) {
    static_assert(asim::memory_of(kAt) == asim::memory_of(kUsual), "that position is in another memory");
    const int64_t bytes = asim::isa::bytes_of(elements, asim::kDtype<T>);
    return {pool_.take(1, bytes, here), kAt, bytes};
  }
  template <TPosition kAt, class T, uint32_t kElements>
  LocalTensor<T> Alloc(asim::Here here = {}) {
    return Alloc<kAt, T>(kElements, here);
  }
  template <class T>
  LocalTensor<T> Alloc(uint32_t elements, asim::Here here = {}) {
    return Alloc<kUsual, T>(elements, here);
  }
  template <class T, uint32_t kElements>
  LocalTensor<T> Alloc(asim::Here here = {}) {
    return Alloc<kUsual, T>(kElements, here);
  }

  uint32_t GetCurAddr() const { return static_cast<uint32_t>(pool_.top()); }

 private:
  asim::FreeBytes room_ = asim::bytes_beside_arrays(asim::memory_of(kUsual));
  asim::BufferPool pool_{asim::memory_of(kUsual), room_.start, room_.end - room_.start};
};

template <class T, TPosition kAt>
bool PopStackBuffer(LocalTensor<T>& result) {
  const asim::isa::Scratch stack = asim::stack_space(asim::memory_of(kAt));
  if (stack.bytes > 0) result = {stack.address, kAt, stack.bytes};
  return stack.bytes > 0;
}

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr(AscendC::asim::Here here = {}) {
  void* pipe = AscendC::asim::open_pipe();
  if (pipe == nullptr) AscendC::asim::fail(here, "queue-misuse", "no TPipe is alive", "construct one first");
  return static_cast<AscendC::TPipe*>(pipe);
}

namespace AscendC {
using ::GetTPipePtr;
}  // namespace AscendC

/// The members from which a kernel's own pool class builds its `InitBuffer`.
#define EXTERN_IMPL_BUFPOOL(Pool, position, buffers)                                \
 public:                                                                            \
  static constexpr ::AscendC::TPosition kPosition = position;                       \
  void Init() { buffers_in_use = 0; }                                               \
  void Reset(::AscendC::asim::Here here = {}) {                                     \
    memory.reset(here);                                                             \
    Init();                                                                         \
  }                                                                                 \
  ::AscendC::TBufHandle GetBufHandle(uint8_t /*index*/) { return &buffers_in_use; } \
  uint32_t GetCurAddr() const { return memory.top(); }                              \
  void SetCurAddr(uint32_t top) { memory.set_top(top); }                            \
  uint8_t GetCurBufSize() const { return buffers_in_use; }                          \
  void SetCurBufSize(uint8_t count) { buffers_in_use = count; }                     \
  ::AscendC::asim::BufferPool memory;                                               \
  uint8_t buffers_in_use = 0
