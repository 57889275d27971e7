#pragma once

#include <cstddef>
#include <string_view>

#include "simd/matrix.h"
#include "simd/simd.h"

/// What the files of simd/ share with each other.
namespace ascsim::simd {

/// The routines that target/ defines once for each target.
template <Target>
struct Routines {
  static decltype(simd::elementwise_kernel) elementwise_kernel;
  /// False, with nothing done, for a pair of dtypes that has no vector form.
  static bool convert(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count);
  static decltype(simd::iota) iota;
  static decltype(simd::compare) compare;
  static decltype(simd::select) select;
  static decltype(simd::reduce_rows) reduce_rows;
  static decltype(simd::reduce_columns) reduce_columns;
  static decltype(simd::cumsum) cumsum;
  static decltype(simd::transpose) transpose;
  static decltype(simd::repeat_elements) repeat_elements;
  static decltype(simd::copy_rows) copy_rows;
  static decltype(simd::copy_past_cache) copy_past_cache;
  static decltype(simd::multiply) multiply;
  static decltype(simd::nd_to_nz) nd_to_nz;
  static decltype(simd::transpose_squares) transpose_squares;
  static decltype(simd::move_result) move_result;
};

/// `convert` for the pairs that have no vector form.
void convert_elements(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count);

/// This thread's scratch memory, aligned to 64 bytes. It is valid until the next call.
std::byte* workspace(int64_t bytes);

bool host_has_bfloat16_dot();
bool host_has_byte_dot();
/// The size of a host core's first data cache.
int64_t first_cache_bytes();

/// Throw InternalError: the layers above let through only what a routine takes.
[[noreturn]] void unsupported(std::string_view routine, Dtype dtype);
[[noreturn]] void unsupported_width(std::string_view routine, int64_t bits);

}  // namespace ascsim::simd
