#pragma once

// What a kernel reads from GM about its own launch: tiling data and lists of tensors.

#include "ascsim/basic/tensor.h"

namespace ascsim::ascendc {

template <class Struct>
Struct read_struct(const void* gm, Here here = {}) {
  Struct value;
  read_gm(&value, gm, sizeof value, here);
  return value;
}

/// A call, so that `TILING_KEY_IS(1);` gives no warning as a statement.
inline bool has_tiling_key(uint64_t key) { return identity().tiling_key == key; }

}  // namespace ascsim::ascendc

#define REGISTER_TILING_DEFAULT(Struct) using AscsimDefaultTiling [[maybe_unused]] = Struct
#define GET_TILING_DATA_WITH_STRUCT(Struct, name, gm) Struct name = ::ascsim::ascendc::read_struct<Struct>(gm)
#define GET_TILING_DATA(name, gm) GET_TILING_DATA_WITH_STRUCT(AscsimDefaultTiling, name, gm)
#define GET_TILING_DATA_MEMBER(Struct, member, name, gm) auto name = ::ascsim::ascendc::read_struct<Struct>(gm).member
#define GET_TILING_DATA_PTR_WITH_STRUCT(Struct, name, gm) Struct* name = reinterpret_cast<Struct*>(gm)
#define TILING_KEY_IS(key) (::ascsim::ascendc::has_tiling_key(key))

// These tell the vendor's build which variants to make. Here one build serves them all.
#define REGISTER_TILING_FOR_TILINGKEY(condition, Struct) static_assert(sizeof(Struct) > 0)
#define REGISTER_NONE_TILING static_assert(true)
#define TILING_KEY_LIST(...) static_assert(true)

namespace AscendC {

template <class T>
class TensorDesc {
 public:
  void SetShapeAddr(uint64_t* shape) { shape_ = shape; }
  uint64_t GetDim() const { return rank_; }
  uint64_t GetIndex() const { return index_; }
  uint64_t GetShape(uint32_t axis) const { return shape_[axis]; }
  T* GetDataPtr() const { return data_; }

  GlobalTensor<T> GetDataObj() const {
    uint64_t elements = 1;
    for (uint32_t axis = 0; axis < rank_; ++axis) elements *= shape_[axis];
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, elements);
    return tensor;
  }

 private:
  friend class ListTensorDesc;

  uint32_t rank_ = 0, index_ = 0;
  uint64_t* shape_ = nullptr;
  T* data_ = nullptr;
};

/// In 64-bit words: the byte offset of the pointers; for each tensor its rank and index, then its shape; the pointers.
class ListTensorDesc {
 public:
  ListTensorDesc() = default;
  ListTensorDesc(void* list, uint32_t /*bytes*/ = 0, uint32_t /*tensors*/ = 0) { Init(list); }
  void Init(void* list, uint32_t /*bytes*/ = 0, uint32_t /*tensors*/ = 0) { words_ = static_cast<uint64_t*>(list); }

  uint32_t GetSize(asim::Here here = {}) const {
    return static_cast<uint32_t>((word(0, here) / 8 - 1) / words_each(here));
  }

  template <class T>
  T* GetDataPtr(uint32_t index, asim::Here here = {}) const {
    return reinterpret_cast<T*>(word(word(0, here) / 8 + index, here));
  }

  template <class T>
  void GetDesc(TensorDesc<T>& desc, uint32_t index, asim::Here here = {}) const {
    const uint64_t start = 1 + index * words_each(here);
    desc.rank_ = static_cast<uint32_t>(word(start, here));
    desc.index_ = static_cast<uint32_t>(word(start, here) >> 32);
    desc.data_ = GetDataPtr<T>(index, here);
    if (desc.shape_ != nullptr) asim::read_gm(desc.shape_, words_ + start + 1, 8 * int64_t{desc.rank_}, here);
  }

 private:
  uint64_t word(uint64_t index, asim::Here here) const { return asim::read_struct<uint64_t>(words_ + index, here); }
  uint64_t words_each(asim::Here here) const {
    const auto rank = static_cast<uint32_t>(word(1, here));
    return rank == 0 ? 2 : uint64_t{rank} + 1;
  }

  uint64_t* words_ = nullptr;
};

}  // namespace AscendC
