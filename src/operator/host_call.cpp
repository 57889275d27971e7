#include "operator/host_call.h"

#include <dlfcn.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <utility>

#include "ascendc/debug_info.h"
#include "ascsim/op/log.h"
#include "base/unicode.h"
#include "operator/call_error.h"

namespace ascsim::op {
namespace {

constexpr size_t kLongestLogLine = 1024, kMostLogLines = 20;
constexpr size_t kUnreadableInputs = 64, kUnreadableBytesEach = size_t{16} << 20;

struct HostCall {
  std::vector<std::string> log;
  sigjmp_buf exit;
  int signal = 0;
  const void* address = nullptr;
  ascendc::Backtrace trace;
};

thread_local HostCall* running_call = nullptr;
struct sigaction outer_actions[NSIG];

void on_host_signal(int signal, siginfo_t* info, void* context) {
  if (HostCall* call = running_call; call != nullptr && info->si_code != SI_USER) {
    if (call->signal == 0) {
      call->signal = signal;
      call->address = info->si_addr;
      call->trace.capture();
    }
    siglongjmp(call->exit, 1);
  }
  const struct sigaction& outer = outer_actions[signal];
  if (outer.sa_handler == SIG_DFL || outer.sa_handler == SIG_IGN) {
    sigaction(signal, &outer, nullptr);
    raise(signal);
  } else if ((outer.sa_flags & SA_SIGINFO) != 0) {
    outer.sa_sigaction(signal, info, context);
  } else {
    outer.sa_handler(signal);
  }
}

void catch_host_signals() {
  static std::once_flag once;
  std::call_once(once, [] {
    ascendc::Backtrace().capture();  // The unwinder sets itself up on first use, which a handler cannot do safely.
    struct sigaction action = {};
    action.sa_sigaction = on_host_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP})
      sigaction(signal, &action, &outer_actions[signal]);
  });
}

/// What went wrong, to follow the function's name; empty if nothing did. A crash leaves that to the caller.
[[gnu::noinline]] std::string run_host_function(HostCall& call, FunctionRef<ge::graphStatus()> function) {
  if (sigsetjmp(call.exit, 0) != 0) return {};
  try {
    return function() == ge::GRAPH_SUCCESS ? "" : "refuses this call";
  } catch (const std::exception& error) {
    return cat("throws an exception: ", error.what());
  } catch (...) {
    return "throws an exception";
  }
}

std::string describe_host_crash(const HostCall& call, std::span<const ops::OpParamDef> inputs) {
  if (call.signal == SIGFPE) return "divides an integer by zero";
  if (call.signal == SIGILL || call.signal == SIGTRAP) return "reaches a trap instruction, or ends without `return`";
  const auto address = reinterpret_cast<uintptr_t>(call.address);
  const size_t input = (address - reinterpret_cast<uintptr_t>(unreadable_address(0))) / kUnreadableBytesEach;
  if (input < std::min(inputs.size(), kUnreadableInputs)) {
    return cat("reads the values of `", inputs[input].name,
               "`, which are in device memory; declare that input with ValueDepend(REQUIRED)");
  }
  return address < 4096 ? "uses a null pointer" : cat("uses the invalid address ", call.address);
}

/// The build gives each library of host code this symbol.
bool is_host_code(const void* address) {
  Dl_info place;
  void* library = dladdr(address, &place) != 0 ? dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
  if (library == nullptr) return false;
  const bool has_mark = dlsym(library, "ascsim_operator_host") != nullptr;
  dlclose(library);
  return has_mark;
}

/// The innermost line of the user's host code.
SourceLocation line_of_host_crash(const HostCall& call) {
  const ascendc::DebugInfoSession session;
  const std::span<void* const> frames = call.trace.addresses();
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    if (!is_host_code(frames[frame])) continue;
    return ascendc::user_line(frames.subspan(frame), frames[frame]);
  }
  return {};
}

bool is_printed(LogLevel level) {
  static const int lowest = [] {
    const char* prints = std::getenv("ASCEND_SLOG_PRINT_TO_STDOUT");
    if (prints == nullptr || std::strcmp(prints, "1") != 0) return static_cast<int>(LogLevel::Error) + 1;
    const char* chosen = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
    return chosen != nullptr && *chosen != '\0' ? *chosen - '0' : static_cast<int>(LogLevel::Error);
  }();
  return static_cast<int>(level) >= lowest;
}

}  // namespace

bool is_logged(LogLevel level) { return (level >= LogLevel::Warning && running_call != nullptr) || is_printed(level); }

void log(LogLevel level, const char* file, int line, const char* format, ...) {
  char text[kLongestLogLine];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  constexpr const char* kLevels[] = {"debug", "info", "warning", "error"};
  std::string entry =
      cat(file, ':', line, ": ", kLevels[static_cast<int>(std::min(level, LogLevel::Error))], ": ", text);
  entry.erase(entry.find_last_not_of(" \n") + 1);
  if (is_printed(level)) std::puts(printable(entry).c_str());
  if (running_call != nullptr && level >= LogLevel::Warning && running_call->log.size() < kMostLogLines) {
    running_call->log.push_back(std::move(entry));
  }
}

void* unreadable_address(size_t input) {
  static void* const region = mmap(nullptr, kUnreadableInputs * kUnreadableBytesEach, PROT_NONE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (region == MAP_FAILED) throw std::bad_alloc();
  return static_cast<char*>(region) + std::min(input, kUnreadableInputs - 1) * kUnreadableBytesEach;
}

void call_host(std::string_view type, std::string_view role, FunctionRef<ge::graphStatus()> function,
               std::span<const ops::OpParamDef> inputs, const std::function<std::string()>& context) {
  catch_host_signals();
  HostCall call;
  HostCall* const outer = std::exchange(running_call, &call);
  std::string problem = run_host_function(call, function);
  running_call = outer;
  if (call.signal == 0 && problem.empty()) return;

  std::string message =
      cat("the ", role, " of ", type, ' ', call.signal != 0 ? describe_host_crash(call, inputs) : problem);
  if (call.signal != 0) {
    if (const SourceLocation where = line_of_host_crash(call); where.line > 0) message = cat(where, ": ", message);
  }
  if (context) message += cat('\n', context());
  for (const std::string& entry : call.log) message += cat('\n', entry);
  throw CallError(CallError::Kind::Tiling, message);
}

}  // namespace ascsim::op
