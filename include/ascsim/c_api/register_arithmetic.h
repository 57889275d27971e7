#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The C API's calls between registers.

#include "ascsim/c_api/registers.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class T>
[[gnu::always_inline]] inline void asc_abs(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
             Here here = {}) {
  AscendC::Reg::Abs(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_neg(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
             Here here = {}) {
  AscendC::Reg::Neg(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_relu(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::Relu(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_not(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
             Here here = {}) {
  AscendC::Reg::Not(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_exp(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
             Here here = {}) {
  AscendC::Reg::Exp(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_sqrt(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::Sqrt(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_ln(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
            Here here = {}) {
  AscendC::Reg::Ln(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_duplicate(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Duplicate(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_copy(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::Move(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_squeeze(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                 Here here = {}) {
  AscendC::Reg::Squeeze(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_squeeze_with_status(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Squeeze<T, AscendC::Reg::GatherMaskMode::STORE_REG>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_squeeze_v2(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::Squeeze<T, AscendC::Reg::GatherMaskMode::STORE_REG>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_pair_reduce_sum(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                         const vector_bool& mask, Here here = {}) {
  AscendC::Reg::PairReduceElem(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_reduce_max(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::Reduce<AscendC::Reg::ReduceType::MAX>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_reduce_min(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::Reduce<AscendC::Reg::ReduceType::MIN>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_reduce_max_datablock(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                              const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ReduceDataBlock<AscendC::Reg::ReduceType::MAX>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_reduce_min_datablock(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                              const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ReduceDataBlock<AscendC::Reg::ReduceType::MIN>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_ceil(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::Truncate<T, AscendC::RoundMode::CAST_CEIL>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_floor(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
               Here here = {}) {
  AscendC::Reg::Truncate<T, AscendC::RoundMode::CAST_FLOOR>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_rint(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::Truncate<T, AscendC::RoundMode::CAST_RINT>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_round(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
               Here here = {}) {
  AscendC::Reg::Truncate<T, AscendC::RoundMode::CAST_ROUND>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_trunc(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
               Here here = {}) {
  AscendC::Reg::Truncate<T, AscendC::RoundMode::CAST_TRUNC>(dst, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_add(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Add(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_sub(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Sub(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_mul(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Mul(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_div(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Div(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_max(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Max(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_min(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Min(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_and(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::And(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_or(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Or(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_xor(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
             const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Xor(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_prelu(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
               const AscendC::Reg::RegTensor<T>& b, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Prelu(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_madd(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
              const vector_bool& mask, Here here = {}) {
  AscendC::Reg::MulDstAdd(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_abs_sub(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
                 const AscendC::Reg::RegTensor<T>& b, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::AbsSub(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_select(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
                const AscendC::Reg::RegTensor<T>& b, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Select(dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_add_scalar(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value,
                    const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Adds(dst, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_mul_scalar(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value,
                    const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Muls(dst, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_max_scalar(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value,
                    const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Maxs(dst, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_min_scalar(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value,
                    const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Mins(dst, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_leakyrelu(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value,
                   const vector_bool& mask, Here here = {}) {
  AscendC::Reg::LeakyRelu(dst, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_axpy(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value,
              const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Axpy(dst, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_shiftleft_scalar(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, int32_t count,
                          const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ShiftLefts(dst, src, count, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_shiftright_scalar(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src, int32_t count,
                           const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ShiftRights(dst, src, count, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_shiftleft(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                   const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ShiftLeft(dst, src, other, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_shiftright(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                    const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ShiftRight(dst, src, other, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_reduce_sum(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::Reduce(dst, other, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_reduce_sum_datablock(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                              const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ReduceDataBlock(dst, other, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_frequency_histogram_bin0(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                                  const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Histograms<U, T, AscendC::Reg::HistogramsBinType::BIN0, AscendC::Reg::HistogramsType::FREQUENCY>(dst,
                                                                                                                 other,
                                                                                                                 mask,
                                                                                                                 here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_frequency_histogram_bin1(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                                  const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Histograms<U, T, AscendC::Reg::HistogramsBinType::BIN1, AscendC::Reg::HistogramsType::FREQUENCY>(dst,
                                                                                                                 other,
                                                                                                                 mask,
                                                                                                                 here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_cumulative_histogram_bin0(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                                   const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Histograms<U, T, AscendC::Reg::HistogramsBinType::BIN0, AscendC::Reg::HistogramsType::ACCUMULATE>(dst,
                                                                                                                  other,
                                                                                                                  mask,
                                                                                                                  here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_cumulative_histogram_bin1(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                                   const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Histograms<U, T, AscendC::Reg::HistogramsBinType::BIN1, AscendC::Reg::HistogramsType::ACCUMULATE>(dst,
                                                                                                                  other,
                                                                                                                  mask,
                                                                                                                  here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_exp_sub(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                 const AscendC::Reg::RegTensor<U>& other2, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ExpSub(dst, other, other2, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_exp_sub_v2(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other,
                    const AscendC::Reg::RegTensor<U>& other2, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::ExpSub<T, U, AscendC::Reg::RegLayout::ONE>(dst, other, other2, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_muls(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, float factor,
              const vector_bool& mask, Here here = {}) {
  AscendC::Reg::MulsCast(dst, other, factor, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_muls_v2(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, float factor,
                 const vector_bool& mask, Here here = {}) {
  AscendC::Reg::MulsCast<T, U, float, AscendC::Reg::RegLayout::ONE>(dst, other, factor, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_pack(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::Pack(dst, other, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_pack_to_low(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::Pack(dst, other, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_pack_v2(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::Pack<T, U, AscendC::Reg::HighLowPart::HIGHEST>(dst, other, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_pack_to_high(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::Pack<T, U, AscendC::Reg::HighLowPart::HIGHEST>(dst, other, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_unpack_lower(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::UnPack(dst, other, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_unpack_upper(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::UnPack<T, U, AscendC::Reg::HighLowPart::HIGHEST>(dst, other, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_duplicate_scalar(AscendC::Reg::RegTensor<T>& dst, Scalar<T> value, Here here = {}) {
  AscendC::Reg::Duplicate(dst, value, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_arange(AscendC::Reg::RegTensor<T>& dst, Scalar<T> value, Here here = {}) {
  AscendC::Reg::Arange(dst, value, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_arange_descend(AscendC::Reg::RegTensor<T>& dst, Scalar<T> value, Here here = {}) {
  AscendC::Reg::Arange<T, AscendC::Reg::IndexOrder::DECREASE_ORDER>(dst, value, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_duplicate_scalar(AscendC::Reg::RegTensor<T>& dst, Scalar<T> value, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Duplicate(dst, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_unsqueeze(AscendC::Reg::RegTensor<T>& dst, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Unsqueeze(dst, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_gather(AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& src,
                const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::Gather(dst, src, other, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_intlv(AscendC::Reg::RegTensor<T>& dst, AscendC::Reg::RegTensor<T>& dst2, const AscendC::Reg::RegTensor<T>& a,
               const AscendC::Reg::RegTensor<T>& b, Here here = {}) {
  AscendC::Reg::Interleave(dst, dst2, a, b, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_deintlv(AscendC::Reg::RegTensor<T>& dst, AscendC::Reg::RegTensor<T>& dst2, const AscendC::Reg::RegTensor<T>& a,
                 const AscendC::Reg::RegTensor<T>& b, Here here = {}) {
  AscendC::Reg::DeInterleave(dst, dst2, a, b, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_mull(AscendC::Reg::RegTensor<T>& dst, AscendC::Reg::RegTensor<T>& dst2, const AscendC::Reg::RegTensor<T>& a,
              const AscendC::Reg::RegTensor<T>& b, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Mull(dst, dst2, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_add(vector_bool& bits, AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
             const AscendC::Reg::RegTensor<T>& b, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Add(bits, dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_sub(vector_bool& bits, AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
             const AscendC::Reg::RegTensor<T>& b, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Sub(bits, dst, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_addc(vector_bool& bits, AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
              const AscendC::Reg::RegTensor<T>& b, const vector_bool& carry_in, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::AddC(bits, dst, a, b, carry_in, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_subc(vector_bool& bits, AscendC::Reg::RegTensor<T>& dst, const AscendC::Reg::RegTensor<T>& a,
              const AscendC::Reg::RegTensor<T>& b, const vector_bool& carry_in, const vector_bool& mask,
              Here here = {}) {
  AscendC::Reg::SubC(bits, dst, a, b, carry_in, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_lt(vector_bool& bits, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Compare<T, AscendC::CMPMODE::LT>(bits, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_gt(vector_bool& bits, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Compare<T, AscendC::CMPMODE::GT>(bits, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_eq(vector_bool& bits, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Compare<T, AscendC::CMPMODE::EQ>(bits, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_le(vector_bool& bits, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Compare<T, AscendC::CMPMODE::LE>(bits, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_ge(vector_bool& bits, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Compare<T, AscendC::CMPMODE::GE>(bits, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_ne(vector_bool& bits, const AscendC::Reg::RegTensor<T>& a, const AscendC::Reg::RegTensor<T>& b,
            const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Compare<T, AscendC::CMPMODE::NE>(bits, a, b, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_lt_scalar(vector_bool& bits, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Compares<T, AscendC::CMPMODE::LT>(bits, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_gt_scalar(vector_bool& bits, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Compares<T, AscendC::CMPMODE::GT>(bits, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_eq_scalar(vector_bool& bits, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Compares<T, AscendC::CMPMODE::EQ>(bits, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_le_scalar(vector_bool& bits, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Compares<T, AscendC::CMPMODE::LE>(bits, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_ge_scalar(vector_bool& bits, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Compares<T, AscendC::CMPMODE::GE>(bits, src, value, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_ne_scalar(vector_bool& bits, const AscendC::Reg::RegTensor<T>& src, Scalar<T> value, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Compares<T, AscendC::CMPMODE::NE>(bits, src, value, mask, here);
}

[[gnu::always_inline]] inline void asc_and(vector_bool& bits, const vector_bool& p, const vector_bool& q, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::And(bits, p, q, mask, here);
}

[[gnu::always_inline]] inline void asc_or(vector_bool& bits, const vector_bool& p, const vector_bool& q, const vector_bool& mask,
                   Here here = {}) {
  AscendC::Reg::Or(bits, p, q, mask, here);
}

[[gnu::always_inline]] inline void asc_xor(vector_bool& bits, const vector_bool& p, const vector_bool& q, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::Xor(bits, p, q, mask, here);
}

[[gnu::always_inline]] inline void asc_select(vector_bool& bits, const vector_bool& p, const vector_bool& q, const vector_bool& mask,
                       Here here = {}) {
  AscendC::Reg::Select(bits, p, q, mask, here);
}

[[gnu::always_inline]] inline void asc_not(vector_bool& bits, const vector_bool& p, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Not(bits, p, mask, here);
}

[[gnu::always_inline]] inline void asc_copy(vector_bool& bits, const vector_bool& p, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Move(bits, p, mask, here);
}

[[gnu::always_inline]] inline void asc_copy(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::Move(bits, p, here);
}

[[gnu::always_inline]] inline void asc_pack(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::Pack(bits, p, here);
}

[[gnu::always_inline]] inline void asc_pack_to_low(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::Pack(bits, p, here);
}

[[gnu::always_inline]] inline void asc_pack_v2(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::Pack<AscendC::Reg::HighLowPart::HIGHEST>(bits, p, here);
}

[[gnu::always_inline]] inline void asc_pack_to_high(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::Pack<AscendC::Reg::HighLowPart::HIGHEST>(bits, p, here);
}

[[gnu::always_inline]] inline void asc_unpack_lower(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::UnPack(bits, p, here);
}

[[gnu::always_inline]] inline void asc_unpack_upper(vector_bool& bits, const vector_bool& p, Here here = {}) {
  AscendC::Reg::UnPack<AscendC::Reg::HighLowPart::HIGHEST>(bits, p, here);
}

[[gnu::always_inline]] inline void asc_intlv_b8(vector_bool& bits, vector_bool& bits2, const vector_bool& p, const vector_bool& q,
                         Here here = {}) {
  AscendC::Reg::Interleave<uint8_t>(bits, bits2, p, q, here);
}

[[gnu::always_inline]] inline void asc_deintlv_b8(vector_bool& bits, vector_bool& bits2, const vector_bool& p, const vector_bool& q,
                           Here here = {}) {
  AscendC::Reg::DeInterleave<uint8_t>(bits, bits2, p, q, here);
}

[[gnu::always_inline]] inline void asc_intlv_b16(vector_bool& bits, vector_bool& bits2, const vector_bool& p, const vector_bool& q,
                          Here here = {}) {
  AscendC::Reg::Interleave<uint16_t>(bits, bits2, p, q, here);
}

[[gnu::always_inline]] inline void asc_deintlv_b16(vector_bool& bits, vector_bool& bits2, const vector_bool& p, const vector_bool& q,
                            Here here = {}) {
  AscendC::Reg::DeInterleave<uint16_t>(bits, bits2, p, q, here);
}

[[gnu::always_inline]] inline void asc_intlv_b32(vector_bool& bits, vector_bool& bits2, const vector_bool& p, const vector_bool& q,
                          Here here = {}) {
  AscendC::Reg::Interleave<uint32_t>(bits, bits2, p, q, here);
}

[[gnu::always_inline]] inline void asc_deintlv_b32(vector_bool& bits, vector_bool& bits2, const vector_bool& p, const vector_bool& q,
                            Here here = {}) {
  AscendC::Reg::DeInterleave<uint32_t>(bits, bits2, p, q, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
