#include <algorithm>

#include "compiler/device/passes.h"
#include "compiler/error.h"

namespace ascsim::device {
namespace {

/// The registers that the root statements depend on, through data or through control.
std::vector<bool> needed_by(const Program& program, FunctionRef<bool(const Statement&)> is_root) {
  std::vector<std::vector<int>> inputs(program.registers.size());
  std::vector<int> pending, control;
  const auto scan = [&](const auto& self, const Block& block) -> void {
    for (const Statement& statement : block.statements) {
      const size_t outer = control.size();
      for_each_input(statement, [&](int input) { control.push_back(input); });
      if (const auto result = result_of(statement))
        std::ranges::copy(control, std::back_inserter(inputs[register_index(*result)]));
      if (is_root(statement)) std::ranges::copy(control, std::back_inserter(pending));
      for (const Block* inner : blocks_of(statement)) self(self, *inner);
      control.resize(outer);
    }
  };
  scan(scan, program.body);

  std::vector<bool> needed(program.registers.size());
  while (!pending.empty()) {
    const int next = pending.back();
    pending.pop_back();
    if (!needed[next]) std::ranges::copy(inputs[next], std::back_inserter(pending));
    needed[next] = true;
  }
  return needed;
}

/// A `while` is kept even if it does nothing, as it may never end.
bool has_effect(const Statement& statement) {
  if (const auto* loop = statement.as<Loop>()) return !loop->index;
  return statement.as<Compute>() == nullptr && statement.as<Branch>() == nullptr;
}

void sweep(Block& block, const std::vector<bool>& needed, FunctionRef<bool(const Statement&)> is_chosen) {
  for (Statement& statement : block.statements) {
    for (Block* inner : blocks_of(statement)) sweep(*inner, needed, is_chosen);
  }
  std::erase_if(block.statements, [&](const Statement& statement) {
    if (const auto* compute = statement.as<Compute>()) return !needed[register_index(compute->result)];
    return !is_chosen(statement) &&
           std::ranges::all_of(blocks_of(statement), [](const Block* inner) { return inner->statements.empty(); });
  });
}

void repeat_loads_on_cube(Block& block, const std::vector<bool>& needed) {
  for (Statement& statement : std::exchange(block.statements, {})) {
    for (Block* inner : blocks_of(statement)) repeat_loads_on_cube(*inner, needed);
    if (const auto* issue = statement.as<Issue>();
        issue != nullptr && issue->result && needed[register_index(*issue->result)]) {
      if (issue->instruction.as<isa::ScalarLoad>()->src.memory != Memory::GM) {
        throw CompileError(
            Mistake::Unsupported, statement.where,
            "a matmul's offsets, loop or branch depend on this scalar, but the cube core cannot read UB",
            "compute it from the arguments, or copy_out the scalar to a tensor and copy_in it from there");
      }
      // Each core has a scalar cache of its own.
      const Issue* previous = block.statements.empty() ? nullptr : block.statements.back().as<Issue>();
      if (previous != nullptr && previous->instruction.is<isa::FlushDataCache>())
        block.statements.push_back({Issue{CoreKind::Cube, previous->instruction}, statement.where});
      block.statements.push_back({Issue{CoreKind::Cube, issue->instruction, issue->result}, statement.where});
    }
    block.statements.push_back(std::move(statement));
  }
}

}  // namespace

void keep_only(Program& program, FunctionRef<bool(const Statement&)> is_chosen) {
  sweep(program.body, needed_by(program, is_chosen), is_chosen);
}

void keep_work_of(Program& program, CoreKind core) {
  if (program.mix.cubes == 0 || program.mix.vectors == 0) return;
  keep_only(program, [&](const Statement& statement) {
    if (const auto* issue = statement.as<Issue>()) return issue->core == core;
    if (const auto* require = statement.as<Require>()) return require->core == core;
    if (const auto* capture = statement.as<Capture>())
      return (capture->buffer && program.buffers[*capture->buffer].memory == Memory::UB) == (core == CoreKind::Vector);
    return core == CoreKind::Vector && has_effect(statement);
  });
}

void remove_dead_code(Program& program) {
  keep_only(program, [](const Statement& each) { return has_effect(each); });
}

void place_on_cores(Program& program) {
  const auto is_on = [](CoreKind core) {
    return [core](const Statement& statement) {
      return statement.as<Issue>() != nullptr && statement.as<Issue>()->core == core;
    };
  };
  bool uses_cube = false, uses_vector = false;
  walk(program.body, [&](const Statement& statement) {
    uses_cube |= is_on(CoreKind::Cube)(statement);
    uses_vector |= is_on(CoreKind::Vector)(statement);
  });
  program.mix = {.cubes = uses_cube ? 1 : 0, .vectors = !uses_cube ? 1 : uses_vector ? program.mix.vectors : 0};
  if (uses_cube && uses_vector) repeat_loads_on_cube(program.body, needed_by(program, is_on(CoreKind::Cube)));
}

}  // namespace ascsim::device
