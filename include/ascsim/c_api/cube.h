#pragma once

// The C API's products, and the copies of their results.

#include "ascsim/builtins/cube.h"
#include "ascsim/detail/platform/capabilities/c_api.h"

namespace ascsim::ascendc::builtins {

// Products. `flag` is `k_direction_align` on A2, and `disable_gemv` on the 950.

template <class Sum, class A, class B>
void asc_mmad(Sum* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag, bool flag,
              bool from_bias, bool from_zero, Here here = {}) {
  mad(c, a, b, m, k, n, unit_flag, flag, from_bias, from_zero, here);
}

template <class Sum, class A, class B>
void asc_mmad(Sum* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t /*reserved*/,
              int64_t /*weight_offset*/, int64_t unit_flag, bool flag, bool has_weight_offset, bool from_bias,
              bool from_zero, Here here = {}) {
  if (has_weight_offset) fail(here, "unsupported", "ascsim has no offset of the weights", "pass false");
  mad(c, a, b, m, k, n, unit_flag, flag, from_bias, from_zero, here);
}

template <class Sum>
void asc_mmad_s4(Sum* c, const int4b_t* a, const int4b_t* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag,
                 bool flag, bool from_bias, bool from_zero, Here here = {}) {
  mad(c, a, b, m, k, n, unit_flag, flag, from_bias, from_zero, here);
}

template <class Sum>
void asc_mmad_s4(Sum* c, const int4b_t* a, const int4b_t* b, int64_t m, int64_t k, int64_t n, int64_t reserved,
                 int64_t weight_offset, int64_t unit_flag, bool flag, bool has_weight_offset, bool from_bias,
                 bool from_zero, Here here = {}) {
  asc_mmad(c, a, b, m, k, n, reserved, weight_offset, unit_flag, flag, has_weight_offset, from_bias, from_zero, here);
}

template <class Sum>
void asc_mmad_sparse(Sum* c, const int8_t* a, const int8_t* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag,
                     bool from_bias, bool from_zero, Here here = {}) {
  AscendC::MmadWithSparse(pointer::tensor_at<TPosition::CO1>(c), pointer::tensor_at<TPosition::A2>(a),
                          pointer::tensor_at<TPosition::B2>(b), {m, n, k, unit_flag, from_bias, from_zero}, here);
}

template <class A, class B>
void asc_mmad_mx(float* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag, bool flag,
                 bool from_bias, bool from_zero, Here here = {}) {
  AscendC::MmadMx(pointer::tensor_at<TPosition::CO1>(c), pointer::tensor_at<TPosition::A2>(a),
                  pointer::tensor_at<TPosition::B2>(b),
                  pointer::product(m, k, n, unit_flag, flag, from_bias, from_zero), here);
}

inline void asc_enable_hf32() { AscendC::SetHF32Mode(true); }
inline void asc_set_fp32_mode() { AscendC::SetHF32Mode(false); }
inline void asc_enable_hf32_trans(uint32_t mode, Here here = {}) {
  require_range("the mode", mode, 0, 1, here);
  AscendC::SetHF32TransMode(mode == 1);
}
inline void asc_enable_hif8(Here here = {}) { AscendC::SetCtrlSpr<45, 45>(1, here); }
inline void asc_enable_fp8(Here here = {}) { AscendC::SetCtrlSpr<45, 45>(0, here); }
inline void asc_set_mmad_direction_m() { AscendC::SetMMColumnMajor(); }
inline void asc_set_mmad_direction_n() { AscendC::SetMMRowMajor(); }

// The registers of the copies

inline void asc_set_l0c2gm_nz2nd(int64_t matrices, int64_t src_stride, int64_t dst_stride) {
  AscendC::SetFixpipeNz2ndFlag(matrices, src_stride, dst_stride);
}

inline void asc_set_l0c_copy_params(int64_t matrices, int64_t src_stride, int64_t dst_stride) {
  AscendC::SetFixpipeNz2ndFlag(matrices, src_stride, dst_stride);
}

inline void asc_set_l0c_copy_prequant(uint64_t scale) { set_quant_pre(scale); }
inline void asc_set_l0c2gm_channel_para(uint64_t config) { modes().result_row_stride = bit_field(config, 48, 16); }

/// The addresses count units of 128 bytes.
inline void asc_set_l0c2gm_config(uint64_t relu_vector, uint64_t scale_vector, bool clears_unit_flags) {
  modes().relu_vector = relu_vector;
  modes().scale_vector = scale_vector;
  modes().clears_unit_flags = clears_unit_flags;
  set_fpc(scale_vector << 8);
}

inline uint64_t asc_get_l0c2gm_relu() { return modes().relu_vector; }
inline uint64_t asc_get_l0c2gm_prequant() { return modes().scale_vector; }
inline uint64_t asc_get_l0c2gm_unitflag() { return modes().clears_unit_flags; }

// A copy refuses the stages that would read these.
inline void asc_set_l0c2gm_lrelu_alpha(float /*alpha*/) {}
inline void asc_set_l0c2gm_relu_alpha(uint64_t /*config*/) {}
inline void asc_set_l0c2gm_quant_post(uint64_t /*config*/) {}

// A2's copies

template <class To, class From>
void asc_copy_l0c2gm(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                     int64_t unit_flag, uint64_t mode, int64_t relu, bool splits, bool to_rows, Here here = {}) {
  require(cap::kShortResultCopy, here);
  copy_matrix_cc_to_gm(dst, src, 0, columns, rows, dst_stride, src_stride, unit_flag, mode, relu, splits, to_rows,
                       here);
}

template <class To, class From>
void asc_copy_l0c2l1(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                     int64_t unit_flag, uint64_t mode, int64_t relu, bool splits, bool to_rows, Here here = {}) {
  require(cap::kShortResultCopy, here);
  copy_matrix_cc_to_cbuf(dst, src, 0, columns, rows, dst_stride, src_stride, unit_flag, mode, relu, splits, to_rows,
                         here);
}

// The 950's copies

enum QuantMode_post : uint8_t { NoConv };

template <class To, class From>
void asc_copy_l0c2gm(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                     pointer::L2CacheControl cache, bool clips, int64_t unit_flag, uint64_t mode, int64_t relu,
                     bool splits, bool to_rows, bool post_mode, bool post_relu, bool post_clips, bool elementwise,
                     bool antiquantises, bool pads_c0, bool broadcasts, bool to_columns, Here here = {}) {
  const bool has_later_stage =
      clips || post_mode || post_relu || post_clips || elementwise || antiquantises || pads_c0 || broadcasts;
  pointer::copy_result<To>(pointer::in_gm(dst, cache), src,
                           {columns, rows, dst_stride, src_stride, unit_flag, pointer::quant_mode(mode, here), relu,
                            splits, to_rows, to_columns, has_later_stage},
                           here);
}

template <class To, class From>
void asc_copy_l0c2l1(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                     pointer::L2CacheControl /*cache*/, bool clips, int64_t unit_flag, uint64_t mode, int64_t relu,
                     bool splits, bool to_rows, bool post_mode, bool post_relu, bool post_clips, bool elementwise,
                     bool antiquantises, bool pads_c0, bool broadcasts, bool to_columns, Here here = {}) {
  const bool has_later_stage =
      clips || post_mode || post_relu || post_clips || elementwise || antiquantises || pads_c0 || broadcasts;
  pointer::copy_result<To>(pointed_in(Memory::L1, dst), src,
                           {columns, rows, dst_stride, src_stride, unit_flag, pointer::quant_mode(mode, here), relu,
                            splits, to_rows, to_columns, has_later_stage},
                           here);
}

/// Without the cache's mode, the broadcast and the layout by columns.
template <class To, class From>
void asc_copy_l0c2l1(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                     bool clips, int64_t unit_flag, uint64_t mode, int64_t relu, bool splits, bool to_rows,
                     bool post_mode, bool post_relu, bool post_clips, bool elementwise, bool antiquantises,
                     bool pads_c0, Here here = {}) {
  asc_copy_l0c2l1(dst, src, columns, rows, dst_stride, src_stride, 0, clips, unit_flag, mode, relu, splits, to_rows,
                  post_mode, post_relu, post_clips, elementwise, antiquantises, pads_c0, false, false, here);
}

template <class To, class From>
void asc_copy_l0c2ub(To* dst, const From* src, int64_t columns, int64_t rows, int64_t dst_stride, int64_t src_stride,
                     int64_t dual, bool sub_block, bool clips, int64_t unit_flag, uint64_t mode, int64_t relu,
                     bool splits, bool to_rows, bool post_mode, bool post_relu, bool post_clips, bool elementwise,
                     bool antiquantises, bool pads_c0, bool broadcasts, bool to_columns, Here here = {}) {
  const bool has_later_stage =
      clips || post_mode || post_relu || post_clips || elementwise || antiquantises || pads_c0 || broadcasts;
  pointer::copy_result<To>(pointed_in(Memory::UB, dst), src,
                           {columns, rows, dst_stride, src_stride, unit_flag, pointer::quant_mode(mode, here), relu,
                            splits, to_rows, to_columns, has_later_stage, dual, sub_block},
                           here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
