// The cost of each instruction of the vector pipe. A library routine costs what its likely expansion does.

#include <algorithm>
#include <bit>

#include "base/integer.h"
#include "isa/rules/lanes.h"
#include "timing/banks.h"
#include "timing/costs.h"

namespace ascsim::timing {
namespace {

using namespace isa;

/// The machine instructions that an element-wise routine expands to, each over all its elements.
struct Expansion {
  int one_source, two_sources, transcendental;
};

/// Sigmoid, Tanh and Erf match the vendor's published costs; the others are assumed from their usual formulas.
constexpr Expansion expansion_of(VectorOp op) {
  using enum VectorOp;
  switch (op) {
    case Sigmoid:
      return {3, 0, 2};
    case Tanh:
      return {5, 0, 2};
    case Erf:
      return {6, 14, 1};
    case Silu:
    case FasterGelu:
      return {2, 1, 2};
    case Gelu:
    case FasterGeluV2:
      return {5, 4, 2};
    case Log2:
    case Log10:
      return {1, 0, 1};
    case Sinh:
    case Cosh:
      return {3, 1, 2};
    case Pow:
      return {6, 6, 2};
    case Sin:
    case Cos:
      return {14, 12, 0};
    case Tan:
    case Atan:
      return {14, 14, 2};
    case Xor:
    case Sign:
      return {1, 3, 0};
    case Ceil:
    case Floor:
    case Trunc:
    case Round:
    case Rint:
      return {2, 0, 0};  // A cast there and back.
    default:
      return {};
  }
}

static_assert(std::ranges::all_of(kVectorOps,
                                  [](const VectorOpInfo& row) {
                                    return !row.is_library || expansion_of(row.op).one_source > 0;
                                  }),
              "each library routine has an expansion");

class Bill {
 public:
  Bill(const Timing& timing, Op& op) : timing_(timing), op_(op) { op.latency = timing.vector_latency; }

  void operator()(const Elementwise& i) {
    const VectorOpInfo& row = info(i.op);
    const LaneGrid grid(i.lanes, i.dtype);
    count(grid.repeats() * grid.width(), i.dtype);
    if (row.is_library) return expand(expansion_of(i.op), grid.repeats(), i.dtype);
    using enum VectorOp;
    const bool has_two = has_two_tensors(i);
    const bool is_slow = i.op == Exp || i.op == Log || i.op == Sqrt || i.op == Div;
    const double slope = is_slow         ? transcendental(i.dtype)
                         : row.reads_dst ? 2 * (has_two ? two_sources() : 1)
                         : has_two       ? timing_.two_source_cycles
                                         : 1;
    const Walk sources[] = {walk(i.src0, grid, i.dtype), walk(i.src1, grid, i.dtype)};
    banked(grid, slope, walk(i.dst, grid, i.dtype), std::span(sources).first(has_two ? 2 : 1));
  }
  void operator()(const Duplicate& i) {
    const LaneGrid grid(i.lanes, i.dtype);
    banked(grid, 1, walk(i.dst, grid, i.dtype), {});
  }
  void operator()(const Move& i) {
    const LaneGrid grid(i.lanes, i.dtype);
    const Walk source[] = {walk(i.src, grid, i.dtype)};
    banked(grid, 1, walk(i.dst, grid, i.dtype), source);
  }
  void operator()(const Cast& i) {
    const LaneGrid grid(i.lanes, wider(i.to, i.from));
    count(grid.repeats() * grid.width(), wider(i.to, i.from));
    single(grid.repeats(), 1);
  }
  void operator()(const Compare& i) {
    const LaneGrid grid(i.lanes, i.dtype);
    count(grid.repeats() * grid.width(), i.dtype);
    single(grid.repeats(), i.src1_is_scalar ? 1 : two_sources());
  }
  void operator()(const Select& i) {
    const LaneGrid grid(i.lanes, i.dtype);
    count(grid.repeats() * grid.width(), i.dtype);
    call(0, 1);  // Loads the compare register.
    call(grid.repeats(), two_sources());
  }
  void operator()(const Iota& i) {
    const int64_t repeats = LaneGrid(i.lanes, i.dtype).repeats();
    calls(8 + std::bit_width(static_cast<uint64_t>(repeats)), repeats, 1);
  }
  void operator()(const Gather& i) { by_element(i.lanes, i.dtype); }
  void operator()(const Scatter& i) { by_element(i.lanes, i.dtype); }
  void operator()(const GatherBlocks& i) { single(i.repeats, 8); }
  void operator()(const SpreadBlocks& i) { single(i.repeats, 1); }
  void operator()(const Compress& i) { single(i.repeats * repeats_of(i.count, i.dtype), 2); }
  void operator()(const Copy& i) { single(i.bursts * ceil_div(i.burst_blocks * kBlockBytes, kRepeatBytes), 1); }
  void operator()(const Interleave& i) { single(2 * repeats_of(i.count, i.dtype), two_sources()); }
  void operator()(const TransposeBlocks& i) { single(i.repeats, 4); }
  void operator()(const Transpose& i) { transpose(i.matrices * i.rows, i.columns, i.dtype); }
  void operator()(const SortRecords& i) {
    const int64_t passes = i.is_full_sort ? 1 + ceil_div(std::bit_width(static_cast<uint64_t>(i.repeats - 1)), 2) : 1;
    calls(passes, passes * i.repeats * 32, timing_.sort_element_cycles);
  }
  void operator()(const MergeRecords& i) {
    int64_t records = 0;
    for (int64_t list = 0; list < i.lists; ++list) records += i.lengths[list];
    call(records * i.repeats, timing_.sort_element_cycles);
  }

