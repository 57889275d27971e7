#pragma once

// The host's calls. Every launch and copy has finished when it returns, so streams and events have nothing to wait for.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <utility>

#include "ascendc/host.h"
#include "ascsim/short_float.h"

using aclError = int;
using aclrtStream = void*;
using aclrtContext = void*;
using aclrtEvent = void*;
using aclFloat16 = uint16_t;

inline constexpr aclError ACL_SUCCESS = 0, ACL_ERROR_NONE = 0, ACL_ERROR_INVALID_PARAM = 100000,
                          ACL_ERROR_BAD_ALLOC = 200000,
                          ACL_ERROR_RT_AICORE_EXCEPTION = ascsim::ascendc::kAiCoreException,
                          ACL_ERROR_RT_VECTOR_CORE_EXCEPTION = ascsim::ascendc::kVectorCoreException;

enum aclrtMemMallocPolicy { ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY };
enum aclrtMemcpyKind {
  ACL_MEMCPY_HOST_TO_HOST,
  ACL_MEMCPY_HOST_TO_DEVICE,
  ACL_MEMCPY_DEVICE_TO_HOST,
  ACL_MEMCPY_DEVICE_TO_DEVICE
};
enum aclrtLastErrLevel { ACL_RT_THREAD_LEVEL };

namespace ascsim::ascendc {

/// Of this thread's last call that failed. Each is forgotten once it has been asked for.
inline thread_local aclError last_status = ACL_SUCCESS;
inline thread_local const char* last_reason = nullptr;

/// Programs often ignore the status, so the reason is printed too.
inline aclError host_error(const char* reason, Here here, aclError status = ACL_ERROR_INVALID_PARAM) {
  fprintf(stderr, "%s:%d: warning: %s\n", here.file, here.line, last_reason = reason);
  return last_status = status;
}

/// The launch has printed its fault already.
inline aclError synchronize() {
  const aclError status = take_launch_status();
  if (status == ACL_SUCCESS) return status;
  last_reason = "a kernel failed an assertion or called Trap()";
  return last_status = status;
}

/// A stream, a context or an event. Only an event uses its time.
inline aclError create_handle(void** handle) {
  *handle = new timespec{};
  return ACL_SUCCESS;
}

inline aclError destroy_handle(void* handle) {
  delete static_cast<timespec*>(handle);
  return ACL_SUCCESS;
}

}  // namespace ascsim::ascendc

inline aclError aclInit(const char* /*configuration*/) { return ACL_SUCCESS; }
inline aclError aclFinalize() { return ACL_SUCCESS; }
inline aclError aclrtSetDevice(int32_t /*device*/) { return ACL_SUCCESS; }
inline aclError aclrtResetDevice(int32_t /*device*/) { return ACL_SUCCESS; }
inline aclError aclrtSynchronizeStream(aclrtStream /*stream*/) { return ascsim::ascendc::synchronize(); }
inline aclError aclrtSynchronizeEvent(aclrtEvent /*event*/) { return ascsim::ascendc::synchronize(); }
inline aclError aclrtSynchronizeDevice() { return ascsim::ascendc::synchronize(); }
inline aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(ascsim::ascendc::last_status, ACL_SUCCESS);
}
inline const char* aclGetRecentErrMsg() { return std::exchange(ascsim::ascendc::last_reason, nullptr); }

inline aclError aclrtCreateContext(aclrtContext* context, int32_t /*device*/) {
  return ascsim::ascendc::create_handle(context);
}
inline aclError aclrtDestroyContext(aclrtContext context) { return ascsim::ascendc::destroy_handle(context); }
inline aclError aclrtCreateStream(aclrtStream* stream) { return ascsim::ascendc::create_handle(stream); }
inline aclError aclrtDestroyStream(aclrtStream stream) { return ascsim::ascendc::destroy_handle(stream); }
inline aclError aclrtCreateEvent(aclrtEvent* event) { return ascsim::ascendc::create_handle(event); }
inline aclError aclrtDestroyEvent(aclrtEvent event) { return ascsim::ascendc::destroy_handle(event); }

