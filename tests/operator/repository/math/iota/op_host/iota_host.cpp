// An operator in the layout of the vendor's repositories: a plain tiling struct, and a template entry.

#include "../op_kernel/iota_tiling.h"
#include "iota_limits.h"
#include "op_host/tiling_base_util.h"
#include "register/op_def_registry.h"
#include "util/const_util.h"

struct IotaCompileInfo {
  uint32_t cores;
};

static ge::graphStatus Parse(gert::TilingParseContext* context) {
  context->GetCompiledInfo<IotaCompileInfo>()->cores = Ops::Base::GetAivCoreNum(context);
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus Tile(gert::TilingContext* context) {
  const int64_t count = context->GetOutputShape(0)->GetStorageShape().GetShapeSize();
  OP_CHECK_IF(count > kLongestIota, OP_LOGE_FOR_INVALID_SHAPESIZE("Iota", "y", count, "at most 1000"),
              return ge::GRAPH_FAILED);
  const int64_t step = *context->GetAttrs()->GetAttrPointer<int64_t>(0);
  *context->GetTilingData<IotaTiling>() = {count, context->GetCompileInfo<IotaCompileInfo>()->cores};
  ASCENDC_TPL_SEL_PARAM(context, context->GetOutputDesc(0)->GetDataType(), std::abs(step), step < 0);
  return context->SetBlockDim(1);
}

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  return Ops::Base::GetConstIntToShape(context, 0, *context->GetOutputShape(0)) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

static ge::graphStatus InferType(gert::InferDataTypeContext* context) {
  return context->SetOutputDataType(0, *context->GetAttrs()->GetBool(1) ? ge::DT_FLOAT : ge::DT_INT16);
}

IMPL_OP_OPTILING(Iota).Tiling(Tile).TilingParse<IotaCompileInfo>(Parse);
IMPL_OP_INFERSHAPE(Iota).InferShape(InferShape).InferDataType(InferType).InputsDataDependency({0});

namespace ops {

class Iota : public OpDef {
 public:
  explicit Iota(const char* name) : OpDef(name) {
    Input("shape").DataType({ge::DT_INT64, ge::DT_INT64}).ValueDepend(OPTIONAL);
    Output("y").DataType({ge::DT_FLOAT, ge::DT_INT16});
    Attr("step").AttrType(OPTIONAL).Int(1);
    Attr("real").AttrType(OPTIONAL).Bool(false);
    OpAICoreConfig config;
    config.DynamicShapeSupportFlag(true).ExtendCfgInfo("opFile.value", "count_up");
    AICore().AddConfig("ascend910_93", config);
  }
};
OP_ADD(Iota);

}  // namespace ops
