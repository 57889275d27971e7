#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "compiler/error.h"
#include "compiler/lower/lowering.h"
#include "compiler/lower/scratch.h"

namespace ascsim::lower {
namespace {

int64_t lowest_bits(int64_t bits) {
  return bits >= 64 ? -1 : bits <= 0 ? 0 : static_cast<int64_t>((uint64_t{1} << bits) - 1);
}

isa::Lanes masked(Expr repeats, Expr low, Expr high) {
  return {
      .form = isa::Lanes::Form::Mask, .repeats = repeats.field(), .mask_low = low.field(), .mask_high = high.field()};
}

}  // namespace

/// An instruction that only moves bits can use any dtype of the same width.
Dtype Lowering::same_width_dtype(Dtype dtype, ByArch<DtypeSet> supported, std::string_view what) const {
  const auto find = [&](Arch arch) {
    if (supported[arch].contains(dtype)) return &info(dtype);
    return std::ranges::find_if(kDtypes, [&](const DtypeInfo& other) {
      return other.bits == bit_width(dtype) && supported[arch].contains(other.dtype);
    });
  };
  require_support(*kernel_.chip, emit_.where(), cat(what, " of ", dtype),
                  [&](Arch arch) { return find(arch) != std::end(kDtypes); });
  return find(arch())->dtype;
}

/// It may fill up to the end of the last block.
void Lowering::fill(const isa::Address& start, Expr elements, Expr value, bool is_filler) {
  const int64_t width = byte_width(value.dtype());
  const auto can_fill = [&](Arch arch) {
    return isa::Duplicate::dtypes()[arch].contains(width == 1 ? Dtype::I8 : Dtype::I64);
  };
  if (width == 1 && !can_fill(arch())) {
    value = emit_.compute(ir::ScalarOp::Convert, Dtype::I16, (value & 0xff) * 0x101);
    elements = (elements + 1) / 2;
  } else if (width == 8 && !can_fill(arch())) {
    if (!value.is(0)) {
      require_support(*kernel_.chip, emit_.where(), cat("fill of ", value.dtype(), " with anything but 0"), can_fill);
    }
    value = emit_.constant(0, Dtype::I32);
    elements = elements * 2;
  }
  emit_.vector(isa::Duplicate{.dtype = value.dtype() == Dtype::F64 ? Dtype::I64 : value.dtype(),
                              .dst = {start},
                              .lanes = {elements.field()},
                              .value = value.field(),
                              .is_filler = is_filler});
}

/// The scalar unit has no such function, so one lane of the vector unit computes it.
Expr Lowering::in_one_lane(VectorOp op, Expr value) {
  const ir::Type lane{value.dtype(), {1}, Memory::UB};
  const isa::Address argument = at(add_buffer("argument", lane)), result = at(add_buffer("result", lane));
  fill(argument, 1, value);
  emit_.vector(isa::Elementwise{.op = op,
                                .dtype = lane.dtype,
                                .dst = {result},
                                .src0 = {argument},
                                .lanes = {1},
                                .scratch = info(op).is_library ? scratch(kElementwiseScratchBytes) : isa::Scratch{}});
  return read(result, lane.dtype);
}

void Lowering::on(const ir::Full& action, const Op& op) {
  const Value tile = op.results[0];
  const Expr value = scalar(op.operands[0]);
  if (type(tile).location != Memory::UB) return fill_cube(buffer(tile), value.field());
  fill(at(tile), type(tile).size(), value, action.is_undefined);
}

void Lowering::on(const ir::Iota& /*action*/, const Op& op) {
  const Value tile = op.results[0];
  emit_.vector(isa::Iota{.dtype = type(tile).dtype,
                         .dst = {at(tile)},
                         .lanes = {type(tile).size()},
                         .first = op.operands.empty() ? 0 : scalar(op.operands[0]).field()});
}

void Lowering::combine_by_rows(VectorOp how, const ir::Repeated& repeated, const Op& op) {
  const ir::Span span = repeated.span;
  const Dtype dtype = type(op.results[0]).dtype;
  const Value whole = op.operands[1 - repeated.operand], part = op.operands[repeated.operand];
  const auto issue = [&](Expr skip, const isa::VectorOperand& repeating, const isa::Lanes& lanes) {
    isa::Elementwise instruction{.op = how,
                                 .dtype = dtype,
                                 .dst = {at(op.results[0], skip)},
                                 .src0 = {at(whole, skip)},
                                 .src1 = repeating,
                                 .lanes = lanes};
    if (repeated.operand == 0) std::swap(instruction.src0, instruction.src1);
    emit_.vector(instruction);
  };
  const int64_t row_bytes = isa::bytes_of(span.inner == 1 ? span.length : span.inner, dtype);
  emit_.for_each(span.outer, 1, [&](Expr outer) {
    if (span.inner != 1) {
      return emit_.for_each(span.length, 1, [&](Expr copy) {
        issue((outer * span.length + copy) * row_bytes, {at(part, outer * row_bytes)}, {span.inner});
      });
    }
    const isa::VectorOperand block{at(part, outer * isa::kBlockBytes), 0, 0};
    for_each_masked_run(span.length, dtype, [&](Expr skip, Expr repeats, int64_t low, int64_t high) {
      issue(outer * row_bytes + skip, block, masked(repeats, low, high));
    });
  });
}

/// Only the form of a call that takes a mask takes strides too. It covers `count` elements in runs of whole repeats and
/// a last part; `body` gets each one's first byte, its repeats, and the two words of its lanes.
void Lowering::for_each_masked_run(int64_t count, Dtype dtype, FunctionRef<void(Expr, Expr, int64_t, int64_t)> body) {
  const int64_t lanes = isa::repeat_elements(dtype), whole = count / lanes;
  const auto run = [&](Expr first, Expr repeats, int64_t width) {
    body(first * isa::kRepeatBytes, repeats, lowest_bits(width), lowest_bits(width - 64));
  };
  emit_.for_each(whole, isa::kMaxRepeats, [&](Expr first) { run(first, min(whole - first, isa::kMaxRepeats), lanes); });
  if (count % lanes != 0) run(whole, 1, count % lanes);
}

void Lowering::on(const ir::Elementwise& action, const Op& op) {
  if (action.repeated) return combine_by_rows(action.op, *action.repeated, op);
  const Value result = op.results[0];
  isa::Elementwise instruction{.op = action.op, .dtype = type(result).dtype, .lanes = {type(result).size()}};
  ir::Values tiles;
  for (const Value operand : op.operands) {
    if (type(operand).is_tile()) {
      tiles.push_back(operand);
    } else {
      instruction.scalar_side = tiles.empty() ? ScalarSide::Left : ScalarSide::Right;
      instruction.scalar = scalar(operand).field();
    }
  }
  const auto issue = [&](Expr skip) {
    instruction.dst = {at(result, skip)};
    instruction.src0 = {at(tiles[0], skip)};
    if (tiles.size() > 1) instruction.src1 = {at(tiles[1], skip)};
    emit_.vector(instruction);
  };
  if (!ir::has_call(info(action.op).call(instruction.scalar_side), arch(), instruction.dtype)) {
    // This is a bitwise operation, which gives the same bits in 16-bit lanes.
    instruction.lanes.count = ceil_div(instruction.lanes.count * bit_width(instruction.dtype), 16);
    instruction.dtype = Dtype::U16;
  }
  if (info(action.op).is_library) instruction.scratch = scratch(kElementwiseScratchBytes);
  if (!action.mask) return issue(0);

  const int64_t lanes = isa::repeat_elements(instruction.dtype);
  if (byte_width(instruction.dtype) == 8) {
    // No call takes a mask with these, so every lane is computed and the scalar unit replaces the others.
    issue(0);
    return emit_.for_each(type(result).size(), 1, [&](Expr i) {
      const Expr bits = emit_.compute(ir::ScalarOp::ShiftRight, Dtype::I64, scalar(action.mask->low), i % lanes);
      emit_.when(equal(bits & 1, 0), [&] { write(at(result, i * 8), scalar(action.mask->other)); });
    });
  }
  fill(at(result), type(result).size(), scalar(action.mask->other));
  for_each_masked_run(
      type(result).size(), instruction.dtype, [&](Expr skip, Expr repeats, int64_t first, int64_t second) {
        const Expr low = scalar(action.mask->low) & first, high = second != 0 ? scalar(action.mask->high) & second : 0;
        instruction.lanes = masked(repeats, low, high);
        emit_.when(emit_.compute(ir::ScalarOp::NotEqual, Dtype::I64, low | high, 0), [&] { issue(skip); });
      });
}

void Lowering::on(const ir::Cast& action, const Op& op) {
  const Value from = op.operands[0], to = op.results[0];
  emit_.vector(isa::Cast{.to = type(to).dtype,
                         .from = type(from).dtype,
                         .rounding = action.rounding,
                         .dst = {at(to)},
                         .src = {at(from)},
                         .lanes = {type(to).size()}});
}

void Lowering::on(const ir::Compare& action, const Op& op) {
  const Value a = op.operands[0], b = op.operands[1];
  const Dtype dtype = type(a).dtype;
  const int64_t count = round_up(type(a).size(), has(arch(), cap::kPartialCompare) ? 1 : isa::repeat_elements(dtype));
  isa::Compare compare{.op = action.op, .dtype = dtype, .bits = at(op.results[0]), .src0 = {at(a)}, .lanes = {count}};
  reserve(buffer(a), count * byte_width(dtype));
  if (type(b).is_tile()) {
    reserve(buffer(b), count * byte_width(dtype));
    compare.src1 = {at(b)};
  } else {
    compare.src1_is_scalar = true;
    compare.scalar = scalar(b).field();
  }
  emit_.vector(compare);
}

void Lowering::on(const ir::Select& /*action*/, const Op& op) {
  const Value result = op.results[0], b = op.operands[2];
  isa::Select select{.dtype = same_width_dtype(type(result).dtype, isa::Select::dtypes(), "where"),
                     .dst = {at(result)},
                     .bits = at(op.operands[0]),
                     .src0 = {at(op.operands[1])},
                     .lanes = {type(result).size()}};
  if (type(b).is_tile()) {
    select.src1 = {at(b)};
  } else {
    select.src1_is_scalar = true;
    select.scalar = scalar(b).is_known() ? wrap(select.dtype, scalar(b).field()) : scalar(b).field();
  }
  emit_.vector(select);
}

void Lowering::on(const ir::InlineVf& action, const Op& op) {
  const Value result = op.results[0];
  device::InlineCall call{action.function};
  for (const Value tile : op.operands) call.tiles.push_back({at(tile), type(tile).dtype, bytes_of(type(tile))});
  call.tiles.insert(call.tiles.begin(), {at(result), type(result).dtype, bytes_of(type(result))});
  const isa::Clobber clobber{{at(result), bytes_of(type(result))}};
  emit_.append(device::Issue{.core = isa::CoreKind::Vector, .instruction = clobber, .call = std::move(call)});
}

}  // namespace ascsim::lower
