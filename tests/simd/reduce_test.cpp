#include <algorithm>
#include <bit>
#include <span>

#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

using Combine = std::function<Bits(Bits, Bits)>;
using vector_dtypes::kAll;
constexpr ReduceOp kOps[] = {ReduceOp::Sum, ReduceOp::Max, ReduceOp::Min, ReduceOp::Product};

Combine combiner(ReduceOp op, Dtype dtype) {
  return [=](Bits a, Bits b) {
    const auto x = static_cast<uint64_t>(a);
    const auto y = static_cast<uint64_t>(b);
    if (op == ReduceOp::Sum || op == ReduceOp::Product) {
      if (!is_float(dtype)) return wrap(dtype, static_cast<Bits>(op == ReduceOp::Sum ? x + y : x * y));
      const float p = as_float(dtype, a);
      const float q = as_float(dtype, b);
      return from_double(dtype, op == ReduceOp::Sum ? p + q : p * q);
    }
    if (is_nan(dtype, a) || is_nan(dtype, b)) return from_double(dtype, NAN);
    const double p = to_double(dtype, a);
    const double q = to_double(dtype, b);
    const bool is_less = is_float(dtype) ? p < q || (p == q && std::signbit(p)) : is_unsigned(dtype) ? x < y : a < b;
    return is_less == (op == ReduceOp::Min) ? a : b;
  };
}

Bits tree(std::span<const Bits> values, const Combine& combine) {
  if (values.size() == 1) return values[0];
  const size_t left = std::bit_floor(values.size() - 1);
  return combine(tree(values.first(left), combine), tree(values.subspan(left), combine));
}

Dtype wide(Dtype dtype) { return is_float(dtype) ? Dtype::F32 : dtype; }

/// `count` of the values, `stride` apart, as the dtype that they are combined in.
Values widened(Dtype dtype, const Values& values, int64_t first, int64_t stride, int64_t count) {
  return generate(count, [&](int64_t i) { return convert_number(wide(dtype), dtype, values[first + i * stride]); });
}

Bits pairwise_wide(ReduceOp op, Dtype dtype, const Values& values, int64_t first, int64_t count) {
  const Combine combine = combiner(op, wide(dtype));
  const int64_t runs = count / 16;
  Values lanes = generate(std::min<int64_t>(count, 16), [&](int64_t lane) {
    const Values part = widened(dtype, values, first + lane, 16, ceil_div(count - lane, 16));
    if (runs == 0 || std::ssize(part) == runs) return tree(part, combine);
    return combine(tree(std::span(part).first(runs), combine), part.back());
  });
  for (size_t step = 8; step > 0; step /= 2) {
    for (size_t i = 0; i < step && i + step < lanes.size(); ++i) lanes[i] = combine(lanes[i], lanes[i + step]);
  }
  return convert_number(dtype, wide(dtype), lanes[0]);
}

/// Odd integers and floats near 1, so that long products are not all zero.
Values operands(ReduceOp op, Dtype dtype, int64_t count) {
  Values values = ordinary_values(dtype, count);
  for (Bits& x : values) {
    if (op == ReduceOp::Product) x = is_float(dtype) ? from_double(dtype, 1 + to_double(dtype, x) / 16) : x | 1;
  }
  return values;
}

void check_rows(ReduceOp op, Dtype dtype, const Values& values, int64_t rows, int64_t columns, int64_t pitch) {
  const Buffer in(dtype, values);
  expect_output(dtype, generate(rows, [&](int64_t r) { return pairwise_wide(op, dtype, values, r * pitch, columns); }),
                cat("operation ", static_cast<int>(op), " on rows of ", columns), [&](uint8_t* out) {
                  reduce_rows(op, dtype, out, in.data(), rows, columns, pitch, SumOrder::PairwiseWide);
                });
}

void check_columns(ReduceOp op, Dtype dtype, const Values& values, int64_t rows, int64_t columns, int64_t pitch) {
  const Buffer in(dtype, values);
  const Values expected = generate(columns, [&](int64_t c) {
    return convert_number(dtype, wide(dtype), tree(widened(dtype, values, c, pitch, rows), combiner(op, wide(dtype))));
  });
  expect_output(dtype, expected, cat("operation ", static_cast<int>(op), " on columns of ", rows),
                [&](uint8_t* out) { reduce_columns(op, dtype, out, in.data(), rows, columns, pitch); });
}

