// A C++11 caller of the toolbox's aclnn functions. Each line that it prints is a name and its values.

#include <dlfcn.h>

#include <cstdio>
#include <vector>

#include "acl/acl.h"
#include "aclnn_compact.h"
#include "aclnn_probe.h"
#include "aclnn_scale_add.h"
#include "aclnn_unsupported.h"

template <class T>
static void* on_device(const std::vector<T>& values) {
  void* memory = nullptr;
  aclrtMalloc(&memory, values.size() * sizeof(T), ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemcpy(memory, values.size() * sizeof(T), values.data(), values.size() * sizeof(T), ACL_MEMCPY_HOST_TO_DEVICE);
  return memory;
}

template <class T>
static void show(const char* name, void* memory, size_t count) {
  std::vector<T> values(count);
  aclrtSynchronizeDevice();
  aclrtMemcpy(values.data(), count * sizeof(T), memory, count * sizeof(T), ACL_MEMCPY_DEVICE_TO_HOST);
  std::printf("%s", name);
  for (const T value : values) std::printf(" %d", static_cast<int>(value));
  std::printf("\n");
}

static aclTensor* tensor(void* memory, aclDataType type, std::vector<int64_t> shape, std::vector<int64_t> strides = {},
                         int64_t offset = 0, aclFormat format = ACL_FORMAT_ND) {
  const int64_t flat = 1000;  // Bindings pass a flat storage shape, which must not reach the tiling function.
  return aclCreateTensor(shape.data(), shape.size(), type, strides.empty() ? nullptr : strides.data(), offset, format,
                         &flat, 1, memory);
}

static uint64_t bytes = 0;
static aclOpExecutor* executor = nullptr;

static void scale_add() {
  void* x = on_device<float>({0, 0, 1, 2, 3, 4});
  void *y = on_device<float>({0, 0, 0, 0}), *other = on_device<float>({0, 0, 0, 0});
  aclTensor *xs = tensor(x, ACL_FLOAT, {2, 2}, {2, 1}, 2, ACL_FORMAT_NCHW), *ys = tensor(y, ACL_FLOAT, {2, 2});
  const auto prepare = [&](const char* name, const aclTensor* input, int64_t cores, const aclTensor* output) {
    std::printf("%s %d\n", name, aclnnScaleAddGetWorkspaceSize(input, nullptr, 3.0, cores, output, &bytes, &executor));
  };
  prepare("null", nullptr, 1, ys);
  prepare("dtype", tensor(x, ACL_INT32, {4}), 1, ys);
  prepare("format", tensor(x, ACL_FLOAT, {4}, {}, 0, ACL_FORMAT_FRACTAL_NZ), 1, ys);
  prepare("strided", tensor(x, ACL_FLOAT, {2}, {2}), 1, ys);
  prepare("tiling", tensor(x, ACL_FLOAT, {1, 2, 2}), 1, ys);
  std::printf("message %s\n", aclGetRecentErrMsg() != nullptr ? "kept" : "lost");
  prepare("key", xs, 7, ys);
  prepare("empty", tensor(nullptr, ACL_FLOAT, {0, 0, 0}), 1, tensor(nullptr, ACL_FLOAT, {0}));
  std::printf("empty_launch %d\n", aclnnScaleAdd(nullptr, 0, executor, nullptr));
  std::printf("used_twice %d\n", aclnnScaleAdd(nullptr, 0, executor, nullptr));
  float on_host[4] = {};
  prepare("host", tensor(on_host, ACL_FLOAT, {4}), 1, ys);
  std::printf("host_launch %d\n", aclnnScaleAdd(nullptr, 0, executor, nullptr));

  prepare("good", xs, 1, ys);
  aclSetAclOpExecutorRepeatable(executor);
  aclDestroyTensor(xs);
  aclnnScaleAdd(nullptr, bytes, executor, nullptr);
  aclSetOutputTensorAddr(executor, 0, ys, other);
  aclnnScaleAdd(nullptr, bytes, executor, nullptr);
  std::printf("destroyed %d\n", aclDestroyAclOpExecutor(executor));
  prepare("stale", xs, 1, ys);
  show<float>("scaled", y, 4);
  show<float>("moved", other, 4);
}

static void probe() {
  void *y = on_device<int32_t>({0, 0}), *workspace = nullptr;
  const aclTensor *input = tensor(on_device<int32_t>({1, 2}), ACL_INT32, {2}), *output = tensor(y, ACL_INT32, {2});
  const int64_t weights[] = {7, 8};
  double factor = 3;
  const auto prepare = [&] {
    aclnnProbeGetWorkspaceSize(aclCreateTensorList(&input, 1), nullptr, aclCreateIntArray(weights, 2),
                               aclCreateScalar(&factor, ACL_DOUBLE), nullptr, true, nullptr, nullptr,
                               aclCreateTensorList(&output, 1), &bytes, &executor);
  };
  prepare();
  aclrtMalloc(&workspace, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  std::printf("workspace %d %d\n", static_cast<int>(bytes), aclnnProbe(workspace, bytes - 1, executor, nullptr));
  prepare();
  aclnnProbe(workspace, bytes, executor, nullptr);
  show<int32_t>("listed", y, 2);
}

static void compact() {
  void *x = on_device<int32_t>({5, 9, -1, 9, 6, 9}), *kept = on_device<int32_t>({0, 0, 0}),
       *count = on_device<int32_t>({0});
  aclTensor* result = tensor(kept, ACL_INT32, {3});
  aclnnCompactGetWorkspaceSize(tensor(x, ACL_INT32, {3}, {2}), result, tensor(count, ACL_INT32, {1}), &bytes,
                               &executor);
  aclnnCompact(nullptr, bytes, executor, nullptr);
  int64_t* shape = nullptr;
  uint64_t rank = 0;
  aclGetViewShape(result, &shape, &rank);
  show<int32_t>("kept", kept, shape[0]);
  delete[] shape;
  show<int32_t>("in_place", x, 6);
  show<int32_t>("count", count, 1);
  std::printf("unsupported %d\n", aclnnUnsupportedGetWorkspaceSize(result, result, &bytes, &executor));
}

int main() {
  aclInit(nullptr);
  scale_add();
  probe();
  compact();
  void* toolkit = dlopen("libopapi.so", RTLD_LAZY);
  std::printf("dlsym %d\n", toolkit != nullptr && dlsym(toolkit, "aclCreateTensor") != nullptr);
  return aclrtSynchronizeDevice();
}
