#pragma once

// Conversions between registers.

#include "ascsim/reg/arithmetic.h"

namespace AscendC::Reg {

enum class SatMode : int8_t { UNKNOWN = -1, NO_SAT, SAT };

struct CastTrait {
  RegLayout layoutMode = RegLayout::UNKNOWN;
  SatMode satMode = SatMode::UNKNOWN;
  MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
  RoundMode roundMode = RoundMode::UNKNOWN;
};
inline constexpr CastTrait castTrait;

}  // namespace AscendC::Reg

namespace AscendC {

// The vendor's examples use these two, which no page describes. Their names spell their fields.
inline constexpr Reg::CastTrait layoutZMrgZ{Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN, Reg::MaskMergeMode::ZEROING,
                                            RoundMode::UNKNOWN};
inline constexpr Reg::CastTrait LayoutZMrgZRndRSatNS{Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                                     Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

}  // namespace AscendC

namespace ascsim::registers {

/// The dtypes that one call makes of a dtype.
constexpr DtypeSet results_of_cast(Dtype from) {
  using enum Dtype;
  switch (from) {
    case I4:
      return {I16, F16, BF16};
    case I8:
      return {I16, F16, I32};
    case U8:
      return {U16, F16, U32};
    case I16:
      return {I4, U8, F16, I32, U32, F32};
    case U16:
      return {U8, U32};
    case I32:
      return {U8, I16, U16, F32, I64};
    case U32:
      return {U8, I16, U16};
    case I64:
      return {I32, F32};
    case F16:
      return {I4, I8, U8, HiF8, I16, BF16, I32, F32};
    case BF16:
      return {F4E2M1, F4E1M2, F8E8M0, F16, I32, F32};
    case F32:
      return {HiF8, F8E5M2, F8E4M3, I16, F16, BF16, I32, I64};
    case HiF8:
      return {F16, F32};
    case F8E4M3:
    case F8E5M2:
      return {F32};
    case F8E8M0:
    case F4E2M1:
    case F4E1M2:
      return {BF16};
    default:
      return {};
  }
}

constexpr bool rounds_to_nearest_or_directed(AscendC::RoundMode mode) {
  return mode >= AscendC::RoundMode::CAST_RINT && mode <= AscendC::RoundMode::CAST_TRUNC;
}

/// A conversion that is exact ignores its mode, and kernels give it any.
constexpr bool takes_mode(Dtype to, Dtype from, AscendC::RoundMode mode) {
  using enum AscendC::RoundMode;
  if (to == Dtype::HiF8) return mode == CAST_ROUND || mode == CAST_HYBRID;
  if (kFp8.contains(to)) return mode == CAST_RINT;
  if (is_float(from) && !is_float(to)) return rounds_to_nearest_or_directed(mode);
  return mode != CAST_HYBRID && (mode != CAST_ODD || to == Dtype::F16 || bit_width(to) > bit_width(from));
}

constexpr Rounding rounding_of(AscendC::RoundMode mode) {
  return mode <= AscendC::RoundMode::CAST_NONE ? Rounding::NearestEven
                                               : static_cast<Rounding>(static_cast<int>(mode) - 1);
}

template <class U, class V, AscendC::Reg::CastTrait kTrait>
ASCSIM_REG_CALL void cast(U& dst, const V& src, const Mask& mask, Here here) {
  constexpr Dtype kTo = kDtypeOf<U>, kFrom = kDtypeOf<V>;
  static_assert(results_of_cast(kFrom).contains(kTo), "no one call converts between these dtypes");
  static_assert(takes_mode(kTo, kFrom, kTrait.roundMode), "this conversion does not take that RoundMode");
  static_assert(kTrait.mrgMode != AscendC::Reg::MaskMergeMode::MERGING, "Cast does not take MERGING");
  constexpr int kPlaces =
      bit_width(kTo) > bit_width(kFrom) ? bit_width(kTo) / bit_width(kFrom) : bit_width(kFrom) / bit_width(kTo);
  constexpr int kLayout = kPlaces == 1 || IsPair<U> || IsPair<V> ? 0 : static_cast<int>(kTrait.layoutMode);
  static_assert(kLayout >= 0 && kLayout < kPlaces,
                "between widths, Cast needs RegLayout::ZERO or ONE; for a ratio of four, also TWO or THREE");
  constexpr Conversion kHow{kTo, kFrom, rounding_of(kTrait.roundMode),
                            static_cast<Conversion::Saturates>(static_cast<int>(kTrait.satMode) + 1), kLayout};
  convert(kHow, contents(dst), contents(src), mask, here);
}

}  // namespace ascsim::registers

namespace AscendC::Reg {

template <class T = DefaultType, class From = DefaultType, const CastTrait& kTrait = castTrait, class U, class V>
ASCSIM_REG_CALL void Cast(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) {
  asreg::cast<U, V, kTrait>(dst, src, mask, here);
}

template <class T = DefaultType, RoundMode kRounding = RoundMode::CAST_NONE,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, class U>
ASCSIM_REG_CALL void Truncate(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(U, kEveryFloat);
  static_assert(asreg::rounds_to_nearest_or_directed(kRounding) && kMode != MaskMergeMode::MERGING,
                "Truncate takes CAST_RINT, CAST_ROUND, CAST_FLOOR, CAST_CEIL or CAST_TRUNC, and ZEROING");
  constexpr asreg::Conversion kHow{asreg::kDtypeOf<U>, asreg::kDtypeOf<U>, asreg::rounding_of(kRounding), {}, 0};
  asreg::convert(kHow, dst.reg[0], src.reg[0], mask, here);
}

template <class T = DefaultType, class From = DefaultType, class Number, RegLayout kLayout = RegLayout::ZERO, class U,
          class V>
ASCSIM_REG_CALL void MulsCast(U& dst, const V& src, Number number, const MaskReg& mask, asim::Here here = {}) {
  static_assert(asreg::kDtypeOf<U> == asim::Dtype::F16 && asreg::kDtypeOf<V> == asim::Dtype::F32,
                "MulsCast makes half of float");
  V products;
  Muls(products, src, number, mask, here);
  asreg::cast<U, V, CastTrait{.layoutMode = kLayout, .roundMode = RoundMode::CAST_ROUND}>(dst, products, mask, here);
}

}  // namespace AscendC::Reg
