#pragma once

#include "platform/capability.h"

/// The C API gives one name to different instructions on the two generations. Only its headers include this file.
namespace ascsim::cap {

inline constexpr Capability kVectorCallsOnPointers{"the C API's vector calls on pointers to UB", kOnA2};
inline constexpr Capability kCopiesWithGaps{"this form of the call, which takes gaps", kOnA2};
inline constexpr Capability kCopiesWithStrides{"this form of the call, which takes strides", kOn950};
inline constexpr Capability kShortResultCopy{"the form of this call with 11 arguments", kOnA2};

}  // namespace ascsim::cap
