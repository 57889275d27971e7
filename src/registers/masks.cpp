#include "registers/calls.h"
#include "registers/unit.h"

namespace ascsim::registers {
namespace {

Tracker* mask_step(const SourceLocation& where = {}) {
  Unit* const unit = Unit::observed();
  return unit != nullptr ? unit->step(RegionOp::Mask, where) : nullptr;
}

[[gnu::always_inline]] inline void set_full(Mask& mask, int width) {
  static constexpr uint64_t kFirstBits[] = {first_bits(1), first_bits(2), first_bits(4), first_bits(8)};
  const uint64_t bits = kFirstBits[std::countr_zero(static_cast<unsigned>(width))];
  for (uint64_t& word : mask.bits.words) word = bits;
  mask.full_widths = static_cast<uint8_t>(16 - width);
  reset(mask.marks, Marks::State::Defined);
}

[[gnu::noinline]] void set_leading(Mask& mask, int64_t elements, int width) noexcept {
  mask_step();
  if (elements * width >= kBytes) return set_full(mask, width);
  reset(mask.marks, Marks::State::Defined);
  MaskBits bits = leading(static_cast<int>(elements * width));
  for (uint64_t& word : bits.words) word &= first_bits(width);
  set_bits(mask, bits);
}

/// As `rearrange` for registers: `move` gets one byte for each bit.
void move_bits(Tracker* tracker, Mask& dst, const Mask& a, const Mask& b, Here here, const auto& move,
               const auto& follow) {
  if (tracker != nullptr) move_marks(*tracker, dst.marks, a.marks, b.marks, here, move, follow);
  Plane first, second, result;
  for (int bit = 0; bit < kBytes; ++bit) {
    first[bit] = is_set(a.bits, bit) ? 1 : 0;
    second[bit] = is_set(b.bits, bit) ? 1 : 0;
  }
  move(result.data(), first.data(), second.data());
  MaskBits bits{};
  for (int bit = 0; bit < kBytes; ++bit) bits.words[bit / 64] |= uint64_t{result[bit]} << bit % 64;
  set_bits(dst, bits);
}

}  // namespace

Mask::Mask() noexcept : bits{}, full_widths(0) { reset(marks, Marks::State::Unwritten); }

Mask::Mask(MaskPattern pattern, int width) noexcept {
  using enum MaskPattern;
  const int lanes = kBytes / width, number = static_cast<int>(pattern);
  const int count = pattern == ALL     ? lanes
                    : pattern <= VL4   ? number
                    : pattern <= VL128 ? 8 << (number - static_cast<int>(VL8))
                    : pattern == H     ? lanes / 2
                    : pattern == Q     ? lanes / 4
                                       : 0;
  set_leading(*this, count, width);
  if (pattern != M3 && pattern != M4) return;
  MaskBits multiples{};
  for (int lane = 0; lane < lanes; lane += pattern == M3 ? 3 : 4) set_bit(multiples, lane * width);
  set_bits(*this, multiples);
}

Mask::Mask(uint32_t& remaining, int width) noexcept {
  const uint32_t lanes = kBytes >> std::countr_zero(static_cast<unsigned>(width)), wanted = remaining;
  if (wanted >= lanes && !Unit::is_any_observed()) [[likely]] {
    remaining = wanted - lanes;
    set_full(*this, width);
    return;
  }
  remaining -= std::min(wanted, lanes);
  set_leading(*this, wanted, width);
}

Mask::Mask(const Mask& other) noexcept { *this = other; }

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each copy allows that.
Mask& Mask::operator=(const Mask& other) noexcept {
  bits = other.bits;
  full_widths = other.full_widths;
  assign(marks, other.marks);
  return *this;
}

void combine(MaskLogic logic, Mask& dst, const Mask& a, const Mask& b, const Mask& mask, Here here) noexcept {
  using enum MaskLogic;
  // The bits that each source can decide. A defined 0 decides an AND by itself, and a defined 1 an OR.
  const auto open_bits = [&](const Mask& other, bool is_second) {
    MaskBits open = logic == Select && is_second ? ~mask.bits : mask.bits;
    if ((logic != And && logic != Or) || !is_defined(other.marks)) return open;
    const MaskBits neutral = logic == And ? other.bits : ~other.bits;
    for (size_t index = 0; index < std::size(open.words); ++index) open.words[index] &= neutral.words[index];
    return open;
  };
  MaskBits bits;
  for (size_t index = 0; index < std::size(bits.words); ++index) {
    const uint64_t x = a.bits.words[index], y = b.bits.words[index], active = mask.bits.words[index];
    const uint64_t value = logic == And ? x & y : logic == Or ? x | y : logic == Xor ? x ^ y : logic == Not ? ~x : x;
    bits.words[index] = (value & active) | (logic == Select ? y & ~active : 0);
  }
  if (Tracker* tracker = mask_step(here)) {
    NewMarks marks(*tracker, here);
    marks.join(a.marks, open_bits(b, false));
    marks.join(b.marks, open_bits(a, true));
    marks.join_mask(mask, 1);
    marks.assign_to(dst.marks);
  }
  set_bits(dst, bits);
}

void interleave(int width, Mask& low, Mask& high, const Mask& a, const Mask& b, Here here) noexcept {
  Tracker* const tracker = mask_step(here);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a result may be a source.
  const Mask first(a), second(b);
  for (int half = 0; half < 2; ++half) {
    const Lanes from = half_of_lanes(half);
    move_bits(
        tracker, half == 0 ? low : high, first, second, here,
        [&](uint8_t* out, const uint8_t* x, const uint8_t* y) { zip(out, x + from.begin, y + from.begin, width); },
        [&](NewMarks& marks) {
          marks.follow(first.marks, from, {});
          marks.follow(second.marks, from, {});
        });
  }
}

void deinterleave(int width, Mask& even, Mask& odd, const Mask& a, const Mask& b, Here here) noexcept {
  Tracker* const tracker = mask_step(here);
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a result may be a source.
  const Mask first(a), second(b);
  for (int place = 0; place < 2; ++place) {
    move_bits(
        tracker, place == 0 ? even : odd, first, second, here,
        [&](uint8_t* out, const uint8_t* x, const uint8_t* y) {
          take(out, x, width, 2 * width, place);
          take(out + kBytes / 2, y, width, 2 * width, place);
        },
        [&](NewMarks& marks) {
          marks.follow(first.marks, {}, half_of_lanes(0));
          marks.follow(second.marks, {}, half_of_lanes(1));
        });
  }
}

void pack(int half, Mask& dst, const Mask& src, Here here) noexcept {
  if (Tracker* tracker = mask_step(here)) {
    NewMarks marks(*tracker, here);
    marks.follow(src.marks, {}, half_of_lanes(half));
    if (!is_defined(src.marks)) take(marks.taints() + half_of_lanes(half).begin, marks.taints_of(src.marks), 1, 2, 0);
    marks.assign_to(dst.marks);
  }
  const MaskBits packed = take_bits(src.bits, 2);
  set_bits(dst, half == 0 ? packed : MaskBits{{0, 0, packed.words[0], packed.words[1]}});
}

void unpack(int half, Mask& dst, const Mask& src, Here here) noexcept {
  if (Tracker* tracker = mask_step(here)) {
    NewMarks marks(*tracker, here);
    marks.follow(src.marks, half_of_lanes(half), {});
    if (!is_defined(src.marks)) spread(marks.taints(), marks.taints_of(src.marks) + half_of_lanes(half).begin, 1, 2, 0);
    marks.assign_to(dst.marks);
  }
  set_bits(dst, spread_bits(half == 0 ? src.bits : MaskBits{{src.bits.words[2], src.bits.words[3]}}, 2));
}

void mask_from_register(int width, int part, Mask& dst, const Register& src, Here here) noexcept {
  const int bytes = kBytes / 8 / width, first = part * bytes;
  if (Tracker* tracker = src.unit->step(RegionOp::Mask, here)) {
    NewMarks marks(*tracker, here);
    marks.follow(src.marks, {first, first + bytes}, {});
    const uint8_t* const taints = marks.taints_of(src.marks) + first;
    for (int byte = 0; byte < bytes; ++byte) marks.taint({8 * width * byte, 8 * width * (byte + 1)}, taints[byte]);
    marks.assign_to(dst.marks);
  }
  MaskBits bits{};
  std::memcpy(bits.words, src.bytes + first, bytes);
  set_bits(dst, active_bytes(spread_bits(bits, width), width));
}

void mask_from_core(int width, Mask& dst) noexcept {
  mask_step();
  const ascendc::Modes& modes = Unit::current().state.modes;
  reset(dst.marks, Marks::State::Defined);
  set_bits(dst, active_bytes(spread_bits({{modes.mask_low, modes.mask_high}}, width), width));
}

}  // namespace ascsim::registers
