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
