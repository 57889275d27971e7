#pragma once

#include "ascsim/lib/contracts/host.h"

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
    .dtypes = {isa::kFloats, isa::kFloats | DtypeSet{Dtype::BF16}},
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

/// The scalar operand has the shape {1}.
inline isa::ScratchSizes select_sizes(const HostShape& a, const HostShape& b, uint32_t type_size, const HostShape& mask,
                                      uint32_t mask_size, bool reuses_mask) {
  const HostShape& source = a.elements() > 1 ? a : b;
  const bool is_padded = mask.columns != source.columns && source.rows > 1;
  return kSelectByBytes.scratch(
      host_arch(), {{dtype_of_size(type_size), source.rows, source.columns, reuses_mask}, 8 * mask_size, is_padded});
}

}  // namespace ascsim::ascendc

namespace AscendC {

inline void GetClampMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool /*reuses_source*/, uint32_t& max,
                                  uint32_t& min) {
  asim::answer(asim::kClamp.scratch(asim::host_arch(), {asim::dtype_of_size(type_size), 1, shape.elements()}), max,
               min);
}

inline void GetDropOutMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool /*reuses_source*/, uint32_t& max,
                                    uint32_t& min) {
  asim::answer(asim::kDropOut.scratch(asim::host_arch(), {{asim::dtype_of_size(type_size), 1, shape.elements()}}), max,
               min);
}

inline uint32_t GetDropOutMaxTmpSize(asim::HostShape shape, uint32_t type_size, bool reuses_source) {
  uint32_t max = 0, min = 0;
  GetDropOutMaxMinTmpSize(shape, type_size, reuses_source, max, min);
  return max;
}

inline uint32_t GetDropOutMinTmpSize(asim::HostShape shape, uint32_t type_size, bool reuses_source) {
  uint32_t max = 0, min = 0;
  GetDropOutMaxMinTmpSize(shape, type_size, reuses_source, max, min);
  return min;
}

inline void GetSelectMaxMinTmpSize(asim::HostShape a, asim::HostShape b, uint32_t type_size, asim::HostShape mask,
                                   uint32_t mask_size, bool reuses_mask, uint32_t& max, uint32_t& min) {
  asim::answer(asim::select_sizes(a, b, type_size, mask, mask_size, reuses_mask), max, min);
}

inline uint32_t GetSelectMaxTmpSize(asim::HostShape a, asim::HostShape b, uint32_t type_size, asim::HostShape mask,
                                    uint32_t mask_size, bool reuses_mask) {
  return static_cast<uint32_t>(asim::select_sizes(a, b, type_size, mask, mask_size, reuses_mask).max);
}

inline uint32_t GetSelectMinTmpSize(asim::HostShape a, asim::HostShape b, uint32_t type_size, asim::HostShape mask,
                                    uint32_t mask_size, bool reuses_mask) {
  return static_cast<uint32_t>(asim::select_sizes(a, b, type_size, mask, mask_size, reuses_mask).min);
}

// The vendor's older spellings.
inline constexpr auto& GetSelectWithBytesMaskMaxMinTmpSize = GetSelectMaxMinTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMaxTmpSize = GetSelectMaxTmpSize;
inline constexpr auto& GetSelectWithBytesMaskMinTmpSize = GetSelectMinTmpSize;

}  // namespace AscendC
