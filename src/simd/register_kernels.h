#pragma once

#include <iterator>

#include "simd/simd.h"

namespace ascsim::simd {

/// The commonest work on one vector register of the chip. That is so few host vectors that `elementwise` would spend
/// most of its time on getting ready for its loop. The results are those of `elementwise` with `Subnormals::Flush`.
struct RegisterKernels {
  static constexpr int kBytes = 256;
  /// A null `b` stands for the scalar.
  using Kernel = void (*)(void* out, const void* a, const void* b, Bits scalar) noexcept;

  // By dtype, and null for all but the common ones.
  Kernel by_op[std::size(kVectorOps)][std::size(kDtypes)];
  Kernel sub_then_exp[std::size(kDtypes)];

  void (*copy)(void* out, const void* in) noexcept;
};

/// Those of the chosen target.
const RegisterKernels& register_kernels();

template <Target>
const RegisterKernels& register_kernels_of();

}  // namespace ascsim::simd
