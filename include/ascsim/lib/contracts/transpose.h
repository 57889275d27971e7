#pragma once

#include "ascsim/lib/configs.h"
#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

/// The side of a fractal of the NZ format, and the C0 and N0 of 16-bit elements.
inline constexpr int64_t kFractalSide = isa::kFractalRows;

inline constexpr DtypeSet kPaddable = isa::kHalvesAndWords - Dtype::BF16;

/// Only rows that are not whole blocks go through scratch.
inline constexpr isa::Contract<> kPad{
    .name = "Pad",
    .dtypes = kPaddable,
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      const bool moves_rows = p.columns * p.width() % isa::kBlockBytes != 0 && !has(arch, cap::kLibraryInRegisters);
      return {.min = 1024, .max = 1024 * ceil_div(p.rows * p.columns, 16), .floor = moves_rows ? 1024 : kUntouched};
    },
    .in_place = isa::InPlace::Allowed};

inline constexpr isa::Contract<> kUnPad{"UnPad", kPaddable, isa::no_scratch, isa::InPlace::Allowed};

/// `rows` is the third size of the shape.
struct TransposeProblem : isa::Problem {
  uint32_t type = 0;  ///< The value of a `TransposeType`.

  constexpr bool swaps_heads() const { return type == 1 || type == 2; }
  constexpr bool splits_or_joins_heads() const { return type >= 3 && type <= 6; }
  constexpr bool is_in_registers() const { return type >= 13 && type <= 16; }
  constexpr bool is_known() const { return (type >= 1 && type <= 7) || is_in_registers(); }

  constexpr bool takes_rank(int64_t rank) const {
    return type <= 6 ? rank == 4 : type == 13 ? rank == 2 || rank == 3 : rank == (type == 14 || type == 15 ? 3 : 2);
  }
};

inline constexpr isa::Contract<TransposeProblem> kConfusionTranspose{
    .name = "Transpose",
    .dtypes = {kPaddable, isa::kHalvesAndWords | vector_dtypes::kBytes},
    .scratch = [](Arch arch, const TransposeProblem& p) -> isa::ScratchSizes {
      const int64_t fractal = kFractalSide * kFractalSide * p.width();
      const int64_t min = p.swaps_heads() ? fractal : p.splits_or_joins_heads() ? 2 * fractal : 0;
      const int64_t max = p.swaps_heads() ? fractal * ceil_div(p.rows, kFractalSide) : min;
      return has(arch, cap::kLibraryInRegisters) ? advised(min, max) : isa::ScratchSizes{min, max};
    },
    .in_place = isa::InPlace::Fails};

/// Of the NCDHW side: `rows` is N and `columns` is C.
struct TransDataProblem : isa::Problem {
  int64_t depth = 0, area = 0;  ///< D, and H * W.
  AscendC::TransDataConfig config{};

  constexpr bool is_from_planes() const { return config.srcFormat == AscendC::DataFormat::NCDHW; }
  constexpr AscendC::DataFormat blocked_format() const {
    return is_from_planes() ? config.dstFormat : config.srcFormat;
  }
  constexpr bool is_fractal() const { return blocked_format() == AscendC::DataFormat::FRACTAL_Z_3D; }

  constexpr bool is_known() const {
    return (is_from_planes() || config.dstFormat == AscendC::DataFormat::NCDHW) &&
           (is_fractal() || blocked_format() == AscendC::DataFormat::NDC1HWC0);
  }

  /// The elements of one channel of NCDHW, whose planes are padded to whole blocks.
  constexpr int64_t channel_size() const { return depth * round_up(area, kFractalSide); }
};

inline constexpr isa::Contract<TransDataProblem> kTransData{
    .name = "TransData",
    .dtypes = vector_dtypes::kShorts | DtypeSet{Dtype::F16, Dtype::BF16},
    .scratch = [](Arch, const TransDataProblem& p) -> isa::ScratchSizes {
      const int64_t channel = p.width() * p.channel_size(), image = round_up(p.columns, kFractalSide) * channel;
      if (!p.is_fractal()) return {image + (p.is_from_planes() ? channel : 512)};
      const int64_t all = round_up(p.rows, kFractalSide) * image;
      const bool is_whole = p.rows % kFractalSide == 0 && p.columns % kFractalSide == 0;
      return {all + (p.is_from_planes() ? p.columns * channel : is_whole ? 0 : all)};
    },
    .in_place = isa::InPlace::Fails};

}  // namespace ascsim::ascendc

