#pragma once

// Written by scripts/generate_wrappers.py from include/ascsim/lib/contracts/. Do not edit.
//
// The host's functions that size the scratch of the library's routines and fill their tilings. A project may compile
// its host code as C++11, so they are defined in the engine.

#include "ascsim/lib/host_types.h"

// clang-format off
namespace AscendC {

// From the rows of src/base/vector_op.h

constexpr ascsim::tiling::SizeFunction GetAcosMaxMinTmpSize{"Acos"};
constexpr ascsim::tiling::FactorFunction GetAcosTmpBufferFactorSize{"Acos"};
constexpr ascsim::tiling::SizeFunction GetAcoshMaxMinTmpSize{"Acosh"};
constexpr ascsim::tiling::FactorFunction GetAcoshTmpBufferFactorSize{"Acosh"};
constexpr ascsim::tiling::SizeFunction GetAsinMaxMinTmpSize{"Asin"};
constexpr ascsim::tiling::FactorFunction GetAsinTmpBufferFactorSize{"Asin"};
constexpr ascsim::tiling::SizeFunction GetAsinhMaxMinTmpSize{"Asinh"};
constexpr ascsim::tiling::FactorFunction GetAsinhTmpBufferFactorSize{"Asinh"};
constexpr ascsim::tiling::SizeFunction GetAtanMaxMinTmpSize{"Atan"};
constexpr ascsim::tiling::FactorFunction GetAtanTmpBufferFactorSize{"Atan"};
constexpr ascsim::tiling::SizeFunction GetAtanhMaxMinTmpSize{"Atanh"};
constexpr ascsim::tiling::FactorFunction GetAtanhTmpBufferFactorSize{"Atanh"};
constexpr ascsim::tiling::SizeFunction GetCeilMaxMinTmpSize{"Ceil"};
constexpr ascsim::tiling::FactorFunction GetCeilTmpBufferFactorSize{"Ceil"};
constexpr ascsim::tiling::SizeFunction GetCoshMaxMinTmpSize{"Cosh"};
constexpr ascsim::tiling::FactorFunction GetCoshTmpBufferFactorSize{"Cosh"};
constexpr ascsim::tiling::SizeFunction GetDigammaMaxMinTmpSize{"Digamma"};
constexpr ascsim::tiling::FactorFunction GetDigammaTmpBufferFactorSize{"Digamma"};
constexpr ascsim::tiling::SizeFunction GetErfMaxMinTmpSize{"Erf"};
constexpr ascsim::tiling::FactorFunction GetErfTmpBufferFactorSize{"Erf"};
constexpr ascsim::tiling::SizeFunction GetErfcMaxMinTmpSize{"Erfc"};
constexpr ascsim::tiling::FactorFunction GetErfcTmpBufferFactorSize{"Erfc"};
constexpr ascsim::tiling::SizeFunction GetFloorMaxMinTmpSize{"Floor"};
constexpr ascsim::tiling::FactorFunction GetFloorTmpBufferFactorSize{"Floor"};
constexpr ascsim::tiling::SizeFunction GetFmodMaxMinTmpSize{"Fmod"};
constexpr ascsim::tiling::FactorFunction GetFmodTmpBufferFactorSize{"Fmod"};
constexpr ascsim::tiling::SizeFunction GetFracMaxMinTmpSize{"Frac"};
constexpr ascsim::tiling::FactorFunction GetFracTmpBufferFactorSize{"Frac"};
constexpr ascsim::tiling::SizeFunction GetGeGLUMaxMinTmpSize{"GeGLU"};
constexpr ascsim::tiling::FactorFunction GetGeGLUTmpBufferFactorSize{"GeGLU"};
constexpr ascsim::tiling::SizeFunction GetHypotMaxMinTmpSize{"Hypot"};
constexpr ascsim::tiling::FactorFunction GetHypotTmpBufferFactorSize{"Hypot"};
constexpr ascsim::tiling::SizeFunction GetLgammaMaxMinTmpSize{"Lgamma"};
constexpr ascsim::tiling::FactorFunction GetLgammaTmpBufferFactorSize{"Lgamma"};
constexpr ascsim::tiling::SizeFunction GetLog10MaxMinTmpSize{"Log10"};
constexpr ascsim::tiling::FactorFunction GetLog10TmpBufferFactorSize{"Log10"};
constexpr ascsim::tiling::SizeFunction GetLog2MaxMinTmpSize{"Log2"};
constexpr ascsim::tiling::FactorFunction GetLog2TmpBufferFactorSize{"Log2"};
constexpr ascsim::tiling::SizeFunction GetSignMaxMinTmpSize{"Sign"};
constexpr ascsim::tiling::FactorFunction GetSignTmpBufferFactorSize{"Sign"};
constexpr ascsim::tiling::SizeFunction GetSinhMaxMinTmpSize{"Sinh"};
constexpr ascsim::tiling::FactorFunction GetSinhTmpBufferFactorSize{"Sinh"};
constexpr ascsim::tiling::SizeFunction GetTanMaxMinTmpSize{"Tan"};
constexpr ascsim::tiling::FactorFunction GetTanTmpBufferFactorSize{"Tan"};
constexpr ascsim::tiling::SizeFunction GetTanhMaxMinTmpSize{"Tanh"};
constexpr ascsim::tiling::FactorFunction GetTanhTmpBufferFactorSize{"Tanh"};
constexpr ascsim::tiling::SizeFunction GetTruncMaxMinTmpSize{"Trunc"};
constexpr ascsim::tiling::FactorFunction GetTruncTmpBufferFactorSize{"Trunc"};
constexpr ascsim::tiling::SizeFunction GetXorMaxMinTmpSize{"Xor"};
constexpr ascsim::tiling::FactorFunction GetXorTmpBufferFactorSize{"Xor"};

// From contracts/arange.h

void GetArangeMaxMinTmpSize(uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
void GetArithProgressionMaxMinTmpSize(uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});

// From contracts/filter.h

void GetDropOutMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                             uint32_t& min, ascsim::tiling::Call call = {});
uint32_t GetDropOutMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source,
                              ascsim::tiling::Call call = {});
