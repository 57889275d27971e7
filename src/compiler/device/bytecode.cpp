#include "compiler/device/bytecode.h"

#include <cstring>
#include <map>

#include "isa/reflect.h"
#include "machine/core.h"

namespace ascsim::device {
namespace {

using ir::ScalarOp;

template <class Instruction>
Bits issue(const Site& site, Core& core, const Bits* registers) {
  Instruction instruction = *site.instruction.as<Instruction>();
  if constexpr (sizeof(Instruction) >= sizeof(Field)) {
    for (const Site::Patch patch : site.patches) {
      const uint64_t value = static_cast<uint64_t>(registers[patch.a]) + static_cast<uint64_t>(registers[patch.b]);
      std::memcpy(reinterpret_cast<std::byte*>(&instruction) + patch.offset, &value, sizeof value);
    }
  }
  if constexpr (std::is_void_v<Issued<Instruction>>) {
    core.issue(instruction, site.where);
    return 0;
  } else {
    return core.issue(instruction, site.where);
  }
}

Bits issue_inline_call(const Site& site, Core& core, const Bits* registers) {
  issue<isa::Clobber>(site, core, registers);
  std::vector<ir::VectorFunction::Tile> tiles(site.tile_starts.size());
  for (size_t i = 0; i < tiles.size(); ++i) tiles[i] = {registers[site.tile_starts[i]], site.call->tiles[i].bytes};
  site.call->function->run(core, tiles);
  return 0;
}

class Flattener {
 public:
  Flattener(const Program& program, Bytecode& code)
      : program_(program), code_(code), slot_offsets_(program.buffers.size()) {
    for (const Register& each : program.registers)
      code.registers.push_back(each.source == Register::Source::Constant ? each.initial : 0);
    discard_ = temporary();
  }

  void flatten(const Block& block) {
    for (const int id : block.buffers) {
      const Buffer& buffer = program_.buffers[id];
      if (buffer.slots == 1) continue;
      slot_offsets_[id] = temporary();
      add({Opcode::Mul, slot_offsets_[id], operand(buffer.slot), operand(buffer.bytes)});
      if (buffer.start != 0) add({Opcode::Add, slot_offsets_[id], slot_offsets_[id], operand(buffer.start)});
    }
    for (const Statement& statement : block.statements) {
      statement.action.visit([&](const auto& action) { flatten(action, statement); });
    }
    for (const Counter& counter : block.counters)
      add({Opcode::Advance, operand(counter.value), operand(counter.period)});
  }

 private:
  int32_t temporary(Bits initial = 0) {
    code_.registers.push_back(initial);
    return static_cast<int32_t>(code_.registers.size() - 1);
  }

  int32_t operand(Field field) {
    if (is_register(field)) return register_index(field);
    const auto [known, is_new] = constants_.try_emplace(field);
    return is_new ? known->second = temporary(field) : known->second;
  }

  int32_t here() const { return static_cast<int32_t>(code_.steps.size()); }
  int32_t add(Step step) {
    code_.steps.push_back(step);
    return here() - 1;
  }
  void set_target_to_here(int32_t jump) { code_.steps[jump].target = here(); }

  Opcode opcode(const Compute& compute) const {
    const Dtype dtype = compute.dtype;
    if (compute.op == ScalarOp::Convert) {
      const Dtype from = is_register(compute.a) ? program_.registers[register_index(compute.a)].dtype : dtype;
      return from == dtype || (dtype == Dtype::I64 && !is_float(from)) ? Opcode::Move : Opcode::Evaluate;
    }
    if (dtype != Dtype::I32 && dtype != Dtype::I64 && dtype != Dtype::I1) return Opcode::Evaluate;
    const bool wraps = dtype == Dtype::I32;
    switch (compute.op) {
      case ScalarOp::Add:
        return wraps ? Opcode::Add32 : Opcode::Add;
      case ScalarOp::Sub:
        return wraps ? Opcode::Sub32 : Opcode::Sub;
      case ScalarOp::Mul:
        return wraps ? Opcode::Mul32 : Opcode::Mul;
      case ScalarOp::Min:
        return Opcode::Min;
      case ScalarOp::Max:
        return Opcode::Max;
      case ScalarOp::And:
        return Opcode::And;
      case ScalarOp::Or:
        return Opcode::Or;
      case ScalarOp::Less:
        return Opcode::Less;
      case ScalarOp::LessEqual:
        return Opcode::LessEqual;
      default:
        return Opcode::Evaluate;
    }
  }

  void flatten(const Compute& compute, const Statement& statement) {
    add({opcode(compute), operand(compute.result), operand(compute.a), operand(compute.b), 0, &statement});
  }

