// Compiles kernels while it runs. Each line of output is a name and what those calls gave.

#include <cstdio>
#include <cstring>
#include <vector>

#include "acl/acl.h"
#include "acl/acl_rt_compile.h"

const char* const kSource = R"(#include "settings/factor.h"
template <class T>
__global__ __vector__ void scale(__gm__ T* x, int index) { x[index] *= kFactor + EXTRA; }
)";

int main() {
  const char* header = "constexpr int kFactor = 5;";
  const char* header_name = "settings/factor.h";
  aclrtcProg program = nullptr;
  aclrtcCreateProg(&program, kSource, "scale.asc", 1, &header, &header_name);
  aclrtcAddNameExpr(program, "scale<int>");

  const char* name = nullptr;
  std::printf("too early %d\n", aclrtcGetLoweredName(program, "scale<int>", &name));
  const aclError failure = aclrtcCompileProg(program, 0, nullptr);
  size_t bytes = 0;
  aclrtcGetCompileLogSize(program, &bytes);
  std::vector<char> log(bytes);
  aclrtcGetCompileLog(program, log.data());
  std::printf("undefined %d %d\n", failure, std::strstr(log.data(), "scale.asc:3") != nullptr);

  const char* options[] = {"--npu-arch=dav-2201", "-DEXTRA=2"};
  std::printf("compiled %d\n", aclrtcCompileProg(program, 2, options));
  aclrtcGetBinDataSize(program, &bytes);
  std::vector<char> data(bytes);
  aclrtcGetBinData(program, data.data());
  aclrtcGetLoweredName(program, "scale<int>", &name);

  aclrtBinHandle binary = nullptr;
  aclrtFuncHandle function = nullptr;
  std::printf("foreign %d\n", aclrtBinaryLoadFromData("\177ELF", 4, nullptr, &binary));
  aclrtBinaryLoadFromData(data.data(), bytes, nullptr, &binary);
  aclrtBinaryGetFunction(binary, name, &function);

  int value = 6, index = 0;
  void* x = nullptr;
  aclrtMalloc(&x, sizeof value, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(x, sizeof value, &value, sizeof value, ACL_MEMCPY_HOST_TO_DEVICE);
  void* arguments[] = {&x, &index};
  aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, arguments);
  aclrtMemcpy(&value, sizeof value, x, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("result %d\n", value);

  index = 100;
  aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, arguments);
  std::printf("fault %d\n", aclrtSynchronizeDevice());
  aclrtBinaryUnLoad(binary);
  std::printf("unloaded %d\n", aclrtLaunchKernelWithArgsArray(function, 1, nullptr, nullptr, arguments));
  return aclrtcDestroyProg(&program);
}
