
#include "compiler/lower/lowering.h"

namespace ascsim::lower {

/// A tile with no name takes that of the next tile in its buffer, as a step toward it, or else that of the last.
void Lowering::find_tile_names() {
  for (const ir::ValueInfo& value : kernel_.values) tile_names_.push_back(value.name);
  std::vector<std::pair<Value, Value>> in_place;
  walk(kernel_.body, [&](const Op& op) {
    for (const ir::Region& region : op.regions) {
      for (size_t i = 0; i < op.results.size(); ++i) {
        if (!type(op.results[i]).is_tile()) continue;
        tile_names_[region.yields[i].id] = kernel_[op.results[i]].name;
        if (op.is<ir::Loop>()) tile_names_[op.operands[i].id] = kernel_[op.results[i]].name;
      }
    }
    if (!op.regions.empty() || op.results.empty() || !type(op.results[0]).is_tile()) return;
    for (const Value operand : op.operands) {
      if (buffer(operand) == buffer(op.results[0])) in_place.emplace_back(operand, op.results[0]);
    }
  });
  const auto inherit = [&](Value heir, Value other) {
    if (tile_names_[heir.id].empty()) tile_names_[heir.id] = tile_names_[other.id];
  };
  for (size_t at = in_place.size(); at-- > 0;) inherit(in_place[at].first, in_place[at].second);
  for (const auto& [operand, result] : in_place) inherit(result, operand);
}

int Lowering::name_tiles(const Op& op) {
  std::vector<device::TileName> names;
  for (const ir::Values* values : {&op.operands, &op.results}) {
    for (const Value value : *values) {
      if (type(value).is_tile() && !tile_names_[value.id].empty())
        names.push_back({buffer(value), tile_names_[value.id], values == &op.results});
    }
  }
  if (names.empty()) return -1;
  program_.tile_names.push_back(std::move(names));
  return static_cast<int>(program_.tile_names.size() - 1);
}

}  // namespace ascsim::lower
