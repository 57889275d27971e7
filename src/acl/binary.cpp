// The calls that load compiled kernels, and launch them by handle.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>
#include <system_error>

#include "acl/call.h"
#include "ascendc/host.h"
#include "ascendc/loader.h"
#include "base/process_wide.h"
#include "platform/generations.h"

using namespace ascsim;
using namespace ascsim::acl;

namespace {

struct Function {
  ascendc::LoadedKernel kernel;
  Arch arch;
};

/// The kernels of the binaries that are loaded. A handle is an id, so that a stale one is noticed.
struct Binaries {
  ForkSafeMutex mutex;
  int64_t last_id = 0;
  std::map<int64_t, std::vector<int64_t>> binaries;  ///< The ids of their functions.
  std::map<int64_t, Function> functions;
};

/// Removes the line that `python/ascsim/_rtc.py` puts before the shared library, and gives the generation in it.
Arch take_header(std::string_view& binary) {
  for (const Arch arch : kArchs) {
    const std::string header = cat("ascsim kernels, version 1, for dav-", npu_arch(arch), '\n');
    if (!binary.starts_with(header)) continue;
    binary.remove_prefix(header.size());
    return arch;
  }
  throw CallError(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                  "can load only what aclrtcGetBinData gives in ascsim, and not the chip's machine code");
}

/// The file stays open: the library is never unloaded, and lines are looked up in it.
std::string file_in_memory(std::string_view contents) {
  const int file = memfd_create("ascsim-kernels", MFD_CLOEXEC);
  if (file < 0) throw std::system_error(errno, std::generic_category(), "cannot make a file in memory");
  std::string path = cat("/proc/", getpid(), "/fd/", file);
  if (!(std::ofstream(path, std::ios::binary) << contents << std::flush)) throw std::bad_alloc();
  return path;
}

/// The caller holds the lock.
std::vector<int64_t>& functions_of(aclrtBinHandle binary) {
  auto& binaries = process_wide<Binaries>().binaries;
  const auto found = binaries.find(id_of(binary));
  if (found == binaries.end()) refuse("is given a binary that was never loaded, or is unloaded");
  return found->second;
}

Function live_function(aclrtFuncHandle function) {
  auto& loaded = process_wide<Binaries>();
  const std::scoped_lock lock(loaded.mutex);
  const auto found = loaded.functions.find(id_of(function));
  if (found == loaded.functions.end()) refuse("is given a function that is in no loaded binary");
  return found->second;
}

}  // namespace

aclError aclrtBinaryLoadFromData(const void* data, size_t bytes, const aclrtBinaryLoadOptions* /*options*/,
                                 aclrtBinHandle* binary) {
  return call(__func__, [&] {
    aclrtBinHandle& result = required(binary, "binary");
    std::string_view library(&required(static_cast<const char*>(data), "data"), bytes);
    const Arch arch = take_header(library);
    const std::vector<ascendc::LoadedKernel> kernels = ascendc::load_kernels(file_in_memory(library));
    auto& loaded = process_wide<Binaries>();
    const std::scoped_lock lock(loaded.mutex);
    result = handle_of(++loaded.last_id);
    std::vector<int64_t>& functions = loaded.binaries[loaded.last_id];
    for (const ascendc::LoadedKernel& kernel : kernels) {
      loaded.functions.emplace(functions.emplace_back(++loaded.last_id), Function{kernel, arch});
    }
  });
}

aclError aclrtBinaryUnLoad(aclrtBinHandle binary) {
  return call(__func__, [&] {
    auto& loaded = process_wide<Binaries>();
    const std::scoped_lock lock(loaded.mutex);
    for (const int64_t function : functions_of(binary)) loaded.functions.erase(function);
    loaded.binaries.erase(id_of(binary));
  });
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binary, const char* name, aclrtFuncHandle* function) {
  return call(__func__, [&] {
    aclrtFuncHandle& result = required(function, "function");
    const std::string_view wanted = &required(name, "name");
    auto& loaded = process_wide<Binaries>();
    const std::scoped_lock lock(loaded.mutex);
    std::vector<std::string_view> names;
    for (const int64_t id : functions_of(binary)) {
      if (names.emplace_back(loaded.functions.at(id).kernel.name) == wanted) return void(result = handle_of(id));
    }
    refuse("finds no kernel `", wanted, "`; the binary has ", names.empty() ? "none" : join(names));
  });
}

aclError aclrtLaunchKernelWithArgsArray(aclrtFuncHandle function, uint32_t blocks, aclrtStream stream,
                                        aclrtLaunchKernelCfg* /*configuration*/, void** arguments) {
  return call(__func__, [&] {
    const auto [kernel, arch] = live_function(function);
    std::vector<ascendc::HostArgument> values;
    for (const ascendc::Parameter& parameter : kernel.parameters) {
      const void* const value = (&required(arguments, "arguments"))[values.size()];
      if (value == nullptr) refuse("is given no value for `", kernel.parameter_names[values.size()], '`');
      values.push_back({value, static_cast<size_t>(parameter.value_bytes())});
    }
    // Looking up the caller's line would cost more than a launch, so messages name the kernel's line.
    ascendc::Here here;
    static_cast<SourceLocation&>(here) = kernel.descriptor->signature->where;
    const ascendc::LaunchConfiguration configuration(here, blocks, 0, stream);
    ascendc::launch_from_host(*kernel.descriptor, kernel.name.c_str(), arch, values, here);
  });
}
