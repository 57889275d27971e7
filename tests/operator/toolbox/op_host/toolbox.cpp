// Several operators in the layout of msopgen, with all their host code in one file.

#include "log/log.h"
#include "register/op_def_registry.h"
#include "scale_add_tiling.h"
#include "tiling/platform/platform_ascendc.h"
#include "util/math_util.h"

#ifndef TILE_BLOCKS
#define TILE_BLOCKS 8
#endif

namespace optiling {

// `words` are the blocks, the data's size and a workspace's size; then pairs of an offset in the data and a byte for
// it.
static void Garble(gert::TilingContext* context, const char* words) {
  std::istringstream numbers(words);
  int64_t blocks, size, workspace;
  numbers >> blocks >> size >> workspace;
  context->SetBlockDim(blocks);
  context->GetRawTilingData()->SetDataSize(size);
  context->GetWorkspaceSizes(1)[0] = workspace;
  for (int at, byte; numbers >> at >> byte;) static_cast<uint8_t*>(context->GetRawTilingData()->GetData())[at] = byte;
}

static ge::graphStatus TileScaleAdd(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
  OP_CHECK_IF(shape.GetDimNum() > 2, OP_LOGE(context, "x has %zu axes", shape.GetDimNum()), return ge::GRAPH_FAILED);
  const int64_t cores = *context->GetAttrs()->GetInt(1);
  const bool has_bias = context->GetOptionalInputShape(1) != nullptr;
  BiasTiling tiling;
  if (has_bias) tiling.SetDataPtr(context->GetRawTilingData()->GetData());
  int16_t marks[kMarks] = {-1, 2, -3};
  tiling.set_biasScale(1);
  tiling.scale.set_tileBlocks(TILE_BLOCKS);
  tiling.scale.split.set_perBlock(Ops::Base::CeilAlign<int64_t>(Ops::Base::CeilDiv(shape.GetShapeSize(), cores), 16));
  tiling.scale.set_marks(marks);
  tiling.scale.set_count(shape.GetShapeSize());
  tiling.scale.set_alpha(*context->GetAttrs()->GetFloat(0));
  if (!has_bias) tiling.scale.SaveToBuffer(context->GetRawTilingData()->GetData(), tiling.scale.GetDataSize());
  context->GetRawTilingData()->SetDataSize(has_bias ? tiling.GetDataSize() : tiling.scale.GetDataSize());
  context->SetTilingKey(cores == 7 ? 9 : has_bias ? 2 : 1);
  context->SetBlockDim(cores);
  if (const char* words = std::getenv("TOOLBOX_GARBLE")) Garble(context, words);
  return ge::GRAPH_SUCCESS;
}

// It sends what it sees to the kernel as int64 words, which the tests read.
static ge::graphStatus TileProbe(gert::TilingContext* context) {
  const gert::RuntimeAttrs* attributes = context->GetAttrs();
  const std::string fault = attributes->GetStr(0);
  const auto put = [&](int64_t word) { context->GetRawTilingData()->Append(word); };
  if (fault == "null") put(context->GetOptionalInputShape(1)->GetStorageShape().GetDim(0));
  if (fault == "device") put(context->GetInputTensor(0)->GetData<int32_t>()[0]);
  if (fault == "throw") put(std::vector<int>().at(3));

  const size_t length = context->GetIrInputInstanceInfo(0)->GetInstanceNum();
  put(length);
  put(context->GetComputeNodeInputNum());
  put(context->GetInputShape(length) != nullptr);
  put(context->GetDynamicInputShape(0, length) != nullptr);
  const gert::Tensor* weights = context->GetRequiredInputTensor(2);
  put(weights == context->GetInputTensor(length + 1));
  put(weights->GetData<int32_t>()[weights->GetShapeSize() - 1]);
  put(*attributes->GetBool(1));
  put(attributes->GetListInt(2)->GetSize());
  put(attributes->GetListInt(2)->GetData()[1]);
  put(attributes->GetListFloat(3)->GetData()[0] * 4);

  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  uint64_t ub_bytes = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub_bytes);
  put(ub_bytes);
  put(platform.GetCoreNumAiv());
  context->GetWorkspaceSizes(2)[0] = platform.GetLibApiWorkSpaceSize();
  context->GetWorkspaceSizes(2)[1] = 64;
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}

static ge::graphStatus TileCompact(gert::TilingContext* context) {
  *context->GetTilingData<int64_t>() = context->GetInputTensor(0)->GetShapeSize();
  context->SetNeedAtomic(true);
  context->SetBlockDim(1);
  return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

static ge::graphStatus ShapeLikeInputs(gert::InferShapeContext* context) {
  for (size_t index = 0; index < context->GetComputeNodeOutputNum(); ++index) {
    *context->GetOutputShape(index) = *context->GetInputShape(index);
  }
  return ge::GRAPH_SUCCESS;
}

class ScaleAdd : public OpDef {
 public:
  explicit ScaleAdd(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT, ge::DT_FLOAT16};
    Input("x").ParamType(REQUIRED).DataType(types).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Input("bias").ParamType(OPTIONAL).DataType(types).FormatList({ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType(types).FormatList({ge::FORMAT_ND});
    Attr("alpha").Float();
    Attr("cores").AttrType(OPTIONAL).Int(4);
    SetInferShape(ShapeLikeInputs);
    AICore().SetTiling(optiling::TileScaleAdd).AddConfig("ascend910b");
  }
};
OP_ADD(ScaleAdd);

// ys[i] = xs[i] * factor + weights[0], through the workspace.
class Probe : public OpDef {
 public:
  explicit Probe(const char* name) : OpDef(name) {
    Input("xs").ParamType(DYNAMIC).DataType({ge::DT_INT32});
    Input("unused").ParamType(OPTIONAL).DataTypeList({ge::DT_BOOL, ge::DT_DOUBLE});
    Input("weights").DataType({ge::DT_INT32}).ValueDepend(REQUIRED);
    Input("factor").Scalar().To("xs");
    Output("ys").ParamType(DYNAMIC).DataType({ge::DT_INT32});
    Attr("fault").AttrType(OPTIONAL).String("none");
    Attr("flag").AttrType(OPTIONAL).Bool(true);
    Attr("sizes").AttrType(OPTIONAL).ListInt({5, 6, 7});
    Attr("ratios").AttrType(OPTIONAL).ListFloat({0.25F});
    SetInferShape(ShapeLikeInputs);
    AICore().SetTiling(optiling::TileProbe).AddConfig("ascend910b").AddConfig("ascend950");
  }
};
OP_ADD(Probe);

// Moves the positive elements of x to `kept`, and adds their number to `count`.
class Compact : public OpDef {
 public:
  explicit Compact(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_INT32}).AutoContiguous();
    Output("x").Follow("x");
    Output("kept").Follow("x").OutputShapeDependOnCompute();
    Output("count")
        .DataTypeList({ge::DT_UINT64, ge::DT_INT32})
        .InitValue({{ScalarType::UINT64, 7}, {ScalarType::INT32, 100}});
    AICore().SetTiling(optiling::TileCompact).AddConfig("ascend910b");
  }
};
OP_ADD(Compact);

class Unsupported : public OpDef {
 public:
  explicit Unsupported(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_INT32});
    Output("y").Follow("x");
    AICore().SetTiling(optiling::TileCompact).AddConfig("ascend910b");
  }
};
OP_ADD(Unsupported);

}  // namespace ops
