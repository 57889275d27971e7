#pragma once

#include <cstdint>

namespace ascsim {

/// C220 is Atlas A2 and A3; C310 is the Ascend 950.
enum class Arch : uint8_t { C220, C310 };
inline constexpr Arch kArchs[] = {Arch::C220, Arch::C310};

/// A table with one value for each generation, such as a field's limit or a call's dtypes.
template <class Value>
struct ByArch {
  Value c220, c310;

  constexpr ByArch(Value on_c220, Value on_c310) : c220(on_c220), c310(on_c310) {}
  constexpr ByArch(Value on_all) : c220(on_all), c310(on_all) {}

  constexpr Value operator[](Arch arch) const { return arch == Arch::C220 ? c220 : c310; }
};

}  // namespace ascsim
