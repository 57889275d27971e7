#pragma once

#include "base/number.h"
#include "simd/matrix.h"

/// The floats of 8 and 4 bits, by table look-up, with the guarantees of simd.h. Those of 4 bits are packed, with the
/// first element in the low bits.
namespace ascsim::simd {

/// From any dtype of whole bytes to a narrow float. It may be in place.
void narrow(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, Saturation saturation, int64_t count);

/// From a narrow float to float32, exactly.
void widen(void* out, Dtype from, const void* in, int64_t count);

/// The MX scales of an operand: row i has two for the j-th 64 values of k, at byte
/// `(i / 16) * outer_stride_bytes + j * k_stride_bytes + (i % 16) * 2`. Null data stands for scales of 1.
using Scales = Fractals;

/// As `multiply`, for an A of the narrow float `product.dtype`, and a B of `b_dtype` and the same width. Each term is
/// the exact product of two values and their scales.
void multiply_narrow(const Product& product, Dtype b_dtype, Scales a_scales, Scales b_scales);

}  // namespace ascsim::simd
