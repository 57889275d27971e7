#pragma once

// The names that these calls had in the vendor's earlier releases. Much public code still uses them.

#include "ascsim/reg/convert.h"
#include "ascsim/reg/masks.h"
#include "ascsim/reg/rearrange.h"
#include "ascsim/reg/reduce.h"
#include "ascsim/reg/unaligned.h"

namespace ascsim::registers {

template <class A>
concept IsValue = IsRegister<std::remove_cvref_t<A>> || std::is_base_of_v<Mask, std::remove_cvref_t<A>>;

/// Calls the load if the first argument is a register, and else the store. `T` is passed on only if it was given.
#define ASCSIM_LOAD_OR_STORE(name, load, store)                               \
  template <class T, auto... kModes, class First, class... Rest>              \
  ASCSIM_REG_CALL void name(First&& first, Rest&&... rest) {                  \
    constexpr bool kIsDeduced = std::is_same_v<T, AscendC::Reg::DefaultType>; \
    if constexpr (IsValue<First> && kIsDeduced) {                             \
      AscendC::Reg::load(first, rest...);                                     \
    } else if constexpr (IsValue<First>) {                                    \
      AscendC::Reg::load<T, kModes...>(first, rest...);                       \
    } else if constexpr (kIsDeduced) {                                        \
      AscendC::Reg::store(first, rest...);                                    \
    } else {                                                                  \
      AscendC::Reg::store<T, kModes...>(first, rest...);                      \
    }                                                                         \
  }
ASCSIM_LOAD_OR_STORE(copy_aligned, LoadAlign, StoreAlign)
ASCSIM_LOAD_OR_STORE(copy_unaligned, LoadUnAlign, StoreUnAlign)

}  // namespace ascsim::registers

// A call's line is a last parameter, which cannot follow a pack. So there is one overload for each number of arguments.
#define ASCSIM_COPIES(name, copy)                                                               \
  template <class T = DefaultType, auto... kModes, class A, class B>                            \
    requires(asreg::IsValue<A> || asreg::IsValue<B>)                                            \
  ASCSIM_REG_CALL void name(A&& a, B&& b, asim::Here here = {}) {                               \
    asreg::copy<T, kModes...>(a, b, here);                                                      \
  }                                                                                             \
  template <class T = DefaultType, auto... kModes, class A, class B, class C>                   \
    requires(asreg::IsValue<A> || asreg::IsValue<B>)                                            \
  ASCSIM_REG_CALL void name(A&& a, B&& b, C&& c, asim::Here here = {}) {                        \
    asreg::copy<T, kModes...>(a, b, c, here);                                                   \
  }                                                                                             \
  template <class T = DefaultType, auto... kModes, class A, class B, class C, class D>          \
    requires(asreg::IsValue<A> || asreg::IsValue<B>)                                            \
  ASCSIM_REG_CALL void name(A&& a, B&& b, C&& c, D&& d, asim::Here here = {}) {                 \
    asreg::copy<T, kModes...>(a, b, c, d, here);                                                \
  }                                                                                             \
  template <class T = DefaultType, auto... kModes, class A, class B, class C, class D, class E> \
    requires(asreg::IsValue<A> || asreg::IsValue<B>)                                            \
  ASCSIM_REG_CALL void name(A&& a, B&& b, C&& c, D&& d, E&& e, asim::Here here = {}) {          \
    asreg::copy<T, kModes...>(a, b, c, d, e, here);                                             \
  }

#define ASCSIM_OLD_BINARY(name, current)                                                                 \
  template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U>                \
  ASCSIM_REG_CALL void name(U& dst, const U& a, const U& b, const MaskReg& mask, asim::Here here = {}) { \
    current<T, kMode>(dst, a, b, mask, here);                                                            \
  }
