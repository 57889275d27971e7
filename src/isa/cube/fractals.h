#pragma once

#include "isa/rules.h"

/// What the cube's instructions share: matrices that are stored in fractals.
namespace ascsim::isa {

inline constexpr int64_t kMaxMatrixSide = 4095;

/// One row of a column group of L0C: 16 results of 4 bytes.
inline constexpr int64_t kResultRowBytes = 64;

/// A sparse right operand keeps 2 of every 4 values, and has a 2-bit index for each of its bytes.
inline constexpr int64_t kBytesPerIndexByte = 4;

inline void check_unit_flag(Field unit_flag) {
  if (unit_flag == 1) refuse("field-overflow", "use 0, 2 or 3", "unit_flag is 1, which is reserved");
}

inline constexpr DtypeSet kLoadable{Dtype::I4,  Dtype::I8,   Dtype::U8,  Dtype::I16, Dtype::U16,
                                    Dtype::F16, Dtype::BF16, Dtype::I32, Dtype::U32, Dtype::F32};

/// The pages of every load but the plain 2-D one leave out 16-bit integers.
inline constexpr DtypeSet kMatrixOperands = kLoadable - DtypeSet{Dtype::I4, Dtype::I16, Dtype::U16};

inline constexpr DtypeSet kByteFloatOperands = kFp8 | DtypeSet{Dtype::HiF8};

// MX: each 32 values along k share a scale, which is a power of two in one byte. Scales have fractals of their own.
inline constexpr int64_t kMxBlock = 32;
inline constexpr int64_t kMxFractalScales = 2;  ///< Of each of its 16 rows.
inline constexpr int64_t kMxFractalBytes = kFractalRows * kMxFractalScales, kMxDepth = kMxBlock * kMxFractalScales;

/// Where the scales of an operand in L0A or L0B are.
constexpr Address scales_of(const Address& operand) {
  return {operand.offset / 16, operand.memory == Memory::L0A ? Memory::L0AMx : Memory::L0BMx};
}

/// The smallest piece that a load can transpose, in fractals.
struct Square {
  int64_t bands, groups;

  explicit constexpr Square(Dtype dtype)
      : bands(std::max(16 / bit_width(dtype), 1)), groups(std::max(bit_width(dtype) / 16, 1)) {}
  constexpr int64_t fractals() const { return bands * groups; }
};

/// A matrix in fractals: bands of 16 rows, cut into groups of 32 bytes. Strides are in bytes.
struct Tiles {
  Address start;
  int64_t band_stride, group_stride;

  Address line(int64_t row, int64_t group) const {
    return start + (row / kFractalRows * band_stride + row % kFractalRows * kBlockBytes + group * group_stride);
  }
};

/// Lines of 32 bytes, `step` apart, become rows of one column group of a matrix, which may be stored transposed.
void flow_lines(const auto& flows, const Tiles& to, int64_t row, int64_t group, int64_t lines, Address from,
                int64_t step, Dtype dtype, bool transposed) {
  const int64_t c0 = block_elements(dtype), side = transposed ? std::min(c0, kFractalRows) : kFractalRows;
  for (const int64_t end = row + lines; row < end;) {
    const int64_t rows = std::min(end, round_up(row + 1, side)) - row;
    if (!transposed)
      flows.add(output(to.line(row, group), kByte, {1, kBlockBytes}), input(from, kByte, {1, step}), 32, rows);
    for (int64_t column = 0; transposed && column < c0; column += side) {
      flows.add(output(to.line(group * c0 + column, row / c0), dtype, {c0, 1}, row % c0),
                input(from, dtype, {1, step / kBlockBytes * c0}, column), side, rows);
    }
    row += rows;
    from = from + rows * step;
  }
}

void flow_fractals(const auto& flows, const Tiles& to, const Tiles& from, int64_t bands, int64_t groups, Dtype dtype,
                   bool transposed) {
  for (int64_t row = 0; row < bands * kFractalRows; row += kFractalRows) {
    for (int64_t group = 0; group < groups; ++group) {
      flow_lines(flows, to, row, group, kFractalRows, from.line(row, group), kBlockBytes, dtype, transposed);
    }
  }
}

}  // namespace ascsim::isa
