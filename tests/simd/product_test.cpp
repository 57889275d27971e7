#include <algorithm>
#include <limits>

#include "simd/matrix.h"
#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

using Maker = std::function<Values(Dtype, int64_t)>;

struct Case {
  Dtype dtype;
  int64_t m, n, k;
  Start start = Start::Zero;
  bool a_is_nz = false;
  OperandRounding rounding = {};
  Maker make_a = ordinary_values, make_b = ordinary_values, make_start = ordinary_values;
};

/// `lines` rows of k elements in fractals, whose padding is whatever would do most harm.
struct Laid {
  Laid(Dtype dtype, const Values& dense, int64_t lines, int64_t k, bool is_nz) {
    const int64_t line = 256 / bit_width(dtype);
    outer_stride = is_nz ? 512 : 512 * ceil_div(k, line);
    k_stride = !is_nz ? 512 : lines == 1 ? 32 : 32 * round_up(lines, 16);
    const auto index = [&](int64_t i, int64_t j) {
      return (i / 16 * outer_stride + j / line * k_stride + i % 16 * 32) * 8 / bit_width(dtype) + j % line;
    };
    values.assign(round_up(lines, 16) * round_up(k, line), is_float(dtype) ? from_double(dtype, NAN) : -7);
    for (int64_t i = 0; i < lines * k; ++i) values[index(i / k, i % k)] = dense[i];
  }

  Values values;
  int64_t outer_stride, k_stride;
};

std::vector<float> operands(const Case& test, const Values& values) {
  std::vector<float> floats;
  for (const Bits bits : values) {
    double x = to_double(test.dtype, bits);
    if (test.dtype == Dtype::F32 && x != 0 && std::isfinite(x)) {
      const int unit = std::max(std::ilogb(x), -126) - test.rounding.mantissa_bits;
      x = std::ldexp(test.rounding.ties_away ? std::round(std::ldexp(x, -unit)) : std::rint(std::ldexp(x, -unit)),
                     unit);
    }
    floats.push_back(static_cast<float>(x));
  }
  return floats;
}

Bits dot(Dtype result, Bits start, const float* a, const float* b, int64_t k) {
  if (result == Dtype::I32) {
    for (int64_t i = 0; i < k; ++i) start += static_cast<int64_t>(a[i] * b[i]);
    return std::clamp<Bits>(start, std::numeric_limits<int32_t>::min(), std::numeric_limits<int32_t>::max());
  }
  float sum = as_float(result, start);
  for (int64_t i = 0; i < k; ++i) sum = std::fma(a[i], b[i], sum);
  return from_double(result, sum);
}

void check(const Case& test) {
  const Dtype result = is_float(test.dtype) ? Dtype::F32 : Dtype::I32;
  const int64_t columns = round_up(test.n, 16);
  const int64_t group_stride = 16 * round_up(test.m, 16);
  const Values a = test.make_a(test.dtype, test.m * test.k);
  const Values b = test.make_b(test.dtype, columns * test.k);
  const Values bias = test.make_start(result, columns);
  const Values before = test.make_start(result, columns / 16 * group_stride);

  Values expected = before;
  const std::vector<float> x = operands(test, a);
  const std::vector<float> y = operands(test, b);
  for (int64_t i = 0; i < test.m; ++i) {
    for (int64_t j = 0; j < columns; ++j) {
      Bits& c = expected[j / 16 * group_stride + i * 16 + j % 16];
      const Bits start = test.start == Start::Zero ? 0 : test.start == Start::Bias ? bias[j] : c;
      c = dot(result, start, &x[i * test.k], &y[j * test.k], test.k);
    }
  }

  const Laid laid_a(test.dtype, a, test.m, test.k, test.a_is_nz);
  const Laid laid_b(test.dtype, b, columns, test.k, true);
  Values turned(b.size());
  for (int64_t i = 0; i < std::ssize(b); ++i) turned[i % test.k * columns + i / test.k] = b[i];
  const Laid laid_turned(test.dtype, turned, test.k, columns, false);
  const Buffer a_buffer(test.dtype, laid_a.values);
  const Buffer b_buffer(test.dtype, laid_b.values);
  const Buffer turned_buffer(test.dtype, laid_turned.values);
  const Buffer bias_buffer(result, bias);
  for (const bool is_turned : {false, true}) {
    if (is_turned && !is_float(test.dtype)) continue;
    const std::string name = cat(test.dtype, " ", test.m, "x", test.n, "x", test.k, is_turned ? ", B transposed" : "");
    expect_update(result, before, expected, name, [&](uint8_t* c) {
      multiply({.dtype = test.dtype,
                .m = test.m,
                .n = test.n,
                .k = test.k,
                .a = {a_buffer.data(), laid_a.outer_stride, laid_a.k_stride},
                .b = is_turned ? Fractals{turned_buffer.data(), laid_turned.k_stride, laid_turned.outer_stride}
                               : Fractals{b_buffer.data(), laid_b.outer_stride, laid_b.k_stride},
                .c = c,
                .c_group_stride = group_stride,
                .start = test.start,
                .bias = bias_buffer.data(),
                .rounding = test.rounding,
                .b_is_transposed = is_turned});
    });
  }
}

