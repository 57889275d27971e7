#include <algorithm>

#include "base/text.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

/// Empty if the value depends on anything but constants and integer arguments, or takes too many steps.
std::string formula_of(Value value, const Kernel& kernel, const UseDefs& graph, int depth = 4) {
  const Op* op = graph.definition[value.id];
  if (op == nullptr || is_float(kernel[value].type.dtype)) return {};
  if (const auto* constant = op->as<Constant>()) return cat(constant->bits);
  if (const auto* argument = op->as<Argument>()) return cat('$', argument->parameter);
  if (!op->is<Arithmetic>() || depth == 0) return {};
  const ScalarOp how = op->as<Arithmetic>()->op;
  std::string a = formula_of(op->operands.front(), kernel, graph, depth - 1);
  if (how == ScalarOp::Convert) return a;
  const std::string b = formula_of(op->operands.back(), kernel, graph, depth - 1);
  if (a.empty() || b.empty()) return {};
  const bool divides = how == ScalarOp::Div && graph.defined_by<Constant>(op->operands.back()) != nullptr && b != "0";
  const char symbol = how == ScalarOp::Add ? '+' : how == ScalarOp::Sub ? '-' : how == ScalarOp::Mul ? '*' : '/';
  return symbol != '/' || divides ? cat(a, ' ', b, ' ', symbol) : "";
}

const Window* window_of(const Op& op) {
  return op.action.visit([](const auto& action) -> const Window* {
    if constexpr (requires { action.window; }) return &action.window;
    return nullptr;
  });
}

}  // namespace

void record_tensor_shapes(Kernel& kernel) {
  constexpr size_t kMostShapes = 8;
  const UseDefs graph(kernel);
  walk(kernel.body, [&](const Op& op) {
    const Window* window = window_of(op);
    if (window == nullptr || !window->strides.empty() || formula_of(window->base, kernel, graph) != "0") return;
    std::vector<std::string> shape;
    for (const Value extent : window->tensor_shape) shape.push_back(formula_of(extent, kernel, graph));
    auto& known = kernel.parameters[window->parameter].shapes;
    if (std::ranges::count(shape, "") == 0 && std::ranges::count(known, shape) == 0 && known.size() < kMostShapes)
      known.push_back(std::move(shape));
  });
}

}  // namespace ascsim::passes
