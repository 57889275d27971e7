#include <map>

#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

class SourceFinder {
 public:
  explicit SourceFinder(Kernel& kernel) : kernel_(kernel), graph_(kernel) {
    walk(kernel.body, [&](const Op& op) {
      if (op.is<Transpose>() || is_reshape(op)) rearranged_by_.emplace(op.operands[0], &op);
    });
  }

  /// In the order in which to try them. The scales that they need are added to `shown`.
  std::vector<TileSource> sources_of(Value tile, Values& shown) const {
    const Op* op = graph_.definition[tile.id];
    std::vector<TileSource> sources{{{tile}, type(tile)}};
    if (op != nullptr && op->is<ZerosAcc>()) return start_of_accumulator(*op, shown);
    if (const std::optional<View> view = op != nullptr ? view_of(*op, shown) : std::nullopt) {
      std::vector<TileSource> derived = sources_of(op->operands[0], shown);
      for (TileSource& source : derived) source.views.push_back(*view);
      // A pass may move a view to its user. But an accumulator may change after a view of it was taken.
      const bool may_change = type(op->operands[0]).location == Memory::L0C;
      sources.insert(may_change ? sources.end() : sources.begin(), derived.begin(), derived.end());
      return sources;
    }
    // A copy may take over the reshapes and transposes that follow it.
    std::vector<View> back;
    for (auto user = rearranged_by_.find(tile); user != rearranged_by_.end(); user = rearranged_by_.find(tile)) {
      View inverse{View::Kind::Reshape, type(tile)};
      if (const auto* transpose = user->second->as<Transpose>()) {
        inverse = {View::Kind::Transpose, type(tile), transpose->axes};
        for (int axis = 0; axis < std::ssize(inverse.axes); ++axis) inverse.axes[transpose->axes[axis]] = axis;
      }
      back.insert(back.begin(), inverse);
      tile = user->second->results[0];
      sources.push_back({{tile}, type(tile), back});
    }
    return sources;
  }

 private:
  const Type& type(Value value) const { return kernel_[value].type; }

  /// Not a bitcast to or from fp4, which changes the number of elements.
  bool is_reshape(const Op& op) const {
    return op.is<Reshape>() && type(op.operands[0]).size() == type(op.results[0]).size();
  }

  std::optional<View> view_of(const Op& op, Values& shown) const {
    const Type& result = type(op.results[0]);
    if (is_reshape(op)) return View{View::Kind::Reshape, result};
    if (op.is<Transpose>()) return View{View::Kind::Transpose, result, op.as<Transpose>()->axes};
    if (op.is<Broadcast>()) return View{View::Kind::Broadcast, result, {}, op.as<Broadcast>()->span};
    if (result.location != Memory::L0C) return std::nullopt;
    if (op.is<Quantize>()) {
      shown.push_back(op.operands[1]);
      return View{View::Kind::Quantize, result, {}, {}, shown.size() - 1};
    }
    if (op.is<Cast>()) return View{View::Kind::Convert, result};
    return op.is<Elementwise>() ? std::optional(View{View::Kind::Relu, result}) : std::nullopt;
  }

  /// Until its first product, L0C does not hold an accumulator's zeros or bias.
  std::vector<TileSource> start_of_accumulator(const Op& op, Values& shown) const {
    const Type& result = type(op.results[0]);
    if (op.operands.empty()) return {{op.results, result}, {{}, result, {}, true}};
    std::vector<TileSource> sources = sources_of(op.operands[0], shown);
    const int64_t columns = result.shape.back();
    for (TileSource& bias : sources) {
      bias.views.push_back({View::Kind::Convert, {result.dtype, {columns}}});
      bias.views.push_back({View::Kind::Broadcast, result, {}, {1, result.size() / columns, columns}});
      bias.is_start = true;
    }
    sources.insert(sources.begin(), {op.results, result});
    return sources;
  }

  const Kernel& kernel_;
  UseDefs graph_;
  std::map<Value, const Op*> rearranged_by_;
};

}  // namespace

void find_probe_sources(Kernel& kernel) {
  std::optional<SourceFinder> finder;
  walk(kernel.body, [&](Op& op) {
    Probe* probe = op.as<Probe>();
    if (probe == nullptr) return;
    if (!finder) finder.emplace(kernel);
    while (probe->sources.size() < probe->shown.size()) {
      const Value value = probe->shown[probe->sources.size()];
      probe->sources.push_back(kernel[value].type.is_tile() ? finder->sources_of(value, probe->shown)
                                                            : std::vector<TileSource>());
    }
  });
}

}  // namespace ascsim::passes
