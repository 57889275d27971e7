#include "simd/target/arithmetic.h"
#include "simd/target/element.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

/// The integers that an int32 lane can hold, and the floats: these convert to and from floats.
constexpr DtypeSet kFitWords = kFloats | DtypeSet{Dtype::I8, Dtype::U8, Dtype::I16, Dtype::U16, Dtype::I32};

/// Turns the bits of a float that was rounded to nearest into those of a directed rounding. `error` is the exact value
/// less the rounded one; where it is NaN nothing was lost.
[[gnu::always_inline]] inline Words redirect(Words nearest, Floats sign, Floats error, Rounding rounding) {
  const Floats outward = times_sign(error, sign);
  const Words down = outward < 0 ? nearest - 1 : nearest;
  const Words up = outward > 0 ? nearest + 1 : nearest;
  if (rounding == Rounding::Trunc) return down;
  if (rounding == Rounding::Floor) return sign < 0 ? up : down;
  if (rounding == Rounding::Ceil) return sign < 0 ? down : up;
  return (down & 1) != 0 ? down : up;
}

[[gnu::always_inline]] inline Floats int_to_float(Ints x, Rounding rounding) {
  if (rounding == Rounding::NearestEven) return cast<float>(x);
  // Both parts convert exactly, so their sum is the nearest float, and its error is exact too.
  const Floats high = cast<float>(x & ~0xff);
  const Floats low = cast<float>(x & 0xff);
  const Floats nearest = high + low;
  const Floats error = low - (nearest - high);
  if (rounding != Rounding::NearestAway) return as<Floats>(redirect(bits_of(nearest), nearest, error, rounding));
  const auto next = as<Floats>(bits_of(nearest) + 1);
  return next - nearest == error + error ? next : nearest;
}

template <Dtype kTo>
[[gnu::noinline]] Shorts narrow_directed(Floats x, Rounding rounding) {
  using E = Element<kTo>;
  // A tie has a last bit of 0, so setting that bit moves ties outward and takes nothing else across one.
  if (rounding == Rounding::NearestAway) return E::narrow(abs(x) < kInfinity ? as<Floats>(bits_of(x) | 1) : x);
  const Shorts nearest = E::narrow(x);
  return low_halves(redirect(zero_extend(nearest), x, x - E::widen(nearest), rounding));
}

[[gnu::noinline]] Floats to_whole(Floats x, Rounding rounding) { return round_to_whole(x, rounding); }

/// Truncates and saturates.
template <class To>
Vector<To, kLanes> float_to_integer(Floats x) {
  using Limits = std::numeric_limits<To>;
  x = x == x ? x : Floats{};
  if constexpr (sizeof(To) == sizeof(float)) {
    return x < 0x1p31F ? cast<To>(clamp(x, -0x1p31F, 0x1.fffffep30F)) : splat<Ints>(Limits::max());
  } else {
    return cast<To>(cast<int32_t>(clamp(x, Limits::min(), Limits::max())));
  }
}

template <Dtype kTo, Dtype kFrom>
[[gnu::noinline, gnu::flatten]] void convert_through_float(void* out, const void* in, Rounding rounding,
                                                           int64_t count) {
  using To = Element<kTo>;
  using From = Element<kFrom>;
  stream_vectors<kLanes, is_float(kTo) && is_float(kFrom) && kTo != kFrom && !kIsLastResort>(
      out, count, [=](int64_t i, auto n) {
        Floats x;
        if constexpr (is_float(kFrom)) {
          x = From::read(in, i, n);
        } else if constexpr (kFrom == Dtype::I32) {
          // Rounding to odd first makes a second rounding the same as a single one.
          x = int_to_float(From::read(in, i, n), kTo == Dtype::F32 ? rounding : Rounding::Odd);
        } else {
          x = cast<float>(cast<int32_t>(load<Vector<typename From::Lane, kLanes>>(byte_at(in, i * From::kSize), n)));
        }

        std::byte* destination = byte_at(out, i * To::kSize);
        if constexpr (kTo == kFrom) {
          To::write(out, i, to_whole(x, rounding) + 0.0F, n);
        } else if constexpr (!is_float(kTo)) {
          store(destination,
                float_to_integer<typename To::Lane>(rounding == Rounding::Trunc ? x : to_whole(x, rounding)), n);
        } else if constexpr (kTo == Dtype::F32) {
          store(destination, x, n);
        } else {
          store(destination, rounding == Rounding::NearestEven ? To::narrow(x) : narrow_directed<kTo>(x, rounding), n);
        }
      });
}

template <class To, class From>
[[gnu::noinline]] void convert_integers(void* out, const void* in, int64_t count) {
  constexpr int kCount = kVectorBytes / greater(sizeof(To), sizeof(From));
  using ToLimits = std::numeric_limits<To>;
  using FromLimits = std::numeric_limits<From>;
  constexpr From kLow = greater<int64_t>(ToLimits::min(), FromLimits::min());
  constexpr From kHigh = lesser<uint64_t>(ToLimits::max(), FromLimits::max());
  for_each_vector<kCount>(count, [=](int64_t i, auto n) {
    const auto x = load<Vector<From, kCount>>(byte_at(in, i * sizeof(From)), n);
    store(byte_at(out, i * sizeof(To)), cast<To>(clamp(x, kLow, kHigh)), n);
  });
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
bool Routines<kTarget>::convert(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count) {
  bool converted = false;
  try_visit<kAll>(to, [&]<Dtype kTo>() {
    try_visit<kAll>(from, [&]<Dtype kFrom>() {
      if constexpr (!is_float(kTo) && !is_float(kFrom)) {
        convert_integers<typename Element<kTo>::Lane, typename Element<kFrom>::Lane>(out, in, count);
        converted = true;
      } else if constexpr (kFitWords.contains(kTo) && kFitWords.contains(kFrom)) {
        convert_through_float<kTo, kFrom>(out, in, rounding, count);
        converted = true;
      }
    });
  });
  return converted;
}

}  // namespace ascsim::simd
