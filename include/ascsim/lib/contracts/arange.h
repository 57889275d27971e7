#pragma once

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

inline constexpr isa::Contract<> kArange{
    .name = "Arange",
    .dtypes = {vector_dtypes::kArithmetic, vector_dtypes::kArithmetic | DtypeSet{Dtype::I64}},
    .scratch = isa::no_scratch,
    .in_place = isa::InPlace::Allowed};

}  // namespace ascsim::ascendc

#ifdef ASCSIM_HOST_FUNCTIONS
namespace AscendC {

void GetArangeMaxMinTmpSize(uint32_t& max, uint32_t& min, Call call = {}) {
  answer(kArange.scratch(arch_of(call), {}), max, min);
}
void GetArithProgressionMaxMinTmpSize(uint32_t& max, uint32_t& min, Call call = {}) {
  GetArangeMaxMinTmpSize(max, min, call);
}

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
