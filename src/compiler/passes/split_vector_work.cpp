#include <algorithm>

#include "base/text.h"
#include "compiler/error.h"
#include "compiler/passes/op_writer.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

int64_t size_before(const Shape& shape, int axis) { return size_of({shape.begin(), shape.begin() + axis}); }
int64_t size_after(const Shape& shape, int axis) { return size_of({shape.begin() + axis + 1, shape.end()}); }

/// Finds the axis along which each tile is halved, by following the products' through every operation that they meet.
class WorkSplitter {
 public:
  explicit WorkSplitter(Kernel& kernel)
      : kernel_(kernel), axes_(kernel.values.size()), touched_by_(kernel.values.size()) {}

  void run() {
    walk(kernel_.body, [&](const Op& op) {
      const auto note = [&](const Values& values) {
        for (const Value value : values) touched_by_[value.id].push_back(&op);
      };
      note(op.operands), note(op.results);
      for (const Region& region : op.regions) note(region.arguments), note(region.yields);
      if (op.split_axis && op.is<Copy>() && memory(op.operands[0]) == Memory::L0C && is_in_ub(op.results[0]))
        halve(op.results[0], *op.split_axis, op);
    });
    while (!pending_.empty()) {
      const auto [tile, axis] = pending_.back();
      pending_.pop_back();
      for (const Op* op : touched_by_[tile.id]) {
        if (follow(*op, tile, axis)) continue;
        refuse(*op, cat("this needs all of dimension ", axis, " of a tile of shape ", to_string(shape(tile)),
                        ", but cv_strategy gives each vector core half of it"));
      }
    }
    rewrite(kernel_.body, [&](Op&& op, std::vector<Op>& out) {
      OpWriter writer(kernel_, out, op.where);
      adjust(op, writer);
      out.push_back(std::move(op));
    });
    for (size_t id = 0; id < axes_.size(); ++id) {
      if (const std::optional<int> axis = axes_[id]) kernel_.values[id].type.shape[*axis] /= 2;
    }
  }

 private:
  const Shape& shape(Value tile) const { return kernel_[tile].type.shape; }
  int rank(Value tile) const { return static_cast<int>(shape(tile).size()); }
  Memory memory(Value tile) const { return kernel_[tile].type.memory(); }
  bool is_in_ub(Value value) const { return kernel_[value].type.is_tile() && memory(value) == Memory::UB; }

  [[noreturn]] static void refuse(const Op& op, std::string message) {
    throw CompileError(Mistake::Shape, op.where, std::move(message),
                       "split along the other axis, or remove the cv_strategy and cv_ratio=2");
  }

  void require_multiple(Value tile, int axis, int64_t multiple, const Op& op) const {
    if (shape(tile)[axis] % multiple == 0) return;
    refuse(op, cat("cv_strategy needs a multiple of ", multiple, " in dimension ", axis, " of a tile of shape ",
                   to_string(shape(tile))));
  }

  void halve(Value tile, int axis, const Op& op) {
    std::optional<int>& known = axes_[tile.id];
    if (known == axis) return;
    if (known) refuse(op, cat("cv_strategy splits a tile of shape ", to_string(shape(tile)), " along two dimensions"));
    require_multiple(tile, axis, 2, op);
    known = axis;
    pending_.emplace_back(tile, axis);
  }

  /// These tiles are halved together. Returns false if `tile` is not one of them.
  bool halve_all(const Values& tiles, Value tile, int axis, const Op& op) {
    if (std::ranges::count(tiles, tile) == 0) return false;
    for (const Value each : tiles) {
      if (is_in_ub(each)) halve(each, axis, op);
    }
    return true;
  }

  void follow_carried(const Op& op, Value tile, int axis) {
    for (size_t i = 0; i < op.results.size(); ++i) {
      Values same{op.results[i]};
      for (const Region& region : op.regions) same.push_back(region.yields[i]);
      if (op.is<Loop>()) same.insert(same.end(), {op.operands[i], op.regions[0].arguments[i]});
      halve_all(same, tile, axis, op);
    }
  }

  /// For an operation with one operand and one result.
  bool follow_reshaping(const Op& op, Value tile, int axis) {
    const bool is_operand = tile == op.operands[0];
    const Value other = is_operand ? op.results[0] : op.operands[0];
    int its_axis = axis + rank(other) - rank(tile);
    if (const auto* transpose = op.as<Transpose>()) {
      const Axes& axes = transpose->axes;
      its_axis = is_operand ? static_cast<int>(std::ranges::find(axes, axis) - axes.begin()) : axes[axis];
    } else if (op.is<Reshape>()) {
      its_axis = rank(other) - 1;
      while (size_before(shape(other), its_axis) > size_before(shape(tile), axis)) --its_axis;
      if (size_before(shape(other), its_axis) != size_before(shape(tile), axis)) return false;
    } else if (its_axis < 0 || shape(other)[its_axis] != shape(tile)[axis]) {
      return op.is<Broadcast>();  // Each core makes its own half from the whole operand.
    }
    if (is_in_ub(other)) halve(other, its_axis, op);
    return true;
  }

