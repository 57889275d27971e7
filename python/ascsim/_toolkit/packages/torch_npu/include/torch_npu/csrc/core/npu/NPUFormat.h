#pragma once

#include <ATen/ATen.h>
#include <acl/acl.h>

#include <vector>

/// Every tensor is stored as torch stores it on the CPU.
namespace at_npu::native {

inline int64_t get_npu_format(const at::Tensor& /*tensor*/) { return ACL_FORMAT_ND; }
inline std::vector<int64_t> get_npu_storage_sizes(const at::Tensor& tensor) { return tensor.sizes().vec(); }

inline at::Tensor empty_with_format(c10::IntArrayRef sizes, const c10::TensorOptions& options, int64_t format,
                                    bool /*keeps_format*/ = false) {
  TORCH_CHECK_NOT_IMPLEMENTED(format == ACL_FORMAT_ND || format == ACL_FORMAT_NCHW,
                              "ascsim's npu device stores tensors only in the ND format, and not in format ", format);
  return at::empty(sizes, options);
}

}  // namespace at_npu::native
