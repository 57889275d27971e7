#pragma once

#include <vector>

#include "machine/launch.h"

namespace ascsim {

/// Runs a launch for a C or C++ program, which cannot catch a fault. It prints the warnings that `launch` returns, and
/// whatever that throws. After a fault the host goes on, as it does with a card: its next wait gets an error code, and
/// its exit status becomes 1. `stream` is the program's handle.
void launch_from_program(const void* stream, const SourceLocation& where, bool uses_cube,
                         FunctionRef<std::vector<Diagnostic>(StreamId)> launch);

/// For a host that raises each error code that it gets as an exception, as torch_npu does. From now on a fault is
/// printed, and fails the process, only if the host has not waited for it by the time it exits.
void leave_faults_to_host();

/// Prints a line on standard error, after all that the program has printed so far.
void print_for_program(std::string_view line);

}  // namespace ascsim
