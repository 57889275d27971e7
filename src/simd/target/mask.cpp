#include "simd/target/element.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

/// Which orders of two numbers make a comparison true.
struct Outcomes {
  bool less, equal, greater, unordered;
};

Outcomes outcomes_of(CompareOp op, bool if_nan) {
  using enum CompareOp;
  return {.less = op == Less || op == LessEqual || op == NotEqual,
          .equal = op == Equal || op == LessEqual || op == GreaterEqual,
          .greater = op == Greater || op == GreaterEqual || op == NotEqual,
          .unordered = if_nan};
}

/// Bit i is bit 0 of byte i.
uint8_t pack_flags(uint64_t bytes) { return (bytes & 0x0101010101010101) * 0x0102040810204080 >> 56; }

template <Dtype kDtype>
[[gnu::noinline]] void compare_span(Outcomes wanted, uint8_t* bits, const void* a, const void* b, Bits scalar,
                                    int64_t count) {
  using E = Element<kDtype>;
  using Flags = BitsOf<typename E::Lanes>;
  const auto repeated = splat<typename E::Stored>(scalar);
  const Operand<kDtype> right(b, &repeated);
  const auto if_less = splat<Flags>(wanted.less);
  const auto if_equal = splat<Flags>(wanted.equal);
  const auto if_greater = splat<Flags>(wanted.greater);
  const auto if_nan = splat<Flags>(wanted.unordered);

  constexpr int64_t kChunk = 256;
  for (int64_t start = 0; start < count; start += kChunk) {
    const int64_t size = lesser(kChunk, count - start);
    uint8_t flags[kChunk + 8];
    for_each_vector<E::kCount>(size, [&](int64_t i, auto n) {
      const auto x = E::read(a, start + i, n);
      const auto y = right.read(start + i, n);
      store(flags + i, cast<uint8_t>(x < y ? if_less : x > y ? if_greater : x == y ? if_equal : if_nan));
    });
    store(flags + size, uint64_t{0});
    for (int64_t i = 0; i < size; i += 8) bits[(start + i) / 8] = pack_flags(load<uint64_t>(flags + i));
  }
}

template <class T>
void select_span(void* out, const uint8_t* bits, const void* a, const void* b, Bits scalar, int64_t count) {
  using V = Vector<T>;
  constexpr int kCount = kLanesOf<V>, kLaneBits = 8 * sizeof(T);
  constexpr V kBitOfLane =
      make_vector<V>([](size_t lane) { return uint64_t{1} << lane % kLaneBits; }, std::make_index_sequence<kCount>());
  for_each_vector<kCount>(count, [&](int64_t i, auto n) {
    uint64_t chosen = 0;
    if constexpr (std::is_same_v<decltype(n), Whole>) {
      std::memcpy(&chosen, bits + i / 8, ceil_div(kCount, 8));
    } else {
      for (int64_t byte = 0; 8 * byte < n; ++byte) chosen |= uint64_t{bits[i / 8 + byte]} << 8 * byte;
    }
    if constexpr (kCount < 8) chosen >>= i % 8;
    // Every lane gets the part of the bits that holds its own, from a copy in the same 16 bytes.
    const auto copies = as<V>(splat<Vector<uint64_t>>(chosen));
    const V parts = shuffle<kCount>(
        copies, copies, [](int lane) { return lane / (16 / sizeof(T)) * (16 / sizeof(T)) + lane / kLaneBits; });
    const V own_bit = parts & kBitOfLane;
    const V otherwise = b != nullptr ? load<V>(byte_at(b, i * sizeof(T)), n) : splat<V>(scalar);
    store(byte_at(out, i * sizeof(T)), own_bit != 0 ? load<V>(byte_at(a, i * sizeof(T)), n) : otherwise, n);
  });
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::compare(CompareOp op, Dtype dtype, uint8_t* bits, const void* a, const void* b, Bits scalar,
                                int64_t count, bool if_nan) {
  visit<kAll>("compare", dtype,
              [=]<Dtype kDtype>() { compare_span<kDtype>(outcomes_of(op, if_nan), bits, a, b, scalar, count); });
}

template <>
void Routines<kTarget>::select(Dtype dtype, void* out, const uint8_t* bits, const void* a, const void* b, Bits scalar,
                               int64_t count) {
  if (bit_width(dtype) < 8) unsupported("select", dtype);
  visit_width("select", byte_width(dtype), [=]<class T>() { select_span<T>(out, bits, a, b, scalar, count); });
}

}  // namespace ascsim::simd
