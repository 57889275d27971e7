// Each function is evaluated in float64 to about 30 bits and rounded once. float64 has the range to spare, so
// subnormals, overflow and cancellation need no cases of their own, and no fused multiply-add is needed.

#include "simd/target/transcendental.h"

#include <bit>
#include <numbers>

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

using Longs = BitsOf<Doubles>;
using std::numbers::ln2;
using std::numbers::log2e;
using std::numbers::pi;

/// Adding it rounds to a whole number, which the low bits then hold.
constexpr double kNoFraction = 0x1.8p52;

template <class Function, class... Arguments>
[[gnu::always_inline]] inline Floats in_float64(Function function, Arguments... arguments) {
  return cast<float>(concat(function(half<0>(cast<double>(arguments))...),  //
                            function(half<1>(cast<double>(arguments))...)));
}

/// The sum of `Term{}(kFirst + i) * x^i` for i < kTerms, by Estrin's scheme, whose chains of latency are short.
template <int kTerms, int kFirst = 0, class Term>
[[gnu::always_inline]] inline Doubles polynomial(Doubles x, Term term) {
  if constexpr (kTerms == 1) {
    constexpr double kCoefficient = Term{}(kFirst);
    return splat<Doubles>(kCoefficient);
  } else {
    constexpr int kLow = std::bit_floor(kTerms - 1U);
    Doubles power = x;
    unroll<std::countr_zero(unsigned{kLow})>([&](int) { power *= power; });
    return polynomial<kLow, kFirst>(x, term) + power * polynomial<kTerms - kLow, kFirst + kLow>(x, term);
  }
}

constexpr double factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 == 0 ? 1 : -1; }

/// e^x = power * (1 + fraction). x is clamped far outside the range of float32.
struct Exponential {
  [[gnu::always_inline]] explicit Exponential(Doubles x) {
    x = clamp(x, -300, 300);
    const Doubles n = x * log2e + kNoFraction;
    const Doubles r = x - (n - kNoFraction) * ln2;
    power = as<Doubles>((bits_of(n) + 1023) << 52);
    fraction = r * polynomial<8>(r, [](int i) { return 1 / factorial(i + 1); });
  }

  Doubles value() const { return power * fraction + power; }
  Doubles minus_one() const { return power * fraction + (power - 1); }

  Doubles power, fraction;
};

/// For a finite, positive x = 2^e * m with m near 1, e ln 2 + 2 atanh((m - 1) / (m + 1)).
template <int kTerms = 7>
[[gnu::always_inline]] inline Doubles finite_log(Doubles x) {
  const Longs biased = (bits_of(x) + (as<uint64_t>(1.0) - as<uint64_t>(std::numbers::sqrt2 / 2))) >> 52;
  const auto m = as<Doubles>(bits_of(x) - ((biased - 1023) << 52));
  const Doubles e = as<Doubles>(biased + as<uint64_t>(kNoFraction)) - (kNoFraction + 1023);
  const Doubles s = (m - 1) / (m + 1);
  return e * ln2 + s * polynomial<kTerms>(s * s, [](int i) { return 2.0 / (2 * i + 1); });
}

Floats scaled_log(Floats x, double factor) {
  const Floats finite = in_float64([=](Doubles wide) { return finite_log(wide) * factor; }, x);
  const Floats otherwise = x == 0 ? splat<Floats>(-kInfinity) : splat<Floats>(kNan);
  return x > 0 ? (x < kInfinity ? finite : x) : otherwise;
}

/// An angle as `quarters * pi / 2 + rest`, with |rest| <= pi / 4. Only the last two bits of `quarters` count.
struct Angle {
  Longs quarters;
  Doubles rest;
};

constexpr double kLargeAngle = 0x1p20;

/// Payne and Hanek's reduction: of x * 2 / pi, only a window of the constant's bits reaches the quadrant and the
/// fraction. x is a float32.
[[gnu::noinline]] Angle reduce_large_lanes(Doubles x, Angle angle) {
  using Wide = unsigned __int128;
  static constexpr uint64_t kTwoOverPi[] = {0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041};
  for (int lane = 0; lane < kLanesOf<Doubles>; ++lane) {
    if (!(x[lane] >= kLargeAngle && x[lane] < kInfinity)) continue;
    const auto bits = as<uint32_t>(static_cast<float>(x[lane]));
    const int exponent = static_cast<int>(bits >> 23) - 150;
    const int word = (exponent + 62) / 64;
    const int shift = (exponent + 62) % 64;
    const Wide high = Wide{kTwoOverPi[word]} << 64 | kTwoOverPi[word + 1];
    const Wide window = high << shift | Wide{word < 2 ? kTwoOverPi[word + 2] : 0} << shift >> 64;
    const Wide turns = window * ((bits & 0x7fffff) | 0x800000);
    const auto fraction = static_cast<int64_t>(turns >> 62);
    angle.quarters[lane] = static_cast<uint64_t>(turns >> 126) + (fraction < 0 ? 1 : 0);
    angle.rest[lane] = static_cast<double>(fraction) * (0x1p-64 * pi / 2);
  }
  return angle;
}

