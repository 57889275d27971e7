#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "base/integer.h"
#include "simd/routines.h"

/// From a run-time dtype or width to a template argument.
namespace ascsim::simd {

static_assert(std::endian::native == std::endian::little, "the low bytes of `Bits` are used as an element in memory");

/// Calls `visitor.operator()<dtype>()` and returns true, if `kDtypeSet` has that dtype.
template <const DtypeSet& kDtypeSet, class Visitor>
[[gnu::always_inline]] inline bool try_visit(Dtype dtype, Visitor visitor) {
  const auto attempt = [&]<Dtype kDtype>() {
    if constexpr (kDtypeSet.contains(kDtype)) {
      if (dtype == kDtype) return visitor.template operator()<kDtype>(), true;
    }
    return false;
  };
  return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
    return (attempt.template operator()<kDtypes[kIndex].dtype>() || ...);
  }(std::make_index_sequence<std::size(kDtypes)>());
}

template <const DtypeSet& kDtypeSet, class Visitor>
[[gnu::always_inline]] inline void visit(const char* routine, Dtype dtype, Visitor visitor) {
  if (!try_visit<kDtypeSet>(dtype, visitor)) unsupported(routine, dtype);
}

/// Calls `visitor.operator()<T>()` with the unsigned integer type of that size.
template <class Visitor>
[[gnu::always_inline]] inline void visit_width(const char* routine, int64_t bytes, Visitor visitor) {
  if (bytes == 4) return visitor.template operator()<uint32_t>();
  if (bytes == 2) return visitor.template operator()<uint16_t>();
  if (bytes == 1) return visitor.template operator()<uint8_t>();
  if (bytes == 8) return visitor.template operator()<uint64_t>();
  unsupported_width(routine, 8 * bytes);
}

}  // namespace ascsim::simd
