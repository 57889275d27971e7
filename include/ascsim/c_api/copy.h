#pragma once

// The C API's copies to and from UB. A size is in bytes.

#include "ascsim/detail/platform/capabilities/c_api.h"
#include "ascsim/pointer/copy.h"

namespace ascsim::ascendc::builtins {

enum class asc_load_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_KEEP = 4,
  NOTALLOC_CLEAN,
  NOTALLOC_DROP,
};

enum class asc_store_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_CLEAN = 4,
};

// Plain copies. Between GM and UB, A2 counts blocks and takes gaps; the 950 counts bytes and takes strides.

inline void asc_copy_gm2ub(void* dst, const void* src, uint32_t size, Here here = {}) {
  if (has(kArch, cap::kCopiesWithGaps)) return pointer::copy_blocks(Memory::UB, dst, Memory::GM, src, size, here);
  pointer::load_with_gaps(Dtype::U8, dst, src, {1, size}, 0, 0, here);
}

inline void asc_copy_ub2gm(void* dst, const void* src, uint32_t size, Here here = {}) {
  if (has(kArch, cap::kCopiesWithGaps)) return pointer::copy_blocks(Memory::GM, dst, Memory::UB, src, size, here);
  pointer::store_with_gaps(Dtype::U8, dst, src, {1, size}, 0, 0, here);
}

inline void asc_copy_gm2ub(void* dst, const void* src, int64_t bursts, int64_t length, int64_t src_step,
                           int64_t dst_step, Here here = {}) {
  if (has(kArch, cap::kCopiesWithGaps))
    return pointer::copy_blocks(Memory::UB, dst, Memory::GM, src, {bursts, length, src_step, dst_step}, here);
  for (const int64_t field : {length, src_step, dst_step})
    require_range("a length or stride", field, 0, isa::kMax16, here);
  const auto load = pointer::padded_bursts(pointed_in(Memory::UB, dst), pointer::in_gm(src), Dtype::U8, bursts, length);
  pointer::copy_with_strides(load, src_step, dst_step, here);
}

/// A2 takes the gap of the source first, and the 950 the stride of the destination.
inline void asc_copy_ub2gm(void* dst, const void* src, int64_t bursts, int64_t length, int64_t first_step,
                           int64_t second_step, Here here = {}) {
  if (has(kArch, cap::kCopiesWithGaps))
    return pointer::copy_blocks(Memory::GM, dst, Memory::UB, src, {bursts, length, first_step, second_step}, here);
  for (const int64_t field : {length, first_step, second_step})
    require_range("a length or stride", field, 0, isa::kMax16, here);
  const auto store =
      pointer::padded_bursts(pointer::in_gm(dst), pointed_in(Memory::UB, src), Dtype::U8, bursts, length);
  pointer::copy_with_strides(store, second_step, first_step, here);
}

inline void asc_copy_ub2ub(void* dst, const void* src, uint32_t size, Here here = {}) {
  pointer::copy_blocks(Memory::UB, dst, Memory::UB, src, size, here);
}