TEST(Reduce, RowsAndColumnsFollowTheirOrders) {
  for (const ReduceOp op : kOps) {
    for (const Dtype dtype : dtypes_in(kAll)) {
      for (const int64_t length : kLengths) {
        check_rows(op, dtype, operands(op, dtype, 3 * length + 10), 3, length, length + 5);
        check_columns(op, dtype, operands(op, dtype, length * 70), length, 67, 70);
      }
      check_rows(op, dtype, operands(op, dtype, 4999), 1, 4999, 4999);
    }
  }
}

TEST(Reduce, SpecialValuesSurvive) {
  for (const ReduceOp op : kOps) {
    for (const Dtype dtype : {Dtype::F16, Dtype::BF16, Dtype::F32}) {
      for (const double filler : {0.0, -0.0, HUGE_VAL, -HUGE_VAL}) {
        for (const double special : {0.0, -0.0, double{NAN}, -double{NAN}}) {
          constexpr int64_t kSide = 37;
          const Values diagonal = generate(
              kSide * kSide, [&](int64_t i) { return from_double(dtype, i % (kSide + 1) == 0 ? special : filler); });
          check_rows(op, dtype, diagonal, kSide, kSide, kSide);
          check_columns(op, dtype, diagonal, kSide, kSide, kSide);
        }
      }
    }
  }
}

TEST(Reduce, TreesRoundAtEveryNode) {
  for (const Dtype dtype : {Dtype::F16, Dtype::BF16, Dtype::F32}) {
    const Combine add = combiner(ReduceOp::Sum, dtype);
    for (const int64_t columns : kLengths) {
      for (const SumOrder order : {SumOrder::Tree, SumOrder::TreePerRepeat}) {
        const int64_t pitch = columns + 3;
        const int64_t run = order == SumOrder::Tree ? columns : 256 / byte_width(dtype);
        const Values values = ordinary_values(dtype, 4 * pitch);
        const Values expected = generate(4, [&](int64_t r) {
          Bits total = from_double(dtype, -0.0);
          for (int64_t c = 0; c < columns; c += run) {
            total = add(total, tree(std::span(values).subspan(r * pitch + c, std::min(run, columns - c)), add));
          }
          return total;
        });
        const Buffer in(dtype, values);
        expect_output(dtype, expected, cat("a tree of ", columns), [&](uint8_t* out) {
          reduce_rows(ReduceOp::Sum, dtype, out, in.data(), 4, columns, pitch, order);
        });
      }
    }
  }
}

void scan(std::vector<float>& x, ScanOrder order) {
  if (order == ScanOrder::LineByLine) {
    for (size_t i = 1; i < x.size(); ++i) x[i] += x[i - 1];
    return;
  }
  for (size_t d = 1; d < x.size(); d *= 2) {
    for (size_t i = 0; i < x.size(); ++i) {
      if ((i & d) != 0) x[i] += x[(i & ~(2 * d - 1)) + d - 1];
    }
  }
}

void check_cumsum(Dtype dtype, int64_t lines, int64_t length, bool last_axis, ScanOrder order) {
  Values values = ordinary_values(dtype, lines * length);
  values[0] = from_double(dtype, -0.0);
  Values expected(values.size());
  for (int64_t line = 0; line < lines; ++line) {
    const auto index = [&](int64_t i) { return last_axis ? line * length + i : i * lines + line; };
    std::vector<float> x(length);
    for (int64_t i = 0; i < length; ++i) x[i] = as_float(dtype, values[index(i)]);
    scan(x, order);
    for (int64_t i = 0; i < length; ++i) expected[index(i)] = from_double(dtype, x[i]);
  }
  const int64_t rows = last_axis ? lines : length;
  const int64_t columns = last_axis ? length : lines;
  const std::string what = cat("cumsum of ", rows, "x", columns, last_axis ? " along" : " down");
  const Buffer in(dtype, values);
  expect_output(dtype, expected, what,
                [&](uint8_t* out) { cumsum(dtype, out, in.data(), rows, columns, last_axis, order); });
  expect_update(dtype, values, expected, what + " in place",
                [&](uint8_t* out) { cumsum(dtype, out, out, rows, columns, last_axis, order); });
}

