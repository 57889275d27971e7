#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The C API's conversions between registers.

#include "ascsim/c_api/registers.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class = void>
void asc_float2half_rn(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rn_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rn_sat(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rn_sat_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rna(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rna_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rna_sat(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rna_sat_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rd(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rd_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rd_sat(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rd_sat_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ru(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ru_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ru_sat(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ru_sat_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rz(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rz_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rz_sat(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_rz_sat_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ro(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ODD, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ro_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ODD, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ro_sat(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ODD, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2half_ro_sat_v2(vector_half& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ODD, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rn(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rn_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rn_sat(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rn_sat_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rna(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rna_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rna_sat(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rna_sat_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                                   Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rd(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rd_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rd_sat(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rd_sat_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_ru(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_ru_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_ru_sat(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_ru_sat_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rz(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rz_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rz_sat(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2bfloat16_rz_sat_v2(vector_bfloat16_t& dst, const vector_float& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rn(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rn_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rn_sat(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rn_sat_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rna(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rna_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rna_sat(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rna_sat_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rd(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rd_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rd_sat(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rd_sat_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_ru(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_ru_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_ru_sat(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_ru_sat_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rz(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rz_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rz_sat(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int16_rz_sat_v2(vector_int16_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rn(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rn_sat(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rna(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rna_sat(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rd(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rd_sat(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_ru(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_ru_sat(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rz(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int32_rz_sat(vector_int32_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rn(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rn_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rn_sat(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rn_sat_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rna(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rna_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rna_sat(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rna_sat_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rd(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rd_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rd_sat(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rd_sat_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_ru(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_ru_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_ru_sat(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_ru_sat_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rz(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rz_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rz_sat(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2int64_rz_sat_v2(vector_int64_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_v2(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_v3(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_v4(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_sat(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_sat_v2(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_sat_v3(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2e4m3_rn_sat_v4(vector_fp8_e4m3fn_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_v2(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_v3(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_v4(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_sat(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_sat_v2(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_sat_v3(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2e5m2_rn_sat_v4(vector_fp8_e5m2_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_v2(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_v3(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_v4(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_sat(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_sat_v2(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_sat_v3(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rna_sat_v4(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_v2(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_v3(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_v4(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_sat(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_sat_v2(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_sat_v3(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_float2hif8_rh_sat_v4(vector_hifloat8_t& dst, const vector_float& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2bfloat16_rn(vector_bfloat16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2bfloat16_rna(vector_bfloat16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2bfloat16_rd(vector_bfloat16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2bfloat16_ru(vector_bfloat16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2bfloat16_rz(vector_bfloat16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2float(vector_float& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2float_v2(vector_float& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_sat(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_sat_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_sat_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rn_sat_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_sat(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_sat_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_sat_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rna_sat_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_sat(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_sat_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_sat_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rd_sat_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_sat(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_sat_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_sat_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_ru_sat_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_sat(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_sat_v2(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_sat_v3(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_half2int4x2_rz_sat_v4(vector_int4x2_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rn(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rn_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rn_sat(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rn_sat_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rna(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rna_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rna_sat(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rna_sat_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rd(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rd_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rd_sat(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rd_sat_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_ru(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_ru_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_ru_sat(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_ru_sat_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rz(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rz_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rz_sat(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int8_rz_sat_v2(vector_int8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rn(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rn_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rn_sat(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rn_sat_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rna(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rna_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rna_sat(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rna_sat_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rd(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rd_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rd_sat(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rd_sat_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_ru(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_ru_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_ru_sat(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_ru_sat_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rz(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rz_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rz_sat(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2uint8_rz_sat_v2(vector_uint8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rn(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rn_sat(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rna(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rna_sat(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rd(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rd_sat(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_ru(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_ru_sat(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rz(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int16_rz_sat(vector_int16_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rn(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rn_v2(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rna(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rna_v2(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rd(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rd_v2(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_ru(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_ru_v2(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rz(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2int32_rz_v2(vector_int32_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rna(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rna_v2(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rna_sat(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rna_sat_v2(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rh(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rh_v2(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rh_sat(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_half2hif8_rh_sat_v2(vector_hifloat8_t& dst, const vector_half& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_HYBRID, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rn(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rn_sat(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rna(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rna_sat(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rd(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rd_sat(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_ru(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_ru_sat(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rz(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162half_rz_sat(vector_half& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162float(vector_float& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162float_v2(vector_float& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rn(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rn_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rn_sat(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rn_sat_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rna(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rna_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rna_sat(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rna_sat_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                   Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rd(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rd_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rd_sat(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rd_sat_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_ru(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_ru_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_ru_sat(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_ru_sat_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rz(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rz_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rz_sat(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162int32_rz_sat_v2(vector_int32_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                  Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rn(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rn_v2(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rn_v3(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rn_v4(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rna(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                             Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rna_v2(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rna_v3(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rna_v4(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rd(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rd_v2(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rd_v3(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rd_v4(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_ru(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_ru_v2(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_ru_v3(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_ru_v4(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rz(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rz_v2(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rz_v3(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e2m1x2_rz_v4(vector_fp4x2_e2m1_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rn(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rn_v2(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rn_v3(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rn_v4(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rna(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                             Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rna_v2(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rna_v3(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rna_v4(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                                Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rd(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rd_v2(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rd_v3(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rd_v4(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_ru(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_ru_v2(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_ru_v3(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_ru_v4(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rz(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rz_v2(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rz_v3(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_bfloat162e1m2x2_rz_v4(vector_fp4x2_e1m2_t& dst, const vector_bfloat16_t& src, const vector_bool& mask,
                               Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_e4m32float(vector_float& dst, const vector_fp8_e4m3fn_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_e4m32float_v2(vector_float& dst, const vector_fp8_e4m3fn_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_e4m32float_v3(vector_float& dst, const vector_fp8_e4m3fn_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_e4m32float_v4(vector_float& dst, const vector_fp8_e4m3fn_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_e5m22float(vector_float& dst, const vector_fp8_e5m2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_e5m22float_v2(vector_float& dst, const vector_fp8_e5m2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_e5m22float_v3(vector_float& dst, const vector_fp8_e5m2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_e5m22float_v4(vector_float& dst, const vector_fp8_e5m2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_hif82half(vector_half& dst, const vector_hifloat8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_hif82half_v2(vector_half& dst, const vector_hifloat8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_hif82float(vector_float& dst, const vector_hifloat8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_hif82float_v2(vector_float& dst, const vector_hifloat8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_hif82float_v3(vector_float& dst, const vector_hifloat8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_hif82float_v4(vector_float& dst, const vector_hifloat8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_e2m1x22bfloat16(vector_bfloat16_t& dst, const vector_fp4x2_e2m1_t& src, const vector_bool& mask,
                         Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_e2m1x22bfloat16_v2(vector_bfloat16_t& dst, const vector_fp4x2_e2m1_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_e2m1x22bfloat16_v3(vector_bfloat16_t& dst, const vector_fp4x2_e2m1_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_e2m1x22bfloat16_v4(vector_bfloat16_t& dst, const vector_fp4x2_e2m1_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_e1m2x22bfloat16(vector_bfloat16_t& dst, const vector_fp4x2_e1m2_t& src, const vector_bool& mask,
                         Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_e1m2x22bfloat16_v2(vector_bfloat16_t& dst, const vector_fp4x2_e1m2_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_e1m2x22bfloat16_v3(vector_bfloat16_t& dst, const vector_fp4x2_e1m2_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_e1m2x22bfloat16_v4(vector_bfloat16_t& dst, const vector_fp4x2_e1m2_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22int16(vector_int16_t& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22int16_v2(vector_int16_t& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22int16_v3(vector_int16_t& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22int16_v4(vector_int16_t& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22half(vector_half& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22half_v2(vector_half& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22half_v3(vector_half& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22half_v4(vector_half& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22bfloat16(vector_bfloat16_t& dst, const vector_int4x2_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22bfloat16_v2(vector_bfloat16_t& dst, const vector_int4x2_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22bfloat16_v3(vector_bfloat16_t& dst, const vector_int4x2_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_int4x22bfloat16_v4(vector_bfloat16_t& dst, const vector_int4x2_t& src, const vector_bool& mask,
                            Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int82half(vector_half& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int82half_v2(vector_half& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int82int16(vector_int16_t& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int82int16_v2(vector_int16_t& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int82int32(vector_int32_t& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int82int32_v2(vector_int32_t& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int82int32_v3(vector_int32_t& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_int82int32_v4(vector_int32_t& dst, const vector_int8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_uint82half(vector_half& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint82half_v2(vector_half& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint82uint16(vector_uint16_t& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint82uint16_v2(vector_uint16_t& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint82uint32(vector_uint32_t& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint82uint32_v2(vector_uint32_t& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint82uint32_v3(vector_uint32_t& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 2>(dst, src, mask, here);
}

template <class = void>
void asc_uint82uint32_v4(vector_uint32_t& dst, const vector_uint8_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int162half_rn(vector_half& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162half_rna(vector_half& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162half_rd(vector_half& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162half_ru(vector_half& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162half_rz(vector_half& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162float(vector_float& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162float_v2(vector_float& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int162int32(vector_int32_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162int32_v2(vector_int32_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int162uint32(vector_uint32_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162uint32_v2(vector_uint32_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int162uint8(vector_uint8_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162uint8_v2(vector_uint8_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int162uint8_sat(vector_uint8_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int162uint8_sat_v2(vector_uint8_t& dst, const vector_int16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint162uint8(vector_uint8_t& dst, const vector_uint16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint162uint8_v2(vector_uint8_t& dst, const vector_uint16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint162uint8_sat(vector_uint8_t& dst, const vector_uint16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint162uint8_sat_v2(vector_uint8_t& dst, const vector_uint16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint162uint32(vector_uint32_t& dst, const vector_uint16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint162uint32_v2(vector_uint32_t& dst, const vector_uint16_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322float_rn(vector_float& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322float_rna(vector_float& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322float_rd(vector_float& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322float_ru(vector_float& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322float_rz(vector_float& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_v2(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_v3(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_v4(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_sat(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_sat_v2(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_sat_v3(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint8_sat_v4(vector_uint8_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_int322int16(vector_int16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322int16_v2(vector_int16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322int16_sat(vector_int16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322int16_sat_v2(vector_int16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint16(vector_uint16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint16_v2(vector_uint16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint16_sat(vector_uint16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322uint16_sat_v2(vector_uint16_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int322int64(vector_int64_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int322int64_v2(vector_int64_t& dst, const vector_int32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_v2(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_v3(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_v4(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_sat(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_sat_v2(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_sat_v3(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 2>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint8_sat_v4(vector_uint8_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 3>(dst, src, mask, here);
}

template <class = void>
void asc_uint322int16(vector_int16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint322int16_v2(vector_int16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint322int16_sat(vector_int16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint322int16_sat_v2(vector_int16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint16(vector_uint16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint16_v2(vector_uint16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint16_sat(vector_uint16_t& dst, const vector_uint32_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_uint322uint16_sat_v2(vector_uint16_t& dst, const vector_uint32_t& src, const vector_bool& mask,
                              Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rn(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rn_v2(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_RINT, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rna(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rna_v2(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_ROUND, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rd(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rd_v2(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_FLOOR, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_ru(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_ru_v2(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_CEIL, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rz(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642float_rz_v2(vector_float& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_TRUNC, AscendC::Reg::SatMode::UNKNOWN, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642int32(vector_int32_t& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642int32_v2(vector_int32_t& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::NO_SAT, 1>(dst, src, mask, here);
}

template <class = void>
void asc_int642int32_sat(vector_int32_t& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 0>(dst, src, mask, here);
}

template <class = void>
void asc_int642int32_sat_v2(vector_int32_t& dst, const vector_int64_t& src, const vector_bool& mask, Here here = {}) {
  c_registers::convert<AscendC::RoundMode::CAST_NONE, AscendC::Reg::SatMode::SAT, 1>(dst, src, mask, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
