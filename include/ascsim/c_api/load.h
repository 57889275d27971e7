#pragma once

// The C API's loads into L0A and L0B.

#include "ascsim/builtins/cube.h"
#include "ascsim/detail/platform/capabilities/c_api.h"

namespace ascsim::ascendc::builtins {

// Into L0A

template <class T>
void asc_copy_gm2l0a(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     Here here = {}) {
  load_gm_to_ca(dst, src, start, repeats, src_stride, dst_gap, 0, inc, here);
}

template <class T>
void asc_copy_l12l0a(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     Here here = {}) {
  require(cap::kCopiesWithGaps, here);
  load_cbuf_to_ca(dst, src, start, repeats, src_stride, dst_gap, 0, false, inc, here);
}

template <class T>
void asc_copy_l12l0a(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step,
                     int64_t src_stride, int64_t dst_stride, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::A2>(dst), pointer::in_l1(src),
                    AscendC::LoadData2DParamsV2(m_start, k_start, m_step, k_step, src_stride, dst_stride, false, 0),
                    here);
}

template <class T>
void asc_copy_l12l0a_transpose(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step,
                               int64_t src_stride, int64_t dst_stride, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::A2>(dst), pointer::in_l1(src),
                    AscendC::LoadData2DParamsV2(m_start, k_start, m_step, k_step, src_stride, dst_stride, true, 0),
                    here);
}

template <class T>
void asc_copy_l12l0a(T* dst, const T* src, int64_t k_extent, int64_t m_extent, int64_t k_start, int64_t m_start,
                     int64_t stride_w, int64_t stride_h, int64_t filter_w, int64_t filter_h, int64_t dilation_w,
                     int64_t dilation_h, bool wide_filter, bool tall_filter, bool transposes, bool right_matrix,
                     int64_t channels, Here here = {}) {
  const AscendC::LoadData3DParamsV2<T> params({}, 0, 0, channels, k_extent, m_extent, k_start, m_start, stride_w,
                                              stride_h, filter_w, filter_h, dilation_w, dilation_h, transposes, false,
                                              {}, wide_filter, tall_filter, right_matrix);
  AscendC::LoadData<T, AscendC::IsResetLoad3dConfig{false, false}>(pointer::tensor_at<TPosition::A2>(dst),
                                                                   pointer::in_l1(src), params, here);
}

template <class T>
void asc_copy_l12l0a_trans(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                           bool goes_backwards, int64_t dst_fractal_gap, Here here = {}) {
  load_cbuf_to_ca_transpose(dst, src, start, repeats, src_stride, dst_gap, goes_backwards, dst_fractal_gap, here);
}

// Into L0B

template <class T>
void asc_copy_gm2l0b(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     Here here = {}) {
  load_gm_to_cb(dst, src, start, repeats, src_stride, dst_gap, 0, inc, here);
}

template <class T>
void asc_copy_l12l0b(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                     Here here = {}) {
  require(cap::kCopiesWithGaps, here);
  load_cbuf_to_cb(dst, src, start, repeats, src_stride, dst_gap, 0, false, inc, here);
}

template <class T>
void asc_copy_l12l0b(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step,
                     int64_t src_stride, int64_t dst_stride, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::B2>(dst), pointer::in_l1(src),
                    AscendC::LoadData2DParamsV2(m_start, k_start, m_step, k_step, src_stride, dst_stride, false, 0),
                    here);
}

template <class T>
void asc_copy_l12l0b_transpose(T* dst, const T* src, int64_t m_start, int64_t k_start, int64_t m_step, int64_t k_step,
                               int64_t src_stride, int64_t dst_stride, Here here = {}) {
  AscendC::LoadData(pointer::tensor_at<TPosition::B2>(dst), pointer::in_l1(src),
                    AscendC::LoadData2DParamsV2(m_start, k_start, m_step, k_step, src_stride, dst_stride, true, 0),
                    here);
}

template <class T>
void asc_copy_l12l0b(T* dst, const T* src, int64_t k_extent, int64_t m_extent, int64_t k_start, int64_t m_start,
                     int64_t stride_w, int64_t stride_h, int64_t filter_w, int64_t filter_h, int64_t dilation_w,
                     int64_t dilation_h, bool wide_filter, bool tall_filter, bool transposes, bool right_matrix,
                     int64_t channels, Here here = {}) {
  const AscendC::LoadData3DParamsV2<T> params({}, 0, 0, channels, k_extent, m_extent, k_start, m_start, stride_w,
                                              stride_h, filter_w, filter_h, dilation_w, dilation_h, transposes, false,
                                              {}, wide_filter, tall_filter, right_matrix);
  AscendC::LoadData<T, AscendC::IsResetLoad3dConfig{false, false}>(pointer::tensor_at<TPosition::B2>(dst),
                                                                   pointer::in_l1(src), params, here);
}

