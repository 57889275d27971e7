#include "ascsim/lib/contracts/softmax.h"

#include "library/arguments.h"

namespace AscendC {
namespace {

SoftmaxFlashProblem softmax_of(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                               bool updates = false, bool is_basic_block = false, bool is_packed = false) {
  const isa::Problem data = matrix(shape, type_size);
  return softmax_problem(data.rows, data.columns, type_size, statistic_size, updates, is_basic_block, is_packed);
}

bool is_softmax(const isa::SoftmaxProblem& p, Call call) {
  const bool has_floats = isa::kFloats.contains(p.dtype) && isa::kFloats.contains(p.statistics);
  return expect(has_floats && p.rows > 0 && p.columns > 0, call, "a softmax takes one or more rows of half or float");
}

template <class Problem>
isa::ScratchSizes softmax_sizes(const isa::Contract<Problem>& contract, const std::type_identity_t<Problem>& p,
                                Call call) {
  return is_softmax(p, call) ? contract.scratch(arch_of(call), p) : isa::ScratchSizes{};
}

/// Every chip is tiled by what one row takes where the steps go through UB.
template <class Problem, class Tiling>
void tile_softmax(const isa::Contract<Problem>& contract, const std::type_identity_t<Problem>& p,
                  uint32_t scratch_bytes, Tiling& tiling, Call call) {
  const ascsim::Arch arch =
      *std::ranges::find_if(ascsim::kArchs, [](ascsim::Arch one) { return has(one, ascsim::cap::kStepsInUb); });
  if (is_softmax(p, call)) tiling = softmax_tiling<Tiling>(p, contract.scratch(arch, p).floor, scratch_bytes);
}

}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call) {
  return narrow(softmax_sizes(isa::kSoftMax, softmax_of(shape, type_size, type_size), call).max);
}

uint32_t GetSoftMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call) {
  return narrow(softmax_sizes(isa::kSoftMax, softmax_of(shape, type_size, type_size), call).min);
}

void SoftMaxTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes, SoftMaxTiling& tiling,
                       Call call) {
  tile_softmax(isa::kSoftMax, softmax_of(shape, type_size, type_size), scratch_bytes, tiling, call);
}

bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t type_size) {
  return isa::is_basic_block(tiling.splitM, tiling.splitK) && tiling.tailM % 8 == 0 &&
         tiling.splitK * type_size >= isa::kRepeatBytes;
}

uint32_t GetLogSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call) {
  return narrow(softmax_sizes(kLogSoftMax, softmax_of(shape, type_size, type_size), call).max);
}

uint32_t GetLogSoftMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call) {
  return narrow(softmax_sizes(kLogSoftMax, softmax_of(shape, type_size, type_size), call).min);
}

void LogSoftMaxTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes,
                          LogSoftMaxTiling& tiling, Call call) {
  tile_softmax(kLogSoftMax, softmax_of(shape, type_size, type_size), scratch_bytes, tiling, call);
}

uint32_t GetSoftMaxGradMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool is_front, bool /*reuses_source*/,
                                  Call call) {
  return narrow(softmax_sizes(kSoftmaxGrad, {softmax_of(shape, type_size, type_size), is_front}, call).max);
}

uint32_t GetSoftMaxGradMinTmpSize(const TensorShape& shape, uint32_t type_size, bool is_front, bool /*reuses_source*/,
                                  Call call) {
  return narrow(softmax_sizes(kSoftmaxGrad, {softmax_of(shape, type_size, type_size), is_front}, call).min);
}

void SoftMaxGradTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes, SoftMaxTiling& tiling,
                           bool is_front, Call call) {
  tile_softmax(kSoftmaxGrad, {softmax_of(shape, type_size, type_size), is_front}, scratch_bytes, tiling, call);
}

uint32_t GetSoftMaxFlashMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool updates, bool /*reuses_source*/,
                                   Call call) {
  return narrow(softmax_sizes(kSoftmaxFlash, softmax_of(shape, type_size, type_size, updates), call).max);
}

uint32_t GetSoftMaxFlashMinTmpSize(const TensorShape& shape, uint32_t type_size, bool updates, bool /*reuses_source*/,
                                   Call call) {
  return narrow(softmax_sizes(kSoftmaxFlash, softmax_of(shape, type_size, type_size, updates), call).min);
}

void SoftMaxFlashTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes, SoftMaxTiling& tiling,
                            bool updates, Call call) {
  tile_softmax(kSoftmaxFlash, softmax_of(shape, type_size, type_size, updates), scratch_bytes, tiling, call);
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                     bool updates, bool is_basic_block, bool is_packed, Call call) {
  const auto problem = softmax_of(shape, type_size, statistic_size, updates, is_basic_block, is_packed);
  return narrow(softmax_sizes(kSoftmaxFlashV2, problem, call).max);
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                     bool updates, bool is_basic_block, bool is_packed, Call call) {
  const auto problem = softmax_of(shape, type_size, statistic_size, updates, is_basic_block, is_packed);
  return narrow(softmax_sizes(kSoftmaxFlashV2, problem, call).min);
}

void SoftMaxFlashV2TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                              uint32_t scratch_bytes, SoftMaxTiling& tiling, bool updates, bool is_basic_block,
                              bool is_packed, Call call) {
  const auto problem = softmax_of(shape, type_size, statistic_size, updates, is_basic_block, is_packed);
  tile_softmax(kSoftmaxFlashV2, problem, scratch_bytes, tiling, call);
}

void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                    uint32_t& max, uint32_t& min, bool updates, bool /*is_basic_block*/, Call call) {
  answer(softmax_sizes(kSoftmaxFlashV3, softmax_of(shape, type_size, statistic_size, updates), call), max, min);
}

void SoftMaxFlashV3TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                              uint32_t scratch_bytes, SoftMaxTiling& tiling, bool updates, bool /*is_basic_block*/,
                              Call call) {
  tile_softmax(kSoftmaxFlashV3, softmax_of(shape, type_size, statistic_size, updates), scratch_bytes, tiling, call);
}

}  // namespace AscendC