#define ASCSIM_OLD_REDUCTIONS(name, type)                                                                     \
  template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>            \
  ASCSIM_REG_CALL void name(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) {                \
    Reduce<ReduceType::type, T, T, kMode>(dst, src, mask, here);                                              \
  }                                                                                                           \
  template <class T, class From, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>              \
  ASCSIM_REG_CALL void name(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) {                \
    Reduce<ReduceType::type, T, From, kMode>(dst, src, mask, here);                                           \
  }                                                                                                           \
  template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>            \
  ASCSIM_REG_CALL void name##WithDataBlock(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) { \
    ReduceDataBlock<ReduceType::type, T, T, kMode>(dst, src, mask, here);                                     \
  }
#define ASCSIM_OLD_MASK_LOGIC(name, current)                                                       \
  ASCSIM_REG_CALL void name(MaskReg& dst, const MaskReg& a, const MaskReg& b, const MaskReg& mask, \
                            asim::Here here = {}) {                                                \
    current(dst, a, b, mask, here);                                                                \
  }

namespace AscendC::Reg {

ASCSIM_COPIES(DataCopy, copy_aligned)
ASCSIM_COPIES(DataCopyUnAlign, copy_unaligned)

template <class T>
ASCSIM_REG_CALL void DataCopyUnAlignPre(UnalignReg& state, const T* src, AddrReg offset = {}, asim::Here here = {}) {
  LoadUnAlignPre(state, src, offset, here);
}
template <class T, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE>
ASCSIM_REG_CALL void DataCopyUnAlignPost(T*& end, UnalignReg& state, int32_t stride, asim::Here here = {}) {
  StoreUnAlignPost<T, kPost>(end, state, stride, here);
}
template <class T>
ASCSIM_REG_CALL void DataCopyUnAlignPost(T* base, UnalignReg& state, AddrReg offset, asim::Here here = {}) {
  StoreUnAlignPost(base, state, offset, here);
}
template <class T>
ASCSIM_REG_CALL void DataCopyUnAlignPost(T* base, UnalignReg& state, asim::Here here = {}) {
  StoreUnAlignPost(base, state, here);
}

template <class Lane = DefaultType, class T, class Index = DefaultType, class U, class V>
ASCSIM_REG_CALL void DataCopyGather(U& dst, const T* base, const V& indices, const MaskReg& mask,
                                    asim::Here here = {}) {
  Gather(dst, base, indices, mask, here);
}
template <class T = DefaultType, class U, class V>
ASCSIM_REG_CALL void DataCopyGatherB(U& dst, const T* base, const V& offsets, const MaskReg& mask,
                                     asim::Here here = {}) {
  GatherB(dst, base, offsets, mask, here);
}
template <class T = DefaultType, class Index = DefaultType, class U, class V>
ASCSIM_REG_CALL void DataCopyScatter(T* base, const U& src, const V& indices, const MaskReg& mask,
                                     asim::Here here = {}) {
  Scatter(base, src, indices, mask, here);
}

template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::MERGING, asreg::IsRegister U>
ASCSIM_REG_CALL void Copy(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  Move<T, kMode>(dst, src, mask, here);
}
template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Copy(U& dst, const U& src) {
  dst = src;
}

template <class T = DefaultType, CMPMODE kMode = CMPMODE::EQ, class U, class Number>
ASCSIM_REG_CALL void CompareScalar(MaskReg& dst, const U& src, Number number, const MaskReg& mask,
                                   asim::Here here = {}) {
  Compares<T, kMode>(dst, src, number, mask, here);
}
template <class T = DefaultType, GatherMaskMode kStore = GatherMaskMode::NO_STORE_REG, class U>
ASCSIM_REG_CALL void GatherMask(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  Squeeze<T, kStore>(dst, src, mask, here);
}
template <class T = DefaultType, class U>
ASCSIM_REG_CALL void PrefixSum(U& dst, const MaskReg& mask, asim::Here here = {}) {
  Unsqueeze(dst, mask, here);
}
template <class T = DefaultType, class From = DefaultType, RegLayout kLayout = RegLayout::ZERO,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>
ASCSIM_REG_CALL void FusedExpSub(U& dst, const V& a, const V& b, const MaskReg& mask, asim::Here here = {}) {
  ExpSub<T, From, kLayout, kMode>(dst, a, b, mask, here);
}
template <class T = DefaultType, class From = DefaultType, class Number, RegLayout kLayout = RegLayout::ZERO, class U,
          class V>
ASCSIM_REG_CALL void FusedMulsCast(U& dst, const V& src, Number number, const MaskReg& mask, asim::Here here = {}) {
  MulsCast<T, From, Number, kLayout>(dst, src, number, mask, here);
}

ASCSIM_OLD_BINARY(Mula, MulAddDst)
ASCSIM_OLD_BINARY(FusedMulDstAdd, MulDstAdd)
ASCSIM_OLD_BINARY(FusedAbsSub, AbsSub)
ASCSIM_OLD_REDUCTIONS(ReduceSum, SUM)
ASCSIM_OLD_REDUCTIONS(ReduceMax, MAX)
ASCSIM_OLD_REDUCTIONS(ReduceMin, MIN)
ASCSIM_OLD_MASK_LOGIC(MaskAnd, And)
ASCSIM_OLD_MASK_LOGIC(MaskOr, Or)
ASCSIM_OLD_MASK_LOGIC(MaskXor, Xor)
ASCSIM_OLD_MASK_LOGIC(MaskSel, Select)

ASCSIM_REG_CALL void MaskNot(MaskReg& dst, const MaskReg& src, const MaskReg& mask, asim::Here here = {}) {
  Not(dst, src, mask, here);
}
ASCSIM_REG_CALL void MaskMov(MaskReg& dst, const MaskReg& src, const MaskReg& mask, asim::Here here = {}) {
  Move(dst, src, mask, here);
}
ASCSIM_REG_CALL void MaskMov(MaskReg& dst, const MaskReg& src) { dst = src; }
template <HighLowPart kPart = HighLowPart::LOWEST>
ASCSIM_REG_CALL void MaskPack(MaskReg& dst, const MaskReg& src, asim::Here here = {}) {
  Pack<kPart>(dst, src, here);
}
template <HighLowPart kPart = HighLowPart::LOWEST>
ASCSIM_REG_CALL void MaskUnPack(MaskReg& dst, const MaskReg& src, asim::Here here = {}) {
  UnPack<kPart>(dst, src, here);
}
template <class T>
ASCSIM_REG_CALL void MaskInterleave(MaskReg& low, MaskReg& high, const MaskReg& a, const MaskReg& b,
                                    asim::Here here = {}) {
  Interleave<T>(low, high, a, b, here);
}
template <class T>
ASCSIM_REG_CALL void MaskDeInterleave(MaskReg& even, MaskReg& odd, const MaskReg& a, const MaskReg& b,
                                      asim::Here here = {}) {
  DeInterleave<T>(even, odd, a, b, here);
}

}  // namespace AscendC::Reg

