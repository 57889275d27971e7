#include <set>

#include "base/text.h"
#include "compiler/error.h"
#include "compiler/passes/passes.h"
#include "isa/instruction_set.h"
#include "platform/capabilities.h"

namespace ascsim::passes {
namespace {

using namespace ir;

class TransposeFolder {
 public:
  explicit TransposeFolder(Kernel& kernel) : kernel_(kernel), graph_(kernel) {}

  void run() {
    walk(kernel_.body, [&](Op& op) {
      if (op.is<Transpose>()) fold_into_source(op);
      if (op.is<Copy>() || op.is<Store>()) fold_into_user(op);
    });
    rewrite(kernel_.body, [&](Op&& op, std::vector<Op>& out) {
      if (op.is<Transpose>()) {
        if (merged_.contains(op.results[0]) || graph_.uses[op.results[0].id] == 0) return;
        if (memory(op.results[0]) != Memory::UB) refuse_standalone(op);
      }
      out.push_back(std::move(op));
    });
  }

 private:
  Memory memory(Value tile) const { return kernel_[tile].type.memory(); }
  static bool keeps_rows(const Axes& axes) { return axes.back() == std::ssize(axes) - 1; }

  [[noreturn]] void refuse_standalone(const Op& op) const {
    throw CompileError(Mistake::Unsupported, op.where,
                       cat("a tile in ", memory(op.results[0]),
                           " can be transposed only while it is loaded, and this one "
                           "is also used as it is, or comes out of a loop or branch"),
                       "load it a second time, and apply .T to that load alone");
  }

  [[noreturn]] static void refuse_chain(const Op& op) {
    throw CompileError(Mistake::Unsupported, op.where, "a cube tile cannot be transposed twice in a row",
                       "two transposes cancel: remove both");
  }

  void take_over(Op& producer, const Op& transpose) {
    producer.results = transpose.results;
    graph_.definition[transpose.results[0].id] = &producer;
    merged_.insert(transpose.results[0]);
  }

  void fold_into_source(Op& op) {
    const Value source = op.operands[0];
    const bool is_only_use = graph_.uses[source.id] == 1;
    if (memory(source) == Memory::UB) {
      const Axes& axes = op.as<Transpose>()->axes;
      const bool has_copy = keeps_rows(axes) || (has(kernel_.chip->arch(), cap::kMultiDimensionalCopy) &&
                                                 axes.size() <= isa::CopyNd::kMaxLoops);
      Op* load = graph_.defined_by<Load>(source);
      if (load == nullptr || !is_only_use || !has_copy || !load->as<Load>()->transpose.empty()) return;
      load->as<Load>()->transpose = axes;
      return take_over(*load, op);
    }
    if (graph_.defined_by<Transpose>(source) != nullptr) refuse_chain(op);
    if (memory(source) == Memory::L1) return;
    Op* copy = graph_.defined_by<Copy>(source);
    if (copy != nullptr && copy->as<Copy>()->transpose) refuse_chain(op);
    if (copy == nullptr || (!is_only_use && kernel_[source].is_placed)) refuse_standalone(op);
    if (is_only_use) {
      copy->as<Copy>()->transpose = true;
      return take_over(*copy, op);
    }
    op.action = Copy{.offsets = copy->as<Copy>()->offsets, .transpose = true};
    op.operands = copy->operands;
  }

  void fold_into_user(Op& op) {
    Value& tile = op.operands[0];
    const Op* transpose = graph_.defined_by<Transpose>(tile);
    if (transpose == nullptr) return;
    const Axes& axes = transpose->as<Transpose>()->axes;
    Copy* copy = op.as<Copy>();
    if (copy != nullptr && memory(tile) == Memory::L1) {
      copy->transpose = true;
      copy->offsets = {copy->offsets.rbegin(), copy->offsets.rend()};
    } else if (copy == nullptr && keeps_rows(axes) && graph_.uses[tile.id] == 1) {
      op.as<Store>()->transpose = axes;
    } else {
      return;
    }
    --graph_.uses[tile.id];
    tile = transpose->operands[0];
  }

  Kernel& kernel_;
  UseDefs graph_;
  std::set<Value> merged_;
};

}  // namespace

void fold_transposes(Kernel& kernel) { TransposeFolder(kernel).run(); }

}  // namespace ascsim::passes
