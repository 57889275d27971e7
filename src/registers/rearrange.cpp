#include "registers/calls.h"
#include "registers/unit.h"
#include "simd/simd.h"

namespace ascsim::registers {
namespace {

constexpr int kHalf = kBytes / 2;

/// Fills the active elements with one value, which has that taint.
void fill_active(int width, Register& dst, Bits value, const Mask* mask, bool merges, NewMarks* marks, Taint taint) {
  const bool is_whole = mask == nullptr || is_full(*mask, width);
  const MaskBits active = is_whole ? kEveryBit : active_bytes(mask->bits, width);
  if (marks != nullptr) {
    if (taint != 0) for_each_run(active, [&](int first, int end) { marks->taint({first, end}, taint); });
    if (mask != nullptr) marks->join_mask(*mask, width);
    if (merges) marks->join(dst.marks, ~active);
    marks->assign_to(dst.marks);
  }
  Plane filled;
  simd::repeat_elements(width, is_whole ? dst.bytes : filled.data(), &value, 1, kBytes / width);
  if (!is_whole) blend(dst.bytes, active, filled.data(), merges ? dst.bytes : nullptr);
}

/// Sets `dst` to what `move(out, a, b)` makes of two values, and moves their marks too. `dst` may be a source.
void rearrange(Tracker* tracker, Register& dst, const Register& a, const Register& b, Here here, const auto& move,
               const auto& follow) {
  if (tracker != nullptr) move_marks(*tracker, dst.marks, a.marks, b.marks, here, move, follow);
  Plane result;
  move(result.data(), a.bytes, b.bytes);
  copy_plane(dst.bytes, result.data());
}

/// Calls `make(dst, index)` for two results, each of which may be a source.
void make_both(Register& first, Register& second, const auto& make) {
  Register kept(first);
  make(kept, 0);
  make(second, 1);
  first = kept;
}

}  // namespace

void fill(int width, Register& dst, Bits value, const Mask* mask, bool merges, Here here) noexcept {
  Tracker* const tracker = dst.unit->step(RegionOp::Simple, here);
  if (tracker == nullptr) return fill_active(width, dst, value, mask, merges, nullptr, 0);
  NewMarks marks(*tracker, here);
  fill_active(width, dst, value, mask, merges, &marks, 0);
}

void broadcast(int width, Register& dst, const Register& src, bool takes_last, const Mask& mask, bool merges,
               Here here) noexcept {
  const int first = takes_last ? kBytes - width : 0;
  const Bits value = element(src.bytes + first, width, 0);
  Tracker* const tracker = dst.unit->step(RegionOp::Simple, here);
  if (tracker == nullptr) return fill_active(width, dst, value, &mask, merges, nullptr, 0);
  NewMarks marks(*tracker, here);
  marks.consume(src.marks, {first, first + width});
  const uint8_t* const taints = marks.taints_of(src.marks) + first;
  fill_active(width, dst, value, &mask, merges, &marks, *std::max_element(taints, taints + width));
}

void select(int width, Register& dst, const Register& a, const Register& b, const Mask& mask, Here here) noexcept {
  const MaskBits active = active_bytes(mask.bits, width);
  if (Tracker* tracker = dst.unit->step(RegionOp::Simple, here)) {
    NewMarks marks(*tracker, here);
    marks.join(a.marks, active);
    marks.join(b.marks, ~active);
    marks.join_mask(mask, width);
    marks.assign_to(dst.marks);
  }
  blend(dst.bytes, active, a.bytes, b.bytes);
}

void interleave(int width, Register& low, Register& high, const Register& a, const Register& b, Here here) noexcept {
  Tracker* const tracker = low.unit->step(RegionOp::Shuffle, here, 2);
  make_both(low, high, [&](Register& dst, int half) {
    const Lanes from = half_of_lanes(half);
    rearrange(
        tracker, dst, a, b, here,
        [&](uint8_t* out, const uint8_t* x, const uint8_t* y) { zip(out, x + from.begin, y + from.begin, width); },
        [&](NewMarks& marks) {
          marks.follow(a.marks, from, {});
          marks.follow(b.marks, from, {});
        });
  });
}

void deinterleave(int width, Register& even, Register& odd, const Register& a, const Register& b, Here here) noexcept {
  Tracker* const tracker = even.unit->step(RegionOp::Shuffle, here, 2);
  make_both(even, odd, [&](Register& dst, int place) {
    rearrange(
        tracker, dst, a, b, here,
        [&](uint8_t* out, const uint8_t* x, const uint8_t* y) {
          take(out, x, width, 2 * width, place);
          take(out + kHalf, y, width, 2 * width, place);
        },
        [&](NewMarks& marks) {
          marks.follow(a.marks, {}, half_of_lanes(0));
          marks.follow(b.marks, {}, half_of_lanes(1));
        });
  });
}

void pack(int width, int half, Register& dst, const Register& src, Here here) noexcept {
  rearrange(
      dst.unit->step(RegionOp::Shuffle, here), dst, src, src, here,
      [&](uint8_t* out, const uint8_t* in, const uint8_t*) {
        std::memset(out, 0, kBytes);
        take(out + half_of_lanes(half).begin, in, width, 2 * width, 0);
      },
      [&](NewMarks& marks) { marks.follow(src.marks, {}, half_of_lanes(half)); });
}

void unpack(int width, bool is_signed, int half, Register& dst, const Register& src, Here here) noexcept {
  const Lanes from = half_of_lanes(half);
  // A signed element goes into both halves of its lane, and a shift then extends its sign.
  rearrange(
      dst.unit->step(RegionOp::Shuffle, here), dst, src, src, here,
      [&](uint8_t* out, const uint8_t* in, const uint8_t*) {
        is_signed ? zip(out, in + from.begin, in + from.begin, width)
                  : spread(out, in + from.begin, width, 2 * width, 0);
      },
      [&](NewMarks& marks) { marks.follow(src.marks, from, {}); });
  if (!is_signed) return;
  const Dtype wide = width == 1 ? Dtype::I16 : width == 2 ? Dtype::I32 : Dtype::I64;
  simd::elementwise(VectorOp::ShiftRight, wide, dst.bytes, dst.bytes, nullptr, ScalarSide::Right, Bits{8} * width,
                    kHalf / width);
}

void permute(int width, Register& dst, const Register& src, const Register& indices, Here here) noexcept {
  const int lanes = kBytes / width;
  const auto chosen = [&](int lane) { return static_cast<int>(element(indices.bytes, width, lane) & (lanes - 1)); };
  const auto move = [&](uint8_t* out, const uint8_t* in) {
    for (int lane = 0; lane < lanes; ++lane) set_element(out, width, lane, element(in, width, chosen(lane)));
  };
  if (Tracker* tracker = dst.unit->step(RegionOp::Shuffle, here)) {
    NewMarks marks(*tracker, here);
    int last = 0;
    for (int lane = 0; lane < lanes; ++lane) last = std::max(last, chosen(lane));
    marks.consume(src.marks, {0, (last + 1) * width});
    if (!is_defined(src.marks)) move(marks.taints(), marks.taints_of(src.marks));
    marks.join(indices.marks);
    marks.spread_over(width);
    marks.assign_to(dst.marks);
  }
  Plane result;
  move(result.data(), src.bytes);
  copy_plane(dst.bytes, result.data());
}

void squeeze(int width, bool is_for_store, Register& dst, const Register& src, const Mask& mask, Here here) noexcept {
  Unit& unit = *dst.unit;
  const MaskBits active = active_bytes(mask.bits, width);
  const auto move = [&](uint8_t* out, const uint8_t* in) {
    int kept = 0;
    for_each_run(active, [&](int first, int end) {
      std::memcpy(out + kept, in + first, end - first);
      kept += end - first;
    });
    return kept;
  };
  if (Tracker* tracker = unit.step(RegionOp::Shuffle, here)) {
    NewMarks marks(*tracker, here);
    marks.consume(src.marks, {0, end_of(active)});
    marks.consume(mask.marks);
    if (!is_defined(src.marks)) move(marks.taints(), marks.taints_of(src.marks));
    // An undefined bit moves only the elements after it.
    const uint8_t* const of_bits = marks.taints_of(mask.marks);
    for (int first = 0, kept = 0; first < kBytes && !is_defined(mask.marks); first += width) {
      marks.taint({kept, kBytes}, of_bits[first]);
      kept += is_set(active, first) ? width : 0;
    }
    marks.assign_to(dst.marks);
  }
  Plane result{};
  const int kept = move(result.data(), src.bytes);
  copy_plane(dst.bytes, result.data());
  if (is_for_store && std::exchange(unit.unstored_bytes, kept) >= 0) {
    unit.fail(here, "illegal-sync", "Squeeze with STORE_REG runs again before a StoreUnAlign has taken its last result",
              "call the two alternately, or use NO_STORE_REG");
  }
}

void count_active(int width, Register& dst, const Mask& mask, Here here) noexcept {
  if (Tracker* tracker = dst.unit->step(RegionOp::Shuffle, here)) {
    NewMarks marks(*tracker, here);
    marks.follow(mask.marks, {}, {});
    const uint8_t* const of_bits = marks.taints_of(mask.marks);
    for (int first = 0; first < kBytes; first += width) marks.taint({first + width, kBytes}, of_bits[first]);
    marks.assign_to(dst.marks);
  }
  for (int lane = 0, count = 0; lane < kBytes / width; ++lane) {
    set_element(dst.bytes, width, lane, count);
    count += is_set(mask.bits, lane * width) ? 1 : 0;
  }
}

}  // namespace ascsim::registers
