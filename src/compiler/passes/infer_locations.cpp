#include <array>
#include <map>
#include <utility>

#include "base/enum_set.h"
#include "base/text.h"
#include "compiler/error.h"
#include "compiler/ir/builder.h"
#include "compiler/passes/partition.h"
#include "compiler/passes/passes.h"
#include "platform/capabilities.h"

namespace ascsim::passes {
namespace {

using namespace ir;

/// Tiles that must be in one place: the two sides of a transposition, and all the values of a carried tile.
struct Group {
  std::optional<Memory> location;
  bool is_placed = false;
  EnumSet<Memory> wanted;
  Values copies;
};

class LocationInference {
 public:
  explicit LocationInference(Kernel& kernel) : kernel_(kernel), sets_(kernel.values.size()) {
    for (const ValueInfo& value : kernel.values) groups_.push_back({value.type.location, value.is_placed});
  }

  void run() {
    walk(kernel_.body, [&](Op& op) { join_groups(op); });
    walk(kernel_.body, [&](Op& op) { note_needs(op); });
    for (int id = 0; id < std::ssize(kernel_.values); ++id) {
      ValueInfo& value = kernel_.values[id];
      if (!value.type.is_tile()) continue;
      value.type.location = infer({id});
      value.is_placed = group({id}).is_placed;
    }
    move_operands(kernel_.body, {});
  }

 private:
  Group& group(Value value) { return groups_[sets_.leader(value)]; }
  bool is_tile(Value value) const { return kernel_[value].type.is_tile(); }
  std::optional<Memory> location(Value value) const { return kernel_[value].type.location; }

  void join(Value tile, Value source) {
    Group &kept = group(tile), other = group(source);
    if (other.location == Memory::L0C || (kept.location && other.location && kept.location != other.location)) return;
    if (!kept.location) kept.location = other.location;
    kept.is_placed |= other.is_placed;
    sets_.unite(tile, source);
  }

  void join_groups(const Op& op) {
    if (op.is<Transpose>()) {
      if (location(op.operands[0]) == Memory::L0C) group(op.results[0]).location = Memory::UB;
      join(op.results[0], op.operands[0]);
    }
    for (const Region& region : op.regions) {
      for (size_t i = 0; i < op.results.size(); ++i) {
        if (op.is<Loop>()) {
          join(op.results[i], region.arguments[i]);
          join(op.results[i], op.operands[i]);
        }
        join(op.results[i], region.yields[i]);
      }
    }
  }

  /// Where an operation needs its operand. Empty if that is the location of its result, which is not known yet.
  std::optional<Memory> needed(const Op& op, size_t operand) const {
    if (op.is<MatmulAcc>()) return std::array{Memory::L0C, Memory::L0A, Memory::L0B}[operand];
    if (op.is<ZerosAcc>()) return Memory::BT;
    if (op.is<Quantize>()) return operand == 0 ? Memory::L0C : Memory::L1;
    if (op.is<Copy>()) return location(op.operands[0]);
    if (op.is<Print>() && op.as<Print>()->is_silent) return location(op.operands[operand]);
    if (op.is<Store>()) return location(op.operands[0]) == Memory::L0C ? Memory::L0C : Memory::UB;
    if (op.is<Loop>()) return location(op.results[operand]);
    if (op.is<Transpose>() || op.is<Cast>() || op.is<Elementwise>()) return location(op.results[0]);
    return Memory::UB;
  }

  void note_needs(const Op& op) {
    for (size_t i = 0; i < op.operands.size(); ++i) {
      if (op.is<Copy>()) {
        group(op.operands[i]).copies.push_back(op.results[0]);
      } else if (const std::optional<Memory> memory = needed(op, i)) {
        group(op.operands[i]).wanted.insert(*memory);
      }
    }
  }

  Memory infer(Value tile) {
    Group& members = group(tile);
    if (members.location) return *members.location;
    members.location = Memory::UB;
    for (const Value copy : members.copies) members.wanted.insert(infer(copy) == Memory::UB ? Memory::UB : Memory::L1);
    if (members.wanted.empty() || members.wanted.contains(Memory::UB)) return Memory::UB;
    members.location = Memory::L1;
    for (const Memory only : {Memory::L0A, Memory::L0B, Memory::BT}) {
      if (members.wanted == EnumSet{only}) members.location = only;
    }
    return *members.location;
  }

  [[noreturn]] void refuse_placed(const Op& op, Value tile, Memory wanted) const {
    const ValueInfo& value = kernel_[tile];
    const Memory actual = value.type.memory();
    const char* role = wanted == Memory::L0A ? "left operand" : wanted == Memory::L0B ? "right operand" : "bias";
    const bool can_leave =
        actual == Memory::L1 || (actual == Memory::UB && has(kernel_.chip->arch(), cap::kPathsBetweenUbAndL1));
    throw CompileError(
        Mistake::Location, op.where,
        cat("the ", role, " of a matmul must be in ", wanted, ", but line ", value.where.line, " puts it in ", actual),
        can_leave ? cat("move it first: asc2.copy(", value.name.empty() ? "tile" : value.name,
                        ", location=asc2.TensorLocation.", wanted, "), or ", kUseExtensions)
                  : cat("load it with asc2.copy_in(..., asc2.TensorLocation.", wanted,
                        "), or to L1 and then asc2.copy it there"));
  }

  /// `moved` holds the copies in UB that are still current, so that a result leaves L0C only once.
  void move_operands(Region& region, const Values& yields_become) {
    std::map<Value, Value> moved;
    const auto move = [&](Value& tile, std::optional<Memory> wanted, SourceLocation where, std::optional<int> split) {
      if (location(tile) == wanted) return;
      if (wanted == Memory::UB && moved.contains(tile)) {
        tile = moved[tile];
        return;
      }
      const Value copy =
          kernel_.add({{kernel_[tile].type.dtype, kernel_[tile].type.shape, wanted}, where, kernel_[tile].name});
      region.ops.push_back({Copy{}, {tile}, {copy}, where, {}, split});
      if (wanted == Memory::UB) moved[tile] = copy;
      tile = copy;
    };
    for (Op& op : std::exchange(region.ops, {})) {
      for (size_t i = 0; i < op.operands.size(); ++i) {
        Value& operand = op.operands[i];
        if (!is_tile(operand)) continue;
        const std::optional<Memory> wanted = needed(op, i);
        if ((op.is<MatmulAcc>() || op.is<ZerosAcc>()) && kernel_[operand].is_placed && location(operand) != wanted) {
          refuse_placed(op, operand, wanted.value_or(Memory::UB));
        }
        move(operand, wanted, op.where, op.split_axis);
      }
      if (op.is<MatmulAcc>()) moved.erase(op.operands[0]);
      if (!op.regions.empty()) moved.clear();
      for (Region& inner : op.regions) move_operands(inner, op.results);
      region.ops.push_back(std::move(op));
    }
    for (size_t i = 0; i < region.yields.size(); ++i) {
      move(region.yields[i], location(yields_become[i]), kernel_[region.yields[i]].where, std::nullopt);
    }
  }

  Kernel& kernel_;
  Partition sets_;
  std::vector<Group> groups_;
};

}  // namespace

void infer_locations(Kernel& kernel) { LocationInference(kernel).run(); }

}  // namespace ascsim::passes
