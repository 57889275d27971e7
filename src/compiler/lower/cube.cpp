#include <algorithm>

#include "base/integer.h"
#include "compiler/lower/lowering.h"

namespace ascsim::lower {
namespace {

using isa::kBlockBytes;
using isa::kFractalBytes;
using isa::kFractalRows;

/// The values that operations inside the region's loops and branches use.
std::set<Value> used_inside_control(const ir::Region& region) {
  std::set<Value> used;
  for (const Op& op : region.ops) {
    for (const ir::Region& inner : op.regions) {
      walk(inner, [&](const Op& user) { used.insert(user.operands.begin(), user.operands.end()); });
    }
  }
  return used;
}

}  // namespace

void Lowering::fill_cube(int buffer, Bits value) {
  const device::Buffer& tile = program_.buffers[buffer];
  const int64_t unit = tile.memory == Memory::L1 ? kBlockBytes : kFractalBytes;
  const int64_t bytes = bytes_of({tile.dtype, tile.shape, tile.memory});
  // There is no fill of bytes, and they are only ever cleared.
  emit_.cube(isa::Fill{.dst = at(buffer),
                       .dtype = byte_width(tile.dtype) == 1 ? Dtype::I16 : tile.dtype,
                       .units = bytes / unit,
                       .value = value});
}

/// Whatever lies outside the tensor becomes 0, so that a ragged K adds nothing to a product.
void Lowering::load_l1(const Transfer& transfer, Value tile) {
  const TransferAxis rows = transfer.axes.size() == 2 ? transfer.axes[0] : TransferAxis{1, 1, 1};
  const Expr columns = transfer.axes.back().count;
  const auto copy = [&](Expr first_row, Expr count, Expr pitch) {
    if (count.is(0) || columns.is(0)) return;
    emit_.cube(isa::CopyNdToNz{.dst = at(tile, first_row * kBlockBytes),
                               .src = global(transfer, first_row * rows.tensor_stride),
                               .dtype = transfer.dtype,
                               .rows = count.field(),
                               .columns = columns.field(),
                               .src_pitch = pitch.field(),
                               .dst_group_blocks = padded_rows(transfer.dtype, type(tile).shape)});
  };
  // Rows that are further apart than A2's pitch field allows are copied one by one.
  const Expr pitch = emit_.describe(transfer.may_overlap ? rows.tensor_stride : max(rows.tensor_stride, 1), "pitch"),
             longest = isa::CopyNdToNz::kMaxPitch[arch()];
  const Expr is_wide =
      longest.field() < INT32_MAX ? emit_.describe(longest < pitch, "is_wide") : Expr(nullptr, 0, Dtype::I1);
  const auto at_the_edge = [&] {
    fill_cube(buffer(tile), 0);
    if (is_wide.is(0)) return copy(0, rows.count, pitch);
    const Expr batch = emit_.describe(max(rows.count * (1 - is_wide), 1), "batch");
    emit_.for_each(rows.count, batch, [&](Expr row) { copy(row, batch, min(pitch, longest)); });
  };
  // Each arm has its own copy, so that only the arm with the fill needs a barrier.
  emit_.branch(transfer.is_partial(emit_) | is_wide, at_the_edge, [&] { copy(0, rows.extent, pitch); });
}

/// `window` is in the source's orientation. L0A has the layout of the chip; L0B is always NZ of B's transpose.
void Lowering::load_l0(int target, int source, const ir::Shape& window, Expr row, Expr column, bool transpose) {
  const Dtype dtype = program_.buffers[source].dtype;
  const ir::Shape whole = program_.buffers[source].shape;
  const bool is_left = program_.buffers[target].memory == Memory::L0A;
  const bool swaps_axes = transpose == is_left;
  const int64_t c0 = isa::block_elements(dtype), source_rows = padded_rows(dtype, whole);
  const bool swaps_bytes = swaps_axes && byte_width(dtype) == 1;
  const int64_t bands = round_up(window[0], swaps_bytes ? c0 : kFractalRows) / kFractalRows;
  // float32 is transposed in squares of 16. On A2 its K is always laid out in groups of 16.
  const bool in_groups_of_16 = has(arch(), cap::kLoad2dV2) ? swaps_axes : is_left && !transpose;
  const int64_t groups = round_up(window[1], in_groups_of_16 ? std::max(kFractalRows, c0) : c0) / c0;
  const isa::Address dst = at(target), src = at(source, row * kBlockBytes + column * (source_rows * byte_width(dtype)));

  // Whole fractals are read, so the last ones may reach past the tile.
  const int64_t last_row = row.is_known() ? row.field() : whole[0] - window[0];
  const int64_t last_group = (column.is_known() ? column.field() : whole[1] - window[1]) / c0 + groups - 1;
  reserve(source, (last_group * source_rows + last_row + bands * kFractalRows) * kBlockBytes);

  if (swaps_bytes) {
    transpose_bytes(target, source, window, Expr(&emit_, src.offset, Dtype::I64));
  } else if (has(arch(), cap::kLoad2dV2)) {
    emit_.cube(isa::Load2dV2{.dst = dst,
                             .src = src,
                             .dtype = dtype,
                             .m_step = bands,
                             .k_step = groups,
                             .src_stride = source_rows / kFractalRows,
                             .dst_stride = swaps_axes ? ceil_div(window[1], kFractalRows) : bands,
                             .transpose = swaps_axes});
  } else if (is_left || swaps_axes) {
    emit_.cube(isa::Load3d{.dst = dst,
                           .src = src,
                           .dtype = dtype,
                           .width = source_rows,
                           .channels = groups * c0,
                           .m_extent = bands * kFractalRows,
                           .k_extent = groups * c0,
                           .transpose = transpose});
  } else if (bands * kFractalRows == source_rows) {
    emit_.cube(isa::Load2d{.dst = dst, .src = src, .dtype = dtype, .repeats = bands * groups, .src_stride = 1});
  } else {
    emit_.for_each(bands, 1, [&](Expr band) {
      const Expr skip = band * kFractalBytes;
      emit_.cube(isa::Load2d{.dst = at(target, skip),
                             .src = at(source, Expr(&emit_, src.offset, Dtype::I64) + skip),
                             .dtype = dtype,
                             .repeats = groups,
                             .src_stride = source_rows / kFractalRows,
                             .dst_gap = bands - 1});
    });
  }
}

/// Bytes are transposed in squares of 32, each of which gives two bands. If the result has an odd number of bands, each
/// group of K spills one fractal into the next group, which must then be loaded after it.
void Lowering::transpose_bytes(int target, int source, const ir::Shape& window, Expr start) {
  constexpr int64_t kSide = isa::block_elements(Dtype::I8);
  const int64_t source_rows = padded_rows(Dtype::I8, program_.buffers[source].shape);
  const int64_t depth = ceil_div(window[0], kSide), squares = ceil_div(window[1], kSide);
  const int64_t bands = ceil_div(window[1], kFractalRows);
  const bool is_zz = program_.buffers[target].memory == Memory::L0A && !has(arch(), cap::kNzInL0a);
  const bool spills = !is_zz && bands % 2 != 0, has_v2 = has(arch(), cap::kLoad2dV2);
  const int64_t at_once = has_v2 && !spills ? depth : 1;
  const auto load = [&](Expr group) {
    const isa::Address dst = at(target, group * ((is_zz ? 1 : bands) * kFractalBytes));
    const isa::Address src = at(source, start + group * (kSide * kBlockBytes));
    if (has_v2) {
      return emit_.cube(isa::Load2dV2{.dst = dst,
                                      .src = src,
                                      .dtype = program_.buffers[source].dtype,
                                      .m_step = 2 * at_once,
                                      .k_step = squares,
                                      .src_stride = source_rows / kFractalRows,
                                      .dst_stride = 2 * squares,
                                      .transpose = true});
    }
    emit_.cube(isa::LoadTransposed{.dst = dst,
                                   .src = src,
                                   .dtype = Dtype::I8,
                                   .repeats = squares,
                                   .src_stride = source_rows / kSide,
                                   .dst_gap = is_zz ? 2 * depth - 1 : 1,
                                   .dst_fractal_gap = is_zz ? depth - 1 : 0});
  };
  emit_.for_each(depth, at_once, load, spills);
}

/// No instruction clears L0C: the first product starts from zero or from the bias instead.
void Lowering::on(const ir::ZerosAcc& /*action*/, const Op& op) {
  const Value accumulator = op.results[0];
  emit_.append(device::Declare{buffer(accumulator)});
  const Expr fresh = emit_.constant(1, Dtype::I1);
  const auto [used, is_new] = used_inside_control_.try_emplace(region_);
  if (is_new) used->second = used_inside_control(*region_);
  const bool is_tracked = used->second.contains(accumulator);
  accumulators_[accumulator] = {is_tracked ? emit_.variable(fresh, "is_first") : fresh,
                                op.operands.empty() ? std::nullopt : std::optional(at(op.operands[0]))};
}

void Lowering::multiply(Value accumulator, int a, int b, int64_t k, bool hf32) {
  Accumulator& state = accumulators_.at(accumulator);
  const ir::Shape& shape = type(accumulator).shape;
  const Dtype dtype = program_.buffers[a].dtype;
  const bool can_disable_gemv = has(arch(), cap::kDisableGemv);
  // With m = 1 the cube treats A as a vector. A2 cannot disable that, so it computes one extra row.
  isa::Mmad mmad{.c = at(accumulator),
                 .a = at(a),
                 .b = at(b),
                 .dtype = dtype,
                 .m = can_disable_gemv ? shape[0] : std::max<int64_t>(shape[0], 2),
                 .n = shape[1],
                 .k = k,
                 .start_from_zero = 0,
                 .k_aligned_to_16 = has(arch(), cap::kKAlignedTo16) && dtype == Dtype::F32,
                 .disable_gemv = can_disable_gemv,
                 .hf32 = hf32};
  if (program_.buffers[b].dtype != dtype) mmad.b_dtype = program_.buffers[b].dtype;
  if (!emit_.is_open(state.written_in_scope)) {
    (state.bias ? mmad.start_from_bias : mmad.start_from_zero) = state.is_fresh.field();
    if (state.bias) mmad.bias = *state.bias;
    emit_.cube(mmad);
    if (!state.is_fresh.is_known()) emit_.assign(state.is_fresh, 0);
    state.written_in_scope = emit_.certain_scope();
  } else {
    emit_.cube(mmad);
  }
}

void Lowering::on(const ir::MatmulAcc& action, const Op& op) {
  multiply(op.operands[0], buffer(op.operands[1]), buffer(op.operands[2]), type(op.operands[1]).shape[1], action.hf32);
}

void Lowering::on(const ir::Quantize& /*action*/, const Op& /*op*/) {
  throw InternalError("a scale was not folded into its copy");
}

/// The source half of the fixpipe of a copy or store. An accumulator that may have had no product gets one of zeros
/// first.
isa::Fixpipe Lowering::fixpipe_from(const Op& op, Expr row, Expr column) {
  const Value accumulator = op.operands[0];
  const ir::Shape& shape = type(accumulator).shape;
  const Dtype dtype = type(accumulator).dtype, narrow = is_float(dtype) ? Dtype::F16 : Dtype::I8;
  if (Accumulator& state = accumulators_.at(accumulator); !emit_.is_open(state.written_in_scope)) {
    device::Branch branch{.condition = state.is_fresh.field(), .is_fenced = true};
    branch.if_true = emit_.block(false, [&] {
      const auto fence = [&] { emit_.cube(isa::Barrier{}); };
      const int a = add_buffer("zeros", {narrow, {shape[0], 1}, Memory::L0A});
      const int b = add_buffer("zeros", {narrow, {1, shape[1]}, Memory::L0B});
      const int zeros = add_buffer("zeros", {narrow, {std::max(shape[0], shape[1]), 1}, Memory::L1});
      fence();
      fill_cube(zeros, 0);
      fence();
      load_l0(a, zeros, {shape[0], 1}, 0, 0, false);
      load_l0(b, zeros, {shape[1], 1}, 0, 0, true);
      fence();
      multiply(accumulator, a, b, 1, false);
      fence();
    });
    emit_.append(std::move(branch));
    state.written_in_scope = emit_.certain_scope();
  }
  const int64_t rows = padded_rows(dtype, shape);
  isa::Fixpipe fixpipe{.src = at(accumulator, (column * rows + row * kFractalRows) * byte_width(dtype)),
                       .src_dtype = dtype,
                       .src_stride = rows};
  if (op.operands.size() == 1) return fixpipe;
  if (const Value scale = op.operands[1]; type(scale).is_tile()) {
    fixpipe.scaling = isa::Scaling::PerColumn;
    fixpipe.scales = at(scale, column * byte_width(Dtype::U64));
  } else {
    fixpipe.scaling = isa::Scaling::Scalar;
    fixpipe.scale = emit_.describe(scalar(scale), "scale_word").field();
  }
  return fixpipe;
}

void Lowering::store_accumulator(const Transfer& transfer, const ir::Store& action, const Op& op) {
  isa::Fixpipe fixpipe = fixpipe_from(op, 0, 0);
  if (transfer.axes[0].count.is(0) || transfer.axes[1].count.is(0)) return;
  fixpipe.dst = global(transfer);
  fixpipe.dst_dtype = transfer.dtype;
  fixpipe.m = transfer.axes[0].count.field();
  fixpipe.n = transfer.axes[1].count.field();
  fixpipe.dst_stride = max(transfer.axes[0].tensor_stride, 1).field();
  fixpipe.relu = action.relu;
  fixpipe.atomic = action.atomic;
  emit_.cube(fixpipe);
}

void Lowering::copy_from_l1(const ir::Copy& action, const Op& op, Expr row, Expr column) {
  const Value from = op.operands[0], to = op.results[0];
  const ir::Type &source = type(from), &target = type(to);
  const int64_t width = byte_width(target.dtype), columns = target.shape.back();
  if (target.location == Memory::BT) {
    // Every chip moves a bias in steps of 64 bytes, although the 950 counts in units of 32.
    const int64_t unit = isa::LoadBias::unit_bytes(arch());
    const int64_t units = round_up(columns * width, 64) / unit;
    reserve(buffer(from), (column.is(0) ? 0 : (source.size() - columns) * width) + units * unit);
    emit_.cube(
        isa::LoadBias{.dst = at(to), .src = at(from, column * width), .src_dtype = target.dtype, .burst_units = units});
  } else {
    const ir::Shape window = action.transpose ? ir::permuted(target.shape, {1, 0}) : target.shape;
    load_l0(buffer(to), buffer(from), window, row, column, action.transpose);
  }
}

}  // namespace ascsim::lower
