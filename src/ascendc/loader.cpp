#include "ascendc/loader.h"

#include <dlfcn.h>

#include "ascendc/entry.h"
#include "base/text.h"

namespace ascsim::ascendc {

std::vector<LoadedKernel> load_kernels(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  std::vector<LoadedKernel> kernels;
  // Each source has a table, which ends with an empty row.
  for (int source = 0; const void* table = dlsym(library, cat("ascsim_kernels_", source).c_str()); ++source) {
    for (const auto* row = static_cast<const KernelExport*>(table); row->kernel != nullptr; ++row) {
      const KernelSignature& signature = *row->kernel->signature;
      if (signature.is_template && row->instance_name == nullptr) continue;
      kernels.push_back({.name = row->instance_name != nullptr ? row->instance_name : signature.name,
                         .descriptor = row->kernel,
                         .parameters = {signature.parameters, signature.parameters + signature.parameter_count},
                         .parameter_names = parameter_names(*row->kernel)});
    }
  }
  return kernels;
}

}  // namespace ascsim::ascendc
