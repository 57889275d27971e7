#pragma once

// The float functions that C lacks. Calls of those that it has go to ascsim's own too: see `math_hooks.cpp`.

#include <math.h>
#include <time.h>

#include "ascsim/detail/ascendc/simt/subnormals.h"
#include "ascsim/dialect.h"
#include "ascsim/simt/math_constants.h"

// A newer C library declares some of these itself.
extern "C" {
#define ASCSIM_ENGINE_MATH(name, ...) float name(__VA_ARGS__) noexcept __asm__("ascsim_hook_" #name);
ASCSIM_ENGINE_MATH(rsqrtf, float)
ASCSIM_ENGINE_MATH(rcbrtf, float)
ASCSIM_ENGINE_MATH(rhypotf, float, float)
ASCSIM_ENGINE_MATH(sinpif, float)
ASCSIM_ENGINE_MATH(cospif, float)
ASCSIM_ENGINE_MATH(tanpif, float)
ASCSIM_ENGINE_MATH(erfcxf, float)
ASCSIM_ENGINE_MATH(erfinvf, float)
ASCSIM_ENGINE_MATH(erfcinvf, float)
ASCSIM_ENGINE_MATH(normcdff, float)
ASCSIM_ENGINE_MATH(normcdfinvf, float)
ASCSIM_ENGINE_MATH(cyl_bessel_i0f, float)
ASCSIM_ENGINE_MATH(cyl_bessel_i1f, float)
#undef ASCSIM_ENGINE_MATH
}

namespace ascsim::ascendc::simt {

/// In a thread's code the build writes `a % Flush() / Flush()->*b` for `a / b`, and `Flush() |= x` for the operand of
/// `/=` and of `sqrtf`. These operators bind just as that operand does, so the build need not find where it ends.
struct Flush {};

template <class T>
concept IsNumber = std::is_scalar_v<std::remove_cvref_t<T>> || std::is_same_v<std::remove_cvref_t<T>, bfloat16_t>;

/// A number goes by value, since it may be a bit-field. Anything else is passed on as it is.
template <IsNumber T>
[[gnu::always_inline]] constexpr T operator%(T value, Flush /*tag*/) {
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, bfloat16_t>) {
    return flushed(value);
  } else {
    return value;
  }
}
template <class T>
  requires(!IsNumber<T>)
[[gnu::always_inline]] constexpr T&& operator%(T&& value, Flush /*tag*/) {
  return static_cast<T&&>(value);
}

#define ASCSIM_FLUSH_RIGHT(op)                                         \
  template <IsNumber T>                                                \
  [[gnu::always_inline]] constexpr T operator op(Flush tag, T value) { \
    return simt::operator%(value, tag);                                \
  }                                                                    \
  template <class T>                                                   \
    requires(!IsNumber<T>)                                             \
  [[gnu::always_inline]] constexpr T&& operator op(Flush, T&& value) { \
    return static_cast<T&&>(value);                                    \
  }
ASCSIM_FLUSH_RIGHT(->*)
ASCSIM_FLUSH_RIGHT(|=)
#undef ASCSIM_FLUSH_RIGHT

/// An infinity counts even beside a NaN. The first element always counts.
inline double length(int count, const float* elements) {
  double sum = 0;
  for (int index = 0; index == 0 || index < count; ++index) {
    const double element = elements[index];
    if (__builtin_isinf(element)) return __builtin_inf();
    sum += element * element;
  }
  return __builtin_sqrt(sum);
}

template <class... Floats>
double length_of(Floats... elements) {
  const float all[] = {elements...};
  return length(sizeof...(Floats), all);
}

}  // namespace ascsim::ascendc::simt

inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

inline float normf(int count, const float* elements) { return ascsim::ascendc::simt::length(count, elements); }
inline float rnormf(int count, const float* elements) { return 1 / ascsim::ascendc::simt::length(count, elements); }
inline float norm3df(float a, float b, float c) { return ascsim::ascendc::simt::length_of(a, b, c); }
inline float rnorm3df(float a, float b, float c) { return 1 / ascsim::ascendc::simt::length_of(a, b, c); }
inline float norm4df(float a, float b, float c, float d) { return ascsim::ascendc::simt::length_of(a, b, c, d); }
inline float rnorm4df(float a, float b, float c, float d) { return 1 / ascsim::ascendc::simt::length_of(a, b, c, d); }

constexpr float fdividef(float a, float b) { return ascsim::ascendc::simt::quotient(a, b); }
constexpr float __fdividef(float a, float b) { return fdividef(a, b); }
constexpr float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }
