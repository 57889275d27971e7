#include "ascendc/host.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <mutex>

#include "ascendc/kernel_state.h"
#include "ascendc/library.h"
#include "base/text.h"
#include "machine/pages.h"

namespace ascsim::ascendc {
namespace {

struct DeviceMemory {
  struct Block {
    /// The page after it keeps a raw pointer that runs a little over from reaching anything else.
    explicit Block(size_t size) : pages(size + 4096), bytes(size) {}

    Pages pages;
    size_t bytes;
  };

  std::mutex mutex;
  std::map<const std::byte*, std::shared_ptr<Block>, std::greater<>> blocks;
};

DeviceMemory& device_memory() {
  static auto* const instance = new DeviceMemory;  // Never destroyed: static destructors may still free.
  return *instance;
}

thread_local KernelDescription* being_described = nullptr;

KernelDescription describe(FunctionRef<void()> call, uint64_t tiling_key) {
  KernelDescription description{.tiling_key = tiling_key};
  struct Scope {
    ~Scope() { being_described = nullptr; }
  } const scope;
  being_described = &description;
  call();
  if (description.name == nullptr) throw std::invalid_argument("only a __global__ function can be launched");
  return description;
}

std::vector<std::string> names_of_parameters(const KernelDescription& description) {
  std::vector<std::string> names;
  std::istringstream in(description.parameters);
  for (std::string name; std::getline(in, name, ',');) names.push_back(name);
  return names;
}

std::vector<Diagnostic> run_kernel(Launch launch, const KernelDescription& description, FunctionRef<void()> call) {
  launch.kernel = description.name;
  launch.language = Language::AscendC;
  launch.mix = {description.cores.cubes, description.cores.vectors};
  if (launch.mix.cubes < 0 || launch.mix.cubes > 1 || launch.mix.vectors < 0 || launch.mix.vectors > 2 ||
      launch.mix.cubes + launch.mix.vectors == 0) {
    const Diagnostic refusal{launch.where, "launch-invalid",
                             cat('`', launch.kernel, "` asks for ", launch.mix.cubes, " cube and ", launch.mix.vectors,
                                 " vector cores in each block"),
                             "use __mix__(1, 2), (1, 1), (1, 0) or (0, 1)"};
    report_refusal(refusal);
    throw DeviceError(refusal);
  }
  return run_cores(launch, [&](Core& core) {
    const KernelState state(core, description.tiling_key);
    call();
    state.report_leaks();
  });
}

}  // namespace

void* allocate_device_memory(size_t bytes) {
  if (bytes > size_t{1} << 46) return nullptr;
  try {
    auto block = std::make_shared<DeviceMemory::Block>(bytes);
    const std::scoped_lock lock(device_memory().mutex);
    return device_memory().blocks.emplace(block->pages.data(), block).first->second->pages.data();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

bool free_device_memory(void* start) {
  const std::scoped_lock lock(device_memory().mutex);
  return device_memory().blocks.erase(static_cast<std::byte*>(start)) > 0;
}

bool is_device_memory(const void* start, size_t bytes) {
  const std::scoped_lock lock(device_memory().mutex);
  const auto found = device_memory().blocks.lower_bound(static_cast<const std::byte*>(start));
  if (found == device_memory().blocks.end()) return false;
  const size_t offset = reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(found->first);
  return offset <= found->second->bytes && bytes <= found->second->bytes - offset;
}

const Chip& chip_for(Arch compiled_for) {
  const Chip& chip = current_chip();
  if (chip.arch() == compiled_for) return chip;
  const char* chosen = std::getenv("ASCSIM_PLATFORM");
  if (chosen == nullptr || *chosen == '\0')
    return find_chip(compiled_for == Arch::C220 ? "Ascend910B1" : "Ascend950PR_9599");
  throw std::invalid_argument(
      cat("the program was built for ", generation(compiled_for).name, ", but ASCSIM_PLATFORM is ", chip.name));
}

KernelDescription* describing() { return being_described; }

HarnessSettings& harness_settings() {
  thread_local HarnessSettings settings;
  return settings;
}

void launch_from_program(Arch compiled_for, int64_t blocks, FunctionRef<void()> call,
                         std::span<const void* const> pointers, Here here) try {
  const HarnessSettings& harness = harness_settings();
  KernelDescription description = describe(call, harness.tiling_key);
  if (harness.has_cores) description.guess(harness.cores);
  const std::vector<std::string> names = names_of_parameters(description);

  std::unique_lock lock(device_memory().mutex);
  const auto allocations = device_memory().blocks;  // The copy keeps them alive.
  lock.unlock();
  std::vector<GlobalBuffer> buffers;
  for (const auto& [start, block] : allocations) {
    const GlobalBuffer buffer{block->pages.data(), static_cast<int64_t>(block->bytes), true, "device allocation"};
    buffers.push_back(buffer);
    for (size_t index = std::min(pointers.size(), names.size()); index-- > 0;) {
      if (pointers[index] >= buffer.data && pointers[index] < buffer.data + buffer.bytes)
        buffers.back().name = names[index];
    }
  }
  const Launch launch{.where = here, .chip = &chip_for(compiled_for), .blocks = blocks, .buffers = buffers};
  for (const Diagnostic& warning : run_kernel(launch, description, call))
    std::fprintf(stderr, "%s\n", render(warning).c_str());
} catch (const std::exception& error) {
  std::fflush(stdout);
  const bool has_place = dynamic_cast<const UserError*>(&error) != nullptr;
  std::fprintf(stderr, "%s%s\n", has_place ? "" : cat(here, ": error: ").c_str(), error.what());
  std::exit(1);
}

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
