#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/function_ref.h"
#include "machine/global_memory.h"
#include "platform/chip.h"

namespace ascsim {

class Core;
class Observer;
struct Submission;

inline constexpr int64_t kMaxBlocks = 65535;
/// A longer read of GM is taken to fetch data, and never to wait for another core.
inline constexpr int64_t kLargestPoll = 4096;

using StreamId = int64_t;
inline constexpr StreamId kDefaultStream = 0;
/// For work that the host waits for at once, as it does for a launch from Python.
inline constexpr StreamId kNoStream = -1;

/// The options of an asc2 loop that affect the tiles in it.
struct TileLoop {
  SourceLocation where;
  int unroll_factor = 1;
  bool gm_barrier = false;
};

/// A local buffer that the kernel's source names, for messages and memory maps.
struct NamedTile {
  std::string name;
  SourceLocation where;
  Memory memory = Memory::UB;
  int64_t start = 0;
  int64_t bytes = 0;
  int slots = 1;  ///< The equal parts of it that the iterations of `loop` use in turn.
  TileLoop loop;
};

/// A contiguous tensor of which every element should be stored.
struct OutputTensor {
  std::string name;
  const std::byte* data = nullptr;
  int64_t bytes = 0, element_bytes = 1;
  std::vector<int64_t> shape;
  bool is_fresh = false;  ///< It was allocated in host memory for this launch, so it starts undefined.
};

/// How a kernel was built. Observers decide by these, and never by the language. The defaults are asc2's.
struct KernelProperties {
  std::string_view language = "asc2";  ///< Only to be printed.
  /// The vendor's compiler adds barriers between vector instructions, and flags around scalar accesses to tensors.
  bool auto_sync = true;
  /// Our compiler placed the buffers and the flags. The user can change only tiles and loops.
  bool is_compiler_scheduled = true;
  /// The run time counts scalar operations and follows undefined values through them.
  bool reports_scalars = true;
  /// The kernel can flush and bypass the scalar cache, so its cores can synchronise through GM.
  bool signals_through_gm = false;
};

inline constexpr KernelProperties kAscendCProperties{
    .language = "Ascend C", .is_compiler_scheduled = false, .reports_scalars = false, .signals_through_gm = true};

/// Work of the vendor's run time that is not an instruction.
enum class RuntimeCall : uint8_t { BufferSetUp, QueueCall, StructLine };

/// The cores that each block starts.
struct CoreMix {
  int cubes = 0;
  int vectors = 1;
};

/// The blocks that the chip runs at once.
inline int64_t resident_blocks(const Chip& chip, CoreMix mix) {
  return mix.cubes > 0 ? chip.cube_cores : chip.vector_cores() / mix.vectors;
}

struct Launch {
  std::string_view kernel;
  SourceLocation where;  ///< The launch itself, in the user's host code.
  KernelProperties properties;
  const Chip* chip = nullptr;
  int64_t blocks = 1;
  CoreMix mix;
  GlobalBuffers buffers;  ///< The caller gives the arguments.
  std::span<const NamedTile> tiles;
  /// Called on the launching thread about every 50 ms. What it throws stops the launch, and is rethrown.
  void (*poll)() = nullptr;
  StreamId stream = kNoStream;
  /// Empty, or one flag for each argument. It is set if the kernel writes there, even if the launch then faults.
  std::span<std::atomic<bool>> written;
  std::span<const OutputTensor> outputs;  ///< An operator's declared ones, at the addresses that the kernel gets.

  // The Device fills in the rest.

  const AllocationIndex* allocations = nullptr;
  std::span<const std::shared_ptr<Observer>> observers;
  const Submission* submission = nullptr;  ///< Null if it has no stream or no observer.
};

/// "block 3", or in a mixed kernel "vector core 1 of block 3". `vector` is -1 for the cube core.
std::string core_name(const Launch& launch, int64_t block, int vector);

/// The cores of one block. Those that the launch does not start are null.
struct Block {
  int64_t index = 0;
  Core* cube = nullptr;
  Core* vectors[2] = {};
};

// These two take a valid launch, and know nothing of earlier ones. The languages launch through the Device.

/// Calls `body` once for each block, on the thread pool; `body` drives all the cores of its block, and no block
/// waits for another. Returns the warnings. Throws the DeviceError of the lowest block that has one.
std::vector<Diagnostic> run_blocks(const Launch& launch, FunctionRef<void(const Block&)> body);

/// Calls `body` once for each core of each block, each on a stack of its own, so that cores can wait for one another
/// on any number of host threads. As on the chip, only as many blocks run at once as there are cores for.
/// Returns and throws as `run_blocks` does; when every core waits, that is a DeviceError.
std::vector<Diagnostic> run_cores(const Launch& launch, FunctionRef<void(Core&)> body);

/// Under `run_cores`, unwinds the stack of a core that should stop.
struct Cancelled {};

/// The core whose `body` this host thread is running under `run_cores`, or null.
Core* running_core();

/// ASCSIM_THREADS, or else the processors that this process may use.
int thread_count();
void set_thread_count(int threads);

}  // namespace ascsim
