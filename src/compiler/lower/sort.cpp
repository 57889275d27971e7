#include <cmath>

#include "base/integer.h"
#include "compiler/lower/lowering.h"

namespace ascsim::lower {
namespace {

using isa::kRecordBytes;

/// The records that `Sort32` puts in order.
constexpr int64_t kShortestRun = 32;

}  // namespace

/// A new buffer that holds the int32 values first, first + step, ...
int Lowering::ramp(std::string name, int64_t count, int64_t first, int64_t step) {
  const int values = add_buffer(std::move(name), {Dtype::I32, {count}, Memory::UB});
  const auto apply = [&](VectorOp op, int64_t number) {
    emit_.vector(isa::Elementwise{.op = op,
                                  .dtype = Dtype::I32,
                                  .dst = {at(values)},
                                  .src0 = {at(values)},
                                  .lanes = {count},
                                  .scalar_side = ScalarSide::Right,
                                  .scalar = number});
  };
  emit_.vector(isa::Iota{.dtype = Dtype::I32, .dst = {at(values)}, .lanes = {count}});
  if (step != 1) apply(VectorOp::Mul, step);
  if (first != 0) apply(VectorOp::Add, first);
  return values;
}

/// Merges the runs of `Sort32`, four at a time, until one is left. Returns the buffer that holds it.
int Lowering::merge_runs(Dtype dtype, int records, int64_t count) {
  if (count == kShortestRun) return records;
  int spare = add_buffer("merged", {dtype, program_.buffers[records].shape, Memory::UB});
  for (int64_t run = kShortestRun; run < count; run *= 4) {
    const auto merge = [&](int64_t first, int64_t length, int64_t repeats) {
      const isa::Address dst = at(spare, first * kRecordBytes), src = at(records, first * kRecordBytes);
      if (length <= run) {
        return emit_.vector(isa::Copy{
            .dst = dst, .src = src, .dtype = dtype, .burst_blocks = length * kRecordBytes / isa::kBlockBytes});
      }
      isa::MergeRecords step{.dtype = dtype, .dst = dst, .lists = ceil_div(length, run), .repeats = repeats};
      for (int64_t list = 0; list < step.lists; ++list) {
        step.src[list] = src + list * run * kRecordBytes;
        step.lengths[list] = std::min(run, length - list * run);
      }
      emit_.vector(step);
    };
    const int64_t rest = count % (4 * run);
    if (count > rest) merge(0, 4 * run, count / (4 * run));
    if (rest > 0) merge(count - rest, rest, 1);
    std::swap(records, spare);
  }
  return records;
}

/// The chip sorts only downward. An upward sort reads the row and the result backward, which keeps it stable.
void Lowering::on(const ir::Sort& action, const Op& op) {
  const Value input = op.operands[0];
  const Dtype dtype = type(input).dtype;
  const int64_t width = byte_width(dtype), length = type(input).shape.back(), rows = type(input).size() / length;
  const int64_t kept = type(op.results[0]).shape.back(), padded = round_up(length, kShortestRun);
  const int64_t first = action.descending ? 0 : length - 1, step = action.descending ? 1 : -1;
  const auto gather = [&](Dtype as, const isa::Address& dst, int source, Expr base, int offsets, int64_t count) {
    emit_.vector(isa::Gather{.dtype = as,
                             .dst = {dst},
                             .src = at(source),
                             .offsets = at(offsets),
                             .lanes = {count},
                             .base = base.field(),
                             .src_bytes = program_.buffers[source].bytes});
  };

  const int positions = ramp("positions", padded, first, step);
  const bool is_staged = !action.descending || padded != length;
  const int offsets = is_staged ? ramp("offsets", length, first * width, step * width) : -1;
  const int scores = is_staged ? add_buffer("scores", {dtype, {padded}, Memory::UB}) : -1;
  if (padded != length) fill(at(scores), padded, emit_.constant(from_double(dtype, -INFINITY), dtype));
  const int picks = ramp("picks", kept, first * kRecordBytes, step * kRecordBytes);
  emit_.for_each(rows, 1, [&](Expr row) {
    const Expr start = row * (length * width);
    if (is_staged) gather(dtype, at(scores), buffer(input), start, offsets, length);
    const int records = add_buffer("records", {dtype, {padded * kRecordBytes / width}, Memory::UB});
    constexpr int64_t kAtOnce = 128 * kShortestRun;
    emit_.for_each(padded, kAtOnce, [&](Expr done) {
      emit_.vector(isa::SortRecords{.dtype = dtype,
                                    .dst = at(records, done * kRecordBytes),
                                    .scores = is_staged ? at(scores, done * width) : at(input, start + done * width),
                                    .indices = at(positions, done * byte_width(Dtype::I32)),
                                    .repeats = (min(padded - done, kAtOnce) / kShortestRun).field()});
    });
    const int sorted = merge_runs(dtype, records, padded);
    for (const Value result : op.results) {
      const Dtype as = type(result).dtype;
      const int64_t in_record = result == op.results[0] ? 0 : kRecordBytes / 2;
      if (rows == 1 || kept % isa::block_elements(as) == 0) {
        gather(as, at(result, row * (kept * byte_width(as))), sorted, in_record, picks, kept);
        continue;
      }
      const int staged = add_buffer("row", {as, {kept}, Memory::UB});
      gather(as, at(staged), sorted, in_record, picks, kept);
      move_elements(buffer(result), row * kept, staged, 0, kept);
    }
  });
}

}  // namespace ascsim::lower
