#include "compiler/passes/passes.h"

namespace ascsim::passes {

using namespace ir;

void drop_unread_carries(Kernel& kernel) {
  std::vector<Values> sources(kernel.values.size());
  Values pending;
  walk(kernel.body, [&](const Op& op) {
    if (op.regions.empty()) pending.insert(pending.end(), op.operands.begin(), op.operands.end());
    if (const auto* probe = op.as<Probe>(); probe != nullptr && probe->needs_every_tile)
      pending.insert(pending.end(), probe->shown.begin(), probe->shown.end());
    for (const Region& region : op.regions) {
      for (size_t i = 0; i < op.results.size(); ++i) {
        sources[op.results[i].id].push_back(region.yields[i]);
        if (!op.is<Loop>()) continue;
        sources[op.results[i].id].push_back(op.operands[i]);
        sources[region.arguments[i].id].push_back(op.results[i]);
      }
    }
  });
  std::vector<bool> is_read(kernel.values.size());
  while (!pending.empty()) {
    const int id = pending.back().id;
    pending.pop_back();
    if (!is_read[id]) pending.insert(pending.end(), sources[id].begin(), sources[id].end());
    is_read[id] = true;
  }

  walk(kernel.body, [&](Op& op) {
    for (auto i = std::ssize(op.results) - 1; i >= 0 && !op.regions.empty(); --i) {
      if (is_read[op.results[i].id] || !kernel[op.results[i]].type.is_tile()) continue;
      const auto drop = [i](Values& values) {
        if (!values.empty()) values.erase(values.begin() + i);
      };
      drop(op.results);
      drop(op.operands);
      for (Region& region : op.regions) drop(region.arguments), drop(region.yields);
    }
  });
}

}  // namespace ascsim::passes
