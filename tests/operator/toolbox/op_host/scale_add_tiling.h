#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

constexpr int kMarks = 3;

BEGIN_TILING_DATA_DEF(Split)
TILING_DATA_FIELD_DEF(uint32_t, perBlock);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(SplitOp, Split)

// The fields are ordered so that each needs padding before it.
BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(uint8_t, tileBlocks);
TILING_DATA_FIELD_DEF_STRUCT(Split, split);
TILING_DATA_FIELD_DEF_ARR(int16_t, kMarks, marks);
TILING_DATA_FIELD_DEF(int64_t, count);
TILING_DATA_FIELD_DEF(float, alpha);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ScaleAdd, ScaleTiling)

BEGIN_TILING_DATA_DEF(BiasTiling)
TILING_DATA_FIELD_DEF(float, biasScale);
TILING_DATA_FIELD_DEF_STRUCT(ScaleTiling, scale);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ScaleAdd_2, BiasTiling)

}  // namespace optiling
