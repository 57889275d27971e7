#pragma once

#include <acl/acl.h>
#include <c10/util/Exception.h>

/// Throws if the ACL call has failed. After a wait, the message may be a kernel's fault.
#define NPU_CHECK_ERROR(call, ...) ::c10_npu::check_status(call)

namespace c10_npu {

inline void check_status(aclError status) {
  if (status == ACL_SUCCESS) return;
  const char* const reason = aclGetRecentErrMsg();
  TORCH_CHECK(reason == nullptr, reason);
  TORCH_CHECK(false, "an ACL call failed with status ", status);
}

}  // namespace c10_npu
