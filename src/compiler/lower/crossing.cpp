#include "base/integer.h"
#include "compiler/lower/lowering.h"

// A tile in the workspace is row-major, with rows of whole blocks.
namespace ascsim::lower {
namespace {

int64_t row_blocks(const ir::Type& tile) { return ceil_div(tile.shape.back(), isa::block_elements(tile.dtype)); }
int64_t row_count(const ir::Type& tile) { return tile.size() / tile.shape.back(); }

/// Between row-major tiles whose rows have those numbers of blocks.
isa::Copy copy_of_rows(Dtype dtype, int64_t rows, int64_t blocks, int64_t dst_blocks, int64_t src_blocks) {
  if (blocks == dst_blocks && blocks == src_blocks) return {.dtype = dtype, .burst_blocks = rows * blocks};
  return {.dtype = dtype,
          .bursts = rows,
          .burst_blocks = blocks,
          .src_gap_blocks = src_blocks - blocks,
          .dst_gap_blocks = dst_blocks - blocks};
}

}  // namespace

void Lowering::on_vector_core(std::optional<int> core, Emitter::Body body) {
  core ? emit_.when(equal(sub_block(), *core), body) : body();
}

void Lowering::copy_from_l0c(const ir::Copy& action, const Op& op, Expr row, Expr column) {
  const Value from = op.operands[0], to = op.results[0];
  const ir::Type& target = type(to);
  const int64_t rows = target.shape[0], columns = target.shape[1], c0 = isa::block_elements(target.dtype);
  const auto drain_to = [&](int core) {
    const std::optional<int> axis = action.distribution.axis;
    isa::Fixpipe fixpipe =
        fixpipe_from(op, row + (axis == 0 ? core * rows : 0), column + (axis == 1 ? core * columns : 0));
    fixpipe.dst = at(to);
    fixpipe.dst.sub_block = static_cast<uint8_t>(core);
    fixpipe.dst_dtype = target.dtype;
    fixpipe.m = rows;
    fixpipe.n = columns;
    fixpipe.dst_stride = row_blocks(target) * c0;
    fixpipe.relu = action.relu;
    if (target.location == Memory::L1) {
      fixpipe.layout = isa::MatrixLayout::Nz;
      fixpipe.n = row_blocks(target) * c0;
      fixpipe.dst_stride = padded_rows(target.dtype, target.shape) * c0;
    }
    return fixpipe;
  };
  if (target.location == Memory::L1 && op.operands.size() > 1) {
    // Whole groups are moved, which may reach past the scales, and for int8 past the accumulator.
    const ir::Type& source = type(from);
    const int64_t reach = (source.shape[1] - columns) / isa::kFractalRows * isa::kFractalRows + row_blocks(target) * c0;
    reserve(buffer(from), bytes_of({source.dtype, {source.shape[0], reach}, Memory::L0C}));
    if (type(op.operands[1]).is_tile()) reserve(buffer(op.operands[1]), reach * byte_width(Dtype::U64));
  }
  const int first = action.distribution.core.value_or(0);
  const bool goes_to_both = target.location == Memory::UB && kernel_.vector_cores == 2 && !action.distribution.core;
  if (!goes_to_both) return emit_.cube(drain_to(first));
  const isa::Fixpipe both[] = {drain_to(0), drain_to(1)};
  emit_.as_tile_load(++tile_loads_, [&] {
    for (const isa::Fixpipe& each : both) emit_.cube(each);
  });
}

/// To L1, or to the workspace.
void Lowering::copy_from_ub(const ir::Copy& action, const Op& op, Expr row, Expr column) {
  const Value from = op.operands[0], to = op.results[0];
  const ir::Type &source = type(from), &target = type(to);
  const std::optional<int> axis = action.distribution.axis;
  const int64_t rows = row_count(target) / (axis == 0 ? 2 : 1), blocks = row_blocks(target) / (axis == 1 ? 2 : 1);
  const Expr origin = (row * source.shape.back() + column) * byte_width(target.dtype);
  const Expr first_row = axis == 0 ? sub_block() * rows : 0, first_block = axis == 1 ? sub_block() * blocks : 0;
  on_vector_core(axis ? std::nullopt : std::optional(action.distribution.core.value_or(0)), [&] {
    if (target.location == Memory::GM || target.shape.size() == 1) {
      isa::Copy copy =
          copy_of_rows(target.dtype, rows, blocks, row_blocks(target), rows > 1 ? row_blocks(source) : blocks);
      copy.dst = at(to, (first_row * row_blocks(target) + first_block) * isa::kBlockBytes);
      copy.src = at(from, origin);
      return emit_.vector(copy);
    }
    const int64_t group_bytes = padded_rows(target.dtype, target.shape) * isa::kBlockBytes;
    emit_.for_each(blocks, 1, [&](Expr group) {
      emit_.vector(isa::Copy{.dst = at(to, (first_block + group) * group_bytes + first_row * isa::kBlockBytes),
                             .src = at(from, origin + group * isa::kBlockBytes),
                             .dtype = target.dtype,
                             .bursts = rows,
                             .burst_blocks = 1,
                             .src_gap_blocks = row_blocks(source) - 1});
    });
  });
}

void Lowering::copy_from_workspace(const ir::Copy& action, const Op& op) {
  const Value from = op.operands[0], to = op.results[0];
  const ir::Type &source = type(from), &target = type(to);
  const int64_t rows = row_count(target), blocks = row_blocks(target), pitch = row_blocks(source);
  if (target.location == Memory::L1) {
    return emit_.cube(isa::CopyNdToNz{.dst = at(to),
                                      .src = at(from),
                                      .dtype = target.dtype,
                                      .rows = rows,
                                      .columns = target.shape.back(),
                                      .src_pitch = pitch * isa::block_elements(target.dtype),
                                      .dst_group_blocks = padded_rows(target.dtype, target.shape)});
  }
  const std::optional<int> axis = action.distribution.axis;
  on_vector_core(action.distribution.core, [&] {
    isa::Copy copy = copy_of_rows(target.dtype, rows, blocks, blocks, pitch);
    copy.dst = at(to);
    copy.src = at(from, axis ? sub_block() * ((axis == 0 ? rows * pitch : blocks) * isa::kBlockBytes) : 0);
    emit_.vector(copy);
  });
}

}  // namespace ascsim::lower
