#include "device/byte_bitmap.h"

#include <algorithm>
#include <atomic>
#include <bit>

namespace ascsim {
namespace {

constexpr uint64_t kAllBits = ~uint64_t{0};

std::atomic_ref<uint64_t> word_of(const Zeros& words, int64_t byte) {
  return std::atomic_ref(static_cast<uint64_t*>(words.get())[byte / 64]);
}

}  // namespace

Zeros allocate_zeros(int64_t bytes) {
  Zeros zeros(std::calloc(std::max<int64_t>(bytes, 1), 1), std::free);
  if (zeros == nullptr) throw std::bad_alloc();
  return zeros;
}

void ByteBitmap::assign(int64_t low, int64_t high, bool value) {
  // Another thread may be changing the other bits of a word.
  const auto assign_part = [&](int64_t from, int64_t to) {
    if (from >= to) return;
    const uint64_t mask = kAllBits >> (64 - (to - from)) << from % 64;
    value ? word_of(words_, from).fetch_or(mask) : word_of(words_, from).fetch_and(~mask);
  };
  const int64_t first = std::min((low + 63) & -64, high), end = std::max(high & -64, first);
  assign_part(low, first);
  for (int64_t at = first; at < end; at += 64)
    word_of(words_, at).store(value ? kAllBits : 0, std::memory_order_relaxed);
  assign_part(end, high);
}

int64_t ByteBitmap::find(int64_t low, int64_t high, bool value) const {
  for (int64_t at = low; at < high; at = (at | 63) + 1) {
    const uint64_t word = word_of(words_, at).load(std::memory_order_relaxed);
    if (const uint64_t rest = (value ? word : ~word) >> at % 64; rest != 0)
      return std::min(at + std::countr_zero(rest), high);
  }
  return high;
}

}  // namespace ascsim
