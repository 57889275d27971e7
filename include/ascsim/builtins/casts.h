#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The builtins for conversions.

#include "ascsim/pointer/vector.h"

// clang-format off
namespace ascsim::ascendc::builtins {

inline void vconv_deq(half* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                      int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16r(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16a(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16f(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16c(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16z(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f16o(half* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ODD, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322bf16r(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322bf16a(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322bf16f(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322bf16c(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322bf16z(bfloat16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f32r(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f32a(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f32f(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f32c(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322f32z(float* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s16r(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s16a(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s16f(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s16c(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s16z(int16_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s32r(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s32a(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s32f(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s32c(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s32z(int32_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s64r(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s64a(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s64f(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s64c(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f322s64z(int64_t* dst, const float* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162f32(float* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s4(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                         int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s4r(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s4a(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s4f(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s4c(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s4z(int4b_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s8(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                         int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s8r(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s8a(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s8f(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s8c(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s8z(int8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162u8(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                         int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162u8r(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162u8a(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162u8f(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162u8c(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162u8z(uint8_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s16r(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s16a(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s16f(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s16c(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s16z(int16_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s32r(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s32a(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s32f(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s32c(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_f162s32z(int32_t* dst, const half* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_bf162f32(float* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_bf162s32r(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_bf162s32a(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_bf162s32f(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_bf162s32c(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_bf162s32z(int32_t* dst, const bfloat16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s42f16(half* dst, const int4b_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                         int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s82f16(half* dst, const int8_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                         int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_u82f16(half* dst, const uint8_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                         int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f16(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f16r(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f16a(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f16f(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f16c(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f16z(half* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s162f32(float* dst, const int16_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322f32(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322f32r(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322f32a(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322f32f(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322f32c(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322f32z(float* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322s16(int16_t* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s322s64(int64_t* dst, const int32_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s642f32r(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_RINT, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s642f32a(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_ROUND, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s642f32f(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_FLOOR, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s642f32c(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_CEIL, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s642f32z(float* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_TRUNC, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

inline void vconv_s642s32(int32_t* dst, const int64_t* src, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::cast(AscendC::RoundMode::CAST_NONE, dst, src, pointer::by_mask_register(repeats),
                {dst_block, src_block, dst_repeat, src_repeat}, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
