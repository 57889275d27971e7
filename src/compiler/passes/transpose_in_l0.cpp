#include "compiler/ir/builder.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {

using namespace ir;

void transpose_in_l0(Kernel& kernel) {
  remove_unused(kernel, [](const Op& op) { return op.is<Transpose>(); });
  if (!has(kernel.chip->arch(), cap::kPathsBetweenUbAndL1) && !kernel.has_extensions) return;
  const UseDefs graph(kernel);
  // For each transpose that moves, the tile that it transposed.
  std::vector<std::optional<Value>> sources(kernel.values.size());
  walk(kernel.body, [&](Op& op) {
    for (size_t i = 1; op.is<MatmulAcc>() && i < op.operands.size(); ++i) {
      const Value operand = op.operands[i];
      const Op* transpose = graph.defined_by<Transpose>(operand);
      if (transpose == nullptr || graph.uses[operand.id] != 1) continue;
      const Value source = transpose->operands[0];
      const Type& tile = kernel[source].type;
      const bool has_whole_blocks = tile.shape.back() % isa::block_elements(tile.dtype) == 0;
      if (tile.location == Memory::UB && has_whole_blocks) sources[operand.id] = source;
    }
  });
  rewrite(kernel.body, [&](Op&& op, std::vector<Op>& out) {
    if (op.is<Transpose>() && sources[op.results[0].id]) return;
    for (size_t i = 1; op.is<MatmulAcc>() && i < op.operands.size(); ++i) {
      const std::optional<Value> source = sources[op.operands[i].id];
      if (!source) continue;
      ValueInfo copy = kernel[*source];
      copy.type.location = i == 1 ? Memory::L0A : Memory::L0B;
      const Value moved = kernel.add(std::move(copy));
      out.push_back({Copy{}, {*source}, {moved}, op.where});
      out.push_back({Transpose{{1, 0}}, {moved}, {op.operands[i]}, op.where});
    }
    out.push_back(std::move(op));
  });
}

}  // namespace ascsim::passes
