#pragma once

#include <array>
#include <cstring>

#include "machine/execute/context.h"

/// The one loop over masks, repeats and strides.
namespace ascsim {

/// An operand of a vector instruction; absent if `operand` is null.
struct Stream {
  const isa::VectorOperand* operand = nullptr;
  Dtype dtype = Dtype::U8;
};

/// `count` consecutive lanes, from lane `first` of the whole instruction, with each operand dense.
struct Span {
  std::byte* out;
  const std::byte* a;
  const std::byte* b;
  int64_t first, count;
};

/// Calls `compute` for each repeat, from lane 0 to its last active lane. An operand with gaps between its blocks goes
/// through a buffer, as does a result with inactive lanes. With `reads_out` that buffer first gets the old values.
void for_each_repeat(const isa::LaneGrid& grid, Context on, Stream out, Stream a, Stream b,
                     FunctionRef<void(const Span&)> compute, bool reads_out = false);

/// As `for_each_repeat`, but lanes that are dense in every operand make one span.
inline void for_each_span(const isa::LaneGrid& grid, Context on, Stream out, Stream a, Stream b, const auto& compute,
                          bool reads_out = false) {
  const auto is_dense = [&](Stream stream) {
    return stream.operand == nullptr || grid.is_dense(*stream.operand, stream.dtype);
  };
  const auto start = [&](Stream stream) { return stream.operand != nullptr ? on[stream.operand->address] : nullptr; };
  const int64_t count = grid.prefix();
  if (count > 0 && is_dense(out) && is_dense(a) && is_dense(b)) [[likely]] {
    return compute(Span{start(out), start(a), start(b), 0, count});
  }
  for_each_repeat(grid, on, out, a, b, compute, reads_out);
}

inline Bits read_element(Dtype dtype, const std::byte* at) {
  Bits bits = 0;
  std::memcpy(&bits, at, byte_width(dtype));
  return wrap(dtype, bits);
}

// What these instructions do to dense elements, in all their modes. The register dialect shares them.
void convert_span(const isa::Cast& i, const Span& span);
/// For at most 512 elements.
void compute_span(const isa::Elementwise& i, const Span& span, Arch arch);

/// Turns infinite 16-bit floats into the largest finite ones, and NaN into 0. Other dtypes stay as they are.
void saturate(Dtype dtype, std::byte* data, int64_t count);

/// Reduces each group of float16s in place. A sum saturates after every addition, and an extreme only at the end.
/// `size` is a power of two.
void reduce_saturating(ReduceOp op, std::byte* elements, int64_t groups, int64_t size);

}  // namespace ascsim
