#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "acl/acl.h"
#include "base/function_ref.h"
#include "base/text.h"
#include "device/device.h"

/// What the C functions share: no exception leaves them, and each failure has a status and a reason.
namespace ascsim::acl {

/// Ends a call. Its text follows the call's name.
struct CallError : std::runtime_error {
  CallError(aclError code, const std::string& reason) : std::runtime_error(reason), status(code) {}

  aclError status;
};

template <class... Parts>
[[noreturn]] void refuse(const Parts&... reason) {
  throw CallError(ACL_ERROR_INVALID_PARAM, cat(reason...));
}

/// What a pointer parameter points to.
template <class T>
T& required(T* pointer, std::string_view name) {
  if (pointer == nullptr) refuse("is given a null pointer as `", name, '`');
  return *pointer;
}

/// The id of a live stream.
StreamId live_stream(aclrtStream stream);

/// The user's line that this thread has reached; 0 if it has no debugging information.
SourceLocation callers_line();
/// The running call, for the observers. It becomes work of that stream.
HostCall describe_call(const char* name, StreamId stream = kNoStream);

/// The host waits. All work has finished already, so these only tell the checker.
void wait_for(const StreamClock& work);
void wait_for_stream(StreamId stream);
void wait_for_device();

/// Runs the body of the C function `name`, and gives its status. Programs often ignore that, so a failure is printed.
aclError call(const char* name, FunctionRef<void()> body) noexcept;

/// As `call`, for a function that waits for the device: it reports the pending fault of a kernel, which is then over.
aclError waiting_call(const char* name, FunctionRef<void()> body) noexcept;

/// As `call`, for a blocking copy: it reports the pending fault of a kernel, and leaves it pending.
aclError blocking_call(const char* name, FunctionRef<void()> body) noexcept;

}  // namespace ascsim::acl
