#pragma once

// `GlobalTensor` and `LocalTensor`.

#include "ascsim/data_format.h"
#include "ascsim/detail/ascendc/buffers.h"
#include "ascsim/detail/ascendc/elements.h"
#include "ascsim/detail/ascendc/vector_calls.h"
#include "ascsim/dialect.h"

// Kernels define it as 0 to save stack space on the chip. Here a shape always has room for 8 dimensions.
#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif

namespace AscendC {

enum class TPosition : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};
using QuePosition = TPosition;

enum class Hardware : uint8_t { GM, UB, L1, L0A, L0B, L0C, BIAS, FIXBUF, MAX };
enum class CacheMode : uint8_t { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_LAST, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode : uint8_t { READ = 1, WRITE, RW };

using TTagType = int32_t;
using TBufHandle = uint8_t*;
inline constexpr int32_t K_MAX_DIM = 8;

struct ShapeInfo {
  ShapeInfo() = default;
  ShapeInfo(uint8_t rank, const uint32_t sizes[], uint8_t original_rank, const uint32_t original_sizes[],
            DataFormat format)
      : shapeDim(rank < K_MAX_DIM ? rank : K_MAX_DIM),
        originalShapeDim(original_rank < K_MAX_DIM ? original_rank : K_MAX_DIM),
        dataFormat(format) {
    for (int i = 0; i < shapeDim; ++i) shape[i] = sizes[i];
    for (int i = 0; i < originalShapeDim; ++i) originalShape[i] = original_sizes[i];
  }
  ShapeInfo(uint8_t rank, const uint32_t sizes[], DataFormat format = DataFormat::ND)
      : ShapeInfo(rank, sizes, rank, sizes, format) {}

  uint8_t shapeDim = 0, originalShapeDim = 0;
  // With `{}`, clang clears each in a loop. Every tensor then stays in memory, and each step calls the image's hooks.
  uint32_t shape[K_MAX_DIM] = {0, 0, 0, 0, 0, 0, 0, 0}, originalShape[K_MAX_DIM] = {0, 0, 0, 0, 0, 0, 0, 0};
  DataFormat dataFormat = DataFormat::ND;
};

inline uint64_t GetShapeSize(const ShapeInfo& info) {
  uint64_t size = 1;
  for (int i = 0; i < info.shapeDim; ++i) size *= info.shape[i];
  return size;
}

/// Where a local tensor lies. Older kernels fill one in by hand.
struct TBuffAddr {
  int64_t dataLen = 0, bufferAddr = asim::isa::kUnallocated;  ///< In bytes.
  TBufHandle bufferHandle = nullptr;
  uint8_t logicPos = static_cast<uint8_t>(TPosition::MAX);

  // Only for the checker: the fields of the same names in `isa::Address`.
  int32_t buffer = -1, tensor_start = 0, tensor_bytes = 0;
  int32_t whole_end = 0;  ///< Of a view: where the buffer ends that it was cut from.
};

template <class T>
using PrimT = T;

template <class T>
class LocalTensor;

}  // namespace AscendC

namespace ascsim::ascendc {

using AscendC::TPosition;

/// In the order of `TPosition`. A tensor with no position counts as an unallocated one in UB.
inline constexpr Memory kMemoryOfPosition[] = {
    Memory::GM, Memory::L1, Memory::L0A, Memory::L1, Memory::L0B, Memory::L1, Memory::BT, Memory::L0C, Memory::GM,
    Memory::UB, Memory::UB, Memory::UB,  Memory::L1, Memory::L1,  Memory::FB, Memory::FB, Memory::UB};

constexpr Memory memory_of(TPosition position) {
  return kMemoryOfPosition[static_cast<int>(position < TPosition::MAX ? position : TPosition::MAX)];
}

template <class T>
concept Integer = std::is_convertible_v<T, int64_t>;

/// An operand that records the caller's line. An operator cannot have a defaulted parameter for that.
template <class T>
struct Placed {
  template <class U>
    requires std::is_convertible_v<const U&, T> || (Number<T> && Number<U>)
  Placed(const U& given, Here at = {}) : value(static_cast<T>(given)), here(at) {}

