#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "compiler/ir/builder.h"
#include "isa/instruction_set.h"

namespace ascsim::ir {
namespace {

using enum Dtype;

struct CastRule {
  Dtype from;
  DtypeSet exact, rounded;
};

constexpr CastRule kCasts[] = {
    {F32, {}, {F16, BF16, I16, I32, I64}},
    {F16, {F32}, {BF16, I8, I16, I32}},
    {BF16, {F32}, {F16, I32}},
    {I8, {F16, I16, I32}, {}},
    {I16, {F32, I32}, {F16}},
    {I32, {I16, I64}, {F16, F32}},
    {I64, {I32}, {F32}},
};

bool is_shift(VectorOp op) { return op == VectorOp::ShiftLeft || op == VectorOp::ShiftRight; }

/// The dtypes of the newest chip, without those that asc2 leaves out.
DtypeSet language_dtypes(VectorOp op) {
  if (is_bitwise(op)) return {I8, I16, I32, I64};
  const DtypeSet chip = info(op).call(is_shift(op) ? ScalarSide::Right : ScalarSide::None).on_c310 & kLanguageDtypes;
  switch (op) {
    case VectorOp::Abs:
      return chip;
    case VectorOp::Pow:
      return chip - DtypeSet{BF16};
    case VectorOp::Relu:
      return chip & DtypeSet{F16, F32};
    default:
      return chip - DtypeSet{I8};
  }
}

bool commutes(VectorOp op) {
  return op == VectorOp::Add || op == VectorOp::Mul || op == VectorOp::Max || op == VectorOp::Min || is_bitwise(op);
}

CompareOp mirrored(CompareOp op) {
  switch (op) {
    case CompareOp::Less:
      return CompareOp::Greater;
    case CompareOp::Greater:
      return CompareOp::Less;
    case CompareOp::LessEqual:
      return CompareOp::GreaterEqual;
    case CompareOp::GreaterEqual:
      return CompareOp::LessEqual;
    default:
      return op;
  }
}

}  // namespace

Rounding Builder::rounding_of(RoundMode mode, Dtype to, Dtype from) {
  switch (mode) {
    case RoundMode::Default:
      if (to == HiF8) return Rounding::NearestAway;
      return is_float(to) && is_float(from) ? Rounding::NearestEven : Rounding::Trunc;
    case RoundMode::Floor:
      return Rounding::Floor;
    case RoundMode::Ceil:
      return Rounding::Ceil;
    case RoundMode::Round:
      return Rounding::NearestAway;
    case RoundMode::Trunc:
      return Rounding::Trunc;
    case RoundMode::Odd:
      return Rounding::Odd;
    case RoundMode::Hybrid:
      return Rounding::Hybrid;
    default:
      return Rounding::NearestEven;
  }
}

/// In steps, int8 converts through float16, int64 through int32, and the rest through float32.
std::string Builder::spell_cast(Dtype from, Dtype to) const {
  const CastRule& rule = *std::ranges::find(kCasts, from, &CastRule::from);
  const bool is_direct = (rule.exact | rule.rounded).contains(to) &&
                         ((from == I32 && to == F16) || isa::Cast::exists(arch(), to, from, Rounding::NearestEven));
  std::string text = "tile";
  const auto step_to = [&](Dtype next) {
    if (from != next && from != to) text += cat(".to(asc2.", from = next, ')');
  };
  if (is_direct) step_to(to);
  if (from == I8) step_to(F16);
  if (from == I64 && to == I16) step_to(I32);
  if (from != I32 || to != I16) step_to(F32);
  if (to == I8) step_to(F16);
  step_to(to);
  return text;
}

std::string Builder::hint_to_convert(Dtype from, Dtype to) const {
  return from == to ? "" : cat("convert the operand first, as in ", spell_cast(from, to));
}

Value Builder::full(const Shape& shape, const Operand& number, std::optional<Dtype> dtype) {
  require_valid(shape);
  const Value value = scalar(number, dtype);
  require_dtype_argument("full", type(value).dtype, kHeldDtypes);
  return append_one(Full{}, {value}, {type(value).dtype, shape, Memory::UB});
}

Value Builder::empty(const Shape& shape, Dtype dtype) {
  require_valid(shape);
  require_dtype_argument("empty", dtype, kHeldDtypes);
  return append_one(Full{.is_undefined = true}, {scalar(int64_t{0}, dtype)}, {dtype, shape, Memory::UB});
}

Value Builder::arange(int64_t count, Dtype dtype) {
  require_valid({count});
  require_dtype_argument("arange", dtype, kLanguageDtypes - DtypeSet{BF16});
  require_chip(
      cat("arange of ", dtype), [&](Arch arch) { return isa::Iota::dtypes()[arch].contains(dtype); }, "use asc2.int32");
  if (!keeps_value(dtype, I64, count - 1)) {
    refuse(Mistake::Dtype, cat("arange reaches ", count - 1, ", which does not fit in dtype ", dtype),
           "use asc2.int32");
  }
  return append_one(Iota{}, {}, {dtype, {count}, Memory::UB});
}

Value Builder::cast(Value tile, Dtype dtype, RoundMode mode) {
  const Type source = type(tile);
  if (source.dtype == dtype) return tile;
  if (is_narrow_float(source.dtype) || is_narrow_float(dtype))
    return unmasked([&] { return cast_narrow(tile, dtype, mode); });
  require_dtype("cast", source.dtype, kLanguageDtypes);
  if (source.location == Memory::L0C && !is_float(dtype)) {
    require_extensions(Mistake::Dtype,
                       cat("the vendor's asc2 cannot cast a matmul's result in L0C to the integer dtype ", dtype),
                       "cast it to float16 or bfloat16");
  }
  // Two roundings give the same result as one only if both go in a fixed direction.
  const bool is_directed =
      mode == RoundMode::Default || mode == RoundMode::Trunc || mode == RoundMode::Floor || mode == RoundMode::Ceil;
  if (is_asctile_ && source.dtype == I32 && dtype == BF16 && is_directed) {
    const RoundMode direction = mode == RoundMode::Default ? RoundMode::Trunc : mode;
    return cast(cast(tile, F32, direction), BF16, direction);
  }
  const auto in_steps = [&] {
    return kLanguageDtypes.contains(dtype) ? "cast in steps: " + spell_cast(source.dtype, dtype)
                                           : cat("cast to one of ", kLanguageDtypes);
  };
  const CastRule& rule = *std::ranges::find(kCasts, source.dtype, &CastRule::from);
  if (!(rule.exact | rule.rounded).contains(dtype)) {
    refuse(Mistake::Dtype, cat("there is no cast from dtype ", source.dtype, " to ", dtype), in_steps());
  }
  const bool is_exact = rule.exact.contains(dtype);
  const bool takes_any_mode = source.dtype == F32 && dtype == F16 && mode != RoundMode::Hybrid;
  const bool mode_fits = is_exact ? mode == RoundMode::NoRound : mode != RoundMode::NoRound && mode < RoundMode::Odd;
  if (mode != RoundMode::Default && !mode_fits && !takes_any_mode) {
    refuse(Mistake::Dtype, cat("that round_mode does not apply to a cast from dtype ", source.dtype, " to ", dtype),
           is_exact ? "use Default or NoRound" : "use Default, Rint, Floor, Ceil, Round or Trunc");
  }
  const Rounding rounding = is_exact ? Rounding::NearestEven : rounding_of(mode, dtype, source.dtype);
  // The chip's own conversion takes no mode. Every int32 that float16 can approach is exact in float32.
  if (source.dtype == I32 && dtype == F16) {
    return append_one(Cast{rounding}, {cast(tile, F32, RoundMode::Default)}, {dtype, source.shape, Memory::UB});
  }
  const bool by_fixpipe =
      source.location == Memory::L0C && source.dtype == F32 && is_float(dtype) && rounding == Rounding::NearestEven;
  require_chip(
      cat("cast from ", source.dtype, " to ", dtype),
      [&](Arch arch) { return isa::Cast::exists(arch, dtype, source.dtype, rounding); }, in_steps());
  return append_one(Cast{rounding}, {tile}, {dtype, source.shape, by_fixpipe ? Memory::L0C : Memory::UB});
}

Dtype Builder::common_dtype(std::string_view operation, const Operands& operands, DtypeSet allowed) const {
  std::optional<Dtype> common;
  for (const Operand& operand : operands) {
    if (!is_tile(operand)) continue;
    const Dtype dtype = type(std::get<Value>(operand)).dtype;
    require_dtype(operation, dtype, allowed);
    if (common && is_float(*common) != is_float(dtype) && bit_width(*common) != bit_width(dtype)) {
      refuse(Mistake::Dtype, cat(operation, " has no common dtype for ", *common, " and ", dtype),
             "convert one operand with .to(dtype)");
    }
    if (!common || bit_width(dtype) > bit_width(*common) || (is_float(dtype) && !is_float(*common))) common = dtype;
  }
  if (!common) refuse(Mistake::Kind, cat(operation, " needs a tile among its operands"));
  const auto is_real = [&](const Operand& operand) {
    const auto* value = std::get_if<Value>(&operand);
    return value != nullptr ? is_float(type(*value).dtype) : std::holds_alternative<double>(operand);
  };
  if (!is_float(*common) && std::ranges::any_of(operands, is_real)) {
    refuse(Mistake::Kind, cat(operation, " cannot combine a float number with a tile of dtype ", *common),
           "use an integer, or convert the tile with .to(dtype)");
  }
  return *common;
}

Shape Builder::common_shape(const Operands& operands) const {
  Shape common;
  for (const Operand& operand : operands) {
    if (!is_tile(operand)) continue;
    const Shape& shape = type(std::get<Value>(operand)).shape;
    const std::optional<Shape> both = broadcast_shapes(common, shape);
    if (!both)
      refuse(Mistake::Shape, cat("the shapes ", to_string(common), " and ", to_string(shape), " do not broadcast"));
    common = *both;
  }
  return common;
}

Value Builder::promoted(const Operand& operand, Dtype dtype, const Shape& shape) {
  if (!is_tile(operand)) return is_float(dtype) ? scalar(operand, dtype) : arithmetic_operand(operand, dtype, true);
  Value tile = std::get<Value>(operand);
  if (dtype == I64 && type(tile).dtype != I64) tile = cast(tile, I32, RoundMode::Default);
  if (dtype == BF16 && type(tile).dtype == I16) tile = cast(tile, F32, RoundMode::Default);
  return broadcast(cast(tile, dtype, RoundMode::Default), shape);
}

/// The vendor's compiler masks only the basic instructions. Its tests rely on that for `pow`.
void Builder::report_ignored_mask(VectorOp op) {
  const std::string message = cat(info(op).name, " ignores asc2.mask, and computes every lane");
  const std::string hint = "compute it before the `with`, and apply a masked operation to the result, such as `+ 0`";
  if (op != VectorOp::Pow) refuse(Mistake::Unsupported, message, hint);
  warn(message, hint);
}

bool Builder::is_comparison(const Operand& operand) const {
  return is_tile(operand) && type(std::get<Value>(operand)).dtype == I1;
}

/// No instruction repeats bits, so they are turned into numbers and compared again.
Value Builder::broadcast_comparison(Value flags, const Shape& shape) {
  const Shape own = type(flags).shape;
  if (own == shape) return flags;
  return compare(CompareOp::Equal, broadcast(where(flags, full(own, 1.0, F16), 0.0), shape), 1.0);
}

Value Builder::combine_comparisons(VectorOp op, const Operands& operands) {
  const Shape shape = common_shape(operands);
  Values values;
  for (const Operand& operand : operands) values.push_back(broadcast_comparison(std::get<Value>(operand), shape));
  return append_one(Elementwise{op}, values, {I1, shape, Memory::UB});
}

Value Builder::elementwise(VectorOp op, const Operands& operands) {
  if (is_bitwise(op) && std::ranges::all_of(operands, [&](const Operand& each) { return is_comparison(each); })) {
    return combine_comparisons(op, operands);
  }
  const VectorOpInfo& row = info(op);
  const auto way_around = [&](Dtype dtype) {
    return hint_to_convert(dtype, row.tensors.on_c220.contains(F32) ? F32 : I32);
  };
  const bool is_relu_in_l0c =
      op == VectorOp::Relu && is_tile(operands[0]) && type(std::get<Value>(operands[0])).location == Memory::L0C;
  const Dtype dtype =
      common_dtype(row.name, operands, is_relu_in_l0c ? language_dtypes(op) | DtypeSet{I32} : language_dtypes(op));
  const Shape shape = common_shape(operands);
  if (is_shift(op) && (!is_tile(operands[0]) || is_tile(operands[1]))) {
    refuse(Mistake::Kind, cat(row.name, " shifts a tile by a number"));
  }
  // A bound may overflow to infinity, and still orders the lanes in the same way.
  const bool is_bound = op == VectorOp::Max || op == VectorOp::Min;
  Values values;
  for (const Operand& operand : operands) {
    values.push_back(is_tile(operand) || is_bound ? promoted(operand, dtype, shape)
                                                  : arithmetic_operand(operand, dtype, true));
  }

  // Use the call that takes a scalar where the chip has one, and else spread the scalar over a tile.
  if (commutes(op) && !is_tile(values[0])) std::swap(values.front(), values.back());
  if (op == VectorOp::Sub && !is_tile(values[1]) && !has_call(row.scalar_right, arch(), dtype)) {
    require_chip(
        cat(row.name, " of ", dtype), [&](Arch arch) { return has_call(row.tensors, arch, dtype); }, way_around(dtype));
    return elementwise(VectorOp::Add, {values[0], arithmetic(ScalarOp::Negate, {values[1]})});
  }
  ScalarSide side = !is_tile(values.front())  ? ScalarSide::Left
                    : !is_tile(values.back()) ? ScalarSide::Right
                                              : ScalarSide::None;
  if (side != ScalarSide::None && !is_shift(op) && !has_call(row.call(side), arch(), dtype)) {
    Value& number = side == ScalarSide::Left ? values.front() : values.back();
    number = full(shape, number, dtype);
    side = ScalarSide::None;
  }

  Elementwise action{op};
  const bool is_masked_xor = !masks_.empty() && op == VectorOp::Xor;
  if (!masks_.empty() && row.is_library && !is_masked_xor) report_ignored_mask(op);
  if (!masks_.empty() && !row.is_library) {
    require_dtype("an operation under asc2.mask", dtype, kLanguageDtypes - DtypeSet{I8});
    action.mask = {masks_.back().low, masks_.back().high, scalar(masks_.back().other, dtype)};
  }
  // A bitwise result does not depend on the lane width, so any chip can compute it in 16-bit lanes.
  if (!is_bitwise(op) || action.mask) {
    require_chip(
        cat(row.name, " of ", dtype), [&](Arch arch) { return has_call(row.call(side), arch, dtype); },
        way_around(dtype));
  }
  const bool by_fixpipe = is_relu_in_l0c && !action.mask && !origins_[values[0].id].is_scaled;
  const Value result = append_one(action, values, {dtype, shape, by_fixpipe ? Memory::L0C : Memory::UB});
  if (!is_masked_xor) return result;
  // `Xor` takes no mask, so a masked `Max` of its result with itself selects the lanes.
  require_chip(cat(row.name, " of ", dtype, " under asc2.mask"),
               [&](Arch arch) { return has_call(info(VectorOp::Max).tensors, arch, dtype); });
  return elementwise(VectorOp::Max, {result, result});
}

Value Builder::compare(CompareOp op, const Operand& left, const Operand& right) {
  if (!is_tile(left) && is_tile(right)) return compare(mirrored(op), right, left);
  const Dtype dtype = common_dtype("a comparison", {left, right}, kLanguageDtypes - DtypeSet{I64});
  const Shape shape = common_shape({left, right});
  const Value a = promoted(left, dtype, shape), b = promoted(right, dtype, shape);
  const auto supports = [&](Arch arch, CompareOp mode) { return isa::Compare::dtypes(mode)[arch].contains(dtype); };
  if (!supports(arch(), op) && supports(arch(), CompareOp::Equal)) {
    // With equality alone, a <= b is min(a, b) == a, and the strict orders are the opposites of the others.
    const bool by_minimum = op == CompareOp::LessEqual || op == CompareOp::Greater;
    const Type flags{I1, shape, Memory::UB};
    const Value bound = op == CompareOp::NotEqual ? b
                                                  : append_one(Elementwise{by_minimum ? VectorOp::Min : VectorOp::Max},
                                                               {a, b}, {dtype, shape, Memory::UB});
    const Value equal = append_one(Compare{CompareOp::Equal}, {a, bound}, flags);
    const bool includes_equal = op == CompareOp::LessEqual || op == CompareOp::GreaterEqual;
    return includes_equal ? equal : append_one(Elementwise{VectorOp::Not}, {equal}, flags);
  }
  require_chip(
      cat("comparison of ", dtype), [&](Arch arch) { return supports(arch, op); }, hint_to_convert(dtype, F32));
  return append_one(Compare{op}, {a, b}, {I1, shape, Memory::UB});
}

Value Builder::where(Value mask, const Operand& if_true, const Operand& if_false) {
  if (type(mask).dtype != I1) {
    refuse(Mistake::Dtype,
           cat("the mask of where must be a comparison's result, not a tile of dtype ", type(mask).dtype),
           "compare it first, as in `mask != 0`");
  }
  const Shape shape = common_shape({mask, if_true, if_false});
  mask = broadcast_comparison(mask, shape);
  const DtypeSet allowed = kLanguageDtypes - DtypeSet{I8, I64};
  Operand first = if_true;
  if (!is_tile(if_true) && !is_tile(if_false)) {
    // A scalar's dtype is preferred to a constant's, unless that would turn a float into an integer.
    const auto rank = [&](const Operand& number) {
      const std::optional<Literal> constant = literal_of(number);
      const Dtype dtype = constant ? constant->natural : type(std::get<Value>(number)).dtype;
      return std::tuple(is_float(dtype), std::holds_alternative<Value>(number), bit_width(dtype), dtype);
    };
    const Dtype leader = std::get<Dtype>(std::max(rank(if_true), rank(if_false)));
    const Dtype dtype = leader == I1 ? I32 : leader;
    first = full(shape, promoted(if_true, dtype, shape), dtype);
  }
  const Dtype dtype = common_dtype("where", {first, if_false}, allowed);
  const Value chosen = promoted(first, dtype, shape), a = is_tile(chosen) ? chosen : full(shape, chosen, dtype);
  return append_one(Select{}, {mask, a, promoted(if_false, dtype, shape)}, {dtype, shape, Memory::UB});
}

void Builder::push_mask(const Operands& selector, const Operand& other) {
  if (selector.size() == 2) {
    const auto word = [&](const Operand& bits) {
      const auto* large = std::get_if<uint64_t>(&bits);
      return scalar(large != nullptr ? Operand{static_cast<int64_t>(*large)} : bits, I64);
    };
    masks_.push_back({word(selector[1]), word(selector[0]), other});
    return;
  }
  const Value count = scalar(index(selector.at(0), "count"), I64);
  const auto lowest_bits = [&](int64_t skipped) {
    const Value bits = arithmetic(ScalarOp::Max, {arithmetic(ScalarOp::Sub, {count, skipped}), int64_t{0}});
    return arithmetic(ScalarOp::Sub, {arithmetic(ScalarOp::ShiftLeft, {int64_t{1}, bits}), int64_t{1}});
  };
  masks_.push_back({lowest_bits(0), lowest_bits(64), other});
}

}  // namespace ascsim::ir
