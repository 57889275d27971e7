#pragma once

#include <optional>
#include <vector>

#include "aclnn/aclnn_base.h"
#include "base/function_ref.h"
#include "operator/argument.h"

/// What the handles of aclnn stand for.
namespace ascsim::op {

/// Runs the body of the C function `name`, and gives its status. Programs often ignore that, so a failure is printed.
aclnnStatus aclnn_call(const char* name, FunctionRef<void()> body) noexcept;

/// One tensor, scalar or array, or a list.
struct Handle {
  enum class Kind : uint8_t { Tensor, Scalar, Array, TensorList, ScalarList };

  Kind kind;
  Argument argument;  ///< Unless it is a list. A tensor's has no address.
  std::vector<const void*> items;

  // Only a tensor has these.
  std::vector<int64_t> strides, storage_shape;
  int64_t offset = 0;
  void* storage = nullptr;

  std::byte* address() const;
};

/// A copy of what a live handle stands for. Throws a CallError for any other pointer, which `name` describes.
Handle find_handle(const void* handle, std::string_view name);
/// Does nothing if the handle is not live.
void change_handle(const void* handle, FunctionRef<void(Handle&)> change);

}  // namespace ascsim::op
