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

/// `AtomicAdd`, `AtomicCas` and their kin (950), on GM. Issuing it returns the old value.
struct ScalarAtomic {
  enum class Op : uint8_t { Add, Max, Min, Exchange, CompareExchange };

  Op op;
  Dtype dtype;
  Address dst;
  Bits value = 0, expected = 0;
};

template <>
inline constexpr bool kGivesValue<ScalarAtomic> = true;
template <>
inline constexpr bool kGivesValue<ScalarLoad> = true;

}  // namespace ascsim::isa
