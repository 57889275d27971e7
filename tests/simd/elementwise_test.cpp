#include <map>
#include <numbers>

#include "base/diagnostic.h"
#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

using enum VectorOp;
using vector_dtypes::kAll;

/// The parameter of the operations that have one.
constexpr double kBeta = 1.5;

Bits scalar_for(VectorOp op, Bits operand) {
  return info(op).has(VectorTrait::Parameter) ? from_double(Dtype::F32, kBeta) : operand;
}

double gate(double x, double argument) { return std::isinf(x) && x < 0 ? -0.0 : x / (1 + std::exp(-argument)); }

double gelu(double x) { return gate(x, std::sqrt(8 / std::numbers::pi) * (x + 0.044715 * x * x * x)); }

/// The C library has none. This moves x far enough up that three terms of the series are exact.
double digamma(double x) {
  if (x == 0) return -1 / x;
  if (x < 0) {
    const double rest = x - std::round(x);
    return rest == 0 ? NAN : digamma(1 - x) - std::numbers::pi / std::tan(std::numbers::pi * rest);
  }
  double sum = 0;
  int steps = 0;
  for (; x + steps < 64; ++steps) sum -= 1 / (x + steps);
  const double w = x + steps, square = 1 / (w * w);
  return sum + std::log(w) - 0.5 / w - square * (1.0 / 12 - square * (1.0 / 120 - square / 252));
}

/// The operations that are approximated, as the C library has them in float64.
const std::map<VectorOp, double (*)(double, double)> kApproximated = {
    {Pow, [](double x, double y) { return std::pow(x, y); }},
    {Rsqrt, [](double x, double) { return 1 / std::sqrt(x); }},
    {Exp, [](double x, double) { return std::exp(x); }},
    {Log, [](double x, double) { return std::log(x); }},
    {Log2, [](double x, double) { return std::log2(x); }},
    {Log10, [](double x, double) { return std::log10(x); }},
    {Sin, [](double x, double) { return std::sin(x); }},
    {Cos, [](double x, double) { return std::cos(x); }},
    {Tan, [](double x, double) { return std::tan(x); }},
    {Atan, [](double x, double) { return std::atan(x); }},
    {Sinh, [](double x, double) { return std::sinh(x); }},
    {Cosh, [](double x, double) { return std::cosh(x); }},
    {Tanh, [](double x, double) { return std::tanh(x); }},
    {Erf, [](double x, double) { return std::erf(x); }},
    {Asin, [](double x, double) { return std::asin(x); }},
    {Acos, [](double x, double) { return std::acos(x); }},
    {Asinh, [](double x, double) { return std::asinh(x); }},
    {Acosh, [](double x, double) { return std::acosh(x); }},
    {Atanh, [](double x, double) { return std::atanh(x); }},
    {Erfc, [](double x, double) { return std::erfc(x); }},
    {Lgamma, [](double x, double) { return std::lgamma(x); }},
    {Digamma, [](double x, double) { return digamma(x); }},
    {Hypot, [](double x, double y) { return std::hypot(x, y); }},
    {Sigmoid, [](double x, double) { return 1 / (1 + std::exp(-x)); }},
    {Silu, [](double x, double) { return gate(x, x); }},
    {Gelu, [](double x, double) { return gelu(x); }},
    {GeGlu, [](double x, double y) { return x * static_cast<float>(gelu(y)); }},
    {FasterGelu, [](double x, double) { return gate(x, 1.702 * x); }},
    {Swish, [](double x, double) { return gate(x, kBeta * x); }},
    {SwiGlu, [](double x, double y) { return x * static_cast<float>(gate(y, kBeta * y)); }},
    {FasterGeluV2,
     [](double x, double) {
       const double tail = 0.1444 * std::pow(std::fmin(std::abs(0.7071 * x), 1.769) - 1.769, 2);
       return x >= 0 ? x * (1 - tail) : std::isinf(x) ? -0.0 : x * tail;
     }},
};

float rectify(float x) { return x <= 0 ? 0 : x; }

