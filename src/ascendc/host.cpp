#include "ascendc/host.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <iostream>
#include <map>
#include <mutex>
#include <utility>

#include "ascendc/entry.h"
#include "base/process_wide.h"
#include "base/text.h"
#include "machine/pages.h"
#include "platform/generations.h"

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

DeviceMemory& device_memory() { return process_wide<DeviceMemory>(); }

/// A kernel that asserts or traps leaves the host running, as on the chip. The program must still not seem to succeed.
struct Traps {
  std::atomic<int> unreported_status = 0;
  std::atomic<bool> has_any = false;

  ~Traps() {
    if (!has_any) return;
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(1);
  }
};

/// Made first, so that it goes last: the observers write their reports before it.
[[gnu::init_priority(101)]] Traps traps;

void show(const char* text) {
  std::fflush(stdout);
  std::fprintf(stderr, "%s\n", text);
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
  if (chosen == nullptr || *chosen == '\0') return find_chip(usual_chip(compiled_for));
  throw std::invalid_argument(
      cat("the program was built for ", generation(compiled_for).name, ", but ASCSIM_PLATFORM is ", chip.name));
}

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
  try {
    for (const Diagnostic& warning : run_kernel(launch, description, call)) show(render(warning).c_str());
  } catch (const DeviceError& fault) {
    if (fault.diagnostic().code != "assertion-failed") throw;
    show(fault.what());
    traps.unreported_status = description.cores.cubes > 0 ? kAiCoreException : kVectorCoreException;
    traps.has_any = true;
  }
} catch (const std::exception& error) {
  const bool has_place = dynamic_cast<const UserError*>(&error) != nullptr;
  show(has_place ? error.what() : cat(here, ": error: ", error.what()).c_str());
  std::exit(1);
}

int take_launch_status() { return traps.unreported_status.exchange(0); }

}  // namespace ascsim::ascendc
