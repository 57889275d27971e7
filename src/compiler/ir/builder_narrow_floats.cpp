#include "base/text.h"
#include "compiler/ir/builder.h"

namespace ascsim::ir {

void Builder::require_on_chip(Dtype dtype) const {
  if (is_narrow_float(dtype)) require_chip(cat("the dtype ", dtype), cap::kMxScales, "");
}

Value Builder::cast_narrow(Value tile, Dtype dtype, RoundMode mode) {
  using enum Dtype;
  const Type source = type(tile);
  require_on_chip(dtype);
  const auto convert_to = [&](Value from, Dtype to, Rounding rounding) {
    return append_one(Cast{rounding}, {from}, {to, source.shape, Memory::UB});
  };
  if (is_narrow_float(source.dtype)) {
    const Dtype wide = source.dtype == F8E8M0 || kFp4.contains(source.dtype) ? BF16
                       : source.dtype == HiF8 && dtype == F16                ? F16
                                                                             : F32;
    const Value exact = source.dtype == F8E8M0 ? widen_mx_scales(tile) : convert_to(tile, wide, Rounding::NearestEven);
    const bool rounds = mode != RoundMode::Default && mode != RoundMode::NoRound;
    if (rounds && dtype == wide) {
      refuse(Mistake::Dtype, cat("that round_mode does not apply to a cast from dtype ", source.dtype, " to ", dtype),
             "use Default or NoRound");
    }
    return cast(exact, dtype, rounds ? mode : RoundMode::Default);
  }

  const DtypeSet sources = kFp4.contains(dtype) ? DtypeSet{BF16} : kCubeDtypes;
  if (!sources.contains(source.dtype)) {
    require_dtype("cast", source.dtype, kLanguageDtypes);
    refuse(
        Mistake::Dtype, cat("there is no cast from dtype ", source.dtype, " to ", dtype),
        cat("cast in steps: ", spell_cast(source.dtype, kFp4.contains(dtype) ? BF16 : F32), ".to(asc2.", dtype, ')'));
  }
  if (kFp4.contains(dtype) && source.shape.back() % 2 != 0) {
    refuse(Mistake::Shape,
           cat("two elements of ", dtype, " share a byte, but the tile has shape ", to_string(source.shape)),
           "make the last dimension even");
  }
  const Dtype wide = kFp4.contains(dtype) || (dtype == HiF8 && source.dtype == F16) ? source.dtype : F32;
  const Rounding rounding = rounding_of(mode, dtype, wide);
  const bool has_mode = dtype == F8E8M0
                            ? mode == RoundMode::Default || mode == RoundMode::Trunc
                            : mode != RoundMode::NoRound && isa::Cast::exists(arch(), dtype, wide, rounding);
  if (!has_mode) {
    refuse(Mistake::Dtype, cat("that round_mode does not apply to a cast from dtype ", source.dtype, " to ", dtype),
           dtype == F8E8M0        ? "use Default or Trunc"
           : dtype == HiF8        ? "use Default, Round or Hybrid"
           : kFp8.contains(dtype) ? "use Default or Rint"
                                  : "use Default, Rint, Floor, Ceil, Round or Trunc");
  }
  if (dtype != F8E8M0) return convert_to(cast(tile, wide, RoundMode::Default), dtype, rounding);
  return narrow_to_mx_scales(source.dtype == BF16 ? tile : cast(tile, BF16, RoundMode::Trunc));
}

// Only the register dialect has a conversion for MX scales. A scale is the exponent field of a bfloat16, so these two
// work on bits.

Value Builder::widen_mx_scales(Value scales) {
  using enum VectorOp;
  const Value field =
      elementwise(And, {cast(bitcast(scales, Dtype::I8), Dtype::I16, RoundMode::Default), int64_t{0xff}});
  // The lowest scale is subnormal and the highest is NaN. Both have the first mantissa bit set.
  const Value is_highest = elementwise(ShiftRight, {elementwise(Add, {field, int64_t{1}}), int64_t{8}});
  const Value finite = elementwise(Max, {elementwise(ShiftLeft, {field, int64_t{7}}), int64_t{0x40}});
  return bitcast(elementwise(Add, {finite, elementwise(ShiftLeft, {is_highest, int64_t{6}})}), Dtype::BF16);
}

Value Builder::narrow_to_mx_scales(Value tile) {
  using enum VectorOp;
  constexpr int64_t kInfinity = 0x7f80;
  const Value magnitude = elementwise(And, {bitcast(tile, Dtype::I16), int64_t{INT16_MAX}});
  const Value is_nan =
      elementwise(Min, {elementwise(Max, {elementwise(Sub, {magnitude, kInfinity}), int64_t{0}}), int64_t{1}});
  const Value field =
      elementwise(Add, {elementwise(ShiftRight, {elementwise(Min, {magnitude, kInfinity - 1}), int64_t{7}}), is_nan});
  const Value as_signed = elementwise(ShiftRight, {elementwise(ShiftLeft, {field, int64_t{8}}), int64_t{8}});
  return bitcast(cast(cast(as_signed, Dtype::F16, RoundMode::Default), Dtype::I8, RoundMode::Default), Dtype::F8E8M0);
}

Value Builder::bitcast_fp4(Value tile, Dtype dtype) {
  Type result = type(tile);
  if (!result.is_tile() || (result.dtype != Dtype::I8 && dtype != Dtype::I8)) {
    refuse(Mistake::Dtype,
           cat("bitcast takes fp4 only to and from a tile of int8, not from ", result.dtype, " to ", dtype),
           "to convert the values, use .to(dtype)");
  }
  require_on_chip(dtype);
  result.shape.back() = dtype == Dtype::I8 ? result.shape.back() / 2 : result.shape.back() * 2;
  return append_one(Reshape{}, {tile}, {dtype, result.shape, Memory::UB});
}

}  // namespace ascsim::ir