float float_twin(VectorOp op, float a, float b, float dst) {
  const bool a_is_less = a < b || (a == b && std::signbit(a));
  // clang-format off
  switch (op) {
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: return a * b;
    case Div: return a / b;
    case Max: return std::isunordered(a, b) ? NAN : a_is_less ? b : a;
    case Min: return std::isunordered(a, b) ? NAN : a_is_less ? a : b;
    case Abs: return std::abs(a);
    case Relu: return rectify(a);
    case Sqrt: return std::sqrt(a);
    case Reciprocal: return 1 / a;
    case Ceil: return std::ceil(a);
    case Floor: return std::floor(a);
    case Trunc: return std::trunc(a);
    case Frac: return a - std::trunc(a);
    case Round:
    case Rint: return std::nearbyint(a);
    case Neg: return -a;
    case Sign: return std::isnan(a) ? a : static_cast<float>((a > 0) - (a < 0));
    case LeakyRelu: return std::signbit(a) ? a * b : a;
    case AddRelu: return rectify(a + b);
    case SubRelu: return rectify(a - b);
    case ReGlu: return a * rectify(b);
    case Fmod: return std::abs(a) < std::abs(b) ? a : a - std::trunc(a / b) * b;
    case ExactFmod: return std::fmod(a, b);
    case MulAddDst: return std::fma(a, b, dst);
    case FusedMulAdd: return std::fma(a, dst, b);
    case MulAddRelu: return rectify(std::fma(a, dst, b));
    default: throw InternalError(cat(info(op).name, " has no float twin"));
  }
  // clang-format on
}

using Wide = __int128;

uint64_t power(uint64_t base, uint64_t exponent) {
  return exponent == 0 ? 1 : power(base * base, exponent / 2) * (exponent % 2 != 0 ? base : 1);
}

Wide integer_twin(VectorOp op, Dtype dtype, Wide a, Wide b, Wide dst) {
  const auto product = [](Wide x, Wide y) -> Wide { return static_cast<uint64_t>(x) * static_cast<uint64_t>(y); };
  const auto rectified = [=](Wide x) { return !is_unsigned(dtype) && wrap(dtype, static_cast<Bits>(x)) < 0 ? 0 : x; };
  const int shift = b < 0 || b > 64 ? 64 : static_cast<int>(b);
  // clang-format off
  switch (op) {
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: return product(a, b);
    case Div: return b == 0 ? 0 : a / b;
    case Max: return a > b ? a : b;
    case Min: return a < b ? a : b;
    case And: return a & b;
    case Or: return a | b;
    case Xor: return a ^ b;
    case ShiftLeft: return a << shift;
    case ShiftRight: return a >> shift;
    case Pow: return b >= 0 || a == 1 || a == -1 ? power(a, b < 0 ? -b : b) : 0;
    case Abs: return a < 0 ? -a : a;
    case Not: return ~a;
    case Relu: return rectified(a);
    case Reciprocal: return a == 0 ? 0 : 1 / a;
    case Neg: return -a;
    case Sign: return (a > 0) - (a < 0);
    case AddRelu: return rectified(a + b);
    case SubRelu: return rectified(a - b);
    case MulAddDst: return product(a, b) + dst;
    case FusedMulAdd: return product(a, dst) + b;
    case MulAddRelu: return rectified(product(a, dst) + b);
    default: throw InternalError(cat(info(op).name, " has no integer twin"));
  }
  // clang-format on
}

Bits twin(VectorOp op, Dtype dtype, Bits a, Bits b, Bits dst) {
  if (is_float(dtype) && op != Not) {
    return from_double(dtype, float_twin(op, as_float(dtype, a), as_float(dtype, b), as_float(dtype, dst)));
  }
  const auto wide = [=](Bits x) { return is_unsigned(dtype) ? Wide{static_cast<uint64_t>(x)} : Wide{x}; };
  return wrap(dtype, static_cast<Bits>(integer_twin(op, dtype, wide(a), wide(b), wide(dst))));
}

/// In float32's last places. Anything but the same special value, or the same sign, is infinitely wrong.
double ulp_error(float actual, double exact) {
  const auto rounded = static_cast<float>(exact);
  if (std::isnan(actual) || std::isnan(exact)) return std::isnan(actual) && std::isnan(exact) ? 0 : HUGE_VAL;
  if (std::signbit(actual) != std::signbit(exact)) return HUGE_VAL;
  if (std::isinf(actual) || std::isinf(rounded) || exact == 0) return actual == rounded ? 0 : HUGE_VAL;
  return std::abs(actual - exact) / std::ldexp(1.0, std::max(std::ilogb(exact), -126) - 23);
}

Values in_float32(VectorOp op, Dtype dtype, const Values& a, const Values& b) {
  const auto widen = [=](const Values& values) {
    return generate(std::ssize(values), [&](int64_t i) { return convert_number(Dtype::F32, dtype, values[i]); });
  };
  const Buffer x(Dtype::F32, widen(a));
  const Buffer y(Dtype::F32, widen(b));
  const Values results = common_output(Dtype::F32, std::ssize(a), std::string(info(op).name), [&](uint8_t* out) {
    elementwise(op, Dtype::F32, out, x.data(), y.data(), ScalarSide::None, scalar_for(op, 0), std::ssize(a));
  });
  const auto exact = kApproximated.at(op);
  for (size_t i = 0; i < a.size(); ++i) {
    const float result = as_float(Dtype::F32, results[i]);
    const double error = ulp_error(result, exact(to_double(dtype, a[i]), to_double(dtype, b[i])));
    if (error <= 2) continue;
    ADD_FAILURE() << info(op).name << std::hexfloat << " of " << to_double(dtype, a[i]) << ", "
                  << to_double(dtype, b[i]) << " is " << result << std::defaultfloat << ", off by " << error << " ulp";
    break;
  }
  return results;
}

