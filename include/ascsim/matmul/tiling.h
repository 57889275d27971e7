#pragma once

// The host's tiling classes. Host code includes this header as C++11.

#include <iostream>  // Hosts count on the vendor's header for it.

#include "ascsim/matmul/tiling_search.h"
#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

constexpr int32_t UINT8_BYTES = 1, INT8_BYTES = 1, FP16_BYTES = 2, FP32_BYTES = 4;
constexpr int32_t C0_SIZE = 16, C0_BYTE_SIZE = 32, BITS_PER_BYTE = 8;

/// Hosts cast a `ge::DataType` to it, so the values are the same, except for fp8 and fp4.
enum class DataType : int32_t {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_BF16 = 27,
  DT_UNDEFINED,
  DT_INT4,
  DT_BFLOAT16 = 33,
  DT_HIFLOAT8,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E5M2,
  DT_FLOAT4_E2M1,
  DT_FLOAT8_E8M0,
  DT_FLOAT4_E1M2,
  DT_MAX,
};

enum class TPosition : int32_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  SPM,
  TSCM,
  MAX,
  LCM = VECCALC,
  SHM = SPM
};
enum class CubeFormat : int32_t { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

struct SysTilingTempBufSize {
  int32_t ubSize = 0, l1Size = 0, l0cSize = 0;
};

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion{};
  uint64_t l1Size = 0, l0CSize = 0, ubSize = 0, l0ASize = 0, l0BSize = 0;
};

struct MatmulConfigParams {
  MatmulConfigParams(int32_t type = 1, bool caches_ub = false, ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse order = MatrixTraverse::NOSET, bool vector_nd2nz = false)
      : mmConfigType(type),
        enableL1CacheUB(caches_ub),
        scheduleType(schedule),
        traverse(order),
        enVecND2NZ(vector_nd2nz) {}

  int32_t mmConfigType;
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;
};

/// A call returns 0, or -1 if it refuses its arguments.
class MatmulApiTilingBase {
  using Request = ascsim::TilingRequest;

