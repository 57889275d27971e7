#pragma once

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

inline constexpr isa::Contract<> kArange{
    .name = "Arange",
    .dtypes = {vector_dtypes::kArithmetic, vector_dtypes::kArithmetic | DtypeSet{Dtype::I64}},
    .scratch = isa::no_scratch,
    .in_place = isa::InPlace::Allowed};

}  // namespace ascsim::ascendc
