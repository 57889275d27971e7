#include <cmath>

#include "machine/execute/lanes.h"
#include "machine/issue.h"
#include "simd/narrow_floats.h"
#include "simd/simd.h"

namespace ascsim {

using namespace isa;

namespace {

[[gnu::noinline]] void convert_scaled(const Cast& i, const Span& span) {
  float wide[256];
  const Bits scale = convert_number(Dtype::F32, Dtype::F16, i.scale);
  for (int64_t done = 0; done < span.count; done += std::ssize(wide)) {
    const int64_t count = std::min(span.count - done, std::ssize(wide));
    simd::convert(Dtype::F32, wide, Dtype::I32, span.a + 4 * done, Rounding::NearestEven, count);
    simd::elementwise(VectorOp::Mul, Dtype::F32, wide, wide, nullptr, ScalarSide::Right, scale, count);
    simd::convert(Dtype::F16, span.out + 2 * done, Dtype::F32, wide, Rounding::NearestEven, count);
  }
}

/// Infinities still saturate, and NaN still gives 0.
Bits wrapped_whole(const Cast& i, Bits value) {
  if (!is_float(i.from)) return value;
  const double x = to_double(i.from, value);
  if (!std::isfinite(x)) return from_double(i.to, x);
  const double whole = i.rounding == Rounding::Floor         ? std::floor(x)
                       : i.rounding == Rounding::Ceil        ? std::ceil(x)
                       : i.rounding == Rounding::NearestAway ? std::round(x)
                       : i.rounding == Rounding::Trunc       ? std::trunc(x)
                                                             : std::nearbyint(x);
  const auto magnitude = static_cast<uint64_t>(std::fmod(std::abs(whole), 0x1p64));
  return static_cast<Bits>(whole < 0 ? 0 - magnitude : magnitude);
}

[[gnu::noinline]] void convert_wrapping(const Cast& i, const Span& span) {
  for (int64_t lane = 0; lane < span.count; ++lane) {
    Bits result = wrapped_whole(i, read_element(i.from, span.a + bytes_of(lane, i.from)));
    std::byte* to = span.out + lane * bit_width(i.to) / 8;
    if (i.to == Dtype::I4 && lane % 2 != 0) result = (result & 0xf) << 4 | (std::to_integer<Bits>(*to) & 0xf);
    std::memcpy(to, &result, byte_width(i.to));
  }
}

}  // namespace

void convert_span(const Cast& i, const Span& span) {
  const bool wraps = i.wraps && !is_float(i.to) && (is_float(i.from) || bit_width(i.to) < bit_width(i.from));
  if (wraps) return convert_wrapping(i, span);
  if (i.saturates && is_narrow_float(i.to)) {
    const Saturation saturation = i.keeps_nan && kFp8.contains(i.to) ? Saturation::KeepsNan : Saturation::On;
    return simd::narrow(i.to, span.out, i.from, span.a, i.rounding, saturation, span.count);
  }
  is_scaled(i) ? convert_scaled(i, span) : simd::convert(i.to, span.out, i.from, span.a, i.rounding, span.count);
  // float16 cannot overflow bfloat16, and that conversion keeps its infinities.
  if (i.saturates && i.from != Dtype::F16) saturate(i.to, span.out, span.count);
}

static void execute(const Cast& i, Context on) {
  for_each_span({i.lanes, wider(i.to, i.from)}, on, {&i.dst, i.to}, {&i.src, i.from}, {},
                [&](const Span& span) { convert_span(i, span); });
}

template void Core::issue(const Cast&, const SourceLocation&);

}  // namespace ascsim
