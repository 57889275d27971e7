// The error, gamma and Bessel functions, from their textbook series and recurrences.

#include <cmath>
#include <initializer_list>
#include <numbers>

#include "ascendc/simt/elementary.h"

namespace ascsim::ascendc::math {
namespace {

using std::numbers::egamma, std::numbers::inv_sqrtpi, std::numbers::pi;

/// Below it the error function's series is used, and above it the continued fraction.
constexpr double kErfSeriesEnd = 2.5;
/// From here on, Hankel's expansion of the first two Bessel functions is as exact as a double.
constexpr double kHankelStart = 25;

/// `erf(x) * e^(x^2)`. All its terms have one sign.
double scaled_erf(double x) {
  double sum = x, term = x;
  for (int n = 3; std::fabs(term) > 0x1p-55 * std::fabs(sum); n += 2) {
    term *= 2 * x * x / n;
    sum += term;
  }
  return 2 * inv_sqrtpi * sum;
}

/// For `x >= 10`.
double stirling(double x) {
  const double s = 1 / (x * x);
  const double series =
      1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s * (1.0 / 1188 - s * 691 / 360360))));
  return (x - 0.5) * log(x) - x + log(2 * pi) / 2 + series / x;
}

struct BesselPair {
  double j, y;
};

/// For the orders 0 and 1.
BesselPair hankel(int order, float x) {
  double sums[2] = {1, 0}, term = 1;
  for (int k = 1; k <= 24; ++k) {
    term *= (4.0 * order * order - (2 * k - 1) * (2 * k - 1)) / (8.0 * k * x);
    sums[k % 2] += k % 4 < 2 ? term : -term;
  }
  const auto [s, c] = sincos(x);
  // Of `x - (2 * order + 1) * pi / 4`, times the root of 2.
  const double cosine = order == 0 ? c + s : s - c, sine = order == 0 ? s - c : -s - c;
  const double size = inv_sqrtpi / std::sqrt(double{x});
  return {size * (sums[0] * cosine - sums[1] * sine), size * (sums[0] * sine + sums[1] * cosine)};
}

struct Miller {
  double j, y0, y1;
};

/// Recurs downwards from an order at which J is negligible, and sums Neumann's series for Y on the way.
Miller miller(int order, double x) {
  const double reach = std::fmax(order, x);
  double above = 0, here = 1, norm = 0, wanted = 0, even_sum = 0, odd_sum = 0;
  for (int n = 2 * static_cast<int>(reach / 2 + 3 * std::sqrt(reach) + 10); n > 0; --n) {
    const int k = n / 2;
    if (n == order) wanted = here;
    if (n % 2 == 0) {
      norm += 2 * here;
      even_sum += (k % 2 == 0 ? here : -here) / k;
    } else if (k > 0) {
      odd_sum += (k % 2 == 0 ? here : -here) * n / (k * (k + 1.0));
    }
    const double below = 2.0 * n / x * here - above;
    above = here;
    here = below;
    if (std::fabs(here) < 0x1p500) continue;
    for (double* value : {&above, &here, &norm, &wanted, &even_sum, &odd_sum}) *value *= 0x1p-500;
  }
  norm += here;
  const double j0 = here / norm, j1 = above / norm, logarithm = log(x / 2) + egamma;
  return {order == 0 ? j0 : wanted / norm, 2 / pi * (logarithm * j0 - 2 * even_sum / norm),
          2 / pi * ((logarithm - 1) * j1 - j0 / x - odd_sum / norm)};
}

double recur_upwards(double first, double second, int order, double x) {
  for (int n = 1; n <= order && std::isfinite(first); ++n) {
    const double next = 2.0 * n / x * second - first;
    first = second;
    second = next;
  }
  return first;
}

}  // namespace

double erfcx(double x) {
  if (x < 0) return 2 * exp(x * x) - erfcx(-x);
  if (x < kErfSeriesEnd) return exp(x * x) - scaled_erf(x);
  double fraction = x;
  for (int k = 40; k > 0; --k) fraction = x + 0.5 * k / fraction;
  return inv_sqrtpi / fraction;
}

