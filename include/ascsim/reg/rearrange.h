#pragma once

// Calls that fill registers, or move elements within and between them.

#include "ascsim/reg/arithmetic.h"

namespace AscendC::Reg {

enum class GatherMaskMode : uint8_t { NO_STORE_REG, STORE_REG };

template <class T = DefaultType, class Number, asreg::IsRegister U>
ASCSIM_REG_CALL void Duplicate(U& dst, Number number, asim::Here here = {}) {
  const asim::Bits bits = asreg::bits_for<U>(number);
  asreg::fill(asreg::kWordOf<U>, dst.reg[0], bits, nullptr, false, here);
  if constexpr (asreg::IsPair<U>) asreg::fill(4, dst.reg[1], bits >> 32, nullptr, false, here);
}

template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, class Number, class U>
  requires(!asreg::IsRegister<Number>)
ASCSIM_REG_CALL void Duplicate(U& dst, Number number, const MaskReg& mask, asim::Here here = {}) {
  const asim::Bits bits = asreg::bits_for<U>(number);
  asreg::fill(asreg::kWordOf<U>, dst.reg[0], bits, &mask, kMode == MaskMergeMode::MERGING, here);
  if constexpr (asreg::IsPair<U>) asreg::fill(4, dst.reg[1], bits >> 32, &mask, kMode == MaskMergeMode::MERGING, here);
}

template <class T = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, MaskMergeMode kMode = MaskMergeMode::ZEROING,
          class U>
ASCSIM_REG_CALL void Duplicate(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  for (int word = 0; word < U::REG_NUM; ++word) {
    asreg::broadcast(asreg::kWordOf<U>, dst.reg[word], src.reg[word], kPart == HighLowPart::HIGHEST, mask,
                     kMode == MaskMergeMode::MERGING, here);
  }
}

template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Select(U& dst, const U& a, const U& b, const MaskReg& mask, asim::Here here = {}) {
  for (int word = 0; word < U::REG_NUM; ++word)
    asreg::select(asreg::kWordOf<U>, dst.reg[word], a.reg[word], b.reg[word], mask, here);
}

template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::MERGING, asreg::IsRegister U>
ASCSIM_REG_CALL void Move(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  static_assert(kMode == MaskMergeMode::MERGING, "Move takes only MERGING");
  Select(dst, src, dst, mask, here);
}

template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Move(U& dst, const U& src, asim::Here /*here*/ = {}) {
  dst = src;
}

template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Interleave(U& low, U& high, const U& a, const U& b, asim::Here here = {}) {
  static_assert(asreg::kWordOf<U> <= 4, "for elements of 64 bits, Interleave needs RegTraitNumTwo");
  for (int word = 0; word < U::REG_NUM; ++word)
    asreg::interleave(asreg::kWordOf<U>, low.reg[word], high.reg[word], a.reg[word], b.reg[word], here);
}

template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void DeInterleave(U& even, U& odd, const U& a, const U& b, asim::Here here = {}) {
  static_assert(asreg::kWordOf<U> <= 4, "for elements of 64 bits, DeInterleave needs RegTraitNumTwo");
  for (int word = 0; word < U::REG_NUM; ++word)
    asreg::deinterleave(asreg::kWordOf<U>, even.reg[word], odd.reg[word], a.reg[word], b.reg[word], here);
}

template <class T = DefaultType, class From = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, asreg::IsRegister U,
          class V>
ASCSIM_REG_CALL void Pack(U& dst, const V& src, asim::Here here = {}) {
  static_assert(2 * asreg::kWidthOf<U> == asreg::kWidthOf<V>, "Pack halves the width of the elements");
  if constexpr (asreg::IsPair<V>) {
    static_assert(kPart == HighLowPart::LOWEST, "RegTraitNumTwo takes only LOWEST");
    dst.reg[0] = src.reg[0];
  } else {
    asreg::pack(asreg::kWidthOf<U>, static_cast<int>(kPart), dst.reg[0], src.reg[0], here);
  }
}

template <class T = DefaultType, class From = DefaultType, HighLowPart kPart = HighLowPart::LOWEST, asreg::IsRegister U,
          class V>
ASCSIM_REG_CALL void UnPack(U& dst, const V& src, asim::Here here = {}) {
  static_assert(asreg::kWidthOf<U> == 2 * asreg::kWidthOf<V>, "UnPack doubles the width of the elements");
  constexpr bool kIsSigned = std::is_signed_v<typename V::ActualT>;
  if constexpr (!asreg::IsPair<U>) {
    asreg::unpack(asreg::kWidthOf<V>, kIsSigned, static_cast<int>(kPart), dst.reg[0], src.reg[0], here);
  } else {
    static_assert(kPart == HighLowPart::LOWEST, "RegTraitNumTwo takes only LOWEST");
    V high;
    ShiftRights(high, src, 32, MaskReg(MaskPattern::ALL, 4), here);
    dst.reg[0] = src.reg[0];
    kIsSigned ? void(dst.reg[1] = high.reg[0]) : asreg::fill(4, dst.reg[1], 0, nullptr, false, here);
  }
}

template <class T = DefaultType, class Index = DefaultType, class U, asreg::IsRegister V>
ASCSIM_REG_CALL void Gather(U& dst, const U& src, const V& indices, asim::Here here = {}) {
  static_assert(asreg::kWidthOf<U> == asreg::kWidthOf<V> && asreg::kWidthOf<U> <= 4,
                "the elements and the indices must have one width, of at most 32 bits");
  asreg::permute(asreg::kWidthOf<U>, dst.reg[0], src.reg[0], indices.reg[0], here);
}

template <class T = DefaultType, GatherMaskMode kStore = GatherMaskMode::NO_STORE_REG, class U>
ASCSIM_REG_CALL void Squeeze(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  static_assert(asreg::kWidthOf<U> <= 4, "Squeeze takes elements of at most 32 bits");
  asreg::squeeze(asreg::kWidthOf<U>, kStore == GatherMaskMode::STORE_REG, dst.reg[0], src.reg[0], mask, here);
}

template <class T = DefaultType, class U>
ASCSIM_REG_CALL void Unsqueeze(U& dst, const MaskReg& mask, asim::Here here = {}) {
  static_assert(std::is_integral_v<typename U::ActualT> && asreg::kWidthOf<U> <= 4,
                "Unsqueeze takes integers of at most 32 bits");
  asreg::count_active(asreg::kWidthOf<U>, dst.reg[0], mask, here);
}

}  // namespace AscendC::Reg
