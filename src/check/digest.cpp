#include "check/digest.h"

#include <algorithm>
#include <cstring>

namespace ascsim::check {
namespace {

constexpr int64_t kWordBytes = 8, kPageWords = 256;

constexpr uint64_t weight(uint64_t index) {
  const uint64_t spread = (index + 1) * 0x9e3779b97f4a7c15;
  return (spread ^ spread >> 29) * 0xbf58476d1ce4e5b9 | 1;
}

/// A word's weight is that of its place in its page times that of the page, so each word needs one multiplication.
constexpr auto kInPage = [] {
  std::array<uint64_t, kPageWords> weights{};
  for (uint64_t word = 0; word < kPageWords; ++word) weights[word] = weight(~word - 1);
  return weights;
}();

/// The digest of whole words in one page, from word number `first`.
Digest digest_of_words(const std::byte* data, uint64_t first, int64_t count) {
  const uint64_t* weights = &kInPage[first % kPageWords];
  const auto term = [&](int64_t index) {
    uint64_t word = 0;
    std::memcpy(&word, data + index * kWordBytes, kWordBytes);
    return Digest{word} * weights[index];
  };
  Digest even = count % 2 != 0 ? term(count - 1) : 0, odd = 0;
#pragma GCC unroll 4
  for (int64_t index = 0; index + 1 < count; index += 2) even += term(index), odd += term(index + 1);
  return (even + odd) * weight(first / kPageWords);
}

}  // namespace

Digest digest_of(const std::byte* data, ByteRange place) {
  Digest sum = 0;
  for (int64_t at = place.low, bytes = 0; at < place.high; at += bytes, data += bytes) {
    const int64_t word = at / kWordBytes, skipped = at % kWordBytes;
    if (const int64_t whole = (place.high - at) / kWordBytes; skipped == 0 && whole > 0) {
      const int64_t words = std::min(whole, kPageWords - word % kPageWords);
      bytes = words * kWordBytes;
      sum += digest_of_words(data, word, words);
    } else {
      bytes = std::min(kWordBytes - skipped, place.high - at);
      std::byte padded[kWordBytes] = {};
      std::memcpy(padded + skipped, data, bytes);
      sum += digest_of_words(padded, word, 1);
    }
  }
  return sum;
}

}  // namespace ascsim::check
