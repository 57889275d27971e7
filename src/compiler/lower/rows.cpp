#include <algorithm>
#include <numeric>

#include "base/integer.h"
#include "compiler/lower/lowering.h"
#include "compiler/lower/scratch.h"

namespace ascsim::lower {
namespace {

/// `CumSum` needs 128 bytes of scratch for each column, so longer rows are scanned in pieces.
constexpr int64_t kLongestScan = 512;
constexpr int64_t kScanPiece = 256;

}  // namespace

isa::Scratch Lowering::scratch(int64_t bytes) {
  if (bytes == 0) return {};
  bytes = round_up(bytes, isa::kBlockBytes);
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
    isa::Reduce2d routine{.op = action.op,
                          .dtype = dtype,
                          .dst = dst,
                          .src = src,
                          .rows = rows,
                          .columns = columns,
                          .last_axis = last_axis,
                          .rows_are_padded = rows == 1 || columns % isa::block_elements(dtype) == 0,
                          .reuses_source = action.reuses_source};
    routine.scratch = scratch(scratch_bytes(arch(), routine));
    emit_.vector(routine);
  });
}

void Lowering::reduce_all(ReduceOp op, Dtype dtype, const isa::Address& dst, const isa::Address& src, int64_t count) {
  const int64_t repeats = ceil_div(count, isa::repeat_elements(dtype));
  emit_.vector(isa::ReduceAll{op, dtype, dst, src, count, scratch(isa::bytes_of(2 * repeats, dtype))});
}

void Lowering::on(const ir::ReduceAll& action, const Op& op) {
  const ir::Type& input = type(op.operands[0]);
  reduce_all(action.op, input.dtype, at(op.results[0]), at(op.operands[0]), input.size());
}

/// The sum so far is added to the first element of the next piece, which keeps the order of one long scan. Several rows
/// are scanned together, because one row alone is a single chain of dependent additions.
void Lowering::scan_long_rows(const Op& op, const isa::NormRows& shape) {
  constexpr int64_t kBlock = isa::block_elements(Dtype::F32);
  const Dtype dtype = type(op.results[0]).dtype;
  const int64_t width = byte_width(dtype), rows = std::gcd(shape.rows, 4);
  const int piece = add_buffer("piece", {Dtype::F32, {rows, kScanPiece}, Memory::UB});
  const isa::Scratch space =
      scratch(scratch_bytes(arch(), isa::CumSum{.dtype = Dtype::F32, .rows = rows, .columns = kScanPiece}));
  emit_.for_each(shape.rows, rows, [&](Expr first_row) {
    std::vector<Expr> sums(rows);
    for (Expr& sum : sums) sum = emit_.variable(emit_.constant(from_double(Dtype::F32, -0.0), Dtype::F32), "sum");
    emit_.for_each(shape.pitch, kScanPiece, [&](Expr column) {
      const Expr count = shape.pitch % kScanPiece == 0 ? kScanPiece : min(shape.pitch - column, kScanPiece);
      const auto in_piece = [&](int64_t row, Expr element) { return at(piece, (count * row + element) * kFloatBytes); };
      const auto in_tile = [&](Value tile, int64_t row) {
        return at(tile, ((first_row + row) * shape.pitch + column) * width);
      };
      const auto move = [&](Dtype to, isa::Address dst, Dtype from, isa::Address src) {
        if (to == from)
          return emit_.vector(isa::Copy{.dst = dst, .src = src, .dtype = to, .burst_blocks = (count / kBlock).field()});
        emit_.vector(isa::Cast{.to = to, .from = from, .dst = {dst}, .src = {src}, .lanes = {count.field()}});
      };
      for (int64_t row = 0; row < rows; ++row) {
        move(Dtype::F32, in_piece(row, 0), dtype, in_tile(op.operands[0], row));
        write(in_piece(row, 0), sums[row] + read(in_piece(row, 0), Dtype::F32));
      }
      emit_.vector(isa::CumSum{.dtype = Dtype::F32,
                               .dst = at(piece),
                               .src = at(piece),
                               .rows = rows,
                               .columns = count.field(),
                               .scratch = space});
      for (int64_t row = 0; row < rows; ++row) {
        emit_.assign(sums[row], read(in_piece(row, count - 1), Dtype::F32));
        move(dtype, in_tile(op.results[0], row), Dtype::F32, in_piece(row, 0));
      }
    });
  });
}

void Lowering::on(const ir::CumSum& action, const Op& op) {
  const isa::NormRows shape = norm_rows(op.operands[0]);
  if (action.last_axis && !action.sklansky && shape.pitch > kLongestScan) return scan_long_rows(op, shape);
  isa::CumSum routine{.dtype = type(op.results[0]).dtype,
                      .dst = at(op.results[0]),
                      .src = at(op.operands[0]),
                      .rows = shape.rows,
                      .columns = shape.pitch,
                      .last_axis = action.last_axis,
                      .sklansky = action.sklansky};
  routine.scratch = scratch(scratch_bytes(arch(), routine));
  emit_.vector(routine);
}

