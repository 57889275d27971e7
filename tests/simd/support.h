#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "base/integer.h"
#include "base/text.h"
#include "simd/simd.h"

namespace ascsim::simd::test {

using Values = std::vector<Bits>;

/// On both sides of every vector width and every unrolled block.
inline constexpr int64_t kLengths[] = {1, 2, 3, 7, 15, 16, 17, 33, 63, 64, 65, 131, 257, 1000};

inline std::vector<Dtype> dtypes_in(DtypeSet set) {
  std::vector<Dtype> dtypes;
  for (const DtypeInfo& row : kDtypes) {
    if (set.contains(row.dtype)) dtypes.push_back(row.dtype);
  }
  return dtypes;
}

inline uint64_t random_bits() {
  static std::mt19937_64 engine;  // NOLINT(bugprone-random-generator-seed): failures must repeat
  return engine();
}

inline float as_float(Dtype dtype, Bits bits) { return static_cast<float>(to_double(dtype, bits)); }
inline bool is_nan(Dtype dtype, Bits bits) { return is_float(dtype) && std::isnan(to_double(dtype, bits)); }

inline Values generate(int64_t count, const std::function<Bits(int64_t)>& value_at) {
  Values values(count);
  for (int64_t i = 0; i < count; ++i) values[i] = value_at(i);
  return values;
}

/// Numbers whose sums stay finite but depend on their order; for integers, any.
inline Values ordinary_values(Dtype dtype, int64_t count) {
  return generate(count, [=](int64_t) {
    const auto bits = static_cast<int64_t>(random_bits());
    return is_float(dtype) ? from_double(dtype, std::ldexp(static_cast<double>(bits), -62)) : wrap(dtype, bits);
  });
}

/// Zeros, ties, the limits of every dtype and their neighbours, infinities and NaN.
inline Values edge_values(Dtype dtype) {
  Values values;
  for (const double magnitude :
       {0.0,    0.25,   0.5,    1.0,    1.5,     2.0,     2.5,      3.0,      7.5,        8.0,     16.0,
        32.0,   64.0,   127.5,  255.5,  2049.0,  32767.5, 65504.0,  65520.0,  0x1p16,     0x1p23,  0x1.000001p24,
        0x1p31, 0x1p32, 0x1p63, 0x1p64, 0x1p-14, 0x1p-25, 0x1p-126, 0x1p-150, 0x1.ffp127, 0x1p128, HUGE_VAL}) {
    for (const int step : {-1, 0, 1}) {
      for (const double sign : {1.0, -1.0}) {
        values.push_back(wrap(dtype, static_cast<uint64_t>(from_double(dtype, sign * magnitude)) + step));
      }
    }
  }
  return values;
}

/// A mix of ordinary numbers, edge values, and bit patterns with long runs of zeros, which make ties.
inline Values awkward_values(Dtype dtype, int64_t count) {
  const Values edges = edge_values(dtype);
  const Values ordinary = ordinary_values(dtype, count);
  return generate(count, [&](int64_t i) {
    const uint64_t kind = random_bits() % 4;
    if (kind == 0) return edges[random_bits() % edges.size()];
    if (kind == 1) return ordinary[i];
    const uint64_t bits = random_bits() >> random_bits() % 64;
    return wrap(dtype, static_cast<int64_t>(kind == 2 ? bits : bits << random_bits() % bit_width(dtype)));
  });
}

/// All 65,536 values of a 16-bit dtype.
inline Values every_value(Dtype dtype) {
  return generate(1 << 16, [=](int64_t i) { return wrap(dtype, i); });
}

/// Elements at a random misalignment, between guard bytes that must survive.
class Buffer {
 public:
  Buffer(Dtype dtype, const Values& values)
      : dtype_(dtype),
        count_(std::ssize(values)),
        start_(kGuardBytes + static_cast<int64_t>(random_bits() % 64)),
        end_(start_ + ceil_div(count_ * bit_width(dtype), 8)),
        bytes_(end_ + kGuardBytes, kGuard) {
    for (int64_t i = 0; i < count_; ++i) {
      if (dtype == Dtype::I4) {
        data()[i / 2] = (data()[i / 2] & (0xf0 >> i % 2 * 4)) | (values[i] & 0xf) << i % 2 * 4;
      } else {
        std::memcpy(data() + i * byte_width(dtype), &values[i], byte_width(dtype));
      }
    }
  }

  Buffer(Dtype dtype, int64_t count) : Buffer(dtype, Values(count, untouched(dtype))) {}

  /// What an element holds until it is written.
  static Bits untouched(Dtype dtype) { return wrap(dtype, 0x5555555555555555); }

  uint8_t* data() { return bytes_.data() + start_; }
  const uint8_t* data() const { return bytes_.data() + start_; }

  Values values() const {
    for (int64_t i = 1; i <= kGuardBytes; ++i) {
      if (bytes_[start_ - i] != kGuard || bytes_[end_ + i - 1] != kGuard) ADD_FAILURE() << "a guard byte was written";
    }
    return generate(count_, [this](int64_t i) {
      Bits bits = 0;
      std::memcpy(&bits, data() + i * bit_width(dtype_) / 8, byte_width(dtype_));
      return wrap(dtype_, bits >> i * bit_width(dtype_) % 8);
    });
  }

 private:
  static constexpr int64_t kGuardBytes = 64;
  static constexpr uint8_t kGuard = 0xa5;

  Dtype dtype_;
  int64_t count_, start_, end_;
  std::vector<uint8_t> bytes_;
};

/// Bit for bit, except that all NaNs are alike.
inline void expect_same(Dtype dtype, const Values& actual, const Values& expected, const std::string& what) {
  ASSERT_EQ(actual.size(), expected.size()) << what;
  for (size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] == expected[i] || (is_nan(dtype, actual[i]) && is_nan(dtype, expected[i]))) continue;
    FAIL() << what << " on " << name(target()) << ": " << dtype << " element " << i << " of " << actual.size() << " is "
           << to_double(dtype, actual[i]) << " (bits " << actual[i] << "), not " << to_double(dtype, expected[i])
           << " (bits " << expected[i] << ")";
  }
}

inline void on_every_target(const std::function<void()>& body) {
  const Target before = target();
  for (const Target wanted : {Target::Baseline, Target::Avx2, Target::Avx512}) {
    if (use_target(wanted) == wanted) body();
  }
  use_target(before);
}

/// On every target, `run` must turn a buffer that holds `initial` into `expected`.
inline void expect_update(Dtype dtype, const Values& initial, const Values& expected, const std::string& what,
                          const std::function<void(uint8_t* out)>& run) {
  on_every_target([&] {
    Buffer out(dtype, initial);
    run(out.data());
    expect_same(dtype, out.values(), expected, what);
  });
}

inline void expect_output(Dtype dtype, const Values& expected, const std::string& what,
                          const std::function<void(uint8_t* out)>& run) {
  expect_update(dtype, Values(expected.size(), Buffer::untouched(dtype)), expected, what, run);
}

/// What `run` writes, which must be the same on every target.
inline Values common_output(Dtype dtype, int64_t count, const std::string& what,
                            const std::function<void(uint8_t* out)>& run) {
  Values first;
  on_every_target([&] {
    Buffer out(dtype, count);
    run(out.data());
    if (first.empty()) first = out.values();
    expect_same(dtype, out.values(), first, what);
  });
  return first;
}

}  // namespace ascsim::simd::test
