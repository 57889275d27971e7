#include "base/number.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace ascsim {
namespace {

using enum Dtype;
constexpr Bits kLeast = std::numeric_limits<Bits>::min();
constexpr Bits kMost = std::numeric_limits<Bits>::max();

TEST(Number, WrapExtendsByTheDtypesOwnSign) {
  EXPECT_EQ(wrap(I1, 3), 1);
  EXPECT_EQ(wrap(I4, 0x18), -8);
  EXPECT_EQ(wrap(I8, 0x180), -128);
  EXPECT_EQ(wrap(U8, -1), 255);
  EXPECT_EQ(wrap(F16, -1), 0xffff);
  EXPECT_EQ(wrap(I64, kLeast), kLeast);
}

TEST(Number, ShortFloatsDecodeByTheirFields) {
  for (Bits bits = 0; bits < 0x7c00; ++bits) {
    const int field = static_cast<int>(bits >> 10);
    const double value = field == 0 ? std::ldexp(bits, -24) : std::ldexp(1024 + bits % 1024, field - 25);
    ASSERT_EQ(to_double(F16, bits), value);
    ASSERT_EQ(to_double(F16, bits | 0x8000), -value);
  }
  for (Bits bits = 0; bits <= 0x7f80; ++bits) ASSERT_EQ(to_double(BF16, bits), to_double(F32, bits << 16));
  EXPECT_EQ(to_double(F16, 0xfc00), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(to_double(F16, 0x7c01)));
  EXPECT_TRUE(std::isnan(to_double(BF16, 0xff81)));
}

TEST(Number, ShortFloatsRoundToNearestEven) {
  for (const Dtype dtype : {F16, BF16}) {
    const Bits infinity = from_double(dtype, HUGE_VAL);
    for (Bits bits = 0; bits < infinity; ++bits) {
      const double value = to_double(dtype, bits);
      const double gap = bits + 1 < infinity ? to_double(dtype, bits + 1) - value : value - to_double(dtype, bits - 1);
      const double tie = value + gap / 2;
      ASSERT_EQ(from_double(dtype, -value), bits | 0x8000);
      ASSERT_EQ(from_double(dtype, std::nextafter(tie, 0)), bits);
      ASSERT_EQ(from_double(dtype, tie), bits + bits % 2);
      ASSERT_EQ(from_double(dtype, std::nextafter(tie, HUGE_VAL)), bits + 1);
    }
    EXPECT_EQ(from_double(dtype, 1e300), infinity);
    EXPECT_EQ(from_double(dtype, 5e-324), 0);
    EXPECT_TRUE(std::isnan(to_double(dtype, from_double(dtype, NAN))));
  }
}

TEST(Number, IntegersTruncateAndSaturate) {
  EXPECT_EQ(from_double(I32, -2.9), -2);
  EXPECT_EQ(from_double(I32, NAN), 0);
  EXPECT_EQ(from_double(I4, 8), 7);
  EXPECT_EQ(from_double(I8, -128.5), -128);
  EXPECT_EQ(from_double(U8, -3), 0);
  EXPECT_EQ(from_double(U32, 0x1p32), 0xffffffff);
  EXPECT_EQ(from_double(I64, 0x1p63), kMost);
  EXPECT_EQ(from_double(I64, -HUGE_VAL), kLeast);
  EXPECT_EQ(from_double(U64, 0x1p63), kLeast);
  EXPECT_EQ(from_double(U64, HUGE_VAL), -1);
}

TEST(Number, ConversionWrapsIntegersAndTestsForNonZero) {
  EXPECT_EQ(convert_number(I8, I32, 200), -56);
  EXPECT_EQ(convert_number(U32, I8, -1), 0xffffffff);
  EXPECT_EQ(convert_number(I1, I32, 256), 1);
  EXPECT_EQ(convert_number(I1, F32, from_double(F32, -0.0)), 0);
  EXPECT_EQ(convert_number(I1, F16, from_double(F16, NAN)), 1);
  EXPECT_EQ(convert_number(F16, I1, 1), 0x3c00);
}

TEST(Number, LongIntegersRoundOnlyOnce) {
  // Just above a tie of float32; float64 would round it onto the tie.
  const Bits above_tie = (Bits{1} << 62) + (Bits{1} << 38) + 1;
  EXPECT_EQ(to_double(F32, convert_number(F32, I64, above_tie)), 0x1.000002p62);
  EXPECT_EQ(to_double(F32, convert_number(F32, I64, -above_tie)), -0x1.000002p62);
  EXPECT_EQ(to_double(F32, convert_number(F32, I64, kLeast)), -0x1p63);
  EXPECT_EQ(to_double(BF16, convert_number(BF16, U64, -1)), 0x1p64);
  EXPECT_EQ(to_double(F64, convert_number(F64, I64, (Bits{1} << 53) + 1)), 0x1p53);
}

}  // namespace
}  // namespace ascsim