  /// Returns false if the operation cannot work on halves.
  bool follow(const Op& op, Value tile, int axis) {
    if (!op.regions.empty()) {
      follow_carried(op, tile, axis);
      return true;
    }
    Values all = op.operands;
    all.insert(all.end(), op.results.begin(), op.results.end());
    const bool is_last = axis == rank(tile) - 1;
    if (const auto* copy = op.as<Copy>()) {
      if (!copy->distribution.is_default()) return false;
      if (memory(op.operands[0]) == Memory::L0C) {
        if (is_last) require_multiple(tile, axis, 2 * isa::kFractalRows, op);  // L0C holds groups of 16 columns.
        return true;
      }
      return (is_in_ub(op.results[0]) || rank(tile) == 2) && follow_reshaping(op, tile, axis);
    }
    if (op.is<Reshape>() || op.is<Transpose>() || op.is<Reduce>() || op.is<Broadcast>())
      return follow_reshaping(op, tile, axis);
    if (const auto* load = op.as<Load>()) return load->unsqueezed.empty() || shape(tile)[axis] > 2;
    if (op.is<Store>() || op.is<Full>() || op.is<Iota>() || op.is<Print>()) return true;
    if (const auto* elementwise = op.as<Elementwise>()) return !elementwise->mask && halve_all(all, tile, axis, op);
    if (op.is<Cast>() || op.is<Compare>() || op.is<Select>()) return halve_all(all, tile, axis, op);
    if (op.is<Reindex>()) return halve_all({op.operands[1], op.results[0]}, tile, axis, op);
    if (op.is<Concat>()) return axis != 0 && halve_all(all, tile, axis, op);
    if (const auto* scan = op.as<CumSum>()) return scan->last_axis != is_last && halve_all(all, tile, axis, op);
    if (!op.is<Softmax>() && !op.is<Sort>() && !op.is<RmsNorm>() && !op.is<LayerNorm>()) return false;
    Values by_rows = op.results;
    by_rows.push_back(op.operands[0]);
    return axis < rank(op.operands[0]) - 1 && halve_all(by_rows, tile, axis, op);
  }

  /// The first element of this core's half.
  Value start_of_half(Value tile, int axis, OpWriter& writer) const {
    const int64_t half = shape(tile)[axis] / 2;
    return writer.compute(ScalarOp::Mul, writer.define(SubBlockIndex{}, {}, {Dtype::I32}), writer.constant(half));
  }

  void move_to_half(Window& window, Value tile, int axis, int axis_from_end, OpWriter& writer) const {
    const Value start = start_of_half(tile, axis, writer);
    Value& offset = window.offsets.rbegin()[axis_from_end];
    offset = writer.compute(ScalarOp::Add, offset, start);
    if (window.real_shape.empty()) return;
    Value& extent = window.real_shape.rbegin()[axis_from_end];
    extent = writer.compute(ScalarOp::Sub, extent, start);
  }

  void halve_span(Span& span, Value tile, int axis) const {
    const int64_t step = size_after(shape(tile), axis);
    (step < span.inner ? span.inner : step < span.inner * span.length ? span.length : span.outer) /= 2;
  }

  void adjust(Op& op, OpWriter& writer) const {
    const bool defines_it = !op.results.empty() && axes_[op.results[0].id];
    if (!op.regions.empty() || (!defines_it && op.operands.empty())) return;
    const Value tile = defines_it ? op.results[0] : op.operands[0];
    const std::optional<int> halved = axes_[tile.id];
    if (!halved) return;
    const int axis = *halved, axis_from_end = rank(tile) - 1 - axis;
    if (auto* load = op.as<Load>()) {
      Shape& whole = load->unsqueezed;
      auto in_tensor = whole.rbegin();
      if (!whole.empty() && axis == 0)
        in_tensor = std::find_if(in_tensor + 1, whole.rend(), [](int64_t n) { return n > 1; });
      move_to_half(load->window, tile, axis,
                   whole.empty() ? axis_from_end : static_cast<int>(in_tensor - whole.rbegin()), writer);
      if (!whole.empty()) *in_tensor /= 2;
    } else if (auto* store = op.as<Store>()) {
      move_to_half(store->window, tile, axis, axis_from_end, writer);
    } else if (auto* copy = op.as<Copy>(); copy != nullptr && is_in_ub(op.operands[0]) != is_in_ub(op.results[0])) {
      copy->distribution.axis = axis;
    } else if (auto* reduce = op.as<Reduce>()) {
      halve_span(reduce->span, op.operands[0], axis);
    } else if (auto* broadcast = op.as<Broadcast>()) {
      halve_span(broadcast->span, tile, axis);
    } else if (op.is<Iota>()) {
      const Dtype dtype = kernel_[tile].type.dtype;
      op.operands = {writer.converted(start_of_half(tile, axis, writer), dtype)};
    }
  }

  Kernel& kernel_;
  std::vector<std::optional<int>> axes_;  ///< By value.
  std::vector<std::vector<const Op*>> touched_by_;
  std::vector<std::pair<Value, int>> pending_;
};

}  // namespace

void split_vector_work(Kernel& kernel) {
  if (kernel.vector_cores == 2) WorkSplitter(kernel).run();
}

}  // namespace ascsim::passes
