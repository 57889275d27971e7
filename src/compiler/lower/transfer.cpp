#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "compiler/lower/lowering.h"

namespace ascsim::lower {
namespace {

/// Elements from `count` to the end of its 32-byte block.
Expr to_block_end(Expr count, Dtype dtype) { return (0 - count) & (isa::block_elements(dtype) - 1); }

/// Copies can pad 8-byte elements only with zeros.
bool copy_can_pad(Expr value) { return byte_width(value.dtype()) < 8 || value.is(0); }

/// Drops the axes of extent 1. If one of them is past its edge, nothing is copied.
void squeeze(Transfer& transfer) {
  Expr is_inside = 1;
  for (const TransferAxis& axis : transfer.axes) {
    if (axis.extent == 1) is_inside = is_inside * axis.count;
  }
  std::erase_if(transfer.axes, [](const TransferAxis& axis) { return axis.extent == 1; });
  transfer.axes[0].count = transfer.axes[0].count * is_inside;
}

}  // namespace

Expr Transfer::is_partial(Emitter& emit) const {
  Expr partial(nullptr, 0, Dtype::I1);
  for (const TransferAxis& axis : axes) partial = partial | emit.describe(axis.count < axis.extent, "is_short");
  return emit.describe(partial, "is_ragged");
}

isa::Address Lowering::global(int parameter, Expr element) const {
  return {.offset = (element * byte_width(kernel_.parameters[parameter].dtype)).field(), .buffer = parameter};
}

isa::Address Lowering::global(const Transfer& transfer, Expr skip) const {
  isa::Address address = global(transfer.parameter, transfer.origin + skip);
  address.bypasses_l2 = transfer.bypasses_l2;
  return address;
}

/// The tile covers the tensor's last axes. It counts as one element long in the others, and is clipped there too.
Transfer Lowering::locate(const ir::Window& window, const ir::Shape& tile) {
  Transfer transfer{window.parameter, kernel_.parameters[window.parameter].dtype, scalar(window.base)};
  const ir::Shape tile_strides = strides_of(tile);
  const auto rank = std::ssize(window.tensor_shape), tile_rank = std::ssize(tile);
  transfer.axes.resize(tile_rank);
  transfer.bypasses_l2 = window.bypasses_l2;
  transfer.may_overlap = !window.strides.empty();
  const std::string stem = kernel_.parameters[window.parameter].stem();
  Expr stride = 1;
  for (int64_t back = 1; back <= std::max(rank, tile_rank); ++back) {
    const Expr size = back <= rank ? scalar(window.tensor_shape[rank - back]) : 1;
    if (back <= std::ssize(window.strides)) stride = scalar(window.strides[rank - back]);
    const bool has_offset = back <= rank && rank - back < std::ssize(window.offsets);
    const Expr offset = has_offset ? scalar(window.offsets[rank - back]) : 0;
    Expr room = emit_.compute(ir::ScalarOp::Sub, Dtype::I64, size, offset);
    if (const int64_t axis = tile_rank - back; axis >= 0) {
      if (!window.real_shape.empty()) room = min(room, scalar(window.real_shape[axis]));
      const std::string_view unit = tile_rank == 1 || back > 2 ? "_count" : back == 1 ? "_columns" : "_rows";
      const Expr count = emit_.describe(min(max(room, 0), tile[axis]), cat(stem, unit));
      transfer.axes[axis] = {count, tile[axis], emit_.describe(stride, stem + "_stride"), tile_strides[axis]};
    } else if (tile_rank > 0) {
      transfer.axes[0].count = transfer.axes[0].count * min(max(room, 0), 1);
    }
    transfer.origin = transfer.origin + emit_.compute(ir::ScalarOp::Mul, Dtype::I64, offset, stride);
    stride = emit_.compute(ir::ScalarOp::Mul, Dtype::I64, stride, size);
  }
  emit_.describe(transfer.origin, stem + "_offset");
  emit_.describe(scalar(window.base), stem + "_start");
  return transfer;
}

/// The vendor's compiler clips only the far edges, so a negative index would reach other elements.
Transfer Lowering::locate_copy(const ir::Window& window, const ir::Shape& tile) {
  Transfer transfer = locate(window, tile);
  std::vector<Field> counts;
  counts.reserve(transfer.axes.size());
  for (const TransferAxis& axis : transfer.axes) counts.push_back(axis.count.field());
  for (size_t axis = 0; axis < window.offsets.size(); ++axis) {
    const Field index = scalar(window.offsets[axis]).field();
    emit_.require_in_range(
        {.value = index,
         .code = "gm-out-of-bounds",
         .message = {"a copy starts at the negative index ", device::Number{index, Dtype::I64},
                     cat(" in dimension ", axis, " of `", kernel_.parameters[window.parameter].name, '`')},
         .hint = "a copy is clipped only at the far edges: start it at 0 or above, or guard it with an `if`",
         .counts = counts});
    if (!is_loaded_[window.offsets[axis].id]) continue;
    const Field size = scalar(window.tensor_shape[axis]).field();
    std::vector<Field> wanted(window.real_shape.size());
    std::ranges::transform(window.real_shape, wanted.begin(), [&](Value count) { return scalar(count).field(); });
    emit_.require_in_range(
        {.value = index,
         .code = "suspect-call",
         .message = {"this copy moves nothing: its index ", device::Number{index, Dtype::I64},
                     cat(" in dimension ", axis, " of `", kernel_.parameters[window.parameter].name,
                         "` was read from memory, and is outside the size of "),
                     device::Number{size, Dtype::I64}},
         .hint = "check the table that holds the index; if it marks an entry to skip, test for that with an `if`",
         .bound = size,
         .counts = wanted,
         .only_warns = true});
  }
  return transfer;
}

/// Issues the copies of a transfer whose last axis is dense on both sides. `issue` is given each as a load with no
/// padding, and the elements in each of its rows.
void Lowering::copy_rows(const Transfer& transfer, int buffer, Expr tile_origin,
                         FunctionRef<void(isa::CopyPad, Expr)> issue) {
  const int64_t width = byte_width(transfer.dtype);
  const Expr columns = transfer.axes.back().count;
  const TransferAxis rows = transfer.axes.size() > 1 ? transfer.axes.rbegin()[1] : TransferAxis{1, 1, 0};
  const auto in_parts = [&](int64_t step) {
    const TransferAxis& outer = transfer.axes[0];
    emit_.for_each(outer.count, step, [&](Expr i) {
      Transfer part = transfer;
      part.origin = transfer.origin + i * outer.tensor_stride;
      part.axes[0].count = min(outer.count - i, step);
      part.axes[0].extent = step;
      if (step == 1) part.axes.erase(part.axes.begin());
      copy_rows(part, buffer, tile_origin + i * outer.tile_stride, issue);
    });
  };
  if (transfer.axes.size() > 2) return in_parts(1);
  if (rows.extent > isa::kMaxBursts) return in_parts(isa::kMaxBursts);
  if (transfer.may_overlap && rows.extent > 1) {
    // The gap between the rows of one copy cannot be negative.
    Transfer apart = transfer;
    apart.may_overlap = false;
    return emit_.branch(
        emit_.describe(rows.tensor_stride < columns, "rows_overlap"), [&] { in_parts(1); },
        [&] { copy_rows(apart, buffer, tile_origin, issue); });
  }
  if (columns.is(0) || rows.count.is(0)) return;
  isa::CopyPad copy{.dst = at(buffer, tile_origin * width),
                    .src = global(transfer),
                    .dtype = transfer.dtype,
                    .bursts = rows.count.field(),
                    .burst_bytes = emit_.describe(columns * width, "bytes").field()};
  if (rows.extent > 1) {
    copy.src_gap = emit_.describe((rows.tensor_stride - columns) * width, "gm_gap").field();
    copy.dst_gap = emit_.describe((rows.tile_stride - columns) / isa::block_elements(transfer.dtype), "ub_gap").field();
  }
  issue(copy, columns);
}

void Lowering::load_rows(const Transfer& transfer, int buffer, Expr tile_origin, Expr pad) {
  copy_rows(transfer, buffer, tile_origin, [&](isa::CopyPad copy, Expr columns) {
    copy.right_pad = emit_.describe(to_block_end(columns, transfer.dtype), "to_block_end").field();
    copy.has_pad_value = true;
    copy.pad_value = copy_can_pad(pad) ? pad.field() : 0;
    emit_.vector(copy);
  });
}

void Lowering::store_rows(const Transfer& transfer, int buffer, Expr tile_origin, isa::Atomic atomic) {
  copy_rows(transfer, buffer, tile_origin, [&](isa::CopyPad copy, Expr /*columns*/) {
    std::swap(copy.dst, copy.src);
    std::swap(copy.dst_gap, copy.src_gap);
    copy.atomic = atomic;
    emit_.vector(copy);
  });
}

void Lowering::load_elements(const Transfer& transfer, int buffer, Expr pad) {
  isa::CopyNd copy{.dst = at(buffer),
                   .src = global(transfer),
                   .dtype = transfer.dtype,
                   .rank = static_cast<int>(transfer.axes.size()),
                   .pad_value = copy_can_pad(pad) ? pad.field() : 0};
  Expr least = 1;
  for (int loop = 0; loop < copy.rank; ++loop) {
    const TransferAxis& axis = transfer.axes.rbegin()[loop];
    copy.loops[loop] = {
        .size = axis.count.field(), .src_stride = axis.tensor_stride.field(), .dst_stride = axis.tile_stride};
    least = min(least, axis.count);
  }
  copy.loops[0].right_pad = to_block_end(transfer.axes.back().count, transfer.dtype).field();
  emit_.when(0 < least, [&] { emit_.vector(copy); });
}

/// Fills what the load left out of the sub-tile at `origin`. The load itself pads each row to the end of its block.
void Lowering::pad(const Padding& padding, size_t axis, Expr origin) {
  const Transfer& transfer = padding.transfer;
  const TransferAxis& here = transfer.axes[axis];
  const int64_t width = byte_width(transfer.dtype);
  const Expr value = padding.value.value_or(emit_.constant(0, transfer.dtype));
  Expr filled = here.count;
  if (axis + 1 == transfer.axes.size()) {
    const Expr rest = to_block_end(here.count, transfer.dtype);
    if (!copy_can_pad(value)) {
      emit_.for_each(rest, 1, [&](Expr i) { write(at(padding.buffer, (origin + here.count + i) * width), value); });
    }
    filled = emit_.describe(filled + rest, "filled");
  } else {
    Transfer inner = transfer;
    inner.axes.erase(inner.axes.begin(), inner.axes.begin() + axis + 1);
    emit_.when(inner.is_partial(emit_), [&] {
      emit_.for_each(here.count, 1, [&](Expr i) { pad(padding, axis + 1, origin + i * here.tile_stride); });
    });
  }
  emit_.when(emit_.describe(filled < here.extent, "has_rest"), [&] {
    fill(at(padding.buffer, (origin + filled * here.tile_stride) * width), (here.extent - filled) * here.tile_stride,
         value, !padding.value);
  });
}

void Lowering::finish_padding() {
  const std::vector<Padding> paddings = std::exchange(paddings_, {});
  Expr any(nullptr, 0, Dtype::I1);
  for (const Padding& padding : paddings) any = any | padding.transfer.is_partial(emit_);
  emit_.when(emit_.describe(any, "is_ragged"), [&] {
    for (const Padding& padding : paddings) {
      emit_.move_to(padding.where);
      emit_.as_tile_load(padding.tile_load, [&] { pad(padding, 0, 0); });
    }
  });
  for (const Value tile : std::exchange(loaded_, {})) capture(tile);
}

void Lowering::on(const ir::Load& action, const Op& op) {
  const Value tile = op.results[0];
  const ir::Shape& shape = type(tile).shape;
  ir::Shape in_tensor = shape;
  for (size_t axis = 0; axis < action.transpose.size(); ++axis) in_tensor[action.transpose[axis]] = shape[axis];
  Transfer transfer = locate_copy(action.window, action.unsqueezed.empty() ? in_tensor : action.unsqueezed);
  if (!action.unsqueezed.empty()) squeeze(transfer);
  if (type(tile).location == Memory::L1) return load_l1(transfer, tile);

  const std::vector<TransferAxis> axes = transfer.axes;
  for (size_t axis = 0; axis < action.transpose.size(); ++axis) {
    transfer.axes[axis] = axes[action.transpose[axis]];
    transfer.axes[axis].tile_stride = strides_of(shape)[axis];
  }
  const Expr value = op.operands.empty() ? emit_.constant(0, transfer.dtype) : scalar(op.operands[0]);
  emit_.as_tile_load(++tile_loads_, [&] {
    if (action.transpose.empty() || action.transpose.back() == std::ssize(shape) - 1) {
      load_rows(transfer, buffer(tile), 0, value);
    } else {
      load_elements(transfer, buffer(tile), value);
    }
  });
  paddings_.push_back(
      {buffer(tile), transfer, op.operands.empty() ? std::nullopt : std::optional(value), op.where, tile_loads_});
}

void Lowering::on(const ir::Store& action, const Op& op) {
  const Value tile = op.operands[0];
  const ir::Shape& shape = type(tile).shape;
  Transfer transfer =
      locate_copy(action.window, action.transpose.empty() ? shape : ir::permuted(shape, action.transpose));
  if (type(tile).location == Memory::L0C) return store_accumulator(transfer, action, op);
  for (size_t axis = 0; axis < action.transpose.size(); ++axis) {
    transfer.axes[axis].tile_stride = strides_of(shape)[action.transpose[axis]];
  }
  store_rows(transfer, buffer(tile), 0, action.atomic);
}

/// Calls `move` with the tensor's side of each valid entry, and the entry's first element in the tile.
void Lowering::for_each_index(const ir::Indexed& action, const Op& op, const ir::Shape& tile, bool in_order,
                              FunctionRef<void(const Transfer&, Expr)> move) {
  const ir::Type& indices = type(op.operands[0]);
  const size_t dim = action.window.offsets.size() - 1;
  Transfer entry = locate_copy(action.window, tile);
  const TransferAxis chosen = entry.axes[0];
  entry.axes.erase(entry.axes.begin());
  // The count is 0 if an offset before `dim` is past the tensor's edge.
  const Expr limit =
      (scalar(action.window.tensor_shape[dim]) - scalar(action.window.offsets[dim])) * min(chosen.count, 1);
  const Expr i = emit_.loop_index(Dtype::I64, 0, 1);
  device::Loop loop{.index = i.field(),
                    .stop = min(scalar(action.count), indices.size()).field(),
                    .gm_barrier = in_order,
                    .iterations_are_disjoint = !in_order};
  loop.body = emit_.block(false, [&] {
    const Expr index = emit_.describe(read(at(op.operands[0], i * byte_width(indices.dtype)), indices.dtype), "index");
    if (!action.check_bounds) {
      emit_.require_in_range({.value = index.field(),
                              .code = "gm-out-of-bounds",
                              .message = {"the index ", device::Number{index.field(), Dtype::I64}, " is outside the ",
                                          device::Number{limit.field(), Dtype::I64},
                                          cat(" entries that `", kernel_.parameters[action.window.parameter].name,
                                              "` has from these offsets")},
                              .hint = "with check_bounds=True, such an index is skipped",
                              .bound = limit.field()});
    }
    emit_.when(action.check_bounds ? (0 <= index) & (index < limit) : 1, [&] {
      entry.origin = entry.origin + index * chosen.tensor_stride;
      move(entry, i * chosen.tile_stride);
    });
  });
  emit_.append(std::move(loop));
}

void Lowering::on(const ir::Gather& action, const Op& op) {
  const Value tile = op.results[0];
  const Expr value = scalar(op.operands[1]);
  fill(at(tile), type(tile).size(), value);
  for_each_index(action, op, type(tile).shape, false, [&](const Transfer& entry, Expr origin) {
    load_rows(entry, buffer(tile), origin, value);
    if (!copy_can_pad(value)) pad({buffer(tile), entry, value}, 0, origin);
  });
}

void Lowering::on(const ir::Scatter& action, const Op& op) {
  const Value tile = op.operands[1];
  for_each_index(action, op, type(tile).shape, true, [&](const Transfer& entry, Expr origin) {
    store_rows(entry, buffer(tile), origin, isa::Atomic::None);
  });
}

}  // namespace ascsim::lower
