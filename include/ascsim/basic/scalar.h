#pragma once

// Constants, and arithmetic on scalars.

#include <limits>

#include "ascsim/basic/std.h"
#include "ascsim/basic/tensor.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

namespace AscendC {

inline constexpr uint16_t ONE_BLK_SIZE = 32, ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr int32_t DEFAULT_BLK_NUM = 8, BLOCK_CUBE = 16, DEFAULT_C0_SIZE = 32, NCHW_CONV_ADDR_LIST_SIZE = 16;
inline constexpr uint8_t DEFAULT_BLK_STRIDE = 1, DEFAULT_REPEAT_STRIDE = 8, HALF_DEFAULT_REPEAT_STRIDE = 4,
                         MAX_REPEAT_TIMES = 255;
inline constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1, DEFAULT_DATA_COPY_STRIDE = 0;
inline constexpr uint8_t B8_DATA_NUM_PER_BLOCK = 32, B16_DATA_NUM_PER_BLOCK = 16, B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8, ONE_BLK_HALF_NUM = 16, CACHE_LINE_SIZE = 64;
inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
inline constexpr int32_t HALF_FACTOR = 2, PAD_SIZE = 4;
inline constexpr uint64_t MASK_PLACEHOLDER = 0, MASK_PLACEHOLDER_LIST[2] = {0, 0};
inline constexpr uint32_t F32_INF = 0x7f800000, F32_NEG_INF = 0xff800000;  ///< The bits.

// Kernels for A2 define this name themselves, which would then be ambiguous.
#if ASCSIM_NPU_ARCH == 3510
inline constexpr uint32_t ONE_BLOCK_SIZE = 32;
#endif

constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return b == 0 ? 0 : static_cast<uint32_t>(asim::ceil_div(a, b)); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
constexpr int32_t CeilDivision(int32_t a, int32_t b) { return b == 0 ? 0 : static_cast<int32_t>(asim::ceil_div(a, b)); }

template <class... Numbers>
  requires asim::TwoNumbers<Numbers...>
constexpr auto CeilDiv(Numbers... numbers) {
  using Both = std::common_type_t<Numbers...>;
  const Both both[] = {static_cast<Both>(numbers)...};
  return static_cast<Both>(both[1] == 0 ? 0 : (both[0] + both[1] - 1) / both[1]);
}

template <class... Numbers>
  requires asim::TwoNumbers<Numbers...>
constexpr auto CeilAlign(Numbers... numbers) {
  using Both = std::common_type_t<Numbers...>;
  const Both both[] = {static_cast<Both>(numbers)...};
  return static_cast<Both>(AscendC::CeilDiv(numbers...) * both[1]);
}

// Conversions

enum class RoundMode : int8_t {
  UNKNOWN = -1,
  CAST_NONE,
  CAST_RINT,
  CAST_FLOOR,
  CAST_CEIL,
  CAST_ROUND,
  CAST_TRUNC,
  CAST_ODD,
  CAST_HYBRID
};

template <class T>
constexpr float ToFloat(const T& value) {
  return static_cast<float>(value);
}
constexpr bfloat16_t ToBfloat16(float value) { return value; }
constexpr bfloat16_t Cast(float value) { return value; }
constexpr float Cast(bfloat16_t value) { return value; }
/// Of a pair of fp4, it takes the first.
template <class From, class To = float>
  requires asim::kIsNarrowFloat<From> || std::is_same_v<From, bfloat16_t>
constexpr To Cast(From value) {
  static_assert(std::is_same_v<To, float>, "the result is float");
  return static_cast<float>(value);
}

template <class From, class To, RoundMode kMode>
To ScalarCast(From value) {
  using enum RoundMode;
  constexpr bool kRoundsToWhole =
      kMode == CAST_RINT || kMode == CAST_FLOOR || kMode == CAST_CEIL || kMode == CAST_ROUND;
  static_assert(std::is_same_v<From, float> &&
                    (std::is_same_v<To, half> ? kMode == CAST_ODD : std::is_same_v<To, int32_t> && kRoundsToWhole),
                "the scalar unit converts float to half with CAST_ODD, or to int32_t with CAST_RINT, CAST_FLOOR, "
                "CAST_CEIL or CAST_ROUND");
  if constexpr (std::is_same_v<To, half>) {
    const half nearest = value;
    auto bits = __builtin_bit_cast(uint16_t, nearest);
    if (fabsf(nearest) > fabsf(value)) --bits;
    if (static_cast<float>(nearest) != value) bits |= 1;
    return __builtin_bit_cast(half, bits);
  } else {
    const float whole = kMode == CAST_FLOOR   ? floorf(value)
                        : kMode == CAST_CEIL  ? ceilf(value)
                        : kMode == CAST_ROUND ? roundf(value)
                                              : nearbyintf(value);
    return static_cast<To>(ascsim::from_double(asim::Dtype::I32, whole));
  }
}

template <class From, class To, RoundMode kMode>
To Cast(From value) {
  return ScalarCast<From, To, kMode>(value);
}

/// The same bits as another type.
template <class From, class To = uint64_t>
constexpr To GetScalarBitcodeValue(From value) {
  if constexpr (sizeof(From) == sizeof(To)) {
    return __builtin_bit_cast(To, value);
  } else {
    To result{};
    __builtin_memcpy(static_cast<void*>(&result), &value, ::min(sizeof(From), sizeof(To)));
    return result;
  }
}

// Bit counts

template <int kBit>
int64_t GetBitCount(uint64_t value) {
  static_assert(kBit == 0 || kBit == 1, "a bit is 0 or 1");
  return __builtin_popcountll(kBit == 1 ? value : ~value);
}
template <int kBit>
int64_t GetSFFValue(uint64_t value) {
  static_assert(kBit == 0 || kBit == 1, "a bit is 0 or 1");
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

}  // namespace AscendC

// The compiler's builtins for the same counts.

inline int64_t clz(uint64_t value) { return AscendC::CountLeadingZero(value); }
inline int64_t sff0(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
inline int64_t sff1(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
inline int64_t bcnt0(uint64_t value) { return AscendC::GetBitCount<0>(value); }
inline int64_t bcnt1(uint64_t value) { return AscendC::GetBitCount<1>(value); }
inline int64_t sflbits(int64_t value) { return AscendC::CountBitsCntSameAsSignBit(value); }