  void operator()(const ReduceLanes& i) {
    const LaneGrid grid(i.lanes, i.dtype);
    count(grid.repeats() * grid.width(), i.dtype);
    const bool is_short_tree =
        i.group == ReduceLanes::Group::Pair || (i.group == ReduceLanes::Group::Block && i.dtype == Dtype::F32);
    is_short_tree ? single(grid.repeats(), 1) : reduce(grid.repeats());
  }
  void operator()(const ReduceAll& i) {
    const int64_t repeats = i.repeats > 0 ? i.repeats : repeats_of(i.count, i.dtype);
    count(repeats * repeat_elements(i.dtype), i.dtype);
    reduce(repeats);
  }
  void operator()(const Reduce2d& i) {
    count(i.rows * i.columns, i.dtype);
    if (i.last_axis) return reduce_rows(i.rows, i.columns, i.dtype);
    calls(halvings(i.rows), repeats_of(i.rows * i.columns, i.dtype), two_sources());
  }
  void operator()(const Broadcast& i) {
    if (i.inner == 1) call(ceil_div(i.outer, 8), 1);
    call(i.outer * repeats_of(i.copies * i.inner, i.dtype), 1);
  }
  void operator()(const CumSum& i) {
    count(i.rows * i.columns, i.dtype);
    const auto [length, across] = i.last_axis ? std::pair(i.columns, i.rows) : std::pair(i.rows, i.columns);
    if (i.last_axis) transpose(2 * i.rows, i.columns, i.dtype);
    const int64_t repeats = length * repeats_of(across, Dtype::F32);
    i.sklansky ? calls(halvings(length), halvings(length) * repeats / 2, two_sources())
               : calls(length, repeats, two_sources());
  }
  void operator()(const Softmax& i) { normalise(i.shape, i.dtype, 2, {0, 1, 2}); }
  void operator()(const SoftmaxStep& i) {
    normalise(i.shape, i.dtype, 2, {0, 1, 1});
    if (i.continues) expand({0, 4, 1}, ceil_div(i.shape.rows, 8), Dtype::F32);
  }
  void operator()(const RmsNorm& i) { normalise(i.shape, i.dtype, 1, {0, 3, 0}); }
  void operator()(const LayerNorm& i) { normalise(i.shape, i.dtype, 2, {1, 5, 0}); }

  /// `MoveCompareMask`; nothing else is left on this pipe.
  void operator()(const auto&) { single(1, 1); }

 private:
  static int64_t repeats_of(int64_t elements, Dtype dtype) { return ceil_div(bytes_of(elements, dtype), kRepeatBytes); }
  static int64_t halvings(int64_t count) { return std::max<int64_t>(1, std::bit_width(uint64_t(count - 1))); }