/// Events tell the host's time, not the chip's.
inline aclError aclrtRecordEvent(aclrtEvent event, aclrtStream /*stream*/) {
  return clock_gettime(CLOCK_MONOTONIC, static_cast<timespec*>(event));
}

inline aclError aclrtEventElapsedTime(float* milliseconds, aclrtEvent start, aclrtEvent end) {
  const timespec from = *static_cast<timespec*>(start), to = *static_cast<timespec*>(end);
  *milliseconds =
      static_cast<float>(to.tv_sec - from.tv_sec) * 1e3F + static_cast<float>(to.tv_nsec - from.tv_nsec) / 1e6F;
  return ACL_SUCCESS;
}

inline aclError aclrtMalloc(void** start, size_t bytes, aclrtMemMallocPolicy /*policy*/,
                            ascsim::ascendc::Here here = {}) {
  if (bytes == 0) return ascsim::ascendc::host_error("aclrtMalloc cannot allocate 0 bytes", here);
  *start = ascsim::ascendc::allocate_device_memory(bytes);
  return *start != nullptr ? ACL_SUCCESS
                           : ascsim::ascendc::host_error("aclrtMalloc is out of memory", here, ACL_ERROR_BAD_ALLOC);
}

inline aclError aclrtFree(void* start, ascsim::ascendc::Here here = {}) {
  return ascsim::ascendc::free_device_memory(start)
             ? ACL_SUCCESS
             : ascsim::ascendc::host_error("aclrtFree is not given a live device allocation", here);
}

inline aclError aclrtMallocHost(void** start, size_t bytes) {
  *start = calloc(1, bytes);
  return *start != nullptr ? ACL_SUCCESS : ACL_ERROR_BAD_ALLOC;
}

inline aclError aclrtFreeHost(void* start) {
  free(start);
  return ACL_SUCCESS;
}

inline aclError aclrtMemcpy(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind,
                            ascsim::ascendc::Here here = {}) {
  using ascsim::ascendc::host_error, ascsim::ascendc::is_device_memory;
  if (bytes == 0) return ACL_SUCCESS;
  if (bytes > room)
    return host_error("aclrtMemcpy is asked for more bytes than its destination holds, and copies nothing", here);
  const bool to_device = kind == ACL_MEMCPY_HOST_TO_DEVICE || kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
  const bool from_device = kind == ACL_MEMCPY_DEVICE_TO_HOST || kind == ACL_MEMCPY_DEVICE_TO_DEVICE;
  if ((to_device && !is_device_memory(dst, bytes)) || (from_device && !is_device_memory(src, bytes))) {
    return host_error("aclrtMemcpy reaches outside every device allocation, and copies nothing", here);
  }
  memmove(dst, src, bytes);
  return ACL_SUCCESS;
}

inline aclError aclrtMemset(void* start, size_t room, int32_t value, size_t bytes, ascsim::ascendc::Here here = {}) {
  if (bytes > room ||
      (ascsim::ascendc::is_device_memory(start, 0) && !ascsim::ascendc::is_device_memory(start, bytes))) {
    return ascsim::ascendc::host_error(
        "aclrtMemset is asked for more bytes than its destination holds, and sets nothing", here);
  }
  memset(start, value, bytes);
  return ACL_SUCCESS;
}

inline aclError aclrtMemcpyAsync(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind,
                                 aclrtStream /*stream*/, ascsim::ascendc::Here here = {}) {
  return aclrtMemcpy(dst, room, src, bytes, kind, here);
}

inline aclError aclrtMemsetAsync(void* start, size_t room, int32_t value, size_t bytes, aclrtStream /*stream*/,
                                 ascsim::ascendc::Here here = {}) {
  return aclrtMemset(start, room, value, bytes, here);
}

inline float aclFloat16ToFloat(aclFloat16 bits) { return __builtin_bit_cast(half, bits); }
inline aclFloat16 aclFloatToFloat16(float value) { return half(value).bits; }