  T value;
  Here here;
};

template <class T>
constexpr int64_t byte_offset(int64_t index) {
  return kIsPacked<T> ? index / 2 : static_cast<int64_t>(static_cast<uint64_t>(index) * sizeof(T));
}

/// The elements of `kMovedDtype` that a count stands for.
template <class T>
int64_t moved_count(int64_t count, Here here) {
  if (kMovedDtype<T> == kDtype<T>) return count;
  if (count % 2 != 0) fail(here, "field-overflow", "the count is {}, but two fp4 share a byte", "make it even", count);
  return count / 2;
}

template <class T>
[[gnu::always_inline]] inline ElementPlace place_of(const isa::Address& at) {
  return {kMovedDtype<T>, at.memory, at.sub_block, at.bypasses_l2, at.buffer, at.tensor_start, at.tensor_bytes};
}

template <class T>
[[gnu::always_inline]] inline T load(const isa::Address& address, Here here) {
  return from_bits<T>(load_element<sizeof(T)>(place_of<T>(address), address.offset, here));
}

template <class T>
[[gnu::always_inline]] inline void store(const isa::Address& address, T value, Here here) {
  store_element<sizeof(T)>(place_of<T>(address), address.offset, bits_of(value), here);
}

/// `tensor(i)`. A temporary loads and stores the element. A named one is a copy, as `auto x = tensor(i)` makes.
template <class T>
class Element {
 public:
  Element(const isa::Address& address, Here here)
      : address_(address), here_(here), stamp_(read_unobserved(&copy_, address, sizeof(T))) {}

  Element(const Element&) = default;

  operator T() && { return get(); }
  operator T() const& { return copy(); }
  operator float() &&
    requires kIsShortFloat<T>
  {
    return get();
  }
  operator float() const&
    requires kIsShortFloat<T>
  {
    return copy();
  }

  void operator=(Placed<T> value) && { set(value.value); }
  void operator=(Element&& other) && { set(other.get()); }
  void operator=(const Element& other) && { set(other.copy()); }
  void operator=(Placed<T> value) & {
    copy_ = value.value;
    stamp_ = kSettled;
  }
  void operator=(Element&& other) & { *this = Placed<T>(other.get()); }
  void operator=(const Element& other) & { *this = Placed<T>(other.copy()); }
  void operator+=(Placed<T> value) && { set(get() + value.value); }
  void operator-=(Placed<T> value) && { set(get() - value.value); }
  void operator*=(Placed<T> value) && { set(get() * value.value); }
  void operator/=(Placed<T> value) && { set(get() / value.value); }
  void operator%=(Placed<T> value) && { set(get() % value.value); }
  void operator&=(Placed<T> value) && { set(get() & value.value); }
  void operator|=(Placed<T> value) && { set(get() | value.value); }
  void operator^=(Placed<T> value) && { set(get() ^ value.value); }
  void operator<<=(int bits) && { set(get() << bits); }
  void operator>>=(int bits) && { set(get() >> bits); }
  T operator++() && { return set(get() + 1); }
  T operator--() && { return set(get() - 1); }
  T operator++(int) && { return set(get() + 1) - 1; }
  T operator--(int) && { return set(get() - 1) + 1; }

 private:
  T get() const { return load<T>(address_, here_); }
  T set(T value) const {
    store(address_, value, here_);
    return value;
  }
  /// An element that is out of bounds has no copy. Loading it reports the fault.
  T copy() const {
    if (stamp_ < 0) return get();
    if (stamp_ != kSettled) tell_of_read(address_, kMovedDtype<T>, stamp_, here_);
    stamp_ = kSettled;
    return copy_;
  }

  static constexpr int64_t kSettled = INT64_MAX;

