#pragma once

#include <cstdint>

namespace ascsim {

/// The scratch of an element-wise routine of the vendor's library, on A2. Each pair is for 32-bit and 16-bit elements.
struct ElementwiseScratch {
  /// The temporaries that it keeps for each element, in multiples of the element's size.
  uint8_t factor[2] = {};
  /// The fewest bytes with which it works. The host's size function asks for more.
  uint16_t floor[2] = {};
};

}  // namespace ascsim
