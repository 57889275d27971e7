#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "isa/footprint.h"
#include "machine/launch.h"
#include "platform/timing.h"

/// What the cores of a launch did, each in its program order, with no times attached. Host threads fill it in any
/// order; only the replay puts one core's work beside another's.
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
  int64_t tail_bytes = 0;  ///< Of a last, narrower group of columns.
  int32_t buffer = 0;
  Route route = Route::ToUb;
  bool bypasses_l2 = false;
  bool is_atomic = false;

  int64_t count() const { return inner.count * outer.count; }
  int64_t total_bytes() const { return bytes * count() + tail_bytes; }
  bool operator==(const Rows&) const = default;
};

/// An instruction, as far as time goes. The passes of a loop share one.
struct Op {
  Action action = Action::Work;
  Pipe pipe = Pipe::S;
  Pipe other = Pipe::S;       ///< The far end of a flag.
  uint8_t mode = 0;           ///< Of a cross-core flag. With the unit flag, the stretch of L0C, counted from 1.
  bool is_short = false;      ///< A vector instruction of a repeat or two.
  int32_t place = 0;          ///< Its index among the core's places.
  float cycles = 0;           ///< Until the pipe can start the next.
  float latency = 0;          ///< From then until its result is there.
  float conflict_cycles = 0;  ///< The part of `cycles` that bank conflicts cost.
  float peak_cycles = 0;      ///< What its arithmetic would take at the unit's peak.
  int64_t operations = 0;     ///< Arithmetic ones.
  Rows rows;

  bool operator==(const Op&) const = default;
};

struct Step {
  uint32_t op;
  uint32_t scalar_operations;  ///< Since the step before.
  /// A flag's id; the index of a transfer; how many scalar accesses; or for work, `kAfterPrevious` or 0.
  uint32_t argument;
};

/// Set on a vector instruction that needs the result of the one before.
inline constexpr uint32_t kAfterPrevious = 1;
/// The unit flag orders an Mmad and a Fixpipe that start in the same stretch of L0C of this size.
inline constexpr int64_t kHandOverBytes = 8192;

/// One run of a transfer. The first replay fills in how L2 served it.
struct Transfer {
  int64_t offset;
  float requests = 0;
  float unaligned_share = 0;  ///< Of its rows, those that straddle two pieces of GM.
  float ragged_share = 0;     ///< Those that do not even start on a block.
  float fetched_bytes = 0;    ///< From HBM; or, if it bypasses L2, to or from.
  float evicted_bytes = 0;    ///< Dirty ones, which go to HBM.
};

/// A call in the kernel's code.
struct Place {
  SourceLocation where;
  std::string_view call;
  Pipe pipe;
  int32_t tile = -1;          ///< The named tile that it writes.
  Memory fills = Memory::GM;  ///< The local memory that it writes.
  int64_t bytes_filled = 0;
  int64_t refills = 0;  ///< The times that it wrote where it had written the time before.
};

/// An access to a local memory, for the memory map.
struct Touch {
  uint32_t step;
  int32_t low, high, tile;
  Memory memory;
  bool writes;
};

struct CoreRecording {
  CoreKind kind = CoreKind::Vector;
  std::vector<Step> steps;
  std::vector<Op> ops;
  std::vector<Transfer> transfers;
  std::vector<Place> places;
  std::array<int64_t, kMemoryCount> bytes_used{};
  std::vector<Touch> touches;  ///< The first ones of block 0.
  bool has_all_touches = true;
};

/// What outlives a `Launch`.
struct LaunchFacts {
  /// A GM buffer. Arguments that are the same tensor have the same `alias`.
  struct Buffer {
    int64_t bytes;
    int32_t alias;
  };

  std::string kernel;
  SourceLocation where;
  Language language;
  const Chip* chip;
  int64_t blocks;
  CoreMix mix;
  std::vector<Buffer> buffers;
  std::vector<NamedTile> tiles;

  int cores_per_block() const { return mix.cubes + mix.vectors; }
  int64_t capacity() const { return resident_blocks(*chip, mix); }
  int64_t slots() const { return std::min(blocks, capacity()); }
};

struct Recording : LaunchFacts {
  std::vector<CoreRecording> cores;  ///< Block by block, the cube core first.
};

}  // namespace ascsim::timing
