#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// The length after the first step of a reduction that folds the data in half again and again.
constexpr int64_t folded(int64_t length) {
  int64_t half = 1;
  while (2 * half < length) half *= 2;
  return half;
}

/// The vendor's figure, of which the routine cannot do without the result of the first fold.
constexpr ScratchSizes reduction_scratch(const AxisProblem& p, int64_t bytes) {
  if (p.reuses_source) return {};
  const int64_t rows = p.last_axis ? p.rows : p.rows > 1 ? folded(p.rows) : 0;
  const int64_t row_bytes = round_up((p.last_axis ? folded(p.columns) : p.columns) * p.width(), kBlockBytes);
  return {.min = bytes, .floor = std::min(bytes, rows * row_bytes), .span = rows > 0 ? bytes : 0};
}

/// Every dtype counts as four bytes.
constexpr ScratchSizes sum_scratch(Arch, const AxisProblem& p) {
  if (!p.last_axis) return reduction_scratch(p, kFloatBytes * folded(p.rows) * round_up(p.columns, kBlockFloats));
  const int64_t floats = p.rows == 1 ? folded(p.columns + 1) : p.rows * folded(p.columns);
  return reduction_scratch(p, p.columns > kRepeatFloats ? kFloatBytes * floats : 0);
}

/// Dtypes that the vendor's function does not know count as one byte.
constexpr ScratchSizes extreme_scratch(Arch, const AxisProblem& p) {
  const int64_t row_bytes = p.columns * ((kFloats | DtypeSet{Dtype::I32}).contains(p.dtype) ? p.width() : 1);
  if (!p.last_axis) return reduction_scratch(p, folded(p.rows) * round_up(row_bytes, kBlockBytes));
  return reduction_scratch(p, p.rows * (row_bytes <= kBlockBytes   ? 0
                                        : row_bytes < kRepeatBytes ? kBlockBytes
                                                                   : kRepeatBytes));
}

/// Along rows, this is the simplest formula that gives the vendor's published figures, so less is not an error.
constexpr ScratchSizes product_scratch(Arch arch, const AxisProblem& p) {
  if (!p.last_axis) return sum_scratch(arch, p);
  const int64_t halves = round_up(kFloatBytes * folded(p.columns), kBlockBytes);
  return {.min = kRepeatBytes + (p.reuses_source ? 0 : kBlockBytes * p.rows + halves), .floor = 0};
}

/// In the order of `ReduceOp`.
inline constexpr Contract<AxisProblem> kReductions[] = {
    {"ReduceSum",
     {DtypeSet{Dtype::F32}, DtypeSet{Dtype::I32, Dtype::U32, Dtype::I64, Dtype::U64, Dtype::F32}},
     sum_scratch,
     InPlace::Forbidden,
     vector_dtypes::kAll},
    {"ReduceMax", {kFloats, vector_dtypes::kAll}, extreme_scratch, InPlace::Forbidden, vector_dtypes::kAll},
    {"ReduceMin", {kFloats, vector_dtypes::kAll}, extreme_scratch, InPlace::Forbidden, vector_dtypes::kAll},
    {"ReduceProd", DtypeSet{Dtype::F32}, product_scratch, InPlace::Forbidden, vector_dtypes::kAll},
};
constexpr const Contract<AxisProblem>& contract_of(ReduceOp op) { return kReductions[static_cast<int>(op)]; }

/// `ReduceSum`, `ReduceMax`, `ReduceMin` and `ReduceProd` with a pattern: one result for each row or column.
struct Reduce2d {
  static constexpr ByArch<DtypeSet> dtypes(ReduceOp op) { return contract_of(op).dtypes; }

  ReduceOp op;
  Dtype dtype;
  Address dst, src;
  Field rows = 0, columns = 0;
  bool last_axis = true;
  bool rows_are_padded = false;  ///< Each source row starts on a block.
  Scratch scratch;
  Field pitch = 0;               ///< If not 0, this is a step of another routine, on rows that many elements apart.
  bool reuses_source = false;    ///< `isReuseSource`: the source serves as scratch too.
  bool rounds_each_sum = false;  ///< Rows are added in a tree of pairs, in `dtype` and not in float32.
};

constexpr Names names(const Reduce2d& i) { return {"reduce_2d", contract_of(i.op).name}; }
constexpr Unit unit(const Reduce2d&) { return kVectorUnit; }
constexpr bool is_empty(const Reduce2d& i) { return i.rows == 0 || i.columns == 0; }

constexpr int64_t pitch(const Reduce2d& i) {
  if (i.pitch != 0) return i.pitch;
  return i.rows_are_padded ? round_up(i.columns, block_elements(i.dtype)) : i.columns;
}

void describe(const Reduce2d& i, auto& f) {
  f.word("op", i.op);
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("rows", i.rows, 0, kMaxSide);
  f.number("columns", i.columns, 0, kMaxSide);
  f.flag(i.last_axis ? "last_axis" : "first_axis", true);
  f.flag("rows_are_padded", i.rows_are_padded);
  f.option("pitch", i.pitch, 0, kMaxSide);
  f.flag("reuses_source", i.reuses_source);
  f.flag("rounds_each_sum", i.rounds_each_sum);
  describe(i.scratch, f);
}

inline void check(const Reduce2d& i, Target target) {
  if (i.pitch != 0) {
    FieldChecker::number("columns", i.columns, 1, i.pitch);
    require_multiple("pitch", i.pitch, block_elements(i.dtype));
    return require_dtype(i.dtype, target.arch, kFloats);
  }
  require_dtype(i.dtype, target.arch, Reduce2d::dtypes(i.op));
  if (i.rows > 1 && pitch(i) % block_elements(i.dtype) != 0) {
    require(target, cap::kUnalignedRowReduction);
  }
}

void footprint(const Reduce2d& i, Arch, const auto& touch) {
  const Access source = access(i.reuses_source ? Role::Update : Role::Read, i.src, bytes_of(i.columns, i.dtype),
                               {i.rows, bytes_of(pitch(i), i.dtype)});
  touch(i.reuses_source ? filler(source) : source);
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes_of(i.last_axis ? i.rows : i.columns, i.dtype)));
}

void flow(const Reduce2d& i, const auto& flows) {
  flows.add(output(i.dst, i.dtype, i.last_axis ? Grid{0, 1} : Grid{1, 0}), input(i.src, i.dtype, {1, pitch(i)}),
            i.columns, i.rows);
}

constexpr Sharing sharing(const Reduce2d&) { return Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const Reduce2d& i) { return Arithmetic{i.dtype, i.dtype}; }

void cost(const Reduce2d& i, auto& meter) {
  meter.count(i.rows * i.columns, i.dtype);
  if (i.last_axis) return meter.reduce_rows(i.rows, i.columns, i.dtype);
  meter.calls(meter.halvings(i.rows), repeats_of(i.rows * i.columns, i.dtype), meter.two_sources());
}

}  // namespace ascsim::isa