/// An approximated operation must be its float32 form, itself within 2 ulp, rounded once.
Values expected_values(VectorOp op, Dtype dtype, const Values& a, const Values& b, const Values& dst) {
  if (is_float(dtype) && kApproximated.contains(op)) {
    const Values wide = in_float32(op, dtype, a, b);
    return generate(std::ssize(a), [&](int64_t i) { return convert_number(dtype, Dtype::F32, wide[i]); });
  }
  return generate(std::ssize(a), [&](int64_t i) { return twin(op, dtype, a[i], b[i], dst[i]); });
}

void check(VectorOp op, Dtype dtype, const Values& a, const Values& b, ScalarSide side = ScalarSide::None) {
  const Values dst = awkward_values(dtype, std::ssize(a));
  const Buffer x(dtype, a);
  const Buffer y(dtype, b);
  expect_update(dtype, dst, expected_values(op, dtype, a, b, dst), std::string(info(op).name), [&](uint8_t* out) {
    elementwise(op, dtype, out, side == ScalarSide::Left ? nullptr : x.data(),
                side == ScalarSide::Right || info(op).arity == 1 ? nullptr : y.data(), side,
                scalar_for(op, side == ScalarSide::Left ? a[0] : b[0]), std::ssize(a));
  });
}

TEST(Elementwise, MatchesItsTwinInEveryFormAtEveryLength) {
  for (const VectorOpInfo& row : kVectorOps) {
    for (const Dtype dtype : dtypes_in(row.dtypes())) {
      for (const int64_t count : kLengths) {
        const Values a = awkward_values(dtype, count);
        const Values b = awkward_values(dtype, count);
        check(row.op, dtype, a, b);
        if (row.arity == 1 || row.has(VectorTrait::Parameter)) continue;
        check(row.op, dtype, a, Values(count, b[0]), ScalarSide::Right);
        check(row.op, dtype, Values(count, a[0]), b, ScalarSide::Left);
      }
    }
  }
}

TEST(Elementwise, IsRightForEveryPairOfEdgeValues) {
  for (const VectorOpInfo& row : kVectorOps) {
    for (const Dtype dtype : dtypes_in(row.dtypes())) {
      const Values edges = edge_values(dtype);
      const int64_t size = std::ssize(edges);
      const int64_t count = row.arity == 1 ? size : size * size;
      check(row.op, dtype, generate(count, [&](int64_t i) { return edges[i % size]; }),
            generate(count, [&](int64_t i) { return edges[i / size]; }));
    }
  }
}

TEST(Elementwise, UnaryOperationsAreRightForEveryShortFloat) {
  for (const VectorOpInfo& row : kVectorOps) {
    if (row.arity != 1) continue;
    check(row.op, Dtype::F16, every_value(Dtype::F16), every_value(Dtype::F16));
    // bfloat16 reaches these through float32.
    const Values brain = generate(1 << 16, [](int64_t i) { return i << 16; });
    check(row.op, Dtype::F32, brain, brain);
  }
}

TEST(Elementwise, TranscendentalsAreWithinTwoUlp) {
  constexpr int64_t kCount = 1 << 16;
  const auto uniform = [](double bound) {
    const Values unit = ordinary_values(Dtype::F64, kCount);
    return generate(kCount,
                    [&](int64_t i) { return from_double(Dtype::F32, to_double(Dtype::F64, unit[i]) * bound / 2); });
  };
  const Values any = generate(kCount, [](int64_t i) { return i << 16 | static_cast<Bits>(random_bits() % 65536); });
  for (const auto& [op, exact] : kApproximated) {
    in_float32(op, Dtype::F32, any, uniform(2));
    in_float32(op, Dtype::F32, uniform(4), uniform(128));
    in_float32(op, Dtype::F32, uniform(110), uniform(20));
  }
}

TEST(Elementwise, AnglesNearMultiplesOfAQuarterTurnKeepTheirPrecision) {
  Values angles = generate(20000, [](int64_t i) { return from_double(Dtype::F32, i * i * std::numbers::pi / 2); });
  angles.push_back(from_double(Dtype::F32, 0x1.f37c8ap95));  // The nearest of all float32s.
  for (const VectorOp op : {Sin, Cos, Tan}) in_float32(op, Dtype::F32, angles, angles);
}

