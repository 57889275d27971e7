#pragma once

#include "ascsim/detail/isa/library/reduce_2d.h"
#include "ascsim/lib/contracts/host.h"

namespace AscendC {

enum class ReducePattern : uint32_t { AR, RA };

}  // namespace AscendC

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

inline void answer_for_axis(const isa::Contract<isa::AxisProblem>& contract, const HostShape& shape, HostDtype dtype,
                            AscendC::ReducePattern pattern, bool reuses_source, uint32_t& max, uint32_t& min,
                            Here here) {
  if (shape.rank != 2 || shape.rows <= 0 || shape.columns <= 0)
    return warn_on_host("a reduction with a pattern takes a matrix", here);
  const bool last_axis = pattern == AscendC::ReducePattern::AR;
  answer(contract.scratch(host_arch(), {{dtype.dtype, shape.rows, shape.columns, reuses_source}, last_axis}), max, min);
}

}  // namespace ascsim::ascendc

namespace AscendC {

inline void GetSumMaxMinTmpSize(uint32_t columns, uint32_t type_size, bool /*reuses_source*/, uint32_t& max,
                                uint32_t& min) {
  asim::answer(asim::kSum.scratch(asim::host_arch(), {asim::dtype_of_size(type_size), 1, columns}), max, min);
}

inline void GetMeanMaxMinTmpSize(uint32_t columns, uint32_t type_size, uint32_t sum_size, bool /*reuses_source*/,
                                 uint32_t& max, uint32_t& min) {
  const asim::MeanProblem problem{{asim::dtype_of_size(type_size), 1, columns}, asim::dtype_of_size(sum_size)};
  asim::answer(asim::kMean.scratch(asim::host_arch(), problem), max, min);
}

inline void GetReduceSumMaxMinTmpSize(asim::HostShape shape, asim::HostDtype dtype, ReducePattern pattern,
                                      bool /*is_padded*/, bool reuses_source, uint32_t& max, uint32_t& min,
                                      asim::Here here = {}) {
  asim::answer_for_axis(asim::isa::contract_of(asim::ReduceOp::Sum), shape, dtype, pattern, reuses_source, max, min,
                        here);
}

inline void GetReduceMaxMaxMinTmpSize(asim::HostShape shape, asim::HostDtype dtype, ReducePattern pattern,
                                      bool /*is_padded*/, bool reuses_source, uint32_t& max, uint32_t& min,
                                      asim::Here here = {}) {
  asim::answer_for_axis(asim::isa::contract_of(asim::ReduceOp::Max), shape, dtype, pattern, reuses_source, max, min,
                        here);
}

inline void GetReduceMinMaxMinTmpSize(asim::HostShape shape, asim::HostDtype dtype, ReducePattern pattern,
                                      bool /*is_padded*/, bool reuses_source, uint32_t& max, uint32_t& min,
                                      asim::Here here = {}) {
  asim::answer_for_axis(asim::isa::contract_of(asim::ReduceOp::Min), shape, dtype, pattern, reuses_source, max, min,
                        here);
}

inline void GetReduceProdMaxMinTmpSize(asim::HostShape shape, asim::HostDtype dtype, ReducePattern pattern,
                                       bool /*is_padded*/, bool reuses_source, uint32_t& max, uint32_t& min,
                                       asim::Here here = {}) {
  asim::answer_for_axis(asim::isa::contract_of(asim::ReduceOp::Product), shape, dtype, pattern, reuses_source, max, min,
                        here);
}

inline void GetReduceMeanMaxMinTmpSize(asim::HostShape shape, asim::HostDtype dtype, ReducePattern pattern,
                                       bool /*is_padded*/, bool reuses_source, uint32_t& max, uint32_t& min,
                                       asim::Here here = {}) {
  asim::answer_for_axis(asim::kReduceMean, shape, dtype, pattern, reuses_source, max, min, here);
}

}  // namespace AscendC
