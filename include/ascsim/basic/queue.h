#pragma once

#include "ascsim/basic/sync.h"

namespace ascsim::ascendc {

/// Where the buffers of a queue between two positions lie.
constexpr TPosition home_of(TPosition from, TPosition to) {
  const bool only_leaves = to == TPosition::GM || to == TPosition::CO2 || from == TPosition::CO1;
  return only_leaves || (memory_of(from) == Memory::UB && memory_of(to) == Memory::UB) ? from : to;
}

/// From the pipe that fills such a queue's buffers to the one that empties them.
constexpr Event filled_event(TPosition from, TPosition to) {
  using enum isa::Pipe;
  if (from == TPosition::VECIN && to == TPosition::VECOUT) return {Mte2, Mte3};
  switch (memory_of(home_of(from, to))) {
    case Memory::UB:
      return home_of(from, to) == TPosition::VECIN    ? Event{Mte2, V}
             : home_of(from, to) == TPosition::VECOUT ? Event{V, Mte3}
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

using TBufHandle = uint8_t*;

template <TPosition kFrom, TPosition kTo, int32_t kDepth, auto kConfig = 0>
class TQueBind {
 public:
  static constexpr TPosition kPosition = asim::home_of(kFrom, kTo);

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

  // For a pool of the kernel's own making.
  void InitStartBufHandle(TBufHandle /*handle*/, int64_t count, int32_t bytes, asim::Here here = {}) {
    asim::require_range("the number of buffers", count, 1, asim::kMaxBuffers, here);
    assign({.memory = asim::memory_of(kPosition), .tensor_bytes = bytes}, count);
  }
  void InitBufHandle(void* /*pool*/, uint32_t index, TBufHandle /*handle*/, int32_t start, int32_t /*bytes*/,
                     asim::Here here = {}) {
    queue_.place(index, start, here);
  }

  void assign(const asim::isa::Address& first, int64_t count) {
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
    return GetWithOffset<T>(elements, 0, here);
  }

  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t elements, uint32_t offset, asim::Here here = {}) const {
    const int64_t bytes = asim::isa::bytes_of(elements, asim::kDtype<T>);
    if (offset + bytes > address_.tensor_bytes) {
      asim::remark(here, true, "buffer-overrun", "the tensor ends at byte {} of a TBuf of {} bytes",
                   "give InitBuffer more", offset + bytes, address_.tensor_bytes);
    }
    return {address_ + offset, kAt, bytes};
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

  // For a pool of the kernel's own making.
  void InitStartBufHandle(TBufHandle /*handle*/, int64_t /*count*/, int32_t bytes) { address_.tensor_bytes = bytes; }
  void InitBufHandle(void* /*pool*/, uint32_t /*index*/, TBufHandle /*handle*/, int32_t start, int32_t bytes) {
    address_ = {.offset = start, .memory = asim::memory_of(kAt), .tensor_start = start, .tensor_bytes = bytes};
  }

  void assign(const asim::isa::Address& address, int64_t /*count*/) { address_ = address; }

 private:
  asim::isa::Address address_{asim::isa::kUnallocated, asim::Memory::UB};
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The calls that `TPipe` and `TBufPool` share. `Source::take` finds the memory.
template <class Source>
class BufferSource {
 public:
  template <class Buffers>
  bool InitBuffer(Buffers& queue, int64_t count, int64_t bytes, Here here = {}) {
    queue.assign(source().take(memory_of(Buffers::kPosition), count, bytes, here), count);
    return true;
  }

  template <TPosition kAt>
  bool InitBuffer(AscendC::TBuf<kAt>& buffer, int64_t bytes, Here here = {}) {
    return InitBuffer(buffer, 1, bytes, here);
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, int64_t bytes, Here here = {}) {
    const isa::Address start = source().take(memory_of(Pool::kPosition), 1, bytes, here);
    pool.region = {start.memory, start.offset, start.tensor_bytes};
    return true;
  }

  template <class Pool, class Other>
    requires requires(Other other) { other.region; }
  bool InitBufPool(Pool& pool, int64_t bytes, Other& shared, Here here = {}) {
    pool.region = shared.region.shared(round_up(bytes, isa::kBlockBytes), here);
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
  void Reset(asim::Here here = {}) { asim::reset_pipe(here); }
  void Destroy(asim::Here here = {}) { asim::close_pipe(this, true, here); }
  void DestroyWithoutPipeAll(asim::Here here = {}) { asim::close_pipe(this, false, here); }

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
  static constexpr TPosition kPosition = kAt;

  void Reset(asim::Here here = {}) { region.reset(here); }

  asim::isa::Address take(asim::Memory memory, int64_t count, int64_t bytes, asim::Here here) {
    if (memory != region.memory())
      asim::fail(here, "queue-misuse", "the pool is in another memory", "use a pool at this position");
    return region.take(count, bytes, here);
  }

  asim::Region region;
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
    return {region_.take(1, bytes, here), kAt, bytes};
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

  uint32_t GetCurAddr() const { return static_cast<uint32_t>(region_.top()); }

 private:
  asim::Region region_{asim::memory_of(kUsual), 0, asim::capacity(asim::memory_of(kUsual))};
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

/// The members that a kernel's own pool builds its `InitBuffer` from.
#define EXTERN_IMPL_BUFPOOL(Pool, position, buffers)                                \
 public:                                                                            \
  static constexpr ::AscendC::TPosition kPosition = position;                       \
  void Init() { buffers_in_use = 0; }                                               \
  void Reset(::AscendC::asim::Here here = {}) {                                     \
    region.reset(here);                                                             \
    Init();                                                                         \
  }                                                                                 \
  ::AscendC::TBufHandle GetBufHandle(uint8_t /*index*/) { return &buffers_in_use; } \
  uint32_t GetCurAddr() const { return region.top(); }                              \
  void SetCurAddr(uint32_t top) { region.set_top(top); }                            \
  uint8_t GetCurBufSize() const { return buffers_in_use; }                          \
  void SetCurBufSize(uint8_t count) { buffers_in_use = count; }                     \
  ::AscendC::asim::Region region;                                                   \
  uint8_t buffers_in_use = 0
