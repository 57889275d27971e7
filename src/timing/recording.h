#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "isa/footprint.h"
#include "machine/launch.h"
#include "platform/timing.h"

/// What each core of a launch did, in program order and without times. Host threads record the cores in any order;
/// the replay puts them on one time axis.
namespace ascsim::timing {

using isa::CoreKind;
using isa::Pipe;

enum class Action : uint8_t {
  Work,          ///< Occupies its pipe for a known time.
  Transfer,      ///< To or from GM: the time depends on L2 and on the other cores.
  ScalarAccess,  ///< To UB or to the data cache.
  ScalarWork,    ///< Nothing but the scalar operations before it.
  Fetch,         ///< A miss in the instruction cache.
  Set,
  Wait,
  Barrier,
  Await,  ///< The scalar unit waits for all that `other` has been given.
  Lock,
  Unlock,
  CrossSet,
  CrossWait,
};

enum class Route : uint8_t { ToUb, ToL1, ToNz, ToScalar, FromUb, FromL0c, FromScalar };
constexpr bool is_load(Route route) { return route <= Route::ToScalar; }

/// The bytes of GM that a transfer moves.
struct Rows {
  struct Loop {
    int64_t count = 1, stride = 0;

    bool operator==(const Loop&) const = default;
  };

  int64_t bytes = 0;
  Loop inner, outer;
  int64_t tail_bytes = 0;  ///< The bytes of a last, narrower group of columns.
  int32_t buffer = 0;
  Route route = Route::ToUb;
  bool bypasses_l2 = false;
  bool is_atomic = false;

  int64_t count() const { return inner.count * outer.count; }
  int64_t total_bytes() const { return bytes * count() + tail_bytes; }
  bool operator==(const Rows&) const = default;
};

/// What an instruction's time depends on. The iterations of a loop share one `Op`.
struct Op {
  Action action = Action::Work;
  Pipe pipe = Pipe::S;
  Pipe other = Pipe::S;         ///< The other pipe of a flag.
  uint8_t mode = 0;             ///< A cross-core flag's mode. With the unit flag, the part of L0C, counted from 1.
  bool is_short = false;        ///< A vector instruction of a repeat or two.
  bool continues_call = false;  ///< A step of a library routine, but not its first on this pipe.
  int32_t call_site = 0;        ///< Its index among the core's call sites.
  float cycles = 0;             ///< Until the pipe can start the next.
  float latency = 0;            ///< From then until its result is there.
  float conflict_cycles = 0;    ///< The part of `cycles` that bank conflicts cost.
  float peak_cycles = 0;        ///< What its arithmetic would take at the unit's peak.
  int64_t operations = 0;       ///< The number of arithmetic operations.
  Rows rows;

  bool operator==(const Op&) const = default;
};

struct RecordedStep {
  uint32_t op;
  uint32_t scalar_operations;  ///< Those since the previous step.
  /// A flag's id; the index of a transfer; how many scalar accesses; or for work, `kAfterPrevious` or 0.
  uint32_t argument;
};

/// Set on a vector instruction that needs the result of the one before.
inline constexpr uint32_t kAfterPrevious = 1;
/// The unit flag orders an Mmad and a Fixpipe that start in the same part of L0C of this size.
inline constexpr int64_t kUnitFlagBytes = 8192;

/// One run of a transfer. The first replay fills in how L2 served it.
struct Transfer {
  int64_t offset;
  float requests = 0;
  float unaligned_share = 0;  ///< The share of its rows that cross a boundary of `gm_alignment` bytes.
  float off_block_share = 0;  ///< The share that do not start on a 32-byte block.
  float fetched_bytes = 0;    ///< Bytes read from HBM; if it bypasses L2, all its bytes.
  float evicted_bytes = 0;    ///< Dirty bytes that L2 wrote back to HBM.
};

/// A call in the kernel's code.
struct CallSite {
  SourceLocation where;
  std::string_view call;
  Pipe pipe;
  bool is_routine = false;    ///< `call` is a library routine, and this is one of its steps.
  int32_t tile = -1;          ///< The named tile that it writes.
  Memory fills = Memory::GM;  ///< The local memory that it writes.
  int64_t bytes_filled = 0;
  int64_t refills = 0;  ///< How often it wrote to the same address as the previous time.
};

/// An access to a local memory, for the memory map.
struct LocalAccess {
  uint32_t step;
  int32_t low, high, tile;
  Memory memory;
  bool writes;
};

struct CoreRecording {
  CoreKind kind = CoreKind::Vector;
  std::vector<RecordedStep> steps;
  std::vector<Op> ops;
  std::vector<Transfer> transfers;
  std::vector<CallSite> call_sites;
  std::array<int64_t, kMemoryCount> bytes_used{};
  std::vector<LocalAccess> accesses;  ///< Only the first ones, and only in block 0.
  bool has_all_accesses = true;
};

/// A copy of the parts of a `Launch` that are needed after it has ended.
struct LaunchInfo {
  /// A GM buffer. Arguments that are the same tensor have the same `alias`.
  struct Buffer {
    int64_t bytes;
    int32_t alias;
  };

  std::string kernel;
  SourceLocation where;
  KernelProperties properties;
  const Chip* chip;
  int64_t blocks;
  CoreMix mix;
  std::vector<Buffer> buffers;
  std::vector<NamedTile> tiles;

  int cores_per_block() const { return mix.cubes + mix.vectors; }
  int64_t capacity() const { return resident_blocks(*chip, mix); }
  int64_t slots() const { return std::min(blocks, capacity()); }
};

struct Recording : LaunchInfo {
  std::vector<CoreRecording> cores;  ///< Block by block, the cube core first.
};

}  // namespace ascsim::timing