uint32_t GetDropOutMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source,
                              ascsim::tiling::Call call = {});
/// The operand that is a scalar has the shape {1}.
void GetSelectMaxMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                            uint32_t mask_size, bool reuses_mask, uint32_t& max, uint32_t& min,
                            ascsim::tiling::Call call = {});
uint32_t GetSelectMaxTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                             uint32_t mask_size, bool reuses_mask, ascsim::tiling::Call call = {});
uint32_t GetSelectMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                             uint32_t mask_size, bool reuses_mask, ascsim::tiling::Call call = {});
void GetSelectWithBytesMaskMaxMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                         const TensorShape& mask, uint32_t mask_size, bool reuses_mask, uint32_t& max,
                                         uint32_t& min, ascsim::tiling::Call call = {});
uint32_t GetSelectWithBytesMaskMaxTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                          const TensorShape& mask, uint32_t mask_size, bool reuses_mask,
                                          ascsim::tiling::Call call = {});
uint32_t GetSelectWithBytesMaskMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                          const TensorShape& mask, uint32_t mask_size, bool reuses_mask,
                                          ascsim::tiling::Call call = {});
constexpr ascsim::tiling::SizeFunction GetClampMaxMinTmpSize{"Clamp"};
constexpr ascsim::tiling::FactorFunction GetClampTmpBufferFactorSize{"Clamp"};

// From contracts/logic.h