void Lowering::on(const ir::Softmax& /*action*/, const Op& op) {
  const Value input = op.operands[0];
  const isa::NormRows whole = norm_rows(input);
  isa::Softmax routine{.dtype = type(input).dtype, .shape = whole};
  routine.shape.rows = softmax_rows_at_once(arch(), routine.dtype, whole);
  routine.scratch = scratch(scratch_bytes(arch(), routine));
  emit_.for_each(whole.rows, routine.shape.rows, [&](Expr row) {
    const Expr skip = row * isa::bytes_of(whole.pitch, routine.dtype);
    routine.dst = at(op.results[0], skip);
    routine.src = at(input, skip);
    emit_.vector(routine);
  });
}

void Lowering::on(const ir::RmsNorm& /*action*/, const Op& op) {
  const Value input = op.operands[0];
  isa::RmsNorm routine{.dtype = type(input).dtype,
                       .dst = at(op.results[0]),
                       .src = at(input),
                       .gamma = at(op.operands[1]),
                       .shape = norm_rows(input),
                       .epsilon = scalar(op.operands[2]).field()};
  routine.scratch = scratch(scratch_bytes(arch(), routine));
  emit_.vector(routine);
}

/// Row by row, in float32. The library's `LayerNorm` needs a tiling that only the host can work out, and a kernel's
/// arguments have no place for one.
void Lowering::on(const ir::LayerNorm& action, const Op& op) {
  using enum Dtype;
  const Dtype dtype = type(op.operands[0]).dtype;
  const isa::NormRows shape = norm_rows(op.operands[0]);
  const isa::Lanes lanes{shape.columns};
  const auto temporary = [&](std::string name, int64_t size) {
    return at(add_buffer(std::move(name), {F32, {size}, Memory::UB}));
  };
  const isa::Address work = temporary("work", shape.columns), sum = temporary("sum", 1);
  const auto widened = [&](const isa::Address& source, const isa::Address& room) {
    if (dtype == F32) return source;
    emit_.vector(isa::Cast{.to = F32, .from = dtype, .dst = {room}, .src = {source}, .lanes = lanes});
    return room;
  };
  const auto combine = [&](VectorOp how, const isa::Address& dst, const isa::Address& a, const isa::Address& b) {
    emit_.vector(isa::Elementwise{.op = how, .dtype = F32, .dst = {dst}, .src0 = {a}, .src1 = {b}, .lanes = lanes});
  };
  const auto apply = [&](VectorOp how, const isa::Address& dst, const isa::Address& a, Expr number) {
    emit_.vector(isa::Elementwise{.op = how,
                                  .dtype = F32,
                                  .dst = {dst},
                                  .src0 = {a},
                                  .lanes = lanes,
                                  .scalar_side = ScalarSide::Right,
                                  .scalar = number.field()});
  };
  const auto real = [&](int64_t number) { return emit_.constant(convert_number(F32, I64, number), F32); };
  const auto mean_of = [&](const isa::Address& values, const std::string& role) {
    reduce_all(ReduceOp::Sum, F32, sum, values, shape.columns);
    return emit_.describe(emit_.describe(read(sum, F32), "total") / real(shape.columns), role);
  };
  emit_.for_each(shape.rows, 1, [&](Expr row) {
    const Expr skip = row * isa::bytes_of(shape.pitch, dtype);
    const isa::Address out = at(op.results[0], skip), y = dtype == F32 ? out : temporary("wide", shape.columns);
    const isa::Address x = widened(at(op.operands[0], skip), y);
    const Expr mean = mean_of(x, "mean");
    apply(VectorOp::Add, y, x, emit_.compute(ir::ScalarOp::Negate, F32, mean));
    combine(VectorOp::Mul, work, y, y);
    const Expr variance = mean_of(work, "variance");
    const Expr rstd = real(1) / emit_.compute(ir::ScalarOp::Sqrt, F32, variance + scalar(op.operands[3]));
    apply(VectorOp::Mul, y, y, emit_.describe(rstd, "rstd"));
    combine(VectorOp::Mul, y, y, widened(at(op.operands[1]), work));
    combine(VectorOp::Add, y, y, widened(at(op.operands[2]), work));
    if (dtype != F32) emit_.vector(isa::Cast{.to = dtype, .from = F32, .dst = {out}, .src = {y}, .lanes = lanes});
    write(at(op.results[1], row * byte_width(F32)), mean);
    write(at(op.results[2], row * byte_width(F32)), action.output_rstd ? rstd : variance);
  });
}

}  // namespace ascsim::lower
