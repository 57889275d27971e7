#pragma once

#include <cstdint>

#include "base/dtype.h"

/// Arithmetic on the cube unit's layouts, with the guarantees of simd.h. A *line* is 32 bytes, and a *fractal* is 16
/// consecutive lines.
namespace ascsim::simd {

/// One operand of a product: m lines for A or n lines for B, each running along k. Line i of the j-th 32 bytes of k
/// starts at byte `(i / 16) * outer_stride_bytes + j * k_stride_bytes + (i % 16) * line_stride_bytes`.
///
///   layout              outer_stride_bytes       k_stride_bytes
///   A as zZ             512 * fractals along k   512
///   A as NZ, B as nZ    512                      32 * round_up(m or n, 16)
///   A as one dense row  unused                   32
///   row-major           16 * line_stride_bytes   32
struct Fractals {
  const void* data;
  int64_t outer_stride_bytes;
  int64_t k_stride_bytes;
  int64_t line_stride_bytes = 32;
};

enum class Start : uint8_t { Zero, Bias, Accumulator };

/// Rounds float32 operands before they are multiplied. The default keeps every bit.
struct OperandRounding {
  int mantissa_bits = 23;
  bool ties_away = false;  ///< If false, ties go to even.
};

struct Product {
  Dtype dtype;  ///< Of a and b. float16, bfloat16 and float32 give float32; int8 and int4 give int32.
  int64_t m, n, k;
  Fractals a, b;
  void* c;                 ///< Element (i, j) is at `(j / 16) * c_group_stride + i * 16 + j % 16`.
  int64_t c_group_stride;  ///< In elements; normally `16 * round_up(m, 16)`.
  Start start = Start::Zero;
  const void* bias = nullptr;  ///< `round_up(n, 16)` elements of c's dtype.
  OperandRounding rounding = {};
  /// B's lines run along n instead, in fractals of 16 values of k: `outer_stride_bytes` leads to the next 32 bytes of n
  /// and `k_stride_bytes` to the next 16 lines. For floats only.
  bool b_is_transposed = false;
};

/// c = start + a * b. A float output is one chain of fused multiply-adds in k order; an integer output is exact, and
/// then saturates. Columns come in whole groups of 16, so n is in effect rounded up. Rows past m are neither read nor
/// written. Lines are read whole, but what they hold past k is ignored. m, n and k are positive.
void multiply(const Product& product);

/// Cuts each of `rows` rows of `row_bytes` into lines: line j of row i goes to byte
/// `j * out_group_stride_bytes + i * out_row_stride_bytes` (32 for a dense NZ). The last line is filled up with zeros.
void nd_to_nz(void* out, int64_t out_group_stride_bytes, int64_t out_row_stride_bytes, const void* in,
              int64_t in_pitch_bytes, int64_t rows, int64_t row_bytes);

/// Fractal j of square i starts at byte `i * square_bytes + j * fractal_bytes`.
struct SquareStrides {
  int64_t square_bytes;
  int64_t fractal_bytes = 512;
};

/// Transposes `count` squares, each stored in the same way on both sides. A single square of one fractal may be
/// transposed in place; otherwise `out` and `in` are disjoint.
///
///   element_bits   square   fractals
///   32             16x16    2, side by side
///   16             16x16    1
///   8              32x32    2, one above the other
///   4              64x64    4, one above the other
void transpose_squares(int element_bits, void* out, SquareStrides out_strides, const void* in, SquareStrides in_strides,
                       int64_t count);

/// Element (i, j) is at `i * row_stride + (j / group_width) * group_stride + j % group_width`.
///
///   layout      row_stride    group_stride
///   row-major   the pitch     16
///   NZ          group_width   the distance between column groups
struct ResultLayout {
  int64_t row_stride;
  int64_t group_stride = 16;
  int64_t group_width = 16;  ///< 16, or 8 for an NZ of 4-byte elements whose lines are 32 bytes.
};

/// Moves exactly `m` x `n` elements out of a matrix laid out as `Product::c`, through ReLU if asked. float32 may become
/// float16 or bfloat16, rounded to nearest even; float32 and int32 may stay as they are.
void move_result(Dtype to, void* out, ResultLayout layout, Dtype from, const void* c, int64_t c_group_stride, int64_t m,
                 int64_t n, bool relu);

}  // namespace ascsim::simd
