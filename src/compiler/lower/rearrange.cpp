#include "base/integer.h"
#include "compiler/lower/lowering.h"
#include "compiler/lower/scratch.h"

namespace ascsim::lower {
namespace {

/// Loops over the first `axes` axes of a shape, with the offset of each position under two sets of strides.
void for_each_position(Emitter& emit, const ir::Shape& shape, size_t axes, const ir::Shape& source_strides,
                       FunctionRef<void(Expr target, Expr source)> body, size_t axis = 0, Expr target = 0,
                       Expr source = 0) {
  if (axis == axes) return body(target, source);
  emit.for_each(shape[axis], 1, [&](Expr i) {
    for_each_position(emit, shape, axes, source_strides, body, axis + 1, target + i * strides_of(shape)[axis],
                      source + i * source_strides[axis]);
  });
}

}  // namespace

/// Only the scalar unit can move data that is not aligned to 32 bytes. An aligned move also overwrites the rest of its
/// last block.
void Lowering::move_elements(int target, Expr target_first, int source, Expr source_first, int64_t count) {
  const Dtype dtype = program_.buffers[source].dtype;
  const int64_t width = byte_width(dtype), block = isa::block_elements(dtype);
  if (emit_.is_multiple(target_first, block) && emit_.is_multiple(source_first, block)) {
    return emit_.vector(isa::Copy{.dst = at(target, target_first * width),
                                  .src = at(source, source_first * width),
                                  .dtype = dtype,
                                  .burst_blocks = ceil_div(count, block)});
  }
  emit_.for_each(count, 1, [&](Expr i) {
    write(at(target, (target_first + i) * width), read(at(source, (source_first + i) * width), dtype));
  });
}

/// Runs `body` on equal slices of an operation's operand and result, through aligned copies if necessary.
void Lowering::for_each_slice(const Op& op, int64_t slices, FunctionRef<void(isa::Address, isa::Address)> body) {
  const Value from = op.operands[0], to = op.results[0];
  const Dtype dtype = type(to).dtype;
  const int64_t width = byte_width(dtype), from_size = type(from).size() / slices, to_size = type(to).size() / slices;
  const auto staging = [&](int64_t size) {
    const bool is_aligned = slices == 1 || size % isa::block_elements(dtype) == 0;
    return is_aligned ? -1 : add_buffer("slice", {dtype, {size}, Memory::UB});
  };
  const int staged_from = staging(from_size), staged_to = staging(to_size);
  emit_.for_each(slices, 1, [&](Expr i) {
    if (staged_from >= 0) move_elements(staged_from, 0, buffer(from), i * from_size, from_size);
    body(staged_to >= 0 ? at(staged_to) : at(to, i * (to_size * width)),
         staged_from >= 0 ? at(staged_from) : at(from, i * (from_size * width)));
    if (staged_to >= 0) move_elements(buffer(to), i * to_size, staged_to, 0, to_size);
  });
}

void Lowering::copy_window(const Op& op, std::span<const Expr> offsets) {
  const Value from = op.operands[0], to = op.results[0];
  const ir::Type &source = type(from), &target = type(to);
  const ir::Shape strides = strides_of(source.shape);
  Expr origin = 0;
  for (size_t axis = 0; axis < offsets.size(); ++axis) origin = origin + offsets[axis] * strides[axis];
  // The axes after the last one that is cut are contiguous on both sides.
  size_t cut = target.shape.size() - 1;
  while (cut > 0 && target.shape[cut] == source.shape[cut]) --cut;
  const int64_t bits = bit_width(target.dtype),
                run_blocks = ceil_div(target.shape[cut] * strides[cut] * bits, 8 * isa::kBlockBytes);
  for_each_position(emit_, target.shape, cut, strides, [&](Expr target_first, Expr source_first) {
    emit_.vector(isa::Copy{.dst = at(to, target_first * (bits / 8)),
                           .src = at(from, (origin + source_first) * (bits / 8)),
                           .dtype = bits < 8 ? Dtype::U8 : target.dtype,
                           .burst_blocks = run_blocks});
  });
}

/// The result has its source's buffer.
void Lowering::on(const ir::Reshape& /*action*/, const Op& /*op*/) {}

void Lowering::on(const ir::Broadcast& action, const Op& op) {
  const ir::Span span = action.span;
  const Dtype dtype = same_width_dtype(type(op.results[0]).dtype, isa::Broadcast::dtypes(), "broadcast");
  const bool takes_any_shape = has(arch(), cap::kBroadcastOfAnyAxis);
  if (!takes_any_shape && span.inner > 1 && span.inner % isa::block_elements(dtype) != 0) {
    // A2 repeats only rows of whole blocks.
    return emit_.for_each(span.outer * span.length, 1, [&](Expr row) {
      move_elements(buffer(op.results[0]), row * span.inner, buffer(op.operands[0]), row / span.length * span.inner,
                    span.inner);
    });
  }
  const int64_t slices = !takes_any_shape && span.inner > 1 ? span.outer : 1;
  for_each_slice(op, slices, [&](isa::Address dst, isa::Address src) {
    isa::Broadcast routine{dtype, dst, src, span.outer / slices, span.length, span.inner};
    routine.scratch = scratch(scratch_bytes(arch(), routine));
    emit_.vector(routine);
  });
}

/// Gathers each row of the result with one list of offsets.
void Lowering::on(const ir::Transpose& action, const Op& op) {
  const Value from = op.operands[0], to = op.results[0];
  const ir::Type& result = type(to);
  const Dtype dtype = same_width_dtype(result.dtype, isa::Gather::dtypes(), "transpose in UB");
  const ir::Shape strides = ir::permuted(strides_of(type(from).shape), action.axes);
  const int64_t width = byte_width(dtype), columns = result.shape.back();
  // The 950 gathers narrow elements by 16-bit indices, so there a row may take several pieces.
  const int64_t in_reach =
      has(arch(), cap::kGatherBy16BitIndices) && width <= 2 ? UINT16_MAX / strides.back() + 1 : columns;
  const int64_t piece = in_reach >= columns ? columns : in_reach - in_reach % isa::block_elements(dtype);
  const auto for_each_row = [&](FunctionRef<void(Expr, Expr)> body) {
    for_each_position(emit_, result.shape, result.shape.size() - 1, strides, body);
  };
  if (piece == 0) {
    return for_each_row([&](Expr target_first, Expr source_first) {
      emit_.for_each(columns, 1, [&](Expr i) {
        write(at(to, (target_first + i) * width), read(at(from, (source_first + i * strides.back()) * width), dtype));
      });
    });
  }
  const isa::Address offsets = at(add_buffer("offsets", {Dtype::I32, {piece}, Memory::UB}));
  emit_.vector(isa::Iota{.dtype = Dtype::I32, .dst = {offsets}, .lanes = {piece}});
  emit_.vector(isa::Elementwise{.op = VectorOp::Mul,
                                .dtype = Dtype::I32,
                                .dst = {offsets},
                                .src0 = {offsets},
                                .lanes = {piece},
                                .scalar_side = ScalarSide::Right,
                                .scalar = strides.back() * width});
  for_each_row([&](Expr target_first, Expr source_first) {
    emit_.for_each(columns, piece, [&](Expr column) {
      emit_.vector(isa::Gather{.dtype = dtype,
                               .dst = {at(to, (target_first + column) * width)},
                               .src = at(from),
                               .offsets = offsets,
                               .lanes = {min(columns - column, piece).field()},
                               .base = ((source_first + column * strides.back()) * width).field(),
                               .src_bytes = result.size() * width});
    });
  });
}

void Lowering::on(const ir::Reindex& /*action*/, const Op& op) {
  const ir::Type& source = type(op.operands[0]);
  emit_.vector(isa::Gather{.dtype = same_width_dtype(source.dtype, isa::Gather::dtypes(), "reindex"),
                           .dst = {at(op.results[0])},
                           .src = at(op.operands[0]),
                           .offsets = at(op.operands[1]),
                           .lanes = {type(op.results[0]).size()},
                           .src_bytes = source.size() * byte_width(source.dtype)});
}

void Lowering::on(const ir::Concat& /*action*/, const Op& op) {
  int64_t filled = 0;
  for (const Value part : op.operands) {
    move_elements(buffer(op.results[0]), filled, buffer(part), 0, type(part).size());
    filled += type(part).size();
  }
}

}  // namespace ascsim::lower