/// A2 ends with the direction and the gap between the fractals of `dst`. The 950 ends with that gap and that of `src`.
template <class T>
void asc_copy_l12l0b_trans(T* dst, const T* src, int64_t start, int64_t repeats, int64_t src_stride, int64_t dst_gap,
                           int64_t first, int64_t second, Here here = {}) {
  if (!has(kArch, cap::kTransposingLoadV2))
    return load_cbuf_to_cb_transpose(dst, src, start, repeats, src_stride, dst_gap, first, second, here);
  AscendC::LoadDataWithTranspose(
      pointer::tensor_at<TPosition::B2>(dst), pointer::in_l1(src),
      AscendC::LoadData2dTransposeParamsV2(start, repeats, src_stride, dst_gap, first, second), here);
}

inline void asc_copy_l12l0b_sparse(int8_t* dst, const int8_t* src, const int8_t* indices, int64_t start,
                                   int64_t repeats, Here here = {}) {
  AscendC::LoadDataWithSparse(pointer::tensor_at<TPosition::B2>(dst), pointer::in_l1(src),
                              pointer::in_l1(reinterpret_cast<const uint8_t*>(indices)),
                              AscendC::LoadData2DParams(start, repeats, 1, 0, 0, false, 0), here);
}

// MX scales. `dst` is the address of their operand, divided by 16.

inline void asc_copy_l12l0a_mx(uint64_t dst, const fp8_e8m0_t* src, int64_t x_start, int64_t y_start, int64_t x_step,
                               int64_t y_step, int64_t src_stride, int64_t dst_stride, Here here = {}) {
  issue(isa::LoadScales{isa::scales_of(pointer::address_in_units(Memory::L0A, dst, 16)), pointed_in(Memory::L1, src),
                        x_start, y_start, x_step, y_step, src_stride, dst_stride},
        here);
}

inline void asc_copy_l12l0b_mx(uint64_t dst, const fp8_e8m0_t* src, int64_t x_start, int64_t y_start, int64_t x_step,
                               int64_t y_step, int64_t src_stride, int64_t dst_stride, Here here = {}) {
  issue(isa::LoadScales{isa::scales_of(pointer::address_in_units(Memory::L0B, dst, 16)), pointed_in(Memory::L1, src),
                        x_start, y_start, x_step, y_step, src_stride, dst_stride},
        here);
}

// The registers of 3-D loads

union asc_l13d_fmatrix_config {
  uint64_t config = 0;
  struct {
    uint16_t l1_height, l1_width;
    uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
  };
};

union asc_load3d_v2_config {
  uint64_t config = 1 << 16;
  struct {
    uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1, reserved2 : 39;
  };
};

inline void asc_set_l13d_fmatrix(const asc_l13d_fmatrix_config& map) {
  const uint8_t pads[] = {map.padding_left_size, map.padding_right_size, map.padding_top_size, map.padding_bottom_size};
  AscendC::SetFmatrix(map.l1_height, map.l1_width, pads, AscendC::FmatrixMode::FMATRIX_LEFT);
}

inline void asc_set_l13d_fmatrix_b(const asc_l13d_fmatrix_config& map) {
  const uint8_t pads[] = {map.padding_left_size, map.padding_right_size, map.padding_top_size, map.padding_bottom_size};
  AscendC::SetFmatrix(map.l1_height, map.l1_width, pads, AscendC::FmatrixMode::FMATRIX_RIGHT);
}

/// The 950 keeps the stride of the destination in bits 32 to 47, and its first row above them.
inline void asc_set_l13d_rpt(const asc_load3d_v2_config& repeat, Here here = {}) {
  if (bit_field(repeat.config, 48, 16) != 0)
    fail(here, "unsupported", "ascsim has no first row for the destination of a 3-D load", "move the pointer instead");
  AscendC::SetLoadDataRepeat(AscendC::LoadDataRepeatParam(repeat.rpt_stride, repeat.rpt_time, repeat.rpt_mode,
                                                          bit_field(repeat.config, 32, 16)),
                             here);
}

inline void asc_set_l13d_size(uint32_t bytes, Here here = {}) { AscendC::SetLoadDataBoundary(bytes, here); }

template <class T>
void asc_set_l13d_padding(T value) {
  AscendC::SetLoadDataPaddingValue(value);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