/// `function(quarters, sine, cosine)`, for the `Angle` of |x| and the sine and cosine of its rest.
template <class Function>
[[gnu::always_inline]] inline Floats trigonometric(Floats x, Function function) {
  const bool has_large = any(abs(x) >= static_cast<float>(kLargeAngle));
  return in_float64(
      [=](Doubles wide) {
        // The first part of pi / 2 has 33 bits, so its product with n is exact.
        const Doubles shifted = wide * (2 / pi) + kNoFraction;
        const Doubles n = shifted - kNoFraction;
        Angle angle{bits_of(shifted), (wide - n * 0x1.921fb544p0) - n * 0x1.0b4611a626331p-34};
        if (has_large) angle = reduce_large_lanes(wide, angle);
        const Doubles square = angle.rest * angle.rest;
        const Doubles sine = polynomial<6>(square, [](int i) { return alternating(i) / factorial(2 * i + 1); });
        const Doubles cosine = polynomial<6>(square, [](int i) { return alternating(i) / factorial(2 * i); });
        return function(angle.quarters, angle.rest * sine, cosine);
      },
      abs(x));
}

Doubles sine_in_quadrant(Longs quarters, Doubles sine, Doubles cosine) {
  return times_sign((quarters & 1) != 0 ? cosine : sine, as<Doubles>(quarters << 62));
}

/// An odd function, from its values for x >= 0.
template <class Function>
[[gnu::always_inline]] inline Floats odd(Floats x, Function function) {
  return times_sign(in_float64(function, abs(x)), x);
}

/// A Chebyshev fit of erf(x) / x in x^2 / 8 - 1, for x up to 4, where erf rounds to 1. Its relative error is 5e-9.
constexpr double kErfTerms[] = {0.353530996337,      -0.17657623355634,   0.13167500462304,   -0.10771040125362,
                                0.090211975838022,   -0.07472896226501,   0.059856530481246,  -0.045753933778831,
                                0.033214884637906,   -0.022530380754106,  0.013912674213802,  -0.008445061534001,
                                0.0055719994621687,  -0.0028438421375725, 0.0006199186266208, -0.00036323960546511,
                                0.00059559660600051, -0.00023753030086338};

/// A Chebyshev fit of erfc(x) e^(x^2) (x + 3) in (x - 3) / (x + 3), for x up to 11, where erfc rounds to 0.
constexpr double kErfcTerms[] = {1.07400690707,       -0.8833944532729,    0.5902283598462,    -0.3104672436613,
                                 0.1195277029957,     -0.02682765047173,   -0.001212154005286, 0.00303733947751,
                                 -0.0005471213961623, -0.0002871288420624, 9.748047471665e-05, 4.031187215847e-05};

Doubles square_root(Doubles x) {
  for (int lane = 0; lane < kLanesOf<Doubles>; ++lane) x[lane] = __builtin_sqrt(x[lane]);
  return x;
}

/// For a >= 0. Measured from the nearest of 0, pi / 4 and pi / 2, the angle has a tangent below sqrt(2) - 1.
Doubles arctangent(Doubles a) {
  const auto by_range = [a](Doubles low, Doubles middle, Doubles high) {
    return a > std::numbers::sqrt2 + 1 ? high : a > std::numbers::sqrt2 - 1 ? middle : low;
  };
  const auto one = splat<Doubles>(1);
  const Doubles t = by_range(a, a - 1, -one) / by_range(one, a + 1, a);
  return by_range(Doubles{}, one * (pi / 4), one * (pi / 2)) +
         t * polynomial<10>(t * t, [](int i) { return alternating(i) / (2 * i + 1); });
}

/// To all 53 bits, since the gamma functions subtract large terms near their zeros.
[[gnu::noinline]] Doubles precise_log(Doubles x) { return finite_log<11>(x); }

