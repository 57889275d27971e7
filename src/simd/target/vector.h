#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

#include "simd/visit.h"

/// Vectors of the target's width, on the compiler's vector extensions.
namespace ascsim::simd::ASCSIM_TARGET {

inline constexpr Target kTarget = Target::ASCSIM_TARGET;
inline constexpr int kVectorBytes = 16 << static_cast<int>(kTarget);
/// Hardly any x86-64 host still lacks AVX2, so that baseline is built for a short compile time.
#if defined(__x86_64__) && !defined(__AVX2__)
inline constexpr bool kIsLastResort = true;
#else
inline constexpr bool kIsLastResort = false;
#endif

template <class T, int kCount>
struct VectorOf {
  using Type [[gnu::vector_size(kCount * sizeof(T))]] = T;
};
template <class T, int kCount = kVectorBytes / sizeof(T)>
using Vector = typename VectorOf<T, kCount>::Type;

template <class V>
using LaneOf = std::remove_cvref_t<decltype(std::declval<V>()[0])>;
template <class V>
inline constexpr int kLanesOf = sizeof(V) / sizeof(LaneOf<V>);
template <class V>
using BitsOf = Vector<UnsignedOfSize<sizeof(LaneOf<V>)>, kLanesOf<V>>;
template <class V>
concept FloatVector = std::is_floating_point_v<LaneOf<V>>;
template <class V>
concept IntegerVector = std::is_integral_v<LaneOf<V>>;

inline constexpr int kLanes = kVectorBytes / sizeof(float);
using Floats = Vector<float>;
using Ints = Vector<int32_t>;
using Words = Vector<uint32_t>;
using Shorts = Vector<uint16_t, kLanes>;  ///< The float16 or bfloat16 form of `Floats`.
using Doubles = Vector<double>;

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
inline constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

template <class To, class From>
To as(From from) {
  return __builtin_bit_cast(To, from);
}

template <class V>
BitsOf<V> bits_of(V v) {
  return as<BitsOf<V>>(v);
}

inline std::byte* byte_at(void* pointer, int64_t bytes) { return static_cast<std::byte*>(pointer) + bytes; }
inline const std::byte* byte_at(const void* pointer, int64_t bytes) {
  return static_cast<const std::byte*>(pointer) + bytes;
}

template <class V>
V load(const void* in) {
  V v;
  std::memcpy(&v, in, sizeof v);
  return v;
}

template <class V>
void store(void* out, V v) {
  std::memcpy(out, &v, sizeof v);
}

/// Subtracting zero changes no value, not even -0.
template <class V>
V splat(LaneOf<V> value) {
  return value - V{};
}

template <class V, class LaneAt, size_t... kLane>
constexpr V make_vector(LaneAt lane_at, std::index_sequence<kLane...> /*lanes*/) {
  return V{static_cast<LaneOf<V>>(lane_at(kLane))...};
}

/// 0, 1, 2, ...
template <class V>
inline constexpr V kLaneIndices = make_vector<V>([](size_t i) { return i; }, std::make_index_sequence<kLanesOf<V>>());

/// Lane i of the result is lane `source(i)` of a and b laid end to end.
template <int kCount, class V, class Source>
Vector<LaneOf<V>, kCount> shuffle(V a, V b, Source /*source*/) {
  return [&]<int... kLane>(std::integer_sequence<int, kLane...>) {
    return __builtin_shufflevector(a, b, Source{}(kLane)...);
  }(std::make_integer_sequence<int, kCount>());
}

template <int kPart, class V>
auto half(V v) {
  return shuffle<kLanesOf<V> / 2>(v, v, [](int i) { return kPart * kLanesOf<V> / 2 + i; });
}

template <class V>
auto concat(V low, V high) {
  return shuffle<2 * kLanesOf<V>>(low, high, [](int i) { return i; });
}

/// The even (0) or odd (1) lanes of a, then those of b.
template <int kParity, class V>
V unzip(V a, V b) {
  return shuffle<kLanesOf<V>>(a, b, [](int i) { return 2 * i + kParity; });
}

/// In every 16 bytes, the low (0) or high (1) halves of a and b, interleaved.
template <int kPart, class V>
V zip_in_16_bytes(V a, V b) {
  return shuffle<kLanesOf<V>>(a, b, [](int i) {
    constexpr int kRun = 16 / sizeof(LaneOf<V>);
    return i / kRun * kRun + (kPart * kRun + i % kRun) / 2 + i % 2 * kLanesOf<V>;
  });
}

/// Folds a vector to one lane, by combining its low half with its high half again and again.
template <class V, class Combine>
LaneOf<V> fold_lanes(V v, Combine combine) {
  if constexpr (kLanesOf<V> == 2) {
    return combine(v, shuffle<2>(v, v, [](int) { return 1; }))[0];
  } else {
    return fold_lanes(combine(half<0>(v), half<1>(v)), combine);
  }
}

inline bool any(Ints mask) {
  return fold_lanes(as<Vector<uint64_t>>(mask), [](auto a, auto b) { return a | b; }) != 0;
}

/// Converts each lane as C++ would. Integers change size by halves, since g++ 12 does longer steps lane by lane.
template <class To, class V>
Vector<To, kLanesOf<V>> cast(V v) {
  using From = LaneOf<V>;
  if constexpr (sizeof(To) > 2 * sizeof(From) || 2 * sizeof(To) < sizeof(From)) {
    using Step = UnsignedOfSize<(sizeof(To) > sizeof(From) ? 2 * sizeof(From) : sizeof(From) / 2)>;
    return cast<To>(cast<std::make_signed_t<Step>>(v));
  } else {
    return __builtin_convertvector(v, Vector<To, kLanesOf<V>>);
  }
}

/// Calls `body(0)` to `body(kCount - 1)` with no loop, so that arrays indexed by it can live in registers.
template <int kCount, class Body>
[[gnu::always_inline]] inline void unroll(Body body) {
#pragma GCC unroll 64
  for (int i = 0; i < kCount; ++i) body(i);
}

template <class T>
constexpr T lesser(T a, T b) {
  return a < b ? a : b;
}

template <class T>
constexpr T greater(T a, T b) {
  return a > b ? a : b;
}

}  // namespace ascsim::simd::ASCSIM_TARGET
