#pragma once

#include <string_view>

#include "base/enum_set.h"
#include "platform/chip.h"

namespace ascsim {

/// Something that only some generations have or do. Code asks for one of these, and never which chip it runs on.
struct Capability {
  std::string_view name;  ///< It completes "Atlas A2/A3 does not have ...".
  EnumSet<Arch> generations;
};

constexpr bool has(Arch arch, const Capability& capability) { return capability.generations.contains(arch); }

inline constexpr EnumSet<Arch> kOnA2{Arch::C220}, kOn950{Arch::C310}, kOnEveryChip = kOnA2 | kOn950;

}  // namespace ascsim
