#pragma once

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

inline constexpr isa::Contract<> kPhiloxRandom{.name = "PhiloxRandom",
                                               .dtypes = {{}, DtypeSet{Dtype::I32, Dtype::U32, Dtype::F32}},
                                               .scratch = isa::no_scratch,
                                               .in_place = isa::InPlace::Allowed};

}  // namespace ascsim::ascendc
