#include <map>

#include "base/text.h"
#include "compiler/error.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

/// An L0C tile that exists only as work for the fixpipe.
struct Deferred {
  Value accumulator;
  bool relu = false;
  int products = 0;  ///< How many products the accumulator held when this tile was defined.
  std::optional<Value> scale;
};

class FixpipeFolder {
 public:
  explicit FixpipeFolder(Kernel& kernel) : kernel_(kernel) {}

  void fold(Region& region) {
    for (Op& op : std::exchange(region.ops, {})) {
      if (op.is<MatmulAcc>()) ++products_[op.operands[0]];
      if (op.is<Loop>()) count_later_iterations(op);
      for (Region& inner : op.regions) fold(inner);
      if ((op.is<Cast>() || op.is<Elementwise>() || op.is<Reshape>() || op.is<Quantize>()) &&
          kernel_[op.results[0]].type.location == Memory::L0C) {
        Deferred tile = resolve(op);
        tile.relu |= op.is<Elementwise>();
        if (op.is<Quantize>()) tile.scale = op.operands[1];
        deferred_[op.results[0]] = tile;
        continue;
      }
      if ((op.is<Copy>() || op.is<Store>()) && deferred_.contains(op.operands[0])) {
        const Deferred tile = resolve(op);
        (op.is<Copy>() ? op.as<Copy>()->relu : op.as<Store>()->relu) = tile.relu;
        op.operands[0] = tile.accumulator;
        if (tile.scale) op.operands.push_back(*tile.scale);
      }
      region.ops.push_back(std::move(op));
    }
  }

 private:
  /// A product at the end of a loop's body comes before the start of its next iteration.
  void count_later_iterations(const Op& loop) {
    walk(loop.regions[0], [&](const Op& op) {
      if (op.is<MatmulAcc>()) ++products_[op.operands[0]];
    });
  }

  Deferred resolve(const Op& user) {
    const Value operand = user.operands[0];
    const auto found = deferred_.find(operand);
    if (found == deferred_.end()) return {operand, false, products_[operand]};
    if (found->second.products != products_[found->second.accumulator]) {
      throw CompileError(Mistake::Unsupported, user.where,
                         cat("relu and casts of an accumulator happen as it is copied out, but matmul_acc changes it "
                             "between line ",
                             kernel_[operand].where.line, " and this one"),
                         "copy the tile out before the next matmul_acc");
    }
    return found->second;
  }

  Kernel& kernel_;
  std::map<Value, Deferred> deferred_;
  std::map<Value, int> products_;
};

}  // namespace

void fold_into_fixpipe(Kernel& kernel) { FixpipeFolder(kernel).fold(kernel.body); }

}  // namespace ascsim::passes
