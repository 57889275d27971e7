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

#ifdef ASCSIM_HOST_FUNCTIONS
namespace AscendC {
namespace {

isa::ScratchSizes antiquant_sizes(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                  TensorDataType to, Call call) {
  return kAscendAntiQuant.scratch(arch_of(call), {matrix(shape, dtype_of(to)), scales.GetShapeSize(), is_transposed});
}

}  // namespace

void GetAscendQuantMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                 Call call = {}) {
  answer(kAscendQuant.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void GetAscendQuantTmpBufferFactorSize(uint32_t& factor, uint32_t& extra) {
  factor = 2;
  extra = 0;
}

void GetAscendDequantMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                   Call call = {}) {
  answer(kAscendDequant.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

// Here `extra` counts floats. The scales are as many as a vector's elements, so there they count in the factor.
void GetAscendDequantTmpBufferFactorSize(const TensorShape& shape, uint32_t& factor, uint32_t& extra) {
  const size_t rank = shape.GetDimNum();
  factor = rank == 1 ? 2 : rank == 2 ? 1 : 0;
  extra = factor == 0 ? 0 : narrow(kAscendDequant.scratch({}, {Dtype::F32, 0, shape.GetDim(1)}).max / isa::kFloatBytes);
}

void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                     TensorDataType /*from*/, TensorDataType to, uint32_t& max, uint32_t& min,
                                     Call call = {}) {
  answer(antiquant_sizes(shape, scales, is_transposed, to, call), max, min);
}

uint32_t GetAscendAntiQuantMaxTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                      TensorDataType /*from*/, TensorDataType to, Call call = {}) {
  return narrow(antiquant_sizes(shape, scales, is_transposed, to, call).max);
}

uint32_t GetAscendAntiQuantMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                      TensorDataType /*from*/, TensorDataType to, Call call = {}) {
  return narrow(antiquant_sizes(shape, scales, is_transposed, to, call).min);
}

void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                           TensorDataType /*from*/, TensorDataType to, uint32_t& factor,
                                           uint32_t& extra, Call call = {}) {
  const uint32_t bytes = narrow(antiquant_sizes(shape, scales, is_transposed, to, call).max);
  factor = bytes != 0 && scales.GetShapeSize() == 1 ? 1 : 0;
  extra = factor == 0 ? bytes : 0;
}

void GetQuantizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                              Call call = {}) {
  answer(kQuantize.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void GetQuantizeTmpBufferFactorSize(uint32_t& factor, uint32_t& extra) {
  GetAscendQuantTmpBufferFactorSize(factor, extra);
}

void GetDequantizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                Call call = {}) {
  answer(kDequantize.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void GetDequantizeTmpBufferFactorSize(const TensorShape& shape, uint32_t& factor, uint32_t& extra) {
  GetAscendDequantTmpBufferFactorSize(shape, factor, extra);
}

void GetAntiQuantizeMaxMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                  TensorDataType from, TensorDataType to, uint32_t& max, uint32_t& min,
                                  Call call = {}) {
  GetAscendAntiQuantMaxMinTmpSize(shape, scales, is_transposed, from, to, max, min, call);
}

void GetAntiQuantizeTmpBufferFactorSize(const TensorShape& shape, const TensorShape& scales, TensorDataType from,
                                        TensorDataType to, uint32_t& factor, uint32_t& extra, Call call = {}) {
  GetAscendAntiQuantTmpBufferFactorSize(shape, scales, false, from, to, factor, extra, call);
}

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
