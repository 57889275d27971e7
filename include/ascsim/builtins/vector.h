#pragma once

// The vector unit's registers, and its builtins whose arguments are irregular. All obey the mask register.

#include "ascsim/pointer/vector.h"

namespace ascsim::ascendc::builtins {

// Registers. Unlike the basic calls that read them, these do not wait for the vector pipe.

inline void set_mask_count(Here here = {}) { AscendC::SetMaskCount(here); }
inline void set_mask_norm() { AscendC::SetMaskNorm(); }
inline void set_vector_mask(uint64_t high, uint64_t low, Here here = {}) {
  AscendC::SetVectorMask<void>(high, low, here);
}

inline void set_cmpmask(const void* src, Here here = {}) {
  issue(isa::MoveCompareMask{pointer::in_ub(src), true}, here);
}
inline void get_cmpmask(void* dst, Here here = {}) { issue(isa::MoveCompareMask{pointer::in_ub(dst), false}, here); }
inline void set_deqscale(half scale) { AscendC::SetDeqScale(scale); }

inline int64_t get_acc_val() { return static_cast<int64_t>(modes().last_sum); }
inline int64_t get_rsvd_cnt() { return modes().gathered_count; }
inline int64_t get_vms4_sr() { return static_cast<int64_t>(modes().merged_counts); }
/// The last maximum or minimum, with its index in the high 32 bits.
inline int64_t get_max_min_cnt(Here here = {}) {
  require(cap::kExtremeRegister, here);
  return static_cast<int64_t>(modes().last_extreme);
}

// Reductions of each repeat

/// With `accumulates` the sum of all the repeats goes to the accumulator register, and not to `dst`.
template <class T>
void vcadd(Scalar<T>* dst, const T* src, int64_t repeats, int64_t dst_stride, int64_t block_stride,
           int64_t repeat_stride, bool accumulates = false, Here here = {}) {
  const vector::Extent extent = pointer::by_mask_register(repeats);
  if (accumulates) return vector::accumulate(pointed_at(src, block_stride, repeat_stride), extent, here);
  pointer::reduce(ReduceOp::Sum, Group::Repeat, {}, dst, src, extent, {dst_stride, block_stride, repeat_stride}, here);
}

/// In the order of `ReduceOrder`.
enum Order_t : uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };

template <class T>
void vcmax(T* dst, const T* src, int64_t repeats, int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
           Order_t order = VALUE_INDEX, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, static_cast<AscendC::ReduceOrder>(order), dst, src,
                  pointer::by_mask_register(repeats), {dst_stride, block_stride, repeat_stride}, here);
}

template <class T>
void vcmin(T* dst, const T* src, int64_t repeats, int64_t dst_stride, int64_t block_stride, int64_t repeat_stride,
           Order_t order = VALUE_INDEX, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, static_cast<AscendC::ReduceOrder>(order), dst, src,
                  pointer::by_mask_register(repeats), {dst_stride, block_stride, repeat_stride}, here);
}

// Filling, shifting and selecting

template <class T>
void vector_dup(T* dst, Scalar<T> value, int64_t repeats, int64_t block_stride, int64_t /*src_block_stride*/,
                int64_t repeat_stride, int64_t /*src_repeat_stride*/, Here here = {}) {
  AscendC::DuplicateImpl<T, false>(dst, value, {}, repeats, block_stride, repeat_stride, here);
}

template <class T>
void vbrcb(T* dst, const T* src, int64_t dst_block, int64_t dst_repeat, int64_t repeats, Here here = {}) {
  vector::spread_blocks(pointed_at(dst, dst_block, dst_repeat), pointer::in_ub(src), repeats, here);
}

