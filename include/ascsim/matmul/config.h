#pragma once

// `MatmulConfig` and the functions that make one. The vendor has them in the global namespace.

#include <cstdint>

enum class CubeFormat { ND, NZ, ZN, ZZ, NN, ND_ALIGN, SCALAR, VECTOR, COLUMN_MAJOR, ROW_MAJOR = ND };
enum class LayoutMode { NONE, BSNGD, SBNGD, BNGS1S2, NORMAL };
enum class BatchMode { NONE, BATCH_LESS_THAN_L1, BATCH_LARGE_THAN_L1, SINGLE_LARGE_THAN_L1 };
enum BatchOutMode { SINGLE_BATCH, MULTI_BATCH, DYNAMIC };
enum class IterateOrder { ORDER_M, ORDER_N, UNDEF };
enum class ScheduleType { INNER_PRODUCT, OUTER_PRODUCT };
enum class MatmulConfigMode { CONFIG_NORM, CONFIG_MDL, CONFIG_SPECIALMDL, CONFIG_IBSHARE };

enum IterateMode : uint8_t {
  ITERATE_MODE_NORMAL = 1,
  ITERATE_MODE_ALL = 2,
  ITERATE_MODE_BATCH = 4,
  ITERATE_MODE_N_BATCH = 8,
  ITERATE_MODE_DEFAULT = 255,
};

/// Kernels also fill it by position, so the order is the vendor's.
struct MatmulConfig {
  bool doNorm = false, doBasicBlock = false, doMultiDataLoad = false;
  uint32_t basicM = 0, basicN = 0, basicK = 0;
  bool intrinsicsCheck = false, isNBatch = false, enVecND2NZ = false, doSpecialBasicBlock = false;
  uint32_t doMTE2Preload = 0, singleCoreM = 0, singleCoreN = 0, singleCoreK = 0;
  uint32_t stepM = 0, stepN = 0, baseMN = 0, singleCoreMN = 0;
  bool enUnitFlag = true, isPerTensor = false, hasAntiQuantOffset = false, doIBShareNorm = false, doSpecialMDL = false;
  bool enableInit = true;
  BatchMode batchMode = BatchMode::NONE;
  bool enableEnd = true, enableGetTensorC = true, enableSetOrgShape = true, enableSetBias = true, enableSetTail = true;
  bool enableQuantVector = true, enableSetDefineData = true;
  uint8_t iterateMode = ITERATE_MODE_DEFAULT;
  bool enableReuse = true, enableUBReuse = false, enableL1CacheUB = false, intraBlockPartSum = false;
  IterateOrder iterateOrder = IterateOrder::UNDEF;
  ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
  bool enableDoubleCache = false, isBiasBatch = true, enableStaticPadZeros = false, isPartialOutput = false;
  bool enableMixDualMaster = false, isA2B2Shared = false, isEnableChannelSplit = false, enableKdimReorderLoad = false;
  bool isCO1Shared = false;
  uint32_t sharedCO1BufferSize = 64 << 10;
  BatchOutMode bmmOutMode = SINGLE_BATCH;
  bool enableL1BankConflictOptimise = false, enableRelu = false;
};

constexpr MatmulConfig GetNormalConfig(bool long_rows = false, bool n_batch = false, bool vector_nd2nz = false,
                                       BatchMode batch_mode = BatchMode::BATCH_LESS_THAN_L1, bool reuses_message = true,
                                       IterateOrder order = IterateOrder::UNDEF,
                                       ScheduleType schedule = ScheduleType::INNER_PRODUCT, bool unit_flag = true,
                                       bool dual_master = false, BatchOutMode batch_output = SINGLE_BATCH) {
  return {.doNorm = true,
          .intrinsicsCheck = long_rows,
          .isNBatch = n_batch,
          .enVecND2NZ = vector_nd2nz,
          .enUnitFlag = unit_flag,
          .batchMode = batch_mode,
          .enableReuse = reuses_message,
          .iterateOrder = order,
          .scheduleType = schedule,
          .enableMixDualMaster = dual_master,
          .bmmOutMode = batch_output};
}

constexpr MatmulConfig GetMDLConfig(bool long_rows = false, bool n_batch = false, uint32_t preload = 0,
                                    bool vector_nd2nz = false, bool per_tensor = false, bool has_offset = false,
                                    bool unit_flag = false, bool reuses_message = true, bool reuses_ub = true,
                                    bool caches_ub = false, bool dual_master = false, bool reorders_k = false,
                                    bool spreads_banks = false) {
  return {.doMultiDataLoad = true,
          .intrinsicsCheck = long_rows,
          .isNBatch = n_batch,
          .enVecND2NZ = vector_nd2nz,
          .doMTE2Preload = preload,
          .enUnitFlag = unit_flag,
          .isPerTensor = per_tensor,
          .hasAntiQuantOffset = has_offset,
          .enableReuse = reuses_message,
          .enableUBReuse = reuses_ub,
          .enableL1CacheUB = caches_ub,
          .enableMixDualMaster = dual_master,
          .enableKdimReorderLoad = reorders_k,
          .enableL1BankConflictOptimise = spreads_banks};
}

