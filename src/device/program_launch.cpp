#include "device/program_launch.h"

#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "base/text.h"
#include "device/device.h"

namespace ascsim {
namespace {

/// Keeps a program whose kernel faulted from seeming to succeed, whatever its `main` returns.
struct ExitStatus {
  std::atomic<pid_t> faulted_process = 0;  ///< A forked child does not inherit the failure.
  std::atomic<bool> host_raises_faults = false;

  ~ExitStatus() {
    if (faulted_process != getpid()) return;
    if (host_raises_faults) {
      const std::optional<KernelFault> unseen = Device::instance().take_fault();
      if (!unseen) return;
      print_for_program(unseen->message);
    }
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(1);
  }
};

/// Constructed first, so that it is destroyed last, after the observers have written their reports.
[[gnu::init_priority(101)]] ExitStatus exit_status;

}  // namespace

void launch_from_program(const void* stream, const SourceLocation& where, bool uses_cube,
                         FunctionRef<std::vector<Diagnostic>(StreamId)> launch) {
  try {
    for (const Diagnostic& warning : launch(id_of(stream))) print_for_program(render(warning));
  } catch (const std::exception& error) {
    const bool names_a_line = dynamic_cast<const UserError*>(&error) != nullptr;
    std::string message = names_a_line ? error.what() : cat(where, ": error: ", error.what());
    if (!exit_status.host_raises_faults) print_for_program(message);
    Device::instance().record_fault({std::move(message), uses_cube});
    exit_status.faulted_process = getpid();
  }
}

void leave_faults_to_host() { exit_status.host_raises_faults = true; }

void print_for_program(std::string_view line) {
  std::fflush(stdout);
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

}  // namespace ascsim
