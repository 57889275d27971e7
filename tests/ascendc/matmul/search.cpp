// Lets test_host_tiling.py make the calls of a host tiling class.

#include <string>

#include "tiling/tiling_api.h"

using namespace matmul_tiling;

namespace {

template <class Api>
int common_call(Api& api, const std::string& name, const int* x) {
  const auto position = static_cast<TPosition>(x[0]);
  const auto dtype = static_cast<DataType>(x[1]);
  if (name == "SetAType") return api.SetAType(position, CubeFormat::ND, dtype, x[2] != 0);
  if (name == "SetBType") return api.SetBType(position, CubeFormat::ND, dtype, x[2] != 0);
  if (name == "SetCType") return api.SetCType(position, CubeFormat::ND, dtype);
  if (name == "SetShape") return api.SetShape(x[0], x[1], x[2]);
  if (name == "SetOrgShape") return api.SetOrgShape(x[0], x[1], x[2], x[3]);
  if (name == "SetFixSplit") return api.SetFixSplit(x[0], x[1], x[2]);
  if (name == "SetSplitRange") return api.SetSplitRange(x[0], x[1], x[2]);
  if (name == "SetBufferSpace") return api.SetBufferSpace(x[0], x[1]);
  if (name == "SetTraverse") return api.SetTraverse(static_cast<MatrixTraverse>(x[0]));
  if (name == "EnableBias") return api.EnableBias(x[0] != 0);
  if (name == "SetBatchNum") return api.SetBatchNum(x[0]);
  if (name == "SetALayout") return api.SetALayout(x[0], x[1], x[2], x[3], x[4]);
  if (name == "SetBatchInfoForNormal") return api.SetBatchInfoForNormal(x[0], x[1], x[2], x[3], x[4]);
  return -2;
}

int call(MatmulApiTilingBase& api, const std::string& name, const int* x) { return common_call(api, name, x); }

int call(MultiCoreMatmulTiling& api, const std::string& name, const int* x) {
  if (name == "SetDim") return api.SetDim(x[0]);
  if (name == "SetSingleShape") return api.SetSingleShape(x[0], x[1], x[2]);
  if (name == "SetSingleRange") return api.SetSingleRange(x[0], x[1], x[2], x[3], x[4]);
  if (name == "SetAlignSplit") return api.SetAlignSplit(x[0], x[1], x[2]);
  if (name != "EnableMultiCoreSplitK") return common_call(api, name, x);
  api.EnableMultiCoreSplitK(x[0] != 0);
  return 0;
}

template <class Api>
int search(int count, const char* const* names, const int (*arguments)[5], void* bytes) {
  Api api{platform_ascendc::PlatformAscendC()};
  for (int index = 0; index < count; ++index) {
    if (const int status = call(api, names[index], arguments[index])) return status;
  }
  optiling::TCubeTiling tiling;
  const auto status = static_cast<int>(api.GetTiling(tiling));
  tiling.SaveToBuffer(bytes, optiling::TCubeTiling::GetDataSize());
  return status;
}

}  // namespace

extern "C" {
auto* one_core = search<MatmulApiTiling>;
auto* many_cores = search<MultiCoreMatmulTiling>;
auto* batch = search<BatchMatmulTiling>;
}
