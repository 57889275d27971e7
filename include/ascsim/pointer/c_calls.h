#pragma once

// What the C API's calls check before they do the work of a builtin.

#include "ascsim/detail/platform/capabilities/c_api.h"
#include "ascsim/pointer/vector.h"

namespace ascsim::ascendc::pointer {

inline vector::Extent first(int64_t count, Here here) {
  require(cap::kVectorCallsOnPointers, here);
  return by_count(count);
}

inline vector::Extent repeated(int64_t repeats, Here here) {
  require(cap::kVectorCallsOnPointers, here);
  return by_mask_register(repeats);
}

[[noreturn]] inline void refuse_call(const char* message, const void* return_address) {
  fail(caller_at(return_address), "unsupported", message, "docs/c-api.md lists the calls that ascsim has");
}

}  // namespace ascsim::ascendc::pointer
