#pragma once

#include "compiler/ir/ir.h"

namespace ascsim::passes {

/// Appends the operations that a pass makes for one line of the kernel.
class OpWriter {
 public:
  OpWriter(ir::Kernel& kernel, std::vector<ir::Op>& out, SourceLocation where)
      : kernel_(kernel), out_(out), where_(where) {}

  void append(ir::Action action, ir::Values operands, ir::Values results = {}) {
    out_.push_back({std::move(action), std::move(operands), std::move(results), where_});
  }

  ir::Value define(ir::Action action, ir::Values operands, ir::Type type, std::string name = {}) {
    const ir::Value result = kernel_.add({std::move(type), where_, std::move(name)});
    append(std::move(action), std::move(operands), {result});
    return result;
  }

  ir::Value constant(int64_t number) { return define(ir::Constant{number}, {}, {Dtype::I32}); }

  ir::Value converted(ir::Value scalar, Dtype dtype) {
    if (kernel_[scalar].type.dtype == dtype) return scalar;
    return define(ir::Arithmetic{ir::ScalarOp::Convert}, {scalar}, {dtype});
  }

  /// Of two integers, in int32 if both have that dtype, and else in int64.
  ir::Value compute(ir::ScalarOp op, ir::Value a, ir::Value b) {
    const bool is_narrow = kernel_[a].type.dtype == Dtype::I32 && kernel_[b].type.dtype == Dtype::I32;
    const Dtype dtype = is_narrow ? Dtype::I32 : Dtype::I64;
    return define(ir::Arithmetic{op}, {converted(a, dtype), converted(b, dtype)}, {dtype});
  }

 private:
  ir::Kernel& kernel_;
  std::vector<ir::Op>& out_;
  SourceLocation where_;
};

}  // namespace ascsim::passes
