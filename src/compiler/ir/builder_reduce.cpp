#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "compiler/ir/builder.h"
#include "isa/instruction_set.h"

namespace ascsim::ir {
namespace {

using enum Dtype;

struct Reduction {
  std::string_view name;
  DtypeSet along_axes, to_scalar;
};

constexpr DtypeSet kOrdered = kLanguageDtypes - DtypeSet{I8, BF16};
constexpr Reduction kReductions[] = {
    {"reduce_sum", {I32, I64, F32}, {I64, F16, F32}},
    {"reduce_max", kLanguageDtypes, kOrdered},
    {"reduce_min", kLanguageDtypes, kOrdered},
    {"reduce_prod", {F32}, {}},
};

}  // namespace

Value Builder::reduce(ReduceOp op, Value tile, const Axes& axes, bool keep_dims) {
  const Reduction& rule = kReductions[static_cast<int>(op)];
  const Dtype dtype = type(tile).dtype;
  Shape current = type(tile).shape;
  if (axes.empty()) {
    if (rule.to_scalar.empty())
      refuse(Mistake::Shape, cat(rule.name, " needs the dimensions to reduce"),
             "name them all, and pass keep_dims=True");
    require_dtype(cat(rule.name, " of a whole tile"), dtype, rule.to_scalar);
    require_chip(
        cat(rule.name, " of ", dtype), [&](Arch arch) { return isa::ReduceAll::dtypes(op)[arch].contains(dtype); },
        hint_to_convert(dtype, F32));
    return append_one(Extract{}, {append_one(ReduceAll{op}, {tile}, {dtype, {1}, Memory::UB})}, {dtype});
  }

  std::vector<bool> reduced(current.size());
  for (const int given : axes) {
    const auto axis = given < 0 ? given + std::ssize(current) : given;
    if (axis < 0 || axis >= std::ssize(current) || reduced[axis]) {
      refuse(Mistake::Shape, cat(rule.name, " needs distinct dimensions from -", current.size(), " to ",
                                 current.size() - 1, ", not [", join(axes), "]"));
    }
    reduced[axis] = true;
  }
  if (axes.size() == current.size() && !keep_dims) {
    refuse(Mistake::Shape, cat(rule.name, " over all dimensions would leave a tile with none"),
           cat(rule.to_scalar.empty() ? "" : "name no dimensions to get a scalar, or ", "pass keep_dims=True"));
  }
  // One step for each run of reduced axes, innermost first.
  for (auto end = std::ssize(current); end > 0; --end) {
    if (!reduced[end - 1] || current[end - 1] == 1) continue;
    require_dtype(cat(rule.name, " along dimensions"), dtype, rule.along_axes);
    require_chip(
        cat(rule.name, " of ", dtype, " along dimensions"),
        [&](Arch arch) { return isa::Reduce2d::dtypes(op)[arch].contains(dtype); }, hint_to_convert(dtype, F32));
    Span span{.length = 1, .inner = size_of({current.begin() + end, current.end()})};
    for (auto axis = end - 1; axis >= 0 && reduced[axis]; --axis) span.length *= std::exchange(current[axis], 1);
    span.outer = size_of(current) / span.inner;
    const int64_t rows = span.inner == 1 ? span.outer : span.length,
                  columns = span.inner == 1 ? span.length : span.inner;
    if (rows > 1 && columns % isa::block_elements(dtype) != 0) {
      require_chip(cat(rule.name, " of rows of ", columns * byte_width(dtype), " bytes, which is no multiple of 32"),
                   cap::kUnalignedRowReduction,
                   cat("make the rows ", round_up(columns, isa::block_elements(dtype)),
                       " elements long, padded with a value that does not count"));
    }
    tile = append_one(Reduce{op, span}, {tile}, {dtype, current, Memory::UB});
  }
  Shape shape;
  for (size_t axis = 0; axis < current.size(); ++axis) {
    if (keep_dims || !reduced[axis]) shape.push_back(current[axis]);
  }
  return reshape(tile, shape);
}

Shape Builder::norm_rows(std::string_view operation, Value tile, DtypeSet dtypes, const Values& weights) const {
  const Type& input = type(tile);
  require_dtype(operation, input.dtype, dtypes);
  if (input.shape.size() > 2) {
    refuse(Mistake::Shape, cat(operation, " takes a tile of 1 or 2 dimensions, not of shape ", to_string(input.shape)),
           "reshape it to [rows, columns]");
  }
  for (const Value weight : weights) {
    if (type(weight).dtype != input.dtype) {
      refuse(Mistake::Dtype,
             cat(operation, " needs gamma and beta of the input's dtype ", input.dtype, ", not ", type(weight).dtype));
    }
    if (type(weight).size() != input.shape.back() || type(weight).shape.back() != input.shape.back()) {
      refuse(Mistake::Shape, cat(operation, " needs gamma and beta of shape [", input.shape.back(), "], not ",
                                 to_string(type(weight).shape)));
    }
  }
  return {input.size() / input.shape.back()};
}

Value Builder::norm_epsilon(const Operand& epsilon, Dtype dtype) {
  if (!is_float(type(scalar(epsilon, std::nullopt)).dtype)) refuse(Mistake::Kind, "epsilon must be a float");
  return scalar(epsilon, dtype);
}

Value Builder::cumsum(Value tile, int axis, bool sklansky) {
  norm_rows("cumsum", tile, {F16, F32}, {});
  const Type input = type(tile);
  const auto rank = std::ssize(input.shape);
  if (axis < -rank || axis >= rank) refuse(Mistake::Shape, cat("axis is ", axis, ", but the tile has rank ", rank));
  if (sklansky) require_chip("Sklansky algorithm for cumsum", cap::kSklanskyScan, "leave algorithm out");
  return append_one(CumSum{axis == -1 || axis == rank - 1, sklansky}, {tile}, {input.dtype, input.shape, Memory::UB});
}

/// The chip sorts only floats. Each half of an int32 is exact in one, so this is a radix sort in two passes.
Values Builder::sort_int32(Value tile, int64_t count, bool descending) {
  Shape column = type(tile).shape;
  const int64_t length = std::exchange(column.back(), 1);
  const Value row_starts = reshape(elementwise(VectorOp::Mul, {arange(size_of(column), I32), length}), column);
  const auto order_by = [&](Value half, int64_t kept) {
    return sort(cast(half, F32, RoundMode::Default), kept, descending)[1];
  };
  const Value first = order_by(elementwise(VectorOp::And, {tile, int64_t{UINT16_MAX}}), length);
  const Value by_low_half = reindex(tile, elementwise(VectorOp::Add, {first, row_starts}));
  const Value second = order_by(elementwise(VectorOp::ShiftRight, {by_low_half, int64_t{16}}), count);
  const Value picks = elementwise(VectorOp::Add, {second, row_starts});
  return {reindex(by_low_half, picks), reindex(first, picks)};
}

Values Builder::sort(Value tile, int64_t count, bool descending) {
  const Dtype dtype = type(tile).dtype;
  Shape shape = type(tile).shape;
  require_dtype("a sort", dtype, kLanguageDtypes - DtypeSet{I64});
  if (shape.back() > Sort::kLongestRow) {
    refuse(Mistake::Shape, cat("a sort takes rows of at most ", Sort::kLongestRow, " elements, not ", shape.back()),
           "reshape the tile to shorter rows, take the topk of each, and then the topk of those");
  }
  if (count < 1 || count > shape.back())
    refuse(Mistake::Value, cat("k must be from 1 to the ", shape.back(), " elements of a row, not ", count));
  if (dtype == I32) return unmasked([&] { return sort_int32(tile, count, descending); });
  shape.back() = count;
  const Dtype exact = dtype == I8 || dtype == F16 ? F16 : F32;
  const Values sorted = append(Sort{descending}, {cast(tile, exact, RoundMode::Default)},
                               {{exact, shape, Memory::UB}, {I32, shape, Memory::UB}});
  return {cast(sorted[0], dtype, RoundMode::Default), sorted[1]};
}

Value Builder::softmax(Value tile) {
  norm_rows("softmax", tile, {F16, F32}, {});
  return append_one(Softmax{}, {tile}, {type(tile).dtype, type(tile).shape, Memory::UB});
}

Value Builder::rms_norm(Value tile, Value gamma, const Operand& epsilon) {
  norm_rows("rms_norm", tile, {F16, F32}, {gamma});
  const Type result{type(tile).dtype, type(tile).shape, Memory::UB};
  return append_one(RmsNorm{}, {tile, gamma, norm_epsilon(epsilon, result.dtype)}, result);
}

Values Builder::layer_norm(Value tile, Value gamma, Value beta, const Operand& epsilon, bool output_rstd) {
  const Type statistic{F32, norm_rows("layer_norm", tile, kCubeDtypes, {gamma, beta}), Memory::UB};
  const Type result{type(tile).dtype, type(tile).shape, Memory::UB};
  if (result.dtype == BF16)
    require_chip("layer_norm of bfloat16", cap::kLayerNormOfBfloat16, hint_to_convert(BF16, F32));
  if (!output_rstd && is_asctile_ && !has(arch(), cap::kLayerNormVariance)) {
    warn(
        cat("on ", kernel_.chip->name, ", layer_norm ignores output_rstd=False and gives 1 / sqrt(variance + epsilon)"),
        cat("leave output_rstd out, or ", hint_to_use(cap::kLayerNormVariance.generations)));
    output_rstd = true;
  }
  if (!output_rstd) require_chip("layer_norm with output_rstd=False", cap::kLayerNormVariance, "leave output_rstd out");
  return append(LayerNorm{output_rstd}, {tile, gamma, beta, norm_epsilon(epsilon, F32)},
                {result, statistic, statistic});
}

}  // namespace ascsim::ir
