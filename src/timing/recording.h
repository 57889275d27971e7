#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "isa/footprint.h"
#include "machine/launch.h"
#include "platform/timing.h"

/// What each core of a launch did, in program order. It holds counts and addresses, and no times, so it can be replayed
/// with any parameters. Host threads record the cores in any order; the replay puts them on one time axis.
namespace ascsim::timing {

using isa::CoreKind;
using isa::Pipe;

enum class Action : uint8_t {
  Work,          ///< Occupies its pipe for a known time.
  Transfer,      ///< To or from GM: the time depends on L2 and on the other cores.
  ScalarAccess,  ///< To UB or to the data cache.
  ScalarWork,    ///< Nothing but the scalar operations before it.
  Set,
  Wait,
  Barrier,
  Await,  ///< The scalar unit waits for all that `other` has been given.
  Lock,
  Unlock,
  CrossSet,
  CrossWait,
};

enum class Route : uint8_t { ToUb, ToL1, ToNz, ToThreads, ToScalar, FromUb, FromL0c, FromThreads, FromScalar };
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

/// The hardware that does an instruction's work. It decides what the instruction's amounts count.
enum class Resource : uint8_t { None, Vector, Cube, Move, Registers, ThreadsBegin, ThreadsEnd };

/// Amounts of `Resource::Vector`. Those up to `Records` are repeats or elements, and each kind has a rate of its own.
enum class VectorAmount : uint8_t {
  Cycles,
  Pairs,             ///< Repeats with two sources, whose banks are known.
  ConflictingPairs,  ///< The same inside a routine, where we assume that they conflict, as they usually do.
  Transcendentals,   ///< Repeats of 32-bit elements. One of 16-bit elements counts twice.
  Divisions,
  ReducedRepeats,
  Elements,  ///< Gathered or scattered.
  Records,   ///< In one pass of a sort.
  Instructions,
  Reductions,
  BankCycles,
  WriteConflicts,  ///< Repeats that read and write one bank, and have no worse conflict.
  Repeats,
};
enum class CubeAmount : uint8_t { Steps, Float32Steps };
/// Amounts of `Resource::Move`, which are also those of a transfer.
enum class MoveAmount : uint8_t { BytesWritten, BytesRead, Bursts };
// Those of `Resource::Registers` are counted by `RegionOp`.
enum class ThreadStart : uint8_t { Threads, LaunchBound };
/// A SIMT region is a `ThreadsBegin`, transfers for the lines of L2 that it touches, and a `ThreadsEnd` with these.
/// Loads, stores and accesses are instructions of a whole warp.
enum class ThreadAmount : uint8_t {
  Operations,  ///< Summed over the threads, as are the next four.
  MathCalls,
  GmAtomics,
  UbAtomics,
  AtomicConflicts,  ///< Atomics on a word that a lower thread of the warp updates too.
  GmLoads,
  GmStores,
  LoadedLines,  ///< Of the SIMT data cache, summed over the instructions.
  StoredLines,
  MissedLines,
  UbAccesses,
  UbPasses,  ///< What UB's banks need to serve those.
  Barriers,
  WarpMeetings,
  LongestChain,  ///< The most loads from GM that one warp makes.
  GmBytes,
};

class Amounts {
 public:
  float& operator[](auto amount) { return values_[static_cast<size_t>(amount)]; }
  float operator[](auto amount) const { return values_[static_cast<size_t>(amount)]; }
  bool operator==(const Amounts&) const = default;

  static constexpr size_t kCount = 16;

 private:
  std::array<float, kCount> values_{};
};

/// Calls that run on the scalar unit, in code of the vendor's that we cannot count.
enum class HiddenCall : uint8_t { BufferSetUp, Queue, StructLine, Routine };
using HiddenCalls = std::array<uint16_t, 4>;

/// What an instruction's time may depend on. The model does not yet price `l1_part`, `transposes` and `is_masked`; they
/// are recorded so that saved recordings will serve one that does.
struct OpShape {
  Action action = Action::Work;
  Pipe pipe = Pipe::S;
  Pipe other = Pipe::S;  ///< The other pipe of a flag.
  uint8_t mode = 0;      ///< A cross-core flag's mode. With the unit flag, the part of L0C, counted from 1.
  Resource resource = Resource::None;
  Memory from = Memory::GM, to = Memory::GM;  ///< Of a move, a transfer or a scalar access.
  uint8_t l1_part = 0;                        ///< Where a move or a transfer starts in L1, in units of `kL1PartBytes`.
  uint8_t bits = 0;                           ///< Of the elements that it computes on, if it does.
  bool transposes = false;
  bool is_short = false;        ///< A vector instruction of a repeat or two.
  bool is_masked = false;       ///< A vector instruction whose last repeat is not full.
  bool continues_call = false;  ///< A step of a library routine, but not its first on this pipe.
  int32_t call_site = 0;        ///< Its index among the core's call sites.
  HiddenCalls hidden_calls{};   ///< Those since the previous step.
  float peak_cycles = 0;        ///< What its arithmetic would take at the unit's peak.
  int64_t operations = 0;       ///< The number of arithmetic operations.
  Amounts amounts;
  Rows rows;

