#pragma once

#include "isa/cube.h"
#include "isa/rules/rules.h"

namespace ascsim::isa {

/// One row of a column group of L0C: 16 results of 4 bytes.
inline constexpr int64_t kResultRowBytes = 64;

inline void check_unit_flag(Field unit_flag) {
  if (unit_flag == 1) refuse("field-overflow", "use 0, 2 or 3", "unit_flag is 1, which is reserved");
}

// Mmad

constexpr Names names(const Mmad&) { return {"mmad", "Mmad"}; }
constexpr Pipe pipe(const Mmad&) { return Pipe::M; }
constexpr bool is_empty(const Mmad& i) { return i.m == 0 || i.n == 0 || i.k == 0; }
constexpr bool reads_bias(const Mmad& i) { return i.start_from_bias != 0; }
constexpr bool accumulates(const Mmad& i) { return i.start_from_zero == 0 && i.start_from_bias == 0; }
constexpr bool is_gemv(const Mmad& i) { return i.m == 1 && !i.disable_gemv; }

void describe(const Mmad& i, auto& f) {
  f.address("c", i.c, {Memory::L0C}, 1024);
  f.address("a", i.a, {Memory::L0A});
  f.address("b", i.b, {Memory::L0B});
  if (i.bias.memory != Memory::GM || reads_bias(i)) f.address("bias", i.bias, {Memory::BT});
  f.word("dtype", i.dtype);
  f.number("m", i.m, 0, kMaxMatrixSide);
  f.number("n", i.n, 0, kMaxMatrixSide);
  f.number("k", i.k, 0, kMaxMatrixSide);
  f.number("start_from_zero", i.start_from_zero, 0, 1);
  f.option("start_from_bias", i.start_from_bias, 0, 1);
  f.flag("k_aligned_to_16", i.k_aligned_to_16);
  f.flag("disable_gemv", i.disable_gemv);
  f.flag("hf32", i.hf32);
  f.flag("hf32_ties_away", i.hf32_ties_away);
  f.option("unit_flag", i.unit_flag, 0, 3);
}

inline void check(const Mmad& i, Target target) {
  using enum Dtype;
  require_dtype(i.dtype, target.arch, {I4, I8, F16, BF16, F32}, {I8, F16, BF16, F32});
  if (i.disable_gemv && i.m == 1) require_arch(target, Arch::C310, "disableGemv");
  check_unit_flag(i.unit_flag);
}

/// The bytes from one band of 16 rows of an operand to the next, and from one 32 bytes of k to the next.
struct OperandStrides {
  int64_t band, group;
};

constexpr OperandStrides nz_strides(int64_t rows) {
  return {kFractalBytes, round_up(rows, kFractalRows) * kBlockBytes};
}

constexpr OperandStrides strides_of_a(const Mmad& i, Arch arch) {
  if (is_gemv(i)) return {0, kBlockBytes};
  if (arch == Arch::C310) return nz_strides(i.m);
  const int64_t k = i.k_aligned_to_16 ? round_up(i.k, 16) : i.k;
  return {ceil_div(bytes_of(k, i.dtype), kBlockBytes) * kFractalBytes, kFractalBytes};
}

void footprint(const Mmad& i, Arch arch, const auto& touch) {
  const int64_t k_bytes = bytes_of(i.k, i.dtype);
  const auto read_bands = [&](const Address& start, int64_t rows, Axis bands, int64_t group_stride) {
    if (rows == 0 || bands.count == 0) return;
    const int64_t groups = k_bytes / kBlockBytes;
    if (groups != 0) touch(access(Role::Read, start, rows * kBlockBytes, {groups, group_stride}, bands));
    if (k_bytes % kBlockBytes == 0) return;
    touch(access(Role::Read, start + groups * group_stride, k_bytes % kBlockBytes, {rows, kBlockBytes}, bands));
  };
  const auto read = [&](const Address& start, int64_t rows, OperandStrides strides) {
    if (strides.band == kFractalBytes) return read_bands(start, rows, {}, strides.group);
    read_bands(start, kFractalRows, {rows / kFractalRows, strides.band}, strides.group);
    read_bands(start + rows / kFractalRows * strides.band, rows % kFractalRows, {}, strides.group);
  };
  read(i.a, i.m, strides_of_a(i, arch));
  read(i.b, i.n, nz_strides(i.n));
  if (reads_bias(i)) touch(access(Role::Read, i.bias, 4 * i.n));

  const Role role = accumulates(i) ? Role::Update : Role::Write;
  const Axis groups{i.n / 16, round_up(i.m, kFractalRows) * kResultRowBytes};
  if (groups.count != 0) touch(access(role, i.c, i.m * kResultRowBytes, groups));
  const int64_t tail = 4 * (i.n % 16);
  if (tail == 0) return;
  const Address last_group = i.c + groups.count * groups.stride;
  touch(access(role, last_group, tail, {i.m, kResultRowBytes}));
  touch(filler(access(Role::Write, last_group + tail, kResultRowBytes - tail, {i.m, kResultRowBytes})));
}

// Fixpipe

constexpr Names names(const Fixpipe&) { return {"fixpipe", "Fixpipe"}; }
constexpr Pipe pipe(const Fixpipe&) { return Pipe::Fix; }
constexpr bool is_empty(const Fixpipe& i) { return i.m == 0 || i.n == 0 || i.matrices == 0; }

void describe(const Fixpipe& i, auto& f) {
  using enum Memory;
  const bool is_950 = f.arch == Arch::C310;
  f.address("dst", i.dst, {GM, UB, L1});
  f.address("src", i.src, {L0C});
  f.word("dst_dtype", i.dst_dtype);
  f.word("src_dtype", i.src_dtype);
  f.number("m", i.m, 0, is_950 || i.layout == MatrixLayout::Nz ? kMax16 : 8192);
  f.number("n", i.n, 0, kMaxMatrixSide);
  f.number("src_stride", i.src_stride, 0, kMax16);
  f.number("dst_stride", i.dst_stride, 1, i.layout == MatrixLayout::Nz ? kBlockBytes * kMax32 : kMax32);
  f.flag("nz", i.layout == MatrixLayout::Nz);
  f.flag("column_major", i.layout == MatrixLayout::ColumnMajor);
  f.flag("relu", i.relu);
  describe(i.atomic, f);
  f.flag("channel_split", i.channel_split);
  f.option("matrices", i.matrices, 0, kMax16, 1);
  f.option("src_matrix_stride", i.src_matrix_stride, 0, kMax16);
  f.option("dst_matrix_stride", i.dst_matrix_stride, 0, is_950 ? kMax32 : kMax16);
  f.option("src_row_stride", i.src_row_stride, 0, kMax16, 1);
  if (i.scaling == Scaling::Scalar) f.bits("scale", i.scale);
  if (i.scaling == Scaling::PerColumn) f.address("scales", i.scales, {L1, FB});
  f.flag("saturates", i.saturates);
  f.option("unit_flag", i.unit_flag, 0, 3);
}

inline void check(const Fixpipe& i, Target target) {
  using enum Dtype;
  if (i.dst.memory == Memory::UB) require_arch(target, Arch::C310, "a path from L0C to UB");
  if (i.layout == MatrixLayout::ColumnMajor) require_arch(target, Arch::C310, "column-major output");
  if (i.dst.memory == Memory::L1 && byte_width(i.dst_dtype) == 4)
    require_arch(target, Arch::C310, "a path from L0C to L1 for 32-bit results");
  require_dtype(i.src_dtype, target.arch, {I32, F32});
  if (i.scaling == Scaling::None) {
    require_dtype(i.dst_dtype, target.arch, i.src_dtype == F32 ? DtypeSet{F16, BF16, F32} : DtypeSet{I32});
  } else if (i.src_dtype == F32) {
    require_dtype(i.dst_dtype, target.arch, {I8, U8}, {I8, U8, F16, BF16, F32});
  } else {
    require_dtype(i.dst_dtype, target.arch, {I8, U8, F16}, {I8, U8, F16, BF16});
  }
  if (i.channel_split && (i.layout != MatrixLayout::Nz || i.dst_dtype != F32)) {
    refuse("unsupported", "turn it off", "only NZ output of float32 can split its channels");
  }
  if (i.layout != MatrixLayout::ColumnMajor) FieldChecker::number("src_row_stride", i.src_row_stride, 1, 1);
  check_atomic(i.atomic, i.dst, i.dst_dtype, target.arch);
  check_unit_flag(i.unit_flag);
  require_volume(4 * i.matrices * i.m * i.n, Memory::L0C, target.arch);
}

/// The columns in each group of NZ output. One-byte results pair their groups, all but a last one of 16 columns.
constexpr int64_t group_width(const Fixpipe& i) { return i.channel_split ? 8 : byte_width(i.dst_dtype) == 1 ? 32 : 16; }

constexpr int64_t last_group_width(const Fixpipe& i) {
  return group_width(i) == 32 && (i.n - 1) % 32 < 16 ? 16 : group_width(i);
}

void footprint(const Fixpipe& i, Arch, const auto& touch) {
  const auto touch_groups = [&](Role role, const Address& start, int64_t element_bytes, int64_t width,
                                int64_t row_stride, int64_t last_row_stride, int64_t group_stride, Axis matrices) {
    const Axis groups{i.n / width, group_stride};
    const int64_t row_bytes = width * element_bytes;
    if (groups.count != 0 && row_stride == row_bytes) touch(access(role, start, i.m * row_bytes, groups, matrices));
    if (groups.count != 0 && row_stride != row_bytes) {
      touch(access(role, start, row_bytes, {i.m, row_stride}, groups, matrices));
    }
    if (i.n % width == 0) return;
    touch(access(role, start + groups.count * group_stride, i.n % width * element_bytes, {i.m, last_row_stride},
                 matrices));
  };
  const int64_t src_row = i.src_row_stride * kResultRowBytes;
  touch_groups(Role::Read, i.src, 4, 16, src_row, src_row, i.src_stride * kResultRowBytes,
               {i.matrices, i.src_matrix_stride * kResultRowBytes});
  if (i.scaling == Scaling::PerColumn) touch(access(Role::Read, i.scales, 8 * i.n));

  const int64_t size = byte_width(i.dst_dtype);
  const Axis matrices{i.matrices, i.dst_matrix_stride * size};
  const Role role = role_of(i.atomic);
  switch (i.layout) {
    case MatrixLayout::RowMajor:
      return touch(access(role, i.dst, i.n * size, {i.m, i.dst_stride * size}, matrices));
    case MatrixLayout::ColumnMajor:
      return touch(access(role, i.dst, i.m * size, {i.n, i.dst_stride * size}, matrices));
    case MatrixLayout::Nz:
      return touch_groups(role, i.dst, size, group_width(i), group_width(i) * size, last_group_width(i) * size,
                          i.dst_stride * size, matrices);
  }
}

}  // namespace ascsim::isa
