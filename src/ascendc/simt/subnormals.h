#pragma once

#include <cstdint>

/// The threads' exponentials, roots and divisions have no subnormal numbers.
namespace ascsim::ascendc::simt {

/// Makes a subnormal number a zero of its sign. It has no branch, since each would cost a kernel a hook.
[[gnu::always_inline]] constexpr float flushed(float x) {
  constexpr uint32_t kSign = 0x80000000, kExponent = 0x7f800000;
  const auto bits = __builtin_bit_cast(uint32_t, x);
  return __builtin_bit_cast(float, bits&(kSign | -static_cast<uint32_t>((bits & kExponent) != 0)));
}

constexpr float quotient(float a, float b) { return flushed(flushed(a) / flushed(b)); }
inline float root(float x) { return __builtin_sqrtf(flushed(x)); }

}  // namespace ascsim::ascendc::simt
