#include <algorithm>

#include "compiler/lower/lowering.h"

namespace ascsim::lower {

void Lowering::find_probed_tiles() {
  walk(kernel_.body, [&](const Op& op) {
    if (!op.is<ir::Probe>()) return;
    for (const std::vector<ir::TileSource>& sources : op.as<ir::Probe>()->sources) {
      for (const ir::TileSource& source : sources) probed_.insert(source.tiles.begin(), source.tiles.end());
    }
  });
}

void Lowering::capture(Value tile, bool has_bytes) {
  if (!probed_.contains(tile)) return;
  emit_.append(device::Capture{tile, has_bytes ? std::optional(buffer(tile)) : std::nullopt});
  captured_.insert(tile);
}

void Lowering::capture_results(const Op& op) {
  if (op.is<ir::Load>()) return loaded_.push_back(op.results[0]);
  if (op.is<ir::MatmulAcc>()) return capture(op.operands[0]);
  for (const Value result : op.results) capture(result, !op.is<ir::ZerosAcc>());
}

void Lowering::on(const ir::Probe& action, const Op& /*op*/) {
  device::Probe probe{.number = action.number};
  if (action.assertion) probe.assertion = scalar(*action.assertion).field();
  for (size_t i = 0; i < action.shown.size(); ++i) {
    const Value value = action.shown[i];
    if (!type(value).is_tile()) {
      probe.shown.emplace_back(device::Number{scalar(value).field(), type(value).dtype});
      continue;
    }
    std::vector<ir::TileSource> left;
    for (ir::TileSource source : action.sources[i]) {
      if (source.is_start && left.empty()) break;
      if (!source.tiles.empty()) {
        if (!std::ranges::all_of(source.tiles, [&](Value tile) { return captured_.contains(tile); })) continue;
        const ir::Type& now = type(source.tiles[0]);
        if (now.location == Memory::GM) continue;
        // Under a cv_strategy, each vector core shows the half that it has.
        if (source.views.empty() && kernel_.vector_cores == 2 && source.tiles.size() == 1) source.type = now;
        if (now.size() * std::ssize(source.tiles) != source.type.size()) continue;
        source.type.location = now.location;
      }
      left.push_back(std::move(source));
    }
    probe.shown.emplace_back(std::move(left));
  }
  emit_.append(std::move(probe));
}

}  // namespace ascsim::lower
