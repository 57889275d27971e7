#pragma once

// The C API's vector calls on pointers whose arguments are irregular, and their registers.

#include "ascsim/builtins/vector.h"
#include "ascsim/pointer/c_calls.h"

namespace ascsim::ascendc::builtins {

// Registers

inline void asc_set_mask_count(Here here = {}) { set_mask_count(here); }
inline void asc_set_mask_norm() { set_mask_norm(); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low, Here here = {}) { set_vector_mask(high, low, here); }
inline void asc_set_cmp_mask(const void* src, Here here = {}) { set_cmpmask(src, here); }
inline void asc_get_cmp_mask(void* dst, Here here = {}) { get_cmpmask(dst, here); }
inline void asc_set_deq_scale(half scale) { set_deqscale(scale); }
inline int64_t asc_get_acc_val() { return get_acc_val(); }
inline int64_t asc_get_rsvd_count() { return get_rsvd_cnt(); }

inline void asc_get_vms4_sr(uint16_t taken[4]) {
  for (int list = 0; list < 4; ++list) taken[list] = static_cast<uint16_t>(get_vms4_sr() >> 16 * list);
}

template <class T>
void asc_get_reduce_max_cnt(T& value, uint32_t& index, Here here = {}) {
  const auto both = static_cast<uint64_t>(get_max_min_cnt(here));
  value = from_bits<T>(both);
  index = static_cast<uint32_t>(both >> 32);
}

template <class T>
void asc_get_reduce_min_cnt(T& value, uint32_t& index, Here here = {}) {
  asc_get_reduce_max_cnt(value, index, here);
}

// Filling and selecting

template <class T>
void asc_duplicate(T* dst, Scalar<T> value, int64_t count, Here here = {}) {
  vector::duplicate(pointed_at(dst), TensorOrScalar<T>(value).operand(), pointer::first(count, here), here);
}

template <class T>
void asc_duplicate(T* dst, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t dst_repeat, Here here = {}) {
  vector::duplicate(pointed_at(dst, dst_block, dst_repeat), TensorOrScalar<T>(value).operand(),
                    pointer::repeated(repeats, here), here);
}

template <class T>
void asc_brcb(T* dst, const T* src, int64_t dst_block, int64_t dst_repeat, int64_t repeats, Here here = {}) {
  require(cap::kVectorCallsOnPointers, here);
  vbrcb(dst, src, dst_block, dst_repeat, repeats, here);
}

/// The compare register holds the bits, and every repeat uses the same ones.
template <class T>
void asc_select(T* dst, const T* a, const T* b, int64_t count, Here here = {}) {
  vector::select(vector::SelectMode::RepeatedBits, pointed_at(dst), nullptr, pointed_at(a), pointed_at(b),
                 pointer::first(count, here), -1, here);
}

template <class T>
void asc_select(T* dst, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  require(cap::kVectorCallsOnPointers, here);
  vsel(dst, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, 0, here);
}

// Rearranging

template <class T>
void asc_copy(T* dst, const T* src, int64_t count, Here here = {}) {
  const vector::ActiveLanes active(pointer::first(count, here), kDtype<T>, here);
  issue(isa::Move{kDtype<T>, {pointer::in_ub(dst)}, {pointer::in_ub(src)}, active.lanes()}, here);
}

template <class T>
void asc_copy(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
              int64_t src_repeat, Here here = {}) {
  require(cap::kVectorCallsOnPointers, here);
  vcopy(dst, src, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
}

template <class T>
void asc_gather(T* dst, const T* src, const uint32_t* offsets, int64_t count, Here here = {}) {
  pointer::gather(dst, pointer::in_ub(src), offsets, pointer::first(count, here), 8, here);
}

template <class T>
void asc_gather(T* dst, const T* src, const uint32_t* offsets, int64_t dst_repeat, int64_t repeats, Here here = {}) {
  pointer::gather(dst, pointer::in_ub(src), offsets, pointer::repeated(repeats, here), dst_repeat, here);
}

template <class T>
void asc_gather_datablock(T* dst, const T* src, const uint32_t* offsets, int64_t dst_repeat, int64_t dst_block,
                          int64_t repeats, Here here = {}) {
  require(cap::kVectorCallsOnPointers, here);
  pointer::gather_blocks(dst, pointer::in_ub(src), offsets, dst_repeat, dst_block, repeats, here);
}

/// `GatherMask`: it packs the elements whose bit is set.
template <class T>
void asc_reduce(T* dst, const T* src, const T* bits, int64_t count, Here here = {}) {
  require(cap::kVectorCallsOnPointers, here);
  pointer::compress(dst, src, bits, 0, count, {1, 1, 8, 0}, here);
}

template <class T>
void asc_reduce(T* dst, const T* src, Scalar<const T>* bits, int64_t repeats, int64_t src_block, int64_t pattern,
                int64_t src_repeat, int64_t bits_repeat, Here here = {}) {
  require(cap::kVectorCallsOnPointers, here);
  vreducev2(dst, src, bits, repeats, src_block, pattern, src_repeat, bits_repeat, here);
}

/// The result is packed, and one repeat's bits lie in one block, so three of the strides mean nothing.
template <class T>
void asc_squeeze(T* dst, const T* src, const T* bits, int64_t repeats, int64_t /*dst_block*/, int64_t src_block,
                 int64_t /*bits_block*/, int64_t /*dst_repeat*/, int64_t src_repeat, int64_t bits_repeat,
                 Here here = {}) {
  asc_reduce(dst, src, bits, repeats, src_block, 0, src_repeat, bits_repeat, here);
}

template <class T>
void asc_transpose(T* dst, const T* src, Here here = {}) {
  vtranspose(dst, src, here);
}

template <class T>
void asc_set_va_reg(ub_addr8_t list, T* const blocks[8], Here here = {}) {
  uint64_t addresses[8];
  for (int i = 0; i < 8; ++i) addresses[i] = reinterpret_cast<uintptr_t>(blocks[i]);
  set_va_reg_sb(list, addresses, here);
}

inline void asc_transto5hd_b8(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride, int64_t src_stride,
                              bool dst_high_half, bool src_high_half, Here here = {}) {
  scatter_vnchwconv_b8(dst, src, repeats, dst_stride, src_stride, dst_high_half, src_high_half, here);
}

inline void asc_transto5hd_b16(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride, int64_t src_stride,
                               Here here = {}) {
  scatter_vnchwconv_b16(dst, src, repeats, dst_stride, src_stride, here);
}

inline void asc_transto5hd_b32(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride, int64_t src_stride,
                               Here here = {}) {
  scatter_vnchwconv_b32(dst, src, repeats, dst_stride, src_stride, here);
}

// Sorting

enum : uint8_t { ASC_C_API_MRGSORT_ELEMENT_LEN = 4 };

template <class T>
void asc_bitsort(T* dst, const T* scores, const uint32_t* indices, int64_t repeats, Here here = {}) {
  vbitsort(dst, scores, indices, repeats, here);
}

template <class T>
void asc_mrgsort4(T* dst, T* const src[4], uint16_t repeats, uint16_t length0, uint16_t length1, uint16_t length2,
                  uint16_t length3, bool stops_when_one_ends, uint16_t valid_lists, Here here = {}) {
  const uint16_t lengths[] = {length0, length1, length2, length3};
  pointer::merge(dst, src, {lengths, stops_when_one_ends, valid_lists, repeats}, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
