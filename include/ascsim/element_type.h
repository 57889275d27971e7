#pragma once

// The C++ types that a tensor can hold, and the dtype of each.

#include "ascsim/short_float.h"

namespace AscendC {

/// Two share a byte, so it has no value of its own.
struct int4b_t {
  uint8_t pair;
};

}  // namespace AscendC

using AscendC::int4b_t;

namespace ascsim::ascendc {

template <class T>
concept Number = std::is_arithmetic_v<T> || kIsShortFloat<T>;

/// The row of `kDtypes` with that kind and width.
consteval Dtype find_dtype(NumberKind kind, size_t bytes) {
  const DtypeInfo* row = kDtypes;
  while (row->kind != kind || row->bits != static_cast<int>(8 * bytes)) ++row;
  return row->dtype;
}

template <class T>
struct ElementType {
  static_assert(!std::is_same_v<T, T>,
                "an element is an integer, a float, half, bfloat16_t or int4b_t; to move data "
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

template <>
struct ElementType<int4b_t> {
  static constexpr Dtype kDtype = Dtype::I4;
};

template <class T>
constexpr Dtype kDtype = ElementType<std::remove_cv_t<T>>::kDtype;

template <class T>
Bits bits_of(T value) {
  Bits bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return std::is_same_v<T, int4b_t> ? bits : wrap(kDtype<T>, bits);
}

template <class T>
T from_bits(Bits bits) {
  std::remove_cv_t<T> value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
  return value;
}

}  // namespace ascsim::ascendc