/// For x >= 0.
[[gnu::noinline]] Doubles log_of_one_plus(Doubles x) {
  return x < 0x1p-20 ? x * (1 - 0.5 * x) : x < double{kInfinity} ? finite_log(1 + x) : x;
}

/// sin(pi x) to all 53 bits, for |x| <= 1 / 2.
[[gnu::noinline]] Doubles sine_of_half_turns(Doubles x) {
  const Doubles angle = pi * x;
  return angle * polynomial<11>(angle * angle, [](int i) { return alternating(i) / factorial(2 * i + 1); });
}

/// The gamma functions move their argument up by this much, and then use Stirling's series.
constexpr int kGammaShift = 8;
/// B(2), B(4), ...
constexpr double kBernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                 5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};

[[gnu::noinline]] Doubles positive_lgamma(Doubles x) {
  constexpr double kHalfLogOfTwoPi = 0.91893853320467274;
  Doubles product = x;
  for (int step = 1; step < kGammaShift; ++step) product *= x + step;
  const Doubles w = x + kGammaShift;
  const Doubles series =
      polynomial<std::size(kBernoulli)>(1 / (w * w), [](int i) { return kBernoulli[i] / ((2 * i + 2) * (2 * i + 1)); });
  const Doubles result = (w - 0.5) * precise_log(w) - w - precise_log(product) + kHalfLogOfTwoPi + series / w;
  return ((x == 1) | (x == 2)) != 0 ? Doubles{} : result;
}

[[gnu::noinline]] Doubles positive_digamma(Doubles x) {
  Doubles steps = 1 / x;
  for (int step = 1; step < kGammaShift; ++step) steps += 1 / (x + step);
  const Doubles w = x + kGammaShift, inverse_square = 1 / (w * w);
  const Doubles series =
      polynomial<std::size(kBernoulli)>(inverse_square, [](int i) { return kBernoulli[i] / (2 * i + 2); });
  return precise_log(w) - steps - 0.5 / w - series * inverse_square;
}

/// Avoids minus infinity times zero, which is NaN.
Floats above_minus_infinity(Floats x) { return greater(splat<Floats>(std::numeric_limits<float>::lowest()), x); }

}  // namespace

Floats log(Floats x) { return scaled_log(x, 1); }
Floats log2(Floats x) { return scaled_log(x, log2e); }
Floats log10(Floats x) { return scaled_log(x, std::numbers::log10e); }

Floats pow(Floats x, Floats y) {
  const Floats base = abs(x);
  const Floats finite =
      in_float64([](Doubles a, Doubles b) { return Exponential(finite_log(a) * b).value(); }, base, y);
  const Floats extreme = ((base == 0) ^ (y < 0)) != 0 ? Floats{} : splat<Floats>(kInfinity);
  const Ints is_extreme = (base == 0) | (base == kInfinity);
  Floats result = is_extreme != 0 ? extreme : base == 1 ? base : finite;

  const Ints y_is_whole = round_to_whole(y, Rounding::NearestEven) == y;
  const Ints y_is_odd = y_is_whole & (round_to_whole(y / 2, Rounding::NearestEven) * 2 != y);
  result = y_is_odd != 0 ? times_sign(result, x) : result;
  const Ints is_nan = (x != x) | (y != y) | ((x < 0) & ~is_extreme & ~y_is_whole);
  return ((x == 1) | (y == 0)) != 0 ? splat<Floats>(1) : is_nan != 0 ? splat<Floats>(kNan) : result;
}

Floats sin(Floats x) { return times_sign(trigonometric(x, sine_in_quadrant), x); }

Floats cos(Floats x) {
  return trigonometric(
      x, [](Longs quarters, Doubles sine, Doubles cosine) { return sine_in_quadrant(quarters + 1, sine, cosine); });
}

Floats tan(Floats x) {
  const auto tangent = [](Longs quarters, Doubles sine, Doubles cosine) {
    return ((quarters & 1) != 0 ? -cosine : sine) / ((quarters & 1) != 0 ? sine : cosine);
  };
  return times_sign(trigonometric(x, tangent), x);
}

Floats asin(Floats x) {
  return odd(x, [](Doubles a) { return arctangent(a / square_root(1 - a * a)); });
}

Floats acos(Floats x) {
  return in_float64([](Doubles a) { return 2 * arctangent(square_root((1 - a) / (1 + a))); }, x);
}

Floats atan(Floats x) { return odd(x, arctangent); }

