#include "compiler/lower/loaded_values.h"

namespace ascsim::lower {

std::vector<bool> find_loaded_values(const ir::Kernel& kernel) {
  std::vector<ir::Values> users(kernel.values.size());
  ir::Values found;
  const auto pass_on = [&](const ir::Values& from, const ir::Values& to) {
    for (size_t index = 0; index < from.size() && index < to.size(); ++index)
      users[from[index].id].push_back(to[index]);
  };
  walk(kernel.body, [&](const ir::Op& op) {
    if (op.is<ir::LoadScalar>() || op.is<ir::Extract>()) found.push_back(op.results[0]);
    if (op.is<ir::Arithmetic>()) {
      for (const ir::Value operand : op.operands) pass_on({operand}, op.results);
    }
    for (const ir::Region& region : op.regions) pass_on(region.yields, op.results);
    if (const auto* loop = op.as<ir::Loop>()) {
      pass_on(op.operands, op.results);
      pass_on(op.operands, op.regions[0].arguments);
      pass_on(op.regions[0].yields, op.regions[0].arguments);
      if (loop->range) pass_on({loop->range->start}, {loop->range->index});
    }
  });
  std::vector<bool> is_loaded(users.size());
  while (!found.empty()) {
    const int32_t id = found.back().id;
    found.pop_back();
    if (is_loaded[id]) continue;
    is_loaded[id] = true;
    found.insert(found.end(), users[id].begin(), users[id].end());
  }
  return is_loaded;
}

}  // namespace ascsim::lower
