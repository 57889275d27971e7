#pragma once

// The C API's copies into and out of L1, but for the loads into L0. A size is in bytes.

#include "ascsim/builtins/copy.h"
#include "ascsim/builtins/cube.h"
#include "ascsim/detail/platform/capabilities/c_api.h"

namespace ascsim::ascendc::builtins {

// From GM

inline void asc_copy_gm2l1(void* dst, const void* src, uint32_t size, Here here = {}) {
  pointer::copy_blocks(Memory::L1, dst, Memory::GM, src, size, here);
}

/// Pointers to `void` move bursts of blocks, and others move fractals.
template <class T>
void asc_copy_gm2l1(T* dst, const T* src, int64_t bursts_or_start, int64_t blocks_or_repeats, int64_t src_step,
                    int64_t dst_gap, Here here = {}) {
  require(cap::kCopiesWithGaps, here);
  if constexpr (std::is_void_v<T>) {
    copy_gm_to_cbuf(dst, src, 0, bursts_or_start, blocks_or_repeats, src_step, dst_gap, PAD_NONE, here);
  } else {
    load_gm_to_cbuf(dst, src, bursts_or_start, blocks_or_repeats, src_step, dst_gap, 0, inc, here);
  }
}

/// The strides count blocks.
inline void asc_copy_gm2l1(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t pad_mode,
                           int64_t src_stride, int64_t dst_stride, Here here = {}) {
  require(cap::kCopiesWithStrides, here);
  const auto gap = [&](const char* name, int64_t stride) {
    if (bursts > 1) require_range(name, stride, blocks, blocks + isa::kMax16, here);
    return bursts > 1 ? stride - blocks : 0;
  };
  copy_gm_to_cbuf(dst, src, 0, bursts, blocks, gap("src_stride", src_stride), gap("dst_stride", dst_stride),
                  static_cast<pad_t>(pad_mode != 0), here);
}

/// The length and the strides count bytes.
template <class T>
void asc_copy_gm2l1_align(T* dst, const T* src, int64_t bursts, int64_t bytes, int64_t left_pad, int64_t right_pad,
                          bool pads_with_value, pointer::L2CacheControl cache, int64_t src_stride, int64_t dst_stride,
                          Here here = {}) {
  constexpr Dtype kMoved = pointer::moved_dtype<T>();
  const isa::Address to = pointed_in(Memory::L1, dst), from = pointer::in_gm(src, cache);
  isa::CopyPad load = pointer::padded_bursts(to, from, kMoved, bursts, bytes, left_pad, right_pad);
  load.has_pad_value = pads_with_value;
  load.pad_value = wrap(kMoved, modes().l1_pad_value);
  const CopyLoops& loops = modes().loads_to_l1;
  for (int64_t outer = 0; outer < (loops.is_on ? loops.sizes[1] : 1); ++outer) {
    for (int64_t inner = 0; inner < (loops.is_on ? loops.sizes[0] : 1); ++inner) {
      load.src = from + (inner * loops.src_strides[0] + outer * loops.src_strides[1]);
      load.dst = to + (inner * loops.dst_strides[0] + outer * loops.dst_strides[1]);
      pointer::copy_with_strides(load, src_stride, dst_stride, here);
    }
  }
}

inline void asc_set_gm2l1_pad(uint32_t bits) { modes().l1_pad_value = bits; }

inline void asc_set_gm2l1_loop_size(int64_t inner, int64_t outer, Here here = {}) {
  pointer::set_loop_sizes(modes().loads_to_l1, inner, outer, here);
}

inline void asc_set_gm2l1_loop1_stride(int64_t src_stride, int64_t dst_stride, Here here = {}) {
  pointer::set_loop_strides(modes().loads_to_l1, 0, src_stride, dst_stride, here);
}

inline void asc_set_gm2l1_loop2_stride(int64_t src_stride, int64_t dst_stride, Here here = {}) {
  pointer::set_loop_strides(modes().loads_to_l1, 1, src_stride, dst_stride, here);
}

// From GM to the NZ layout

/// With the fields of `Nd2NzParams`.
template <class T>
void asc_copy_gm2l1_nd2nz(T* dst, const T* src, int64_t matrices, int64_t rows, int64_t columns, int64_t src_matrix,
                          int64_t src_row, int64_t dst_group, int64_t dst_row, int64_t dst_matrix, Here here = {}) {
  require(cap::kCopiesWithGaps, here);
  issue(isa::CopyNdToNz{pointed_in(Memory::L1, dst), pointer::in_gm(src), pointer::moved_dtype<T>(), matrices, rows,
                        columns, src_matrix, src_row, dst_group, dst_row, dst_matrix},
        here);
}

inline void asc_set_gm2l1_nz_para(uint64_t layout) {
  modes().has_nz_layout = true;
  modes().nz_layout = layout;
}

template <class T>
void asc_copy_gm2l1_nd2nz(T* dst, const T* src, int64_t src_pitch_bytes, pointer::L2CacheControl cache, int64_t rows,
                          int64_t columns, int64_t src_matrix_bytes, bool has_small_c0, Here here = {}) {
  require(cap::kCopiesWithStrides, here);
  pointer::copy_to_nz_by_register({.dst = pointed_in(Memory::L1, dst),
                                   .src = pointer::in_gm(src, cache),
                                   .dtype = pointer::moved_dtype<T>(),
                                   .rows = rows,
                                   .columns = columns,
                                   .src_is_column_major = false,
                                   .has_small_c0 = has_small_c0},
                                  src_pitch_bytes, src_matrix_bytes, here);
}

template <class T>
void asc_copy_gm2l1_dn2nz(T* dst, const T* src, int64_t src_pitch_bytes, pointer::L2CacheControl cache, int64_t rows,
                          int64_t columns, int64_t src_matrix_bytes, bool has_small_c0, Here here = {}) {
  require(cap::kCopiesWithStrides, here);
  pointer::copy_to_nz_by_register({.dst = pointed_in(Memory::L1, dst),
                                   .src = pointer::in_gm(src, cache),
                                   .dtype = pointer::moved_dtype<T>(),
                                   .rows = rows,
                                   .columns = columns,
                                   .src_is_column_major = true,
                                   .has_small_c0 = has_small_c0},
                                  src_pitch_bytes, src_matrix_bytes, here);
}

// Out of L1

inline void asc_copy_l12gm(void* dst, const void* src, int64_t bursts, int64_t blocks, int64_t src_gap, int64_t dst_gap,
                           Here here = {}) {
  copy_cbuf_to_gm(dst, src, 0, bursts, blocks, src_gap, dst_gap, here);
}

inline void asc_copy_l12ub(void* dst, const void* src, bool sub_block, int64_t bursts, int64_t blocks, int64_t src_gap,
                           int64_t dst_gap, Here here = {}) {
  isa::Address to = pointed_in(Memory::UB, dst);
  to.sub_block = sub_block;
  copy(to, pointed_in(Memory::L1, src), Dtype::U8, {bursts, blocks, src_gap, dst_gap}, here);
}

/// The length and the gap in the bias table count 64 bytes on A2, and 32 on the 950.
template <class T>
void asc_copy_l12bt(uint64_t dst, const T* src, bool widens, int64_t bursts, int64_t units, int64_t src_gap,
                    int64_t dst_gap, Here here = {}) {
  pointer::load_bias(dst, src, widens, {bursts, units, src_gap, dst_gap}, here);
}

template <class T>
void asc_copy_l12bt(uint64_t dst, const T* src, uint32_t size, Here here = {}) {
  const bool widens = bit_width(pointer::moved_dtype<T>()) == 16;
  pointer::load_bias(dst, src, widens, {1, round_up(size, 64) / isa::LoadBias::unit_bytes(kArch)}, here);
}

/// The length and the gap in the fixpipe buffer count 128 bytes on A2, and 64 on the 950.
inline void asc_copy_l12fb(void* dst, const void* src, int64_t bursts, int64_t units, int64_t src_gap, int64_t dst_gap,
                           Here here = {}) {
  constexpr int64_t kBlocks = ByArch{4, 2}[kArch];
  issue(isa::Copy{pointed_in(Memory::FB, dst), pointed_in(Memory::L1, src), Dtype::U8, bursts, units * kBlocks, src_gap,
                  dst_gap * kBlocks},
        here);
}

inline void asc_copy_l12fb(void* dst, const void* src, uint32_t size, Here here = {}) {
  asc_copy_l12fb(dst, src, 1, ceil_div(size, ByArch{128, 64}[kArch]), 0, 0, here);
}

// Filling

union asc_fill_value_config {
  uint64_t config = 0;
  struct {
    uint64_t repeat : 15, reserved1 : 1, blk_num : 15, reserved2 : 1, dst_gap : 15, reserved3 : 17;
  };
};

template <class Value>
void asc_fill_l1(void* dst, Value value, const asc_fill_value_config& config, Here here = {}) {
  pointer::fill(Memory::L1, dst, config.config, value, here);
}

template <class Value>
void asc_fill_l0a(void* dst, Value value, const asc_fill_value_config& config, Here here = {}) {
  pointer::fill(Memory::L0A, dst, config.config, value, here);
}

template <class Value>
void asc_fill_l0b(void* dst, Value value, const asc_fill_value_config& config, Here here = {}) {
  pointer::fill(Memory::L0B, dst, config.config, value, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
