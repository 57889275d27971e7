#pragma once

#include "ascsim/detail/isa/library/reduce_2d.h"
#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

inline constexpr isa::Contract<> kSum{
    .name = "Sum",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      // It holds one partial sum for each repeat of a row, if a row has several.
      const int64_t partials = ceil_div(p.columns, isa::repeat_elements(p.dtype));
      const int64_t bytes = round_up(p.width() * partials, isa::kBlockBytes);
      if (partials <= 1) return {.min = bytes, .floor = 0};
      if (!has(arch, cap::kLibraryInRegisters)) return {bytes};
      return {.min = bytes, .span = p.rows * p.width() * round_up(partials, 32), .is_span_certain = true};
    },
    .in_place = isa::InPlace::Forbidden};

struct MeanProblem : isa::Problem {
  Dtype sums = dtype;
};

inline constexpr isa::Contract<MeanProblem> kMean{
    .name = "Mean",
    .dtypes = isa::kFloats,
    .scratch = [](Arch, const MeanProblem& p) -> isa::ScratchSizes {
      const int64_t partials = ceil_div(p.columns, isa::repeat_elements(p.sums));
      const int64_t widened = p.sums != p.dtype ? isa::kFloatBytes * round_up(p.columns, 16) : 0;
      // The vendor's function counts one byte for each partial sum.
      const int64_t min = widened + round_up(partials, isa::kBlockBytes);
      if (partials <= 1) return {.min = min, .floor = widened};
      return {.min = min, .span = widened + partials * byte_width(p.sums)};
    },
    .in_place = isa::InPlace::Forbidden};

inline constexpr isa::Contract<isa::AxisProblem> kReduceMean{.name = "ReduceMean",
                                                             .dtypes = DtypeSet{Dtype::F32},
                                                             .scratch = isa::sum_scratch,
                                                             .in_place = isa::InPlace::Forbidden,
                                                             .reuse_clobbers_source = {Dtype::F32}};

/// Along a row, bytes are widened to half: one row at a time, with a block for each result.
constexpr isa::ScratchSizes truth_scratch(Arch arch, const isa::AxisProblem& p) {
  if (p.width() != 1 || !p.last_axis) return isa::extreme_scratch(arch, p);
  const int64_t bytes = 2 * round_up(p.columns, isa::kBlockBytes) + isa::kBlockBytes * p.rows;
  return has(arch, cap::kLibraryInRegisters) ? advised(bytes, bytes) : isa::ScratchSizes{bytes};
}

inline constexpr DtypeSet kTruthValues{Dtype::U8, Dtype::F32};
inline constexpr isa::Contract<isa::AxisProblem> kReduceAny{"ReduceAny", kTruthValues, truth_scratch,
                                                            isa::InPlace::Forbidden, kTruthValues};
inline constexpr isa::Contract<isa::AxisProblem> kReduceAll{"ReduceAll", kTruthValues, truth_scratch,
                                                            isa::InPlace::Forbidden, kTruthValues};

inline constexpr isa::Contract<> kReduceXorSum{
    .name = "ReduceXorSum",
    .dtypes = DtypeSet{Dtype::I16},
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      const int64_t bytes = (p.reuses_source ? 2 : 3) * std::max(p.rows * p.columns * p.width(), isa::kRepeatBytes);
      return has(arch, cap::kLibraryInRegisters) ? advised(bytes, bytes) : isa::ScratchSizes{bytes};
    },
    .in_place = isa::InPlace::Forbidden,
    .reuse_clobbers_source = {Dtype::I16}};

}  // namespace ascsim::ascendc

#ifdef ASCSIM_HOST_FUNCTIONS
#include "ascsim/detail/isa/library/cumsum.h"

void ascsim::tiling::ReductionSizeFunction::operator()(const ge::Shape& shape, ge::DataType dtype,
                                                       AscendC::ReducePattern pattern, bool /*is_padded*/,
                                                       bool reuses_source, uint32_t& max, uint32_t& min,
                                                       Call call) const {
  using namespace ascendc;
  if (!expect(has_rank(shape, 2, 2), call, "a reduction with a pattern takes a matrix")) return;
  const isa::AxisProblem problem{matrix(shape, dtype_of(dtype), reuses_source), pattern == AscendC::ReducePattern::AR};
  const auto answer_if_named = [&](const isa::Contract<isa::AxisProblem>& contract) {
    if (contract.name == std::string_view(routine)) answer(contract.scratch(arch_of(call), problem), max, min);
  };
  std::ranges::for_each(isa::kReductions, answer_if_named);
  std::ranges::for_each(std::array{kReduceMean, kReduceAny, kReduceAll}, answer_if_named);
}

namespace AscendC {

void GetReduceXorSumMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                  uint32_t& min, Call call = {}) {
  answer(kReduceXorSum.scratch(arch_of(call), matrix(shape, type_size, reuses_source)), max, min);
}

void GetSumMaxMinTmpSize(uint32_t columns, uint32_t type_size, bool /*reuses_source*/, uint32_t& max, uint32_t& min,
                         Call call = {}) {
  answer(kSum.scratch(arch_of(call), {dtype_of_size(type_size), 1, columns}), max, min);
}

void GetMeanMaxMinTmpSize(uint32_t columns, uint32_t type_size, uint32_t sum_size, bool /*reuses_source*/,
                          uint32_t& max, uint32_t& min, Call call = {}) {
  answer(kMean.scratch(arch_of(call), {{dtype_of_size(type_size), 1, columns}, dtype_of_size(sum_size)}), max, min);
}

void GetMeanTmpBufferFactorSize(uint32_t /*type_size*/, uint32_t& factor, uint32_t& extra) {
  factor = 1;
  extra = 0;
}

void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool last_axis, bool /*reuses_source*/,
                            uint32_t& max, uint32_t& min, Call call = {}) {
  const bool has_whole_blocks =
      (type_size == 2 || type_size == 4) && shape.GetDim(1) * type_size % isa::kBlockBytes == 0;
  if (!has_rank(shape, 2, 2) || !has_whole_blocks) {
    return warn(call, "CumSum takes a matrix of half or float whose rows are multiples of 32 bytes");
  }
  answer(isa::kCumSum.scratch(arch_of(call), {matrix(shape, type_size), last_axis}), max, min);
}

constexpr ReductionSizeFunction GetReduceAllMaxMinTmpSize{"ReduceAll"};
constexpr ReductionSizeFunction GetReduceAnyMaxMinTmpSize{"ReduceAny"};
constexpr ReductionSizeFunction GetReduceMaxMaxMinTmpSize{"ReduceMax"};
constexpr ReductionSizeFunction GetReduceMeanMaxMinTmpSize{"ReduceMean"};
constexpr ReductionSizeFunction GetReduceMinMaxMinTmpSize{"ReduceMin"};
constexpr ReductionSizeFunction GetReduceProdMaxMinTmpSize{"ReduceProd"};
constexpr ReductionSizeFunction GetReduceSumMaxMinTmpSize{"ReduceSum"};

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
