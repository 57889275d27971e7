#pragma once

// The structs that the host fills and a kernel reads. They have the vendor's sizes. ascsim's routines need only the
// shapes in them.

#include <stdint.h>

namespace AscendC::tiling {

struct SoftMaxTiling {
  uint32_t srcM = 0, srcK = 0;
  uint32_t unused[14] = {};
};

struct RmsNormTiling {
  uint32_t bLength = 0, sLength = 0, hLength = 0, originalHLength = 0;
  float reciprocalOfHLength = 0;
  uint32_t mainBshLength = 0, mainBsLength = 0, mainBsLengthAlign = 0, loopRound = 0;
  uint32_t inputTailPos = 0, tailBshLength = 0, tailBsLength = 0;
};

struct LayerNormTiling {
  uint32_t bLength = 0, sLength = 0, hLength = 0, originalHLength = 0;
  uint32_t unused[22] = {};
};

struct LayerNormSeparateTiling {
  uint32_t aLength = 0, rLength = 0;
  uint32_t unused[22] = {};
};

}  // namespace AscendC::tiling

using AscendC::tiling::LayerNormSeparateTiling, AscendC::tiling::LayerNormTiling, AscendC::tiling::RmsNormTiling,
    AscendC::tiling::SoftMaxTiling;

namespace AscendC {

enum class ReducePattern : uint8_t { AR, RA };
enum class SortType : uint8_t { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false, hasSrcIndex = false, hasDstIndex = false;
};

}  // namespace AscendC
