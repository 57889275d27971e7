#include "ascsim/lib/contracts/reduce.h"

#include "isa/library/cumsum.h"
#include "library/arguments.h"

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
                                  uint32_t& min, Call call) {
  answer(kReduceXorSum.scratch(arch_of(call), matrix(shape, type_size, reuses_source)), max, min);
}

void GetSumMaxMinTmpSize(uint32_t columns, uint32_t type_size, bool /*reuses_source*/, uint32_t& max, uint32_t& min,
                         Call call) {
  answer(kSum.scratch(arch_of(call), {dtype_of_size(type_size), 1, columns}), max, min);
}

void GetMeanMaxMinTmpSize(uint32_t columns, uint32_t type_size, uint32_t sum_size, bool /*reuses_source*/,
                          uint32_t& max, uint32_t& min, Call call) {
  answer(kMean.scratch(arch_of(call), {{dtype_of_size(type_size), 1, columns}, dtype_of_size(sum_size)}), max, min);
}

void GetMeanTmpBufferFactorSize(uint32_t /*type_size*/, uint32_t& factor, uint32_t& extra) {
  factor = 1;
  extra = 0;
}

void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool last_axis, bool /*reuses_source*/,
                            uint32_t& max, uint32_t& min, Call call) {
  const bool has_whole_blocks =
      (type_size == 2 || type_size == 4) && shape.GetDim(1) * type_size % isa::kBlockBytes == 0;
  if (!has_rank(shape, 2, 2) || !has_whole_blocks) {
    return warn(call, "CumSum takes a matrix of half or float whose rows are multiples of 32 bytes");
  }
  answer(isa::kCumSum.scratch(arch_of(call), {matrix(shape, type_size), last_axis}), max, min);
}

}  // namespace AscendC
