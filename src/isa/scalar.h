#pragma once

#include "base/number.h"
#include "isa/footprint.h"

namespace ascsim::isa {

/// `GetValue`, from GM or UB. Issuing it returns the value.
struct ScalarLoad {
  Dtype dtype;
  Address src;
  bool bypass_cache = false;  ///< `ReadGmByPassDCache`.
};

/// `SetValue`, to GM or UB.
struct ScalarStore {
  Dtype dtype;
  Address dst;
  Bits value = 0;
  bool bypass_cache = false;  ///< `WriteGmByPassDCache`.
};

/// `DataCacheCleanAndInvalid`: one line of the scalar unit's data cache, or all of it.
struct FlushDataCache {
  Address line;
  bool entire_cache = true;
};

/// Whether issuing the instruction gives the scalar unit a value.
template <class Instruction>
inline constexpr bool kGivesValue = false;
template <>
inline constexpr bool kGivesValue<ScalarLoad> = true;

}  // namespace ascsim::isa
