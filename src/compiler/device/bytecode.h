#pragma once

#include "compiler/device/program.h"

namespace ascsim {
class Core;
}

/// A device program flattened for the interpreter. Every operand is a register: numbers get constant ones.
namespace ascsim::device {

enum class Opcode : uint8_t {
  // result = a op b, for the integer operations that address arithmetic is made of. The next of each pair wraps.
  Add,
  Add32,
  Sub,
  Sub32,
  Mul,
  Mul32,
  Min,
  Max,
  And,
  Or,
  Less,
  LessEqual,
  Move,
  Evaluate,  ///< Any other `Compute`.
  Advance,   ///< result = (result + 1) % a
  Jump,      ///< From here to `Repeat`, the target is a step.
  JumpIfZero,
  JumpUnlessLess,
  Repeat,  ///< The end of a loop: result += b, and back to its start while result < a.
  Issue,
  Print,
  Probe,  ///< Or a `Capture`.
  Require,
  RequireInRange,  ///< 0 <= a < b
  RequireExact,    ///< Any other test.
  End,
};

struct Step {
  Opcode opcode;
  int32_t result = 0, a = 0, b = 0;
  int32_t target = 0;  ///< A step to jump to, or a site.
  const Statement* statement = nullptr;
};

/// An instruction with its static fields in place.
struct Site {
  /// The field at that byte of the instruction is the sum of two registers.
  struct Patch {
    int32_t offset, a, b;
    bool is_datum;  ///< As opposed to an address, a length or a stride.
  };

  Bits (*issue)(const Site& site, Core& core, const Bits* registers);
  SourceLocation where;
  CoreKind core;
  std::vector<Patch> patches;
  isa::Instruction instruction;
  const InlineCall* call = nullptr;
  std::vector<int32_t> tile_starts;  ///< For each tile of the call, the register that has its address.
};

struct Bytecode {
  /// Points into `program`.
  explicit Bytecode(const Program& program);

  std::vector<Step> steps;
  /// The same without flags and barriers. A core runs in program order, so those matter only to observers.
  std::vector<Step> unobserved_steps;
  std::vector<Site> sites;
  std::vector<Bits> registers;  ///< Their first values; the program's own come first.
};

}  // namespace ascsim::device
