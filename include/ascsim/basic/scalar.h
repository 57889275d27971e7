#pragma once

// Constants, arithmetic on scalars, and the vendor's type traits.

#include <math.h>

#include <limits>
#include <utility>

#include "ascsim/basic/tensor.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

template <ascsim::ascendc::Number A, ascsim::ascendc::Number B>
constexpr auto min(A a, B b) {
  using Both = std::common_type_t<A, B>;
  return static_cast<Both>(b) < static_cast<Both>(a) ? static_cast<Both>(b) : static_cast<Both>(a);
}

template <ascsim::ascendc::Number A, ascsim::ascendc::Number B>
constexpr auto max(A a, B b) {
  using Both = std::common_type_t<A, B>;
  return static_cast<Both>(a) < static_cast<Both>(b) ? static_cast<Both>(b) : static_cast<Both>(a);
}

namespace AscendC {

inline constexpr uint16_t ONE_BLK_SIZE = 32, ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr int32_t DEFAULT_BLK_NUM = 8, BLOCK_CUBE = 16, DEFAULT_C0_SIZE = 32, NCHW_CONV_ADDR_LIST_SIZE = 16;
inline constexpr uint8_t DEFAULT_BLK_STRIDE = 1, DEFAULT_REPEAT_STRIDE = 8, HALF_DEFAULT_REPEAT_STRIDE = 4,
                         MAX_REPEAT_TIMES = 255;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8, ONE_BLK_HALF_NUM = 16, CACHE_LINE_SIZE = 64;
inline constexpr uint64_t MASK_PLACEHOLDER = 0, MASK_PLACEHOLDER_LIST[2] = {0, 0};

constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return b == 0 ? 0 : static_cast<uint32_t>(asim::ceil_div(a, b)); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
constexpr int32_t CeilDivision(int32_t a, int32_t b) { return b == 0 ? 0 : static_cast<int32_t>(asim::ceil_div(a, b)); }

enum class RoundMode : uint8_t { CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD };

template <class T>
constexpr float ToFloat(const T& value) {
  return static_cast<float>(value);
}
constexpr bfloat16_t ToBfloat16(float value) { return value; }
constexpr bfloat16_t Cast(float value) { return value; }
constexpr float Cast(bfloat16_t value) { return value; }

template <class From, class To, RoundMode kMode>
To ScalarCast(From value) {
  static_assert(std::is_same_v<From, float> &&
                    (std::is_same_v<To, int32_t> || (std::is_same_v<To, half> && kMode == RoundMode::CAST_ODD)),
                "the scalar unit converts float to int32_t, or to half with CAST_ODD");
  if constexpr (std::is_same_v<To, half>) {
    half result = value;
    if (fabsf(result) > fabsf(value)) --result.bits;
    if (static_cast<float>(result) != value) result.bits |= 1;
    return result;
  } else {
    const float whole = kMode == RoundMode::CAST_FLOOR   ? floorf(value)
                        : kMode == RoundMode::CAST_CEIL  ? ceilf(value)
                        : kMode == RoundMode::CAST_ROUND ? roundf(value)
                        : kMode == RoundMode::CAST_TRUNC ? truncf(value)
                                                         : nearbyintf(value);
    return static_cast<To>(ascsim::from_double(asim::Dtype::I32, whole));
  }
}

template <class From, class To, RoundMode kMode>
To Cast(From value) {
  return ScalarCast<From, To, kMode>(value);
}

template <int kBit>
int64_t GetBitCount(uint64_t value) {
  return __builtin_popcountll(kBit == 1 ? value : ~value);
}
template <int kBit>
int64_t GetSFFValue(uint64_t value) {
  return __builtin_ffsll(static_cast<int64_t>(kBit == 1 ? value : ~value)) - 1;
}
inline int64_t CountLeadingZero(uint64_t value) { return value == 0 ? 64 : __builtin_clzll(value); }
inline int64_t CountBitsCntSameAsSignBit(int64_t value) {
  return value == 0 || value == -1 ? -1 : __builtin_clrsbll(value);
}
template <int kBit>
int64_t ScalarGetCountOfValue(uint64_t value) {
  return GetBitCount<kBit>(value);
}
template <int kBit>
int64_t ScalarGetSFFValue(uint64_t value) {
  return GetSFFValue<kBit>(value);
}
inline int64_t ScalarCountLeadingZero(uint64_t value) { return CountLeadingZero(value); }

template <class A, class B>
using IsSameType = std::is_same<A, B>;
template <bool kCondition, class A, class B>
using Conditional = std::conditional<kCondition, A, B>;

namespace Std {
using ::max, ::min, ::sqrt;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t, std::false_type, std::true_type,
    std::integral_constant, std::is_same, std::is_same_v, std::is_base_of, std::is_base_of_v, std::is_convertible,
    std::is_convertible_v, std::is_integral, std::is_integral_v, std::is_const, std::is_pointer, std::is_reference,
    std::is_void, std::is_array, std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t,
    std::remove_pointer, std::remove_pointer_t, std::remove_reference, std::remove_reference_t, std::index_sequence,
    std::make_index_sequence, std::forward, std::move;
}  // namespace Std

}  // namespace AscendC