inline void asc_copy_ub2ub(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t src_gap, int64_t dst_gap,
                           Here here = {}) {
  pointer::copy_blocks(Memory::UB, dst, Memory::UB, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void asc_copy_ub2l1(void* dst, const void* src, uint32_t size, Here here = {}) {
  pointer::copy_blocks(Memory::L1, dst, Memory::UB, src, size, here);
}

inline void asc_copy_ub2l1(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t src_gap, int64_t dst_gap,
                           Here here = {}) {
  pointer::copy_blocks(Memory::L1, dst, Memory::UB, src, {bursts, blocks, src_gap, dst_gap}, here);
}

// Bursts of any length

template <class T>
void asc_set_copy_pad_val(T value) {
  AscendC::SetPadValue(value);
}

/// The older name.
inline void asc_set_gm2ub_pad(uint32_t bits) { AscendC::SetPadValue(bits); }

template <class T>
void asc_copy_gm2ub_align(T* dst, const T* src, uint32_t size, Here here = {}) {
  pointer::load_with_gaps(pointer::moved_dtype<T>(), dst, src, {1, size}, 0, 0, here);
}

template <class T>
void asc_copy_ub2gm_align(T* dst, const T* src, uint32_t size, Here here = {}) {
  pointer::store_with_gaps(pointer::moved_dtype<T>(), dst, src, {1, size}, 0, 0, here);
}

template <class T>
void asc_copy_gm2ub_align(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                          int64_t src_gap, int64_t dst_gap, Here here = {}) {
  require(cap::kCopiesWithGaps, here);
  pointer::load_with_gaps(pointer::moved_dtype<T>(), dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad,
                          here);
}

template <class T>
void asc_copy_ub2gm_align(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                          int64_t src_gap, int64_t dst_gap, Here here = {}) {
  require(cap::kCopiesWithGaps, here);
  pointer::store_with_gaps(pointer::moved_dtype<T>(), dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad,
                           here);
}

template <class T>
void asc_copy_gm2ub_align(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                          bool pads_with_value, pointer::L2CacheControl cache, int64_t src_stride, int64_t dst_stride,
                          Here here = {}) {
  require(cap::kCopiesWithStrides, here);
  isa::CopyPad load = pointer::padded_bursts(pointed_in(Memory::UB, dst), pointer::in_gm(src, cache),
                                             pointer::moved_dtype<T>(), bursts, bytes, left_pad, right_pad);
  load.has_pad_value &= pads_with_value;
  pointer::copy_with_strides(load, src_stride, dst_stride, here);
}

template <class T>
void asc_copy_ub2gm_align(T* dst, const T* src, int64_t bursts, int64_t bytes, pointer::L2CacheControl cache,
                          int64_t dst_stride, int64_t src_stride, Here here = {}) {
  require(cap::kCopiesWithStrides, here);
  const isa::CopyPad store = pointer::padded_bursts(pointer::in_gm(dst, cache), pointed_in(Memory::UB, src),
                                                    pointer::moved_dtype<T>(), bursts, bytes);
  pointer::copy_with_strides(store, src_stride, dst_stride, here);
}

// Two loops around each later copy, until both sizes are 1 again. Strides are in bytes.

inline void asc_set_gm2ub_loop_size(int64_t inner, int64_t outer, Here here = {}) {
  pointer::set_loop_sizes(modes().loads, inner, outer, here);
}

inline void asc_set_gm2ub_loop1_stride(int64_t src_stride, int64_t dst_stride, Here here = {}) {
  pointer::set_loop_strides(modes().loads, 0, src_stride, dst_stride, here);
}

inline void asc_set_gm2ub_loop2_stride(int64_t src_stride, int64_t dst_stride, Here here = {}) {
  pointer::set_loop_strides(modes().loads, 1, src_stride, dst_stride, here);
}

inline void asc_set_ub2gm_loop_size(int64_t inner, int64_t outer, Here here = {}) {
  pointer::set_loop_sizes(modes().stores, inner, outer, here);
}

inline void asc_set_ub2gm_loop1_stride(int64_t src_stride, int64_t dst_stride, Here here = {}) {
  pointer::set_loop_strides(modes().stores, 0, src_stride, dst_stride, here);
}

inline void asc_set_ub2gm_loop2_stride(int64_t src_stride, int64_t dst_stride, Here here = {}) {
  pointer::set_loop_strides(modes().stores, 1, src_stride, dst_stride, here);
}

// Copies of up to five dimensions. Strides and pads count elements.

union asc_ndim_pad_count_config {
  uint64_t config = 0;
  struct {
    uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
    uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
  };
};

inline void asc_set_ndim_pad_count(const asc_ndim_pad_count_config& pads) {
  for (int level = 1; level < isa::CopyNd::kMaxLoops; ++level) {
    modes().nd_loops[level].left_pad = bit_field(pads.config, 16 * level - 16, 8);
    modes().nd_loops[level].right_pad = bit_field(pads.config, 16 * level - 8, 8);
  }
}

template <class T>
void asc_set_ndim_pad_value(T value) {
  modes().nd_pad_value = bits_of(value);
}

inline void asc_set_ndim_loop0_stride(int64_t dst, int64_t src) { pointer::set_nd_strides(0, dst, src); }
inline void asc_set_ndim_loop1_stride(int64_t dst, int64_t src) { pointer::set_nd_strides(1, dst, src); }
inline void asc_set_ndim_loop2_stride(int64_t dst, int64_t src) { pointer::set_nd_strides(2, dst, src); }
inline void asc_set_ndim_loop3_stride(int64_t dst, int64_t src) { pointer::set_nd_strides(3, dst, src); }
inline void asc_set_ndim_loop4_stride(int64_t dst, int64_t src) { pointer::set_nd_strides(4, dst, src); }

template <class T>
void asc_ndim_copy_gm2ub(T* dst, const T* src, int64_t size0, int64_t size1, int64_t size2, int64_t size3,
                         int64_t size4, int64_t left_pad, int64_t right_pad, bool pads_with_value,
                         pointer::L2CacheControl cache, Here here = {}) {
  constexpr Dtype kMoved = pointer::moved_dtype<T>();
  isa::CopyNd copy{pointed_in(Memory::UB, dst),
                   pointer::in_gm(src, cache),
                   kMoved,
                   isa::CopyNd::kMaxLoops,
                   {},
                   wrap(kMoved, modes().nd_pad_value),
                   !pads_with_value};
  for (int level = 0; const int64_t size : {size0, size1, size2, size3, size4}) {
    copy.loops[level] = modes().nd_loops[level];
    copy.loops[level++].size = size;
  }
  copy.loops[0].left_pad = left_pad;
  copy.loops[0].right_pad = right_pad;
  issue(copy, here);
}

inline void asc_ndim_copy_dci(Here here = {}) { AscendC::NdDmaDci(here); }

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
