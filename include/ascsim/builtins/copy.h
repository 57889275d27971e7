#pragma once

// The builtins that copy bursts. Their lengths and gaps are those of `DataCopy` and `DataCopyPad`. The argument
// `stream` chooses how the chip translates addresses, which changes no result.

#include "ascsim/pointer/copy.h"

namespace ascsim::ascendc::builtins {

inline void copy_gm_to_ubuf(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t blocks,
                            int64_t src_gap, int64_t dst_gap, Here here = {}) {
  pointer::copy_blocks(Memory::UB, dst, Memory::GM, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void copy_ubuf_to_gm(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t blocks,
                            int64_t src_gap, int64_t dst_gap, Here here = {}) {
  pointer::copy_blocks(Memory::GM, dst, Memory::UB, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void copy_ubuf_to_ubuf(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t blocks,
                              int64_t src_gap, int64_t dst_gap, Here here = {}) {
  pointer::copy_blocks(Memory::UB, dst, Memory::UB, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void copy_ubuf_to_cbuf(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t blocks,
                              int64_t src_gap, int64_t dst_gap, Here here = {}) {
  pointer::copy_blocks(Memory::L1, dst, Memory::UB, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void copy_gm_to_cbuf(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t blocks,
                            int64_t src_gap, int64_t dst_gap, pad_t pad = PAD_NONE, Here here = {}) {
  if (pad != PAD_NONE) fail(here, "unsupported", "ascsim has no padding of channels in a copy", "pass PAD_NONE");
  pointer::copy_blocks(Memory::L1, dst, Memory::GM, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void copy_cbuf_to_gm(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t blocks,
                            int64_t src_gap, int64_t dst_gap, Here here = {}) {
  pointer::copy_blocks(Memory::GM, dst, Memory::L1, src, {bursts, blocks, src_gap, dst_gap}, here);
}

inline void copy_cbuf_to_fbuf(void* dst, const void* src, int64_t bursts, int64_t units, int64_t src_gap,
                              int64_t dst_gap, Here here = {}) {
  pointer::copy_blocks(Memory::FB, dst, Memory::L1, src, {bursts, units, src_gap, dst_gap}, here);
}

// Bursts of any length. The name gives the width of the elements that pads count.

inline void set_mov_pad_val(uint64_t bits) { AscendC::SetPadValue(bits); }

inline void copy_gm_to_ubuf_align_b8(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t bytes,
                                     int64_t left_pad, int64_t right_pad, int64_t src_gap, int64_t dst_gap,
                                     Here here = {}) {
  pointer::load_with_gaps(Dtype::U8, dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad, here);
}

inline void copy_ubuf_to_gm_align_b8(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t bytes,
                                     int64_t left_pad, int64_t right_pad, int64_t src_gap, int64_t dst_gap,
                                     Here here = {}) {
  pointer::store_with_gaps(Dtype::U8, dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad, here);
}

inline void copy_gm_to_ubuf_align_b16(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t bytes,
                                      int64_t left_pad, int64_t right_pad, int64_t src_gap, int64_t dst_gap,
                                      Here here = {}) {
  pointer::load_with_gaps(Dtype::U16, dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad, here);
}

inline void copy_ubuf_to_gm_align_b16(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t bytes,
                                      int64_t left_pad, int64_t right_pad, int64_t src_gap, int64_t dst_gap,
                                      Here here = {}) {
  pointer::store_with_gaps(Dtype::U16, dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad, here);
}

inline void copy_gm_to_ubuf_align_b32(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t bytes,
                                      int64_t left_pad, int64_t right_pad, int64_t src_gap, int64_t dst_gap,
                                      Here here = {}) {
  pointer::load_with_gaps(Dtype::U32, dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad, here);
}

inline void copy_ubuf_to_gm_align_b32(void* dst, const void* src, int64_t /*stream*/, int64_t bursts, int64_t bytes,
                                      int64_t left_pad, int64_t right_pad, int64_t src_gap, int64_t dst_gap,
                                      Here here = {}) {
  pointer::store_with_gaps(Dtype::U32, dst, src, {bursts, bytes, src_gap, dst_gap}, left_pad, right_pad, here);
}

// From rows to the NZ layout, with the fields of `Nd2NzParams`.

inline void copy_gm_to_cbuf_multi_nd2nz_b8(void* dst, const void* src, int64_t /*stream*/, int64_t matrices,
                                           int64_t rows, int64_t columns, int64_t src_matrix, int64_t src_row,
                                           int64_t dst_group, int64_t dst_row, int64_t dst_matrix, Here here = {}) {
  issue(isa::CopyNdToNz{pointed_in(Memory::L1, dst), pointer::in_gm(src), Dtype::U8, matrices, rows, columns,
                        src_matrix, src_row, dst_group, dst_row, dst_matrix},
        here);
}

inline void copy_gm_to_cbuf_multi_nd2nz_b16(void* dst, const void* src, int64_t /*stream*/, int64_t matrices,
                                            int64_t rows, int64_t columns, int64_t src_matrix, int64_t src_row,
                                            int64_t dst_group, int64_t dst_row, int64_t dst_matrix, Here here = {}) {
  issue(isa::CopyNdToNz{pointed_in(Memory::L1, dst), pointer::in_gm(src), Dtype::U16, matrices, rows, columns,
                        src_matrix, src_row, dst_group, dst_row, dst_matrix},
        here);
}

inline void copy_gm_to_cbuf_multi_nd2nz_b32s(void* dst, const void* src, int64_t /*stream*/, int64_t matrices,
                                             int64_t rows, int64_t columns, int64_t src_matrix, int64_t src_row,
                                             int64_t dst_group, int64_t dst_row, int64_t dst_matrix, Here here = {}) {
  issue(isa::CopyNdToNz{pointed_in(Memory::L1, dst), pointer::in_gm(src), Dtype::U32, matrices, rows, columns,
                        src_matrix, src_row, dst_group, dst_row, dst_matrix},
        here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
