#pragma once

#include "ascsim/dialect.h"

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
enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };
enum class CacheMode : uint8_t { CACHE_MODE_DISABLE, CACHE_MODE_NORMAL, CACHE_MODE_LAST, CACHE_MODE_PERSISTENT = 4 };
enum class CacheRwMode : uint8_t { READ = 1, WRITE, RW };

using TTagType = int32_t;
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
  uint32_t shape[K_MAX_DIM] = {}, originalShape[K_MAX_DIM] = {};
  DataFormat dataFormat = DataFormat::ND;
};

inline int GetShapeSize(const ShapeInfo& info) {
  int size = 1;
  for (int i = 0; i < info.shapeDim; ++i) size *= static_cast<int>(info.shape[i]);
  return size;
}

template <class T>
using PrimT = T;

template <class T>
class LocalTensor;

}  // namespace AscendC

namespace ascsim::ascendc {

using AscendC::TPosition;

constexpr Memory memory_of(TPosition position) {
  using enum Memory;
  constexpr Memory kByPosition[] = {GM, L1, L0A, L1, L0B, L1, BT, L0C, GM, UB, UB, UB, L1, L1, FB, FB, GM};
  return kByPosition[static_cast<int>(position)];
}

template <class T>
concept Integer = std::is_convertible_v<T, int64_t>;

/// An argument of an operator, which can have no parameter of its own for the place of the call.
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
  return std::is_same_v<T, int4b_t> ? index / 2 : static_cast<int64_t>(static_cast<uint64_t>(index) * sizeof(T));
}

template <class T>
T load(const isa::Address& address, Here here) {
  return from_bits<T>(issue(isa::ScalarLoad{kDtype<T>, address}, here));
}

template <class T>
void store(const isa::Address& address, T value, Here here) {
  issue(isa::ScalarStore{kDtype<T>, address, bits_of(value)}, here);
}

/// `tensor(i)`. As a temporary it loads and stores the element. Once it has a name, it is a copy, as `auto` would make.
template <class T>
class Element {
 public:
  Element(const isa::Address& address, Here here) : address_(address), here_(here) {
    if (const std::byte* bytes = peek(address, sizeof(T)))
      __builtin_memcpy(static_cast<void*>(&copy_), bytes, sizeof(T));
  }

  operator T() && { return load<T>(address_, here_); }
  operator T() const& { return copy_; }
  operator float() &&
    requires kIsShortFloat<T>
  {
    return load<T>(address_, here_);
  }
  operator float() const&
    requires kIsShortFloat<T>
  {
    return copy_;
  }

  void operator=(Placed<T> value) && { store(address_, value.value, here_); }
  void operator=(Element&& other) && { store(address_, load<T>(other.address_, here_), here_); }
  void operator=(Placed<T> value) & { copy_ = value.value; }
  void operator+=(Placed<T> value) && { store<T>(address_, load<T>(address_, here_) + value.value, here_); }
  void operator-=(Placed<T> value) && { store<T>(address_, load<T>(address_, here_) - value.value, here_); }
  void operator*=(Placed<T> value) && { store<T>(address_, load<T>(address_, here_) * value.value, here_); }

 private:
  isa::Address address_;
  Here here_;
  T copy_{};
};

/// `a + b` and the like on whole tensors, waiting to be assigned.
template <class T, class Op>
struct Expression {
  Op op;
  isa::Address a, b;
  Here here;
};

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
class GlobalTensor {
 public:
  using PrimType = T;

  void SetGlobalBuffer(T* start, uint64_t elements = 0) {
    start_ = start;
    size_ = elements;
    address_ = asim::locate(const_cast<std::remove_cv_t<T>*>(start), &is_inside_);
  }

  GlobalTensor operator[](uint64_t index) const {
    GlobalTensor rest = *this;
    rest.start_ = GetPhyAddr(index);
    rest.size_ = size_ > index ? size_ - index : 0;
    rest.address_ = address_ + asim::byte_offset<T>(static_cast<int64_t>(index));
    return rest;
  }

  template <class U>
  GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> other;
    other.start_ = reinterpret_cast<U*>(start_);
    other.size_ = size_ * kBits / GlobalTensor<U>::kBits;
    other.address_ = address_;
    other.is_inside_ = is_inside_;
    return other;
  }

  T GetValue(uint64_t index, asim::Here here = {}) const { return asim::load<T>((*this)[index].address(), here); }
  void SetValue(uint64_t index, asim::Placed<T> value) const {
    asim::store((*this)[index].address(), value.value, value.here);
  }
  asim::Element<T> operator()(asim::Placed<uint64_t> index) const {
    return {(*this)[index.value].address(), index.here};
  }

  T* GetPhyAddr(uint64_t index = 0) const {
    return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(start_) +
                                asim::byte_offset<T>(static_cast<int64_t>(index)));
  }
  uint64_t GetSize() const { return size_; }
  void SetShapeInfo(const ShapeInfo& shape) { shape_ = shape; }
  ShapeInfo GetShapeInfo() const { return shape_; }
  /// A hint, which changes the predicted time and not the results.
  template <CacheRwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode) {
    address_.bypasses_l2 = mode == CacheMode::CACHE_MODE_DISABLE;
  }

  /// A tensor that was bound inside a buffer stays with it, so that running over its end is seen.
  asim::isa::Address address() const {
    return is_inside_ ? address_ : asim::locate(const_cast<std::remove_cv_t<T>*>(start_));
  }

 private:
  template <class>
  friend class GlobalTensor;
  static constexpr uint64_t kBits = std::is_same_v<T, int4b_t> ? 4 : 8 * sizeof(T);

  T* start_ = nullptr;
  uint64_t size_ = 0;
  asim::isa::Address address_;
  bool is_inside_ = false;
  ShapeInfo shape_;
};

