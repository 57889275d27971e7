#pragma once

#include <string>
#include <vector>

#include "ascendc/host.h"
#include "machine/launch.h"

/// Ascend C that is loaded into this process.
namespace ascsim::ascendc {

class LoadedKernel {
 public:
  explicit LoadedKernel(const Export& entry);

  const char* name() const { return entry_->name; }
  std::span<const Parameter> parameters() const { return entry_->parameters; }
  const std::vector<std::string>& parameter_names() const { return parameter_names_; }

  /// `arguments` point at the value of each parameter. `launch` needs no name, language or cores.
  std::vector<Diagnostic> run(Launch launch, void* const* arguments, uint64_t tiling_key) const;

 private:
  const Export* entry_;
  std::vector<std::string> parameter_names_;
};

/// The kernels of a shared library, which stays loaded. Throws std::runtime_error if it cannot be.
std::vector<LoadedKernel> load_kernels(const std::string& path);

}  // namespace ascsim::ascendc
