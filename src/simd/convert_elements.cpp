#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/float_codec.h"
#include "simd/narrow_floats.h"
#include "simd/visit.h"

namespace ascsim::simd {
namespace {

/// A finite value, rounded to a whole number. Zero comes out as +0.
double round_to_whole_number(double value, Rounding rounding) {
  const auto bits = std::bit_cast<uint64_t>(std::abs(value));
  const int field = std::max(static_cast<int>(bits >> 52), 1), places = 1075 - field;
  if (places <= 0) return value;
  const uint64_t significand = bits - (static_cast<uint64_t>(field - 1) << 52);
  const auto whole = static_cast<int64_t>(round_off(significand, places, std::signbit(value), rounding));
  return static_cast<double>(std::signbit(value) ? -whole : whole);
}

Bits clamp_integer(Dtype to, Dtype from, Bits bits) {
  const uint64_t highest = ~uint64_t{0} >> (64 - bit_width(to) + (is_unsigned(to) ? 0 : 1));
  if (is_unsigned(from) || bits >= 0) return static_cast<Bits>(std::min(static_cast<uint64_t>(bits), highest));
  return is_unsigned(to) ? 0 : std::max(bits, static_cast<Bits>(~highest));
}

Bits round_number(Dtype to, Dtype from, Bits bits, Rounding rounding) {
  if (!is_float(from)) return is_float(to) ? integer_to_float(to, from, bits, rounding) : clamp_integer(to, from, bits);
  const double value = to_double(from, bits);
  if (!std::isfinite(value)) return from_double(to, value);
  if (to == from || !is_float(to)) return from_double(to, round_to_whole_number(value, rounding));
  return static_cast<Bits>(with_codec(to, [=](auto codec) { return codec.encode(value, rounding); }));
}

/// int4 converts as int8 does, a chunk at a time.
void convert_nibbles(Dtype to, uint8_t* out, Dtype from, const uint8_t* in, Rounding rounding, int64_t count) {
  constexpr int64_t kChunk = 512;
  for (int64_t start = 0; start < count; start += kChunk) {
    const int64_t size = std::min(kChunk, count - start);
    const uint8_t* source = in + start * bit_width(from) / 8;
    uint8_t* destination = out + start * bit_width(to) / 8;
    int8_t bytes[kChunk];
    if (from == Dtype::I4) {
      for (int64_t i = 0; i < size; ++i) bytes[i] = wrap(Dtype::I4, source[i >> 1] >> (i & 1) * 4);
    } else {
      convert(Dtype::I8, bytes, from, source, rounding, size);
    }
    if (to != Dtype::I4) {
      convert(to, destination, Dtype::I8, bytes, rounding, size);
      continue;
    }
    const auto nibble = [&](int64_t i) { return std::clamp<int>(bytes[i], -8, 7) & 0xf; };
    for (int64_t i = 0; i < size / 2; ++i) destination[i] = nibble(2 * i) | nibble(2 * i + 1) << 4;
    if (size % 2 != 0) destination[size / 2] = (destination[size / 2] & 0xf0) | nibble(size - 1);
  }
}

/// A narrow float converts as the float32 with its value does, a chunk at a time.
void convert_widened(Dtype to, uint8_t* out, Dtype from, const uint8_t* in, Rounding rounding, int64_t count) {
  if (to == Dtype::F32) return widen(out, from, in, count);
  constexpr int64_t kChunk = 512;
  for (int64_t start = 0; start < count; start += kChunk) {
    const int64_t size = std::min(kChunk, count - start);
    float values[kChunk];
    widen(values, from, in + start * bit_width(from) / 8, size);
    if (to == from) convert(Dtype::F32, values, Dtype::F32, values, rounding, size);
    convert(to, out + start * bit_width(to) / 8, Dtype::F32, values, rounding, size);
  }
}

}  // namespace

void convert_elements(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count) {
  if (to == Dtype::I1 || from == Dtype::I1) unsupported("convert", Dtype::I1);
  auto* destination = static_cast<uint8_t*>(out);
  const auto* source = static_cast<const uint8_t*>(in);
  if (to == Dtype::I4 || from == Dtype::I4) return convert_nibbles(to, destination, from, source, rounding, count);
  if (is_narrow_float(from)) return convert_widened(to, destination, from, source, rounding, count);
  if (is_narrow_float(to)) return narrow(to, out, from, in, rounding, Saturation::Off, count);
  visit_width("convert", byte_width(to), [=]<class To>() {
    visit_width("convert", byte_width(from), [=]<class From>() {
      for (int64_t i = 0; i < count; ++i) {
        From bits = 0;
        std::memcpy(&bits, source + i * sizeof bits, sizeof bits);
        const auto result = static_cast<To>(round_number(to, from, wrap(from, bits), rounding));
        std::memcpy(destination + i * sizeof result, &result, sizeof result);
      }
    });
  });
}

}  // namespace ascsim::simd
