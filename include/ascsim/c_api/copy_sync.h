#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The calls of copy.h that then wait for every pipe.

#include "ascsim/c_api/copy.h"

// clang-format off
namespace ascsim::ascendc::builtins {

inline void asc_copy_gm2ub_sync(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_gm2ub(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_ub2gm_sync(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_ub2gm(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_gm2ub_sync(void* dst, const void* src, int64_t bursts, int64_t length, int64_t src_step,
                                int64_t dst_step, Here here = {}) {
  asc_copy_gm2ub(dst, src, bursts, length, src_step, dst_step, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_ub2gm_sync(void* dst, const void* src, int64_t bursts, int64_t length, int64_t first_step,
                                int64_t second_step, Here here = {}) {
  asc_copy_ub2gm(dst, src, bursts, length, first_step, second_step, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_ub2ub_sync(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_ub2ub(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_ub2ub_sync(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t src_gap,
                                int64_t dst_gap, Here here = {}) {
  asc_copy_ub2ub(dst, src, bursts, blocks, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_ub2l1_sync(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_ub2l1(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_ub2l1_sync(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t src_gap,
                                int64_t dst_gap, Here here = {}) {
  asc_copy_ub2l1(dst, src, bursts, blocks, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2ub_align_sync(T* dst, const T* src, uint32_t size, Here here = {}) {
  asc_copy_gm2ub_align(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_ub2gm_align_sync(T* dst, const T* src, uint32_t size, Here here = {}) {
  asc_copy_ub2gm_align(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2ub_align_sync(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                               int64_t src_gap, int64_t dst_gap, Here here = {}) {
  asc_copy_gm2ub_align(dst, src, bursts, bytes, left_pad, right_pad, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_ub2gm_align_sync(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                               int64_t src_gap, int64_t dst_gap, Here here = {}) {
  asc_copy_ub2gm_align(dst, src, bursts, bytes, left_pad, right_pad, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2ub_align_sync(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                               bool pads_with_value, pointer::L2CacheControl cache, int64_t src_stride,
                               int64_t dst_stride, Here here = {}) {
  asc_copy_gm2ub_align(dst, src, bursts, bytes, left_pad, right_pad, pads_with_value, cache, src_stride, dst_stride,
                       here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_ub2gm_align_sync(T* dst, const T* src, int64_t bursts, int64_t bytes, pointer::L2CacheControl cache,
                               int64_t dst_stride, int64_t src_stride, Here here = {}) {
  asc_copy_ub2gm_align(dst, src, bursts, bytes, cache, dst_stride, src_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ndim_copy_gm2ub_sync(T* dst, const T* src, int64_t size0, int64_t size1, int64_t size2, int64_t size3,
                              int64_t size4, int64_t left_pad, int64_t right_pad, bool pads_with_value,
                              pointer::L2CacheControl cache, Here here = {}) {
  asc_ndim_copy_gm2ub(dst, src, size0, size1, size2, size3, size4, left_pad, right_pad, pads_with_value, cache, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
