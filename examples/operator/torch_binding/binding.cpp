// Makes RowCumsum `torch.ops.example.row_cumsum` on the npu device.

#include <torch/library.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>
#include <torch_npu/csrc/framework/OpCommand.h>

#include "aclnn_row_cumsum.h"

namespace {

aclTensor* describe(const at::Tensor& tensor) {
  const auto stored = static_cast<int64_t>(tensor.storage().nbytes() / sizeof(float));
  return aclCreateTensor(tensor.sizes().data(), tensor.dim(), ACL_FLOAT, tensor.strides().data(),
                         tensor.storage_offset(), ACL_FORMAT_ND, &stored, 1, tensor.storage().mutable_data());
}

at::Tensor row_cumsum(const at::Tensor& x) {
  TORCH_CHECK(x.scalar_type() == at::kFloat, "row_cumsum takes float32, not ", x.scalar_type());
  at::Tensor y = at::empty(x.sizes(), x.options());
  using Described = std::unique_ptr<aclTensor, decltype(&aclDestroyTensor)>;
  const Described input(describe(x), aclDestroyTensor), output(describe(y), aclDestroyTensor);

  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  TORCH_CHECK(aclnnRowCumsumGetWorkspaceSize(input.get(), output.get(), &bytes, &executor) == 0, aclGetRecentErrMsg());
  const at::Tensor workspace = at::empty({static_cast<int64_t>(bytes)}, x.options().dtype(at::kByte));
  const aclrtStream stream = c10_npu::getCurrentNPUStream().stream(false);
  at_npu::native::OpCommand::RunOpApi("aclnnRowCumsum",
                                      [=] { return aclnnRowCumsum(workspace.data_ptr(), bytes, executor, stream); });
  return y;
}

}  // namespace

TORCH_LIBRARY(example, library) { library.def("row_cumsum(Tensor x) -> Tensor"); }
TORCH_LIBRARY_IMPL(example, PrivateUse1, library) { library.impl("row_cumsum", &row_cumsum); }
