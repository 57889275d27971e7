#include <algorithm>

#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

bool differ_in_leading_ones(const Shape& a, const Shape& b) {
  return size_of(a) == size_of(b) &&
         std::equal(a.rbegin(), a.rbegin() + std::min(std::ssize(a), std::ssize(b)), b.rbegin());
}

/// Whether the matrix `to` is `from` without its dimensions of size 1, and has the same rows.
bool is_squeezed_matrix(Shape from, const Shape& to) {
  return from.back() != 1 && std::erase(from, 1) > 0 && from == to && to.size() == 2;
}

}  // namespace

void fold_reshapes(Kernel& kernel) {
  UseDefs graph(kernel);
  const auto is_reshape = [&](const Op* op) {
    return op != nullptr && op->is<Reshape>() &&
           kernel[op->operands[0]].type.dtype == kernel[op->results[0]].type.dtype;
  };
  const auto is_trivial = [&](const Op* op) {
    return is_reshape(op) &&
           differ_in_leading_ones(kernel[op->operands[0]].type.shape, kernel[op->results[0]].type.shape);
  };
  // An accumulator may change, so only a reshape right before its store folds.
  const Op* last_tile_op = nullptr;
  const auto fold = [&](Op& op) {
    const bool squeezes = is_reshape(&op) && !is_trivial(&op) &&
                          is_squeezed_matrix(kernel[op.operands[0]].type.shape, kernel[op.results[0]].type.shape);
    if (squeezes || is_trivial(&op)) {
      const Value source = op.operands[0], result = op.results[0];
      Op* load = graph.defined_by<Load>(source);
      if (load == nullptr || graph.uses[source.id] != 1 || kernel[source].type.location == Memory::UB) return;
      // A tile that ends up in UB must keep its rank there: only from 2 on do its rows need whole blocks.
      if (kernel[result].type.shape.size() > kernel[source].type.shape.size()) return;
      Shape& unsqueezed = load->as<Load>()->unsqueezed;
      if (squeezes) unsqueezed = kernel[source].type.shape;
      kernel[result].type.location = kernel[source].type.location;
      kernel[result].is_placed = kernel[source].is_placed;
      load->results = std::exchange(op.results, {});
      graph.definition[result.id] = load;
    } else if (const Store* store = op.as<Store>(); store != nullptr && store->window.real_shape.empty()) {
      Op* reshape = graph.definition[op.operands[0].id];
      if (!is_trivial(reshape) || kernel[reshape->operands[0]].type.location != Memory::L0C) return;
      if (graph.uses[op.operands[0].id] != 1 || reshape != last_tile_op) return;
      op.operands = reshape->operands;
      reshape->results.clear();
    }
  };
  walk(kernel.body, [&](Op& op) {
    fold(op);
    if (!op.is<Constant>() && !op.is<Arithmetic>() && !op.is<BlockIndex>() && !op.is<Probe>()) last_tile_op = &op;
  });
  rewrite(kernel.body, [](Op&& op, std::vector<Op>& out) {
    if (!op.is<Reshape>() || !op.results.empty()) out.push_back(std::move(op));
  });
}

}  // namespace ascsim::passes