#ifdef ASCSIM_TILINGS
// clang-format off
struct PadTiling {
  ASCSIM_U32(srcHeight) ASCSIM_U32(srcWidth) ASCSIM_U32(srcOriWidth) ASCSIM_U32(widthWithoutLastBlock)
  ASCSIM_U32(blocksPerRow) ASCSIM_U32(heightTiling) ASCSIM_U32(heightFractal) ASCSIM_U32(heightFractalTail)
  ASCSIM_U32(mainLoopOffset) ASCSIM_U32(tailBlockOffset) ASCSIM_U32(tmpBuffer1BlockNum) ASCSIM_U32(tmpBuffer1RowNum)
  ASCSIM_U32(tmpBuffer2Offset) ASCSIM_U32(widthTiling) ASCSIM_U32(widthFractal) ASCSIM_U32(widthFractalTail)
  ASCSIM_U32(widthFractalTailAlingned) ASCSIM_U32(brcbTiling) ASCSIM_U32(brcbFractal) ASCSIM_U32(brcbFractalTail)
  ASCSIM_U32(maxRepeatTimes) ASCSIM_U32(brcbTilingRepeatTimes) ASCSIM_U32(brcbTilingRepeatTimesTail)
  ASCSIM_U32(brcbFractalTailRepeatTimes) ASCSIM_U32(brcbFractalTailRepeatTimesTail) ASCSIM_U32(reserved) ASCSIM_BYTES
};

struct UnPadTiling {
  ASCSIM_U32(srcHeight) ASCSIM_U32(srcWidth) ASCSIM_U32(tmpBuffer1BlockNum) ASCSIM_U32(tmpBuffer1RowNum)
  ASCSIM_U32(tmpBuffer2Offset) ASCSIM_U32(widthTiling) ASCSIM_U32(widthFractal) ASCSIM_U32(widthFractalTail)
  ASCSIM_BYTES
};

struct ConfusionTransposeTiling {
  ASCSIM_U32(param0) ASCSIM_U32(param1) ASCSIM_U32(param2) ASCSIM_U32(param3) ASCSIM_U32(param4) ASCSIM_U32(param5)
  ASCSIM_U32(param6) ASCSIM_U32(param7) ASCSIM_U32(param8) ASCSIM_U32(param9) ASCSIM_U32(param10) ASCSIM_U32(param11)
  ASCSIM_U32(param12) ASCSIM_U32(param13) ASCSIM_U32(param14) ASCSIM_U32(param15) ASCSIM_U32(param16)
  ASCSIM_U32(param17) ASCSIM_BYTES
};
// clang-format on
#endif  // ASCSIM_TILINGS

#ifdef ASCSIM_HOST_FUNCTIONS
#include "ascsim/detail/isa/library/broadcast.h"

