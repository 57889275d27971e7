#include "compiler/emit/naming.h"

#include <algorithm>

#include "base/text.h"
#include "compiler/emit/code.h"
#include "isa/reflect.h"

namespace ascsim::emit {
namespace {

using namespace device;

constexpr size_t kLongestName = 28;

/// "a_b", or only "b" if that would be too long to read.
std::string compound(const std::string& first, const std::string& second) {
  return first.empty() || first.size() + second.size() >= kLongestName ? second : cat(first, '_', second);
}

std::string snake_case(std::string_view call) {
  std::string words;
  for (const char c : call) {
    const std::string lower = lower_case({&c, 1});
    words += lower[0] != c && !words.empty() ? '_' + lower : lower;
  }
  return words;
}

/// `source` is the name of what it reads first, and `from` is where that is.
std::string result_name(const isa::Instruction& instruction, const std::string& source, Memory from, Memory to) {
  if (instruction.is<isa::Mmad>()) return "product";
  if (to != Memory::UB || from == Memory::L0C) return source;
  if (instruction.is<isa::Duplicate>()) return "filled";
  if (instruction.is<isa::Iota>()) return "positions";
  if (instruction.is<isa::Select>()) return "chosen";
  if (instruction.is<isa::ScalarStore>()) return "elements";
  if (const auto* cast = instruction.as<isa::Cast>()) return compound(source, cat(cast->to));
  if (const auto* test = instruction.as<isa::Compare>()) return compound(source, cat("is_", info(test->op).name));
  if (from == Memory::GM) return compound(source, "tile");
  return compound(source, instruction.is<isa::Copy>() ? "copy" : snake_case(isa::call_of(instruction)));
}

std::string noun_for(const Compute& compute) {
  using enum ir::ScalarOp;
  const bool is_logical = compute.dtype == Dtype::I1;
  switch (compute.op) {
    case Add:
      return "sum";
    case Sub:
      return "difference";
    case Mul:
      return "product";
    case Div:
      return "quotient";
    case Rem:
      return "remainder";
    case And:
      return is_logical ? "both_hold" : "masked";
    case Or:
      return is_logical ? "either_holds" : "bits";
    case Xor:
      return is_logical ? "differs" : "flipped";
    case Convert:
      return is_logical ? "is_true" : cat(compute.dtype);
    default:
      return cat(info(compute.op).is_comparison ? "is_" : "", info(compute.op).name);
  }
}

/// `a` and `b` are the names of its operands; a number has none.
std::string name_for(const Compute& compute, const std::string& a, const std::string& b) {
  using enum ir::ScalarOp;
  const std::string& first = a.empty() ? b : a;
  // Clipping and addressing go on in steps.
  const bool is_step = compute.op == Mul ? first.ends_with("_rows") || first.ends_with("_count")
                                         : compute.op == Add && first.ends_with("_offset");
  if (is_step) return first;
  const std::string_view verb = compute.op == Add   ? "plus"
                                : compute.op == Sub ? "minus"
                                : compute.op == Mul ? "times"
                                : compute.op == Div ? "over"
                                                    : "";
  if (verb.empty() || first.empty()) return compound(first, noun_for(compute));
  if (a.empty() || b.empty()) return compound(first, compute.op == Add || compute.op == Sub ? "shifted" : "scaled");
  const std::string whole = cat(a, '_', verb, '_', b);
  return whole.size() <= kLongestName ? whole : noun_for(compute);
}

/// The compiler's own loops count with i, and those inside them with the letters after it.
void name_indices(Program& program, const device::Block& block, char letter) {
  for (const Statement& statement : block.statements) {
    const auto* loop = statement.as<Loop>();
    const bool is_ours = loop != nullptr && loop->index && program.registers[register_index(*loop->index)].name.empty();
    if (is_ours) program.registers[register_index(*loop->index)].role = {letter};
    for (const device::Block* inner : blocks_of(statement))
      name_indices(program, *inner, is_ours && letter < 'n' ? static_cast<char>(letter + 1) : letter);
  }
}

}  // namespace

const std::string& name_at(const Program& program, const Statement& statement, int buffer, bool is_written) {
  const std::string* name = &program.buffers[buffer].name;
  if (statement.tile_names < 0 || program.buffers[buffer].memory != Memory::UB) return *name;
  for (const TileName& tile : program.tile_names[statement.tile_names]) {
    if (tile.buffer != buffer) continue;
    name = &tile.name;
    if (tile.is_result == is_written) break;
  }
  return *name;
}

void name_buffers(Program& program) {
  std::string in_workspace;  // The tile that went there last, and so most likely comes back next.
  const auto source_name = [&](const Statement& statement, const isa::Address& source) {
    if (source.memory != Memory::GM) return name_at(program, statement, source.buffer, false);
    const bool is_workspace = program.workspace_bytes > 0 && source.buffer + 1 == std::ssize(program.parameters);
    return is_workspace ? in_workspace : program.parameters[source.buffer].stem();
  };
  walk(program.body, [&](const Statement& statement) {
    if (statement.as<Issue>() == nullptr) return;
    isa::Instruction instruction = statement.as<Issue>()->instruction;
    std::vector<isa::Address> addresses;
    isa::for_each_address(instruction, [&](const isa::Address& address) { addresses.push_back(address); });
    if (addresses.empty() || statement.as<Issue>()->result) return;
    const isa::Address target = addresses[0], source = addresses[addresses.size() > 1 ? 1 : 0];
    if (target.memory == Memory::GM) {
      if (target.buffer + 1 == std::ssize(program.parameters)) in_workspace = source_name(statement, source);
    } else if (std::string& name = program.buffers[target.buffer].name; name.empty()) {
      name = result_name(instruction, source_name(statement, source), source.memory, target.memory);
    }
  });
  for (Buffer& buffer : program.buffers) {
    if (buffer.memory == Memory::GM) continue;
    if (buffer.name.empty()) buffer.name = "tile";
    const std::string suffix = '_' + lower_case(cat(buffer.memory));
    if (buffer.memory != Memory::UB && !buffer.name.ends_with(suffix)) buffer.name += suffix;
  }
}

void name_registers(Program& program) {
  const auto name_of = [&](Field field) {
    if (!is_register(field)) return std::string();
    const Register& named = program.registers[register_index(field)];
    return named.name.empty() ? named.role : named.name;
  };
  const auto offer = [&](Field field, const std::string& role) {
    if (is_register(field) && name_of(field).empty()) program.registers[register_index(field)].role = role;
  };
  name_indices(program, program.body, 'i');
  std::vector<int> writes(program.registers.size());
  walk(program.body, [&](const Statement& statement) {
    if (const std::optional<Field> result = result_of(statement)) ++writes[register_index(*result)];
    const auto* loop = statement.as<Loop>();
    if (loop == nullptr) return;
    if (!loop->index) return offer(loop->stop, "goes_on");
    const std::string index = name_of(*loop->index);
    offer(loop->start, compound(index, "start"));
    offer(loop->stop, compound(index, "end"));
    offer(loop->step, compound(index, "step"));
  });
  walk(program.body, [&](const Statement& statement) {
    const std::optional<Field> result = result_of(statement);
    if (!result) return;
    if (const auto* compute = statement.as<Compute>()) {
      if (std::string& role = program.registers[register_index(*result)].role; role == "is_short")
        role = compound(name_of(compute->a), role);
      const bool is_variable = writes[register_index(*result)] > 1;
      return offer(*result, is_variable ? "choice" : name_for(*compute, name_of(compute->a), name_of(compute->b)));
    }
    const auto* load = statement.as<Issue>()->instruction.as<isa::ScalarLoad>();
    if (load == nullptr) return offer(*result, "result");
    const isa::Address& from = load->src;
    offer(*result, compound(from.memory == Memory::GM ? program.parameters[from.buffer].stem()
                                                      : name_at(program, statement, from.buffer, false),
                            "element"));
  });
}

}  // namespace ascsim::emit