constexpr ascsim::tiling::PlatformSizeFunction GetBitwiseAndMaxMinTmpSize{"BitwiseAnd"};
constexpr ascsim::tiling::PlatformFactorFunction GetBitwiseAndTmpBufferFactorSize{"BitwiseAnd"};
constexpr ascsim::tiling::PlatformSizeFunction GetBitwiseNotMaxMinTmpSize{"BitwiseNot"};
constexpr ascsim::tiling::PlatformFactorFunction GetBitwiseNotTmpBufferFactorSize{"BitwiseNot"};
constexpr ascsim::tiling::PlatformSizeFunction GetBitwiseOrMaxMinTmpSize{"BitwiseOr"};
constexpr ascsim::tiling::PlatformFactorFunction GetBitwiseOrTmpBufferFactorSize{"BitwiseOr"};
constexpr ascsim::tiling::PlatformSizeFunction GetBitwiseXorMaxMinTmpSize{"BitwiseXor"};
constexpr ascsim::tiling::PlatformFactorFunction GetBitwiseXorTmpBufferFactorSize{"BitwiseXor"};
constexpr ascsim::tiling::PlatformSizeFunction GetIsInfMaxMinTmpSize{"IsInf"};
constexpr ascsim::tiling::PlatformFactorFunction GetIsInfTmpBufferFactorSize{"IsInf"};
constexpr ascsim::tiling::PlatformSizeFunction GetIsNanMaxMinTmpSize{"IsNan"};
constexpr ascsim::tiling::PlatformFactorFunction GetIsNanTmpBufferFactorSize{"IsNan"};
constexpr ascsim::tiling::PlatformSizeFunction GetLogicalAndMaxMinTmpSize{"LogicalAnd"};
constexpr ascsim::tiling::PlatformFactorFunction GetLogicalAndTmpBufferFactorSize{"LogicalAnd"};
constexpr ascsim::tiling::PlatformSizeFunction GetLogicalAndsMaxMinTmpSize{"LogicalAnds"};
constexpr ascsim::tiling::PlatformFactorFunction GetLogicalAndsTmpBufferFactorSize{"LogicalAnds"};
constexpr ascsim::tiling::PlatformSizeFunction GetLogicalNotMaxMinTmpSize{"LogicalNot"};
constexpr ascsim::tiling::PlatformFactorFunction GetLogicalNotTmpBufferFactorSize{"LogicalNot"};
constexpr ascsim::tiling::PlatformSizeFunction GetLogicalOrMaxMinTmpSize{"LogicalOr"};
constexpr ascsim::tiling::PlatformFactorFunction GetLogicalOrTmpBufferFactorSize{"LogicalOr"};
constexpr ascsim::tiling::PlatformSizeFunction GetLogicalOrsMaxMinTmpSize{"LogicalOrs"};
constexpr ascsim::tiling::PlatformFactorFunction GetLogicalOrsTmpBufferFactorSize{"LogicalOrs"};
constexpr ascsim::tiling::PlatformSizeFunction GetLogicalXorMaxMinTmpSize{"LogicalXor"};
constexpr ascsim::tiling::PlatformFactorFunction GetLogicalXorTmpBufferFactorSize{"LogicalXor"};
constexpr ascsim::tiling::PlatformSizeFunction GetWhereMaxMinTmpSize{"Where"};
constexpr ascsim::tiling::PlatformFactorFunction GetWhereTmpBufferFactorSize{"Where"};

// From contracts/math.h

void GetSinMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         ascsim::tiling::Call call = {});
void GetSinMaxMinTmpSize(const SinConfig& config, const TensorShape& shape, uint32_t type_size, bool reuses_source,
                         uint32_t& max, uint32_t& min);
void GetSinTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra, ascsim::tiling::Call call = {});
void GetSinTmpBufferFactorSize(const SinConfig& config, uint32_t type_size, uint32_t& factor, uint32_t& extra);
void GetCosMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         ascsim::tiling::Call call = {});
void GetCosMaxMinTmpSize(const CosConfig& config, const TensorShape& shape, uint32_t type_size, bool reuses_source,
                         uint32_t& max, uint32_t& min);
void GetCosTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra, ascsim::tiling::Call call = {});
void GetCosTmpBufferFactorSize(const CosConfig& config, uint32_t type_size, uint32_t& factor, uint32_t& extra);
bool GetExpMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         ascsim::tiling::Call call = {});
void GetGeluMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                          ascsim::tiling::Call call = {});
uint32_t GetGeluMaxTmpSize(const TensorShape& shape, uint32_t type_size, ascsim::tiling::Call call = {});
uint32_t GetGeluMinTmpSize(const TensorShape& shape, uint32_t type_size, ascsim::tiling::Call call = {});
void GetSwiGLUMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                            bool reuses_source = false, ascsim::tiling::Call call = {});
void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer, uint32_t type_size,
                                 uint32_t& factor, uint32_t& extra, ascsim::tiling::Call call = {});