template <class T>
class LocalTensor {
 public:
  using PrimType = T;

  LocalTensor() = default;
  LocalTensor(TPosition position, uint64_t start, uint32_t elements, asim::Here here = {})
      : address_(asim::local_address(asim::memory_of(position), start)),
        bytes_(asim::isa::bytes_of(elements, asim::kDtype<T>)),
        position_(position) {
    if (address_.offset < 0 || address_.offset + bytes_ > INT32_MAX) return;
    address_.buffer = -1 - here.line;  // It names no tile, but tells two tensors on the same bytes apart.
    address_.tensor_start = static_cast<int32_t>(address_.offset);
    address_.tensor_bytes = static_cast<int32_t>(asim::round_up(bytes_, 32));
  }
  LocalTensor(const asim::isa::Address& address, TPosition position, int64_t bytes, TTagType tag = 0)
      : address_(address), bytes_(bytes), tag_(tag), position_(position) {}

  LocalTensor operator[](uint32_t index) const {
    LocalTensor rest = *this;
    rest.address_ = address_ + asim::byte_offset<T>(index);
    rest.bytes_ = bytes_ > asim::byte_offset<T>(index) ? bytes_ - asim::byte_offset<T>(index) : 0;
    return rest;
  }

  template <class U>
  LocalTensor<U> ReinterpretCast() const {
    return {address_, position_, bytes_, tag_};
  }

  T GetValue(uint32_t index, asim::Here here = {}) const {
    return asim::load<T>(address_ + asim::byte_offset<T>(index), here);
  }
  template <class Value = T>
  void SetValue(uint32_t index, asim::Placed<T> value) const {
    asim::store(address_ + asim::byte_offset<T>(index), value.value, value.here);
  }
  asim::Element<T> operator()(asim::Placed<uint32_t> index) const {
    return {address_ + asim::byte_offset<T>(index.value), index.here};
  }

  uint32_t GetSize() const { return static_cast<uint32_t>(bytes_ * 8 / ascsim::bit_width(asim::kDtype<T>)); }
  void SetSize(uint32_t elements) { bytes_ = asim::isa::bytes_of(elements, asim::kDtype<T>); }
  uint32_t GetLength() const { return static_cast<uint32_t>(bytes_); }
  void SetBufferLen(uint32_t bytes) { bytes_ = bytes; }
  template <class U>
  void SetAddrWithOffset(const LocalTensor<U>& other, uint32_t index) {
    *this = other[index].template ReinterpretCast<T>();
  }

  /// A host address, so that it works as a pointer too.
  uint64_t GetPhyAddr(uint32_t index = 0) const { return asim::host_address(address_ + asim::byte_offset<T>(index)); }
  int32_t GetPosition() const { return static_cast<int32_t>(position_); }
  void SetUserTag(TTagType tag) { tag_ = tag; }
  TTagType GetUserTag() const { return tag_; }
  void SetShapeInfo(const ShapeInfo& shape) { shape_ = shape; }
  ShapeInfo GetShapeInfo() const { return shape_; }

  void operator=(const asim::Expression<T, asim::VectorOp>& e) const {
    asim::issue(asim::isa::Elementwise{e.op, asim::kDtype<T>, {address_}, {e.a}, {e.b}, {GetSize()}}, e.here);
  }
  template <class U>
  void operator=(const asim::Expression<U, asim::CompareOp>& e) const {
    asim::issue(asim::isa::Compare{e.op, asim::kDtype<U>, address_, {e.a}, {e.b}, {8 * bytes_}}, e.here);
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
  auto operator==(const LocalTensor& b) const { return with(asim::CompareOp::Equal, b); }
  auto operator!=(const LocalTensor& b) const { return with(asim::CompareOp::NotEqual, b); }

  const asim::isa::Address& address() const { return address_; }
  operator const asim::isa::Address&() const { return address_; }
  /// From its start to the end of the buffer that it is part of.
  int64_t reach() const {
    return (address_.tensor_bytes > 0 ? address_.tensor_start + address_.tensor_bytes
                                      : asim::capacity(address_.memory)) -
           address_.offset;
  }

 private:
  template <class Op>
  asim::Expression<T, Op> with(Op op, Operand b) const {
    return {op, address_, b.value, b.here};
  }

  asim::isa::Address address_{asim::isa::kUnallocated, asim::Memory::UB};
  int64_t bytes_ = 0;
  TTagType tag_ = 0;
  TPosition position_ = TPosition::MAX;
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
