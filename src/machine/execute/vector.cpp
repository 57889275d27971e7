#include <cmath>

#include "machine/execute/lanes.h"
#include "machine/issue.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

static void execute(const Duplicate& i, Context on) {
  const Bits value = i.value_is_in_ub ? read_element(i.dtype, on[i.source]) : i.value;
  for_each_span({i.lanes, i.dtype}, on, {&i.dst, i.dtype}, {}, {},
                [&](const Span& span) { simd::fill(i.dtype, span.out, value, span.count); });
}

[[gnu::noinline]] static void execute(const Iota& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  for_each_span(grid, on, {&i.dst, i.dtype}, {}, {}, [&](const Span& span) {
    const Bits first = is_float(i.dtype)
                           ? from_double(i.dtype, to_double(i.dtype, i.first) + static_cast<double>(span.first))
                           : wrap(i.dtype, static_cast<int64_t>(static_cast<uint64_t>(i.first) + span.first));
    simd::iota(i.dtype, span.out, first, i.has_step ? i.step : from_double(i.dtype, 1), span.count);
  });
}

static uint8_t* bits_of(const auto& i, Context on) {
  return i.bits_in_register ? on.core.compare_register() : reinterpret_cast<uint8_t*>(on[i.bits]);
}

static Bits scalar_of(const auto& i, Context on) {
  return i.scalar_is_in_ub ? read_element(i.dtype, on[i.src1.address]) : i.scalar;
}

/// simd/ has no float64 lanes. Comparing each pair's order with 0 gives the same bits.
[[gnu::noinline]] static void compare_doubles(CompareOp op, uint8_t* bits, const Span& span, Bits scalar, bool if_nan) {
  std::vector<float> orders(span.count);
  for (int64_t lane = 0; lane < span.count; ++lane) {
    const double a = to_double(Dtype::F64, read_element(Dtype::F64, span.a + 8 * lane));
    const double b = to_double(Dtype::F64, span.b != nullptr ? read_element(Dtype::F64, span.b + 8 * lane) : scalar);
    orders[lane] = a < b ? -1 : a > b ? 1 : a == b ? 0 : NAN;
  }
  simd::compare(op, Dtype::F32, bits, orders.data(), nullptr, 0, span.count, if_nan);
}

static void execute(const Compare& i, Context on) {
  const Bits scalar = scalar_of(i, on);
  const bool if_nan = i.op == CompareOp::NotEqual && has(on.core.arch(), cap::kNanIsNotEqual);
  const LaneGrid grid(i.lanes, i.dtype);
  uint8_t* bits = bits_of(i, on);
  const Stream second{i.src1_is_scalar ? nullptr : &i.src1, i.dtype};
  for_each_span(grid, on, {}, {&i.src0, i.dtype}, second, [&](const Span& span) {
    if (i.dtype == Dtype::F64) return compare_doubles(i.op, bits + span.first / 8, span, scalar, if_nan);
    simd::compare(i.op, i.dtype, bits + span.first / 8, span.a, span.b, scalar, span.count, if_nan);
  });
  if (grid.is_counted()) return;
  const Field mask[] = {i.lanes.mask_low, i.lanes.mask_high};
  for (int64_t byte = 0; byte < bit_bytes(i.lanes, i.dtype); ++byte) {
    bits[byte] &= reinterpret_cast<const uint8_t*>(mask)[byte % (grid.width() / 8)];
  }
}

static void execute(const Select& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const uint8_t* bits = bits_of(i, on);
  const bool bits_repeat = i.bits_repeat || i.bits_in_register;
  const Stream second{i.src1_is_scalar ? nullptr : &i.src1, i.dtype};
  const Bits scalar = scalar_of(i, on);
  const auto select = [&](const Span& span) {
    const uint8_t* chosen = bits + (bits_repeat ? 0 : span.first / 8);
    uint8_t inverted[kRepeatBytes / 8];
    if (i.is_inverted) std::transform(chosen, chosen + ceil_div(span.count, 8), inverted, std::bit_not<uint8_t>());
    simd::select(i.dtype, span.out, i.is_inverted ? inverted : chosen, span.a, span.b, scalar, span.count);
  };
  if (bits_repeat || i.is_inverted)
    return for_each_repeat(grid, on, {&i.dst, i.dtype}, {&i.src0, i.dtype}, second, select);
  for_each_span(grid, on, {&i.dst, i.dtype}, {&i.src0, i.dtype}, second, select);
}

[[gnu::noinline]] static void execute(const Gather& i, Context on) {
  const LaneGrid grid(i.lanes, i.dtype);
  const VectorOperand offsets{i.offsets};
  const int64_t width = byte_width(i.dtype), largest = largest_offset(i.dtype, on.core.arch());
  for_each_span(grid, on, {&i.dst, i.dtype}, {&offsets, Dtype::U32}, {}, [&](const Span& span) {
    // The offsets are copied before they are checked, since the result may overwrite them.
    uint32_t checked[256];
    for (int64_t done = 0; done < span.count; done += std::ssize(checked)) {
      const int64_t count = std::min(span.count - done, std::ssize(checked));
      std::memcpy(checked, span.a + 4 * done, 4 * count);
      for (int64_t lane = 0; lane < count; ++lane) {
        const bool is_active = grid.is_counted() || grid.is_active(0, (done + lane) % grid.width());
        if (is_active) require_reachable(checked[lane], largest, span.first + done + lane);
        checked[lane] = is_active ? checked[lane] + static_cast<uint32_t>(i.base) : 0;
        if (is_active) require_element(checked[lane], width, i.src_bytes, span.first + done + lane);
      }
      simd::gather(width, span.out + done * width, on[i.src], checked, count);
    }
  });
}

template void Core::issue(const Duplicate&, const SourceLocation&);
template void Core::issue(const Iota&, const SourceLocation&);
template void Core::issue(const Compare&, const SourceLocation&);
template void Core::issue(const Select&, const SourceLocation&);
template void Core::issue(const Gather&, const SourceLocation&);

}  // namespace ascsim
