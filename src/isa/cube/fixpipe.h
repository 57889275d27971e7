#pragma once

#include <utility>

#include "isa/cube/fractals.h"

namespace ascsim::isa {

enum class MatrixLayout : uint8_t { RowMajor, Nz, ColumnMajor };

/// Where the fixpipe finds the 64-bit word that holds a result's scale, shift and offset.
enum class Scaling : uint8_t { None, Scalar, PerColumn };

/// `Fixpipe`: from L0C to GM, to L1 or (950) to UB, with ReLU and conversion on the way.
struct Fixpipe {
  Address dst, src;
  Dtype dst_dtype;
  Dtype src_dtype = Dtype::F32;
  Field m = 0, n = 0;
  Field src_stride = 0;  ///< Rows in each column group.
  Field dst_stride = 0;  ///< In elements: between rows, or for NZ between column groups.
  MatrixLayout layout = MatrixLayout::RowMajor;
  bool relu = false;
  Atomic atomic = Atomic::None;
  bool channel_split = false;  ///< NZ of float32 in groups of 8 columns.
  Field matrices = 1;
  Field src_matrix_stride = 0;  ///< In rows.
  Field dst_matrix_stride = 0;  ///< In elements.
  Field src_row_stride = 1;     ///< `ColumnMajor` only.
  Scaling scaling = Scaling::None;
  Bits scale = 0;
  Address scales;  ///< In L1 or FB.
  bool saturates = false;
  Field unit_flag = 0;
  bool rounds_hybrid = false;  ///< For results in hifloat8, which otherwise round ties away from zero.
};

constexpr Names names(const Fixpipe&) { return {"fixpipe", "Fixpipe"}; }
constexpr Unit unit(const Fixpipe&) { return {Pipe::Fix, CoreKind::Cube}; }
constexpr bool is_empty(const Fixpipe& i) { return i.m == 0 || i.n == 0 || i.matrices == 0; }

void describe(const Fixpipe& i, auto& f) {
  using enum Memory;
  f.address("dst", i.dst, {GM, UB, L1});
  f.address("src", i.src, {L0C});
  f.word("dst_dtype", i.dst_dtype);
  f.word("src_dtype", i.src_dtype);
  f.number("m", i.m, 0, i.layout == MatrixLayout::Nz ? kMax16 : ByArch<int64_t>{8192, kMax16}[f.arch]);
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
  f.option("dst_matrix_stride", i.dst_matrix_stride, 0, ByArch{kMax16, kMax32}[f.arch]);
  f.option("src_row_stride", i.src_row_stride, 0, kMax16, 1);
  if (i.scaling == Scaling::Scalar) f.bits("scale", i.scale);
  if (i.scaling == Scaling::PerColumn) f.address("scales", i.scales, {L1, FB});
  f.flag("saturates", i.saturates);
  f.flag("hybrid", i.rounds_hybrid);
  f.option("unit_flag", i.unit_flag, 0, 3);
}

/// NZ output is made of whole groups. In a local memory, a row or a column is made of whole blocks.
inline void check_result_shape(const Fixpipe& i) {
  if (i.layout == MatrixLayout::Nz) {
    require_multiple("n", i.n, i.channel_split ? 8 : 16);
  } else if (i.dst.memory != Memory::GM) {
    const bool is_row_major = i.layout == MatrixLayout::RowMajor;
    require_multiple(is_row_major ? "n" : "m", is_row_major ? i.n : i.m, block_elements(i.dst_dtype));
  }
}

inline void check_scale(Bits word) {
  const Bits exponent = word >> 23 & 0xff, mantissa = word >> 13 & 0x3ff;
  if (exponent != 0xff && (exponent != 0 || mantissa == 0)) return;
  refuse("field-overflow", "pass the bits of a float, and not a converted number",
         "the scale is infinite, NaN or subnormal");
}

inline void check(const Fixpipe& i, Target target) {
  using enum Dtype;
  if (i.dst.memory == Memory::UB) require(target, cap::kPathL0cToUb);
  if (i.layout == MatrixLayout::ColumnMajor) require(target, cap::kColumnMajorOutput);
  if (i.dst.memory == Memory::L1 && byte_width(i.dst_dtype) == 4) require(target, cap::kWideResultsToL1);
  require_dtype(i.src_dtype, target.arch, DtypeSet{I32, F32});
  if (i.scaling == Scaling::None) {
    require_dtype(i.dst_dtype, target.arch, i.src_dtype == F32 ? DtypeSet{F16, BF16, F32} : DtypeSet{I32});
  } else if (i.src_dtype == F32) {
    require_dtype(i.dst_dtype, target.arch, {DtypeSet{I8, U8}, DtypeSet{I8, U8, F16, BF16, F32, F8E4M3, HiF8}});
  } else {
    require_dtype(i.dst_dtype, target.arch, {DtypeSet{I8, U8, F16}, DtypeSet{I8, U8, F16, BF16}});
  }
  if (i.channel_split && (i.layout != MatrixLayout::Nz || i.dst_dtype != F32)) {
    refuse("unsupported", "turn it off", "only NZ output of float32 can split its channels");
  }
  FieldChecker::number("src_row_stride", i.src_row_stride, 1, i.layout == MatrixLayout::ColumnMajor ? kMax16 : 1);
  if (i.unit_flag != 0 && (i.channel_split || i.src_row_stride != 1)) {
    refuse("unsupported", "order it after Mmad with a flag", "unitFlag excludes split channels and strided rows");
  }
  check_result_shape(i);
  if (i.scaling == Scaling::Scalar) check_scale(i.scale);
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

void flow(const Fixpipe& i, const auto& flows) {
  constexpr int64_t kPiece = 8;
  for (int64_t column = 0; column < i.n; column += kPiece) {
    Grid strides{1, i.dst_stride, i.dst_matrix_stride};
    int64_t first = column;
    if (i.layout == MatrixLayout::ColumnMajor) {
      std::swap(strides[0], strides[1]);
      first = column * i.dst_stride;
    } else if (const int64_t width = group_width(i); i.layout == MatrixLayout::Nz) {
      strides[1] = column / width == (i.n - 1) / width ? last_group_width(i) : width;
      first = column / width * i.dst_stride + column % width;
    }
    const StridedView to = output(i.dst, i.dst_dtype, strides, first);
    const int64_t columns = std::min(kPiece, i.n - column);
    flows.add(to,
              input(i.src, i.src_dtype, {1, 16 * i.src_row_stride, 16 * i.src_matrix_stride},
                    column / 16 * 16 * i.src_stride + column % 16),
              columns, i.m, i.matrices);
    if (i.scaling == Scaling::PerColumn)
      flows.add(to, input(i.scales, Dtype::U64, {1}, column), columns, i.m, i.matrices);
  }
}

constexpr Sharing sharing(const Fixpipe&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const Fixpipe& i) { return Arithmetic{i.src_dtype, i.dst_dtype}; }
void cost(const Fixpipe&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
