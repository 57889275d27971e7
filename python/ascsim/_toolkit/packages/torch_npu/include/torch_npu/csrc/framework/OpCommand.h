#pragma once

#include <acl/ascsim_framework.h>

#include <functional>
#include <string>

#include "torch_npu/csrc/framework/utils/OpPreparation.h"

namespace at_npu::native {

using PROC_FUNC = std::function<int()>;

/// The vendor's queues a call for another thread. Ours makes it at once, so a kernel's fault is thrown from here.
class OpCommand {
 public:
  OpCommand& Name(const std::string& name) {
    name_ = name;
    return *this;
  }
  OpCommand& SetCustomHandler(PROC_FUNC call) {
    call_ = std::move(call);
    return *this;
  }
  void Run() const { RunOpApi(name_, call_); }

  static void RunOpApi(const std::string& name, const PROC_FUNC& call, bool waits = false) {
    TORCH_CHECK_NOT_IMPLEMENTED(call, "ascsim has none of the toolkit's own operators, such as ", name);
    const int status = call();
    NPU_CHECK_ERROR(ascsimTakeFault());
    if (waits) c10_npu::getCurrentNPUStream().synchronize();
    TORCH_CHECK(status == 0, name, " failed with status ", status);
  }
  static void RunOpApiV2(const std::string& name, const PROC_FUNC& call, bool waits = false) {
    RunOpApi(name, call, waits);
  }

 private:
  std::string name_;
  PROC_FUNC call_;
};

}  // namespace at_npu::native