TEST(Cumsum, AddsInTheOrderOfItsAlgorithm) {
  for (const Dtype dtype : {Dtype::F16, Dtype::F32}) {
    for (const ScanOrder order : {ScanOrder::LineByLine, ScanOrder::Sklansky}) {
      for (const int64_t length : kLengths) {
        for (const int64_t lines : {1, 7, 87}) {
          check_cumsum(dtype, lines, length, true, order);
          check_cumsum(dtype, lines, length, false, order);
        }
      }
    }
  }
}

/// A row of each operand of a norm, and its statistics in float64.
struct NormCase {
  NormCase(Dtype dtype, int64_t count)
      : dtype(dtype),
        count(count),
        x(ordinary_values(dtype, count)),
        gamma(ordinary_values(dtype, count)),
        beta(ordinary_values(dtype, count)) {}

  double at(const Values& values, int64_t i) const { return to_double(dtype, values[i]); }

  double mean_of(const std::function<double(double)>& function) const {
    double sum = 0;
    for (const Bits bits : x) sum += function(to_double(dtype, bits));
    return sum / static_cast<double>(count);
  }

  /// `run` must give `exact`, but for one rounding to the dtype and a few to float32 of terms as large as `scale`.
  void expect(double scale, const std::function<double(int64_t)>& exact,
              const std::function<void(void* out, const void* in)>& run) const {
    const Buffer in(dtype, x);
    const Values results = common_output(dtype, count, "a norm", [&](uint8_t* out) { run(out, in.data()); });
    expect_update(dtype, x, results, "a norm in place", [&](uint8_t* out) { run(out, out); });
    const double rounding = dtype == Dtype::F16 ? 0x1p-11 : dtype == Dtype::BF16 ? 0x1p-8 : 0x1p-24;
    for (int64_t i = 0; i < count; ++i) {
      const double relative = rounding * std::max(std::abs(exact(i)), 0x1p-14);
      ASSERT_NEAR(at(results, i), exact(i), relative + 4e-7 * (scale + std::abs(exact(i)))) << dtype << " " << count;
    }
  }

  Dtype dtype;
  int64_t count;
  Values x, gamma, beta;
};

void for_each_norm_case(const std::function<void(NormCase&)>& body) {
  for (const Dtype dtype : {Dtype::F16, Dtype::BF16, Dtype::F32}) {
    for (const int64_t count : kLengths) {
      NormCase row(dtype, count);
      body(row);
    }
  }
}

TEST(Norm, Softmax) {
  for_each_norm_case([](NormCase& row) {
    if (row.count > 1) row.x[1] = from_double(row.dtype, -HUGE_VAL);
    double max = -HUGE_VAL;
    for (int64_t i = 0; i < row.count; ++i) max = std::max(max, row.at(row.x, i));
    const double sum = row.mean_of([=](double x) { return std::exp(x - max); }) * static_cast<double>(row.count);
    SoftmaxStats stats{};
    row.expect(
        0, [&](int64_t i) { return std::exp(row.at(row.x, i) - max) / sum; },
        [&](void* out, const void* in) { stats = softmax(row.dtype, out, in, row.count); });
    EXPECT_EQ(stats.max, max);
    EXPECT_NEAR(stats.sum, sum, sum * 4e-7);
  });
}

TEST(Norm, RmsNorm) {
  for_each_norm_case([](const NormCase& row) {
    const double root = std::sqrt(row.mean_of([](double x) { return x * x; }) + 0.25);
    const Buffer gamma(row.dtype, row.gamma);
    row.expect(
        0, [&](int64_t i) { return row.at(row.x, i) / root * row.at(row.gamma, i); },
        [&](void* out, const void* in) { rms_norm(row.dtype, out, in, gamma.data(), 0.25F, row.count); });
  });
}

}  // namespace
}  // namespace ascsim::simd::test
