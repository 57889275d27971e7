#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The calls of vector.h that then wait for every pipe.

#include "ascsim/c_api/vector.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class T>
void asc_duplicate_sync(T* dst, Scalar<T> value, int64_t count, Here here = {}) {
  asc_duplicate(dst, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_duplicate_sync(T* dst, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t dst_repeat,
                        Here here = {}) {
  asc_duplicate(dst, value, repeats, dst_block, dst_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_brcb_sync(T* dst, const T* src, int64_t dst_block, int64_t dst_repeat, int64_t repeats, Here here = {}) {
  asc_brcb(dst, src, dst_block, dst_repeat, repeats, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_select_sync(T* dst, const T* a, const T* b, int64_t count, Here here = {}) {
  asc_select(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_select_sync(T* dst, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                     int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_select(dst, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_copy(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_sync(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
                   int64_t src_repeat, Here here = {}) {
  asc_copy(dst, src, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_gather_sync(T* dst, const T* src, const uint32_t* offsets, int64_t count, Here here = {}) {
  asc_gather(dst, src, offsets, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_gather_sync(T* dst, const T* src, const uint32_t* offsets, int64_t dst_repeat, int64_t repeats,
                     Here here = {}) {
  asc_gather(dst, src, offsets, dst_repeat, repeats, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_gather_datablock_sync(T* dst, const T* src, const uint32_t* offsets, int64_t dst_repeat, int64_t dst_block,
                               int64_t repeats, Here here = {}) {
  asc_gather_datablock(dst, src, offsets, dst_repeat, dst_block, repeats, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_reduce_sync(T* dst, const T* src, const T* bits, int64_t count, Here here = {}) {
  asc_reduce(dst, src, bits, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_reduce_sync(T* dst, const T* src, Scalar<const T>* bits, int64_t repeats, int64_t src_block, int64_t pattern,
                     int64_t src_repeat, int64_t bits_repeat, Here here = {}) {
  asc_reduce(dst, src, bits, repeats, src_block, pattern, src_repeat, bits_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_squeeze_sync(T* dst, const T* src, const T* bits, int64_t repeats, int64_t dst_block, int64_t src_block,
                      int64_t bits_block, int64_t dst_repeat, int64_t src_repeat, int64_t bits_repeat, Here here = {}) {
  asc_squeeze(dst, src, bits, repeats, dst_block, src_block, bits_block, dst_repeat, src_repeat, bits_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_transpose_sync(T* dst, const T* src, Here here = {}) {
  asc_transpose(dst, src, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_transto5hd_b8_sync(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                   int64_t src_stride, bool dst_high_half, bool src_high_half, Here here = {}) {
  asc_transto5hd_b8(dst, src, repeats, dst_stride, src_stride, dst_high_half, src_high_half, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_transto5hd_b16_sync(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                    int64_t src_stride, Here here = {}) {
  asc_transto5hd_b16(dst, src, repeats, dst_stride, src_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_transto5hd_b32_sync(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, int64_t dst_stride,
                                    int64_t src_stride, Here here = {}) {
  asc_transto5hd_b32(dst, src, repeats, dst_stride, src_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_bitsort_sync(T* dst, const T* scores, const uint32_t* indices, int64_t repeats, Here here = {}) {
  asc_bitsort(dst, scores, indices, repeats, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_mrgsort4_sync(T* dst, T* const src[4], uint16_t repeats, uint16_t length0, uint16_t length1, uint16_t length2,
                       uint16_t length3, bool stops_when_one_ends, uint16_t valid_lists, Here here = {}) {
  asc_mrgsort4(dst, src, repeats, length0, length1, length2, length3, stops_when_one_ends, valid_lists, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
