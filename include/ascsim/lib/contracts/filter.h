#pragma once

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

inline constexpr isa::Contract<> kClampMax{
    .name = "ClampMax",
    .dtypes = isa::kFloats,
    .scratch = [](Arch, const isa::Problem& p) -> isa::ScratchSizes {
      const int64_t lanes = isa::repeat_elements(p.dtype);
      return {.min = lanes, .max = std::max(p.rows * p.columns, lanes), .floor = kUntouched};
    },
    .in_place = isa::InPlace::Forbidden};
inline constexpr isa::Contract<> kClampMin{"ClampMin", kClampMax.dtypes, kClampMax.scratch, kClampMax.in_place};
inline constexpr isa::Contract<> kClamp{"Clamp", {{}, vector_dtypes::kAll}, kClampMax.scratch, kClampMax.in_place};

/// The source that these routines may reuse is their mask, which A2 packs in place if its rows have padding.
struct MaskProblem : isa::Problem {
  int64_t mask_bits = 8;  ///< For each element.
  bool has_padded_mask = false;
};

inline constexpr isa::Contract<MaskProblem> kDropOut{
    .name = "DropOut",
    .dtypes = kFloatsAndBf16On950,
    .scratch = [](Arch arch, const MaskProblem& p) -> isa::ScratchSizes {
      const bool compares_in_ub = p.mask_bits > 1 && !has(arch, cap::kLibraryInRegisters);
      return {.min = 512,
              .max = std::max<int64_t>(512, 8 * p.rows * p.columns),
              .floor = compares_in_ub ? isa::kRepeatBytes : 0};
    },
    .in_place = isa::InPlace::Allowed,
    .reuse_clobbers_source = isa::kFloats};

inline constexpr isa::Contract<MaskProblem> kSelectByBytes{
    .name = "Select",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const MaskProblem& p) -> isa::ScratchSizes {
      const int64_t size = p.rows * p.columns;
      const int64_t packed = p.has_padded_mask && !p.reuses_source ? round_up(size * p.mask_bits / 8, 32) : 0;
      const auto bytes_for = [&](int64_t count) {
        return packed + std::max<int64_t>(1024, 512 + 2 * round_up(count, 32));
      };
      return {.min = bytes_for(std::min<int64_t>(size, 4096)),
              .max = bytes_for(size),
              .floor = has(arch, cap::kLibraryInRegisters) ? kUntouched : packed + isa::kRepeatBytes};
    },
    .in_place = isa::InPlace::Allowed,
    .reuse_clobbers_source = isa::kFloats};

}  // namespace ascsim::ascendc
