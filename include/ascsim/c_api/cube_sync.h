#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The calls of cube.h that then wait for every pipe.

#include "ascsim/c_api/cube.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class Sum, class A, class B>
void asc_mmad_sync(Sum* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag, bool flag,
                   bool from_bias, bool from_zero, Here here = {}) {
  asc_mmad(c, a, b, m, k, n, unit_flag, flag, from_bias, from_zero, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Sum, class A, class B>
void asc_mmad_sync(Sum* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t reserved,
                   int64_t weight_offset, int64_t unit_flag, bool flag, bool has_weight_offset, bool from_bias,
                   bool from_zero, Here here = {}) {
  asc_mmad(c, a, b, m, k, n, reserved, weight_offset, unit_flag, flag, has_weight_offset, from_bias, from_zero, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Sum>
void asc_mmad_s4_sync(Sum* c, const int4b_t* a, const int4b_t* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag,
                      bool flag, bool from_bias, bool from_zero, Here here = {}) {
  asc_mmad_s4(c, a, b, m, k, n, unit_flag, flag, from_bias, from_zero, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Sum>
void asc_mmad_s4_sync(Sum* c, const int4b_t* a, const int4b_t* b, int64_t m, int64_t k, int64_t n, int64_t reserved,
                      int64_t weight_offset, int64_t unit_flag, bool flag, bool has_weight_offset, bool from_bias,
                      bool from_zero, Here here = {}) {
  asc_mmad_s4(c, a, b, m, k, n, reserved, weight_offset, unit_flag, flag, has_weight_offset, from_bias, from_zero,
              here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class Sum>
void asc_mmad_sparse_sync(Sum* c, const int8_t* a, const int8_t* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag,
                          bool from_bias, bool from_zero, Here here = {}) {
  asc_mmad_sparse(c, a, b, m, k, n, unit_flag, from_bias, from_zero, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class A, class B>
void asc_mmad_mx_sync(float* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag, bool flag,
                      bool from_bias, bool from_zero, Here here = {}) {
  asc_mmad_mx(c, a, b, m, k, n, unit_flag, flag, from_bias, from_zero, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class To, class From>
void asc_copy_l0c2gm_sync(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride,
                          int64_t src_stride, int64_t unit_flag, uint64_t mode, int64_t relu, bool splits, bool to_rows,
                          Here here = {}) {
  asc_copy_l0c2gm(dst, src, columns, rows, dst_stride, src_stride, unit_flag, mode, relu, splits, to_rows, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class To, class From>
void asc_copy_l0c2l1_sync(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride,
                          int64_t src_stride, int64_t unit_flag, uint64_t mode, int64_t relu, bool splits, bool to_rows,
                          Here here = {}) {
  asc_copy_l0c2l1(dst, src, columns, rows, dst_stride, src_stride, unit_flag, mode, relu, splits, to_rows, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class To, class From>
void asc_copy_l0c2gm_sync(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride,
                          int64_t src_stride, pointer::L2CacheControl cache, bool clips, int64_t unit_flag,
                          uint64_t mode, int64_t relu, bool splits, bool to_rows, bool post_mode, bool post_relu,
                          bool post_clips, bool elementwise, bool antiquantises, bool pads_c0, bool broadcasts,
                          bool to_columns, Here here = {}) {
  asc_copy_l0c2gm(dst, src, columns, rows, dst_stride, src_stride, cache, clips, unit_flag, mode, relu, splits, to_rows,
                  post_mode, post_relu, post_clips, elementwise, antiquantises, pads_c0, broadcasts, to_columns, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class To, class From>
void asc_copy_l0c2l1_sync(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride,
                          int64_t src_stride, pointer::L2CacheControl cache, bool clips, int64_t unit_flag,
                          uint64_t mode, int64_t relu, bool splits, bool to_rows, bool post_mode, bool post_relu,
                          bool post_clips, bool elementwise, bool antiquantises, bool pads_c0, bool broadcasts,
                          bool to_columns, Here here = {}) {
  asc_copy_l0c2l1(dst, src, columns, rows, dst_stride, src_stride, cache, clips, unit_flag, mode, relu, splits, to_rows,
                  post_mode, post_relu, post_clips, elementwise, antiquantises, pads_c0, broadcasts, to_columns, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class To, class From>
void asc_copy_l0c2l1_sync(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride,
                          int64_t src_stride, bool clips, int64_t unit_flag, uint64_t mode, int64_t relu, bool splits,
                          bool to_rows, bool post_mode, bool post_relu, bool post_clips, bool elementwise,
                          bool antiquantises, bool pads_c0, Here here = {}) {
  asc_copy_l0c2l1(dst, src, columns, rows, dst_stride, src_stride, clips, unit_flag, mode, relu, splits, to_rows,
                  post_mode, post_relu, post_clips, elementwise, antiquantises, pads_c0, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class To, class From>
void asc_copy_l0c2ub_sync(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride,
                          int64_t src_stride, int64_t dual, bool sub_block, bool clips, int64_t unit_flag,
                          uint64_t mode, int64_t relu, bool splits, bool to_rows, bool post_mode, bool post_relu,
                          bool post_clips, bool elementwise, bool antiquantises, bool pads_c0, bool broadcasts,
                          bool to_columns, Here here = {}) {
  asc_copy_l0c2ub(dst, src, columns, rows, dst_stride, src_stride, dual, sub_block, clips, unit_flag, mode, relu,
                  splits, to_rows, post_mode, post_relu, post_clips, elementwise, antiquantises, pads_c0, broadcasts,
                  to_columns, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
