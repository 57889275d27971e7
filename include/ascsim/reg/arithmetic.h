#pragma once

// Element-wise calls on registers.

#include "ascsim/reg/types.h"

namespace AscendC::Reg {

template <class Algorithm>
struct SpecificMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  Algorithm algo = {};
};
template <class Algorithm>
struct SpecificPrecisionMode {
  MaskMergeMode mrgMode = MaskMergeMode::ZEROING;
  bool precisionMode = false;
  Algorithm algo = {};
};
using ExpSpecificMode = SpecificMode<ExpAlgo>;
using LnSpecificMode = SpecificMode<LnAlgo>;
using LogSpecificMode = SpecificMode<LogAlgo>;
using Log2SpecificMode = SpecificMode<Log2Algo>;
using Log10SpecificMode = SpecificMode<Log10Algo>;
using DivSpecificMode = SpecificPrecisionMode<DivAlgo>;
using SqrtSpecificMode = SpecificPrecisionMode<SqrtAlgo>;

enum class IndexOrder : uint8_t { INCREASE_ORDER, DECREASE_ORDER };

}  // namespace AscendC::Reg

namespace ascsim::registers {

/// `mode` is a `MaskMergeMode`, or a pointer to one of the structs above.
template <VectorOp kOp, class U, auto kMode, Operation::Form kForm = Operation::Form::Plain>
consteval Operation operation() {
  using enum VectorOp;
  using AscendC::Reg::MaskMergeMode;
  constexpr Dtype kDtype = kDtypeOf<U>;
  Operation op{kOp, kDtype, kBytes / kWidthOf<U>, kWidthOf<U>, kForm};
  if constexpr (std::is_enum_v<decltype(kMode)>) {
    op.merges = kMode == MaskMergeMode::MERGING;
  } else {
    using Algorithm = decltype(kMode->algo);
    op.merges = kMode->mrgMode == MaskMergeMode::MERGING;
    op.keeps_subnormals = kMode->algo == Algorithm::PRECISION_1ULP_FTZ_FALSE;
    if constexpr (kOp == Div || kOp == Sqrt) op.keeps_subnormals |= kMode->algo == Algorithm::PRECISION_0ULP_FTZ_FALSE;
    if constexpr (kOp == Sqrt) op.keeps_subnormals |= kMode->precisionMode || kMode->algo == Algorithm::FAST_INVERSE;
  }
  if (kOp == And || kOp == Or || kOp == Xor || kOp == Not) {
    op.dtype = Dtype::U16;
    op.lanes = kBytes / 2;
  }
  const bool flushes_first = (kOp == Log2 || kOp == Log10) && kDtype == Dtype::F32 && !op.keeps_subnormals;
  if (flushes_first || (kOp == MulAddDst && !is_float(kDtype))) op.form = Operation::Form::Composed;
  return op;
}

template <VectorOp kOp, auto kMode, Operation::Form kForm = Operation::Form::Plain, class U, class Second>
ASCSIM_REG_CALL void apply(U& dst, const U& a, const Second& b, const Mask& mask, Here here) {
  constexpr Operation kOperation = operation<kOp, U, kMode, kForm>();
  constexpr bool kHasTwoSources =
      IsRegister<Second> && (kOp == VectorOp::Add || kOp == VectorOp::Max || kOp == VectorOp::Min);
  static_assert(!kOperation.merges || kHasTwoSources, "only Add, Max, Min, Duplicate and Move take MERGING");
  if constexpr (IsRegister<Second>) {
    static_assert(kWidthOf<U> == kWidthOf<Second>, "the sources must have elements of one width");
    compute(kOperation, contents(dst), contents(a), contents(b), mask, here);
  } else {
    compute(kOperation, contents(dst), contents(a), b, mask, here);
  }
}

template <class U>
ASCSIM_REG_CALL Bits shift_count(int64_t count) {
  return static_cast<uint64_t>(count) < 8 * kWidthOf<U> ? count : 8 * kWidthOf<U>;
}

}  // namespace ascsim::registers

// NOLINTBEGIN(bugprone-macro-parentheses, cppcoreguidelines-macro-usage)
#define ASCSIM_UNARY(name, op, set)                                                          \
  template <class T = DefaultType, auto kMode = MaskMergeMode::ZEROING, class U>             \
  ASCSIM_REG_CALL void name(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) \
    requires asreg::IsRegister<U>                                                            \
  {                                                                                          \
    ASCSIM_TAKES(U, set);                                                                    \
    asreg::apply<asim::VectorOp::op, kMode>(dst, src, src, mask, here);                      \
  }
