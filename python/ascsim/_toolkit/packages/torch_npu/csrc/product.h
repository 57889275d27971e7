#pragma once

#include <ATen/ops/empty.h>

#include "fallback.h"

namespace ascsim::npu {

/// `mm` and `bmm`. A card runs them on the cube, so tests expect a kernel's product of 16-bit floats to equal theirs in
/// every bit. The CPU's kernels add in another order, and get only the other dtypes and the calls that they refuse.
inline void run_product(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const size_t count = op.schema().arguments().size();
  const c10::ArrayRef<c10::IValue> arguments = torch::jit::last(*stack, count);
  const at::Tensor a = arguments[0].toTensor(), b = arguments[1].toTensor();
  const int64_t rank = op.schema().name() == "aten::bmm" ? 3 : 2;
  const bool suits_the_cube = std::all_of(arguments.begin(), arguments.end(), [&](const c10::IValue& argument) {
    return argument.toTensor().is_privateuseone() && argument.toTensor().dtype() == a.dtype();
  });
  const bool is_bfloat16 = a.scalar_type() == at::kBFloat16;
  if (!suits_the_cube || !(is_bfloat16 || a.scalar_type() == at::kHalf) || a.dim() != rank || b.dim() != rank ||
      a.size(-1) != b.size(-2) || (rank == 3 && a.size(0) != b.size(0)) || a.size(-1) == 0) {
    return run_on_cpu(op, stack);
  }

  const at::Tensor rows = a.cpu().contiguous(), columns = b.cpu().mT().contiguous();
  std::vector<int64_t> shape = a.sizes().vec();
  shape.back() = b.size(-1);
  const at::Tensor product = at::empty(shape, rows.options());
  ascsimMultiply(is_bfloat16 ? ACL_BF16 : ACL_FLOAT16, product.data_ptr(), rows.data_ptr(), columns.data_ptr(),
                 rank == 3 ? a.size(0) : 1, a.size(-2), b.size(-1), a.size(-1));
  const at::Tensor out = count == 3 ? arguments[2].toTensor() : at::empty(shape, a.options());
  out.resize_(shape).copy_(product);
  torch::jit::drop(*stack, count);
  stack->emplace_back(out);
}

}  // namespace ascsim::npu
