#pragma once

#include "isa/vector/lanes.h"

namespace ascsim::isa {

/// `Transpose`, of dense matrices.
struct Transpose {
  Dtype dtype;
  Address dst, src;
  Field matrices = 1, rows = 16, columns = 16;
  Scratch scratch;  ///< Only the form for NCHW and NHWC has any.
};

constexpr bool changes_layout(const Transpose& i) { return i.scratch.bytes != 0; }

constexpr Names names(const Transpose&) { return {"transpose", "Transpose"}; }
constexpr Unit unit(const Transpose&) { return kVectorUnit; }
constexpr bool is_empty(const Transpose& i) { return i.matrices == 0 || i.rows == 0 || i.columns == 0; }

void describe(const Transpose& i, auto& f) {
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::UB});
  f.word("dtype", i.dtype);
  f.option("matrices", i.matrices, 0, kMax16, 1);
  f.number("rows", i.rows, 0, 4095);
  f.number("columns", i.columns, 0, 4095);
  describe(i.scratch, f);
}

inline void check(const Transpose& i, Target target) {
  using enum Dtype;
  constexpr DtypeSet kAny = kHalvesAndWords | vector_dtypes::kBytes;
  require_dtype(i.dtype, target.arch,
                changes_layout(i) ? with_byte_floats({kAny - BF16, kAny}) : DtypeSet{I16, U16, F16});
}

void footprint(const Transpose& i, Arch, const auto& touch) {
  const int64_t bytes = bytes_of(i.matrices * i.rows * i.columns, i.dtype);
  touch(access(Role::Read, i.src, bytes));
  footprint(i.scratch, touch);
  touch(access(Role::Write, i.dst, bytes));
}

void flow(const Transpose& i, const auto& flows) {
  const int64_t size = i.rows * i.columns;
  flows.add(output(i.dst, i.dtype, {i.rows, 1, size}), input(i.src, i.dtype, {1, i.columns, size}), i.columns, i.rows,
            i.matrices);
}

constexpr Sharing sharing(const Transpose& i) { return changes_layout(i) ? Sharing::Never : Sharing::InPlace; }
constexpr std::optional<Arithmetic> arithmetic(const Transpose&) { return kNoArithmetic; }
void cost(const Transpose& i, auto& meter) { meter.transpose(i.matrices * i.rows, i.columns, i.dtype); }

}  // namespace ascsim::isa
