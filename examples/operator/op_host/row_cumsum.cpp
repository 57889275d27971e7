// RowCumsum: running sums along the last axis. The host's side chooses the tiles and the number of cores.

#include <algorithm>

#include "log/log.h"
#include "register/op_def_registry.h"
#include "row_cumsum_tiling.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/tiling_api.h"

namespace optiling {

constexpr int64_t kTileRows = 16, kMostTileColumns = 256, kFloatsInBlock = 8;

static ge::graphStatus Tile(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  OP_CHECK_IF(shape.IsScalar(), OP_LOGE(context, "x must have at least one axis"), return ge::GRAPH_FAILED);
  const int64_t columns = shape.GetDim(shape.GetDimNum() - 1), rows = shape.GetShapeSize() / columns;
  const int64_t tile_columns =
      std::min(kMostTileColumns, (columns + kFloatsInBlock - 1) / kFloatsInBlock * kFloatsInBlock);
  uint32_t most_scratch = 0, least_scratch = 0;
  AscendC::GetCumSumMaxMinTmpSize(ge::Shape({kTileRows, tile_columns}), sizeof(float), true, false, most_scratch,
                                  least_scratch);

  RowCumsumTilingData tiling;
  tiling.set_rows(rows);
  tiling.set_columns(columns);
  tiling.set_tile_rows(kTileRows);
  tiling.set_tile_columns(tile_columns);
  tiling.set_scratch_bytes(least_scratch);
  tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
  context->GetRawTilingData()->SetDataSize(tiling.GetDataSize());

  const int64_t cores = platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
  context->SetBlockDim(std::min(cores, (rows + kTileRows - 1) / kTileRows));
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ge {

static graphStatus InferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return GRAPH_SUCCESS;
}

static graphStatus InferDataType(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, context->GetInputDataType(0));
}

}  // namespace ge

namespace ops {

class RowCumsum : public OpDef {
 public:
  explicit RowCumsum(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND}).AutoContiguous();
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    SetInferShape(ge::InferShape).SetInferDataType(ge::InferDataType);
    AICore().SetTiling(optiling::Tile).AddConfig("ascend910b").AddConfig("ascend950");
  }
};

OP_ADD(RowCumsum);

}  // namespace ops