template <class T>
void vshr(T* dst, const T* src, Scalar<T> shift, int64_t repeats, int64_t dst_block, int64_t src_block,
          int64_t dst_repeat, int64_t src_repeat, bool rounds = false, Here here = {}) {
  const auto call = rounds ? pointer::with_scalar<true, T, T> : pointer::with_scalar<false, T, T>;
  call(VectorOp::ShiftRight, dst, src, shift, pointer::by_mask_register(repeats),
       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

/// `mode` is the value of a `SELMODE`. The compare register holds the bits (0), the scalar (1), or the address of the
/// bits (2). In mode 1, `b` points to the bits.
template <class T>
void vsel(T* dst, const T* a, const void* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, int64_t mode = 0, Here here = {}) {
  require_range("the mode", mode, 0, 2, here);
  const vector::Operand second = pointed_at(static_cast<const T*>(b), b_block, b_repeat);
  vector::select(static_cast<vector::SelectMode>(mode), pointed_at(dst, dst_block, dst_repeat),
                 mode == 1 ? &second.address : nullptr, pointed_at(a, a_block, a_repeat),
                 mode == 1 ? vector::Operand{} : second, pointer::by_mask_register(repeats), -1, here);
}

// Rearranging

template <class T>
void vcopy(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
           int64_t src_repeat, Here here = {}) {
  vector::copy(pointed_at(dst, dst_block, dst_repeat), pointed_at(src, src_block, src_repeat),
               pointer::by_mask_register(repeats), here);
}

/// `base` is an offset in UB, or the low half of a pointer.
template <class T>
void vgather(T* dst, const uint32_t* offsets, uint32_t base, int64_t dst_repeat, int64_t repeats, Here here = {}) {
  pointer::gather(dst, pointer::from_low_half(base), offsets, pointer::by_mask_register(repeats), dst_repeat, here);
}

template <class T>
void vgatherb(T* dst, const uint32_t* offsets, uint32_t base, int64_t dst_repeat, int64_t dst_block, int64_t repeats,
              Here here = {}) {
  pointer::gather_blocks(dst, pointer::from_low_half(base), offsets, dst_repeat, dst_block, repeats, here);
}

/// `GatherMask`. In counter mode, each repeat scans that many elements.
template <class T>
void vreducev2(T* dst, const T* src, const void* bits, int64_t repeats, int64_t src_block, int64_t pattern,
               int64_t src_repeat, int64_t bits_repeat, Here here = {}) {
  const auto count = modes().mask_counts ? static_cast<int64_t>(modes().mask_low) : isa::repeat_elements(kDtype<T>);
  pointer::compress(dst, src, bits, pattern, count, {src_block, repeats, src_repeat, bits_repeat}, here);
}

/// A matrix of 16 by 16.
template <class T>
void vtranspose(T* dst, const T* src, Here here = {}) {
  issue(isa::Transpose{kDtype<T>, pointer::in_ub(dst), pointer::in_ub(src)}, here);
}

/// The registers that hold the addresses of eight blocks.
enum ub_addr8_t : uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

inline void set_va_reg_sb(ub_addr8_t list, const uint64_t addresses[8], Here here = {}) {
  require_range("the number of the address register", list, VA0, VA7, here);
  for (int i = 0; i < 8; ++i) modes().block_lists[8 * list + i] = addresses[i];
}

inline void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                 int64_t src_stride, bool dst_high_half, bool src_high_half, Here here = {}) {
  pointer::transpose_blocks<uint8_t>(dst, src, {dst_high_half, src_high_half, repeats, dst_stride, src_stride}, here);
}

inline void scatter_vnchwconv_b16(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                  int64_t src_stride, Here here = {}) {
  pointer::transpose_blocks<uint16_t>(dst, src, {false, false, repeats, dst_stride, src_stride}, here);
}

inline void scatter_vnchwconv_b32(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                  int64_t src_stride, Here here = {}) {
  pointer::transpose_blocks<uint32_t>(dst, src, {false, false, repeats, dst_stride, src_stride}, here);
}

// Sorting

template <class T>
void vbitsort(T* dst, const T* scores, const uint32_t* indices, int64_t repeats, Here here = {}) {
  issue(isa::SortRecords{kDtype<T>, pointer::in_ub(dst), pointer::in_ub(scores), pointer::in_ub(indices), repeats},
        here);
}

/// `lengths` has 16 bits for each list. `config` has the repeats in bits 0 to 7, a bit for each list in 8 to 11, and
/// in bit 12 whether to stop when a list ends.
template <class T>
void vmrgsort4(T* dst, T* const src[4], uint64_t lengths, uint64_t config, Here here = {}) {
  uint16_t each[4];
  for (int list = 0; list < 4; ++list) each[list] = static_cast<uint16_t>(lengths >> 16 * list);
  const AscendC::MrgSort4Info info(each, (config >> 12 & 1) != 0, config >> 8 & 0xf, config & 0xff);
  pointer::merge(dst, src, info, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
