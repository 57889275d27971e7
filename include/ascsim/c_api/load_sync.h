#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The calls of load.h that then wait for every pipe.

#include "ascsim/c_api/load.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class T>
void asc_copy_gm2l0a_sync(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                          Here here = {}) {
  asc_copy_gm2l0a(dst, src, start, repeats, src_stride, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0a_sync(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                          Here here = {}) {
  asc_copy_l12l0a(dst, src, start, repeats, src_stride, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0a_sync(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step,
                          int64_t src_stride, int64_t dst_stride, Here here = {}) {
  asc_copy_l12l0a(dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0a_transpose_sync(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step,
                                    int64_t k_step, int64_t src_stride, int64_t dst_stride, Here here = {}) {
  asc_copy_l12l0a_transpose(dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0a_sync(T* dst, const T* src, int64_t k_extent, int64_t m_extent, int64_t k_start, int64_t m_start,
                          int64_t stride_w, int64_t stride_h, int64_t filter_w, int64_t filter_h, int64_t dilation_w,
                          int64_t dilation_h, bool wide_filter, bool tall_filter, bool transposes, bool right_matrix,
                          int64_t channels, Here here = {}) {
  asc_copy_l12l0a(dst, src, k_extent, m_extent, k_start, m_start, stride_w, stride_h, filter_w, filter_h, dilation_w,
                  dilation_h, wide_filter, tall_filter, transposes, right_matrix, channels, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0a_trans_sync(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride,
                                int64_t dst_gap, bool goes_backwards, int64_t dst_fractal_gap, Here here = {}) {
  asc_copy_l12l0a_trans(dst, src, start, repeats, src_stride, dst_gap, goes_backwards, dst_fractal_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_gm2l0b_sync(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                          Here here = {}) {
  asc_copy_gm2l0b(dst, src, start, repeats, src_stride, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0b_sync(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                          Here here = {}) {
  asc_copy_l12l0b(dst, src, start, repeats, src_stride, dst_gap, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0b_sync(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step,
                          int64_t src_stride, int64_t dst_stride, Here here = {}) {
  asc_copy_l12l0b(dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0b_transpose_sync(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step,
                                    int64_t k_step, int64_t src_stride, int64_t dst_stride, Here here = {}) {
  asc_copy_l12l0b_transpose(dst, src, m_start, k_start, m_step, k_step, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0b_sync(T* dst, const T* src, int64_t k_extent, int64_t m_extent, int64_t k_start, int64_t m_start,
                          int64_t stride_w, int64_t stride_h, int64_t filter_w, int64_t filter_h, int64_t dilation_w,
                          int64_t dilation_h, bool wide_filter, bool tall_filter, bool transposes, bool right_matrix,
                          int64_t channels, Here here = {}) {
  asc_copy_l12l0b(dst, src, k_extent, m_extent, k_start, m_start, stride_w, stride_h, filter_w, filter_h, dilation_w,
                  dilation_h, wide_filter, tall_filter, transposes, right_matrix, channels, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_copy_l12l0b_trans_sync(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride,
                                int64_t dst_gap, int64_t first, int64_t second, Here here = {}) {
  asc_copy_l12l0b_trans(dst, src, start, repeats, src_stride, dst_gap, first, second, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12l0b_sparse_sync(int8_t* dst, const int8_t* src, const int8_t* indices, int64_t start,
                                        int64_t repeats, Here here = {}) {
  asc_copy_l12l0b_sparse(dst, src, indices, start, repeats, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12l0a_mx_sync(uint64_t dst, const fp8_e8m0_t* src, int64_t x_start, int64_t y_start,
                                    int64_t x_step, int64_t y_step, int64_t src_stride, int64_t dst_stride,
                                    Here here = {}) {
  asc_copy_l12l0a_mx(dst, src, x_start, y_start, x_step, y_step, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_copy_l12l0b_mx_sync(uint64_t dst, const fp8_e8m0_t* src, int64_t x_start, int64_t y_start,
                                    int64_t x_step, int64_t y_step, int64_t src_stride, int64_t dst_stride,
                                    Here here = {}) {
  asc_copy_l12l0b_mx(dst, src, x_start, y_start, x_step, y_step, src_stride, dst_stride, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
