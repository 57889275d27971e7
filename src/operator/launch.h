#pragma once

#include <vector>

#include "ascendc/loader.h"
#include "machine/launch.h"
#include "operator/plan.h"

/// The device's part of a call.
namespace ascsim::op {

/// The build of an operator's entry for one signature and one tiling key.
struct KernelVariant {
  /// Throws a CallError if the library has no such entry, or if its parameters are not the operator's.
  KernelVariant(const Operator& op, const std::string& library, const std::string& entry, ascendc::Cores chosen);

  ascendc::LoadedKernel kernel;
  ascendc::Cores cores;  ///< What the tiling key chose, or none.
};

/// Runs the kernel, and sets the shapes of the outputs that it decides. `workspace` is device memory of the plan's
/// size. `launch` has the caller's line, stream and poll. Returns and throws as `run_cores` does.
std::vector<Diagnostic> launch_call(const Operator& op, Call& call, const Plan& plan, const KernelVariant& variant,
                                    void* workspace, Launch launch);

}  // namespace ascsim::op
