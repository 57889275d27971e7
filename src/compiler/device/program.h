#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/ir/ir.h"
#include "isa/instruction.h"
#include "machine/launch.h"

/// The device program: what the scalar unit runs. It computes in registers, loops, branches, and issues instructions.
/// A local `isa::Address` in it is relative to the current slot of its `buffer`; a global one names a parameter.
namespace ascsim::device {

using isa::CoreKind;
using isa::Field;

/// Any `Field` of a device program is either a number or a reference to a register, which has these high bits.
/// The rare number that looks like one is kept in a constant register.
inline constexpr Field kRegisterTag = Field{0x7ff5a5c2} << 32;
constexpr bool is_register(Field field) { return field >> 32 == kRegisterTag >> 32; }
constexpr Field register_field(size_t index) { return kRegisterTag | static_cast<Field>(index); }
constexpr int register_index(Field field) { return static_cast<int32_t>(field); }

/// Until `address_workspace`, a GM address can also name a buffer, as this number plus the buffer's.
inline constexpr int32_t kFirstWorkspaceBuffer = 1 << 24;
/// The buffer that an address points into; empty for a parameter.
constexpr std::optional<int> buffer_of(const isa::Address& address) {
  if (address.memory != Memory::GM) return address.buffer;
  return address.buffer < kFirstWorkspaceBuffer ? std::nullopt : std::optional(address.buffer - kFirstWorkspaceBuffer);
}

struct Register {
  enum class Source : uint8_t { Computed, Constant, Parameter, BlockIndex, BlockCount, SubBlockIndex, SubBlockCount };

  Dtype dtype;
  Source source = Source::Computed;
  Bits initial = 0;  ///< The constant, or the parameter's position.
  std::string name;
  std::string role;  ///< What to call it in Ascend C, if the kernel gave it no name and it needs one.
};

struct Buffer {
  std::string name;
  SourceLocation where;
  Memory memory;
  Dtype dtype;
  ir::Shape shape;
  int64_t bytes;  ///< Of one slot.
  int64_t start = 0;
  int slots = 1;
  Field slot = 0;  ///< The counter that says which slot is current.
  TileLoop loop;
};

/// result = op(a, b), in `dtype`. Integer operands that are narrower are widened first. `Convert` also assigns.
struct Compute {
  ir::ScalarOp op;
  Dtype dtype;
  Field result, a, b = 0;
};

/// A vector function on whole tiles: the result, and then the inputs.
struct InlineCall {
  struct Tile {
    isa::Address address;
    Dtype dtype;
    int64_t bytes;
  };

  std::shared_ptr<const ir::VectorFunction> function;
  std::vector<Tile> tiles;
};

struct Issue {
  CoreKind core;
  isa::Instruction instruction;
  std::optional<Field> result;  ///< Of a scalar load.
  int tile_load = 0;            ///< If not 0, shared by the instructions that write different parts of one tile.
  InlineCall call = {};  ///< If it has a function, that runs after the instruction, which is a `Clobber` of its result.
};

/// The point from which a buffer must keep its contents. `assign_addresses` removes these.
struct Declare {
  int buffer;
};

struct Number {
  Field value;
  Dtype dtype;
};
using Text = std::vector<std::variant<std::string, Number>>;
/// `registers` may be null if the text names none.
std::string format(const Text& text, const Bits* registers);

struct Print {
  Text text;
  bool is_silent = false;  ///< As in `ir::Print`.
};

/// The host copies a tile that a probe may show. The chip does nothing, so this needs no flags and takes no time.
struct Capture {
  ir::Value tile;
  std::optional<int> buffer;  ///< Empty for an accumulator that has had no product, and so has no bytes yet.
};

/// As `ir::Probe`. A tile comes from the first of its sources that has been captured.
struct Probe {
  int number;
  std::vector<std::variant<Number, std::vector<ir::TileSource>>> shown;
  std::optional<Field> assertion;
};

/// Stops the launch with a DeviceError unless its test holds. The chip makes none of these tests but `IsTrue`, so the
/// others need no scalar code and take no predicted time.
struct Require {
  enum class Test : uint8_t {
    IsTrue,      ///< value != 0
    IsInRange,   ///< 0 <= value < bound
    IsMultiple,  ///< value % bound == 0
    KeepsValue,  ///< `ir::keeps_value(to, from, value)`
  };

