// The amounts of the vector pipe's work. A library routine has those of its likely expansion.

#include <algorithm>

#include "timing/banks.h"
#include "timing/cost_meter.h"

namespace ascsim::timing {
namespace {

using namespace isa;

BlockPattern pattern_of(const VectorOperand& operand, const LaneGrid& grid, Dtype dtype) {
  const int64_t lanes = grid.repeats() == 1 && grid.prefix() > 0 ? grid.prefix() : grid.width();
  return {operand.address.offset / kBlockBytes, operand.block_stride, grid.repeat_bytes(operand, dtype) / kBlockBytes,
          ceil_div(bytes_of(lanes, dtype), kBlockBytes)};
}

}  // namespace

void CostMeter::elementwise(const Elementwise& i) {
  const VectorOpInfo& row = info(i.op);
  const LaneGrid grid(i.lanes, i.dtype);
  count(grid.repeats() * grid.width(), i.dtype);
  if (row.is_library) return expand(row.expansion, grid.repeats(), i.dtype);
  const bool has_two = has_two_tensors(i);
  Slope slope{row.reads_dst ? 2.0 : 1.0};
  if (has_two) slope.rate = row.reads_dst ? VectorAmount::ConflictingPairs : VectorAmount::Pairs;
  if (row.has(VectorTrait::Slow)) slope = row.arity == 2 ? Slope{1, VectorAmount::Divisions} : transcendental(i.dtype);
  if (has_two) return by_bank(i.lanes, i.dtype, slope, i.dst, {i.src0, i.src1});
  by_bank(i.lanes, i.dtype, slope, i.dst, {i.src0});
}

void CostMeter::by_bank(const Lanes& lanes, Dtype dtype, Slope slope, const VectorOperand& dst,
                        std::initializer_list<VectorOperand> sources) {
  const LaneGrid grid(lanes, dtype);
  BlockPattern patterns[2];
  std::ranges::transform(sources, patterns,
                         [&](const VectorOperand& source) { return pattern_of(source, grid, dtype); });
  const BankCycles banks =
      bank_cycles(pattern_of(dst, grid, dtype), std::span(patterns, sources.size()), grid.repeats(), timing_);
  op_.amounts[VectorAmount::BankCycles] = banks.cycles * grid.repeats();
  op_.amounts[VectorAmount::WriteConflicts] = banks.write_conflicts * grid.repeats();
  op_.is_masked = grid.prefix() != grid.repeats() * grid.width();
  single(grid.repeats(), slope);
}

void CostMeter::count(int64_t elements, Dtype dtype) {
  op_.bits = bit_width(dtype);
  op_.operations += elements;
  op_.peak_cycles += static_cast<float>(bytes_of(elements, dtype)) / kRepeatBytes;
}

void CostMeter::calls(int64_t instructions, int64_t repeats, Slope slope) {
  op_.resource = Resource::Vector;
  op_.amounts[VectorAmount::Instructions] += instructions;
  op_.amounts[VectorAmount::Repeats] += repeats;
  op_.amounts[slope.rate] += repeats * slope.factor;
}

void CostMeter::single(int64_t repeats, Slope slope) {
  op_.is_short = repeats <= 2;
  call(repeats, slope);
}

void CostMeter::expand(Expansion expansion, int64_t repeats, Dtype dtype) {
  const auto some = [&](int instructions, Slope slope) {
    if (instructions > 0) calls(instructions, instructions * repeats, slope);
  };
  some(expansion.one_source, 1);
  some(expansion.two_sources, two_sources());
  some(expansion.transcendental, transcendental(dtype));
}

void CostMeter::by_element(const Lanes& lanes, Dtype dtype) {
  const LaneGrid grid(lanes, dtype);
  single(grid.repeats(), {static_cast<double>(grid.width()), VectorAmount::Elements});
}

void CostMeter::transpose(int64_t rows, int64_t columns, Dtype dtype) {
  call(ceil_div(rows, kFractalRows) * ceil_div(columns, block_elements(dtype)), 4);
}

void CostMeter::reduce(int64_t repeats) {
  call(repeats, {1, VectorAmount::ReducedRepeats});
  ++op_.amounts[VectorAmount::Reductions];
}

void CostMeter::reduce_rows(int64_t rows, int64_t columns, Dtype dtype) {
  const int64_t repeats = repeats_of(columns, dtype);
  if (repeats > 1) calls(halvings(repeats), rows * (repeats - 1), two_sources());
  reduce(rows);
}

void CostMeter::normalise(const NormRows& shape, Dtype dtype, int reductions, Expansion steps) {
  count(shape.rows * shape.columns * (reductions + steps.one_source + steps.two_sources + steps.transcendental),
        Dtype::F32);
  for (int done = 0; done < reductions; ++done) {
    reduce_rows(shape.rows, shape.columns, Dtype::F32);
    call(ceil_div(shape.rows, 8), 1);
  }
  if (dtype != Dtype::F32) steps.one_source += 2;
  expand(steps, shape.rows * repeats_of(shape.columns, Dtype::F32), Dtype::F32);
}

}  // namespace ascsim::timing
