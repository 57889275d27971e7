#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "base/number.h"
#include "registers/values.h"

/// Work on the bytes of a register and on the bits of a mask. The checker's taints have one byte for each of those, so
/// a function that moves values moves their taints too.
namespace ascsim::registers {

inline constexpr int kBlock = 32;

struct alignas(64) Plane : std::array<uint8_t, kBytes> {};

/// The C library's copy uses the host's widest vectors, as the lane functions that read its result do. Narrower
/// stores would stall them.
inline void copy_plane(void* to, const void* from) {
  size_t bytes = kBytes;
  asm("" : "+r"(bytes));
  std::memmove(to, from, bytes);
}

inline Bits element(const uint8_t* plane, int width, int index) {
  Bits bits = 0;
  const auto read = [&](auto word) {
    std::memcpy(&word, plane + index * sizeof word, sizeof word);
    bits = static_cast<Bits>(word);
  };
  width == 1 ? read(uint8_t{}) : width == 2 ? read(uint16_t{}) : width == 4 ? read(uint32_t{}) : read(uint64_t{});
  return bits;
}

inline void set_element(uint8_t* plane, int width, int index, Bits bits) {
  const auto write = [&](auto word) { std::memcpy(plane + index * sizeof word, &word, sizeof word); };
  width == 1   ? write(static_cast<uint8_t>(bits))
  : width == 2 ? write(static_cast<uint16_t>(bits))
  : width == 4 ? write(static_cast<uint32_t>(bits))
               : write(bits);
}

/// From each `wide` bytes of a plane, takes the `narrow` bytes at that place.
void take(uint8_t* out, const uint8_t* in, int narrow, int wide, int place);
/// The inverse. The other bytes of the plane are cleared.
void spread(uint8_t* out, const uint8_t* in, int narrow, int wide, int place);
/// Fills a plane with the elements of two half planes in turn.
void zip(uint8_t* out, const uint8_t* a, const uint8_t* b, int width);

inline constexpr MaskBits kEveryBit{{~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}}};

/// The first bit of each element of that width.
constexpr uint64_t first_bits(int width) {
  return width == 1   ? ~uint64_t{0}
         : width == 2 ? 0x5555555555555555
         : width == 4 ? 0x1111111111111111
                      : 0x0101010101010101;
}

inline bool is_set(const MaskBits& bits, int bit) { return (bits.words[bit / 64] >> bit % 64 & 1) != 0; }
inline void set_bit(MaskBits& bits, int bit) { bits.words[bit / 64] |= uint64_t{1} << bit % 64; }

inline MaskBits operator~(MaskBits bits) {
  for (uint64_t& word : bits.words) word = ~word;
  return bits;
}

/// The first `count` bits.
inline MaskBits leading(int count) {
  MaskBits bits{};
  for (uint64_t& word : bits.words) {
    word = count >= 64 ? ~uint64_t{0} : count <= 0 ? 0 : (uint64_t{1} << count) - 1;
    count -= 64;
  }
  return bits;
}

/// One past the last bit that is set.
inline int end_of(const MaskBits& bits) {
  for (int index = 3; index >= 0; --index) {
    if (bits.words[index] != 0) return 64 * (index + 1) - std::countl_zero(bits.words[index]);
  }
  return 0;
}

/// A bit for each byte of each active element. The element's bit is `shift` after its first.
inline MaskBits active_bytes(const MaskBits& bits, int width, int shift = 0) {
  // In pairs, since a copy of the result would stall on stores of single words.
  using Pair [[gnu::vector_size(16)]] = uint64_t;
  const auto spread = [&](int first) {
    const Pair firsts = Pair{bits.words[first], bits.words[first + 1]} >> shift & first_bits(width);
    return (firsts << width) - firsts;
  };
  return std::bit_cast<MaskBits>(std::array{spread(0), spread(2)});
}

/// Visits each run of set bits, as its first and its end.
void for_each_run(const MaskBits& bits, const auto& visit) {
  const auto find = [&](int from, uint64_t flip) {
    for (; from < kBytes; from = (from | 63) + 1) {
      if (const uint64_t rest = (bits.words[from / 64] ^ flip) >> from % 64) return from + std::countr_zero(rest);
    }
    return kBytes;
  };
  for (int first = find(0, 0); first < kBytes;) {
    const int end = find(first, ~uint64_t{0});
    visit(first, end);
    first = find(end, 0);
  }
}

/// Every `step`th bit, packed at the start.
MaskBits take_bits(MaskBits bits, int step);
/// The inverse, with zeros in between.
MaskBits spread_bits(MaskBits bits, int step);

/// Copies the bytes whose bits are set. The others come from `otherwise`, or are cleared if that is null.
void blend(uint8_t* out, const MaskBits& active, const uint8_t* in, const uint8_t* otherwise, int bytes = kBytes);

inline void set_bits(Mask& mask, const MaskBits& bits) {
  const uint64_t common = bits.words[0] & bits.words[1] & bits.words[2] & bits.words[3];
  mask.bits = bits;
  mask.full_widths = 0;
  for (const int width : {1, 2, 4, 8}) mask.full_widths |= (~common & first_bits(width)) == 0 ? width : 0;
}

inline bool is_full(const Mask& mask, int width) { return (mask.full_widths & width) != 0; }

}  // namespace ascsim::registers
