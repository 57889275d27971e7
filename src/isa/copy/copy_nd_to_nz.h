#pragma once

#include "isa/copy/path.h"

namespace ascsim::isa {

/// `DataCopy` with `Nd2NzParams`: row-major matrices into the NZ layout.
struct CopyNdToNz {
  static constexpr ByArch<int64_t> kMaxPitch{kMax16, kMax40};

  Address dst, src;
  Dtype dtype;
  Field matrices = 1, rows = 0, columns = 0;
  Field src_matrix_stride = 0, src_pitch = 0;      ///< In elements.
  Field dst_group_blocks = 0, dst_row_blocks = 1;  ///< Between column groups; between rows.
  Field dst_matrix_stride = 0;                     ///< In elements.
  bool src_is_column_major = false;                ///< `Dn2NzParams` (950): the pitch is between columns.
  /// `enableSmallC0` (950): rows of 4 elements follow each other with no gap, and zeros fill the last block.
  bool has_small_c0 = false;
};

inline constexpr int64_t kSmallC0Elements = 4;

constexpr int64_t small_c0_matrix_bytes(const CopyNdToNz& i) {
  return round_up(bytes_of(i.rows * kSmallC0Elements, i.dtype), kBlockBytes);
}

constexpr Names names(const CopyNdToNz&) { return {"copy_nd_to_nz", "DataCopy"}; }
constexpr Unit unit(const CopyNdToNz& i) { return path(i.src.memory, i.dst.memory).unit; }
constexpr bool is_empty(const CopyNdToNz& i) { return i.matrices == 0 || i.rows == 0 || i.columns == 0; }

void describe(const CopyNdToNz& i, auto& f) {
  using enum Memory;
  f.address("dst", i.dst, i.src.memory == GM && !i.src_is_column_major ? EnumSet{UB, L1} : EnumSet{L1});
  f.address("src", i.src, {GM, UB});
  f.word("dtype", i.dtype);
  f.option("matrices", i.matrices, 0, i.src.memory == GM ? 4095 : 1, 1);
  f.number("rows", i.rows, 0, 16384);
  f.number("columns", i.columns, 0, i.has_small_c0 ? kSmallC0Elements : ByArch{kMax16, kMax32}[f.arch]);
  f.option("src_matrix_stride", i.src_matrix_stride, 0, ByArch{kMax16, kMax40}[f.arch]);
  f.number("src_pitch", i.src_pitch, 0, CopyNdToNz::kMaxPitch[f.arch]);
  f.number("dst_group_blocks", i.dst_group_blocks, 0, ByArch<int64_t>{16384, kMax16}[f.arch]);
  f.option("dst_row_blocks", i.dst_row_blocks, 0, ByArch<int64_t>{16384, kMax16}[f.arch], 1);
  f.option("dst_matrix_stride", i.dst_matrix_stride, 0, ByArch{kMax16, kMax32}[f.arch]);
  f.flag("src_is_column_major", i.src_is_column_major);
  f.flag("small_c0", i.has_small_c0);
}

inline void check(const CopyNdToNz& i, Target target) {
  require_path(i, target);
  if (i.src_is_column_major) require(target, cap::kColumnMajorToNz);
  if (i.has_small_c0) require(target, cap::kSmallC0);
  require_dtype(i.dtype, target.arch, with_byte_floats(kHalvesAndWords | vector_dtypes::kBytes));
  const int64_t row_bytes = round_up(bytes_of(i.columns, i.dtype), kBlockBytes);
  const int64_t matrix_bytes = i.has_small_c0 ? small_c0_matrix_bytes(i) : i.rows * row_bytes;
  require_volume(matrix_bytes, i.dst.memory, target.arch);
  require_volume(i.matrices * matrix_bytes, i.dst.memory, target.arch);
  const bool rows_collide = i.rows > 1 && i.dst_row_blocks == 0;
  if (!i.has_small_c0 && (rows_collide || (row_bytes > kBlockBytes && i.dst_group_blocks == 0))) {
    refuse("field-overflow", "make it 1 or more", rows_collide ? "dstNzNStride" : "dstNzC0Stride",
           " is 0, so the copy would overwrite its own result");
  }
}

void footprint(const CopyNdToNz& i, Arch, const auto& touch) {
  const int64_t run = i.src_is_column_major ? i.rows : i.columns;
  const int64_t runs = i.src_is_column_major ? i.columns : i.rows;
  touch(access(Role::Read, i.src, bytes_of(run, i.dtype), {runs, bytes_of(i.src_pitch, i.dtype)},
               {i.matrices, bytes_of(i.src_matrix_stride, i.dtype)}));
  const Axis groups{ceil_div(bytes_of(i.columns, i.dtype), kBlockBytes), i.dst_group_blocks * kBlockBytes};
  const Axis matrices{i.matrices, bytes_of(i.dst_matrix_stride, i.dtype)};
  if (i.has_small_c0) return touch(access(Role::Write, i.dst, small_c0_matrix_bytes(i), matrices));
  if (i.dst_row_blocks == 1) return touch(access(Role::Write, i.dst, i.rows * kBlockBytes, groups, matrices));
  touch(access(Role::Write, i.dst, kBlockBytes, {i.rows, i.dst_row_blocks * kBlockBytes}, groups, matrices));
}

void flow(const CopyNdToNz& i, const auto& flows) {
  const int64_t c0 = block_elements(i.dtype);
  const int64_t across = i.src_is_column_major ? i.src_pitch : 1, down = i.src_is_column_major ? 1 : i.src_pitch;
  const int64_t dst_row = i.has_small_c0 ? kSmallC0Elements : i.dst_row_blocks * c0;
  for (int64_t column = 0; column < i.columns; column += c0) {
    flows.add(output(i.dst, i.dtype, {1, dst_row, i.dst_matrix_stride}, column * i.dst_group_blocks),
              input(i.src, i.dtype, {across, down, i.src_matrix_stride}, column * across),
              std::min(c0, i.columns - column), i.rows, i.matrices);
  }
}

constexpr Sharing sharing(const CopyNdToNz&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const CopyNdToNz&) { return kNoArithmetic; }
void cost(const CopyNdToNz&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