// The two builtins of the vendor's compiler that public code mixes with these calls.

inline constexpr std::integral_constant<AscendC::Reg::MaskMergeMode, AscendC::Reg::MaskMergeMode::ZEROING> MODE_ZEROING;
inline constexpr std::integral_constant<AscendC::Reg::MaskMergeMode, AscendC::Reg::MaskMergeMode::MERGING> MODE_MERGING;
inline constexpr AscendC::Reg::PostLiteral POST_UPDATE = AscendC::Reg::PostLiteral::POST_MODE_UPDATE;

template <class U, class Number, class Mode>
ASCSIM_REG_CALL void vdup(U& dst, Number number, const AscendC::Reg::MaskReg& mask, Mode /*mode*/,
                          AscendC::asim::Here here = {}) {
  AscendC::Reg::Duplicate<typename U::ActualT, Mode::value>(dst, number, mask, here);
}

template <class T>
ASCSIM_REG_CALL void vstas(AscendC::Reg::UnalignReg& state, T*& end, int32_t stride,
                           AscendC::Reg::PostLiteral /*update*/, AscendC::asim::Here here = {}) {
  AscendC::Reg::StoreUnAlignPost(end, state, stride, here);
}

#undef ASCSIM_LOAD_OR_STORE
#undef ASCSIM_COPIES
#undef ASCSIM_OLD_BINARY
#undef ASCSIM_OLD_REDUCTIONS
#undef ASCSIM_OLD_MASK_LOGIC
