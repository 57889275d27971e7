#include "ascendc/host.h"

#include <algorithm>

#include "ascendc/entry.h"
#include "base/text.h"
#include "device/device.h"
#include "device/program_launch.h"
#include "platform/generations.h"

namespace ascsim::ascendc {

void* allocate_device_memory(size_t bytes) { return Device::instance().allocate(bytes); }
bool free_device_memory(void* start) { return Device::instance().release(start); }

const Chip& chip_for(Arch compiled_for) {
  const Chip& chip = current_chip();
  if (chip.arch() == compiled_for) return chip;
  const char* chosen = std::getenv("ASCSIM_PLATFORM");
  if (chosen == nullptr || *chosen == '\0') return find_chip(usual_chip(compiled_for));
  throw std::invalid_argument(
      cat("the program was built for ", generation(compiled_for).name, ", but ASCSIM_PLATFORM is ", chip.name));
}

HarnessSettings& harness_settings() {
  thread_local HarnessSettings settings;
  return settings;
}

void launch_from_program(Arch compiled_for, int64_t blocks, FunctionRef<void()> call,
                         std::span<const void* const> pointers, Here here) {
  const HarnessSettings& harness = harness_settings();
  KernelDescription description = describe(call, harness.tiling_key);
  if (harness.has_cores) description.guess(harness.cores);
  const std::vector<std::string> names = names_of_parameters(description);

  std::vector<GlobalBuffer> buffers;
  for (size_t index = 0; index < std::min(pointers.size(), names.size()); ++index) {
    if (const auto buffer = Device::instance().argument(pointers[index], names[index])) buffers.push_back(*buffer);
  }
  ascsim::launch_from_program(nullptr, here, description.cores.cubes > 0, [&](StreamId /*stream*/) {
    return run_kernel({.where = here, .chip = &chip_for(compiled_for), .blocks = blocks, .buffers = buffers},
                      description, call);
  });
}

}  // namespace ascsim::ascendc
