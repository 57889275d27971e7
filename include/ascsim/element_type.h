#pragma once

// The C++ types that a tensor can hold, and the dtype of each.

#include "ascsim/short_float.h"

namespace AscendC {

/// Two share a byte, so it has no value of its own.
struct int4b_t {
  uint8_t pair;
};

/// The same, as the 950's registers name it.
struct int4x2_t {
  uint8_t pair;
};

// fp8 in L0A or L0B that has MX scales, so that `Mmad` acts as `MmadMx`.
struct mx_fp8_e4m3_t {
  uint8_t bits;
};
struct mx_fp8_e5m2_t {
  uint8_t bits;
};

using ::fp4x2_e1m2_t, ::fp4x2_e2m1_t, ::fp8_e4m3fn_t, ::fp8_e5m2_t, ::fp8_e8m0_t, ::hifloat8_t;

}  // namespace AscendC

using AscendC::int4b_t, AscendC::int4x2_t, AscendC::mx_fp8_e4m3_t, AscendC::mx_fp8_e5m2_t;

namespace ascsim::ascendc {

template <class T>
concept Number = std::is_arithmetic_v<T> || kIsShortFloat<T>;

/// Whether two elements share a byte.
template <class T>
inline constexpr bool kIsPacked = std::is_same_v<T, int4b_t> || std::is_same_v<T, int4x2_t> ||
                                  std::is_same_v<T, fp4x2_e2m1_t> || std::is_same_v<T, fp4x2_e1m2_t>;

/// The row of `kDtypes` with that kind and width.
consteval Dtype find_dtype(NumberKind kind, size_t bytes) {
  const DtypeInfo* row = kDtypes;
  while (row->kind != kind || row->bits != static_cast<int>(8 * bytes)) ++row;
  return row->dtype;
}

template <class T>
struct ElementType {
  static_assert(!std::is_same_v<T, T>,
                "an element is an integer, one of the chip's floats or int4b_t; to move data "
                "of another type, use ReinterpretCast to an integer of its size");
};

template <class T>
  requires std::is_arithmetic_v<T> || std::is_pointer_v<T>
struct ElementType<T> {
  static constexpr Dtype kDtype = find_dtype(std::is_floating_point_v<T> ? NumberKind::Float
                                             : std::is_signed_v<T>       ? NumberKind::Signed
                                                                         : NumberKind::Unsigned,
                                             sizeof(T));
};

template <class T>
  requires std::is_enum_v<T>
struct ElementType<T> : ElementType<std::underlying_type_t<T>> {};

template <Dtype kFormat>
struct ElementType<ShortFloat<kFormat>> {
  static constexpr Dtype kDtype = kFormat;
};

template <Dtype kFormat>
struct ElementType<FloatPair<kFormat>> : ElementType<ShortFloat<kFormat>> {};

template <>
struct ElementType<mx_fp8_e4m3_t> : ElementType<fp8_e4m3fn_t> {};

template <>
struct ElementType<mx_fp8_e5m2_t> : ElementType<fp8_e5m2_t> {};

template <>
struct ElementType<int4b_t> {
  static constexpr Dtype kDtype = Dtype::I4;
};

template <>
struct ElementType<int4x2_t> : ElementType<int4b_t> {};

template <class T>
constexpr Dtype kDtype = ElementType<std::remove_cv_t<T>>::kDtype;

/// What a call takes T as if it only moves it: a pair of fp4 is a byte.
template <class T>
constexpr Dtype kMovedDtype = kFp4.contains(kDtype<T>) ? Dtype::U8 : kDtype<T>;

template <class T>
Bits bits_of(T value) {
  Bits bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return kIsPacked<T> ? bits : wrap(kDtype<T>, bits);
}

template <class T>
T from_bits(Bits bits) {
  std::remove_cv_t<T> value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

}  // namespace ascsim::ascendc
