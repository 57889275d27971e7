#include <map>
#include <set>

#include "compiler/passes/op_writer.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

class BatchSplitter {
 public:
  explicit BatchSplitter(Kernel& kernel) : kernel_(kernel) {}

  void run() {
    const UseDefs graph(kernel_);
    walk(kernel_.body, [&](const Op& op) {
      if (!op.is<MatmulAcc>()) return;
      for (const Value operand : {op.operands[1], op.operands[2]}) trace_to_source(operand, graph);
    });
    split(kernel_.body);
    remove_unused(kernel_, [&](const Op& op) { return !op.results.empty() && replaced_.contains(op.results[0]); });
  }

 private:
  bool is_batch(Value value) const { return kernel_[value].type.shape.size() == 3; }
  bool is_product(Value value) const { return is_batch(value) && kernel_[value].type.location == Memory::L0C; }
  int64_t batch_size(Value batch) const { return kernel_[batch].type.shape[0]; }

  Type matrix_type(Value batch, std::optional<Memory> location) const {
    const Type& whole = kernel_[batch].type;
    return {whole.dtype, {whole.shape[1], whole.shape[2]}, location};
  }

  /// Marks the loads, copies and transposes behind an operand that can work on one matrix at a time.
  void trace_to_source(Value batch, const UseDefs& graph) {
    const Op* op = graph.definition[batch.id];
    if (!is_batch(batch) || op == nullptr || kernel_[batch].type.location == Memory::UB) return;
    if (const auto* transpose = op->as<Transpose>()) {
      if (transpose->axes[0] != 0 || is_product(op->operands[0])) return;
      transposed_[batch] = op->operands[0];
    } else if (const auto* copy = op->as<Copy>()) {
      const Op* first = copy->offsets.empty() ? nullptr : graph.defined_by<Constant>(copy->offsets[0]);
      if (!copy->offsets.empty() && first == nullptr) return;
      const int64_t start = first != nullptr ? first->as<Constant>()->bits : 0;
      if (start < 0 || start + batch_size(batch) > batch_size(op->operands[0])) return;
      first_copied_[batch] = start;
    } else if (!op->is<Load>()) {
      return;
    }
    replaced_.insert(batch);
    if (!op->is<Load>()) trace_to_source(op->operands[0], graph);
  }

  /// A single matrix stands for every one of the batch.
  Value matrix(Value batch, int64_t index, OpWriter& writer) {
    if (!is_batch(batch)) return batch;
    const Type whole = kernel_[batch].type;
    if (whole.shape[0] == 1) index = 0;
    if (const auto found = matrices_.find(batch); found != matrices_.end()) return found->second[index];
    if (const auto found = transposed_.find(batch); found != transposed_.end()) {
      return writer.define(Transpose{{1, 0}}, {matrix(found->second, index, writer)}, matrix_type(batch, {}));
    }
    const Value rows =
        writer.define(Reshape{}, {batch}, {whole.dtype, {whole.shape[0] * whole.shape[1], whole.shape[2]}, Memory::UB});
    return writer.define(Copy{{writer.constant(index * whole.shape[1]), writer.constant(0)}}, {rows},
                         matrix_type(batch, {}), kernel_[batch].name);
  }

  static void step_to_matrix(Window& window, int64_t index, OpWriter& writer) {
    if (index == 0) return;
    Value& offset = window.offsets.rbegin()[2];
    offset = writer.compute(ScalarOp::Add, offset, writer.constant(index));
  }

  void define_matrices(const Op& op, OpWriter& writer) {
    const Value batch = op.results[0];
    // A load waits in L1, so that L0 needs room for only one matrix.
    const Memory memory = kernel_[batch].type.location.value_or(Memory::L1);
    Values matrices;
    for (int64_t index = 0; index < batch_size(batch); ++index) {
      Op part = op;
      std::optional location = memory;
      if (auto* load = part.as<Load>()) {
        step_to_matrix(load->window, index, writer);
      } else if (auto* copy = part.as<Copy>()) {
        if (!copy->offsets.empty()) copy->offsets.erase(copy->offsets.begin());
        part.operands[0] = matrix(op.operands[0], first_copied_.at(batch) + index, writer);
        location = kernel_[batch].type.location;
      } else if (!op.is<ZerosAcc>()) {
        part.operands[0] = matrix(op.operands[0], index, writer);
      }
      matrices.push_back(writer.define(part.action, part.operands, matrix_type(batch, location), kernel_[batch].name));
    }
    matrices_[batch] = std::move(matrices);
  }

  /// Returns false for an operation that needs the whole batch in one tile.
  bool repeat_for_each_matrix(const Op& op, OpWriter& writer) {
    if (!op.results.empty() && is_product(op.results[0]) && !op.is<Copy>() && !op.is<Load>()) {
      define_matrices(op, writer);
      return true;
    }
    const bool is_plain_store = op.is<Store>() && op.as<Store>()->window.real_shape.empty();
    if ((!op.is<MatmulAcc>() && !is_plain_store) || !is_product(op.operands[0])) return false;
    for (int64_t index = 0; index < batch_size(op.operands[0]); ++index) {
      Op part = op;
      if (is_plain_store) step_to_matrix(part.as<Store>()->window, index, writer);
      for (Value& operand : part.operands) operand = matrix(operand, index, writer);
      writer.append(part.action, part.operands);
    }
    return true;
  }

  void show_matrices(Probe& probe) const {
    for (std::vector<TileSource>& sources : probe.sources) {
      for (TileSource& source : sources) {
        if (!source.tiles.empty() && matrices_.contains(source.tiles[0])) source.tiles = matrices_.at(source.tiles[0]);
      }
    }
  }

  void split(Region& region) {
    // The products that have been put together in UB, and have not changed since.
    std::map<Value, Value> joined;
    const auto join = [&](Value& batch, SourceLocation where) {
      if (!is_product(batch) || !matrices_.contains(batch)) return;
      if (!joined.contains(batch)) {
        OpWriter writer(kernel_, region.ops, where);
        const ValueInfo whole = kernel_[batch];
        const Shape& shape = whole.type.shape;
        const Value rows =
            writer.define(Concat{}, matrices_[batch], {whole.type.dtype, {shape[0] * shape[1], shape[2]}, Memory::UB});
        joined[batch] = writer.define(Reshape{}, {rows}, {whole.type.dtype, shape, Memory::UB}, whole.name);
        replaced_.insert({rows, joined[batch]});
      }
      batch = joined[batch];
    };
    for (Op& op : std::exchange(region.ops, {})) {
      OpWriter writer(kernel_, region.ops, op.where);
      if (op.is<MatmulAcc>()) joined.erase(op.operands[0]);
      if (op.is<Probe>()) show_matrices(*op.as<Probe>());
      if (repeat_for_each_matrix(op, writer)) continue;
      if ((op.is<Load>() || op.is<Copy>()) && replaced_.contains(op.results[0])) define_matrices(op, writer);
      for (Value& operand : op.operands) join(operand, op.where);
      if (!op.regions.empty()) joined.clear();
      for (Region& inner : op.regions) split(inner);
      region.ops.push_back(std::move(op));
    }
    for (Value& yield : region.yields) join(yield, kernel_[yield].where);
  }

  Kernel& kernel_;
  std::set<Value> replaced_;  ///< Batches that may now be unused.
  std::map<Value, Value> transposed_;
  std::map<Value, int64_t> first_copied_;
  std::map<Value, Values> matrices_;
};

}  // namespace

void split_batches(Kernel& kernel) {
  if (kernel.has_extensions) BatchSplitter(kernel).run();
}

}  // namespace ascsim::passes
