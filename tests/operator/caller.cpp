// A C++11 caller of the toolbox's aclnn functions. Each line that it prints is a name and its values.
// Given a number, it makes that many calls with random arguments instead.

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <random>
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
  std::printf("nibbles %d\n",
              aclnnCompactGetWorkspaceSize(tensor(x, ACL_INT4, {4, 4}, {1, 4}), result, result, &bytes, &executor));
  std::printf("far %d\n", tensor(x, ACL_INT32, {5}, {int64_t{1} << 60}) == nullptr);
  std::printf("unsupported %d\n", aclnnUnsupportedGetWorkspaceSize(result, result, &bytes, &executor));
}

/// Each number is the usual one, or now and then a small or a huge one. No host can allocate a huge one.
struct Dice {
  int64_t below(int64_t end) { return static_cast<int64_t>(next() % end); }
  int64_t near(int64_t usual) {
    if (below(20) != 0) return usual;
    if (below(2) == 0) return below(12) - 3;
    const uint64_t huge = (uint64_t{1} << (46 + below(18))) + below(3) / 2;
    return static_cast<int64_t>(below(4) == 0 ? 0 - huge : huge);
  }

  std::mt19937_64 next;
};

static aclTensor* wild_tensor(Dice& dice, void* memory, aclDataType usual) {
  if (dice.below(30) == 0) return nullptr;
  std::vector<int64_t> shape(dice.below(20) == 0 ? dice.below(30) : 2), strides(shape.size());
  int64_t step = dice.below(8) == 0 ? 2 : 1;
  for (size_t axis = shape.size(); axis-- > 0; step *= axis < 2 ? 3 : 1) {
    shape[axis] = dice.near(axis < 2 ? 3 : 1);
    strides[axis] = dice.near(step);
  }
  const auto type = static_cast<aclDataType>(dice.below(20) == 0 ? 2 + dice.below(45) : usual);
  const auto format = static_cast<aclFormat>(dice.below(20) == 0 ? dice.below(60) - 1 : ACL_FORMAT_ND);
  const int64_t offset = dice.near(0);
  return tensor(dice.below(30) == 0 ? nullptr : memory, type, shape, strides, offset, format);
}

/// Prints the status of each call. A kernel's fault shows in that of the wait.
static void wild_calls(int count) {
  const std::vector<int32_t> ones(256, 1);
  void *x = on_device(ones), *y = on_device(ones), *z = on_device(ones), *workspace = nullptr;
  aclrtMalloc(&workspace, 17 << 20, ACL_MEM_MALLOC_HUGE_FIRST);
  for (int seed = 0; seed < count; ++seed) {
    Dice dice{std::mt19937_64(seed)};
    const aclDataType type = seed % 3 == 0 ? ACL_FLOAT : ACL_INT32;
    aclTensor* given[] = {wild_tensor(dice, x, type), wild_tensor(dice, y, type), wild_tensor(dice, z, type)};
    const int64_t number = dice.near(2), numbers[] = {number, 1};
    const aclIntArray* array = aclCreateIntArray(dice.below(20) == 0 ? nullptr : numbers, dice.below(20) == 0 ? 0 : 2);
    aclnnStatus status = 0;
    if (seed % 3 == 0) {
      status = aclnnScaleAddGetWorkspaceSize(given[0], nullptr, 1, number, given[1], &bytes, &executor);
    } else if (seed % 3 == 1) {
      status = aclnnCompactGetWorkspaceSize(given[0], given[1], given[2], &bytes, &executor);
    } else {
      const aclScalar* factor = aclCreateScalar(const_cast<int64_t*>(&number), ACL_INT64);
      status = aclnnProbeGetWorkspaceSize(aclCreateTensorList(given, 1), nullptr, array, factor, nullptr, true, nullptr,
                                          nullptr, aclCreateTensorList(given + 1, 1), &bytes, &executor);
    }
    const auto launch = seed % 3 == 0 ? aclnnScaleAdd : seed % 3 == 1 ? aclnnCompact : aclnnProbe;
    if (status == 0) status = launch(dice.below(12) == 0 ? x : workspace, bytes, executor, nullptr);
    std::printf("%d\n", status == 0 && aclrtSynchronizeDevice() != 0 ? -1 : status);
  }
}

int main(int count, char** words) {
  aclInit(nullptr);
  if (count > 1) return wild_calls(std::atoi(words[1])), 0;
  scale_add();
  probe();
  compact();
  void* toolkit = dlopen("libopapi.so", RTLD_LAZY);
  std::printf("dlsym %d\n", toolkit != nullptr && dlsym(toolkit, "aclCreateTensor") != nullptr);
  return aclrtSynchronizeDevice();
}
