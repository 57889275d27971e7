#include <algorithm>
#include <limits>

#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

using Real = long double;
static_assert(std::numeric_limits<Real>::digits >= 64, "the twin needs every dtype's values exactly");

constexpr Rounding kModes[] = {Rounding::NearestEven, Rounding::Floor, Rounding::Ceil,
                               Rounding::NearestAway, Rounding::Trunc, Rounding::Odd};
const std::vector<Dtype> kNumbers = dtypes_in(vector_dtypes::kAll | DtypeSet{Dtype::I4, Dtype::F64});

Real to_whole(Real x, Rounding rounding) {
  if (rounding == Rounding::NearestEven) return std::rint(x);
  if (rounding == Rounding::Floor) return std::floor(x);
  if (rounding == Rounding::Ceil) return std::ceil(x);
  if (rounding == Rounding::NearestAway) return std::round(x);
  const Real down = std::trunc(x);
  const bool steps = rounding == Rounding::Odd && down != x && std::trunc(down / 2) == down / 2;
  return steps ? down + std::copysign(1.0L, x) : down;
}

Bits to_float(Dtype to, Real x, Rounding rounding) {
  if (x == 0 || !std::isfinite(x)) return from_double(to, static_cast<double>(x));
  const int digits = to == Dtype::F16 ? 11 : to == Dtype::BF16 ? 8 : to == Dtype::F32 ? 24 : 53;
  const int highest = to == Dtype::F16 ? 15 : to == Dtype::F64 ? 1023 : 127;
  const int unit = std::max(std::ilogb(x), 1 - highest) - digits + 1;
  const Bits bits = from_double(to, static_cast<double>(std::ldexp(to_whole(std::ldexp(x, -unit), rounding), unit)));
  const bool stays_finite = rounding == Rounding::Trunc || rounding == Rounding::Odd ||
                            rounding == (x > 0 ? Rounding::Floor : Rounding::Ceil);
  return stays_finite && std::isinf(to_double(to, bits)) ? bits - 1 : bits;
}

Bits twin(Dtype to, Dtype from, Bits bits, Rounding rounding) {
  const Real x = is_float(from)       ? Real{to_double(from, bits)}
                 : from == Dtype::U64 ? static_cast<Real>(static_cast<uint64_t>(bits))
                                      : static_cast<Real>(bits);
  if (is_float(to)) return to_float(to, to == from ? to_whole(x, rounding) + 0 : x, rounding);
  if (std::isnan(x)) return 0;
  const Real limit = std::ldexp(1.0L, bit_width(to) - (is_unsigned(to) ? 0 : 1));
  const Real whole = std::clamp(to_whole(x, rounding), is_unsigned(to) ? 0 : -limit, limit - 1);
  return whole < 0 ? static_cast<Bits>(whole) : static_cast<Bits>(static_cast<uint64_t>(whole));
}

void check(Dtype to, Dtype from, const Values& values, Rounding rounding) {
  const int64_t count = std::ssize(values);
  const Buffer in(from, values);
  expect_output(to, generate(count, [&](int64_t i) { return twin(to, from, values[i], rounding); }),
                cat("from ", from, " in mode ", static_cast<int>(rounding)),
                [&](uint8_t* out) { convert(to, out, from, in.data(), rounding, count); });
}

TEST(Convert, EveryPairIsExactInEveryMode) {
  for (const Dtype from : kNumbers) {
    for (const Dtype to : kNumbers) {
      for (const Rounding rounding : kModes) {
        check(to, from, edge_values(from), rounding);
        check(to, from, awkward_values(from, 2001), rounding);
      }
    }
  }
}

TEST(Convert, EveryPairTakesEveryLength) {
  for (const Dtype from : kNumbers) {
    for (const Dtype to : kNumbers) {
      for (const int64_t count : kLengths) check(to, from, awkward_values(from, count), Rounding::NearestEven);
    }
  }
}

TEST(Convert, EveryShortFloatConvertsExactly) {
  using enum Dtype;
  for (const Dtype from : {F16, BF16}) {
    const Values values = every_value(from);
    check(F32, from, values, Rounding::NearestEven);
    for (const Dtype to : {F16, BF16, I4, I8, U8, I16, I32}) {
      for (const Rounding rounding : kModes) check(to, from, values, rounding);
    }
  }
}

TEST(Convert, Float32RoundsRightAroundEveryShortFloatAndEveryTie) {
  for (const Dtype to : {Dtype::F16, Dtype::BF16}) {
    Values values;
    for (const Bits bits : every_value(to)) {
      const Bits tie = from_double(Dtype::F32, (to_double(to, bits) + to_double(to, wrap(to, bits + 1))) / 2);
      const Bits exact = convert_number(Dtype::F32, to, bits);
      for (const Bits near : {exact, exact + 1, tie - 1, tie, tie + 1}) values.push_back(wrap(Dtype::F32, near));
    }
    for (const Rounding rounding : kModes) check(to, Dtype::F32, values, rounding);
  }
}

TEST(Convert, NarrowsInPlace) {
  for (const auto& [to, from] :
       {std::pair{Dtype::F16, Dtype::F32}, {Dtype::I4, Dtype::F16}, {Dtype::I32, Dtype::I64}}) {
    const Values values = awkward_values(from, 150);
    on_every_target([&, to = to, from = from] {
      Buffer buffer(from, values);
      convert(to, buffer.data(), from, buffer.data(), Rounding::Floor, 150);
      const Buffer expected(to, generate(150, [&](int64_t i) { return twin(to, from, values[i], Rounding::Floor); }));
      Buffer actual(to, 150);
      std::memcpy(actual.data(), buffer.data(), 150 * bit_width(to) / 8);
      expect_same(to, actual.values(), expected.values(), "in place");
    });
  }
}

}  // namespace
}  // namespace ascsim::simd::test
