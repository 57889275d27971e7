#include "ascsim/lib/contracts/sort.h"

#include "library/arguments.h"

namespace AscendC {

uint32_t GetConcatTmpSize(const Platform& /*platform*/, uint32_t /*count*/, uint32_t /*type_size*/) { return 0; }

// The function is not told how the sort is called, so it answers for a merge of any length.
uint32_t GetSortTmpSize(const Platform& platform, uint32_t count, uint32_t type_size) {
  return narrow(kMergeSort.scratch(arch_of(platform), {{dtype_of_size(type_size), 1, count}, {}}).min);
}

void GetSortMaxMinTmpSize(const TensorShape& shape, TensorDataType values, TensorDataType indices, bool reuses_source,
                          const SortConfig& config, uint32_t& max, uint32_t& min, Call call) {
  const auto& contract = config.type == SortType::MERGE_SORT ? kMergeSort : kRadixSort;
  const ConfiguredSortProblem problem{
      {dtype_of(values), 1, shape.GetShapeSize(), reuses_source}, config, byte_width(dtype_of(indices))};
  answer(contract.scratch(arch_of(call), problem), max, min);
}

bool GetTopKMaxMinTmpSize(const Platform& platform, int32_t columns, int32_t rows, bool /*reuses_source*/,
                          bool has_indices, TopKMode mode, bool is_largest, uint32_t type_size, uint32_t& max,
                          uint32_t& min) {
  const TopKProblem problem{
      {dtype_of_size(type_size), rows, columns}, mode == TopKMode::TOPK_NSMALL, has_indices, is_largest};
  answer(kTopK.scratch(arch_of(platform), problem), max, min);
  return true;
}

bool GetTopKMaxMinTmpSize(int32_t columns, int32_t rows, int32_t k, bool /*reuses_source*/, bool has_indices,
                          TopKMode mode, bool is_largest, TensorDataType dtype, const TopKConfig& config, uint32_t& max,
                          uint32_t& min, Call call) {
  if (!expect(config.algo == TopKAlgo::RADIX_SELECT, call, "this size function of TopK takes only RADIX_SELECT"))
    return false;
  const TopKProblem problem{
      {dtype_of(dtype), rows, columns}, mode == TopKMode::TOPK_NSMALL, has_indices, is_largest, k};
  answer(kRadixTopK.scratch(arch_of(call), problem), max, min);
  return true;
}

bool TopKTilingFunc(const Platform& platform, int32_t columns, int32_t rows, int32_t /*k*/, uint32_t type_size,
                    bool has_indices, TopKMode mode, bool is_largest, TopkTiling& tiling) {
  if (type_size == 0) return false;
  uint32_t max = 0, min = 0;
  GetTopKMaxMinTmpSize(platform, columns, rows, false, has_indices, mode, is_largest, type_size, max, min);
  tiling = {.tmpLocalSize = static_cast<int32_t>(min / type_size), .allDataSize = rows * columns};
  return true;
}

}  // namespace AscendC
