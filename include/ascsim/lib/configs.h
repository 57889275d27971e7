#pragma once

// The choices that both a kernel and its host functions are told. Host code includes this header, so it is valid as
// C++11.

#include "ascsim/data_format.h"

namespace AscendC {

enum class SinAlgo : uint8_t { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class CosAlgo : uint8_t { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };

struct SinConfig {
  SinAlgo algo = SinAlgo::POLYNOMIAL_APPROXIMATION;
};

struct CosConfig {
  CosAlgo algo = CosAlgo::POLYNOMIAL_APPROXIMATION;
};

/// The vendor names longer patterns too, but supports only these.
enum class ReducePattern : uint32_t { AR, RA };

enum class SortType : uint8_t { RADIX_SORT, MERGE_SORT };

/// Only the host reads `hasSrcIndex` and `hasDstIndex`.
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false, hasSrcIndex = false, hasDstIndex = false;
};

enum class TopKMode : uint8_t { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo : uint8_t { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder : uint8_t { UNSET, LARGEST, SMALLEST };

/// The results are always sorted here, which `sorted = false` allows too.
struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};

struct TransDataConfig {
  DataFormat srcFormat, dstFormat;
};

}  // namespace AscendC
