#pragma once

// Bit counts, wide products and the other integer functions.

#include <stdlib.h>

#include <cstdint>
#include <type_traits>

namespace ascsim::ascendc::simt {

/// The unsigned type of a register that holds a `T`.
template <class T>
using Register = std::conditional_t<(sizeof(T) > 4), uint64_t, uint32_t>;

template <class T>
constexpr T high_product(T a, T b) {
  __extension__ using Wide = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  return static_cast<T>(static_cast<Wide>(a) * b >> 8 * sizeof(T));
}

}  // namespace ascsim::ascendc::simt

constexpr int __mulhi(int a, int b) { return ascsim::ascendc::simt::high_product(a, b); }
constexpr unsigned __umulhi(unsigned a, unsigned b) { return ascsim::ascendc::simt::high_product(a, b); }
constexpr long long __mul64hi(long long a, long long b) { return ascsim::ascendc::simt::high_product(a, b); }
constexpr unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return ascsim::ascendc::simt::high_product(a, b);
}
constexpr long long __mul_i32toi64(int a, int b) { return static_cast<long long>(a) * b; }
constexpr unsigned long long __mul_i32toi64(unsigned a, unsigned b) { return static_cast<unsigned long long>(a) * b; }
constexpr unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
constexpr int __mul24(int a, int b) { return static_cast<unsigned>(a << 8 >> 8) * (b << 8 >> 8); }

template <class T>
constexpr int __popc(T value) {
  return __builtin_popcountll(static_cast<ascsim::ascendc::simt::Register<T>>(value));
}
template <class T>
constexpr int __ffs(T value) {
  return __builtin_ffsll(static_cast<ascsim::ascendc::simt::Register<T>>(value));
}
template <class T>
constexpr int __clz(T value) {
  const ascsim::ascendc::simt::Register<T> bits = value;
  return (bits == 0 ? 64 : __builtin_clzll(bits)) - (64 - 8 * sizeof bits);
}
template <class T>
constexpr auto __brev(T value) {
  uint64_t bits = __builtin_bswap64(static_cast<uint64_t>(value));
  bits = (bits >> 4 & 0x0f0f0f0f0f0f0f0f) | (bits & 0x0f0f0f0f0f0f0f0f) << 4;
  bits = (bits >> 2 & 0x3333333333333333) | (bits & 0x3333333333333333) << 2;
  bits = (bits >> 1 & 0x5555555555555555) | (bits & 0x5555555555555555) << 1;
  return static_cast<ascsim::ascendc::simt::Register<T>>(sizeof(T) > 4 ? bits : bits >> 32);
}

/// Each of the low four nibbles of `choices` picks one of the eight bytes.
constexpr unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
  const uint64_t bytes = uint64_t{high} << 32 | low;
  unsigned result = 0;
  for (int place = 0; place < 4; ++place) result |= (bytes >> 8 * (choices >> 4 * place & 7) & 0xff) << 8 * place;
  return result;
}

constexpr unsigned __usad(unsigned a, unsigned b, unsigned sum) { return (a > b ? a - b : b - a) + sum; }
constexpr unsigned __sad(int a, int b, unsigned sum) { return (a > b ? 0U + a - b : 0U + b - a) + sum; }
constexpr int __hadd(int a, int b) { return (int64_t{a} + b) >> 1; }
constexpr int __rhadd(int a, int b) { return (int64_t{a} + b + 1) >> 1; }
constexpr unsigned __uhadd(unsigned a, unsigned b) { return (uint64_t{a} + b) >> 1; }
constexpr unsigned __urhadd(unsigned a, unsigned b) { return (uint64_t{a} + b + 1) >> 1; }

#define ASCSIM_EXTREMES(prefix, T)                            \
  constexpr T prefix##max(T a, T b) { return a < b ? b : a; } \
  constexpr T prefix##min(T a, T b) { return b < a ? b : a; }
ASCSIM_EXTREMES(u, unsigned)
ASCSIM_EXTREMES(ll, long long)
ASCSIM_EXTREMES(ull, unsigned long long)
#undef ASCSIM_EXTREMES

namespace AscendC {

/// The constants with which `Simt::UintDiv` divides by `divisor`.
template <class T>
constexpr void GetUintDivMagicAndShift(T& magic, T& shift, std::type_identity_t<T> divisor) {
  static_assert(std::is_unsigned_v<T> && sizeof(T) >= 4, "the type is uint32_t or uint64_t");
  __extension__ using Wide = unsigned __int128;
  shift = divisor <= 1 ? 0 : 8 * sizeof(T) - __clz(divisor - 1);
  magic = divisor == 0 ? 0 : static_cast<T>((((Wide{1} << shift) - divisor) << 8 * sizeof(T)) / divisor + 1);
}

}  // namespace AscendC