constexpr Start kStarts[] = {Start::Zero, Start::Bias, Start::Accumulator};

Maker scaled(int exponent) {
  return [=](Dtype dtype, int64_t count) {
    Values values = ordinary_values(dtype, count);
    for (Bits& x : values) x = from_double(dtype, std::ldexp(to_double(dtype, x), exponent));
    return values;
  };
}

Maker constant(double value) {
  return [=](Dtype dtype, int64_t count) { return Values(count, from_double(dtype, value)); };
}

TEST(Product, IsOneChainPerOutputForEveryShapeLayoutAndStart) {
  for (const Dtype dtype : {Dtype::F16, Dtype::BF16, Dtype::F32, Dtype::I8, Dtype::I4}) {
    for (const int64_t m : {1, 2, 5, 8, 15, 16, 23, 41}) {
      for (const int64_t n : {3, 32, 40}) {
        for (const int64_t k : {1, 7, 16, 34, 67}) {
          for (const Start start : kStarts) check({dtype, m, n, k, start, random_bits() % 2 == 0});
        }
      }
    }
    check({dtype, 128, 256, 64, Start::Accumulator});
    check({dtype, 9, 16, 4095});
    check({dtype, 7, 176, 130, Start::Bias});
  }
}

TEST(Product, KeepsSpecialValuesAndSaturatesIntegers) {
  for (const Dtype dtype : {Dtype::F16, Dtype::BF16, Dtype::F32, Dtype::I8, Dtype::I4}) {
    for (const int64_t k : {1, 2, 3, 6}) {
      for (const Start start : kStarts) {
        check({dtype, 40, 48, k, start, false, {}, awkward_values, awkward_values, awkward_values});
      }
    }
  }
}

TEST(Product, Bfloat16KeepsWhatTheHostsDotProductWouldFlush) {
  const auto check_with = [](const Maker& a, const Maker& b, const Maker& start) {
    for (const int64_t k : {1, 2, 9}) {
      for (const Start from : kStarts) check({Dtype::BF16, 11, 48, k, from, false, {}, a, b, start});
    }
  };
  for (const int exponent : {-130, -70, -63, -56, -50, 63, 64}) {
    check_with(scaled(exponent), scaled(exponent), scaled(std::min(2 * exponent, 126)));
  }
  check_with(scaled(-130), scaled(60), constant(0));
  check_with(scaled(60), scaled(-130), constant(0));
  check_with(constant(0), scaled(0), scaled(-130));
  check_with(constant(0), constant(-1), constant(-0.0));
  // Products that all but cancel their sum, on both sides of the least operand that the fast path takes.
  check_with(constant(0x1.02p-56), constant(0x1.02p-56), constant(-0x1.04p-112));
  check_with(constant(0x1.02p-57), constant(0x1.02p-57), constant(-0x1.04p-114));
}

TEST(Product, RoundsFloat32OperandsToAShortMantissa) {
  for (const int mantissa_bits : {10, 11}) {
    const Maker ties = [=](Dtype dtype, int64_t count) {
      Values values = ordinary_values(dtype, count);
      for (Bits& x : values) x &= -(Bits{1} << (22 - mantissa_bits));
      return values;
    };
    for (const bool ties_away : {false, true}) {
      const OperandRounding rounding{mantissa_bits, ties_away};
      check({Dtype::F32, 19, 48, 21, Start::Bias, false, rounding});
      check({Dtype::F32, 19, 48, 21, Start::Bias, false, rounding, ties, ties});
      check({Dtype::F32, 99, 96, 1, Start::Zero, false, rounding, awkward_values, awkward_values});
    }
  }
}

}  // namespace
}  // namespace ascsim::simd::test
