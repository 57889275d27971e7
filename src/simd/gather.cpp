#include <cstring>

#include "simd/visit.h"

namespace ascsim::simd {

// Scalar loads are as fast as the gather instructions of most hosts.
void gather(int64_t element_bytes, void* out, const void* in, const uint32_t* byte_offsets, int64_t count) {
  visit_width("gather", element_bytes, [=]<class T>() {
    const auto* offsets = reinterpret_cast<const std::byte*>(byte_offsets);
    for (int64_t i = 0; i < count; ++i) {
      uint32_t offset = 0;
      std::memcpy(&offset, offsets + i * sizeof offset, sizeof offset);
      std::memmove(static_cast<std::byte*>(out) + i * sizeof(T), static_cast<const std::byte*>(in) + offset, sizeof(T));
    }
  });
}

}  // namespace ascsim::simd
