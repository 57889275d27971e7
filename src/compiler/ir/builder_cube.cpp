#include "base/text.h"
#include "compiler/ir/builder.h"

namespace ascsim::ir {

Shape Builder::product_shape(Value a, Value b, bool hf32) const {
  const Type &left = type(a), &right = type(b);
  for (const Type* operand : {&left, &right}) {
    if (!is_float(operand->dtype)) {
      refuse(Mistake::Dtype, cat("asc2 has no integer matmul: an operand has dtype ", operand->dtype),
             cat("convert the matrices to ", kCubeDtypes));
    }
    require_dtype("matmul", operand->dtype, kCubeDtypes);
    if (operand->shape.size() != 2) {
      refuse(Mistake::Shape,
             cat("matmul takes 2-D tiles and no batches, but an operand has shape ", to_string(operand->shape)),
             "loop over the batch, and multiply one pair of 2-D tiles at a time");
    }
  }
  if (left.dtype != right.dtype) {
    refuse(Mistake::Dtype, cat("matmul needs operands of the same dtype, not ", left.dtype, " and ", right.dtype),
           "pass both matrices in one dtype");
  }
  if (left.shape[1] != right.shape[0]) {
    refuse(Mistake::Shape,
           cat("matmul cannot multiply shapes ", to_string(left.shape), " and ", to_string(right.shape), ": K is ",
               left.shape[1], " on the left and ", right.shape[0], " on the right"),
           "load tiles of [M, K] and [K, N], or transpose one with .T");
  }
  if (hf32 && left.dtype != Dtype::F32) {
    refuse(Mistake::Dtype, cat("hf32 needs operands of dtype float32, not ", left.dtype), "leave out hf32=True");
  }
  return {left.shape[0], right.shape[1]};
}

Value Builder::zeros_acc(const Shape& shape, Dtype dtype, std::optional<Value> bias) {
  require_valid(shape);
  if (shape.size() != 2) {
    refuse(Mistake::Shape, cat("an accumulator must be 2-D, not of shape ", to_string(shape)),
           "give it the shape [M, N]");
  }
  if (dtype != Dtype::F32) {
    refuse(Mistake::Dtype, cat("an accumulator must have dtype float32, not ", dtype),
           "accumulate in asc2.float32, and convert the result with .to(dtype)");
  }
  Values operands;
  if (bias) {
    require_dtype("bias", type(*bias).dtype, kCubeDtypes);
    if (type(*bias).shape != Shape{shape[1]}) {
      refuse(Mistake::Shape,
             cat("bias has shape ", to_string(type(*bias).shape), ", but the result's shape is ", to_string(shape)),
             cat("load a 1-D bias tile of shape [", shape[1], "]"));
    }
    operands.push_back(*bias);
  }
  const Value accumulator = append_one(ZerosAcc{}, operands, {dtype, shape, Memory::L0C});
  origins_[accumulator.id].is_accumulator = true;
  return accumulator;
}

void Builder::matmul_acc(Value accumulator, Value a, Value b, bool hf32) {
  const Shape shape = product_shape(a, b, hf32);
  if (!origins_.at(accumulator.id).is_accumulator) {
    refuse(Mistake::Location, "the accumulator of matmul_acc must come straight from asc2.zeros_acc",
           cat("create it with asc2.zeros_acc(", to_string(shape), ", dtype=asc2.float32), and never assign to it"));
  }
  if (type(accumulator).shape != shape) {
    refuse(Mistake::Shape,
           cat("the accumulator has shape ", to_string(type(accumulator).shape), ", but the product has ",
               to_string(shape)),
           cat("create it with asc2.zeros_acc(", to_string(shape), ", dtype=asc2.float32)"));
  }
  append(MatmulAcc{hf32}, {accumulator, a, b}, {});
}

Value Builder::matmul(Value a, Value b, std::optional<Value> bias, bool hf32) {
  const Value result = zeros_acc(product_shape(a, b, hf32), Dtype::F32, bias);
  matmul_acc(result, a, b, hf32);
  origins_[result.id].is_accumulator = false;
  return result;
}

}  // namespace ascsim::ir
