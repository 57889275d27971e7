#include "isa/vector/cast.h"
#include "machine/execute/lanes.h"
#include "registers/calls.h"
#include "registers/unit.h"

namespace ascsim::registers {

/// A pair of 4-bit elements converts as one element of a byte.
void convert(Conversion how, Register& dst, const Register& src, const Mask& mask, Here here) noexcept {
  const int to_bits = bit_width(how.to), from_bits = bit_width(how.from);
  const int per_lane = std::min(to_bits, from_bits) < 8 ? 2 : 1;
  const int to = per_lane * to_bits / 8, from = per_lane * from_bits / 8, wide = std::max(to, from);
  const int shift = from < to ? how.layout * from : 0;
  const MaskBits active = active_bytes(mask.bits, wide, shift);

  Unit& unit = *dst.unit;
  if (Tracker* tracker = unit.step(RegionOp::Cast, here)) {
    const auto part_of_each = [&](int first, int bytes) {
      MaskBits part = active;
      for (uint64_t& word : part.words) word &= first_bits(wide) * ((uint64_t{1} << bytes) - 1) << first;
      return part;
    };
    NewMarks marks(*tracker, here);
    marks.join(src.marks, part_of_each(shift, from));
    marks.spread_over(wide);
    marks.join_mask(mask, wide, shift);
    if (to < from && !is_defined(marks.finish())) {
      take(marks.taints(), marks.taints(), to, wide, 0);
      spread(marks.taints(), marks.taints(), to, wide, how.layout);
    }
    marks.assign_to(dst.marks);
  }

  const ascendc::Modes& modes = unit.state.modes;
  const bool chooses = modes.casts_choose_saturation && how.saturates != Conversion::Saturates::AsCoreDoes;
  const bool saturates = how.saturates == Conversion::Saturates::Yes;
  const isa::Cast cast{.to = how.to,
                       .from = how.from,
                       .rounding = how.rounding,
                       .saturates = chooses ? saturates : modes.saturates,
                       .wraps = chooses ? !saturates : modes.casts_wrap,
                       .keeps_nan = modes.keeps_fp8_nan()};
  Plane narrow, result;
  const uint8_t* in = src.bytes;
  if (from < to) {
    take(narrow.data(), in, from, wide, how.layout);
    in = narrow.data();
  }
  convert_span(cast, {reinterpret_cast<std::byte*>(result.data()), reinterpret_cast<const std::byte*>(in), nullptr, 0,
                      per_lane * kBytes / wide});
  if (to < from) spread(result.data(), result.data(), to, wide, how.layout);
  blend(dst.bytes, active, result.data(), nullptr);
}

}  // namespace ascsim::registers