double erf(double x) {
  return std::fabs(x) < kErfSeriesEnd ? exp(-x * x) * scaled_erf(x) : std::copysign(1 - erfc(std::fabs(x)), x);
}

double erfc(double x) { return x < kErfSeriesEnd ? 1 - erf(x) : exp(-x * x) * erfcx(x); }

double erfinv(double y) {
  if (!(std::fabs(y) <= 0.5)) return std::copysign(erfcinv(1 - std::fabs(y)), y);
  double x = y / (2 * inv_sqrtpi);
  for (int step = 0; step < 4 && y != 0; ++step) x -= (scaled_erf(x) - y * exp(x * x)) / (2 * inv_sqrtpi);
  return x;
}

double erfcinv(double y) {
  if (!(y > 0 && y < 2)) return y == 0 ? HUGE_VAL : y == 2 ? -HUGE_VAL : NAN;
  if (y >= 0.5) return y <= 1.5 ? erfinv(1 - y) : -erfcinv(2 - y);
  // Newton's method on the logarithm, which is nearly a parabola.
  double x = std::sqrt(-log(y));
  for (int step = 0; step < 6; ++step) {
    const double scaled = erfcx(x);
    x += (log(scaled / y) - x * x) * scaled / (2 * inv_sqrtpi);
  }
  return x;
}

double lgamma(double x) {
  if (!std::isfinite(x)) return x * x;
  if (x <= 0) return log(pi / std::fabs(sincospi(x).sine)) - lgamma(1 - x);
  // Near its zeros, a difference would lose every digit.
  constexpr double kZeta2 = pi * pi / 6, kZeta3 = 1.2020569031595943, kZeta4 = pi * pi * pi * pi / 90;
  for (const double zero : {1.0, 2.0}) {
    const double d = x - zero, less = zero - 1;
    if (d == 0) return 0;
    if (std::fabs(d) < 1e-3)
      return d * (less - egamma + d * ((kZeta2 - less) / 2 - d * ((kZeta3 - less) / 3 - d * (kZeta4 - less) / 4)));
  }
  double product = 1;
  while (x < 10) product *= x++;
  return stirling(x) - log(product);
}

double tgamma(double x) {
  if (x == 0) return 1 / x;
  if (!(x < 0)) return exp(lgamma(x));
  const double sine = sincospi(x).sine;
  return sine == 0 ? NAN : pi / sine * exp(-lgamma(1 - x));
}

double bessel_i(int order, double x) {
  double term = order == 0 ? 1 : x / 2, sum = term;
  if (!(std::fabs(x) < 100)) return term * std::fabs(x) * HUGE_VAL;
  for (int k = 1; std::fabs(term) > 0x1p-55 * std::fabs(sum); ++k) sum += term *= x * x / (4.0 * k * (k + order));
  return sum;
}

double bessel_j(int order, float x) {
  if (order < 0 || std::isnan(x)) return NAN;
  if (std::signbit(x)) return order % 2 == 0 ? bessel_j(order, -x) : -bessel_j(order, -x);
  if (x == 0 || std::isinf(x)) return x == 0 && order == 0 ? 1 : 0;
  if (x >= kHankelStart && order < double{x}) return recur_upwards(hankel(0, x).j, hankel(1, x).j, order, x);
  return order > 2.0 * x + 200 ? 0 : miller(order, x).j;
}

double bessel_y(int order, float x) {
  if (order < 0 || !(x >= 0)) return NAN;
  if (x == 0 || std::isinf(x)) return x == 0 ? -HUGE_VAL : 0;
  if (x >= kHankelStart) return recur_upwards(hankel(0, x).y, hankel(1, x).y, order, x);
  const Miller low = miller(0, x);
  return recur_upwards(low.y0, low.y1, order, x);
}

}  // namespace ascsim::ascendc::math
