#pragma once

#include "ascsim/lib/contracts/host.h"

namespace ascsim::ascendc {

/// The dtype is the source's.
inline constexpr isa::Contract<> kAscendQuant{
    .name = "AscendQuant",
    .dtypes = {isa::kFloats, isa::kFloats | DtypeSet{Dtype::BF16}},
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      return {.min = 512,
              .max = round_up(std::max<int64_t>(512, 2 * p.rows * p.columns), isa::kBlockBytes),
              .floor = has(arch, cap::kLibraryInRegisters) ? kUntouched : isa::kBlockBytes};
    },
    .in_place = isa::InPlace::Allowed};

/// The dtype is the result's.
inline constexpr isa::Contract<> kAscendDequant{.name = "AscendDequant",
                                                .dtypes = isa::kFloats | DtypeSet{Dtype::BF16},
                                                .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
                                                  const auto bytes_for = [&](int64_t rows) {
                                                    return isa::kFloatBytes * (72 + (1 + rows) * p.columns);
                                                  };
                                                  return {.min = bytes_for(1),
                                                          .max = bytes_for(p.rows),
                                                          .floor = has(arch, cap::kLibraryInRegisters) ? kUntouched : 0,
                                                          .span = bytes_for(1)};
                                                },
                                                .in_place = isa::InPlace::Forbidden};

}  // namespace ascsim::ascendc

namespace AscendC {

inline void GetAscendQuantMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, uint32_t& max, uint32_t& min) {
  const asim::isa::Problem problem{asim::dtype_of_size(type_size), shape.rows, shape.columns};
  asim::answer(asim::kAscendQuant.scratch(asim::host_arch(), problem), max, min);
}

inline void GetAscendDequantMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, uint32_t& max, uint32_t& min) {
  const asim::isa::Problem problem{asim::dtype_of_size(type_size), shape.rows, shape.columns};
  asim::answer(asim::kAscendDequant.scratch(asim::host_arch(), problem), max, min);
}

}  // namespace AscendC
