#include "base/text.h"
#include "compiler/error.h"
#include "compiler/ir/builder.h"
#include "compiler/passes/passes.h"

namespace ascsim::passes {
namespace {

using namespace ir;

bool is_behind_l1(Memory memory) { return memory == Memory::L0A || memory == Memory::L0B || memory == Memory::BT; }

void check_location(const Kernel& kernel, const Type& tile, SourceLocation where) {
  const Memory memory = tile.memory();
  if (memory == Memory::UB) return;
  if (memory != Memory::L1 && !is_behind_l1(memory)) {
    throw CompileError(Mistake::Location, where,
                       cat("nothing can be copied into ", memory == Memory::FB ? "FIX" : info(memory).name),
                       "L0C holds only a matmul's result; copy operands to L0A and L0B, and other data to UB");
  }
  const size_t rank = tile.shape.size();
  if (memory == Memory::BT ? rank != 1 : rank != 2 && (memory != Memory::L1 || rank != 1)) {
    const bool is_batch = rank == 3 && memory != Memory::BT;
    throw CompileError(Mistake::Shape, where, cat("a tile in ", memory, " cannot have shape ", to_string(tile.shape)),
                       !is_batch ? "the cube takes 2-D matrices and a 1-D bias"
                       : kernel.has_extensions
                           ? "pass the batch straight to a matmul, or leave its location out"
                           : cat("the vendor's cube takes no batches: load one matrix at a time, or ", kUseExtensions));
  }
  const bool is_for_integers = tile.dtype == (rank == 1 ? Dtype::I32 : Dtype::I8);
  const DtypeSet floats = rank == 1 ? kCubeDtypes : kCubeDtypes | isa::kByteFloatOperands;
  if (!floats.contains(tile.dtype) && !(is_for_integers && kernel.has_extensions)) {
    throw CompileError(Mistake::Dtype, where, cat("a tile in ", memory, " cannot have dtype ", tile.dtype),
                       is_for_integers ? cat("the vendor's asc2 has no integer matmul: ", kUseExtensions)
                                       : cat("the cube takes ", kCubeDtypes, ", or int8 with a bias of int32"));
  }
}

/// Returns whether the copy has to go through the workspace.
bool check_route(const Kernel& kernel, const Op& op) {
  const Type &source = kernel[op.operands[0]].type, &target = kernel[op.results[0]].type;
  const Memory from = source.memory(), to = target.memory();
  const auto refuse = [&](std::string message, std::string hint) {
    throw CompileError(Mistake::Location, op.where, std::move(message), std::move(hint));
  };
  if (is_behind_l1(from) || (from == Memory::L1 && to == Memory::UB)) {
    refuse(cat("a tile in ", from, " can only feed a matmul: there is no path from ", from, " to ", to,
               to == Memory::UB ? ", where arithmetic and stores need it" : ""),
           cat("load the data to ", to, " with a copy_in of its own, or apply the operation to the matmul's result"));
  }
  if (from == Memory::L1 && to == Memory::L1) {
    refuse("there is no path from L1 to L1", "take the window in the copy to L0A or L0B");
  }
  const Capability& path = from == Memory::L0C ? cap::kPathL0cToUb : cap::kPathsBetweenUbAndL1;
  const bool lacks_path = !has(kernel.chip->arch(), path) && (from == Memory::UB) != (to == Memory::UB);
  const bool is_too_wide = from == Memory::L0C && to == Memory::L1 && source.dtype == Dtype::F32;
  if (kernel.has_extensions) return lacks_path || is_too_wide;
  if (lacks_path) {
    refuse(
        cat(kernel.chip->name, " (", kernel.chip->generation->name, ") has no path from ", from, " to ", to,
            from == Memory::L0C ? ", so a matmul's result takes only relu and a cast to float16 or bfloat16 on its way "
                                  "to GM or L1: no other arithmetic, and no transpose"
                                : ", so a tile in UB cannot feed a matmul"),
        cat(kUseExtensions, ", which moves it through GM, or ", hint_to_use(path.generations)));
  }
  if (is_too_wide) {
    refuse("a matmul's result cannot go to L1 as float32",
           cat("cast it first, with .to(asc2.float16) or .to(asc2.bfloat16), or ", kUseExtensions));
  }
  return false;
}

/// Appends the copy into the workspace, and leaves `op` as the copy out of it. The vector core's copy is the one that
/// the two cores share.
void go_through_workspace(Kernel& kernel, Op& op, std::vector<Op>& out) {
  ValueInfo staged = kernel[op.results[0]];
  staged.type.location = Memory::GM;
  Copy inward = std::exchange(*op.as<Copy>(), {});
  if (kernel[op.operands[0]].type.location == Memory::L0C) {
    if (const std::optional<int> axis = inward.distribution.axis) staged.type.shape[*axis] *= 2;
    op.as<Copy>()->distribution = std::exchange(inward.distribution, {});
  }
  const Value tile = kernel.add(std::move(staged));
  out.push_back({std::move(inward), std::exchange(op.operands, {tile}), {tile}, op.where});
}

/// The chip steps from row to row of a UB tile in whole blocks.
void check_rows(const Type& tile, SourceLocation where) {
  if (tile.memory() != Memory::UB || tile.shape.size() < 2) return;
  require_whole_blocks(tile, where);
}

void check_ub_rows(const Kernel& kernel, const Op& op) {
  const bool is_window = op.is<Copy>() && (kernel[op.operands[0]].type.shape != kernel[op.results[0]].type.shape ||
                                           kernel[op.operands[0]].type.location != kernel[op.results[0]].type.location);
  if (op.is<Load>() || op.is<Transpose>() || is_window) check_rows(kernel[op.results[0]].type, op.where);
  if (op.is<Store>() || op.is<Scatter>()) check_rows(kernel[op.operands.back()].type, op.where);
  if (is_window) check_rows(kernel[op.operands[0]].type, op.where);
}

}  // namespace

void route_copies(Kernel& kernel) {
  rewrite(kernel.body, [&](Op&& op, std::vector<Op>& out) {
    check_ub_rows(kernel, op);
    if (!op.is<Load>() && !op.is<Copy>()) return out.push_back(std::move(op));

    const Value result = op.results[0];
    const ValueInfo target = kernel[result];
    const Memory from = op.is<Load>() ? Memory::GM : kernel[op.operands[0]].type.memory();
    if (from == target.type.memory() && kernel[op.operands[0]].type.shape == target.type.shape &&
        op.as<Copy>()->offsets.empty()) {
      return out.push_back({Reshape{}, op.operands, op.results, op.where});
    }
    check_location(kernel, target.type, op.where);
    const bool through_l1 = is_behind_l1(target.type.memory()) && from != Memory::L1 && !is_behind_l1(from);
    if (through_l1) {
      op.results[0] = kernel.add({{target.type.dtype, target.type.shape, Memory::L1}, op.where, target.name});
    }
    if (op.is<Copy>() && check_route(kernel, op)) go_through_workspace(kernel, op, out);
    const Op onward{Copy{}, op.results, {result}, op.where};
    out.push_back(std::move(op));
    if (through_l1) out.push_back(onward);
  });
}

}  // namespace ascsim::passes
