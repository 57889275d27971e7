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
  if (name == "SetBLayout") return api.SetBLayout(x[0], x[1], x[2], x[3], x[4]);
  if (name == "SetCLayout") return api.SetCLayout(x[0], x[1], x[2], x[3], x[4]);
  if (name == "SetBias") return api.SetBias(x[0] != 0);
  if (name == "SetBiasType") return api.SetBiasType(position, CubeFormat::ND, dtype);
  if (name == "SetDequantType") return api.SetDequantType(static_cast<DequantType>(x[0]));
  if (name == "SetSparse") return api.SetSparse(x[0] != 0);
  if (name == "SetMadType") return api.SetMadType(static_cast<MatrixMadType>(x[0]));
  if (name == "SetScaleAType") return api.SetScaleAType(position, CubeFormat::ND);
  if (name == "SetScaleBType") return api.SetScaleBType(position, CubeFormat::ND);
  if (name == "SetDoubleBuffer") return api.SetDoubleBuffer(false, false, false, false);
  if (name == "EnableL1BankConflictOptimise") return api.EnableL1BankConflictOptimise() ? 1 : 0;
  if (name == "SetMatmulConfigParams") {
    api.SetMatmulConfigParams(1, false, static_cast<ScheduleType>(x[1]), static_cast<MatrixTraverse>(x[0]));
    return 0;
  }
  if (name == "SetBatchInfoForNormal") return api.SetBatchInfoForNormal(x[0], x[1], x[2], x[3], x[4]);
  return -2;
}

int call(MatmulApiTilingBase& api, const std::string& name, const int* x) { return common_call(api, name, x); }

int call(MultiCoreMatmulTiling& api, const std::string& name, const int* x) {
  if (name == "SetDim") return api.SetDim(x[0]);
  if (name == "SetSingleShape") return api.SetSingleShape(x[0], x[1], x[2]);
  if (name == "SetSingleRange") return api.SetSingleRange(x[0], x[1], x[2], x[3], x[4]);
  if (name == "SetAlignSplit") return api.SetAlignSplit(x[0], x[1], x[2]);
  if (name == "SetSplitK") {
    api.SetSplitK(x[0] != 0);
  } else if (name == "EnableMultiCoreSplitK") {
    api.EnableMultiCoreSplitK(x[0] != 0);
  } else {
    return common_call(api, name, x);
  }
  return 0;
}

bool getters_agree(const MatmulApiTilingBase& api, optiling::TCubeTiling& t) {
  SysTilingTempBufSize sizes[6];
  MatmulGetTmpBufSize(t, sizes[0]);
  MatmulGetTmpBufSizeV2(t, sizes[1]);
  MultiCoreMatmulGetTmpBufSize(t, sizes[2]);
  MultiCoreMatmulGetTmpBufSizeV2(t, sizes[3]);
  BatchMatmulGetTmpBufSize(t, sizes[4]);
  BatchMatmulGetTmpBufSizeV2(t, sizes[5]);
  for (const SysTilingTempBufSize& each : sizes) {
    if (each.l1Size != t.get_shareL1Size() || each.l0cSize != t.get_shareL0CSize() || each.ubSize != 0) return false;
  }
  return api.GetBaseM() == t.get_baseM() && api.GetBaseN() == t.get_baseN() && api.GetBaseK() == t.get_baseK();
}

bool getters_agree(const MultiCoreMatmulTiling& api, optiling::TCubeTiling& t) {
  int32_t m = 0, n = 0, k = 0, cores = 0, along_m = 0, along_n = 0;
  return api.GetSingleShape(m, n, k) == 0 && m == t.get_singleCoreM() && n == t.get_singleCoreN() &&
         k == t.get_singleCoreK() && api.GetCoreNum(cores, along_m, along_n) == 0 && cores == t.get_usedCoreNum() &&
         along_m == (t.get_M() + m - 1) / m && along_n == (t.get_N() + n - 1) / n &&
         getters_agree(static_cast<const MatmulApiTilingBase&>(api), t);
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
  return status != 0 || getters_agree(api, tiling) ? status : -3;
}

}  // namespace

extern "C" {
auto* one_core = search<MatmulApiTiling>;
auto* many_cores = search<MultiCoreMatmulTiling>;
auto* batch = search<BatchMatmulTiling>;
}
