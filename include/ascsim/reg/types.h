#pragma once

// The registers, and the choices that calls take as template arguments.

#include "ascsim/basic/algorithms.h"
#include "ascsim/basic/compare.h"
#include "ascsim/basic/reduce.h"
#include "ascsim/detail/registers/calls.h"

// Each call must become one call of the engine: any code that stays in the device image pays for hooks.
#define ASCSIM_REG_CALL [[gnu::always_inline]] inline
#define ASCSIM_TAKES(U, set) \
  static_assert(asreg::dtypes::set.contains(asreg::kDtypeOf<U>), "this call does not take registers of that dtype")

namespace AscendC {

enum class LogAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log2Algo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class Log10Algo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };

namespace Reg {

namespace asreg = ::ascsim::registers;

struct DefaultType {};

struct RegTrait {
  int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne{1}, RegTraitNumTwo{2};

template <class T, const RegTrait& kTrait = RegTraitNumOne>
struct RegTensor {
  using ActualT = T;
  using RegType = asreg::Register;
  static constexpr RegTrait trait = kTrait;
  static constexpr int REG_NUM = kTrait.REG_NUM;
  static_assert(REG_NUM == 1 || (REG_NUM == 2 && sizeof(T) == 8), "RegTraitNumTwo is for elements of 64 bits");

  RegTensor() = default;
  /// Keeps the bits.
  template <class Other>
  explicit RegTensor(const RegTensor<Other>& other) : reg{other.reg[0]} {}

  RegType reg[REG_NUM];
};

struct MaskReg : asreg::Mask {
  using Mask::Mask;
};

struct UnalignReg : asreg::Unaligned {};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

struct AddrReg {
  int64_t bytes = 0;
  int64_t step_bytes = asreg::kBytes;  ///< Of the innermost loop.
};

using AscendC::ReduceType;
using asreg::MaskPattern;
enum class MaskMergeMode : uint8_t { UNKNOWN, MERGING, ZEROING };
enum class HighLowPart : uint8_t { LOWEST, HIGHEST };
enum class RegLayout : int8_t { UNKNOWN = -1, ZERO, ONE, TWO, THREE };

}  // namespace Reg
}  // namespace AscendC

namespace ascsim::registers {

namespace dtypes {
using vector_dtypes::kAll, vector_dtypes::kFloats, vector_dtypes::kIntegers, vector_dtypes::kSigned,
    vector_dtypes::kWideFloats, vector_rows::kEveryFloat;
using enum Dtype;
inline constexpr DtypeSet kWords{I32, U32}, kMultiplied = kAll - DtypeSet{I8, U8},
                                            kDivided = kMultiplied - DtypeSet{BF16};
inline constexpr DtypeSet kRectified{F16, F32, I32, I64}, kSubtractedThenAbs{F16, F32, I64};
inline constexpr DtypeSet kAnded = kAll | kFp8;
inline constexpr DtypeSet kReduced = kDivided, kReducedByBlock = kReduced - DtypeSet{I64, U64};
}  // namespace dtypes

template <class U>
concept IsRegister = requires { U::REG_NUM; };
template <class U>
concept IsPair = (U::REG_NUM == 2);

template <class U>
constexpr Dtype kDtypeOf = ascendc::kDtype<typename U::ActualT>;
template <class U>
constexpr int kWidthOf = sizeof(typename U::ActualT);
/// The width of what each register holds of an element, and so of the elements of its mask.
template <class U>
constexpr int kWordOf = kWidthOf<U> / U::REG_NUM;

/// Its `Register` or its `Pair`.
template <class U>
ASCSIM_REG_CALL auto& contents(U& tensor) {
  if constexpr (IsPair<U>) {
    return tensor.reg;
  } else {
    return tensor.reg[0];
  }
}

/// The bits of a number as an element of that register.
template <class U, class Number>
ASCSIM_REG_CALL Bits bits_for(const Number& number) {
  using T = typename U::ActualT;
  if constexpr (ascendc::kIsShortFloat<T> && std::is_arithmetic_v<Number>) {
    return from_double(kDtypeOf<U>, static_cast<double>(number));
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<Bits>(static_cast<T>(number));
  } else {
    using Word = std::conditional_t<sizeof(T) == 1, uint8_t, std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>;
    return __builtin_bit_cast(Word, static_cast<T>(number));
  }
}

}  // namespace ascsim::registers