  bool operator==(const OpShape&) const = default;
};

/// The iterations of a loop share one `Op`. `price` fills in its costs.
struct Op : OpShape {
  float cycles = 0;           ///< Until the pipe can start the next.
  float latency = 0;          ///< From then until its result is there.
  float fixed_cycles = 0;     ///< The part of `cycles` that does not grow with the elements.
  float conflict_cycles = 0;  ///< The part of `cycles` that bank conflicts cost.
  float issue_cycles = 0;     ///< The scalar unit's time for it, apart from the operations that were counted.
  int32_t code_chunk = 0;     ///< Its line in the instruction cache.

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
/// The mode of a scalar access through a raw pointer, which the vendor's compiler does not synchronise.
inline constexpr uint8_t kRawAccess = 1;
/// The unit flag orders an Mmad and a Fixpipe that start in the same part of L0C of this size.
inline constexpr int64_t kUnitFlagBytes = 8192;
inline constexpr int kL0cParts = 32;
inline constexpr int64_t kL1PartBytes = int64_t{256} << 10;

/// One run of a transfer. The first replay fills in how L2 served it.
struct Transfer {
  int64_t offset;
  /// Counts from 1 through the launch, for writes that may be signals and for reads that may be polls; otherwise 0.
  /// A read has seen the writes with lower numbers.
  uint32_t order = 0;
  float sharers = 1;  ///< The cores that make this same transfer at the same point of their programs.
  float requests = 0;
  float unaligned_share = 0;  ///< The share of its rows that cross a boundary of `gm_alignment` bytes.
  float off_block_share = 0;  ///< The share that do not start on a 32-byte block.
  float fetched_bytes = 0;    ///< Bytes read from HBM; if it bypasses L2, all its bytes.
  float awaited_bytes = 0;    ///< Bytes that another transfer is still fetching, weighted by how long that will take.
  float evicted_bytes = 0;    ///< Dirty bytes that L2 wrote back to HBM.
};

/// A call in the kernel's code.
struct CallSite {
  SourceLocation where;
  std::string_view call;
  Pipe pipe;
  bool is_routine = false;        ///< `call` is a library routine, and this is one of its steps.
  int32_t tile = -1;              ///< The named tile that it writes.
  Memory fills = Memory::GM;      ///< The local memory that it writes.
  int64_t scalar_operations = 0;  ///< Those that led up to its first run.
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
  bool has_polls = false;  ///< One of its reads has an `order`.
};

/// What earlier launches have left of a kernel's code and set-up.
enum class Start : uint8_t {
  Cold,    ///< The kernel has not run.
  Warm,    ///< It has, so its code is in L2.
  Repeat,  ///< It was the last to run, so its code is still in the cores.
};

/// A copy of the parts of a `Launch` that are needed after it has ended.
struct LaunchInfo {
  /// A GM buffer. Arguments that are the same tensor have the same `alias`.
  struct Buffer {
    int64_t bytes;
    int32_t alias;
    bool is_workspace;
    uint64_t address;  ///< In the host's memory. It tells which launches share data.
  };

  std::string kernel;
  SourceLocation where;
  KernelProperties properties;
  const Chip* chip;
  int64_t blocks;
  CoreMix mix;
  std::vector<Buffer> buffers;
  std::vector<NamedTile> tiles;
  Start start = Start::Cold;  ///< Set before the replay.

  int cores_per_block() const { return mix.cubes + mix.vectors; }
  int64_t capacity() const { return resident_blocks(*chip, mix); }
  int64_t slots() const { return std::min(blocks, capacity()); }
};

struct Recording : LaunchInfo {
  std::vector<CoreRecording> cores;  ///< Block by block, the cube core first.
};

}  // namespace ascsim::timing
