#include "ascendc/loader.h"

#include <dlfcn.h>

#include <algorithm>

#include "ascendc/entry.h"

namespace ascsim::ascendc {

LoadedKernel::LoadedKernel(const Export& entry) : entry_(&entry) {
  std::vector<std::vector<std::max_align_t>> zeros;
  std::vector<void*> arguments;
  for (const Parameter& parameter : entry.parameters) {
    arguments.push_back(zeros.emplace_back(parameter.bytes / sizeof(std::max_align_t) + 1).data());
  }
  parameter_names_ = names_of_parameters(describe([&] { entry.call(arguments.data()); }, 0));
  parameter_names_.resize(entry.parameters.size());
}

std::vector<Diagnostic> LoadedKernel::run(Launch launch, void* const* arguments, uint64_t tiling_key) const {
  const auto call = [&] { entry_->call(arguments); };
  return run_kernel(launch, describe(call, tiling_key), call);
}

std::vector<LoadedKernel> load_kernels(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  const auto exports = reinterpret_cast<const Export* (*)()>(dlsym(library, "ascsim_exports"));
  std::vector<LoadedKernel> kernels;
  for (const Export* entry = exports != nullptr ? exports() : nullptr; entry != nullptr; entry = entry->next) {
    kernels.emplace_back(*entry);
  }
  std::ranges::reverse(kernels);
  return kernels;
}

}  // namespace ascsim::ascendc
