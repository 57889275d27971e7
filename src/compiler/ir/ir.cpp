#include "compiler/ir/ir.h"

#include <algorithm>
#include <numeric>

#include "base/diagnostic.h"
#include "base/integer.h"
#include "base/text.h"

namespace ascsim::ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const Kernel& kernel) : kernel_(kernel), visible_(kernel.values.size()) {}

  void check(const Region& region) {
    show(region.arguments, true);
    for (const Op& op : region.ops) {
      require_visible(op.operands);
      const Loop* loop = op.as<Loop>();
      if (loop != nullptr && loop->range) show({loop->range->index}, true);
      if (loop != nullptr) require_same_types(op.operands, op.results);
      for (const Region& inner : op.regions) {
        check(inner);
        require_same_types(inner.yields, op.results);
      }
      show(op.results, true);
    }
    require_visible(region.yields);
    show(region.arguments, false);
    for (const Op& op : region.ops) show(op.results, false);
  }

 private:
  void show(const Values& values, bool visible) {
    for (const Value value : values) visible_[value.id] = visible;
  }

  void require_visible(const Values& values) const {
    for (const Value value : values) {
      if (!visible_[value.id]) throw InternalError(cat("%", value.id, " is used where it is not defined"));
    }
  }

  void require_same_types(const Values& given, const Values& wanted) const {
    bool same = given.size() == wanted.size();
    for (size_t i = 0; same && i < given.size(); ++i) {
      const Type &a = kernel_[given[i]].type, &b = kernel_[wanted[i]].type;
      same = a.dtype == b.dtype && a.shape == b.shape;
    }
    if (!same) throw InternalError("a carried value changes its type");
  }

  const Kernel& kernel_;
  std::vector<bool> visible_;
};

}  // namespace

int64_t size_of(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

Shape permuted(const Shape& shape, const Axes& axes) {
  Shape result;
  for (const int axis : axes) result.push_back(shape[axis]);
  return result;
}

void require_whole_blocks(const Type& tile, SourceLocation where) {
  const int64_t columns = tile.shape.back(), block = isa::block_elements(tile.dtype);
  if (columns % block == 0) return;
  throw DeviceError({where, "narrow-row-pitch",
                     cat("the rows of a UB tile must be aligned to 32 bytes, but those of ", tile.dtype,
                         to_string(tile.shape), " have ", columns * byte_width(tile.dtype), " bytes"),
                     cat("make the last dimension ", round_up(columns, block),
                         " (copies clip at the tensor's edge, or at real_shape), or use a 1-D tile")});
}

void walk(Region& region, FunctionRef<void(Op&)> visit) {
  for (Op& op : region.ops) {
    visit(op);
    for (Region& inner : op.regions) walk(inner, visit);
  }
}

void walk(const Region& region, FunctionRef<void(const Op&)> visit) {
  for (const Op& op : region.ops) {
    visit(op);
    for (const Region& inner : op.regions) walk(inner, visit);
  }
}

void rewrite(Region& region, FunctionRef<void(Op&&, std::vector<Op>&)> rewrite) {
  std::vector<Op> ops = std::exchange(region.ops, {});
  for (Op& op : ops) {
    for (Region& inner : op.regions) ir::rewrite(inner, rewrite);
    rewrite(std::move(op), region.ops);
  }
}

void remove_unused(Kernel& kernel, FunctionRef<bool(const Op&)> is_chosen) {
  std::vector<int> uses = UseDefs(kernel).uses;
  const auto sweep = [&](const auto& self, Region& region) -> void {
    std::vector<Op> ops = std::exchange(region.ops, {});
    std::ranges::reverse(ops);
    for (Op& op : ops) {
      for (Region& inner : op.regions) self(self, inner);
      if (is_chosen(op) && std::ranges::all_of(op.results, [&](Value result) { return uses[result.id] == 0; })) {
        for (const Value operand : op.operands) --uses[operand.id];
      } else {
        region.ops.push_back(std::move(op));
      }
    }
    std::ranges::reverse(region.ops);
  };
  sweep(sweep, kernel.body);
}

UseDefs::UseDefs(Kernel& kernel) : definition(kernel.values.size()), uses(kernel.values.size()) {
  walk(kernel.body, [&](Op& op) {
    for (const Value result : op.results) definition[result.id] = &op;
    for (const Value operand : op.operands) ++uses[operand.id];
    for (const Region& region : op.regions) {
      for (const Value yield : region.yields) ++uses[yield.id];
    }
  });
}

void verify(const Kernel& kernel) { Verifier(kernel).check(kernel.body); }

}  // namespace ascsim::ir
