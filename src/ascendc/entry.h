#pragma once

#include <span>
#include <string>
#include <vector>

#include "ascendc/descriptor.h"
#include "machine/launch.h"

/// Launching a `__global__` function, for a program and for a loaded library alike.
namespace ascsim::ascendc {

struct KernelInputs {
  std::span<const void* const> arguments;  ///< Each points at the value of one parameter.
  uint64_t tiling_key = 0;
  Cores default_cores;  ///< If it names any, a kernel with no mark starts these.
  uint8_t* system_workspace = nullptr;
  const ThreadLaunch* threads = nullptr;  ///< Only for a SIMT kernel. Its grid replaces the block count.
};

/// One for each parameter.
std::vector<std::string> parameter_names(const KernelDescriptor& kernel);

/// Its mark, or else the default of the launch or the build, or else the cores that its code needs.
Cores cores_of(const KernelDescriptor& kernel, const KernelInputs& inputs);

/// Fills in the launch's name, properties and cores. Returns and throws as `run_cores` does.
std::vector<Diagnostic> run_kernel(const KernelDescriptor& kernel, Launch launch, const KernelInputs& inputs);

/// A local tensor, as its first byte in UB and its size.
struct TileInUb {
  int64_t start, bytes;
};

/// Calls a kernel that takes the starts of those tiles, as a part of the asc2 kernel that the core is running.
void run_on_tiles(const KernelDescriptor& kernel, Core& core, const std::vector<TileInUb>& tiles);

}  // namespace ascsim::ascendc
