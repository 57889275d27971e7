#include "acl/call.h"

#include <dlfcn.h>
#include <signal.h>

#include <algorithm>
#include <utility>

#include "acl/pinned_memory.h"
#include "ascendc/debug_info.h"
#include "base/per_thread.h"
#include "device/last_error.h"
#include "device/program_launch.h"

namespace ascsim::acl {
namespace {

/// The innermost line of the user's; 0 if the caller has no debugging information.
SourceLocation line_in(const ascendc::Backtrace& trace) {
  const auto base_of = [](const void* address) {
    Dl_info object{};
    return dladdr(address, &object) != 0 ? object.dli_fbase : nullptr;
  };
  // This library, the engine, and the C library, through which a signal arrives.
  const void* const skipped[] = {base_of(reinterpret_cast<void*>(&line_in)),
                                 base_of(reinterpret_cast<void*>(&last_error)),
                                 base_of(reinterpret_cast<void*>(&sigaltstack))};
  const ascendc::DebugInfoSession session;
  for (std::span rest = trace.addresses(); !rest.empty(); rest = rest.subspan(1)) {
    const void* const base = base_of(rest[0]);
    if (base != nullptr && std::ranges::count(skipped, base) == 0) return ascendc::user_line(rest, rest[0]);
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

SourceLocation callers_line() {
  ascendc::Backtrace trace;
  trace.capture();
  return line_in(trace);
}

HostCall describe_call(const char* name, StreamId stream) {
  if (!Device::instance().is_observed()) return {.name = name};
  ascendc::Backtrace trace;
  trace.capture();
  return {
      .name = name, .submission = Device::instance().submit(stream), .find_line = [trace] { return line_in(trace); }};
}

void wait_for(const StreamClock& work) {
  finish_pinned_copies(work);
  Device::instance().note_wait(work);
}

void wait_for_stream(StreamId stream) {
  wait_for(Device::instance().with_streams([&](const Streams& streams) { return streams.work_of(stream); }));
}

void wait_for_device() {
  wait_for(Device::instance().with_streams([](const Streams& streams) { return streams.all_work(); }));
}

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
