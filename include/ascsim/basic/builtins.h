#pragma once

// Builtins of the vendor's compiler for the vector unit. They take pointers to UB, and obey the mask register.

#include "ascsim/basic/copy.h"
#include "ascsim/basic/raw_calls.h"
#include "ascsim/basic/reduce.h"

namespace ascsim::ascendc {

inline vector::Extent by_mask_register(int64_t repeats) { return by_mask({}, repeats, false); }

}  // namespace ascsim::ascendc

inline void set_mask_count(AscendC::asim::Here here = {}) { AscendC::SetMaskCount(here); }
inline void set_mask_norm() { AscendC::SetMaskNorm(); }
inline void set_vector_mask(uint64_t high, uint64_t low, AscendC::asim::Here here = {}) {
  AscendC::SetVectorMask<void>(high, low, here);
}

/// Unlike `GetAccVal`, it does not wait for the vector pipe.
inline int64_t get_acc_val() { return static_cast<int64_t>(AscendC::asim::modes().last_sum); }

/// The sum of each repeat. With `accumulates` the sum of them all goes to the accumulator register, and not to `dst`.
template <class T>
void vcadd(std::type_identity_t<T>* dst, T* src, int64_t repeats, int64_t dst_stride, int64_t block_stride,
           int64_t repeat_stride, bool accumulates = false, AscendC::asim::Here here = {}) {
  namespace asim = AscendC::asim;
  const asim::vector::Operand source = asim::pointed_at(src, block_stride, repeat_stride);
  if (accumulates) return asim::vector::accumulate(source, asim::by_mask_register(repeats), here);
  asim::vector::reduce_lanes(ascsim::ReduceOp::Sum, asim::Group::Repeat, ascsim::isa::ReduceLanes::Result::Value,
                             asim::pointed_at(dst, 1, dst_stride), source, asim::by_mask_register(repeats), here);
}

template <class T>
void vector_dup(T* dst, std::type_identity_t<T> value, int64_t repeats, int64_t block_stride,
                int64_t /*src_block_stride*/, int64_t repeat_stride, int64_t /*src_repeat_stride*/,
                AscendC::asim::Here here = {}) {
  AscendC::DuplicateImpl<T, false>(dst, value, {}, repeats, block_stride, repeat_stride, here);
}

template <class T>
void vor(T* dst, T* a, T* b, int64_t repeats, int64_t dst_block_stride, int64_t a_block_stride, int64_t b_block_stride,
         int64_t dst_repeat_stride, int64_t a_repeat_stride, int64_t b_repeat_stride, AscendC::asim::Here here = {}) {
  namespace asim = AscendC::asim;
  asim::vector::elementwise(ascsim::VectorOp::Or, asim::pointed_at(dst, dst_block_stride, dst_repeat_stride),
                            asim::pointed_at(a, a_block_stride, a_repeat_stride),
                            asim::pointed_at(b, b_block_stride, b_repeat_stride), asim::by_mask_register(repeats), {},
                            here);
}

/// Lengths and gaps are in blocks.
inline void copy_ubuf_to_ubuf(void* dst, void* src, int64_t /*stream*/, int64_t bursts, int64_t burst_length,
                              int64_t src_gap, int64_t dst_gap, AscendC::asim::Here here = {}) {
  namespace asim = AscendC::asim;
  asim::copy(asim::pointed_at(static_cast<uint8_t*>(dst)).address, asim::pointed_at(static_cast<uint8_t*>(src)).address,
             ascsim::Dtype::U8, AscendC::DataCopyParams(bursts, burst_length, src_gap, dst_gap), here);
}

/// A matrix of 16 by 16.
template <class T>
void vtranspose(T* dst, T* src, AscendC::asim::Here here = {}) {
  namespace asim = AscendC::asim;
  asim::issue(asim::isa::Transpose{asim::kDtype<T>, asim::pointed_at(dst).address, asim::pointed_at(src).address},
              here);
}

/// The registers that hold the addresses of eight blocks.
enum ub_addr8_t : uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

inline void set_va_reg_sb(ub_addr8_t list, const uint64_t addresses[8], AscendC::asim::Here here = {}) {
  AscendC::asim::require_range("the number of the address register", list, VA0, VA7, here);
  for (int i = 0; i < 8; ++i) AscendC::asim::modes().block_lists[8 * list + i] = addresses[i];
}

/// `TransDataTo5HD` of 16-bit elements. Each list of 16 blocks is in the named register and the next one.
inline void scatter_vnchwconv_b16(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                  int64_t src_stride, AscendC::asim::Here here = {}) {
  for (const ub_addr8_t list : {dst, src}) {
    AscendC::asim::require_range("the number of the first of two address registers", list, VA0, VA6, here);
  }
  const uint64_t* lists = AscendC::asim::modes().block_lists;
  AscendC::TransDataTo5HD<uint16_t>(lists + 8 * dst, lists + 8 * src,
                                    AscendC::TransDataTo5HDParams(false, false, repeats, dst_stride, src_stride), here);
}
