#pragma once

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/arange.h"
#include "ascsim/lib/contracts/random.h"
#include "ascsim/lib/math.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];

struct PhiloxRandomParams {
  uint32_t stride = 0, row = 0, column = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// Philox4x32 on many counters at once. Each of a counter's four words has a plane of 64-bit lanes, so that a product
/// keeps its high half. `Lane` is a parameter only so that other kernels do not compile this.
template <class Lane>
class Philox {
 public:
  static constexpr int64_t kLanes = 1024;

  explicit Philox(Routine& call) : planes_(temporary<Lane>(call, 8 * kLanes)) {}

  /// Lane i gets `base` plus the number of counter `first + i`. After each `per_row` counters, `gap` are left out.
  void start(const AscendC::PhiloxCounter& base, int64_t first, Lane per_row, Lane gap) const {
    using namespace AscendC;
    const LocalTensor<Lane> carry = plane(4), skipped = plane(5);
    Arange(carry.template ReinterpretCast<int64_t>(), first, 1, count_), end_step();
    Divs(skipped, carry, per_row, count_), end_step();
    Muls(skipped, skipped, gap, count_), end_step();
    Add(carry, carry, skipped, count_), end_step();
    for (int word = 0; word < 4; ++word) {
      Adds(plane(word), carry, Lane{base[word]}, count_), end_step();
      ShiftRight(carry, plane(word), Lane{32}, count_), end_step();
      Ands(plane(word), plane(word), kLowHalf, count_), end_step();
    }
  }

  /// Words 1 and 3 keep whole products, of which only the low half counts.
  void round(uint32_t key0, uint32_t key1) const {
    using namespace AscendC;
    const LocalTensor<Lane> spare = plane(6);
    for (const int side : {0, 1}) {
      Duplicate(spare, Lane{side == 0 ? key0 : key1}, count_), end_step();
      exclusive_or(plane(4 + side), plane(2 * side + 1), spare);
    }
    Muls(plane(1), plane(2), Lane{0xCD9E8D57}, count_);
    Muls(plane(3), plane(0), Lane{0xD2511F53}, count_), end_step();
    for (const int side : {0, 1}) {
      ShiftRight(spare, plane(2 * side + 1), Lane{32}, count_), end_step();
      exclusive_or(plane(2 * side), spare, plane(4 + side));
      Ands(plane(2 * side), plane(2 * side), kLowHalf, count_), end_step();
    }
  }

  /// Writes the words of one counter after another. A float takes the low 23 bits as its mantissa.
  template <class T>
  void store(const LocalTensor<T>& dst, int64_t elements) const {
    using namespace AscendC;
    for (int word = 0; word < 4 && std::is_same_v<T, float>; ++word) {
      Ands(plane(word), plane(word), Lane{0x7fffff}, count_), end_step();
      Ors(plane(word), plane(word), Lane{0x3f800000}, count_), end_step();
    }
    // Element i is in lane i / 4 of plane i % 4.
    constexpr int32_t kPlaneBytes = kLanes * sizeof(Lane);
    const auto offsets = plane(4).template ReinterpretCast<int32_t>(),
               lanes = plane(6).template ReinterpretCast<int32_t>();
    Arange(offsets, 0, 1, elements), end_step();
    ShiftRight(lanes, offsets, 2, elements), end_step();
    Muls(lanes, lanes, static_cast<int32_t>(sizeof(Lane)) - 4 * kPlaneBytes, elements);
    Muls(offsets, offsets, kPlaneBytes, elements), end_step();
    Add(offsets, offsets, lanes, elements), end_step();
    Gather(dst, planes_.template ReinterpretCast<T>(), offsets.template ReinterpretCast<uint32_t>(), 0, elements);
    end_step();
    if constexpr (std::is_same_v<T, float>) Adds(dst, dst, -1.0F, elements);
  }

  void set_count(int64_t count) { count_ = count; }

 private:
  static constexpr Lane kLowHalf = 0xffffffff;

  LocalTensor<Lane> plane(int index) const { return planes_[index * kLanes]; }

  void exclusive_or(const LocalTensor<Lane>& dst, const LocalTensor<Lane>& a, const LocalTensor<Lane>& b) const {
    const auto shorts = [](const LocalTensor<Lane>& lanes) { return lanes.template ReinterpretCast<uint16_t>(); };
    AscendC::Xor(shorts(dst), shorts(a), shorts(b), static_cast<uint32_t>(4 * count_)), end_step();
  }

  LocalTensor<Lane> planes_;
  int64_t count_ = 0;
};

template <uint16_t kRounds, class T>
void philox_random(const LocalTensor<T>& dst, const AscendC::PhiloxKey& key, const AscendC::PhiloxCounter& counter,
                   const AscendC::PhiloxRandomParams& p, Here here) {
  static_assert(kRounds == 7 || kRounds == 10, "PhiloxRandom takes 7 or 10 rounds");
  const int64_t size = int64_t{p.row} * p.column;
  routine(kPhiloxRandom, {kDtype<T>, p.row, p.column}, nullptr, {result(dst, size)}, here, [&](Routine& call) {
    Philox<std::conditional_t<true, uint64_t, T>> generator(call);
    for_each_piece(size, 4 * generator.kLanes, [&](int64_t first, int64_t elements) {
      generator.set_count(ceil_div(elements, 4));
      generator.start(counter, first / 4, ceil_div(p.column, 4), (p.stride - p.column) / 4);
      for (uint32_t round = 0; round < kRounds; ++round)
        generator.round(key[0] + round * 0x9E3779B9, key[1] + round * 0xBB67AE85);
      generator.store(dst[first], elements);
    });
  });
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <uint16_t kRounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter, uint16_t count,
                  asim::Here here = {}) {
  asim::philox_random<kRounds>(dst, key, counter, {count, 1, count}, here);
}

/// The rows are `stride` numbers apart in the sequence, and packed in `dst`.
template <uint16_t kRounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  const PhiloxRandomParams& params, asim::Here here = {}) {
  if (params.column % 4 != 0 || params.stride % 4 != 0 || params.stride < params.column) {
    asim::fail(here, "field-overflow", "PhiloxRandom: column is {} and stride is {}",
               "use multiples of 4, and a stride of at least column", params.column, params.stride);
  }
  asim::philox_random<kRounds>(dst, key, counter, params, here);
}

}  // namespace AscendC