constexpr MatmulConfig GetSpecialMDLConfig(bool long_rows = false, bool n_batch = false, uint32_t preload = 0,
                                           bool vector_nd2nz = false, bool per_tensor = false,
                                           bool has_offset = false) {
  MatmulConfig config = GetMDLConfig(long_rows, n_batch, preload, vector_nd2nz, per_tensor, has_offset);
  config.doMultiDataLoad = false;
  config.doSpecialMDL = true;
  return config;
}

constexpr MatmulConfig GetBasicConfig(uint32_t m, uint32_t n, uint32_t k, bool long_rows = false, bool n_batch = false,
                                      BatchMode batch_mode = BatchMode::BATCH_LESS_THAN_L1) {
  return {.doBasicBlock = true,
          .basicM = m,
          .basicN = n,
          .basicK = k,
          .intrinsicsCheck = long_rows,
          .isNBatch = n_batch,
          .enUnitFlag = false,
          .batchMode = batch_mode};
}

constexpr MatmulConfig GetIBShareNormConfig(bool long_rows = false, bool n_batch = false, bool vector_nd2nz = false,
                                            BatchMode batch_mode = BatchMode::BATCH_LESS_THAN_L1,
                                            bool double_cache = false, bool unit_flag = true) {
  return {.intrinsicsCheck = long_rows,
          .isNBatch = n_batch,
          .enVecND2NZ = vector_nd2nz,
          .enUnitFlag = unit_flag,
          .doIBShareNorm = true,
          .batchMode = batch_mode,
          .enableDoubleCache = double_cache};
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig(), CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig(), MM_CFG_BB = GetBasicConfig(128, 128, 128);

// The parts that `GetMMConfig` takes.

struct MatmulShapeParams {
  uint32_t singleCoreM = 0, singleCoreN = 0, singleCoreK = 0, basicM = 0, basicN = 0, basicK = 0;

  constexpr void apply_to(MatmulConfig& config) const {
    config.singleCoreM = singleCoreM;
    config.singleCoreN = singleCoreN;
    config.singleCoreK = singleCoreK;
    config.basicM = basicM;
    config.basicN = basicN;
    config.basicK = basicK;
  }
};

struct MatmulQuantParams {
  bool isPerTensor = false, hasAntiQuantOffset = false;

  constexpr void apply_to(MatmulConfig& config) const {
    config.isPerTensor = isPerTensor;
    config.hasAntiQuantOffset = hasAntiQuantOffset;
  }
};

struct MatmulBatchParams {
  bool isNBatch = false;
  BatchMode batchMode = BatchMode::NONE;
  bool isBiasBatch = true;
  BatchOutMode bmmOutMode = SINGLE_BATCH;

  constexpr void apply_to(MatmulConfig& config) const {
    config.isNBatch = isNBatch;
    config.batchMode = batchMode;
    config.isBiasBatch = isBiasBatch;
    config.bmmOutMode = bmmOutMode;
  }
};

struct MatmulFuncParams {
  bool intrinsicsCheck = false, enVecND2NZ = false, enableDoubleCache = false, enableL1CacheUB = false;
  uint32_t doMTE2Preload = 0;
  IterateOrder iterateOrder = IterateOrder::ORDER_M;
  ScheduleType scheduleType = ScheduleType::INNER_PRODUCT;
  bool enableReuse = true, enableUBReuse = false, isPartialOutput = false, isA2B2Shared = false;
  bool isEnableChannelSplit = false, enableKdimReorderLoad = false, enableL1BankConflictOptimise = false;
  bool enableRelu = false;

  constexpr void apply_to(MatmulConfig& config) const {
    config.intrinsicsCheck = intrinsicsCheck;
    config.enVecND2NZ = enVecND2NZ;
    config.enableDoubleCache = enableDoubleCache;
    config.enableL1CacheUB = enableL1CacheUB;
    config.doMTE2Preload = doMTE2Preload;
    config.iterateOrder = iterateOrder;
    config.scheduleType = scheduleType;
    config.enableReuse = enableReuse;
    config.enableUBReuse = enableUBReuse;
    config.isPartialOutput = isPartialOutput;
    config.isA2B2Shared = isA2B2Shared;
    config.isEnableChannelSplit = isEnableChannelSplit;
    config.enableKdimReorderLoad = enableKdimReorderLoad;
    config.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
    config.enableRelu = enableRelu;
  }
};

struct MatmulBiasParams {
  bool enableSetBias = true;

  constexpr void apply_to(MatmulConfig& config) const { config.enableSetBias = enableSetBias; }
};

template <MatmulConfigMode kMode, class... Parts>
constexpr MatmulConfig GetMMConfig(const Parts&... parts) {
  constexpr MatmulConfig kStarts[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM};
  MatmulConfig config = kStarts[static_cast<int>(kMode)];
  (parts.apply_to(config), ...);
  return config;
}
