#include "ascendc/simt/elementary.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace ascsim::ascendc::math {
namespace {

using std::numbers::ln2, std::numbers::log2e, std::numbers::pi;

constexpr auto kInverseFactorials = [] {
  std::array<double, 18> terms{1};
  for (size_t n = 1; n < terms.size(); ++n) terms[n] = terms[n - 1] / static_cast<double>(n);
  return terms;
}();

/// The sum of `x^k / (first + step * k)!`, up to `last!`.
template <int kFirst, int kStep, int kLast>
double factorial_series(double x) {
  double sum = 0;
#pragma GCC unroll 16
  for (int n = kLast; n >= kFirst; n -= kStep) sum = sum * x + kInverseFactorials[n];
  return sum;
}

/// The sum of `x^k / (2k + 1)`, for `|x| < 0.04`.
double odd_series(double x) {
  double sum = 0;
#pragma GCC unroll 16
  for (int n = 21; n >= 1; n -= 2) sum = sum * x + 1.0 / n;
  return sum;
}

double nearest_whole(double x) { return x + 0x1.8p52 - 0x1.8p52; }

/// `2^whole * e^rest`, for `|rest| < 0.35`.
double scaled_exp(double whole, double rest) {
  return factorial_series<0, 1, 12>(rest) * std::bit_cast<double>(static_cast<uint64_t>(whole + 1023) << 52);
}

/// A positive number is `2^exponent * e^rest`.
struct Logarithm {
  double exponent, rest;
};

Logarithm split_logarithm(double x) {
  if (!(x > 0) || std::isinf(x)) return {0, x == 0 ? -HUGE_VAL : x > 0 ? x : NAN};
  const int64_t exponent = (std::bit_cast<int64_t>(x) - std::bit_cast<int64_t>(std::numbers::sqrt2 / 2)) >> 52;
  const auto mantissa = std::bit_cast<double>(std::bit_cast<int64_t>(x) - exponent * (int64_t{1} << 52));
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return {static_cast<double>(exponent), 2 * ratio * odd_series(ratio * ratio)};
}

/// Of `quadrant * pi / 2 + rest`, for `|rest| <= pi / 4`.
SineAndCosine sincos_in(int64_t quadrant, double rest) {
  const double sine = rest * factorial_series<1, 2, 15>(-rest * rest),
               cosine = factorial_series<0, 2, 16>(-rest * rest);
  const SineAndCosine turned = (quadrant & 1) != 0 ? SineAndCosine{cosine, 0 - sine} : SineAndCosine{sine, cosine};
  return (quadrant & 2) != 0 ? SineAndCosine{0 - turned.sine, 0 - turned.cosine} : turned;
}

/// For `x >= 2^-38`. It multiplies by as many bits of 2 / pi as can change the fraction (Payne and Hanek).
SineAndCosine sincos_of_large(float x) {
  __extension__ using Wide = unsigned __int128;
  constexpr uint64_t kTwoOverPi[] = {0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561};
  const auto bits = std::bit_cast<uint32_t>(x);
  const int first = static_cast<int>(bits >> 23) - 150 + 62, word = first / 64, shift = first % 64;
  const Wide window =
      (Wide{kTwoOverPi[word]} << 64 | kTwoOverPi[word + 1]) << shift | Wide{kTwoOverPi[word + 2]} >> (64 - shift);
  const Wide turns = window * ((bits & 0x7fffff) | 0x800000);  // It has two bits before the point.
  const double rest = static_cast<double>(static_cast<int64_t>(turns >> 62)) * 0x1p-64 +
                      static_cast<double>(static_cast<uint64_t>(turns << 2)) * 0x1p-128;
  return sincos_in(static_cast<int64_t>((turns + (Wide{1} << 125)) >> 126), rest * (pi / 2));
}

}  // namespace

double exp(double x) {
  if (!(std::fabs(x) < 700)) return x < 0 ? 0 : x * HUGE_VAL;
  constexpr double kLn2High = 0x1.62e42feep-1, kLn2Low = 0x1.a39ef35793c76p-33;
  const double whole = nearest_whole(x * log2e);
  return scaled_exp(whole, x - whole * kLn2High - whole * kLn2Low);
}

double exp2(double x) {
  if (!(std::fabs(x) < 1000)) return x < 0 ? 0 : x * HUGE_VAL;
  const double whole = nearest_whole(x);
  return scaled_exp(whole, (x - whole) * ln2);
}

double expm1(double x) { return std::fabs(x) < 0.34 ? x * factorial_series<1, 1, 13>(x) : exp(x) - 1; }

double log(double x) {
  const auto [exponent, rest] = split_logarithm(x);
  return exponent * ln2 + rest;
}

double log2(double x) {
  const auto [exponent, rest] = split_logarithm(x);
  return exponent + rest * log2e;
}

double log1p(double x) {
  const double sum = 1 + x;
  return sum == 1 || x == HUGE_VAL ? x : log(sum) * (x / (sum - 1));
}

double pow(double x, double y) {
  if (y == 0 || x == 1 || (x == -1 && std::isinf(y))) return 1;
  const bool is_whole = std::floor(y) == y, is_odd = is_whole && std::floor(y / 2) != y / 2;
  if (x < 0 && !is_whole && !std::isinf(x)) return NAN;
  // A compiler turns this power into a product, so it must round as one does.
  const double size = y == 2 ? x * x : exp2(y * log2(std::fabs(x)));
  return is_odd ? std::copysign(size, x) : size;
}

double cbrt(double x) { return std::copysign(exp2(log2(std::fabs(x)) / 3), x); }

SineAndCosine sincos(float x) {
  if (!std::isfinite(x)) return {NAN, NAN};
  if (std::fabs(x) < 0.78F) return sincos_in(0, x);
  const SineAndCosine positive = sincos_of_large(std::fabs(x));
  return {x < 0 ? -positive.sine : positive.sine, positive.cosine};
}

SineAndCosine sincospi(double x) {
  if (!std::isfinite(x)) return {NAN, NAN};
  const double halves = std::fabs(x) < 0x1p40 ? 2 * x : 0, whole = nearest_whole(halves);
  const SineAndCosine result = sincos_in(static_cast<int64_t>(whole), (halves - whole) * (pi / 2));
  return {result.sine == 0 ? std::copysign(0.0, x) : result.sine, result.cosine};
}

double atan(double x) {
  if (std::fabs(x) > 1) return std::copysign(pi / 2, x) - atan(1 / x);
  for (int halving = 0; halving < 2; ++halving) x /= 1 + std::sqrt(1 + x * x);
  return 4 * x * odd_series(-x * x);
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return NAN;
  const double slope = y == 0 ? 0 : std::isinf(x) && std::isinf(y) ? 1 : std::fabs(y / x);
  return std::copysign(std::signbit(x) ? pi - atan(slope) : atan(slope), y);
}

}  // namespace ascsim::ascendc::math
