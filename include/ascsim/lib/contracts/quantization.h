#pragma once

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

/// The dtype is the source's.
inline constexpr isa::Contract<> kAscendQuant{
    .name = "AscendQuant",
    .dtypes = kFloatsAndBf16On950,
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      return {.min = 512,
              .max = round_up(std::max<int64_t>(512, 2 * p.rows * p.columns), isa::kBlockBytes),
              .floor = has(arch, cap::kLibraryInRegisters) ? kUntouched : isa::kBlockBytes};
    },
    .in_place = isa::InPlace::Allowed};

/// The dtype is the result's.
inline constexpr isa::Contract<> kAscendDequant{.name = "AscendDequant",
                                                .dtypes = kEveryFloat,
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

/// The dtype is the result's.
struct AntiQuantProblem : isa::Problem {
  int64_t scales = 1;
  bool is_transposed = false;
};

/// Only a bfloat16 result on A2 goes through scratch, in float32.
inline constexpr isa::Contract<AntiQuantProblem> kAscendAntiQuant{
    .name = "AscendAntiQuant",
    .dtypes = {DtypeSet{Dtype::F16, Dtype::BF16}, kEveryFloat},
    .scratch = [](Arch arch, const AntiQuantProblem& p) -> isa::ScratchSizes {
      if (p.dtype != Dtype::BF16 || has(arch, cap::kLibraryInRegisters)) return {};
      if (p.scales == 1) return in_pieces(1024, isa::kFloatBytes * p.rows * p.columns);
      return {p.is_transposed ? 320 * p.scales : 2 * isa::kFloatBytes * p.scales + isa::kRepeatBytes * p.rows};
    },
    .in_place = isa::InPlace::Forbidden};

// The 950's newer forms of the same three.
inline constexpr isa::Contract<> kQuantize{
    "Quantize", {{}, kEveryFloat}, kAscendQuant.scratch, isa::InPlace::Forbidden};
inline constexpr isa::Contract<> kDequantize{
    "Dequantize", {{}, kEveryFloat}, kAscendDequant.scratch, isa::InPlace::Forbidden};
inline constexpr isa::Contract<AntiQuantProblem> kAntiQuantize{
    "AntiQuantize", {{}, kEveryFloat}, kAscendAntiQuant.scratch, isa::InPlace::Forbidden};

}  // namespace ascsim::ascendc
