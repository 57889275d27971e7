#include "registers/planes.h"

#include "simd/simd.h"

namespace ascsim::registers {
namespace {

/// Calls `body` with the unsigned types of those two sizes.
void with_types(int narrow, int wide, const auto& body) {
  if (narrow == 4) return body(uint32_t{}, uint64_t{});
  if (narrow == 2) return body(uint16_t{}, uint32_t{});
  wide == 2 ? body(uint8_t{}, uint16_t{}) : body(uint8_t{}, uint32_t{});
}

constexpr uint64_t kRuns[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                              0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

uint64_t even_bits(uint64_t word) {
  word &= kRuns[0];
  for (int level = 0; level < 5; ++level) word = (word | word >> (1 << level)) & kRuns[level + 1];
  return word;
}

uint64_t to_even_bits(uint64_t word) {
  word &= kRuns[5];
  for (int level = 4; level >= 0; --level) word = (word | word << (1 << level)) & kRuns[level];
  return word;
}

}  // namespace

// These work on arrays of their own, which compilers vectorise, and which let `out` be `in`.

void take(uint8_t* out, const uint8_t* in, int narrow, int wide, int place) {
  with_types(narrow, wide, [&]<class Narrow, class Wide>(Narrow, Wide) {
    constexpr size_t kCount = kBytes / sizeof(Wide);
    Wide from[kCount];
    Narrow to[kCount];
    std::memcpy(from, in, sizeof from);
    const int shift = 8 * narrow * place;
    for (size_t index = 0; index < kCount; ++index) to[index] = static_cast<Narrow>(from[index] >> shift);
    std::memcpy(out, to, sizeof to);
  });
}

void spread(uint8_t* out, const uint8_t* in, int narrow, int wide, int place) {
  with_types(narrow, wide, [&]<class Narrow, class Wide>(Narrow, Wide) {
    constexpr size_t kCount = kBytes / sizeof(Wide);
    Narrow from[kCount];
    Wide to[kCount];
    std::memcpy(from, in, sizeof from);
    const int shift = 8 * narrow * place;
    for (size_t index = 0; index < kCount; ++index) to[index] = static_cast<Wide>(Wide{from[index]} << shift);
    std::memcpy(out, to, sizeof to);
  });
}

void zip(uint8_t* out, const uint8_t* a, const uint8_t* b, int width) {
  Plane first, second;
  spread(first.data(), a, width, 2 * width, 0);
  spread(second.data(), b, width, 2 * width, 1);
  for (int index = 0; index < kBytes; ++index) first[index] |= second[index];
  copy_plane(out, first.data());
}

MaskBits take_bits(MaskBits bits, int step) {
  for (; step > 1; step /= 2) {
    const auto& [a, b, c, d] = bits.words;
    bits = {{even_bits(a) | even_bits(b) << 32, even_bits(c) | even_bits(d) << 32}};
  }
  return bits;
}

MaskBits spread_bits(MaskBits bits, int step) {
  for (; step > 1; step /= 2) {
    const uint64_t low = bits.words[0], high = bits.words[1];
    bits = {{to_even_bits(low), to_even_bits(low >> 32), to_even_bits(high), to_even_bits(high >> 32)}};
  }
  return bits;
}

void blend(uint8_t* out, const MaskBits& active, const uint8_t* in, const uint8_t* otherwise, int bytes) {
  simd::select(Dtype::U8, out, reinterpret_cast<const uint8_t*>(active.words), in, otherwise, 0, bytes);
}

}  // namespace ascsim::registers
