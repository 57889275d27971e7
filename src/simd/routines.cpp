#include "simd/routines.h"

#include <vector>

#include "base/diagnostic.h"
#include "base/integer.h"
#include "base/text.h"

namespace ascsim::simd {

std::byte* workspace(int64_t bytes) {
  struct alignas(64) CacheLine {
    std::byte bytes[64];
  };
  thread_local std::vector<CacheLine> lines;
  const auto needed = static_cast<size_t>(ceil_div(bytes, sizeof(CacheLine)));
  if (lines.size() < needed) lines.resize(needed);
  return reinterpret_cast<std::byte*>(lines.data());
}

void unsupported(std::string_view routine, Dtype dtype) { throw InternalError(cat(routine, " does not take ", dtype)); }

void unsupported_width(std::string_view routine, int64_t bits) {
  throw InternalError(cat(routine, " does not take elements of ", bits, " bits"));
}

}  // namespace ascsim::simd
