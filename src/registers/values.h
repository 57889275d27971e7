#pragma once

#include <cstdint>

#include "ascendc/here.h"

/// The values of the register dialect. They live on the kernel's stack, and only the engine reads or writes them: an
/// access in a device image would cost a call of a hook.
namespace ascsim::registers {

using ascendc::Here;

class Unit;

inline constexpr int kBytes = 256;

/// A load from UB that a value comes from. A load always fetches a whole register, so it counts as a read only for the
/// lanes that turn out to be used.
struct PendingLoad {
  int64_t order;
  const void* target;
  int32_t offset;                   ///< In UB.
  int32_t hazard_low, hazard_high;  ///< The bytes of UB that an earlier store may not have reached yet.
  uint16_t bytes, grain;            ///< It reads whole multiples of `grain`.
  uint16_t begin, end;              ///< The bytes of the value over which those of UB are spread evenly.
  uint16_t site, hazard_site;
};

/// What the checker knows of a value: for each byte of a register, or each bit of a mask.
struct Marks {
  enum class State : uint8_t { Defined, Unwritten, Mixed };
  static constexpr int kMostLoads = 4;

  State state;
  uint8_t load_count;
  int64_t newest_load;  ///< The order of the last load that it depends on in any way.
  PendingLoad loads[kMostLoads];
  uint8_t taints[kBytes];  ///< Only if it is `Mixed`.
};

struct alignas(64) Register {
  Register() noexcept;
  Register(const Register& other) noexcept;
  Register& operator=(const Register& other) noexcept;

  uint8_t bytes[kBytes];
  Unit* unit;
  Marks marks;
};

/// Elements of 64 bits in two registers: the low words in the first, and the high words in the second.
using Pair = Register[2];

struct MaskBits {
  uint64_t words[kBytes / 64];
};

enum class MaskPattern : uint8_t { ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q, ALLF = 15 };

/// One bit for each byte of a register. The bit of an element's first byte says whether the element is active.
struct Mask {
  Mask() noexcept;
  Mask(MaskPattern pattern, int width) noexcept;
  /// The first `remaining` elements of that width, which it takes off `remaining`.
  Mask(uint32_t& remaining, int width) noexcept;
  Mask(const Mask& other) noexcept;
  Mask& operator=(const Mask& other) noexcept;

  MaskBits bits;
  uint8_t full_widths;  ///< The sum of the widths at which every element is active.
  Marks marks;
};

/// The block of UB that a run of unaligned loads or stores has come to.
struct Unaligned {
  Unaligned() noexcept;
  Unaligned(const Unaligned&) = default;
  Unaligned& operator=(const Unaligned&) = default;
  /// Warns if it still holds the tail of a store.
  ~Unaligned();

  int64_t loaded_block;  ///< Its offset, or -1.
  int64_t tail_offset;
  int64_t tail_bytes;
  uint8_t tail[32];
  Here stored_at;
};

}  // namespace ascsim::registers