#define ASCSIM_BINARY(name, op, set)                                                                   \
  template <class T = DefaultType, auto kMode = MaskMergeMode::ZEROING, class U>                       \
  ASCSIM_REG_CALL void name(U& dst, const U& a, const U& b, const MaskReg& mask, asim::Here here = {}) \
    requires asreg::IsRegister<U>                                                                      \
  {                                                                                                    \
    ASCSIM_TAKES(U, set);                                                                              \
    asreg::apply<asim::VectorOp::op, kMode>(dst, a, b, mask, here);                                    \
  }
#define ASCSIM_WITH_SCALAR(name, op, set)                                                                     \
  template <class T = DefaultType, class Number, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U>       \
  ASCSIM_REG_CALL void name(U& dst, const U& src, Number number, const MaskReg& mask, asim::Here here = {}) { \
    ASCSIM_TAKES(U, set);                                                                                     \
    asreg::apply<asim::VectorOp::op, kMode>(dst, src, asreg::bits_for<U>(number), mask, here);                \
  }
#define ASCSIM_SHIFTS(name)                                                                                      \
  template <class T = DefaultType, class C = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, \
            asreg::IsRegister V>                                                                                 \
  ASCSIM_REG_CALL void name(U& dst, const U& src, const V& counts, const MaskReg& mask, asim::Here here = {}) {  \
    ASCSIM_TAKES(U, kIntegers);                                                                                  \
    asreg::apply<asim::VectorOp::name, kMode>(dst, src, counts, mask, here);                                     \
  }                                                                                                              \
  template <class T = DefaultType, class Number, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U>          \
  ASCSIM_REG_CALL void name##s(U& dst, const U& src, Number count, const MaskReg& mask, asim::Here here = {}) {  \
    ASCSIM_TAKES(U, kIntegers);                                                                                  \
    asreg::apply<asim::VectorOp::name, kMode>(dst, src, asreg::shift_count<U>(count), mask, here);               \
  }
#define ASCSIM_WITH_CARRY(name, subtracts)                                                              \
  template <class T = DefaultType, class U>                                                             \
  ASCSIM_REG_CALL void name(MaskReg& carry, U& dst, const U& a, const U& b, const MaskReg& mask,        \
                            asim::Here here = {}) {                                                     \
    ASCSIM_TAKES(U, kWords);                                                                            \
    asreg::add_with_carry(subtracts, carry, dst.reg[0], a.reg[0], b.reg[0], nullptr, mask, here);       \
  }                                                                                                     \
  template <class T = DefaultType, class U>                                                             \
  ASCSIM_REG_CALL void name##C(MaskReg& carry, U& dst, const U& a, const U& b, const MaskReg& carry_in, \
                               const MaskReg& mask, asim::Here here = {}) {                             \
    ASCSIM_TAKES(U, kWords);                                                                            \
    asreg::add_with_carry(subtracts, carry, dst.reg[0], a.reg[0], b.reg[0], &carry_in, mask, here);     \
  }
// NOLINTEND(bugprone-macro-parentheses, cppcoreguidelines-macro-usage)

