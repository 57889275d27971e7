#pragma once

#include <type_traits>

#include "isa/vector/lanes.h"

/// What the library's routines share. Each runs on the vector pipe as one instruction, on row-major data.
namespace ascsim::isa {

/// The rows that a norm works on: `columns` elements each, `pitch` apart.
struct NormRows {
  Field rows = 0, columns = 0, pitch = 0;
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

/// A result depends on its whole row, which is left in the temporaries, and on its column of each weight.
void flow_by_row(const auto& flows, const Norm auto& i, std::initializer_list<Address> weights = {}) {
  const auto [rows, columns, pitch] = i.shape;
  flows.add(temporary({0, 1}), input(i.src, i.dtype, {1, pitch}), columns, rows);
  flows.add(output(i.dst, i.dtype, {1, pitch}), temporary({0, 1}), columns, rows);
  for (const Address& weight : weights)
    flows.add(output(i.dst, i.dtype, {1, pitch}), input(weight, i.dtype), columns, rows);
}

void flow_to_row_blocks(const auto& flows, const NormRows& shape, std::initializer_list<Address> results) {
  for (const Address& result : results) {
    flows.add(output(result, kByte, {1, kBlockBytes}), temporary({0, 1}), kBlockBytes, shape.rows);
  }
}

}  // namespace ascsim::isa