 public:
  explicit MatmulApiTilingBase(const PlatformInfo& platform) : platform_(platform) {
    request_.l0a_bytes = static_cast<int64_t>(platform.l0ASize);
    request_.l0b_bytes = static_cast<int64_t>(platform.l0BSize);
    SetBufferSpace();
  }
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform)
      : MatmulApiTilingBase(sizes_of(platform)) {}
  MatmulApiTilingBase() : MatmulApiTilingBase(*platform_ascendc::PlatformAscendCManager::GetInstance()) {}
  virtual ~MatmulApiTilingBase() = default;

  int32_t SetAType(TPosition position, CubeFormat format, DataType dtype, bool is_transposed = false) {
    return describe(request_.a, position, format, dtype, is_transposed);
  }
  int32_t SetBType(TPosition position, CubeFormat format, DataType dtype, bool is_transposed = false) {
    return describe(request_.b, position, format, dtype, is_transposed);
  }
  int32_t SetCType(TPosition position, CubeFormat format, DataType dtype) {
    return describe(request_.c, position, format, dtype, false);
  }
  int32_t SetBiasType(TPosition position, CubeFormat format, DataType dtype) {
    return describe(request_.bias, position, format, dtype, false);
  }
  // The search leaves room in L1 for the scales wherever they are, so these only check their arguments.
  int32_t SetScaleAType(TPosition position, CubeFormat format, bool /*is_transposed*/ = false) {
    return holds_scales(position) &&
                   (format == CubeFormat::ND || format == CubeFormat::NZ || format == CubeFormat::VECTOR)
               ? 0
               : -1;
  }
  int32_t SetScaleBType(TPosition position, CubeFormat format, bool /*is_transposed*/ = false) {
    return holds_scales(position) && (format == CubeFormat::ND || format == CubeFormat::NZ) ? 0 : -1;
  }
  int32_t EnableBias(bool has_bias = false) { return set(request_.has_bias, has_bias); }
  int32_t SetBias(bool has_bias = false) { return EnableBias(has_bias); }
  int32_t SetDequantType(DequantType type) { return set(request_.has_scales, type == DequantType::TENSOR); }
  int32_t SetSparse(bool is_sparse = false) { return set(request_.is_sparse, is_sparse); }

  /// -1 stands for the original size.
  int32_t SetShape(int32_t m, int32_t n, int32_t k) {
    request_.m.size = m;
    request_.n.size = n;
    request_.k.size = k;
    return result_.M > 0 || m < 1 || n < 1 || k < 1 ? 0 : SetOrgShape(m, n, k);
  }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
    result_.M = m;
    result_.N = n;
    result_.Ka = ka;
    result_.Kb = kb;
    return 0;
  }

  int32_t SetFixSplit(int32_t m = -1, int32_t n = -1, int32_t k = -1) {
    const auto fits = [](int32_t base, int64_t unit) { return base == -1 || (base > 0 && base % unit == 0); };
    if (!fits(m, 16) || !fits(n, 16) || !fits(k, request_.a.bits > 0 ? 256 / request_.a.bits : 1)) return -1;
    request_.m.base = m;
    request_.n.base = n;
    request_.k.base = k;
    return 0;
  }
  int32_t SetSplitRange(int32_t largest_m = -1, int32_t largest_n = -1, int32_t largest_k = -1, int32_t least_m = -1,
                        int32_t least_n = -1, int32_t least_k = -1) {
    set_axes(&Request::Axis::largest_base, largest_m, largest_n, largest_k);
    return set_axes(&Request::Axis::least_base, least_m, least_n, least_k);
  }

  /// -1 stands for all of that memory.
  int32_t SetBufferSpace(int32_t l1 = -1, int32_t l0c = -1, int32_t ub = -1, int32_t bias_table = -1) {
    if (l1 < -1 || l0c < -1 || ub < -1 || bias_table < -1) return -1;
    const auto within = [](int64_t asked, uint64_t all) {
      return asked >= 0 && asked < static_cast<int64_t>(all) ? asked : static_cast<int64_t>(all);
    };
    request_.l1_bytes = within(l1, platform_.l1Size);
    request_.l0c_bytes = within(l0c, platform_.l0CSize);
    request_.ub_bytes = within(ub, platform_.ubSize);
    request_.bias_table_bytes = within(bias_table, ascsim::bias_table_bytes(is_950()));
    return 0;
  }

  int32_t SetTraverse(MatrixTraverse order) { return set(request_.order, static_cast<int>(order) - 1); }
  /// HF32 changes no size.
  int32_t SetMadType(MatrixMadType type) {
    const bool is_mx = type == MatrixMadType::MXMODE;
    return is_mx && !is_950() ? -1 : set(request_.is_mx, is_mx);
  }
  /// The vendor's ignores it too.
  int32_t SetDoubleBuffer(bool /*a*/, bool /*b*/, bool /*c*/, bool /*bias*/, bool /*nd2nz*/ = true,
                          bool /*nz2nd*/ = true) {
    return 0;
  }
  /// Our tilings suit every config, so only the order and `N_BUFFER_33` count.
  void SetMatmulConfigParams(const MatmulConfigParams& params) {
    request_.holds_3x3 = params.scheduleType == ScheduleType::N_BUFFER_33;
    if (params.traverse != MatrixTraverse::NOSET) SetTraverse(params.traverse);
  }
  void SetMatmulConfigParams(int32_t type = 1, bool caches_ub = false,
                             ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse order = MatrixTraverse::NOSET, bool vector_nd2nz = false) {
    SetMatmulConfigParams(MatmulConfigParams(type, caches_ub, schedule, order, vector_nd2nz));
  }
  bool EnableL1BankConflictOptimise() const { return false; }

  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    TCubeTiling& t = result_;
    return set_layout({&t.ALayoutInfoB, &t.ALayoutInfoS, &t.ALayoutInfoN, &t.ALayoutInfoG, &t.ALayoutInfoD},
                      {b, s, n, g, d});
  }
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    TCubeTiling& t = result_;
    return set_layout({&t.BLayoutInfoB, &t.BLayoutInfoS, &t.BLayoutInfoN, &t.BLayoutInfoG, &t.BLayoutInfoD},
                      {b, s, n, g, d});
  }
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    TCubeTiling& t = result_;
    return set_layout({&t.CLayoutInfoB, &t.CLayoutInfoS1, &t.CLayoutInfoN, &t.CLayoutInfoG, &t.CLayoutInfoS2},
                      {b, s, n, g, d});
  }
  int32_t SetBatchInfoForNormal(int32_t of_a, int32_t of_b, int32_t m, int32_t n, int32_t k) {
    const int32_t status =
        SetALayout(of_a, m, 1, 1, k) | SetBLayout(of_b, n, 1, 1, k) | SetCLayout(of_a > of_b ? of_a : of_b, m, 1, 1, n);
    has_layouts_ = false;
    return status;
  }
  int32_t SetBatchNum(int32_t count) { return set(result_.BatchNum, count); }

  /// Returns -1, and prints why, if there is no tiling.
  int64_t GetTiling(TCubeTiling& tiling, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    Request request = request_;
    if (request.m.size == -1) request.m.size = result_.M;
    if (request.n.size == -1) request.n.size = result_.N;
    if (request.k.size == -1) request.k.size = result_.Ka < result_.Kb ? result_.Ka : result_.Kb;
    if (has_layouts_ || request.a.is_in_l1 || request.b.is_in_l1) request.batch_in_l1 = result_.BatchNum;
    if (!ascsim::search_tiling(request, result_, file, line)) return -1;
    solved_ = request;
    tiling = result_;
    return 0;
  }
  int32_t GetBaseM() const { return result_.baseM; }
  int32_t GetBaseN() const { return result_.baseN; }
  int32_t GetBaseK() const { return result_.baseK; }

 protected:
  template <class Field>
  static int32_t set(Field& field, Field value) {
    field = value;
    return 0;
  }

  int32_t set_axes(int64_t Request::Axis::* field, int32_t m, int32_t n, int32_t k) {
    request_.m.*field = m;
    request_.n.*field = n;
    request_.k.*field = k;
    return 0;
  }

  int32_t get_grid(int32_t& cores, int32_t& along_m, int32_t& along_n) const {
    if (result_.usedCoreNum == 0) return -1;
    cores = result_.usedCoreNum;
    along_m = static_cast<int32_t>((solved_.m.size - 1) / result_.singleCoreM + 1);
    along_n = static_cast<int32_t>((solved_.n.size - 1) / result_.singleCoreN + 1);
    return 0;
  }

  Request request_ = whole_request(), solved_;
  TCubeTiling result_;

 private:
  static Request whole_request() {
    Request request;
    request.m.size = request.n.size = request.k.size = -1;
    return request;
  }

  static PlatformInfo sizes_of(const platform_ascendc::PlatformAscendC& platform) {
    using platform_ascendc::CoreMemType;
    PlatformInfo info;
    info.socVersion = platform.GetSocVersion();
    platform.GetCoreMemSize(CoreMemType::L1, info.l1Size);
    platform.GetCoreMemSize(CoreMemType::L0_C, info.l0CSize);
    platform.GetCoreMemSize(CoreMemType::UB, info.ubSize);
    platform.GetCoreMemSize(CoreMemType::L0_A, info.l0ASize);
    platform.GetCoreMemSize(CoreMemType::L0_B, info.l0BSize);
    return info;
  }

  bool is_950() const { return platform_.socVersion == platform_ascendc::SocVersion::ASCEND950; }

  bool holds_scales(TPosition position) const {
    return is_950() && (position == TPosition::GM || position == TPosition::VECOUT || position == TPosition::TSCM);
  }

  int64_t bits_of(DataType dtype) const {
    using D = DataType;
    if (dtype == D::DT_HIFLOAT8 || dtype == D::DT_FLOAT8_E4M3FN || dtype == D::DT_FLOAT8_E5M2) return is_950() ? 8 : 0;
    if (dtype == D::DT_FLOAT4_E2M1 || dtype == D::DT_FLOAT4_E1M2) return is_950() ? 4 : 0;
    if (dtype == D::DT_FLOAT || dtype == D::DT_INT32) return 32;
    if (dtype == D::DT_FLOAT16 || dtype == D::DT_BF16 || dtype == D::DT_BFLOAT16) return 16;
    return dtype == D::DT_INT8 || dtype == D::DT_UINT8 ? 8 : dtype == D::DT_INT4 ? 4 : 0;
  }

  int32_t describe(Request::Matrix& matrix, TPosition position, CubeFormat format, DataType dtype,
                   bool is_transposed) const {
    matrix.bits = bits_of(dtype);
    matrix.is_transposed = is_transposed != (format == CubeFormat::COLUMN_MAJOR);
    matrix.is_in_l1 = position == TPosition::TSCM || position == TPosition::A1 || position == TPosition::B1;
    matrix.is_in_ub = position >= TPosition::VECIN && position <= TPosition::VECCALC;
    return 0;
  }

  int32_t set_layout(int32_t* const (&fields)[5], const int32_t (&axes)[5]) {
    for (int axis = 0; axis < 5; ++axis) *fields[axis] = axes[axis];
    has_layouts_ = true;
    return 0;
  }

  PlatformInfo platform_;
  bool has_layouts_ = false;
};

