#pragma once

// The cube core's builtins: loads into L0, the product, and the copy of its result.

#include "ascsim/pointer/cube.h"

namespace ascsim::ascendc::builtins {

/// Whether a load goes through its source forwards or backwards.
enum addr_cal_mode_t : uint8_t {};
inline constexpr addr_cal_mode_t inc{0}, dec{1};

template <class T>
void load_cbuf_to_ca(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     int64_t /*stream*/, bool transposes, int64_t direction = inc, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::A2>(dst), pointer::in_l1(src),
                    AscendC::LoadData2DParams(start, repeats, src_stride, 0, dst_gap, transposes, direction), here);
}

template <class T>
void load_cbuf_to_cb(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     int64_t /*stream*/, bool transposes, int64_t direction = inc, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::B2>(dst), pointer::in_l1(src),
                    AscendC::LoadData2DParams(start, repeats, src_stride, 0, dst_gap, transposes, direction), here);
}

template <class T>
void load_gm_to_ca(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                   int64_t /*stream*/, int64_t direction = inc, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::A2>(dst), pointer::tensor_in_gm(src),
                    AscendC::LoadData2DParams(start, repeats, src_stride, 0, dst_gap, false, direction), here);
}

template <class T>
void load_gm_to_cb(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                   int64_t /*stream*/, int64_t direction = inc, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::B2>(dst), pointer::tensor_in_gm(src),
                    AscendC::LoadData2DParams(start, repeats, src_stride, 0, dst_gap, false, direction), here);
}

template <class T>
void load_gm_to_cbuf(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     int64_t /*stream*/, int64_t direction = inc, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::A1>(dst), pointer::tensor_in_gm(src),
                    AscendC::LoadData2DParams(start, repeats, src_stride, 0, dst_gap, false, direction), here);
}

template <class T>
void load_cbuf_to_ca_transpose(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride,
                               int64_t dst_gap, int64_t direction, int64_t dst_fractal_gap, Here here = {}) {
  AscendC::LoadDataWithTranspose(pointer::tensor_at<TPosition::A2>(dst), pointer::in_l1(src),
                                 {start, repeats, src_stride, dst_gap, dst_fractal_gap, direction}, here);
}

template <class T>
void load_cbuf_to_cb_transpose(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride,
                               int64_t dst_gap, int64_t direction, int64_t dst_fractal_gap, Here here = {}) {
  AscendC::LoadDataWithTranspose(pointer::tensor_at<TPosition::B2>(dst), pointer::in_l1(src),
                                 {start, repeats, src_stride, dst_gap, dst_fractal_gap, direction}, here);
}

inline void copy_cbuf_to_bt(uint64_t dst, const void* src, bool widens, int64_t bursts, int64_t units, int64_t src_gap,
                            int64_t dst_gap, Here here = {}) {
  pointer::load_bias(dst, src, widens, {bursts, units, src_gap, dst_gap}, here);
}

// `config` has 16 bits each for the repeats, the units in each and the gap.

template <class Value>
void create_cbuf_matrix(void* dst, uint64_t config, Value value, Here here = {}) {
  pointer::fill(Memory::L1, dst, config, value, here);
}

template <class Value>
void create_ca_matrix(void* dst, uint64_t config, Value value, Here here = {}) {
  pointer::fill(Memory::L0A, dst, config, value, here);
}

template <class Value>
void create_cb_matrix(void* dst, uint64_t config, Value value, Here here = {}) {
  pointer::fill(Memory::L0B, dst, config, value, here);
}

template <class T>
void set_padding(T value) {
  AscendC::SetLoadDataPaddingValue(value);
}

/// `flag` is `kDirectionAlign` on A2, and `disableGemv` on the 950.
template <class Sum, class A, class B>
void mad(Sum* c, const A* a, const B* b, int64_t m, int64_t k, int64_t n, int64_t unit_flag, bool flag, bool from_bias,
         bool from_zero, Here here = {}) {
  pointer::multiply(c, a, b, pointer::product(m, k, n, unit_flag, flag, from_bias, from_zero), here);
}

// Results

/// 16 bits each for the matrices, their stride in L0C, and their stride in the destination.
inline void set_nd_para(uint64_t config) {
  AscendC::SetFixpipeNz2ndFlag(bit_field(config, 0, 16), bit_field(config, 16, 16), bit_field(config, 32, 16));
}

inline void set_quant_pre(uint64_t scale) { AscendC::SetFixpipePreQuantFlag(scale); }

/// From bit 8 up, the address of the scales in units of 128 bytes.
inline void set_fpc(uint64_t config) {
  modes().result_copy.scales = pointer::address_in_units(Memory::FB, bit_field(config, 8, 55), 128);
}

template <class To, class From>
void copy_matrix_cc_to_gm(To* dst, const From* src, int64_t /*stream*/, int64_t columns, int64_t rows,
                          int64_t dst_stride, int64_t src_stride, int64_t unit_flag, uint64_t mode, int64_t relu,
                          bool splits, bool to_rows, Here here = {}) {
  AscendC::DataCopyCO12DstParams params(columns, rows, dst_stride, src_stride, pointer::quant_mode(mode, here), relu,
                                        splits, to_rows);
  params.unitFlag = unit_flag;
  pointer::copy_result<Memory::GM>(dst, src, params, here);
}

template <class To, class From>
void copy_matrix_cc_to_cbuf(To* dst, const From* src, int64_t /*stream*/, int64_t columns, int64_t rows,
                            int64_t dst_stride, int64_t src_stride, int64_t unit_flag, uint64_t mode, int64_t relu,
                            bool splits, bool to_rows, Here here = {}) {
  AscendC::DataCopyCO12DstParams params(columns, rows, dst_stride, src_stride, pointer::quant_mode(mode, here), relu,
                                        splits, to_rows);
  params.unitFlag = unit_flag;
  pointer::copy_result<Memory::L1>(dst, src, params, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
