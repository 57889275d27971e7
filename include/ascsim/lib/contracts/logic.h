#pragma once

#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

// The dtypes are those of the sources. A bool counts as a byte.
inline constexpr isa::Contract<> kBitwiseAnd = only_in_registers("BitwiseAnd", vector_dtypes::kIntegers);
inline constexpr isa::Contract<> kBitwiseOr = only_in_registers("BitwiseOr", vector_dtypes::kIntegers);
inline constexpr isa::Contract<> kBitwiseXor = only_in_registers("BitwiseXor", vector_dtypes::kIntegers);
inline constexpr isa::Contract<> kBitwiseNot = only_in_registers("BitwiseNot", vector_dtypes::kIntegers);
inline constexpr isa::Contract<> kLogicalAnd = only_in_registers("LogicalAnd", vector_dtypes::kAll);
inline constexpr isa::Contract<> kLogicalAnds = only_in_registers("LogicalAnds", vector_dtypes::kAll);
inline constexpr isa::Contract<> kLogicalOr = only_in_registers("LogicalOr", vector_dtypes::kAll);
inline constexpr isa::Contract<> kLogicalOrs = only_in_registers("LogicalOrs", vector_dtypes::kAll);
inline constexpr isa::Contract<> kLogicalXor = only_in_registers("LogicalXor", vector_dtypes::kAll);
inline constexpr isa::Contract<> kLogicalNot = only_in_registers("LogicalNot", vector_dtypes::kAll);
inline constexpr isa::Contract<> kWhere = only_in_registers("Where", vector_dtypes::kAll);
inline constexpr isa::Contract<> kIsFinite = only_in_registers("IsFinite", kEveryFloat);
inline constexpr isa::Contract<> kIsInf = only_in_registers("IsInf", isa::kFloats);
inline constexpr isa::Contract<> kIsNan = only_in_registers("IsNan", isa::kFloats);

}  // namespace ascsim::ascendc

#ifdef ASCSIM_HOST_FUNCTIONS
namespace AscendC {

constexpr PlatformSizeFunction GetBitwiseAndMaxMinTmpSize{"BitwiseAnd"};
constexpr PlatformFactorFunction GetBitwiseAndTmpBufferFactorSize{"BitwiseAnd"};
constexpr PlatformSizeFunction GetBitwiseNotMaxMinTmpSize{"BitwiseNot"};
constexpr PlatformFactorFunction GetBitwiseNotTmpBufferFactorSize{"BitwiseNot"};
constexpr PlatformSizeFunction GetBitwiseOrMaxMinTmpSize{"BitwiseOr"};
constexpr PlatformFactorFunction GetBitwiseOrTmpBufferFactorSize{"BitwiseOr"};
constexpr PlatformSizeFunction GetBitwiseXorMaxMinTmpSize{"BitwiseXor"};
constexpr PlatformFactorFunction GetBitwiseXorTmpBufferFactorSize{"BitwiseXor"};
constexpr PlatformSizeFunction GetIsInfMaxMinTmpSize{"IsInf"};
constexpr PlatformFactorFunction GetIsInfTmpBufferFactorSize{"IsInf"};
constexpr PlatformSizeFunction GetIsNanMaxMinTmpSize{"IsNan"};
constexpr PlatformFactorFunction GetIsNanTmpBufferFactorSize{"IsNan"};
constexpr PlatformSizeFunction GetLogicalAndMaxMinTmpSize{"LogicalAnd"};
constexpr PlatformFactorFunction GetLogicalAndTmpBufferFactorSize{"LogicalAnd"};
constexpr PlatformSizeFunction GetLogicalAndsMaxMinTmpSize{"LogicalAnds"};
constexpr PlatformFactorFunction GetLogicalAndsTmpBufferFactorSize{"LogicalAnds"};
constexpr PlatformSizeFunction GetLogicalNotMaxMinTmpSize{"LogicalNot"};
constexpr PlatformFactorFunction GetLogicalNotTmpBufferFactorSize{"LogicalNot"};
constexpr PlatformSizeFunction GetLogicalOrMaxMinTmpSize{"LogicalOr"};
constexpr PlatformFactorFunction GetLogicalOrTmpBufferFactorSize{"LogicalOr"};
constexpr PlatformSizeFunction GetLogicalOrsMaxMinTmpSize{"LogicalOrs"};
constexpr PlatformFactorFunction GetLogicalOrsTmpBufferFactorSize{"LogicalOrs"};
constexpr PlatformSizeFunction GetLogicalXorMaxMinTmpSize{"LogicalXor"};
constexpr PlatformFactorFunction GetLogicalXorTmpBufferFactorSize{"LogicalXor"};
constexpr PlatformSizeFunction GetWhereMaxMinTmpSize{"Where"};
constexpr PlatformFactorFunction GetWhereTmpBufferFactorSize{"Where"};

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
