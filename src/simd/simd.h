#pragma once

#include <cstdint>

#include "base/dtype.h"
#include "base/number.h"
#include "base/vector_op.h"

/// Arithmetic on spans. Every routine gives the same bits on every target (NaN payloads aside), takes pointers of
/// any alignment, and touches no byte outside the elements that it is given. Counts and strides are in elements
/// unless their names say bytes.
namespace ascsim::simd {

enum class Target : uint8_t { Baseline, Avx2, Avx512 };

/// The best target of this host, capped by ASCSIM_SIMD (`baseline`, `avx2` or `avx512`).
/// Throws std::invalid_argument for any other value of that variable.
Target target();
const char* name(Target target);
/// Switches every thread to the best target of this host up to `cap`, and returns it.
Target use_target(Target cap);

// Element-wise. `out` may be exactly one of the inputs.

/// With `Flush`, subnormal results and float32 operands become zeros of the same sign, if the operation's row allows
/// that.
enum class Subnormals : uint8_t { Keep, Flush };

/// out[i] = op(a[i], b[i]), rounded once to `dtype`. `scalar` stands for `a` or `b` as `side` says, or is the
/// operation's parameter. It takes the dtypes of the operation's row, and also reads `out` if the row says so. Integers
/// wrap; they divide toward zero, and by zero to 0. Max, Min and Relu propagate NaN, and put -0 below +0.
void elementwise(VectorOp op, Dtype dtype, void* out, const void* a, const void* b, ScalarSide side, Bits scalar,
                 int64_t count, Subnormals subnormals = Subnormals::Keep);
/// The same, for a caller that keeps the choice of routine. A null `a` or `b` stands for the scalar.
using ElementwiseKernel = void (*)(void* out, const void* a, const void* b, Bits scalar, int64_t count);
/// Null if the operation does not take that dtype.
ElementwiseKernel elementwise_kernel(VectorOp op, Dtype dtype, Subnormals subnormals);
/// Exact in every mode. Integer results saturate and NaN gives 0. From a float dtype to itself, rounds to a whole
/// number, with +0 for -0. A narrowing conversion may be in place. int4 is packed, first element in the low bits.
void convert(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count);
void fill(Dtype dtype, void* out, Bits value, int64_t count);
/// out[i] = first + i * step, with floats fused in float32.
void iota(Dtype dtype, void* out, Bits first, Bits step, int64_t count);
/// Bit i of `bits` = a[i] op b[i], or a[i] op scalar if `b` is null. Where either is NaN, it is `if_nan`.
/// The rest of the last byte is cleared.
void compare(CompareOp op, Dtype dtype, uint8_t* bits, const void* a, const void* b, Bits scalar, int64_t count,
             bool if_nan = false);
/// out[i] = bit i of `bits` ? a[i] : b[i], or : scalar if `b` is null.
void select(Dtype dtype, void* out, const uint8_t* bits, const void* a, const void* b, Bits scalar, int64_t count);

// Reductions and scans, on dense matrices. Max and Min propagate NaN.

enum class SumOrder : uint8_t {
  /// In float32, rounded once. Each whole run of 16 elements is a vector; those are added in a `Tree`, then the partial
  /// run, and then the upper half of the lanes to the lower until one is left.
  PairwiseWide,
  Tree,          ///< ((x0+x1)+(x2+x3))+..., rounded to the dtype at every node.
  TreePerRepeat  ///< A `Tree` inside each 256 bytes; those sums are then added in sequence, in the dtype.
};

/// out[r] = op over in[r * pitch .. r * pitch + columns). Products take the order `PairwiseWide`.
void reduce_rows(ReduceOp op, Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch,
                 SumOrder order);
/// out[c] = op over in[r * pitch + c], in a tree of adjacent rows, with floats in float32.
void reduce_columns(ReduceOp op, Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch);

enum class ScanOrder : uint8_t { LineByLine, Sklansky };

/// Running sums along each row (`last_axis`) or down each column, added in float32. `out` may be `in`.
void cumsum(Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, bool last_axis, ScanOrder order);

// One row of a norm, computed in float32 and rounded once. `out` may be `in`. The `padding` after the
// row gets results too, but takes no part in its statistics.

struct SoftmaxStats {
  float max;
  float sum;
};
SoftmaxStats softmax(Dtype dtype, void* out, const void* in, int64_t count, int64_t padding = 0);
void rms_norm(Dtype dtype, void* out, const void* in, const void* gamma, float epsilon, int64_t count,
              int64_t padding = 0);

// Rearranging.

/// out[c * out_pitch + r] = in[r * in_pitch + c], for elements of 1, 2, 4 or 8 bytes.
void transpose(int64_t element_bytes, void* out, int64_t out_pitch, const void* in, int64_t in_pitch, int64_t rows,
               int64_t columns);
/// `out` and `in` are disjoint.
void copy_rows(void* out, int64_t out_pitch_bytes, const void* in, int64_t in_pitch_bytes, int64_t rows,
               int64_t row_bytes);
/// Copies rows to memory that will not be read soon, without first reading it into the cache.
void copy_past_cache(void* out, int64_t out_pitch_bytes, const void* in, int64_t in_pitch_bytes, int64_t rows,
                     int64_t row_bytes);
/// out[i] = the element at byte `byte_offsets[i]` of `in`.
void gather(int64_t element_bytes, void* out, const void* in, const uint32_t* byte_offsets, int64_t count);
/// Each of the `rows` elements of `in` fills one dense row of `out`.
void repeat_elements(int64_t element_bytes, void* out, const void* in, int64_t rows, int64_t columns);

}  // namespace ascsim::simd