TEST(Elementwise, FlushesSubnormalResultsAndFloat32Operands) {
  for (const VectorOpInfo& row : kVectorOps) {
    if (!row.has(VectorTrait::FlushesSubnormals)) continue;
    for (const Dtype dtype : {Dtype::F16, Dtype::F32}) {
      const auto flushed = [=](Values values) {
        for (Bits& value : values) {
          const double x = to_double(dtype, value);
          if (std::abs(x) < (dtype == Dtype::F16 ? 0x1p-14 : 0x1p-126)) value = from_double(dtype, std::copysign(0, x));
        }
        return values;
      };
      Values a = edge_values(dtype);
      for (const double x : {-100.0, -12.0, 60000.0, 3e38}) a.push_back(from_double(dtype, x));
      const Values b(a.rbegin(), a.rend());
      const Buffer x(dtype, a);
      const Buffer y(dtype, b);
      const auto operand = [&](const Values& values) { return dtype == Dtype::F32 ? flushed(values) : values; };
      expect_output(dtype, flushed(expected_values(row.op, dtype, operand(a), operand(b), a)), std::string(row.name),
                    [&](uint8_t* out) {
                      elementwise(row.op, dtype, out, x.data(), y.data(), ScalarSide::None, 0, std::ssize(a),
                                  Subnormals::Flush);
                    });
    }
  }
}

TEST(Elementwise, WorksInPlace) {
  const Values a = awkward_values(Dtype::F16, 77);
  expect_update(Dtype::F16, a, expected_values(Mul, Dtype::F16, a, a, a), "mul",
                [](uint8_t* out) { elementwise(Mul, Dtype::F16, out, out, out, ScalarSide::None, 0, 77); });
}

TEST(Elementwise, RefusesADtypeThatItsRowLacks) {
  EXPECT_THROW(elementwise(Exp, Dtype::I32, nullptr, nullptr, nullptr, ScalarSide::None, 0, 1), InternalError);
}

TEST(Elementwise, FillsAndCounts) {
  for (const Dtype dtype : dtypes_in(kAll)) {
    for (const int64_t count : kLengths) {
      const Values operands = ordinary_values(dtype, 2);
      expect_output(dtype, Values(count, operands[0]), "fill",
                    [&](uint8_t* out) { fill(dtype, out, operands[0], count); });
      const Values progression = generate(count, [&](int64_t i) {
        if (!is_float(dtype)) return twin(MulAddDst, dtype, i, operands[1], operands[0]);
        return from_double(dtype,
                           std::fma(static_cast<float>(i), as_float(dtype, operands[1]), as_float(dtype, operands[0])));
      });
      expect_output(dtype, progression, "iota",
                    [&](uint8_t* out) { iota(dtype, out, operands[0], operands[1], count); });
    }
  }
}

bool compare_twin(CompareOp op, Dtype dtype, Bits a, Bits b) {
  const std::partial_ordering order = is_float(dtype)       ? to_double(dtype, a) <=> to_double(dtype, b)
                                      : dtype == Dtype::U64 ? static_cast<uint64_t>(a) <=> static_cast<uint64_t>(b)
                                                            : a <=> b;
  const bool by_op[] = {is_lt(order),   is_gt(order),   is_eq(order),
                        is_lteq(order), is_gteq(order), is_lt(order) || is_gt(order)};
  return by_op[static_cast<int>(op)];
}

TEST(Elementwise, ComparesAndSelects) {
  for (const Dtype dtype : dtypes_in(kAll)) {
    for (const int64_t count : kLengths) {
      for (int form = 0; form < 12; ++form) {
        const auto op = static_cast<CompareOp>(form / 2);
        const bool is_scalar = form % 2 != 0;
        const Values a = awkward_values(dtype, count);
        Values b = is_scalar ? Values(count, a[count / 2]) : awkward_values(dtype, count);
        for (int64_t i = 0; i < count && !is_scalar; i += 5) b[i] = a[i];
        Values bits(ceil_div(count, 8));
        for (int64_t i = 0; i < count; ++i) bits[i / 8] |= Bits{compare_twin(op, dtype, a[i], b[i])} << i % 8;

        const Buffer x(dtype, a);
        const Buffer y(dtype, b);
        const void* second = is_scalar ? nullptr : y.data();
        expect_output(Dtype::U8, bits, cat("compare ", dtype),
                      [&](uint8_t* out) { compare(op, dtype, out, x.data(), second, b[0], count); });
        const Buffer mask(Dtype::U8, bits);
        const Values chosen = generate(count, [&](int64_t i) { return (bits[i / 8] >> i % 8 & 1) != 0 ? a[i] : b[i]; });
        expect_output(dtype, chosen, "select",
                      [&](uint8_t* out) { select(dtype, out, mask.data(), x.data(), second, b[0], count); });
      }
    }
  }
}

}  // namespace
}  // namespace ascsim::simd::test
