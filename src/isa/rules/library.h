#pragma once

#include "isa/library.h"
#include "isa/rules/lanes.h"

namespace ascsim::isa {

/// No side of a tile in UB is longer.
inline constexpr int64_t kMaxSide = int64_t{1} << 19;

// ReduceAll

constexpr Names names(const ReduceAll& i) { return {"reduce_all", info(i.op).cpp_name}; }
constexpr Pipe pipe(const ReduceAll&) { return Pipe::V; }
constexpr Lanes lanes_of(const ReduceAll& i) {
  return i.repeats == 0 ? Lanes{i.count} : Lanes{0, Lanes::Form::Mask, i.repeats, i.mask_low, i.mask_high};
}
constexpr VectorOperand source_of(const ReduceAll& i) {
  return {i.src, 1, i.repeats == 0 ? VectorOperand::kDense : i.src_repeat_stride};
}
constexpr bool is_empty(const ReduceAll& i) { return is_empty(lanes_of(i)); }

void describe(const ReduceAll& i, auto& f) {
  f.word("op", i.op);
  f.address("dst", i.dst, {Memory::UB}, byte_width(i.dtype));
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("count", i.count, 0, kMax31);
  f.flag("with_index", i.with_index);
  f.option("repeats", i.repeats, 0, kMax16);
  if (i.repeats != 0) {
    f.bits("mask_low", i.mask_low);
    f.bits("mask_high", i.mask_high);
    f.number("src_repeat_stride", i.src_repeat_stride, 0, kMax16);
  }
  describe(i.scratch, f);
}

inline void check(const ReduceAll& i, Target target) {
  require_dtype(i.dtype, target.arch, ReduceAll::dtypes(Arch::C220, i.op), ReduceAll::dtypes(Arch::C310, i.op));
  check(lanes_of(i), i.dtype);
  if (i.with_index && i.op == ReduceOp::Sum) refuse("unsupported", "ask for the value alone", "a sum has no index");
}

void footprint(const ReduceAll& i, Arch, const auto& touch) {
  const Lanes lanes = lanes_of(i);
  LaneGrid(lanes, i.dtype).footprint(Role::Read, source_of(i), i.dtype, touch);
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes_of(i.with_index ? 2 : 1, i.dtype)));
}

// Reduce2d

constexpr Names names(const Reduce2d& i) { return {"reduce_2d", i.sum_pitch != 0 ? "Sum" : info(i.op).cpp_name}; }
constexpr Pipe pipe(const Reduce2d&) { return Pipe::V; }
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
  require_dtype(i.dtype, target.arch, Reduce2d::dtypes(Arch::C220, i.op), Reduce2d::dtypes(Arch::C310, i.op));
  if (i.rows > 1 && pitch(i) % block_elements(i.dtype) != 0) {
    require_arch(target, Arch::C310, "reductions of rows that do not start on 32-byte boundaries");
  }
}

void footprint(const Reduce2d& i, Arch, const auto& touch) {
  const Role role = i.reuses_source ? Role::Update : Role::Read;
  touch(access(role, i.src, bytes_of(i.columns, i.dtype), {i.rows, bytes_of(pitch(i), i.dtype)}));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes_of(i.last_axis ? i.rows : i.columns, i.dtype)));
}

// Broadcast

constexpr Names names(const Broadcast&) { return {"broadcast", "Broadcast"}; }
constexpr Pipe pipe(const Broadcast&) { return Pipe::V; }
constexpr bool is_empty(const Broadcast& i) { return i.outer == 0 || i.copies == 0 || i.inner == 0; }

void describe(const Broadcast& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("outer", i.outer, 0, kMaxSide / 2);
  f.number("copies", i.copies, 0, kMaxSide / 2);
  f.number("inner", i.inner, 0, kMaxSide / 2);
  describe(i.scratch, f);
}

