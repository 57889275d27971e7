#include "compiler/device/program.h"

#include "base/overloaded.h"
#include "isa/reflect.h"

namespace ascsim::device {
namespace {

template <class BlockType, class StatementType>
std::vector<BlockType*> inner_blocks(StatementType& statement) {
  if (auto* loop = statement.template as<Loop>()) return {&loop->body};
  if (auto* branch = statement.template as<Branch>()) return {&branch->if_true, &branch->if_false};
  return {};
}

}  // namespace

Field Program::counter(Block& block, int period) {
  if (period == 1) return 0;
  for (const Counter& existing : block.counters) {
    if (existing.period == period) return existing.value;
  }
  return block.counters.emplace_back(Counter{add({.dtype = Dtype::I32, .name = "slot"}), period}).value;
}

std::string format(const Text& text, const Bits* registers) {
  const auto number = [&](const Number& piece) {
    const Bits bits = is_register(piece.value) ? registers[register_index(piece.value)] : piece.value;
    if (piece.dtype == Dtype::U64) return std::to_string(static_cast<uint64_t>(bits));
    return is_float(piece.dtype) ? std::to_string(to_double(piece.dtype, bits)) : std::to_string(bits);
  };
  std::string result;
  for (const auto& piece : text)
    result += std::visit(Overloaded{number, [](const std::string& words) { return words; }}, piece);
  return result;
}

std::vector<Block*> blocks_of(Statement& statement) { return inner_blocks<Block>(statement); }
std::vector<const Block*> blocks_of(const Statement& statement) { return inner_blocks<const Block>(statement); }

void walk(const Block& block, FunctionRef<void(const Statement&)> visit) {
  for (const Statement& statement : block.statements) {
    visit(statement);
    for (const Block* inner : blocks_of(statement)) walk(*inner, visit);
  }
}

void for_each_input(const Statement& statement, FunctionRef<void(int)> visit) {
  const auto field = [&](Field input) {
    if (is_register(input)) visit(register_index(input));
  };
  const auto text = [&](const Text& pieces) {
    for (const auto& piece : pieces) {
      if (const auto* number = std::get_if<Number>(&piece)) field(number->value);
    }
  };
  statement.action.visit(Overloaded{
      [&](const Compute& compute) { field(compute.a), field(compute.b); },
      [&](Issue issue) { isa::for_each_field(issue.instruction, field); },
      [](const Declare&) {},
      [&](const Print& print) { text(print.text); },
      [](const Capture&) {},
      [&](const Probe& probe) {
        field(probe.assertion.value_or(0));
        for (const auto& value : probe.shown) {
          if (const auto* number = std::get_if<Number>(&value)) field(number->value);
        }
      },
      [&](const Require& require) {
        field(require.value), field(require.bound), text(require.message);
        for (const Field count : require.counts) field(count);
      },
      [&](const Loop& loop) { field(loop.start), field(loop.stop), field(loop.step); },
      [&](const Branch& branch) { field(branch.condition); },
  });
}

std::optional<Field> result_of(const Statement& statement) {
  if (const auto* compute = statement.as<Compute>()) return compute->result;
  const auto* issue = statement.as<Issue>();
  return issue != nullptr ? issue->result : std::nullopt;
}

void for_each_possible_access(const Issue& issue, Arch arch, FunctionRef<void(const isa::Access&)> visit) {
  isa::Instruction sample = issue.instruction;
  isa::for_each_field(sample, [](Field& field) {
    if (is_register(field)) field = 1;
  });
  isa::for_each_access(sample, arch, visit);
  for (size_t input = 1; input < issue.call.tiles.size(); ++input)
    visit({isa::Role::Read, issue.call.tiles[input].address, issue.call.tiles[input].bytes});
}

}  // namespace ascsim::device
