#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The C API's conversions on pointers.

#include "ascsim/pointer/c_calls.h"

// clang-format off
namespace ascsim::ascendc::builtins {

inline void asc_deq_int322half(half* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_deq_int322half(half* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_deq_int322half_sync(half* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_deq_int322half(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half_rn(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half_rn(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_rn_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half_rna(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half_rna(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_rna_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half_rd(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half_rd(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_rd_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half_ru(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half_ru(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_ru_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half_rz(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half_rz(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_rz_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2half_ro(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ODD, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2half_ro(half* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ODD, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2half_ro_sync(half* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2half_ro(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2bfloat16_rn(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2bfloat16_rn(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2bfloat16_rn_sync(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2bfloat16_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2bfloat16_rna(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block,
                                   int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2bfloat16_rna(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2bfloat16_rna_sync(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2bfloat16_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2bfloat16_rd(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2bfloat16_rd(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2bfloat16_rd_sync(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2bfloat16_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2bfloat16_ru(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2bfloat16_ru(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2bfloat16_ru_sync(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2bfloat16_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2bfloat16_rz(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2bfloat16_rz(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2bfloat16_rz_sync(bfloat16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2bfloat16_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2float_rn(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2float_rn(float* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2float_rn_sync(float* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2float_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2float_rna(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                                int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2float_rna(float* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2float_rna_sync(float* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2float_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2float_rd(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2float_rd(float* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2float_rd_sync(float* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2float_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2float_ru(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2float_ru(float* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2float_ru_sync(float* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2float_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2float_rz(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2float_rz(float* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2float_rz_sync(float* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2float_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int16_rn(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int16_rn(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int16_rn_sync(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int16_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int16_rna(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                                int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int16_rna(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int16_rna_sync(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int16_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int16_rd(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int16_rd(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int16_rd_sync(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int16_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int16_ru(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int16_ru(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int16_ru_sync(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int16_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int16_rz(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int16_rz(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int16_rz_sync(int16_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int16_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int32_rn(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int32_rn(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int32_rn_sync(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int32_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int32_rna(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                                int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int32_rna(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int32_rna_sync(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int32_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int32_rd(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int32_rd(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int32_rd_sync(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int32_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int32_ru(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int32_ru(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int32_ru_sync(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int32_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int32_rz(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int32_rz(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int32_rz_sync(int32_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int32_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int64_rn(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int64_rn(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int64_rn_sync(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int64_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int64_rna(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                                int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int64_rna(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int64_rna_sync(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int64_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int64_rd(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int64_rd(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int64_rd_sync(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int64_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int64_ru(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int64_ru(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int64_ru_sync(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int64_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_float2int64_rz(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_float2int64_rz(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_float2int64_rz_sync(int64_t* dst, const float* src, int64_t count, Here here = {}) {
  asc_float2int64_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2float(float* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2float(float* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2float_sync(float* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2float(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int4(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int4(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int4_sync(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int4(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int4_rn(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int4_rn(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int4_rn_sync(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int4_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int4_rna(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int4_rna(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int4_rna_sync(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int4_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int4_rd(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int4_rd(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int4_rd_sync(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int4_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int4_ru(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int4_ru(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int4_ru_sync(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int4_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int4_rz(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int4_rz(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int4_rz_sync(int4b_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int4_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int8(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int8(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int8_sync(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int8(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int8_rn(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int8_rn(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int8_rn_sync(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int8_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int8_rna(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int8_rna(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int8_rna_sync(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int8_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int8_rd(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int8_rd(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int8_rd_sync(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int8_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int8_ru(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int8_ru(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int8_ru_sync(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int8_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int8_rz(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                             int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int8_rz(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int8_rz_sync(int8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int8_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2uint8(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2uint8(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2uint8_sync(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2uint8(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2uint8_rn(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2uint8_rn(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2uint8_rn_sync(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2uint8_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2uint8_rna(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2uint8_rna(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2uint8_rna_sync(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2uint8_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2uint8_rd(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2uint8_rd(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2uint8_rd_sync(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2uint8_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2uint8_ru(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2uint8_ru(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2uint8_ru_sync(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2uint8_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2uint8_rz(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2uint8_rz(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2uint8_rz_sync(uint8_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2uint8_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int16_rn(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int16_rn(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int16_rn_sync(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int16_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int16_rna(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int16_rna(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int16_rna_sync(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int16_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int16_rd(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int16_rd(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int16_rd_sync(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int16_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int16_ru(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int16_ru(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int16_ru_sync(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int16_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int16_rz(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int16_rz(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int16_rz_sync(int16_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int16_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int32_rn(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int32_rn(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int32_rn_sync(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int32_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int32_rna(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int32_rna(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int32_rna_sync(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int32_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int32_rd(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int32_rd(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int32_rd_sync(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int32_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int32_ru(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int32_ru(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int32_ru_sync(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int32_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_half2int32_rz(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_half2int32_rz(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_half2int32_rz_sync(int32_t* dst, const half* src, int64_t count, Here here = {}) {
  asc_half2int32_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_bfloat162float(float* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_bfloat162float(float* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_bfloat162float_sync(float* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  asc_bfloat162float(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_bfloat162int32_rn(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_bfloat162int32_rn(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_bfloat162int32_rn_sync(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  asc_bfloat162int32_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_bfloat162int32_rna(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block,
                                   int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_bfloat162int32_rna(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_bfloat162int32_rna_sync(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  asc_bfloat162int32_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_bfloat162int32_rd(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_bfloat162int32_rd(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_bfloat162int32_rd_sync(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  asc_bfloat162int32_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_bfloat162int32_ru(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_bfloat162int32_ru(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_bfloat162int32_ru_sync(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  asc_bfloat162int32_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_bfloat162int32_rz(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block,
                                  int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_bfloat162int32_rz(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_bfloat162int32_rz_sync(int32_t* dst, const bfloat16_t* src, int64_t count, Here here = {}) {
  asc_bfloat162int32_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int42half(half* dst, const int4b_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int42half(half* dst, const int4b_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int42half_sync(half* dst, const int4b_t* src, int64_t count, Here here = {}) {
  asc_int42half(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int82half(half* dst, const int8_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int82half(half* dst, const int8_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int82half_sync(half* dst, const int8_t* src, int64_t count, Here here = {}) {
  asc_int82half(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_uint82half(half* dst, const uint8_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_uint82half(half* dst, const uint8_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_uint82half_sync(half* dst, const uint8_t* src, int64_t count, Here here = {}) {
  asc_uint82half(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162half(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162half(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162half_sync(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162half(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162half_rn(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162half_rn(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162half_rn_sync(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162half_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162half_rna(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162half_rna(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162half_rna_sync(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162half_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162half_rd(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162half_rd(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162half_rd_sync(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162half_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162half_ru(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162half_ru(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162half_ru_sync(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162half_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162half_rz(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162half_rz(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162half_rz_sync(half* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162half_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int162float(float* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int162float(float* dst, const int16_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int162float_sync(float* dst, const int16_t* src, int64_t count, Here here = {}) {
  asc_int162float(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322float(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322float(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322float_sync(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322float(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322float_rn(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322float_rn(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322float_rn_sync(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322float_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322float_rna(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                                int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322float_rna(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322float_rna_sync(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322float_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322float_rd(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322float_rd(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322float_rd_sync(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322float_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322float_ru(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322float_ru(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322float_ru_sync(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322float_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322float_rz(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322float_rz(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322float_rz_sync(float* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322float_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322int16(int16_t* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322int16(int16_t* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322int16_sync(int16_t* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322int16(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int322int64(int64_t* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int322int64(int64_t* dst, const int32_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int322int64_sync(int64_t* dst, const int32_t* src, int64_t count, Here here = {}) {
  asc_int322int64(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int642float_rn(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int642float_rn(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int642float_rn_sync(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  asc_int642float_rn(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int642float_rna(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                                int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int642float_rna(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int642float_rna_sync(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  asc_int642float_rna(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int642float_rd(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int642float_rd(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int642float_rd_sync(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  asc_int642float_rd(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int642float_ru(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int642float_ru(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int642float_ru_sync(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  asc_int642float_ru(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int642float_rz(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int642float_rz(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int642float_rz_sync(float* dst, const int64_t* src, int64_t count, Here here = {}) {
  asc_int642float_rz(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

inline void asc_int642int32(int32_t* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::repeated(repeats, here),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void asc_int642int32(int32_t* dst, const int64_t* src, int64_t count, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::first(count, here), {}, here);
}

inline void asc_int642int32_sync(int32_t* dst, const int64_t* src, int64_t count, Here here = {}) {
  asc_int642int32(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