namespace AscendC {
namespace {

bool is_transposable(const TensorShape& shape, uint32_t type, Call call) {
  const TransposeProblem problem{{}, type};
  return expect(problem.is_known() && has_rank(shape, 2, 4) && problem.takes_rank(std::ssize(shape.GetDims())), call,
                "Transpose takes the types 1 to 7 and 13 to 16, each with a shape of its own rank");
}

}  // namespace

void GetBroadCastMaxMinTmpSize(const Platform& platform, const TensorShape& from, const TensorShape& to,
                               uint32_t type_size, bool /*reuses_source*/, uint32_t& max, uint32_t& min,
                               Call call = {}) {
  const bool is_trivial = from.GetShapeSize() == 1 || from.GetShapeSize() == to.GetShapeSize();
  if (has(arch_of(platform), ascsim::cap::kLibraryInRegisters) && !is_trivial) {
    return warn(call, "Broadcast needs no scratch on this chip, so its size function sets neither size");
  }
  const isa::BroadcastProblem problem{matrix(to, type_size), from.GetShapeSize(), matrix(from, type_size).columns == 1};
  answer(isa::kBroadcast.scratch(arch_of(platform), problem), max, min);
}

void GetPadMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min, Call call = {}) {
  if (expect(has_rank(shape, 2, 2), call, "Pad takes a matrix"))
    answer(kPad.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void PadTilingFunc(const TensorShape& shape, const TensorShape& original, uint32_t /*scratch_bytes*/,
                   uint32_t /*type_size*/, PadTiling& tiling, Call call = {}) {
  if (!expect(has_rank(shape, 2, 2) && has_rank(original, 2, 2), call, "Pad takes a matrix")) return;
  tiling = {.srcHeight = size_at(shape, 0), .srcWidth = size_at(shape, 1), .srcOriWidth = size_at(original, 1)};
}

void GetUnPadMaxMinTmpSize(const Platform& platform, const TensorShape& shape, uint32_t type_size, uint32_t& max,
                           uint32_t& min) {
  answer(kUnPad.scratch(arch_of(platform), matrix(shape, type_size)), max, min);
}

void UnPadTilingFunc(const TensorShape& shape, uint32_t /*scratch_bytes*/, uint32_t /*type_size*/, UnPadTiling& tiling,
                     Call call = {}) {
  if (expect(has_rank(shape, 2, 2), call, "UnPad takes a matrix"))
    tiling = {.srcHeight = size_at(shape, 0), .srcWidth = size_at(shape, 1)};
}

/// `type` is the value of a `TransposeType`.
void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t type, uint32_t& max,
                               uint32_t& min, Call call = {}) {
  const TransposeProblem problem{{dtype_of_size(type_size), shape.GetDim(2)}, type};
  if (is_transposable(shape, type, call)) answer(kConfusionTranspose.scratch(arch_of(call), problem), max, min);
}

// The vendor does not publish what the fields mean. Here they hold the shape, with 0 for the axes that it lacks.
void GetTransposeTilingInfo(const TensorShape& shape, uint32_t /*scratch_bytes*/, uint32_t /*type_size*/, uint32_t type,
                            ConfusionTransposeTiling& tiling, Call call = {}) {
  if (is_transposable(shape, type, call))
    tiling = {size_at(shape, 0), size_at(shape, 1), size_at(shape, 2), size_at(shape, 3)};
}

void GetConfusionTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t type, uint32_t& max,
                                        uint32_t& min, Call call = {}) {
  GetTransposeMaxMinTmpSize(shape, type_size, type, max, min, call);
}

void GetConfusionTransposeTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                     uint32_t type, ConfusionTransposeTiling& tiling, Call call = {}) {
  GetTransposeTilingInfo(shape, scratch_bytes, type_size, type, tiling, call);
}

void GetConfusionTransposeOnlyTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                         ConfusionTransposeTiling& tiling, Call call = {}) {
  constexpr uint32_t kOfAMatrix = 7;
  GetTransposeTilingInfo(shape, scratch_bytes, type_size, kOfAMatrix, tiling, call);
}

bool GetTransDataMaxMinTmpSize(const Platform& platform, const TensorShape& from, const TensorShape& to,
                               TensorDataType dtype, const TransDataConfig& config, uint32_t& max, uint32_t& min,
                               Call call = {}) {
  const TensorShape& planes = config.srcFormat == DataFormat::NCDHW ? from : to;
  const TransDataProblem problem{{dtype_of(dtype), planes.GetDim(0), planes.GetDim(1)},
                                 planes.GetDim(2),
                                 planes.GetDim(3) * planes.GetDim(4),
                                 config};
  if (!problem.is_known() || !has_rank(planes, 5, 5) || !kTransData.dtypes[arch_of(platform)].contains(problem.dtype)) {
    warn(call, "TransData converts 16-bit elements between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D");
    return false;
  }
  answer(kTransData.scratch(arch_of(platform), problem), max, min);
  return true;
}

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