  isa::Address address_;
  Here here_;
  T copy_{};
  mutable int64_t stamp_;
};

/// `a + b` and the like on whole tensors, waiting to be assigned.
template <class T, class Op>
struct Expression {
  Op op;
  isa::Address a, b;
  int64_t count;  ///< The elements of `a`.
  Here here;
};

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
class GlobalTensor {
 public:
  using PrimType = T;

  void SetGlobalBuffer(T* start) {
    SetGlobalBuffer(start, 0);
    has_size_ = false;
  }
  void SetGlobalBuffer(T* start, uint64_t elements) {
    start_.host = const_cast<std::remove_cv_t<T>*>(start);
    size_ = elements;
    has_size_ = true;
    start_.address = asim::locate(start_.host, &start_.is_inside);
  }

  GlobalTensor operator[](uint64_t index) const {
    GlobalTensor rest = *this;
    rest.start_.host = const_cast<std::remove_cv_t<T>*>(GetPhyAddr(index));
    rest.size_ = size_ > index ? size_ - index : 0;
    rest.start_.address = start_.address + asim::byte_offset<T>(static_cast<int64_t>(index));
    return rest;
  }

  template <class U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> other;
    other.start_ = start_;
    other.size_ = size_ * kBits / GlobalTensor<U>::kBits;
    other.has_size_ = has_size_;
    return other;
  }

  [[gnu::always_inline]] T GetValue(uint64_t index, asim::Here here = {}) const {
    const int64_t offset = asim::byte_offset<T>(static_cast<int64_t>(index));
    return asim::from_bits<T>(asim::load_element<sizeof(T)>(start_, offset, asim::kMovedDtype<T>, here));
  }
  [[gnu::always_inline]] void SetValue(uint64_t index, asim::Placed<T> value) const {
    const int64_t offset = asim::byte_offset<T>(static_cast<int64_t>(index));
    asim::store_element<sizeof(T)>(start_, offset, asim::kMovedDtype<T>, asim::bits_of(value.value), value.here);
  }
  asim::Element<T> operator()(asim::Placed<uint64_t> index) const {
    return {(*this)[index.value].address(), index.here};
  }

  T* GetPhyAddr(uint64_t index = 0) const {
    return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(start_.host) +
                                asim::byte_offset<T>(static_cast<int64_t>(index)));
  }
  uint64_t GetSize(asim::Here here = {}) const {
    if (!has_size_ && asim::is_in_kernel()) {
      asim::remark(here, false, "suspect-call",
                   "GetSize of a tensor that was bound without a size is 0 here, but any number on the chip",
                   "give SetGlobalBuffer the number of elements");
    }
    return size_;
  }
  void SetShapeInfo(const ShapeInfo& shape) { shape_ = shape; }
  ShapeInfo GetShapeInfo() const { return shape_; }
  /// A hint, which changes the predicted time and not the results.
  template <CacheRwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    start_.address.bypasses_l2 = mode == CacheMode::CACHE_MODE_DISABLE;
  }

  /// A tensor that starts inside a buffer always refers to that buffer, so an overrun into the next one is seen.
  asim::isa::Address address() const { return start_.is_inside ? start_.address : asim::locate(start_.host); }

 private:
  template <class>
  friend class GlobalTensor;
  static constexpr uint64_t kBits = asim::kIsPacked<T> ? 4 : 8 * sizeof(T);

  asim::GmPointer start_;
  uint64_t size_ = 0;
  bool has_size_ = false;
  ShapeInfo shape_;
};

template <class T>
class LocalTensor {
 public:
  using PrimType = T;

