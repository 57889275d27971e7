// The cost of the vector pipe's work. A library routine costs what its likely expansion does.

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
  const bool is_slow = row.has(VectorTrait::Slow);
  const double slope = is_slow         ? transcendental(i.dtype)
                       : row.reads_dst ? 2 * (has_two ? two_sources() : 1)
                       : has_two       ? timing_.two_source_cycles
                                       : 1;
  if (has_two) return by_bank(i.lanes, i.dtype, slope, i.dst, {i.src0, i.src1});
  by_bank(i.lanes, i.dtype, slope, i.dst, {i.src0});
}

void CostMeter::by_bank(const Lanes& lanes, Dtype dtype, double slope, const VectorOperand& dst,
                        std::initializer_list<VectorOperand> sources) {
  const LaneGrid grid(lanes, dtype);
  BlockPattern patterns[2];
  std::ranges::transform(sources, patterns,
                         [&](const VectorOperand& source) { return pattern_of(source, grid, dtype); });
  const double banks =
      bank_cycles(pattern_of(dst, grid, dtype), std::span(patterns, sources.size()), grid.repeats(), timing_);
  op_.conflict_cycles = std::max(0.0, banks - slope) * grid.repeats();
  single(grid.repeats(), std::max(slope, banks));
}

void CostMeter::count(int64_t elements, Dtype dtype) {
  op_.operations += elements;
  op_.peak_cycles += static_cast<float>(bytes_of(elements, dtype)) / kRepeatBytes;
}

void CostMeter::calls(int64_t instructions, int64_t repeats, double slope) {
  const int64_t drains = instructions - (op_.cycles == 0 ? 1 : 0);
  op_.latency = timing_.vector_latency;
  op_.cycles += instructions * timing_.vector_call_cycles + drains * timing_.vector_latency +
                std::max(instructions * timing_.vector_min_cycles, repeats * slope);
}

void CostMeter::single(int64_t repeats, double slope) {
  op_.is_short = repeats <= 2;
  call(repeats, slope);
}

void CostMeter::expand(Expansion expansion, int64_t repeats, Dtype dtype) {
  const auto some = [&](int instructions, double slope) {
    if (instructions > 0) calls(instructions, instructions * repeats, slope);
  };
  some(expansion.one_source, 1);
  some(expansion.two_sources, two_sources());
  some(expansion.transcendental, transcendental(dtype));
}

void CostMeter::by_element(const Lanes& lanes, Dtype dtype) {
  const LaneGrid grid(lanes, dtype);
  single(grid.repeats(), grid.width() * timing_.gather_element_cycles);
}

void CostMeter::transpose(int64_t rows, int64_t columns, Dtype dtype) {
  call(ceil_div(rows, kFractalRows) * ceil_div(columns, block_elements(dtype)), 4);
}

void CostMeter::reduce(int64_t repeats) {
  call(repeats, timing_.reduce_cycles);
  op_.cycles += timing_.reduce_call_cycles;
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
