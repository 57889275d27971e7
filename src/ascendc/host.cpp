#include "ascendc/host.h"

#include <cstdlib>
#include <cstring>

#include "ascendc/entry.h"
#include "base/text.h"
#include "device/device.h"
#include "device/program_launch.h"
#include "platform/generations.h"

namespace ascsim::ascendc {
namespace {

thread_local LaunchConfiguration* pending_configuration = nullptr;

/// A macro that only device code sees can make the images disagree about a kernel.
void require_same_kernel(const KernelDescriptor& kernel, const char* name, std::span<const HostArgument> arguments,
                         const SourceLocation& where) {
  const auto refuse = [&](const std::string& problem) {
    Device::instance().refuse_launch(
        {where, "launch-invalid", cat("the host's `", name, "` ", problem),
         "the host does not see __NPU_ARCH__, __CCE_AICORE__ or __DAV_*, and its g_coreType is MIX; do not let the "
         "kernel's parameters, template arguments or launch depend on them"});
  };
  if (kernel.signature == nullptr) return refuse("is in no device image");
  const std::span parameters(kernel.signature->parameters, kernel.signature->parameter_count);
  if (parameters.size() != arguments.size()) return refuse("has other parameters than the device's");
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (std::cmp_equal(arguments[index].bytes, parameters[index].value_bytes())) continue;
    return refuse(cat("has ", arguments[index].bytes, " bytes in `", parameter_names(kernel)[index],
                      "`, but the device's has ", parameters[index].value_bytes()));
  }
}

}  // namespace

void start_program(Arch compiled_for) { Device::instance().set_default_generation(compiled_for); }

const Chip& chip_for(Arch compiled_for) {
  const Chip& chip = Device::instance().chip();
  if (chip.arch() == compiled_for) return chip;
  const char* chosen = std::getenv("ASCSIM_PLATFORM");
  if (chosen == nullptr || *chosen == '\0') return find_chip(usual_chip(compiled_for));
  throw std::invalid_argument(
      cat("the program was built for ", generation(compiled_for).name, ", but ASCSIM_PLATFORM is ", chip.name));
}

void* allocate_device_memory(size_t bytes) {
  void* const start = Device::instance().allocate(bytes);
  // The host uses this memory through its own pointers, where the checker cannot see it.
  if (start != nullptr) Device::instance().note_access(start, bytes, true, false, kNoStream);
  return start;
}

void free_device_memory(void* start) { Device::instance().release(start); }
const void* no_stream() { return handle_of(kNoStream); }

HarnessSettings& harness_settings() {
  thread_local HarnessSettings settings;
  return settings;
}

void LaunchConfiguration::push() { outer_ = std::exchange(pending_configuration, this); }

LaunchConfiguration::~LaunchConfiguration() {
  if (pending_configuration != this) return;
  take();
  launch_from_program(stream, here, false, [](StreamId) -> std::vector<Diagnostic> {
    throw std::invalid_argument("only a __global__ function can be launched");
  });
}

const LaunchConfiguration* LaunchConfiguration::take() {
  if (pending_configuration == nullptr) return nullptr;
  return std::exchange(pending_configuration, pending_configuration->outer_);
}

void launch_from_host(const KernelDescriptor& kernel, const char* name, Arch compiled_for,
                      std::span<const HostArgument> arguments, Here here) {
  const LaunchConfiguration* configuration = LaunchConfiguration::take();
  if (configuration == nullptr) {
    return launch_from_program(nullptr, here, false, [&](StreamId) -> std::vector<Diagnostic> {
      throw std::invalid_argument(cat('`', name, "` is a kernel, and the host must launch it with <<<...>>>"));
    });
  }
  std::vector<const void*> values;
  for (const HostArgument& argument : arguments) values.push_back(const_cast<const void*>(argument.value));
  const KernelInputs inputs{.arguments = values,
                            .tiling_key = harness_settings().tiling_key,
                            .default_cores = harness_settings().default_cores,
                            .threads = configuration->has_threads ? &configuration->thread_launch : nullptr};
  const bool uses_cube = kernel.signature != nullptr && cores_of(kernel, inputs).cubes > 0;
  launch_from_program(configuration->stream, configuration->here, uses_cube, [&](StreamId stream) {
    require_same_kernel(kernel, name, arguments, configuration->here);
    const std::vector<std::string> names = parameter_names(kernel);
    std::vector<GlobalBuffer> buffers;
    for (size_t index = 0; index < values.size(); ++index) {
      if (kernel.signature->parameters[index].kind != Parameter::Kind::Pointer) continue;
      const void* pointer = nullptr;
      std::memcpy(static_cast<void*>(&pointer), values[index], sizeof pointer);
      if (const auto buffer = Device::instance().argument(pointer, names[index]))
        buffers.emplace_back(*buffer).is_workspace = strcasestr(names[index].c_str(), "workspace") != nullptr;
    }
    const Launch launch{.where = configuration->here,
                        .chip = &chip_for(compiled_for),
                        .blocks = configuration->blocks,
                        .buffers = buffers,
                        .stream = stream};
    return run_kernel(kernel, launch, inputs);
  });
}

}  // namespace ascsim::ascendc