  static Walk walk(const VectorOperand& operand, const LaneGrid& grid, Dtype dtype) {
    const int64_t lanes = grid.repeats() == 1 && grid.prefix() > 0 ? grid.prefix() : grid.width();
    return {operand.address.offset / kBlockBytes, operand.block_stride, grid.repeat_bytes(operand, dtype) / kBlockBytes,
            ceil_div(bytes_of(lanes, dtype), kBlockBytes)};
  }

  /// Where the layout is not ours to see, two sources conflict, as they do in the usual one.
  double two_sources() const { return std::max(2.0, timing_.two_source_cycles); }
  double transcendental(Dtype dtype) const { return timing_.transcendental_cycles * (bit_width(dtype) == 16 ? 2 : 1); }

  void count(int64_t elements, Dtype dtype) {
    op_.operations += elements;
    op_.peak_cycles += static_cast<float>(bytes_of(elements, dtype)) / kRepeatBytes;
  }

  /// That many instructions, each needing the one before, with `repeats` in all.
  void calls(int64_t instructions, int64_t repeats, double slope) {
    const int64_t drains = instructions - (op_.cycles == 0 ? 1 : 0);
    op_.cycles += instructions * timing_.vector_call_cycles + drains * timing_.vector_latency +
                  std::max(instructions * timing_.vector_min_cycles, repeats * slope);
  }
  void call(int64_t repeats, double slope) { calls(1, repeats, slope); }
  void single(int64_t repeats, double slope) {
    op_.is_short = repeats <= 2;
    call(repeats, slope);
  }
  void banked(const LaneGrid& grid, double slope, const Walk& dst, std::span<const Walk> sources) {
    const double banks = bank_cycles(dst, sources, grid.repeats(), timing_);
    op_.conflict_cycles = std::max(0.0, banks - slope) * grid.repeats();
    single(grid.repeats(), std::max(slope, banks));
  }

  void expand(Expansion expansion, int64_t repeats, Dtype dtype) {
    const auto some = [&](int instructions, double slope) {
      if (instructions > 0) calls(instructions, instructions * repeats, slope);
    };
    some(expansion.one_source, 1);
    some(expansion.two_sources, two_sources());
    some(expansion.transcendental, transcendental(dtype));
  }
  void by_element(const Lanes& lanes, Dtype dtype) {
    const LaneGrid grid(lanes, dtype);
    single(grid.repeats(), grid.width() * timing_.gather_element_cycles);
  }
  void transpose(int64_t rows, int64_t columns, Dtype dtype) {
    call(ceil_div(rows, kFractalRows) * ceil_div(columns, block_elements(dtype)), 4);
  }
  void reduce(int64_t repeats) {
    call(repeats, timing_.reduce_cycles);
    op_.cycles += timing_.reduce_call_cycles;
  }
  /// Folds each row in half until it is one repeat, and reduces those.
  void reduce_rows(int64_t rows, int64_t columns, Dtype dtype) {
    const int64_t repeats = repeats_of(columns, dtype);
    if (repeats > 1) calls(halvings(repeats), rows * (repeats - 1), two_sources());
    reduce(rows);
  }
  /// Works in float32: reductions along rows, each spread out again, and passes over the whole tile.
  void normalise(const NormRows& shape, Dtype dtype, int reductions, Expansion passes) {
    count(shape.rows * shape.columns * (reductions + passes.one_source + passes.two_sources + passes.transcendental),
          Dtype::F32);
    for (int done = 0; done < reductions; ++done) {
      reduce_rows(shape.rows, shape.columns, Dtype::F32);
      call(ceil_div(shape.rows, 8), 1);
    }
    if (dtype != Dtype::F32) passes.one_source += 2;
    expand(passes, shape.rows * repeats_of(shape.columns, Dtype::F32), Dtype::F32);
  }

  const Timing& timing_;
  Op& op_;
};

}  // namespace

void price_vector(const Instruction& instruction, const Timing& timing, Op& op) {
  std::visit(Bill(timing, op), instruction);
}

}  // namespace ascsim::timing
