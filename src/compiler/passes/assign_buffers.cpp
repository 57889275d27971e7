#include <algorithm>
#include <map>

#include "base/text.h"
#include "compiler/error.h"
#include "compiler/passes/partition.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

/// Disjoint closed intervals of program positions, from start to end.
using LiveRanges = std::map<int, int>;

bool overlap(const LiveRanges& few, const LiveRanges& many) {
  return std::ranges::any_of(few, [&](const auto& range) {
    const auto after = many.upper_bound(range.second);
    return after != many.begin() && std::prev(after)->second >= range.first;
  });
}

/// The operands whose bytes the first result may take over.
Values in_place_operands(const Kernel& kernel, const Op& op) {
  const auto* elementwise = op.as<Elementwise>();
  if (elementwise != nullptr && elementwise->repeated) return {op.operands[1 - elementwise->repeated->operand]};
  if (elementwise != nullptr && !elementwise->mask && !info(elementwise->op).is_library) return op.operands;
  if (op.is<Select>()) return {op.operands[1], op.operands[2]};
  if (op.is<Softmax>() || op.is<CumSum>() || op.is<RmsNorm>()) return {op.operands[0]};
  if (!op.is<Cast>() && !op.is<Copy>()) return {};
  const Type &from = kernel[op.operands[0]].type, &to = kernel[op.results[0]].type;
  const bool same_bytes =
      from.location == to.location && from.shape == to.shape && bit_width(from.dtype) == bit_width(to.dtype);
  return same_bytes ? op.operands : Values{};
}

/// Puts a copy on every edge into and out of a carried tile. What is left between the copies can always share a
/// buffer, and most of the copies then vanish again.
std::vector<std::pair<Value, Value>> isolate_carried_tiles(Kernel& kernel) {
  std::vector<std::pair<Value, Value>> copies;
  const auto isolate = [&](Values& values, std::vector<Op>& out, bool are_definitions, SourceLocation where) {
    for (Value& value : values) {
      if (!kernel[value].type.is_tile()) continue;
      const Value duplicate = kernel.add(kernel[value]);
      const auto [from, to] = are_definitions ? std::pair(duplicate, value) : std::pair(value, duplicate);
      out.push_back({Copy{}, {from}, {to}, where});
      copies.emplace_back(from, to);
      value = duplicate;
    }
  };
  rewrite(kernel.body, [&](Op&& op, std::vector<Op>& out) {
    if (op.regions.empty()) return out.push_back(std::move(op));
    const SourceLocation where = op.where;
    isolate(op.operands, out, false, where);
    for (Region& region : op.regions) {
      std::vector<Op> body = std::exchange(region.ops, {});
      isolate(region.arguments, region.ops, true, where);
      std::ranges::move(body, std::back_inserter(region.ops));
      isolate(region.yields, region.ops, false, where);
    }
    std::vector<Op> after;
    isolate(op.results, after, true, where);
    out.push_back(std::move(op));
    std::ranges::move(after, std::back_inserter(out));
  });
  return copies;
}

/// Walks the kernel backwards to find where each tile's bytes are needed. A reshaped tile counts as its source.
class Liveness {
 public:
  Liveness(const Kernel& kernel, Partition& views)
      : kernel_(kernel), views_(views), ranges_(kernel.values.size()), live_until_(kernel.values.size()) {
    walk(kernel.body, [&](const Op& op) {
      if (op.is<ZerosAcc>()) biases_[op.results[0]] = op.operands;
    });
    scan(kernel.body);
  }

  std::vector<LiveRanges> take() { return std::move(ranges_); }

  bool is_last_use(const Op& op, Value operand) const {
    const int position = positions_.at(&op);
    return std::prev(ranges_[views_.leader(operand)].upper_bound(position))->second == position;
  }

 private:
  void use(const Values& values, int position, Values& opened) {
    for (const Value value : values) {
      // Whichever use of an accumulator comes first reads its bias.
      if (const auto bias = biases_.find(value); bias != biases_.end()) use(bias->second, position, opened);
      const int id = views_.leader(value);
      if (!kernel_[value].type.is_tile() || live_until_[id]) continue;
      live_until_[id] = position;
      opened.push_back({id});
    }
  }