namespace AscendC::Reg {

ASCSIM_UNARY(Abs, Abs, kSigned)
ASCSIM_UNARY(Neg, Neg, kSigned)
ASCSIM_UNARY(Relu, Relu, kRectified)
ASCSIM_UNARY(Not, Not, kAll)
ASCSIM_UNARY(Exp, Exp, kFloats)
ASCSIM_UNARY(Sqrt, Sqrt, kFloats)
ASCSIM_UNARY(Ln, Log, kFloats)
ASCSIM_UNARY(Log, Log, kFloats)
ASCSIM_UNARY(Log2, Log2, kFloats)
ASCSIM_UNARY(Log10, Log10, kFloats)

ASCSIM_BINARY(Add, Add, kAll)
ASCSIM_BINARY(Sub, Sub, kAll)
ASCSIM_BINARY(Mul, Mul, kMultiplied)
ASCSIM_BINARY(Div, Div, kDivided)
ASCSIM_BINARY(Max, Max, kAll)
ASCSIM_BINARY(Min, Min, kAll)
ASCSIM_BINARY(And, And, kAnded)
ASCSIM_BINARY(Or, Or, kAll)
ASCSIM_BINARY(Xor, Xor, kAll)
ASCSIM_BINARY(Prelu, LeakyRelu, kFloats)
ASCSIM_BINARY(MulAddDst, MulAddDst, kMultiplied)
ASCSIM_BINARY(MulDstAdd, FusedMulAdd, kEveryFloat)

ASCSIM_WITH_SCALAR(Adds, Add, kAll)
ASCSIM_WITH_SCALAR(Muls, Mul, kMultiplied)
ASCSIM_WITH_SCALAR(Maxs, Max, kAll)
ASCSIM_WITH_SCALAR(Mins, Min, kAll)
ASCSIM_WITH_SCALAR(LeakyRelu, LeakyRelu, kFloats)
ASCSIM_WITH_SCALAR(Axpy, MulAddDst, kWideFloats)

ASCSIM_SHIFTS(ShiftLeft)
ASCSIM_SHIFTS(ShiftRight)
ASCSIM_WITH_CARRY(Add, false)
ASCSIM_WITH_CARRY(Sub, true)

template <class T = DefaultType, class U>
ASCSIM_REG_CALL void Mull(U& low, U& high, const U& a, const U& b, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(U, kWords);
  asreg::multiply_long(asreg::kDtypeOf<U>, low.reg[0], high.reg[0], a.reg[0], b.reg[0], mask, here);
}

template <class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING, class U>
ASCSIM_REG_CALL void AbsSub(U& dst, const U& a, const U& b, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(U, kSubtractedThenAbs);
  asreg::apply<asim::VectorOp::Sub, kMode, asreg::Operation::Form::ThenAbs>(dst, a, b, mask, here);
}

template <class T = DefaultType, class From = DefaultType, RegLayout kLayout = RegLayout::ZERO,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>
ASCSIM_REG_CALL void ExpSub(U& dst, const V& a, const V& b, const MaskReg& mask, asim::Here here = {}) {
  using enum asreg::Operation::Form;
  static_assert(asreg::kDtypeOf<U> == asim::Dtype::F32 && kMode != MaskMergeMode::MERGING,
                "ExpSub gives float, and clears the inactive elements");
  ASCSIM_TAKES(V, kFloats);
  constexpr auto kForm = asreg::kWidthOf<V> == 4     ? ThenExp
                         : kLayout == RegLayout::ONE ? OddHalvesThenExp
                                                     : EvenHalvesThenExp;
  asreg::compute(asreg::operation<asim::VectorOp::Sub, U, kMode, kForm>(), dst.reg[0], a.reg[0], b.reg[0], mask, here);
}

template <class T = DefaultType, CMPMODE kMode = CMPMODE::EQ, class U>
ASCSIM_REG_CALL void Compare(MaskReg& dst, const U& a, const U& b, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(U, kAll);
  asreg::compare(static_cast<asim::CompareOp>(kMode), asreg::kDtypeOf<U>, dst, asreg::contents(a), &asreg::contents(b),
                 0, mask, here);
}

template <class T = DefaultType, CMPMODE kMode = CMPMODE::EQ, class U, class Number>
ASCSIM_REG_CALL void Compares(MaskReg& dst, const U& src, Number number, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(U, kAll);
  asreg::compare(static_cast<asim::CompareOp>(kMode), asreg::kDtypeOf<U>, dst, asreg::contents(src), nullptr,
                 asreg::bits_for<U>(number), mask, here);
}

template <class T = DefaultType, IndexOrder kOrder = IndexOrder::INCREASE_ORDER, class Number, asreg::IsRegister U>
ASCSIM_REG_CALL void Arange(U& dst, Number first, asim::Here here = {}) {
  ASCSIM_TAKES(U, kSigned);
  asreg::count_up(asreg::kDtypeOf<U>, asreg::contents(dst), asreg::bits_for<U>(first),
                  kOrder == IndexOrder::DECREASE_ORDER, here);
}

}  // namespace AscendC::Reg

#undef ASCSIM_UNARY
#undef ASCSIM_BINARY
#undef ASCSIM_WITH_SCALAR
#undef ASCSIM_SHIFTS
#undef ASCSIM_WITH_CARRY