/// An operand that is a scalar has the shape {1}.
void GetPowerMaxMinTmpSize(const TensorShape& base, const TensorShape& exponent, bool is_integer, uint32_t type_size,
                           bool reuses_source, uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
constexpr ascsim::tiling::SizeFunction GetAxpyMaxMinTmpSize{"Axpy"};
constexpr ascsim::tiling::FactorFunction GetAxpyTmpBufferFactorSize{"Axpy"};
constexpr ascsim::tiling::SizeFunction GetLogMaxMinTmpSize{"Log"};
constexpr ascsim::tiling::FactorFunction GetLogTmpBufferFactorSize{"Log"};
constexpr ascsim::tiling::SizeFunction GetReGluMaxMinTmpSize{"ReGlu"};
constexpr ascsim::tiling::SizeFunction GetSigmoidMaxMinTmpSize{"Sigmoid"};
constexpr ascsim::tiling::SizeFunction GetSiluTmpSize{"Silu"};
constexpr ascsim::tiling::SizeFunction GetSwishTmpSize{"Swish"};
constexpr ascsim::tiling::FactorFunction GetExpTmpBufferFactorSize{"Exp"};
constexpr ascsim::tiling::FactorFunction GetSwiGLUTmpBufferFactorSize{"SwiGLU"};
constexpr ascsim::tiling::PlatformSizeFunction GetFmaMaxMinTmpSize{"Fma"};
constexpr ascsim::tiling::PlatformFactorFunction GetFmaTmpBufferFactorSize{"Fma"};
constexpr ascsim::tiling::PlatformSizeFunction GetRintMaxMinTmpSize{"Rint"};
constexpr ascsim::tiling::PlatformFactorFunction GetRintTmpBufferFactorSize{"Rint"};
constexpr ascsim::tiling::PlatformSizeFunction GetRoundMaxMinTmpSize{"Round"};
constexpr ascsim::tiling::PlatformFactorFunction GetRoundTmpBufferFactorSize{"Round"};
constexpr ascsim::tiling::PlatformSizeFunction GetSinCosMaxMinTmpSize{"SinCos"};
constexpr ascsim::tiling::PlatformFactorFunction GetSinCosTmpBufferFactorSize{"SinCos"};

// From contracts/norm.h

bool GetRmsNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                             bool is_basic_block = false, ascsim::tiling::Call call = {});
bool GetRmsNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                          uint32_t type_size, tiling::RmsNormTiling& tiling, bool is_basic_block = false);
/// The shape is [B, S, H], and may have the H without padding as a fourth size.
void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                               uint32_t& min, ascsim::tiling::Call call = {});
void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, bool reuses_source,
                              tiling::LayerNormTiling& tiling, ascsim::tiling::Call call = {});
void GetLayerNormNDTillingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, bool reuses_source,
                               tiling::LayerNormTiling& tiling, ascsim::tiling::Call call = {});
void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, bool gives_rstd,
                               bool gives_only_output, uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, bool reuses_source,
                              bool gives_rstd, tiling::LayerNormSeparateTiling& tiling, ascsim::tiling::Call call = {});
void GetNormalizeMaxMinTmpSize(const TensorShape& shape, uint32_t weight_size, uint32_t type_size, bool reuses_source,
                               bool gives_rstd, bool gives_only_output, uint32_t& max, uint32_t& min,
                               ascsim::tiling::Call call = {});
bool GetDeepNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, bool is_basic_block,
                              uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
bool GetDeepNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                           uint32_t type_size, bool reuses_source, bool is_basic_block, tiling::DeepNormTiling& tiling,
                           ascsim::tiling::Call call = {});
bool GetBatchNormMaxMinTmpSize(const TensorShape& padded, const TensorShape& original, uint32_t type_size,
                               bool reuses_source, uint32_t& max, uint32_t& min, bool is_basic_block = false,
                               ascsim::tiling::Call call = {});
bool GetBatchNormNDTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                              uint32_t type_size, bool reuses_source, tiling::BatchNormTiling& tiling,
                              bool is_basic_block = false, ascsim::tiling::Call call = {});
void GetGroupNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t groups,
                               uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
void GetGroupNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, bool reuses_source,
                              uint32_t groups, tiling::GroupNormTiling& tiling, ascsim::tiling::Call call = {});
void GetLayerNormGradMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                   uint32_t& min, ascsim::tiling::Call call = {});
void GetLayerNormGradNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                  bool reuses_source, tiling::LayerNormGradTiling& tiling,
                                  ascsim::tiling::Call call = {});
void GetLayerNormGradBetaMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                       uint32_t& min, ascsim::tiling::Call call = {});
void GetLayerNormGradBetaNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                      bool reuses_source, tiling::LayerNormGradBetaTiling& tiling,
                                      ascsim::tiling::Call call = {});
void GetWelfordUpdateMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                   bool reuses_source, bool is_in_place, uint32_t& max, uint32_t& min,
                                   ascsim::tiling::Call call = {});
void GetWelfordFinalizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                     uint32_t& min, ascsim::tiling::Call call = {});

// From contracts/quantization.h

void GetAscendQuantMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                 ascsim::tiling::Call call = {});
void GetAscendQuantTmpBufferFactorSize(uint32_t& factor, uint32_t& extra);
void GetAscendDequantMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                   ascsim::tiling::Call call = {});
void GetAscendDequantTmpBufferFactorSize(const TensorShape& shape, uint32_t& factor, uint32_t& extra);
void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                     TensorDataType from, TensorDataType to, uint32_t& max, uint32_t& min,
                                     ascsim::tiling::Call call = {});
uint32_t GetAscendAntiQuantMaxTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                      TensorDataType from, TensorDataType to, ascsim::tiling::Call call = {});
uint32_t GetAscendAntiQuantMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                      TensorDataType from, TensorDataType to, ascsim::tiling::Call call = {});
void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                           TensorDataType from, TensorDataType to, uint32_t& factor, uint32_t& extra,
                                           ascsim::tiling::Call call = {});
void GetQuantizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                              ascsim::tiling::Call call = {});
void GetQuantizeTmpBufferFactorSize(uint32_t& factor, uint32_t& extra);
void GetDequantizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                ascsim::tiling::Call call = {});
void GetDequantizeTmpBufferFactorSize(const TensorShape& shape, uint32_t& factor, uint32_t& extra);
void GetAntiQuantizeMaxMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                  TensorDataType from, TensorDataType to, uint32_t& max, uint32_t& min,
                                  ascsim::tiling::Call call = {});
void GetAntiQuantizeTmpBufferFactorSize(const TensorShape& shape, const TensorShape& scales, TensorDataType from,
                                        TensorDataType to, uint32_t& factor, uint32_t& extra,
                                        ascsim::tiling::Call call = {});

// From contracts/reduce.h

void GetReduceXorSumMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                  uint32_t& min, ascsim::tiling::Call call = {});
void GetSumMaxMinTmpSize(uint32_t columns, uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                         ascsim::tiling::Call call = {});
void GetMeanMaxMinTmpSize(uint32_t columns, uint32_t type_size, uint32_t sum_size, bool reuses_source, uint32_t& max,
                          uint32_t& min, ascsim::tiling::Call call = {});
void GetMeanTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra);
void GetCumSumMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool last_axis, bool reuses_source,
                            uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
constexpr ascsim::tiling::ReductionSizeFunction GetReduceAllMaxMinTmpSize{"ReduceAll"};
constexpr ascsim::tiling::ReductionSizeFunction GetReduceAnyMaxMinTmpSize{"ReduceAny"};
constexpr ascsim::tiling::ReductionSizeFunction GetReduceMaxMaxMinTmpSize{"ReduceMax"};
constexpr ascsim::tiling::ReductionSizeFunction GetReduceMeanMaxMinTmpSize{"ReduceMean"};
constexpr ascsim::tiling::ReductionSizeFunction GetReduceMinMaxMinTmpSize{"ReduceMin"};
constexpr ascsim::tiling::ReductionSizeFunction GetReduceProdMaxMinTmpSize{"ReduceProd"};
constexpr ascsim::tiling::ReductionSizeFunction GetReduceSumMaxMinTmpSize{"ReduceSum"};

// From contracts/softmax.h

uint32_t GetSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source,
                              ascsim::tiling::Call call = {});
uint32_t GetSoftMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source,
                              ascsim::tiling::Call call = {});
void SoftMaxTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes,
                       tiling::SoftMaxTiling& tiling, ascsim::tiling::Call call = {});
bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling& tiling, uint32_t type_size = 2);
uint32_t GetLogSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source,
                                 ascsim::tiling::Call call = {});
uint32_t GetLogSoftMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source,
                                 ascsim::tiling::Call call = {});
void LogSoftMaxTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes,
                          tiling::LogSoftMaxTiling& tiling, ascsim::tiling::Call call = {});
uint32_t GetSoftMaxGradMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool is_front, bool reuses_source,
                                  ascsim::tiling::Call call = {});
uint32_t GetSoftMaxGradMinTmpSize(const TensorShape& shape, uint32_t type_size, bool is_front, bool reuses_source,
                                  ascsim::tiling::Call call = {});
void SoftMaxGradTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes,
                           tiling::SoftMaxTiling& tiling, bool is_front = false, ascsim::tiling::Call call = {});
uint32_t GetSoftMaxFlashMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool updates, bool reuses_source,
                                   ascsim::tiling::Call call = {});
uint32_t GetSoftMaxFlashMinTmpSize(const TensorShape& shape, uint32_t type_size, bool updates, bool reuses_source,
                                   ascsim::tiling::Call call = {});
void SoftMaxFlashTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes,
                            tiling::SoftMaxTiling& tiling, bool updates = false, ascsim::tiling::Call call = {});
uint32_t GetSoftMaxFlashV2MaxTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                     bool updates, bool is_basic_block = false, bool is_packed = false,
                                     ascsim::tiling::Call call = {});
uint32_t GetSoftMaxFlashV2MinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                     bool updates, bool is_basic_block = false, bool is_packed = false,
                                     ascsim::tiling::Call call = {});
void SoftMaxFlashV2TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                              uint32_t scratch_bytes, tiling::SoftMaxTiling& tiling, bool updates,
                              bool is_basic_block = false, bool is_packed = false, ascsim::tiling::Call call = {});
void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                    uint32_t& max, uint32_t& min, bool updates, bool is_basic_block = false,
                                    ascsim::tiling::Call call = {});
void SoftMaxFlashV3TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                              uint32_t scratch_bytes, tiling::SoftMaxTiling& tiling, bool updates,
                              bool is_basic_block = false, ascsim::tiling::Call call = {});

// From contracts/sort.h

uint32_t GetConcatTmpSize(const ascsim::tiling::Platform& platform, uint32_t count, uint32_t type_size);
uint32_t GetSortTmpSize(const ascsim::tiling::Platform& platform, uint32_t count, uint32_t type_size);
void GetSortMaxMinTmpSize(const TensorShape& shape, TensorDataType values, TensorDataType indices, bool reuses_source,
                          const SortConfig& config, uint32_t& max, uint32_t& min, ascsim::tiling::Call call = {});
bool GetTopKMaxMinTmpSize(const ascsim::tiling::Platform& platform, int32_t columns, int32_t rows, bool reuses_source,
                          bool has_indices, TopKMode mode, bool is_largest, uint32_t type_size, uint32_t& max,
                          uint32_t& min);
bool GetTopKMaxMinTmpSize(int32_t columns, int32_t rows, int32_t k, bool reuses_source, bool has_indices, TopKMode mode,
                          bool is_largest, TensorDataType dtype, const TopKConfig& config, uint32_t& max, uint32_t& min,
                          ascsim::tiling::Call call = {});
bool TopKTilingFunc(const ascsim::tiling::Platform& platform, int32_t columns, int32_t rows, int32_t k,
                    uint32_t type_size, bool has_indices, TopKMode mode, bool is_largest, tiling::TopkTiling& tiling);

// From contracts/transpose.h

void GetBroadCastMaxMinTmpSize(const ascsim::tiling::Platform& platform, const TensorShape& from, const TensorShape& to,
                               uint32_t type_size, bool reuses_source, uint32_t& max, uint32_t& min,
                               ascsim::tiling::Call call = {});
void GetPadMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                         ascsim::tiling::Call call = {});
void PadTilingFunc(const TensorShape& shape, const TensorShape& original, uint32_t scratch_bytes, uint32_t type_size,
                   tiling::PadTiling& tiling, ascsim::tiling::Call call = {});
void GetUnPadMaxMinTmpSize(const ascsim::tiling::Platform& platform, const TensorShape& shape, uint32_t type_size,
                           uint32_t& max, uint32_t& min);
void UnPadTilingFunc(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, tiling::UnPadTiling& tiling,
                     ascsim::tiling::Call call = {});
/// `type` is the value of a `TransposeType`.
void GetTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t type, uint32_t& max,
                               uint32_t& min, ascsim::tiling::Call call = {});
void GetTransposeTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, uint32_t type,
                            tiling::ConfusionTransposeTiling& tiling, ascsim::tiling::Call call = {});
void GetConfusionTransposeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t type, uint32_t& max,
                                        uint32_t& min, ascsim::tiling::Call call = {});
void GetConfusionTransposeTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                     uint32_t type, tiling::ConfusionTransposeTiling& tiling,
                                     ascsim::tiling::Call call = {});
void GetConfusionTransposeOnlyTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                                         tiling::ConfusionTransposeTiling& tiling, ascsim::tiling::Call call = {});
bool GetTransDataMaxMinTmpSize(const ascsim::tiling::Platform& platform, const TensorShape& from, const TensorShape& to,
                               TensorDataType dtype, const TransDataConfig& config, uint32_t& max, uint32_t& min,
                               ascsim::tiling::Call call = {});

}  // namespace AscendC
// clang-format on
