#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(RowCumsumTilingData)
TILING_DATA_FIELD_DEF(uint64_t, rows);
TILING_DATA_FIELD_DEF(uint32_t, columns);
TILING_DATA_FIELD_DEF(uint32_t, tile_rows);
TILING_DATA_FIELD_DEF(uint32_t, tile_columns);
TILING_DATA_FIELD_DEF(uint32_t, scratch_bytes);
END_TILING_DATA_DEF;

REGISTER_TILING_DATA_CLASS(RowCumsum, RowCumsumTilingData)

}  // namespace optiling
