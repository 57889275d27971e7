#pragma once

#include "isa/library/rows.h"

namespace ascsim::isa {

/// `ReduceSum`, `ReduceMax`, `ReduceMin` and `ReduceProd` with a pattern: one result for each row or column.
struct Reduce2d {
  static constexpr ByArch<DtypeSet> dtypes(ReduceOp op) {
    using enum Dtype;
    if (op == ReduceOp::Product) return DtypeSet{F32};
    if (op == ReduceOp::Sum) return {DtypeSet{F32}, DtypeSet{I32, U32, I64, U64, F32}};
    return {kFloats, vector_dtypes::kAll};
  }

  ReduceOp op;
  Dtype dtype;
  Address dst, src;
  Field rows = 0, columns = 0;
  bool last_axis = true;
  bool rows_are_padded = false;  ///< Each source row starts on a block.
  Scratch scratch;
  Field sum_pitch = 0;         ///< If not 0, this is the library's `Sum`, of rows that many elements apart.
  bool reuses_source = false;  ///< `isReuseSource`: the source serves as scratch too.
};

constexpr Names names(const Reduce2d& i) { return {"reduce_2d", i.sum_pitch != 0 ? "Sum" : info(i.op).cpp_name}; }
constexpr Unit unit(const Reduce2d&) { return kVectorUnit; }
constexpr bool is_empty(const Reduce2d& i) { return i.rows == 0 || i.columns == 0; }

constexpr int64_t pitch(const Reduce2d& i) {
  if (i.sum_pitch != 0) return i.sum_pitch;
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
  f.option("sum_pitch", i.sum_pitch, 0, kMaxSide);
  f.flag("reuses_source", i.reuses_source);
  describe(i.scratch, f);
}

inline void check(const Reduce2d& i, Target target) {
  if (i.sum_pitch != 0) {
    FieldChecker::number("columns", i.columns, 1, i.sum_pitch);
    require_multiple("sum_pitch", i.sum_pitch, block_elements(i.dtype));
    return require_dtype(i.dtype, target.arch, kFloats);
  }
  require_dtype(i.dtype, target.arch, Reduce2d::dtypes(i.op));
  if (i.rows > 1 && pitch(i) % block_elements(i.dtype) != 0) {
    require(target, cap::kUnalignedRowReduction);
  }
}

void footprint(const Reduce2d& i, Arch, const auto& touch) {
  const Role role = i.reuses_source ? Role::Update : Role::Read;
  touch(access(role, i.src, bytes_of(i.columns, i.dtype), {i.rows, bytes_of(pitch(i), i.dtype)}));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes_of(i.last_axis ? i.rows : i.columns, i.dtype)));
}

void flow(const Reduce2d& i, const auto& flows) {
  flows.add(output(i.dst, i.dtype, i.last_axis ? Grid{0, 1} : Grid{1, 0}), input(i.src, i.dtype, {1, pitch(i)}),
            i.columns, i.rows);
}

constexpr Sharing sharing(const Reduce2d&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Reduce2d& i) { return Arithmetic{i.dtype, i.dtype}; }

void cost(const Reduce2d& i, auto& meter) {
  meter.count(i.rows * i.columns, i.dtype);
  if (i.last_axis) return meter.reduce_rows(i.rows, i.columns, i.dtype);
  meter.calls(meter.halvings(i.rows), repeats_of(i.rows * i.columns, i.dtype), meter.two_sources());
}

}  // namespace ascsim::isa
