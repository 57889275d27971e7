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
