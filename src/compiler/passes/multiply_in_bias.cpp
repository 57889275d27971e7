#include <algorithm>

#include "base/text.h"
#include "compiler/error.h"
#include "compiler/passes/passes.h"
#include "platform/capabilities.h"

namespace ascsim::passes {
namespace {

using namespace ir;

bool is_bfloat16_bias(const Type& tile) {
  return tile.dtype == Dtype::BF16 && tile.shape.size() == 1 &&
         (tile.location == Memory::BT || tile.location == Memory::L1);
}

bool uses(const Op& op, Value value) {
  bool found = std::ranges::count(op.operands, value) > 0;
  for (const Region& region : op.regions) {
    found |= std::ranges::count(region.yields, value) > 0;
    for (const Op& inner : region.ops) found = found || uses(inner, value);
  }
  return found;
}

/// Takes out the loads into L0A and L0B that nothing has used yet. They wait until after the bias's own product,
/// which then needs no room beside them.
std::vector<Op> postpone_operand_loads(const Kernel& kernel, std::vector<Op>& ops) {
  std::vector<Op> postponed;
  for (auto op = ops.end(); op != ops.begin() && !std::prev(op)->is<MatmulAcc>();) {
    --op;
    if (!op->is<Copy>()) continue;
    const Value tile = op->results[0];
    const Memory memory = kernel[tile].type.memory();
    if (memory != Memory::L0A && memory != Memory::L0B) continue;
    if (std::any_of(op, ops.end(), [&](const Op& later) { return uses(later, tile); })) continue;
    postponed.insert(postponed.begin(), std::move(*op));
    op = ops.erase(op);
  }
  return postponed;
}

}  // namespace

void multiply_in_bias(Kernel& kernel) {
  if (has(kernel.chip->arch(), cap::kBfloat16Bias)) return;
  // The bias stays in L1, as a matrix of one row.
  std::vector<std::optional<Op>> bias_copies(kernel.values.size());
  rewrite(kernel.body, [&](Op&& op, std::vector<Op>& out) {
    if (op.is<Copy>() && is_bfloat16_bias(kernel[op.results[0]].type) &&
        kernel[op.results[0]].type.location == Memory::BT) {
      const Value bias = op.results[0];
      bias_copies[bias.id] = std::move(op);
      return;
    }
    if (std::ranges::any_of(op.results, [&](Value result) { return is_bfloat16_bias(kernel[result].type); })) {
      if (!op.is<Load>() && !op.is<Copy>()) {
        throw CompileError(
            Mistake::Unsupported, op.where,
            cat("on ", kernel.chip->name, " a bfloat16 bias must go straight from its load to its matmul"),
            cat("pass the bias as float32, or ", hint_to_use(cap::kBfloat16Bias.generations)));
      }
      Shape& shape = kernel[op.results[0]].type.shape;
      shape.insert(shape.begin(), 1);
    }
    if (!op.is<ZerosAcc>() || op.operands.empty()) return out.push_back(std::move(op));
    const std::optional<Op>& load = bias_copies[op.operands[0].id];
    if (!load) return out.push_back(std::move(op));

    const SourceLocation where = op.where;
    const Value accumulator = op.results[0];
    const Shape shape = kernel[accumulator].type.shape;
    const Value one = kernel.add({{Dtype::BF16}, where});
    const Value ones = kernel.add({{Dtype::BF16, {shape[0], 1}, Memory::L0A}, where, "ones"});
    const Value row = kernel.add({{Dtype::BF16, {1, shape[1]}, Memory::L0B}, where, kernel[op.operands[0]].name});
    std::vector<Op> postponed = postpone_operand_loads(kernel, out);
    out.push_back({Constant{from_double(Dtype::BF16, 1)}, {}, {one}, where});
    out.push_back({Full{}, {one}, {ones}, where});
    out.push_back({load->action, load->operands, {row}, load->where});
    out.push_back({ZerosAcc{}, {}, {accumulator}, where});
    out.push_back({MatmulAcc{}, {accumulator, ones, row}, {}, where});
    std::ranges::move(postponed, std::back_inserter(out));
  });
}

}  // namespace ascsim::passes
