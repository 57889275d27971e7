#pragma once

// The short vectors, such as `float4`.

#include "ascsim/element_type.h"

namespace ascsim::ascendc::simt {

template <class T>
struct alignas(2 * sizeof(T)) Vector2 {
  T x, y;
};
template <class T>
struct alignas(4 * sizeof(T)) Vector3 {
  T x, y, z;
};
template <class T>
struct alignas(4 * sizeof(T)) Vector4 {
  T x, y, z, w;
};

template <Dtype kDtype>
using HalfPair = Vector2<ShortFloat<kDtype>>;

#define ASCSIM_PAIR_OPERATOR(op)                                                           \
  template <Dtype kDtype>                                                                  \
  constexpr HalfPair<kDtype> operator op(HalfPair<kDtype> a, HalfPair<kDtype> b) {         \
    return {a.x op b.x, a.y op b.y};                                                       \
  }                                                                                        \
  template <Dtype kDtype>                                                                  \
  constexpr HalfPair<kDtype>& operator op## = (HalfPair<kDtype> & a, HalfPair<kDtype> b) { \
    return a = a op b;                                                                     \
  }
ASCSIM_PAIR_OPERATOR(+)
ASCSIM_PAIR_OPERATOR(-)
ASCSIM_PAIR_OPERATOR(*)
ASCSIM_PAIR_OPERATOR(/)
#undef ASCSIM_PAIR_OPERATOR

template <Dtype kDtype>
constexpr HalfPair<kDtype> operator-(HalfPair<kDtype> a) {
  return {-a.x, -a.y};
}

/// An element, and how many of it a `T` holds.
template <class T>
struct Elements {
  using Type = T;
  static constexpr int kCount = 1;
};
template <Dtype kDtype>
struct Elements<HalfPair<kDtype>> {
  using Type = ShortFloat<kDtype>;
  static constexpr int kCount = 2;
};

template <class T>
concept HalfOrPair = kIsShortFloat<typename Elements<T>::Type>;

template <class T>
constexpr T plus(T value, float step) {
  if constexpr (Elements<T>::kCount == 2) {
    return {value.x + step, value.y + step};
  } else {
    return value + step;
  }
}

/// The bytes of a value, with zeros above them.
template <class T>
[[gnu::always_inline]] inline uint64_t to_word(T value) {
  static_assert(sizeof value <= 8 && std::is_trivially_copyable_v<T>, "this call takes values of at most 8 bytes");
  uint64_t word = 0;
  __builtin_memcpy(&word, &value, sizeof value);
  return word;
}

}  // namespace ascsim::ascendc::simt

// They are here so that both `half` and `half2` find them.
template <ascsim::ascendc::simt::HalfOrPair T>
constexpr T& operator++(T& value) {
  return value = ascsim::ascendc::simt::plus(value, 1);
}
template <ascsim::ascendc::simt::HalfOrPair T>
constexpr T& operator--(T& value) {
  return value = ascsim::ascendc::simt::plus(value, -1);
}
template <ascsim::ascendc::simt::HalfOrPair T>
constexpr T operator++(T& value, int) {
  const T old = value;
  return ++value, old;
}
template <ascsim::ascendc::simt::HalfOrPair T>
constexpr T operator--(T& value, int) {
  const T old = value;
  return --value, old;
}

#define ASCSIM_SHORT_VECTORS(name, T)                                   \
  using name##2 = ascsim::ascendc::simt::Vector2<T>;                    \
  using name##3 = ascsim::ascendc::simt::Vector3<T>;                    \
  using name##4 = ascsim::ascendc::simt::Vector4<T>;                    \
  constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }         \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
ASCSIM_SHORT_VECTORS(char, signed char)
ASCSIM_SHORT_VECTORS(uchar, unsigned char)
ASCSIM_SHORT_VECTORS(short, short)
ASCSIM_SHORT_VECTORS(ushort, unsigned short)
ASCSIM_SHORT_VECTORS(int, int)
ASCSIM_SHORT_VECTORS(uint, unsigned)
ASCSIM_SHORT_VECTORS(long, long)
ASCSIM_SHORT_VECTORS(ulong, unsigned long)
ASCSIM_SHORT_VECTORS(longlong, long long)
ASCSIM_SHORT_VECTORS(ulonglong, unsigned long long)
ASCSIM_SHORT_VECTORS(float, float)
#undef ASCSIM_SHORT_VECTORS

using half2 = ascsim::ascendc::simt::Vector2<half>;
using bfloat16x2_t = ascsim::ascendc::simt::Vector2<bfloat16_t>;
constexpr half2 make_half2(half x, half y) { return {x, y}; }
constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return {x, y}; }
