#pragma once

// `AscendCUtils` and `NumericLimits`, which mix scalar and vector calls.

#include <limits>

#include "ascsim/basic/control.h"
#include "ascsim/basic/vector.h"

namespace AscendC {

struct AscendCUtils {
  static void SetOverflow(uint64_t keeps_infinity, asim::Here here = {}) {
    SetCtrlSpr<48, 48>(keeps_infinity != 0, here);
  }
  /// The elements of that size in a block.
  static constexpr int32_t GetC0Count(int32_t element_bytes) { return asim::isa::kBlockBytes / element_bytes; }
  static int64_t GetRsvdCnt() { return asim::modes().gathered_count; }

  template <class T>
  static void SetMask(uint64_t high, uint64_t low, asim::Here here = {}) {
    SetVectorMask<T>(high, low, here);
  }
  template <class T>
  static void SetMask(int32_t lanes, asim::Here here = {}) {
    SetVectorMask<T>(lanes, here);
  }
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The bits of a float's special values.
template <class T>
struct FloatBits {
  static constexpr int kMantissaBits = std::is_same_v<T, half> ? 10 : std::is_same_v<T, bfloat16_t> ? 7 : 23;
  static constexpr uint32_t kSign = uint32_t{1} << (8 * sizeof(T) - 1);
  static constexpr uint32_t kMinNormal = uint32_t{1} << kMantissaBits, kInfinity = kSign - kMinNormal;

  static constexpr T value(uint32_t bits) {
    static_assert(kIsShortFloat<T> || std::is_same_v<T, float>, "only half, bfloat16_t and float have this value");
    return __builtin_bit_cast(T, static_cast<std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>>(bits));
  }
};

}  // namespace ascsim::ascendc

// The vendor has this class only for the 950, and kernels for A2 define their own.
#if ASCSIM_NPU_ARCH == 3510
namespace AscendC {

/// Each value also has a form that fills a tensor with it.
template <class T>
class NumericLimits {
  using Bits = asim::FloatBits<T>;

 public:
  static constexpr T Max() {
    if constexpr (std::is_integral_v<T>) {
      return std::numeric_limits<T>::max();
    } else {
      return Bits::value(Bits::kInfinity - 1);
    }
  }
  static constexpr T Lowest() {
    if constexpr (std::is_integral_v<T>) {
      return std::numeric_limits<T>::lowest();
    } else {
      return Bits::value(Bits::kSign | (Bits::kInfinity - 1));
    }
  }
  static constexpr T Min() {
    if constexpr (std::is_integral_v<T>) {
      return Lowest();
    } else {
      return Bits::value(Bits::kMinNormal);
    }
  }
  static constexpr T Infinity() { return Bits::value(Bits::kInfinity); }
  static constexpr T NegativeInfinity() { return Bits::value(Bits::kSign | Bits::kInfinity); }
  static constexpr T QuietNaN() { return Bits::value(Bits::kInfinity | Bits::kMinNormal / 2); }
  static constexpr T SignalingNaN() { return Bits::value(Bits::kInfinity | Bits::kMinNormal / 4); }
  static constexpr T DeNormMin() { return Bits::value(1); }

#define ASCSIM_FILL_WITH(Name)                                                        \
  static void Name(const LocalTensor<T>& dst, uint32_t count, asim::Here here = {}) { \
    const asim::LibraryCall call("NumericLimits::" #Name, here);                      \
    Duplicate(dst, Name(), count);                                                    \
  }
  ASCSIM_FILL_WITH(Max)
  ASCSIM_FILL_WITH(Lowest)
  ASCSIM_FILL_WITH(Min)
  ASCSIM_FILL_WITH(Infinity)
  ASCSIM_FILL_WITH(NegativeInfinity)
  ASCSIM_FILL_WITH(QuietNaN)
  ASCSIM_FILL_WITH(SignalingNaN)
  ASCSIM_FILL_WITH(DeNormMin)
#undef ASCSIM_FILL_WITH
};

}  // namespace AscendC
#endif
