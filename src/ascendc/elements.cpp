#include "ascendc/elements.h"

#include <cstring>

#include "ascendc/runtime.h"

namespace ascsim::ascendc {

bool read_unobserved(void* to, const isa::Address& from, int64_t bytes) {
  const std::byte* data = peek(from, bytes);
  if (data != nullptr) std::memcpy(to, data, bytes);
  return data != nullptr;
}

}  // namespace ascsim::ascendc