  void close(Value value, int start) {
    LiveRanges& ranges = ranges_[value.id];
    const int end = std::exchange(live_until_[value.id], {}).value_or(start);
    // The range of a loop takes the place of those of the loops and branches in it.
    ranges.erase(ranges.lower_bound(start), ranges.upper_bound(end));
    ranges[start] = end;
  }

  /// Returns the tiles from outside the region whose last use is in it.
  Values scan(const Region& region) {
    Values opened;
    use(region.yields, --now_, opened);
    for (size_t index = region.ops.size(); index-- > 0;) {
      const Op& op = region.ops[index];
      if (op.is<Reshape>()) continue;
      const int end = --now_;
      const bool overwrites_operands = !op.regions.empty() || !in_place_operands(kernel_, op).empty();
      for (const Value result : op.results) close(result, overwrites_operands ? end : end - 1);
      Values from_outside;
      for (const Region& inner : op.regions) {
        const Values escaped = scan(inner);
        for (const Value value : escaped) {
          if (op.is<Loop>()) live_until_[value.id] = end - 1;
          close(value, now_);
          from_outside.push_back(value);
        }
      }
      use(from_outside, --now_, opened);
      use(op.operands, now_, opened);
      positions_[&op] = now_;
    }
    --now_;
    for (const Value argument : region.arguments) close(argument, now_);
    std::erase_if(opened, [&](Value value) { return !live_until_[value.id]; });
    return opened;
  }

  const Kernel& kernel_;
  Partition& views_;
  std::vector<LiveRanges> ranges_;
  std::vector<std::optional<int>> live_until_;
  std::map<const Op*, int> positions_;  ///< Where each reads its operands.
  std::map<Value, Values> biases_;
  int now_ = 0;
};

}  // namespace

void assign_buffers(Kernel& kernel) {
  const std::vector<std::pair<Value, Value>> copies = isolate_carried_tiles(kernel);
  Partition buffers(kernel.values.size());
  walk(kernel.body, [&](Op& op) {
    if (op.is<Reshape>()) buffers.unite(op.operands[0], op.results[0]);
  });
  Liveness liveness(kernel, buffers);
  walk(kernel.body, [&](Op& op) {
    if (auto* reduce = op.as<Reduce>()) reduce->reuses_source = liveness.is_last_use(op, op.operands[0]);
  });
  std::vector<LiveRanges> live = liveness.take();
  const auto share = [&](Value a, Value b) {
    if (buffers.leader(a) == buffers.leader(b)) return true;
    if (live[buffers.leader(a)].size() < live[buffers.leader(b)].size()) std::swap(a, b);
    LiveRanges &many = live[buffers.leader(a)], &few = live[buffers.leader(b)];
    if (overlap(few, many)) return false;
    many.merge(few);
    buffers.unite(a, b);
    return true;
  };

  walk(kernel.body, [&](Op& op) {
    for (const Region& region : op.regions) {
      for (size_t i = 0; i < op.results.size(); ++i) {
        const Value result = op.results[i];
        if (!kernel[result].type.is_tile()) continue;
        const bool shared = share(result, region.yields[i]) &&
                            (!op.is<Loop>() || (share(result, op.operands[i]) && share(result, region.arguments[i])));
        if (!shared) throw InternalError("the values of a carried tile overlap");
      }
    }
  });
  for (const auto& [from, to] : copies) {
    const ValueInfo& tile = kernel[from];
    if (share(from, to) || tile.type.location == Memory::UB) continue;
    throw CompileError(Mistake::Unsupported, tile.where,
                       cat("`", tile.name,
                           "` is carried through a loop or branch while its old value is still needed, "
                           "and a tile in ",
                           tile.type.memory(), " cannot be copied"),
                       "load it where it is used; unroll_factor=2 on the loop fetches the next tile ahead");
  }
  walk(kernel.body, [&](Op& op) {
    // The result must not overwrite gamma.
    if (op.is<RmsNorm>() && buffers.leader(op.operands[0]) == buffers.leader(op.operands[1])) return;
    for (const Value operand : in_place_operands(kernel, op)) {
      if (kernel[operand].type.is_tile() && share(operand, op.results[0])) break;
    }
  });

  std::map<int, int> numbers;
  for (int id = 0; id < std::ssize(kernel.values); ++id) {
    if (!kernel.values[id].type.is_tile()) continue;
    kernel.values[id].buffer = numbers.emplace(buffers.leader({id}), numbers.size()).first->second;
  }
}

}  // namespace ascsim::passes