  Field value;
  Code code;
  Text message;
  std::string hint;
  Test test = Test::IsTrue;
  Field bound = INT64_MAX;
  Dtype from = Dtype::I64, to = Dtype::I64;
  std::vector<Field> counts;  ///< Those of a copy. If one is 0, nothing moves, and the test is skipped.
  bool is_exported = false;
  bool only_warns = false;           ///< The launch goes on. An error's code warns even without the checker.
  CoreKind core = CoreKind::Vector;  ///< Whose registers it tests, if the kernel has both kinds.
};

struct Statement;

/// A register that starts the kernel at 0 and steps, modulo `period`, each time that its block ends.
struct Counter {
  Field value;
  int period;
};

struct Block {
  std::vector<Statement> statements;
  std::vector<int> buffers;  ///< Those whose contents never outlive one run of this block.
  std::vector<Counter> counters;
};

/// for (index = start; index < stop; index += step). With no index: while (stop).
struct Loop {
  std::optional<Field> index;
  Field start = 0, stop = 0, step = 1;
  Block body;
  int unroll_factor = 1;
  bool gm_barrier = false;
  bool iterations_are_disjoint = false;  ///< No two iterations write the same bytes.
};

struct Branch {
  Field condition;
  Block if_true, if_false;
  /// It is rarely taken, and orders its own instructions with full barriers, so it needs no flags around it.
  bool is_fenced = false;
  bool follows_other_arm = false;  ///< It has only an `if_false`, and the statement before it has its `if_true`.
};

struct Statement {
  OneOf<Compute, Issue, Declare, Print, Capture, Probe, Require, Loop, Branch> action;
  SourceLocation where;
  int tile_names = -1;  ///< A position in `Program::tile_names`.

  template <class Kind>
  Kind* as() {
    return action.as<Kind>();
  }
  template <class Kind>
  const Kind* as() const {
    return action.as<Kind>();
  }
};

/// What the kernel calls the tile that an operation reads from a buffer, or leaves in it.
struct TileName {
  int buffer;
  std::string name;
  bool is_result;
};

struct Program {
  std::string name;
  SourceLocation where;
  const Chip* chip;
  std::vector<ir::Parameter> parameters;
  ir::Parameter block_count;
  CoreMix mix;
  std::vector<Register> registers;
  std::vector<Buffer> buffers;
  Block body;
  std::vector<ir::Mention> mentions;
  std::vector<std::vector<TileName>> tile_names;
  bool syncs_all = false;  ///< It has a barrier between blocks.
  bool has_inline_calls = false;
  int64_t workspace_bytes = 0;  ///< For each block. If there are any, the last parameter points to those of all blocks.

  Field add(Register added) {
    registers.push_back(std::move(added));
    return register_field(registers.size() - 1);
  }
  /// The block's counter of that period, added if need be; the number 0 for a period of 1.
  Field counter(Block& block, int period);
};

/// The cross-core flags of a barrier between the cores of a block, and of one between blocks.
inline constexpr int kRendezvousId = isa::kFirstSyncAllId - 1, kAllBlocksId = kRendezvousId - 1;

/// The blocks directly inside a statement.
std::vector<Block*> blocks_of(Statement& statement);
std::vector<const Block*> blocks_of(const Statement& statement);

/// Visits statements in program order, each before those inside it.
void walk(const Block& block, FunctionRef<void(const Statement&)> visit);

/// Visits the registers that the statement itself reads.
void for_each_input(const Statement& statement, FunctionRef<void(int)> visit);

/// The register that the statement itself writes, other than a loop's index.
std::optional<Field> result_of(const Statement& statement);

/// Visits every access that the instruction can make, whatever its registers hold. Only their roles and their
/// memories and buffers mean anything.
void for_each_possible_access(const Issue& issue, Arch arch, FunctionRef<void(const isa::Access&)> visit);

std::string to_string(const Program& program);

}  // namespace ascsim::device
