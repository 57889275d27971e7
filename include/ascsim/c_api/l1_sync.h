#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The calls of l1.h that then wait for every pipe.

#include "ascsim/c_api/l1.h"

// clang-format off
namespace ascsim::ascendc::builtins {

inline void asc_copy_gm2l1_sync(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_gm2l1(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2l1_sync(T* dst, const T* src, int64_t bursts_or_start, int64_t blocks_or_repeats, int64_t src_step,
                         int64_t dst_gap, Here here = {}) {
  asc_copy_gm2l1(dst, src, bursts_or_start, blocks_or_repeats, src_step, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_gm2l1_sync(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t pad_mode,
                                int64_t src_stride, int64_t dst_stride, Here here = {}) {
  asc_copy_gm2l1(dst, src, bursts, blocks, pad_mode, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2l1_align_sync(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                               bool pads_with_value, pointer::L2CacheControl cache, int64_t src_stride,
                               int64_t dst_stride, Here here = {}) {
  asc_copy_gm2l1_align(dst, src, bursts, bytes, left_pad, right_pad, pads_with_value, cache, src_stride, dst_stride,
                       here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2l1_nd2nz_sync(T* dst, const T* src, int64_t matrices, int64_t rows, int64_t columns,
                               int64_t src_matrix, int64_t src_row, int64_t dst_group, int64_t dst_row,
                               int64_t dst_matrix, Here here = {}) {
  asc_copy_gm2l1_nd2nz(dst, src, matrices, rows, columns, src_matrix, src_row, dst_group, dst_row, dst_matrix, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2l1_nd2nz_sync(T* dst, const T* src, int64_t src_pitch_bytes, pointer::L2CacheControl cache,
                               int64_t rows, int64_t columns, int64_t src_matrix_bytes, bool has_small_c0,
                               Here here = {}) {
  asc_copy_gm2l1_nd2nz(dst, src, src_pitch_bytes, cache, rows, columns, src_matrix_bytes, has_small_c0, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2l1_dn2nz_sync(T* dst, const T* src, int64_t src_pitch_bytes, pointer::L2CacheControl cache,
                               int64_t rows, int64_t columns, int64_t src_matrix_bytes, bool has_small_c0,
                               Here here = {}) {
  asc_copy_gm2l1_dn2nz(dst, src, src_pitch_bytes, cache, rows, columns, src_matrix_bytes, has_small_c0, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12gm_sync(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t src_gap,
                                int64_t dst_gap, Here here = {}) {
  asc_copy_l12gm(dst, src, bursts, blocks, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12ub_sync(void* dst, const void* src, bool sub_block, int64_t bursts, int64_t blocks,
                                int64_t src_gap, int64_t dst_gap, Here here = {}) {
  asc_copy_l12ub(dst, src, sub_block, bursts, blocks, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12bt_sync(uint64_t dst, const T* src, bool widens, int64_t bursts, int64_t units, int64_t src_gap,
                         int64_t dst_gap, Here here = {}) {
  asc_copy_l12bt(dst, src, widens, bursts, units, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12bt_sync(uint64_t dst, const T* src, uint32_t size, Here here = {}) {
  asc_copy_l12bt(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12fb_sync(void* dst, const void* src, int64_t bursts, int64_t units, int64_t src_gap,
                                int64_t dst_gap, Here here = {}) {
  asc_copy_l12fb(dst, src, bursts, units, src_gap, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12fb_sync(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_l12fb(dst, src, size, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Value>
void asc_fill_l1_sync(void* dst, Value value, const asc_fill_value_config& config, Here here = {}) {
  asc_fill_l1(dst, value, config, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Value>
void asc_fill_l0a_sync(void* dst, Value value, const asc_fill_value_config& config, Here here = {}) {
  asc_fill_l0a(dst, value, config, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Value>
void asc_fill_l0b_sync(void* dst, Value value, const asc_fill_value_config& config, Here here = {}) {
  asc_fill_l0b(dst, value, config, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
