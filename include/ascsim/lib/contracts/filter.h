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

#ifdef ASCSIM_HOST_FUNCTIONS
namespace AscendC {
namespace {

isa::ScratchSizes select_sizes(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                               uint32_t mask_size, bool reuses_mask, Call call) {
  const isa::Problem data = matrix(a.GetShapeSize() > 1 ? a : b, type_size, reuses_mask);
  const bool is_padded = matrix(mask, mask_size).columns != data.columns && data.rows > 1;
  return kSelectByBytes.scratch(arch_of(call), {data, 8 * mask_size, is_padded});
}

}  // namespace

void GetDropOutMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, uint32_t& max,
                             uint32_t& min, Call call = {}) {
  answer(kDropOut.scratch(arch_of(call), {matrix(shape, type_size)}), max, min);
}

uint32_t GetDropOutMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call = {}) {
  return narrow(kDropOut.scratch(arch_of(call), {matrix(shape, type_size)}).max);
}

uint32_t GetDropOutMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call = {}) {
  return narrow(kDropOut.scratch(arch_of(call), {matrix(shape, type_size)}).min);
}

/// The operand that is a scalar has the shape {1}.
void GetSelectMaxMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                            uint32_t mask_size, bool reuses_mask, uint32_t& max, uint32_t& min, Call call = {}) {
  answer(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call), max, min);
}

uint32_t GetSelectMaxTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                             uint32_t mask_size, bool reuses_mask, Call call = {}) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).max);
}

uint32_t GetSelectMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                             uint32_t mask_size, bool reuses_mask, Call call = {}) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).min);
}

void GetSelectWithBytesMaskMaxMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                         const TensorShape& mask, uint32_t mask_size, bool reuses_mask, uint32_t& max,
                                         uint32_t& min, Call call = {}) {
  answer(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call), max, min);
}

uint32_t GetSelectWithBytesMaskMaxTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                          const TensorShape& mask, uint32_t mask_size, bool reuses_mask,
                                          Call call = {}) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).max);
}

uint32_t GetSelectWithBytesMaskMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                          const TensorShape& mask, uint32_t mask_size, bool reuses_mask,
                                          Call call = {}) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).min);
}

constexpr SizeFunction GetClampMaxMinTmpSize{"Clamp"};
constexpr FactorFunction GetClampTmpBufferFactorSize{"Clamp"};

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
