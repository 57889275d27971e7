#pragma once

#include <cmath>
#include <cstdio>
#include <vector>

#include "acl/acl.h"

/// Device memory that starts as a copy of a host vector.
template <class T>
class DeviceVector {
 public:
  explicit DeviceVector(const std::vector<T>& values) : bytes_(values.size() * sizeof(T)) {
    aclrtMalloc(&data_, bytes_, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(data_, bytes_, values.data(), bytes_, ACL_MEMCPY_HOST_TO_DEVICE);
  }
  DeviceVector(const DeviceVector&) = delete;
  ~DeviceVector() { aclrtFree(data_); }

  T* data() const { return static_cast<T*>(data_); }

  /// Prints how many elements differ from `expected` by more than that share of it, and returns the program's status.
  int compare(const char* name, const std::vector<T>& expected, double tolerance = 0) const {
    std::vector<T> values(expected.size());
    aclrtSynchronizeDevice();
    aclrtMemcpy(values.data(), bytes_, data_, bytes_, ACL_MEMCPY_DEVICE_TO_HOST);
    size_t wrong = 0;
    for (size_t i = 0; i < values.size(); ++i) {
      const double value = values[i], wanted = expected[i];
      wrong += !(std::abs(value - wanted) <= tolerance * std::abs(wanted));
    }
    std::printf("%s: %zu elements, %zu wrong\n", name, values.size(), wrong);
    return wrong == 0 ? 0 : 1;
  }

 private:
  size_t bytes_;
  void* data_ = nullptr;
};
