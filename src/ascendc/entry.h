#pragma once

#include <string>
#include <vector>

#include "ascendc/host.h"
#include "machine/launch.h"

/// Launching a `__global__` function, for a program and for a loaded library alike. `call` calls it with its arguments.
namespace ascsim::ascendc {

/// Throws std::invalid_argument if it is no entry.
KernelDescription describe(FunctionRef<void()> call, uint64_t tiling_key);
std::vector<std::string> names_of_parameters(const KernelDescription& description);

/// Fills in the launch's name, language and cores. Returns and throws as `run_cores` does.
std::vector<Diagnostic> run_kernel(Launch launch, const KernelDescription& description, FunctionRef<void()> call);

}  // namespace ascsim::ascendc
