#include "base/float_codec.h"

#include <gtest/gtest.h>

#include <cmath>

namespace ascsim {
namespace {

using enum Rounding;

static_assert(FloatCodec<Dtype::F16>::encode(1.0, NearestEven) == 0x3c00);
static_assert(FloatCodec<Dtype::F16>::decode(0x8001) == -0x1p-24F);
static_assert(FloatCodec<Dtype::BF16>::decode(0x4049) == 3.140625F);

/// Every finite value encodes to itself, and each mode picks the right neighbour for the numbers between two.
template <class Codec>
void expect_exact(uint64_t sign, uint64_t largest_bits, double smallest, double largest) {
  EXPECT_EQ(Codec::decode(1), smallest);
  EXPECT_EQ(Codec::decode(largest_bits), largest);
  EXPECT_EQ(Codec::encode(1e300, Trunc), largest_bits);
  EXPECT_EQ(Codec::encode(-1e300, Ceil), sign | largest_bits);
  EXPECT_EQ(Codec::encode(5e-324, Ceil), 1);
  for (uint64_t low = 0; low < largest_bits; ++low) {
    const double value = Codec::decode(low), tie = (value + Codec::decode(low + 1)) / 2;
    ASSERT_EQ(Codec::decode(sign | low), -value);
    ASSERT_EQ(Codec::encode(-value, Floor), sign | low);
    ASSERT_EQ(Codec::encode(tie, NearestEven), low + low % 2);
    ASSERT_EQ(Codec::encode(tie, NearestAway), low + 1);
    ASSERT_EQ(Codec::encode(std::nextafter(tie, 0), NearestAway), low);
    ASSERT_EQ(Codec::encode(tie, Odd), low | 1);
    ASSERT_EQ(Codec::encode(tie, Trunc), low);
    ASSERT_EQ(Codec::encode(-tie, Floor), sign | (low + 1));
    ASSERT_EQ(Codec::encode(-tie, Ceil), sign | low);
  }
}

TEST(FloatCodec, SixteenBitFormatsRoundInEveryMode) {
  expect_exact<FloatCodec<Dtype::F16>>(0x8000, 0x7bff, 0x1p-24, 65504);
  expect_exact<FloatCodec<Dtype::BF16>>(0x8000, 0x7f7f, 0x1p-133, 0x1.fep127);
}

TEST(FloatCodec, FormatsMayLackInfinitiesOrNans) {
  using E5m2 = BinaryFloat<5, 2>;
  using E4m3 = BinaryFloat<4, 3, NonFinite::NanOnly>;
  using E2m1 = BinaryFloat<2, 1, NonFinite::None>;
  expect_exact<E5m2>(0x80, 0x7b, 0x1p-16, 57344);
  expect_exact<E4m3>(0x80, 0x7e, 0x1p-9, 448);
  expect_exact<E2m1>(0x8, 0x7, 0.5, 6);
  EXPECT_EQ(E5m2::decode(E5m2::encode(1e6, NearestEven)), HUGE_VALF);
  EXPECT_TRUE(std::isnan(E4m3::decode(E4m3::encode(1e6, NearestEven))));
  EXPECT_EQ(E2m1::decode(E2m1::encode(-HUGE_VAL, NearestEven)), -6);
}

}  // namespace
}  // namespace ascsim
