#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

/// Each row becomes one instruction. For shorter rows, that costs more than the broadcast.
constexpr int64_t kShortestRowBytes = 4096;

bool can_repeat(const Kernel& kernel, const Op& op) {
  const auto* action = op.as<Elementwise>();
  if (action == nullptr || action->mask || op.operands.size() != 2 || info(action->op).is_library) return false;
  const Dtype dtype = kernel[op.results[0]].type.dtype;
  return (byte_width(dtype) == 2 || byte_width(dtype) == 4) &&
         has_call(info(action->op).call(ScalarSide::None), kernel.chip->arch(), dtype) &&
         kernel[op.operands[0]].type.is_tile() && kernel[op.operands[1]].type.is_tile();
}

}  // namespace

void fold_broadcasts(Kernel& kernel) {
  const UseDefs graph(kernel);
  const auto fold = [&](Op& op, int operand) {
    Value& tile = op.operands[operand];
    Op* broadcast = graph.defined_by<Broadcast>(tile);
    if (broadcast == nullptr || graph.uses[tile.id] != 1) return false;
    Span& span = broadcast->as<Broadcast>()->span;
    const Dtype dtype = kernel[tile].type.dtype;
    const bool is_column = span.inner == 1;
    const int64_t row_bytes = isa::bytes_of(is_column ? span.length : span.inner, dtype);
    if (row_bytes < kShortestRowBytes || row_bytes % isa::kBlockBytes != 0) return false;
    op.as<Elementwise>()->repeated = {operand, span};
    if (is_column) {
      span.length = isa::block_elements(dtype);
      kernel[tile].type.shape = {span.outer, span.length};
    } else {
      tile = broadcast->operands[0];
      broadcast->results.clear();
    }
    return true;
  };
  walk(kernel.body, [&](Op& op) {
    if (can_repeat(kernel, op) && !fold(op, 1)) fold(op, 0);
  });
  rewrite(kernel.body, [](Op&& op, std::vector<Op>& out) {
    if (!op.is<Broadcast>() || !op.results.empty()) out.push_back(std::move(op));
  });
}

}  // namespace ascsim::passes
