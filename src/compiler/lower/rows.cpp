#include "base/integer.h"
#include "compiler/lower/lowering.h"

namespace ascsim::lower {
namespace {

/// `CumSum` needs 128 bytes of scratch for each column, so longer rows are scanned in pieces.
constexpr int64_t kLongestScan = 512;
constexpr int64_t kScanPiece = 128;

}  // namespace

isa::Scratch Lowering::scratch(int64_t bytes) {
  if (bytes == 0) return {};
  return {at(add_buffer("scratch", {Dtype::U8, {bytes}, Memory::UB})), bytes};
}

isa::NormRows Lowering::norm_rows(Value tile) const {
  const ir::Type& input = type(tile);
  const int64_t columns = input.shape.back(), rows = input.size() / columns;
  if (rows > 1) require_whole_blocks(input, emit_.where());
  return {rows, columns, round_up(columns, isa::block_elements(input.dtype))};
}

void Lowering::on(const ir::Reduce& action, const Op& op) {
  const auto [outer, length, inner] = action.span;
  const Dtype dtype = type(op.results[0]).dtype;
  const bool last_axis = inner == 1;
  const int64_t rows = last_axis ? outer : length, columns = last_axis ? length : inner;
  for_each_slice(op, last_axis ? 1 : outer, [&](isa::Address dst, isa::Address src) {
    emit_.vector(isa::Reduce2d{.op = action.op,
                               .dtype = dtype,
                               .dst = dst,
                               .src = src,
                               .rows = rows,
                               .columns = columns,
                               .last_axis = last_axis,
                               .rows_are_padded = rows == 1 || columns % isa::block_elements(dtype) == 0});
  });
}

void Lowering::on(const ir::ReduceAll& action, const Op& op) {
  const ir::Type& input = type(op.operands[0]);
  const int64_t repeats = ceil_div(input.size(), isa::repeat_elements(input.dtype));
  emit_.vector(isa::ReduceAll{.op = action.op,
                              .dtype = input.dtype,
                              .dst = at(op.results[0]),
                              .src = at(op.operands[0]),
                              .count = input.size(),
                              .scratch = scratch(round_up(2 * repeats * byte_width(input.dtype), isa::kBlockBytes))});
}

/// The sum so far joins each piece's first element, which keeps the order of one long scan.
void Lowering::scan_long_rows(const Op& op, const isa::NormRows& shape) {
  const Dtype dtype = type(op.results[0]).dtype;
  const int64_t width = byte_width(dtype);
  const int piece = add_buffer("piece", {Dtype::F32, {kScanPiece}, Memory::UB});
  const isa::Scratch space = scratch(isa::CumSum::min_scratch_bytes(Dtype::F32, 1, kScanPiece, true));
  emit_.for_each(shape.rows, 1, [&](Expr row) {
    const Expr sum = emit_.variable(emit_.constant(from_double(Dtype::F32, -0.0), Dtype::F32), "sum");
    emit_.for_each(shape.pitch, kScanPiece, [&](Expr column) {
      const Expr count = min(shape.pitch - column, kScanPiece), skip = (row * shape.pitch + column) * width;
      const auto move = [&](Dtype to, isa::Address dst, Dtype from, isa::Address src) {
        if (to == from)
          return emit_.vector(isa::Copy{.dst = dst, .src = src, .dtype = to, .burst_blocks = (count / 8).field()});
        emit_.vector(isa::Cast{.to = to, .from = from, .dst = {dst}, .src = {src}, .lanes = {count.field()}});
      };
      move(Dtype::F32, at(piece), dtype, at(op.operands[0], skip));
      write(at(piece), sum + read(at(piece), Dtype::F32));
      emit_.vector(isa::CumSum{.dtype = Dtype::F32,
                               .dst = at(piece),
                               .src = at(piece),
                               .rows = 1,
                               .columns = count.field(),
                               .scratch = space});
      emit_.assign(sum, read(at(piece, (count - 1) * 4), Dtype::F32));
      move(dtype, at(op.results[0], skip), Dtype::F32, at(piece));
    });
  });
}

void Lowering::on(const ir::CumSum& action, const Op& op) {
  const isa::NormRows shape = norm_rows(op.operands[0]);
  if (action.last_axis && !action.sklansky && shape.pitch > kLongestScan) return scan_long_rows(op, shape);
  const Dtype dtype = type(op.results[0]).dtype;
  emit_.vector(isa::CumSum{
      .dtype = dtype,
      .dst = at(op.results[0]),
      .src = at(op.operands[0]),
      .rows = shape.rows,
      .columns = shape.pitch,
      .last_axis = action.last_axis,
      .sklansky = action.sklansky,
      .scratch = scratch(isa::CumSum::min_scratch_bytes(dtype, shape.rows, shape.pitch, action.last_axis))});
}

void Lowering::on(const ir::Softmax& /*action*/, const Op& op) {
  const Value input = op.operands[0];
  emit_.vector(
      isa::Softmax{.dtype = type(input).dtype, .dst = at(op.results[0]), .src = at(input), .shape = norm_rows(input)});
}

void Lowering::on(const ir::RmsNorm& /*action*/, const Op& op) {
  const Value input = op.operands[0];
  emit_.vector(isa::RmsNorm{.dtype = type(input).dtype,
                            .dst = at(op.results[0]),
                            .src = at(input),
                            .gamma = at(op.operands[1]),
                            .shape = norm_rows(input),
                            .epsilon = scalar(op.operands[2]).field()});
}

void Lowering::on(const ir::LayerNorm& action, const Op& op) {
  const Value input = op.operands[0];
  emit_.vector(isa::LayerNorm{.dtype = type(input).dtype,
                              .dst = at(op.results[0]),
                              .mean = at(op.results[1]),
                              .spread = at(op.results[2]),
                              .src = at(input),
                              .gamma = at(op.operands[1]),
                              .beta = at(op.operands[2]),
                              .shape = norm_rows(input),
                              .epsilon = scalar(op.operands[3]).field(),
                              .spread_is_rstd = action.output_rstd});
}

}  // namespace ascsim::lower