inline void check(const Broadcast& i, Target target) {
  require_dtype(i.dtype, target.arch, Broadcast::dtypes(Arch::C220), Broadcast::dtypes(Arch::C310));
  if (i.outer != 1 && i.inner != 1) require_arch(target, Arch::C310, "broadcasts along a middle axis");
}

void footprint(const Broadcast& i, Arch, const auto& touch) {
  const int64_t bytes = i.outer * i.inner * byte_width(i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes * i.copies));
}

// CumSum

constexpr Names names(const CumSum&) { return {"cumsum", "CumSum"}; }
constexpr Pipe pipe(const CumSum&) { return Pipe::V; }
constexpr bool is_empty(const CumSum& i) { return i.rows == 0 || i.columns == 0; }

void describe(const CumSum& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("rows", i.rows, 0, kMaxSide);
  f.number("columns", i.columns, 0, kMaxSide);
  f.flag(i.last_axis ? "last_axis" : "first_axis", true);
  f.flag("sklansky", i.sklansky);
  describe(i.scratch, f);
  if (i.edge == CumSum::Edge::None) return;
  f.address(i.edge == CumSum::Edge::LastRow ? "last_row" : "last_column", i.edge_dst, {Memory::UB});
}

inline void check(const CumSum& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  if (i.sklansky) require_arch(target, Arch::C310, "the Sklansky algorithm");
  const int64_t c0 = block_elements(i.dtype);
  if (i.columns % c0 != 0) {
    refuse("misaligned-local", cat("pad each row to ", round_up(i.columns, c0), " elements"), "a row of ", i.columns,
           ' ', i.dtype, " is ", bytes_of(i.columns, i.dtype), " bytes, but must be a multiple of 32 bytes");
  }
  const int64_t needed = CumSum::min_scratch_bytes(i.dtype, i.rows, i.columns, i.last_axis);
  if (i.scratch.bytes < needed) {
    refuse("buffer-overrun", "reserve at least the minimum that GetCumSumMaxMinTmpSize gives", "it needs ", needed,
           " bytes of scratch, but has ", i.scratch.bytes);
  }
}

void footprint(const CumSum& i, Arch, const auto& touch) {
  const int64_t bytes = bytes_of(i.rows * i.columns, i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes));
  if (i.edge == CumSum::Edge::None) return;
  touch(access(Role::Write, i.edge_dst, bytes_of(i.edge == CumSum::Edge::LastRow ? i.columns : i.rows, i.dtype)));
}

// Softmax, RmsNorm and LayerNorm

template <class Instruction>
concept Norm = std::is_same_v<decltype(Instruction::shape), NormRows>;

constexpr Pipe pipe(const Norm auto&) { return Pipe::V; }
constexpr bool is_empty(const Norm auto& i) { return i.shape.rows == 0 || i.shape.columns == 0; }

void describe_rows(const Norm auto& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("rows", i.shape.rows, 0, kMaxSide);
  f.number("columns", i.shape.columns, 0, kMaxSide);
  f.number("pitch", i.shape.pitch, i.shape.rows == 1 ? 0 : i.shape.columns, kMaxSide);
  describe(i.scratch, f);
}

void check_rows(const Norm auto& i) {
  if (i.shape.rows == 1 || i.shape.pitch % block_elements(i.dtype) == 0) return;
  refuse("misaligned-local", "pad each row to a multiple of 32 bytes", "rows are ", bytes_of(i.shape.pitch, i.dtype),
         " bytes apart, so they do not start on 32-byte boundaries");
}

void rows_footprint(const Norm auto& i, const auto& touch) {
  const Axis rows{i.shape.rows, bytes_of(i.shape.pitch, i.dtype)};
  touch(access(Role::Read, i.src, bytes_of(i.shape.columns, i.dtype), rows));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes_of(i.shape.columns, i.dtype), rows));
}

constexpr Names names(const Softmax&) { return {"softmax", "SoftMax"}; }

