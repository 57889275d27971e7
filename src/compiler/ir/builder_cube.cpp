#include "base/text.h"
#include "compiler/ir/builder.h"

namespace ascsim::ir {
namespace {

Dtype accumulator_dtype(Dtype operands) { return is_float(operands) ? Dtype::F32 : Dtype::I32; }

/// Each matrix takes at least 1 KiB of L0C.
constexpr int64_t kLargestBatch = 256;

/// The fixpipe reads the 19 high bits of a float32 scale. Adding half of the lowest one first rounds to nearest.
constexpr int64_t kHalfOfLastScaleBit = 1 << 12, kScaleBits = -(1 << 13);

}  // namespace

Shape Builder::product_shape(Value a, Value b, bool hf32) const {
  const Type &left = type(a), &right = type(b);
  for (const Type* operand : {&left, &right}) {
    if (operand->dtype == Dtype::I8) {
      require_extensions(Mistake::Dtype, "the vendor's asc2 has no integer matmul: an operand has dtype int8",
                         "convert the matrices to float16 before the launch");
    }
    if (!(kCubeDtypes | isa::kByteFloatOperands).contains(operand->dtype) && operand->dtype != Dtype::I8) {
      refuse(Mistake::Dtype, cat("matmul does not take dtype ", operand->dtype),
             cat("pass matrices of ", kCubeDtypes, ", or of int8 with extensions=True"));
    }
    const size_t rank = operand->shape.size();
    if (rank == 3) {
      require_extensions(Mistake::Shape,
                         cat("the vendor's matmul takes 2-D tiles and no batches, but an operand has shape ",
                             to_string(operand->shape)),
                         "loop over the batch");
    } else if (rank != 2) {
      refuse(Mistake::Shape, cat("matmul takes matrices, but an operand has shape ", to_string(operand->shape)),
             rank == 1 ? "give the vector a dimension of size 1, as in [1, K] or [K, 1]"
                       : "reshape it to [M, K], or with extensions=True to [batch, M, K]");
    }
  }
  if (!isa::operand_family(left.dtype).contains(right.dtype)) {
    refuse(Mistake::Dtype, cat("matmul needs operands of the same dtype, not ", left.dtype, " and ", right.dtype),
           "pass both matrices in one dtype");
  }
  if (left.shape.back() != right.shape.rbegin()[1]) {
    refuse(Mistake::Shape,
           cat("matmul cannot multiply shapes ", to_string(left.shape), " and ", to_string(right.shape), ": K is ",
               left.shape.back(), " on the left and ", right.shape.rbegin()[1], " on the right"),
           "load tiles of [M, K] and [K, N], or transpose one with .T");
  }
  if (hf32 && left.dtype != Dtype::F32) {
    refuse(Mistake::Dtype, cat("hf32 needs operands of dtype float32, not ", left.dtype), "leave out hf32=True");
  }
  std::optional<Shape> shape =
      broadcast_shapes({left.shape.begin(), left.shape.end() - 2}, {right.shape.begin(), right.shape.end() - 2});
  if (!shape) {
    refuse(Mistake::Shape, cat("matmul has batches of ", left.shape[0], " and ", right.shape[0], " matrices"),
           "give both operands the same batch, or one of them a single matrix");
  }
  shape->insert(shape->end(), {left.shape.rbegin()[1], right.shape.back()});
  return *shape;
}

Value Builder::zeros_acc(const Shape& shape, Dtype dtype, std::optional<Value> bias) {
  require_valid(shape);
  if (shape.size() != 2) {
    const std::string message = cat("an accumulator must be 2-D, not of shape ", to_string(shape));
    if (shape.size() != 3) refuse(Mistake::Shape, message, "give it the shape [M, N]");
    require_extensions(Mistake::Shape, message, "give it the shape [M, N]");
    if (shape[0] > kLargestBatch) {
      refuse(Mistake::Shape, cat("L0C holds at most ", kLargestBatch, " matrices, not a batch of ", shape[0]),
             "loop over smaller batches");
    }
  }
  if (dtype != Dtype::F32) {
    const std::string message = cat("an accumulator must have dtype float32, not ", dtype);
    const char* const hint = "accumulate in asc2.float32, and convert the result with .to(dtype)";
    if (dtype != Dtype::I32) refuse(Mistake::Dtype, message, hint);
    require_extensions(Mistake::Dtype, message, hint);
  }
  Values operands;
  if (bias) {
    if (const DtypeSet allowed = is_float(dtype) ? kCubeDtypes : DtypeSet{dtype};
        !allowed.contains(type(*bias).dtype)) {
      refuse(Mistake::Dtype, cat("the bias of a ", dtype, " product cannot have dtype ", type(*bias).dtype),
             cat("pass a bias of ", allowed));
    }
    if (type(*bias).shape != Shape{shape.back()}) {
      refuse(Mistake::Shape,
             cat("bias has shape ", to_string(type(*bias).shape), ", but the result's shape is ", to_string(shape)),
             cat("load a 1-D bias tile of shape [", shape.back(), "]"));
    }
    operands.push_back(*bias);
  }
  const Value accumulator = append_one(ZerosAcc{}, operands, {dtype, shape, Memory::L0C});
  origins_[accumulator.id].is_accumulator = true;
  return accumulator;
}

void Builder::matmul_acc(Value accumulator, Value a, Value b, bool hf32) {
  const Shape shape = product_shape(a, b, hf32);
  const Dtype dtype = accumulator_dtype(type(a).dtype);
  const std::string create = cat("create it with asc2.zeros_acc(", to_string(shape), ", dtype=asc2.", dtype, ')');
  if (!origins_.at(accumulator.id).is_accumulator) {
    refuse(Mistake::Location, "the accumulator of matmul_acc must come straight from asc2.zeros_acc",
           create + ", and never assign to it");
  }
  if (type(accumulator).shape != shape) {
    refuse(Mistake::Shape,
           cat("the accumulator has shape ", to_string(type(accumulator).shape), ", but the product has ",
               to_string(shape)),
           create);
  }
  if (type(accumulator).dtype != dtype) {
    refuse(Mistake::Dtype,
           cat("the accumulator has dtype ", type(accumulator).dtype, ", but a product of ", type(a).dtype, " has ",
               dtype),
           create);
  }
  append(MatmulAcc{hf32}, {accumulator, a, b}, {});
}

Value Builder::matmul(Value a, Value b, std::optional<Value> bias, bool hf32) {
  const Value result = zeros_acc(product_shape(a, b, hf32), accumulator_dtype(type(a).dtype), bias);
  matmul_acc(result, a, b, hf32);
  origins_[result.id].is_accumulator = kernel_.has_extensions;
  return result;
}

Value Builder::scale_word(const Operand& scale, Value high_half) {
  using enum ScalarOp;
  const Value real = scalar(scale, Dtype::F32);
  const Value bits = arithmetic(And, {arithmetic(Add, {bitcast(real, Dtype::I32), kHalfOfLastScaleBit}), kScaleBits});
  const Value magnitude = arithmetic(And, {bits, int64_t{INT32_MAX}});
  const Value is_normal = arithmetic(And, {arithmetic(GreaterEqual, {magnitude, int64_t{1} << 23}),
                                           arithmetic(Less, {magnitude, int64_t{255} << 23})});
  append(Assert{"field-overflow", "the fixpipe takes no infinite, NaN or subnormal scale, but this one is ",
                "multiply in UB, as in product.to(asc2.float32) * scale"},
         {arithmetic(Or, {is_normal, arithmetic(Equal, {magnitude, int64_t{0}})}), real}, {});
  return arithmetic(Or, {arithmetic(And, {scalar(bits, Dtype::I64), int64_t{UINT32_MAX}}),
                         arithmetic(ShiftLeft, {scalar(high_half, Dtype::I64), int64_t{32}})});
}

/// The vector unit packs the words, as pairs of int32.
Value Builder::scale_words(Value scales, Value high_half, int64_t columns) {
  using enum VectorOp;
  require_dtype("scale", type(scales).dtype, kCubeDtypes);
  if (type(scales).size() != columns || type(scales).shape.back() != columns) {
    refuse(Mistake::Shape,
           cat("scale has shape ", to_string(type(scales).shape), ", but the product has ", columns, " columns"),
           cat("pass a number, or a tile of shape [", columns, "]; apply a scale for each row to the result"));
  }
  const Value lane = arange(2 * columns, Dtype::I32), is_high = elementwise(And, {lane, int64_t{1}});
  const Value bits = bitcast(cast(scales, Dtype::F32, RoundMode::Default), Dtype::I32);
  const Value rounded = elementwise(And, {elementwise(Add, {bits, kHalfOfLastScaleBit}), kScaleBits});
  const Value twice = reindex(rounded, elementwise(ShiftRight, {lane, int64_t{1}}));
  const Value low = elementwise(And, {twice, elementwise(Add, {is_high, int64_t{-1}})});
  const Value words = elementwise(Or, {low, elementwise(Mul, {is_high, high_half})});
  name(words, "scale_words");
  return append_one(Copy{}, {words}, {Dtype::I32, {2 * columns}, Memory::L1});
}

Value Builder::quantize(Value product, const Operand& scale, const Operand& offset, Dtype dtype) {
  using enum Dtype;
  using enum ScalarOp;
  const std::string_view operation = is_float(dtype) ? "dequantize" : "requantize";
  const Type source = type(product);
  const char* const in_ub = "multiply in UB, as in product.to(asc2.float32) * scale";
  require_extensions(Mistake::Unsupported, cat("the vendor's asc2 has no ", operation), "");
  const DtypeSet sources = is_float(dtype) ? DtypeSet{I32} : DtypeSet{I32, F32};
  if (source.location != Memory::L0C || !sources.contains(source.dtype)) {
    refuse(Mistake::Location,
           cat(operation, " takes a matmul's result of dtype ", sources, ", or its relu, not a tile of ",
               to_string(source)),
           in_ub);
  }
  if (!DtypeSet{I8, F16, BF16}.contains(dtype))
    refuse(Mistake::Dtype, cat("the fixpipe dequantizes to float16 or bfloat16, not to ", dtype), in_ub);
  require_chip(
      cat(operation, " to ", dtype), [&](Arch arch) { return dtype != BF16 || has(arch, cap::kFixpipeParamsArch3510); },
      in_ub);

  // The word's high half holds a 9-bit offset, and above it a bit for signed results.
  Value high_half = scalar(int64_t{0}, I32);
  if (dtype == I8) {
    const Value zero_point = narrow_to_int32(index(offset, "offset"), "offset");
    append(Assert{"field-overflow", "the offset of requantize must fit in int8, but is ", "pass the zero point"},
           {arithmetic(Equal, {zero_point, scalar(zero_point, I8)}), zero_point}, {});
    high_half = arithmetic(
        Or, {arithmetic(ShiftLeft, {arithmetic(And, {zero_point, int64_t{511}}), int64_t{5}}), int64_t{1} << 14});
  }
  const Value word = is_tile(scale)
                         ? unmasked([&] { return scale_words(std::get<Value>(scale), high_half, source.shape.back()); })
                         : scale_word(scale, high_half);
  const Value result = append_one(Quantize{}, {product, word}, {dtype, source.shape, Memory::L0C});
  origins_[result.id].is_scaled = true;
  return result;
}

}  // namespace ascsim::ir
