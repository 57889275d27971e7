#pragma once

#include <type_traits>

#include "isa/library/contract.h"
#include "isa/vector/lanes.h"

/// What the library routines that asc2 emits share. Each is one instruction of the vector pipe, on row-major data.
namespace ascsim::isa {

/// The rows that a norm works on: `columns` elements each, `pitch` apart.
struct NormRows {
  Field rows = 0, columns = 0, pitch = 0;

  /// The padding after each row takes no part in the row's statistics, but gets results too.
  constexpr int64_t padded_columns() const { return std::max(columns, pitch); }
};

constexpr bool is_empty(const NormRows& shape) { return shape.rows == 0 || shape.columns == 0; }

/// No side of a tile in UB is longer.
inline constexpr int64_t kMaxSide = int64_t{1} << 19;

template <class Instruction>
concept Norm = std::is_same_v<decltype(Instruction::shape), NormRows>;

void describe_rows(const Norm auto& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.number("rows", i.shape.rows, 0, kMaxSide);
  f.number("columns", i.shape.columns, 0, kMaxSide);
  f.number("pitch", i.shape.pitch, i.shape.rows == 1 ? 0 : i.shape.columns, kMaxSide);
  describe(i.scratch, f);
}

/// The shapes for which the vendor's norms have faster code.
constexpr bool is_basic_block(int64_t rows, int64_t columns) {
  return rows > 0 && rows % 8 == 0 && columns % kRepeatFloats == 0 && columns < 2048;
}

inline void check_rows(const NormRows& shape, Dtype dtype) {
  FieldChecker::number("the length of a row without its padding", shape.columns, 1,
                       shape.rows == 1 ? kMaxSide : shape.pitch);
  if (shape.rows == 1 || shape.pitch % block_elements(dtype) == 0) return;
  refuse("misaligned-local", "pad each row to a multiple of 32 bytes", "rows are ", bytes_of(shape.pitch, dtype),
         " bytes apart, so they do not start on 32-byte boundaries");
}

void rows_footprint(const Norm auto& i, const auto& touch) {
  const int64_t bytes = bytes_of(i.shape.rows * i.shape.padded_columns(), i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes));
}

/// A result depends on its whole row, which is left in the temporaries, and on its column of each weight.
void flow_by_row(const auto& flows, const Norm auto& i, std::initializer_list<Address> weights = {}) {
  const auto [rows, columns, pitch] = i.shape;
  flows.add(temporary({0, 1}), input(i.src, i.dtype, {1, pitch}), columns, rows);
  const int64_t padded = i.shape.padded_columns();
  flows.add(output(i.dst, i.dtype, {1, pitch}), temporary({0, 1}), padded, rows);
  if (padded > columns) flows.add(output(i.dst, i.dtype), input(i.src, i.dtype), rows * padded);
  for (const Address& weight : weights)
    flows.add(output(i.dst, i.dtype, {1, pitch}), input(weight, i.dtype), padded, rows);
}

void flow_to_row_blocks(const auto& flows, const NormRows& shape, std::initializer_list<Address> results) {
  for (const Address& result : results) {
    flows.add(output(result, kByte, {1, kBlockBytes}), temporary({0, 1}), kBlockBytes, shape.rows);
  }
}

}  // namespace ascsim::isa