Floats sinh(Floats x) {
  return odd(x, [](Doubles a) {
    const Doubles e = Exponential(a).minus_one();
    return (e + e / (e + 1)) * 0.5;
  });
}

Floats cosh(Floats x) {
  return in_float64(
      [](Doubles a) {
        const Doubles e = Exponential(a).value();
        return (e + 1 / e) * 0.5;
      },
      x);
}

Floats tanh(Floats x) {
  return odd(x, [](Doubles a) {
    const Doubles e = Exponential(a + a).minus_one();
    return e / (e + 2);
  });
}

Floats asinh(Floats x) {
  return odd(x, [](Doubles a) { return log_of_one_plus(a + a / (1 / a + square_root(1 / (a * a) + 1))); });
}

Floats acosh(Floats x) {
  return in_float64([](Doubles a) { return log_of_one_plus(a - 1 + square_root(a - 1) * square_root(a + 1)); }, x);
}

Floats atanh(Floats x) {
  return odd(abs(x) > 1 ? splat<Floats>(kNan) : x, [](Doubles a) { return 0.5 * log_of_one_plus(2 * a / (1 - a)); });
}

Floats hypot(Floats x, Floats y) {
  const Floats finite = in_float64([](Doubles a, Doubles b) { return square_root(a * a + b * b); }, x, y);
  return ((abs(x) == kInfinity) | (abs(y) == kInfinity)) != 0 ? splat<Floats>(kInfinity) : finite;
}

Floats erf(Floats x) {
  return odd(clamp(x, -4, 4), [](Doubles a) {
    return a * polynomial<std::size(kErfTerms)>(a * a * 0.125 - 1, [](int i) { return kErfTerms[i]; });
  });
}

Floats erfc(Floats x) {
  return in_float64(
      [](Doubles wide) {
        const Doubles a = abs(wide);
        const Doubles fit = polynomial<std::size(kErfcTerms)>((a - 3) / (a + 3), [](int i) { return kErfcTerms[i]; });
        const Doubles tail = Exponential(-a * a).value() * fit / (a + 3);
        return wide < 0 ? 2 - tail : tail;
      },
      clamp(x, -11, 11));
}

Floats lgamma(Floats x) {
  const Floats turn = x - round_to_whole(x, Rounding::NearestEven);
  const Floats finite = in_float64(
      [](Doubles a, Doubles rest) {
        const Doubles positive = positive_lgamma(a < 0 ? 1 - a : a);
        return a < 0 ? precise_log(pi / abs(sine_of_half_turns(rest))) - positive : positive;
      },
      x, turn);
  const Ints is_infinite = (abs(x) == kInfinity) | ((x <= 0) & (turn == 0));
  return is_infinite != 0 ? splat<Floats>(kInfinity) : x == x ? finite : x;
}

Floats digamma(Floats x) {
  const Floats turn = x - round_to_whole(x, Rounding::NearestEven);
  const Floats finite = in_float64(
      [](Doubles a, Doubles rest) {
        const Doubles positive = positive_digamma(a < 0 ? 1 - a : a);
        return a < 0 ? positive - pi * sine_of_half_turns(0.5 - abs(rest)) / sine_of_half_turns(rest) : positive;
      },
      x, turn);
  return ((x < 0) & (turn == 0)) != 0 ? splat<Floats>(kNan) : x < kInfinity ? finite : x;
}

Floats sigmoid(Floats x) {
  return in_float64([](Doubles a) { return 1 / (1 + Exponential(-a).value()); }, x);
}

Floats sigmoid_gate(Floats x, double linear, double cubic) {
  constexpr float kSaturated = 300;
  return in_float64([=](Doubles a, Doubles b) { return a / (1 + Exponential(b * (-linear - cubic * b * b)).value()); },
                    above_minus_infinity(x), clamp(x, -kSaturated, kSaturated));
}

Floats swish(Floats x, Floats beta) {
  return in_float64([](Doubles y, Doubles slope) { return y / (1 + Exponential(-slope * y).value()); },
                    above_minus_infinity(x), beta);
}

// The error function as a clipped parabola.
Floats faster_gelu_v2(Floats x) {
  return in_float64(
      [](Doubles a) {
        const Doubles distance = lesser(abs(a) * 0.7071 - 1.769, Doubles{});
        const Doubles tail = 0.1444 * distance * distance;
        return a * (a < 0 ? tail : 1 - tail);
      },
      above_minus_infinity(x));
}

}  // namespace ascsim::simd::ASCSIM_TARGET
