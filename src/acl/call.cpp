#include "acl/call.h"

#include <dlfcn.h>

#include <algorithm>
#include <utility>

#include "ascendc/debug_info.h"
#include "base/per_thread.h"
#include "device/last_error.h"
#include "device/program_launch.h"

namespace ascsim::acl {
namespace {

/// The line that called this library; 0 if the caller has no debugging information.
SourceLocation callers_line() {
  const auto base_of = [](const void* address) {
    Dl_info object{};
    return dladdr(address, &object) != 0 ? object.dli_fbase : nullptr;
  };
  const void* const ours[] = {base_of(reinterpret_cast<void*>(&callers_line)),
                              base_of(reinterpret_cast<void*>(&last_error))};
  const ascendc::DebugInfoSession session;
  ascendc::Backtrace trace;
  trace.capture();
  for (void* const& address : trace.addresses()) {
    const void* const base = base_of(address);
    if (base != nullptr && std::ranges::count(ours, base) == 0) return ascendc::user_line({&address, 1}, address);
  }
  return {};
}

aclError report_failure(aclError status, std::string message) {
  const SourceLocation where = callers_line();
  print_for_program(cat(where.line > 0 ? cat(where) : "ascsim", ": warning: ", message));
  last_error() = {status, std::move(message)};
  return status;
}

/// The launch has printed the fault already.
aclError status_of(std::optional<KernelFault> fault) {
  if (!fault) return ACL_SUCCESS;
  last_error() = {fault->uses_cube ? ACL_ERROR_RT_AICORE_EXCEPTION : ACL_ERROR_RT_VECTOR_CORE_EXCEPTION,
                  std::move(fault->message)};
  return last_error().status;
}

/// What `aclGetRecentErrMsg` returned last.
struct ReturnedMessage {
  std::string text;
};

}  // namespace

StreamId live_stream(aclrtStream stream) {
  if (Device::instance().with_streams([&](const Streams& streams) { return streams.has_stream(id_of(stream)); })) {
    return id_of(stream);
  }
  throw CallError(ACL_ERROR_RT_STREAM_CONTEXT, "is given a stream that was never created, or is destroyed");
}

aclError call(const char* name, FunctionRef<void()> body) noexcept {
  try {
    body();
    return ACL_SUCCESS;
  } catch (const CallError& error) {
    return report_failure(error.status, cat(name, ' ', error.what()));
  } catch (const std::bad_alloc&) {
    return report_failure(ACL_ERROR_BAD_ALLOC, cat(name, " is out of memory"));
  } catch (const std::exception& error) {
    return report_failure(ACL_ERROR_FAILURE, cat(name, ": ", error.what()));
  }
}

aclError waiting_call(const char* name, FunctionRef<void()> body) noexcept {
  const aclError status = call(name, body);
  return status != ACL_SUCCESS ? status : status_of(Device::instance().take_fault());
}

aclError blocking_call(const char* name, FunctionRef<void()> body) noexcept {
  const aclError status = call(name, body);
  return status != ACL_SUCCESS ? status : status_of(Device::instance().pending_fault());
}

}  // namespace ascsim::acl

aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
  return std::exchange(ascsim::last_error().status, ACL_SUCCESS);
}

aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return ascsim::last_error().status; }

const char* aclGetRecentErrMsg() {
  std::string& text = ascsim::per_thread<ascsim::acl::ReturnedMessage>().text;
  text = std::exchange(ascsim::last_error().message, {});
  return text.empty() ? nullptr : text.c_str();
}
