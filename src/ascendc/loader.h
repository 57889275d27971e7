#pragma once

#include <string>
#include <vector>

#include "ascendc/descriptor.h"

/// Ascend C that is loaded into this process.
namespace ascsim::ascendc {

struct LoadedKernel {
  std::string name;
  const KernelDescriptor* descriptor;  ///< For `run_kernel`.
  std::vector<Parameter> parameters;
  std::vector<std::string> parameter_names;
};

/// The kernels of a shared library, which stays loaded. Throws std::runtime_error if it cannot be loaded.
std::vector<LoadedKernel> load_kernels(const std::string& path);

}  // namespace ascsim::ascendc