  void flatten(const Issue& action, const Statement& statement) {
    add({.opcode = Opcode::Issue,
         .result = action.result ? operand(*action.result) : discard_,
         .target = static_cast<int32_t>(code_.sites.size())});
    Site& site = code_.sites.emplace_back(
        Site{.where = statement.where, .core = action.core, .instruction = action.instruction});
    const std::byte* start = nullptr;
    site.instruction.visit([&]<class Instruction>(const Instruction& instruction) {
      site.issue = issue<Instruction>;
      start = reinterpret_cast<const std::byte*>(&instruction);
    });
    for (const InlineCall::Tile& tile : action.call.tiles) {
      const Buffer& buffer = program_.buffers[tile.address.buffer];
      site.tile_starts.push_back(buffer.slots > 1 ? slot_offsets_[tile.address.buffer] : operand(buffer.start));
      site.call = &action.call;
      site.issue = issue_inline_call;
    }
    const auto patch = [&](Field& field, int32_t addend, bool is_datum = false) {
      site.patches.push_back(
          {static_cast<int32_t>(reinterpret_cast<const std::byte*>(&field) - start), operand(field), addend, is_datum});
      field = 1;
    };
    isa::for_each_address(site.instruction, [&](isa::Address& address) {
      if (address.memory == Memory::GM) return;
      const Buffer& buffer = program_.buffers[address.buffer];
      address.tensor_start = static_cast<int32_t>(buffer.start);
      address.tensor_bytes = static_cast<int32_t>(buffer.bytes * buffer.slots);
      if (buffer.slots > 1) return patch(address.offset, slot_offsets_[address.buffer]);
      if (is_register(address.offset)) return patch(address.offset, operand(buffer.start));
      address.offset += buffer.start;
    });
    isa::for_each_datum(site.instruction, [&](Field& field) {
      if (is_register(field)) patch(field, operand(0), true);
    });
    isa::for_each_field(site.instruction, [&](Field& field) {
      if (is_register(field)) patch(field, operand(0));
    });
  }

  static void flatten(const Declare& /*declare*/, const Statement& /*statement*/) {
    throw InternalError("addresses are not assigned");
  }
  void flatten(const Print& print, const Statement& statement) {
    if (!print.is_silent) add({.opcode = Opcode::Print, .statement = &statement});
  }
  void flatten(const Capture& /*capture*/, const Statement& statement) {
    add({.opcode = Opcode::Probe, .statement = &statement});
  }
  void flatten(const Probe& /*probe*/, const Statement& statement) {
    add({.opcode = Opcode::Probe, .statement = &statement});
  }
  void flatten(const Require& require, const Statement& statement) {
    const Opcode opcode = require.test == Require::Test::IsTrue      ? Opcode::Require
                          : require.test == Require::Test::IsInRange ? Opcode::RequireInRange
                                                                     : Opcode::RequireExact;
    add({.opcode = opcode, .a = operand(require.value), .b = operand(require.bound), .statement = &statement});
  }

  void flatten(const Loop& loop, const Statement& statement) {
    // A `while` is a loop whose index stays at 0, below its condition.
    const int32_t index = loop.index ? operand(*loop.index) : temporary();
    if (loop.index) add({Opcode::Move, index, operand(loop.start), operand(0)});
    const int32_t skip =
        add({.opcode = Opcode::JumpUnlessLess, .a = index, .b = operand(loop.stop), .statement = &statement});
    flatten(loop.body);
    add({Opcode::Repeat, index, operand(loop.stop), operand(loop.index ? loop.step : 0), skip + 1, &statement});
    set_target_to_here(skip);
  }

  void flatten(const Branch& branch, const Statement& statement) {
    const int32_t skip = add({.opcode = Opcode::JumpIfZero, .a = operand(branch.condition), .statement = &statement});
    flatten(branch.if_true);
    if (branch.if_false.statements.empty()) return set_target_to_here(skip);
    const int32_t leave = add({Opcode::Jump});
    set_target_to_here(skip);
    flatten(branch.if_false);
    set_target_to_here(leave);
  }

  const Program& program_;
  Bytecode& code_;
  std::map<Field, int32_t> constants_;
  std::vector<int32_t> slot_offsets_;
  int32_t discard_;
};

std::vector<Step> without_pipe_order(const Bytecode& code) {
  std::vector<Step> kept;
  std::vector<int32_t> new_index;
  for (const Step& step : code.steps) {
    new_index.push_back(static_cast<int32_t>(kept.size()));
    const isa::Instruction* const issued =
        step.opcode == Opcode::Issue ? &code.sites[step.target].instruction : nullptr;
    const bool only_orders =
        issued != nullptr && (issued->is<isa::SetFlag>() || issued->is<isa::WaitFlag>() || issued->is<isa::Barrier>());
    if (!only_orders) kept.push_back(step);
  }
  for (Step& step : kept) {
    const bool jumps = step.opcode >= Opcode::Jump && step.opcode <= Opcode::Repeat;
    if (jumps) step.target = new_index[step.target];
  }
  return kept;
}

}  // namespace

Bytecode::Bytecode(const Program& program) {
  Flattener(program, *this).flatten(program.body);
  steps.push_back({Opcode::End});
  unobserved_steps = without_pipe_order(*this);
}

}  // namespace ascsim::device
