#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>

#include "base/enum_set.h"

namespace ascsim {

enum class Dtype : uint8_t {
  I1,
  I4,
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  F16,
  BF16,
  F32,
  F64,
  F8E4M3,
  F8E5M2,
  HiF8,
  F8E8M0,
  F4E2M1,
  F4E1M2
};

enum class NumberKind : uint8_t { Signed, Unsigned, Float };

struct DtypeInfo {
  Dtype dtype;
  std::string_view name;      ///< As asc2 and every diagnostic spell it.
  std::string_view cpp_name;  ///< As Ascend C spells it.
  int bits;
  NumberKind kind;
};

inline constexpr DtypeInfo kDtypes[] = {
    {Dtype::I1, "int1", "bool", 1, NumberKind::Unsigned},
    {Dtype::I4, "int4", "int4b_t", 4, NumberKind::Signed},
    {Dtype::I8, "int8", "int8_t", 8, NumberKind::Signed},
    {Dtype::U8, "uint8", "uint8_t", 8, NumberKind::Unsigned},
    {Dtype::I16, "int16", "int16_t", 16, NumberKind::Signed},
    {Dtype::U16, "uint16", "uint16_t", 16, NumberKind::Unsigned},
    {Dtype::I32, "int32", "int32_t", 32, NumberKind::Signed},
    {Dtype::U32, "uint32", "uint32_t", 32, NumberKind::Unsigned},
    {Dtype::I64, "int64", "int64_t", 64, NumberKind::Signed},
    {Dtype::U64, "uint64", "uint64_t", 64, NumberKind::Unsigned},
    {Dtype::F16, "float16", "half", 16, NumberKind::Float},
    {Dtype::BF16, "bfloat16", "bfloat16_t", 16, NumberKind::Float},
    {Dtype::F32, "float32", "float", 32, NumberKind::Float},
    {Dtype::F64, "float64", "double", 64, NumberKind::Float},
    {Dtype::F8E4M3, "float8_e4m3fn", "fp8_e4m3fn_t", 8, NumberKind::Float},
    {Dtype::F8E5M2, "float8_e5m2", "fp8_e5m2_t", 8, NumberKind::Float},
    {Dtype::HiF8, "hifloat8", "hifloat8_t", 8, NumberKind::Float},
    {Dtype::F8E8M0, "float8_e8m0fnu", "fp8_e8m0_t", 8, NumberKind::Float},
    {Dtype::F4E2M1, "float4_e2m1", "fp4x2_e2m1_t", 4, NumberKind::Float},
    {Dtype::F4E1M2, "float4_e1m2", "fp4x2_e1m2_t", 4, NumberKind::Float},
};

constexpr const DtypeInfo& info(Dtype dtype) { return kDtypes[static_cast<int>(dtype)]; }
constexpr int bit_width(Dtype dtype) { return info(dtype).bits; }
/// Rounded up for the dtypes that are narrower than a byte.
constexpr int64_t byte_width(Dtype dtype) { return (bit_width(dtype) + 7) / 8; }
constexpr bool is_float(Dtype dtype) { return info(dtype).kind == NumberKind::Float; }
constexpr bool is_unsigned(Dtype dtype) { return info(dtype).kind == NumberKind::Unsigned; }

using DtypeSet = EnumSet<Dtype>;

// The narrow floats. They are stored, converted and multiplied by the cube, and have no other arithmetic.
inline constexpr DtypeSet kFp8{Dtype::F8E4M3, Dtype::F8E5M2}, kFp4{Dtype::F4E2M1, Dtype::F4E1M2};
inline constexpr DtypeSet kByteFloats = kFp8 | DtypeSet{Dtype::HiF8, Dtype::F8E8M0};
constexpr bool is_narrow_float(Dtype dtype) { return (kByteFloats | kFp4).contains(dtype); }

std::ostream& operator<<(std::ostream& out, Dtype dtype);
/// "float16, bfloat16 or float32".
std::ostream& operator<<(std::ostream& out, DtypeSet dtypes);

}  // namespace ascsim