  LocalTensor() = default;
  LocalTensor(TPosition position, uint64_t start, uint32_t elements, asim::Here here = {})
      : LocalTensor(asim::local_address(asim::memory_of(position), start), position,
                    asim::isa::bytes_of(elements, asim::kDtype<T>)) {
    if (address_.bufferAddr < 0 || address_.bufferAddr + address_.dataLen > INT32_MAX) return;
    address_.buffer = -1 - here.line;  // A negative id names no tile, but separates two tensors on the same bytes.
    address_.tensor_start = static_cast<int32_t>(address_.bufferAddr);
    address_.tensor_bytes = static_cast<int32_t>(asim::round_up(address_.dataLen, asim::isa::kBlockBytes));
  }
  LocalTensor(const asim::isa::Address& address, TPosition position, int64_t bytes, TTagType tag = 0)
      : address_{.dataLen = bytes,
                 .bufferAddr = address.offset,
                 .logicPos = static_cast<uint8_t>(position),
                 .buffer = address.buffer,
                 .tensor_start = address.tensor_start,
                 .tensor_bytes = address.tensor_bytes},
        tag_(tag) {}

  LocalTensor operator[](uint32_t index) const {
    const int64_t skipped = asim::byte_offset<T>(index);
    LocalTensor rest = *this;
    rest.address_.bufferAddr += skipped;
    rest.address_.dataLen = address_.dataLen > skipped ? address_.dataLen - skipped : 0;
    return rest;
  }

  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    LocalTensor<U> other(address(), static_cast<TPosition>(address_.logicPos), address_.dataLen, tag_);
    other.address_.whole_end = address_.whole_end;
    return other;
  }

  T GetValue(uint32_t index, asim::Here here = {}) const {
    return asim::load<T>(address() + asim::byte_offset<T>(index), here);
  }
  template <class Value = T>
  void SetValue(uint32_t index, asim::Placed<T> value) const {
    asim::store(address() + asim::byte_offset<T>(index), value.value, value.here);
  }
  asim::Element<T> operator()(asim::Placed<uint32_t> index) const {
    return {address() + asim::byte_offset<T>(index.value), index.here};
  }

  uint32_t GetSize() const { return static_cast<uint32_t>(address_.dataLen * 8 / ascsim::bit_width(asim::kDtype<T>)); }
  void SetSize(uint32_t elements) { resize(asim::isa::bytes_of(elements, asim::kDtype<T>)); }
  uint32_t GetLength() const { return static_cast<uint32_t>(address_.dataLen); }
  void SetBufferLen(uint32_t bytes) { resize(bytes); }

  void SetAddr(const TBuffAddr& address) {
    address_ = address;
    address_.bufferAddr = asim::local_address(memory(), address.bufferAddr).offset;
    const int64_t into_buffer = address_.bufferAddr - address_.tensor_start;
    if (into_buffer < 0 || into_buffer >= address_.tensor_bytes) {
      address_.tensor_start = address_.tensor_bytes = address_.whole_end = 0;
    }
    if (address.tensor_bytes == 0) become_view();
  }
  void InitBuffer(uint64_t start, uint32_t elements, asim::Here here = {}) {
    address_ = LocalTensor(static_cast<TPosition>(address_.logicPos), start, elements, here).address_;
    // Kernels that give the position afterwards count in any unit here, since the chip never reads the size.
    if (address_.logicPos == static_cast<uint8_t>(TPosition::MAX)) address_.tensor_start = address_.tensor_bytes = 0;
  }
  template <class U>
  void SetAddrWithOffset(const LocalTensor<U>& other, uint32_t index) {
    *this = other[index].template ReinterpretCast<T>();
  }

  /// A host address, so that it works as a pointer too.
  uint64_t GetPhyAddr(uint32_t index = 0) const { return asim::host_address(address() + asim::byte_offset<T>(index)); }
  int32_t GetPosition() const { return address_.logicPos; }
  void SetUserTag(TTagType tag) { tag_ = tag; }
  TTagType GetUserTag() const { return tag_; }
  void SetShapeInfo(const ShapeInfo& shape) { shape_ = shape; }
  ShapeInfo GetShapeInfo() const { return shape_; }

  void operator=(const asim::Expression<T, asim::VectorOp>& e) const {
    asim::vector::combine_tensors(e.op, asim::kDtype<T>, address(), e.a, e.b, GetSize(), e.here);
  }
  template <class U>
  void operator=(const asim::Expression<U, asim::CompareOp>& e) const {
    asim::vector::compare_tensors(e.op, asim::kDtype<U>, address(), e.a, e.b, e.count, e.here);
  }

  using Operand = asim::Placed<asim::isa::Address>;
  auto operator+(Operand b) const { return with(asim::VectorOp::Add, b); }
  auto operator-(Operand b) const { return with(asim::VectorOp::Sub, b); }
  auto operator*(Operand b) const { return with(asim::VectorOp::Mul, b); }
  auto operator/(Operand b) const { return with(asim::VectorOp::Div, b); }
  auto operator&(Operand b) const { return with(asim::VectorOp::And, b); }
  auto operator|(Operand b) const { return with(asim::VectorOp::Or, b); }
  auto operator<(Operand b) const { return with(asim::CompareOp::Less, b); }
  auto operator>(Operand b) const { return with(asim::CompareOp::Greater, b); }
  auto operator<=(Operand b) const { return with(asim::CompareOp::LessEqual, b); }
  auto operator>=(Operand b) const { return with(asim::CompareOp::GreaterEqual, b); }
  // With an `Operand`, C++20 would find these ambiguous with their own reversed forms.
  auto operator==(const LocalTensor& b) const { return with(asim::CompareOp::Equal, b); }
  auto operator!=(const LocalTensor& b) const { return with(asim::CompareOp::NotEqual, b); }

  asim::Memory memory() const { return asim::memory_of(static_cast<TPosition>(address_.logicPos)); }
  asim::isa::Address address() const {
    return {.offset = address_.bufferAddr,
            .memory = memory(),
            .buffer = address_.buffer,
            .tensor_start = address_.tensor_start,
            .tensor_bytes = address_.tensor_bytes};
  }
  operator asim::isa::Address() const { return address(); }
  /// The bytes from its start to the end of the buffer that it is part of.
  int64_t reach() const {
    if (address_.whole_end > 0) return address_.whole_end - address_.bufferAddr;
    return (address_.tensor_bytes > 0 ? address_.tensor_start + address_.tensor_bytes : asim::capacity(memory())) -
           address_.bufferAddr;
  }
  /// Gives it bounds of its own for the checker, inside those that it has.
  void become_view() {
    const asim::isa::Address view = asim::cut_view(address(), address_.dataLen);
    if (view.buffer != asim::isa::kViewBuffer) return;
    address_.whole_end = static_cast<int32_t>(address_.bufferAddr + reach());
    address_.buffer = view.buffer;
    address_.tensor_start = view.tensor_start;
    address_.tensor_bytes = view.tensor_bytes;
  }

  TBuffAddr address_;  ///< Public, as the vendor's is.

 private:
  /// A view that grows may use the rest of its buffer.
  void resize(int64_t bytes) {
    address_.dataLen = bytes;
    if (address_.whole_end > 0 && address_.bufferAddr + bytes > address_.tensor_start + address_.tensor_bytes)
      address_.tensor_bytes = address_.whole_end - address_.tensor_start;
  }

  template <class Op>
  asim::Expression<T, Op> with(Op op, Operand b) const {
    return {op, address(), b.value, GetSize(), b.here};
  }

  TTagType tag_ = 0;
  ShapeInfo shape_;
};

}  // namespace AscendC

namespace ascsim::ascendc {

template <class Tensor, class T = typename Tensor::PrimType>
concept TensorOf = std::is_same_v<Tensor, AscendC::LocalTensor<T>> || std::is_same_v<Tensor, AscendC::GlobalTensor<T>>;

/// Either kind of tensor, as the parameter of a call that takes both.
template <template <class> class Tensor>
concept AnyTensor = TensorOf<Tensor<char>>;

template <class T>
isa::Scratch scratch_of(const AscendC::LocalTensor<T>& tensor) {
  return tensor.GetLength() == 0 ? isa::Scratch{} : isa::Scratch{tensor.address(), tensor.GetLength()};
}

}  // namespace ascsim::ascendc
