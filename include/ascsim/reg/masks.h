#pragma once

// Calls that make and combine masks.

#include "ascsim/reg/types.h"

namespace AscendC::Reg {

template <class T, MaskPattern kPattern = MaskPattern::ALL, const RegTrait& kTrait = RegTraitNumOne>
ASCSIM_REG_CALL MaskReg CreateMask(asim::Here /*here*/ = {}) {
  return {kPattern, sizeof(T) / kTrait.REG_NUM};
}

template <class T, const RegTrait& kTrait = RegTraitNumOne>
ASCSIM_REG_CALL MaskReg UpdateMask(uint32_t& remaining, asim::Here /*here*/ = {}) {
  return {remaining, sizeof(T) / kTrait.REG_NUM};
}

template <class T>
ASCSIM_REG_CALL MaskReg MoveMask(asim::Here /*here*/ = {}) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "MoveMask takes elements of 16 or 32 bits");
  MaskReg mask;
  asreg::mask_from_core(sizeof(T), mask);
  return mask;
}

template <class T = DefaultType, int16_t kPart, class U>
ASCSIM_REG_CALL void MaskGenWithRegTensor(MaskReg& dst, const U& src, asim::Here here = {}) {
  constexpr int kWidth = asreg::kWidthOf<U>;
  static_assert((kWidth == 2 || kWidth == 4) && kPart >= 0 && kPart < 8 * kWidth,
                "a register has 16 parts for elements of 16 bits, and 32 for those of 32 bits");
  asreg::mask_from_register(kWidth, kPart, dst, src.reg[0], here);
}

ASCSIM_REG_CALL void And(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask, asim::Here here = {}) {
  asreg::combine(asreg::MaskLogic::And, dst, a, b, mask, here);
}
ASCSIM_REG_CALL void Or(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask, asim::Here here = {}) {
  asreg::combine(asreg::MaskLogic::Or, dst, a, b, mask, here);
}
ASCSIM_REG_CALL void Xor(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask, asim::Here here = {}) {
  asreg::combine(asreg::MaskLogic::Xor, dst, a, b, mask, here);
}
ASCSIM_REG_CALL void Select(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask,
                            asim::Here here = {}) {
  asreg::combine(asreg::MaskLogic::Select, dst, a, b, mask, here);
}
ASCSIM_REG_CALL void Not(MaskReg& dst, const MaskReg& src, const MaskReg& mask, asim::Here here = {}) {
  asreg::combine(asreg::MaskLogic::Not, dst, src, src, mask, here);
}
ASCSIM_REG_CALL void Move(MaskReg& dst, const MaskReg& src, const MaskReg& mask, asim::Here here = {}) {
  asreg::combine(asreg::MaskLogic::Move, dst, src, src, mask, here);
}
ASCSIM_REG_CALL void Move(MaskReg& dst, const MaskReg& src, asim::Here /*here*/ = {}) { dst = src; }

template <class T>
ASCSIM_REG_CALL void Interleave(MaskReg& low, MaskReg& high, const MaskReg& a, const MaskReg& b, asim::Here here = {}) {
  static_assert(sizeof(T) <= 4, "Interleave takes masks for elements of at most 32 bits");
  asreg::interleave(sizeof(T), low, high, a, b, here);
}

template <class T>
ASCSIM_REG_CALL void DeInterleave(MaskReg& even, MaskReg& odd, const MaskReg& a, const MaskReg& b,
                                  asim::Here here = {}) {
  static_assert(sizeof(T) <= 4, "DeInterleave takes masks for elements of at most 32 bits");
  asreg::deinterleave(sizeof(T), even, odd, a, b, here);
}

template <HighLowPart kPart = HighLowPart::LOWEST>
ASCSIM_REG_CALL void Pack(MaskReg& dst, const MaskReg& src, asim::Here here = {}) {
  asreg::pack(static_cast<int>(kPart), dst, src, here);
}

template <HighLowPart kPart = HighLowPart::LOWEST>
ASCSIM_REG_CALL void UnPack(MaskReg& dst, const MaskReg& src, asim::Here here = {}) {
  asreg::unpack(static_cast<int>(kPart), dst, src, here);
}

}  // namespace AscendC::Reg
