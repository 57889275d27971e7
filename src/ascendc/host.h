#pragma once

#include <cstddef>
#include <span>

#include "ascendc/descriptor.h"
#include "ascendc/here.h"
#include "platform/chip.h"

/// What the host image of an Ascend C source calls.
namespace ascsim::ascendc {

/// Makes that generation the default, so that the ACL calls answer for the right chip.
void start_program(Arch compiled_for);

/// The current chip. If the user chose none and it is of another generation, the usual chip of this generation.
const Chip& chip_for(Arch compiled_for);

/// `GmAlloc` and `GmFree` of the vendor's older CPU harness.
void* allocate_device_memory(size_t bytes);
void free_device_memory(void* start);
/// The stream of that harness's launches, which the host need not wait for.
const void* no_stream();

/// What that harness sets before a launch.
struct HarnessSettings {
  uint64_t tiling_key = 0;
  Cores default_cores;
};
HarnessSettings& harness_settings();

/// `<<<blocks, ub_bytes, stream>>>`. While it lives, the next kernel that this thread calls takes it.
class LaunchConfiguration {
 public:
  template <class UbBytes = int>
  LaunchConfiguration(Here at, int64_t block_count, const UbBytes& /*ub_bytes*/ = {}, const void* handle = nullptr)
      : here(at), blocks(block_count), stream(handle) {
    push();
  }
  /// `<<<grid, threads, ub_bytes, stream>>>`, for a SIMT kernel.
  LaunchConfiguration(Here at, Dim3 grid, Dim3 threads, int64_t ub_bytes, const void* handle)
      : here(at), blocks(0), stream(handle), has_threads(true), thread_launch{grid, threads, ub_bytes} {
    push();
  }
  LaunchConfiguration(const LaunchConfiguration&) = delete;
  LaunchConfiguration& operator=(const LaunchConfiguration&) = delete;
  ~LaunchConfiguration();

  /// The newest one that no kernel has taken, or null.
  static const LaunchConfiguration* take();

  Here here;
  int64_t blocks;
  const void* stream;
  bool has_threads = false;
  ThreadLaunch thread_launch;

 private:
  void push();

  LaunchConfiguration* outer_ = nullptr;
};

struct HostArgument {
  const volatile void* value;
  size_t bytes;
};

/// The whole body of a kernel in the host image. The launch has finished when it returns. A fault is printed, and
/// reaches the program as the error code of its next wait.
void launch_from_host(const KernelDescriptor& kernel, const char* name, Arch compiled_for,
                      std::span<const HostArgument> arguments, Here here = {});

}  // namespace ascsim::ascendc