/// For one core, whose shape `SetShape` gives.
class MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

/// `SetShape` gives the whole product, which it divides among the cores.
class MultiCoreMatmulTiling : public MatmulApiTilingBase {
  using Axis = ascsim::TilingRequest::Axis;

 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t cores) { return set<int64_t>(request_.cores, cores); }
  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1) { return set_axes(&Axis::single, m, n, k); }
  int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k) { return set_axes(&Axis::single_multiple, m, n, k); }
  int32_t SetSingleRange(int32_t largest_m = -1, int32_t largest_n = -1, int32_t largest_k = -1, int32_t least_m = -1,
                         int32_t least_n = -1, int32_t least_k = -1) {
    set_axes(&Axis::largest_single, largest_m, largest_n, largest_k);
    return set_axes(&Axis::least_single, least_m, least_n, least_k);
  }
  void EnableMultiCoreSplitK(bool splits) { request_.splits_k = splits; }
  void SetSplitK(bool splits) { EnableMultiCoreSplitK(splits); }

  int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
    m = result_.singleCoreM;
    n = result_.singleCoreN;
    k = result_.singleCoreK;
    return result_.usedCoreNum > 0 ? 0 : -1;
  }
  int32_t GetCoreNum(int32_t& cores, int32_t& along_m, int32_t& along_n) const {
    return get_grid(cores, along_m, along_n);
  }
};

/// For one core, which multiplies a batch of matrices of that shape.
class BatchMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1) {
    return set_axes(&ascsim::TilingRequest::Axis::single, m, n, k);
  }
  int32_t GetCoreNum(int32_t& cores, int32_t& along_m, int32_t& along_n, int32_t& batches_m, int32_t& batches_n) const {
    batches_m = batches_n = 1;
    return get_grid(cores, along_m, along_n);
  }
};

}  // namespace matmul_tiling

inline int32_t MatmulGetTmpBufSize(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  sizes.ubSize = tiling.shareUbSize;
  sizes.l1Size = tiling.shareL1Size;
  sizes.l0cSize = tiling.shareL0CSize;
  return 0;
}

// The vendor has a name for each class, and for each of its two structs.
static constexpr auto &MatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize, &MultiCoreMatmulGetTmpBufSize = MatmulGetTmpBufSize,
                      &MultiCoreMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize,
                      &BatchMatmulGetTmpBufSize = MatmulGetTmpBufSize,
                      &BatchMatmulGetTmpBufSizeV2 = MatmulGetTmpBufSize;
