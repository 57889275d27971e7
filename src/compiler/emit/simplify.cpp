#include <algorithm>
#include <map>

#include "compiler/device/passes.h"
#include "compiler/emit/prepare.h"

namespace ascsim::emit {
namespace {

using namespace device;

bool assigns(const device::Block& block, Field field) {
  bool found = false;
  walk(block, [&](const Statement& statement) { found |= result_of(statement) == field; });
  return found;
}

/// `block` must run exactly once each time that `into` does.
void absorb(device::Block& into, device::Block block) {
  std::ranges::move(block.statements, std::back_inserter(into.statements));
  std::ranges::move(block.counters, std::back_inserter(into.counters));
  const auto added = into.buffers.insert(into.buffers.end(), block.buffers.begin(), block.buffers.end());
  std::inplace_merge(into.buffers.begin(), added, into.buffers.end());
}

/// `known` has the conditions of the arms that enclose the block.
void merge_branches(device::Block& block, std::map<Field, bool>& known) {
  for (Statement& statement : std::exchange(block.statements, {})) {
    auto* branch = statement.as<Branch>();
    if (branch == nullptr) {
      for (device::Block* inner : blocks_of(statement)) merge_branches(*inner, known);
      block.statements.push_back(std::move(statement));
      continue;
    }
    const Field condition = branch->condition;
    if (const auto found = known.find(condition); found != known.end()) {
      device::Block& taken = found->second ? branch->if_true : branch->if_false;
      merge_branches(taken, known);
      absorb(block, std::move(taken));
      continue;
    }
    for (device::Block* arm : blocks_of(statement)) {
      if (!assigns(*arm, condition)) known[condition] = arm == &branch->if_true;
      merge_branches(*arm, known);
      known.erase(condition);
    }
    Branch* last = block.statements.empty() ? nullptr : block.statements.back().as<Branch>();
    if (last != nullptr && last->condition == condition && !assigns(last->if_true, condition) &&
        !assigns(last->if_false, condition)) {
      absorb(last->if_true, std::move(branch->if_true));
      absorb(last->if_false, std::move(branch->if_false));
    } else {
      block.statements.push_back(std::move(statement));
    }
  }
}

/// Returns whether there were any. The index of one load may come from another.
bool remove_unread_loads(Program& program) {
  std::vector<bool> is_read(program.registers.size());
  walk(program.body, [&](const Statement& each) { for_each_input(each, [&](int input) { is_read[input] = true; }); });
  bool found = false;
  keep_only(program, [&](const Statement& statement) {
    if (const auto* issue = statement.as<Issue>()) {
      const bool is_dead = issue->result && !is_read[register_index(*issue->result)];
      found |= is_dead;
      return !is_dead;
    }
    return statement.as<Require>() != nullptr || statement.as<Print>() != nullptr;
  });
  return found;
}

}  // namespace

void simplify(Program& program) {
  do {
    std::map<Field, bool> known;
    merge_branches(program.body, known);
  } while (remove_unread_loads(program));
}

}  // namespace ascsim::emit
