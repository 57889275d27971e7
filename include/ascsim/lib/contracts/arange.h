#pragma once

#include "ascsim/lib/contracts/host.h"

namespace ascsim::ascendc {

inline constexpr isa::Contract<> kArange{
    .name = "Arange",
    .dtypes = {vector_dtypes::kArithmetic, vector_dtypes::kArithmetic | DtypeSet{Dtype::I64}},
    .scratch = isa::no_scratch,
    .in_place = isa::InPlace::Allowed};

}  // namespace ascsim::ascendc

namespace AscendC {

inline void GetArangeMaxMinTmpSize(uint32_t& max, uint32_t& min) {
  asim::answer(asim::kArange.scratch(asim::host_arch(), {}), max, min);
}

inline void GetArithProgressionMaxMinTmpSize(uint32_t& max, uint32_t& min) { GetArangeMaxMinTmpSize(max, min); }

}  // namespace AscendC
