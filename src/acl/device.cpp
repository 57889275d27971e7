// The calls that choose and describe the device.

#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "acl/call.h"
#include "base/process_wide.h"

using namespace ascsim;
using namespace ascsim::acl;

namespace {

/// A context holds nothing here but the id of its device.
struct Contexts {
  static constexpr int64_t kDefault = 1;

  ForkSafeMutex mutex;
  int64_t last_id = kDefault;
  std::map<int64_t, int32_t> devices;
};

thread_local int32_t current_device = 0;
thread_local int64_t current_context = Contexts::kDefault;

int32_t valid_device(int32_t device) {
  if (device < 0) throw CallError(ACL_ERROR_RT_INVALID_DEVICEID, cat("is given the device id ", device));
  return device;
}

[[noreturn]] void refuse_context() {
  throw CallError(ACL_ERROR_RT_CONTEXT_NULL, "is given a context that was never created, or is destroyed");
}

int64_t host_memory_bytes() { return int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE); }

int64_t attribute_of(const Chip& chip, aclrtDevAttr attribute) {
  switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
      return chip.cube_cores;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
      return chip.vector_cores();
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE:
      return chip.capacity(Memory::UB);
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
      return host_memory_bytes();
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
      return int64_t{chip.l2_mib} << 20;
    default:
      throw CallError(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                      cat("has no value for attribute ", int{attribute}, " in ascsim"));
  }
}

aclrtDevAttr attribute_for(aclDeviceInfo kind) {
  switch (kind) {
    case ACL_DEVICE_INFO_AI_CORE_NUM:
      return ACL_DEV_ATTR_AICORE_CORE_NUM;
    case ACL_DEVICE_INFO_VECTOR_CORE_NUM:
      return ACL_DEV_ATTR_VECTOR_CORE_NUM;
    case ACL_DEVICE_INFO_L2_SIZE:
      return ACL_DEV_ATTR_L2_CACHE_SIZE;
    default:
      refuse("is given the unknown kind ", int{kind});
  }
}

}  // namespace

aclError aclInit(const char* /*configuration*/) { return ACL_SUCCESS; }
aclError aclFinalize() {
  return call(__func__, [] { wait_for_device(); });
}

aclError aclrtGetDeviceCount(uint32_t* count) {
  return call(__func__, [&] { required(count, "count") = 1; });
}

aclError aclrtSetDevice(int32_t device) {
  return call(__func__, [&] {
    current_device = valid_device(device);
    current_context = Contexts::kDefault;
  });
}

aclError aclrtGetDevice(int32_t* device) {
  return call(__func__, [&] { required(device, "device") = current_device; });
}

aclError aclrtResetDevice(int32_t device) {
  return call(__func__, [&] {
    valid_device(device);
    wait_for_device();
  });
}

aclError aclrtResetDeviceForce(int32_t device) { return aclrtResetDevice(device); }

aclError aclrtGetRunMode(aclrtRunMode* mode) {
  return call(__func__, [&] { required(mode, "mode") = ACL_HOST; });
}

const char* aclrtGetSocName() {
  const char* name = nullptr;
  call(__func__, [&] { name = intern(Device::instance().chip().name); });
  return name;
}

aclError aclrtGetDeviceInfo(uint32_t device, aclrtDevAttr attribute, int64_t* value) {
  return call(__func__, [&] {
    valid_device(static_cast<int32_t>(device));
    required(value, "value") = attribute_of(Device::instance().chip(), attribute);
  });
}

aclError aclGetDeviceCapability(uint32_t device, aclDeviceInfo kind, int64_t* value) {
  return call(__func__, [&] {
    valid_device(static_cast<int32_t>(device));
    required(value, "value") = attribute_of(Device::instance().chip(), attribute_for(kind));
  });
}

aclError aclrtGetMemInfo(aclrtMemAttr /*kind*/, size_t* available, size_t* total) {
  return call(__func__, [&] {
    required(total, "total") = host_memory_bytes();
    required(available, "available") = std::max<int64_t>(host_memory_bytes() - Device::instance().bytes_in_use(), 0);
  });
}

aclError aclrtGetHardwareSyncAddr(void** address) {
  static uint64_t unused_word = 0;
  return call(__func__, [&] { required(address, "address") = &unused_word; });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t device) {
  return call(__func__, [&] {
    aclrtContext& result = required(context, "context");
    current_device = valid_device(device);
    auto& contexts = process_wide<Contexts>();
    const std::scoped_lock lock(contexts.mutex);
    current_context = ++contexts.last_id;
    contexts.devices[current_context] = device;
    result = handle_of(current_context);
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return call(__func__, [&] {
    auto& contexts = process_wide<Contexts>();
    const std::scoped_lock lock(contexts.mutex);
    if (contexts.devices.erase(id_of(context)) == 0) refuse_context();
    if (current_context == id_of(context)) current_context = Contexts::kDefault;
  });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return call(__func__, [&] {
    auto& contexts = process_wide<Contexts>();
    const std::scoped_lock lock(contexts.mutex);
    const auto found = contexts.devices.find(id_of(context));
    if (found == contexts.devices.end() && id_of(context) != Contexts::kDefault) refuse_context();
    if (found != contexts.devices.end()) current_device = found->second;
    current_context = id_of(context);
  });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return call(__func__, [&] { required(context, "context") = handle_of(current_context); });
}
