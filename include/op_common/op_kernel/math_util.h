#pragma once

// Integer helpers, for kernels and hosts alike. A divisor of zero is no error.

namespace Ops::Base {

template <class T>
constexpr T FloorDiv(T value, T divisor) {
  return divisor == 0 ? value : value / divisor;
}

template <class T>
constexpr T CeilDiv(T value, T divisor) {
  return divisor == 0 ? value
                      : static_cast<T>(value / divisor + (value % divisor != 0 && (value > 0) == (divisor > 0)));
}

template <class T>
constexpr T FloorAlign(T value, T unit) {
  return unit == 0 ? 0 : static_cast<T>(value / unit * unit);
}

template <class T>
constexpr T CeilAlign(T value, T unit) {
  return static_cast<T>(CeilDiv(value, unit) * unit);
}

}  // namespace Ops::Base