void describe(const Softmax& i, auto& f) {
  describe_rows(i, f);
  if (!i.has_statistics) return;
  f.address("sum", i.sum, {Memory::UB});
  f.address("max", i.max, {Memory::UB});
  f.flag("statistics_are_float32", i.statistics_are_float32);
}

inline void check(const Softmax& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  check_rows(i);
}

void footprint(const Softmax& i, Arch, const auto& touch) {
  rows_footprint(i, touch);
  if (!i.has_statistics) return;
  touch(access(Role::Write, i.sum, i.shape.rows * kBlockBytes));
  touch(access(Role::Write, i.max, i.shape.rows * kBlockBytes));
}

constexpr Names names(const SoftmaxStep&) { return {"softmax_step", "SoftmaxFlashV2"}; }

void describe(const SoftmaxStep& i, auto& f) {
  describe_rows(i, f);
  f.address("sum", i.sum, {Memory::UB});
  f.address("max", i.max, {Memory::UB});
  f.flag("statistics_are_float32", i.statistics_are_float32);
  if (!i.continues) return;
  f.address("old_sum", i.old_sum, {Memory::UB});
  f.address("old_max", i.old_max, {Memory::UB});
  f.address("rescale", i.rescale, {Memory::UB});
}

inline void check(const SoftmaxStep& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  check_rows(i);
}

void footprint(const SoftmaxStep& i, Arch, const auto& touch) {
  const int64_t bytes = i.shape.rows * kBlockBytes;
  if (i.continues) {
    const int64_t width = i.statistics_are_float32 ? 4 : byte_width(i.dtype);
    touch(access(Role::Read, i.old_sum, width, {i.shape.rows, kBlockBytes}));
    touch(access(Role::Read, i.old_max, width, {i.shape.rows, kBlockBytes}));
  }
  rows_footprint(i, touch);
  touch(access(Role::Write, i.sum, bytes));
  touch(access(Role::Write, i.max, bytes));
  if (i.continues) touch(access(Role::Write, i.rescale, bytes));
}

constexpr Names names(const RmsNorm&) { return {"rms_norm", "RmsNorm"}; }

void describe(const RmsNorm& i, auto& f) {
  describe_rows(i, f);
  f.address("gamma", i.gamma, {Memory::UB});
  f.bits("epsilon", i.epsilon);
}

inline void check(const RmsNorm& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats);
  check_rows(i);
}

void footprint(const RmsNorm& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.gamma, bytes_of(i.shape.columns, i.dtype)));
  rows_footprint(i, touch);
}

constexpr Names names(const LayerNorm&) { return {"layer_norm", "LayerNorm"}; }

void describe(const LayerNorm& i, auto& f) {
  describe_rows(i, f);
  f.address("mean", i.mean, {Memory::UB});
  f.address(i.spread_is_rstd ? "rstd" : "variance", i.spread, {Memory::UB});
  f.address("gamma", i.gamma, {Memory::UB});
  f.address("beta", i.beta, {Memory::UB});
  f.flag("statistics_have_dtype", i.statistics_have_dtype);
  f.bits("epsilon", i.epsilon);
}

inline void check(const LayerNorm& i, Target target) {
  require_dtype(i.dtype, target.arch, kFloats | DtypeSet{Dtype::BF16});
  if (!i.spread_is_rstd && !i.statistics_have_dtype) require_arch(target, Arch::C310, "the choice of the variance");
  check_rows(i);
}

void footprint(const LayerNorm& i, Arch, const auto& touch) {
  touch(access(Role::Read, i.gamma, bytes_of(i.shape.columns, i.dtype)));
  touch(access(Role::Read, i.beta, bytes_of(i.shape.columns, i.dtype)));
  rows_footprint(i, touch);
  const int64_t bytes = bytes_of(i.shape.rows, i.statistics_have_dtype ? i.dtype : Dtype::F32);
  touch(access(Role::Write, i.mean, bytes));
  touch(access(Role::Write, i.spread, bytes));
}

}  // namespace ascsim::isa
