#pragma once

#include "simd/target/vector.h"

#ifdef __x86_64__
// g++ 12 warns about the deliberately undefined values in its own header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#error "ascsim runs on x86-64 and AArch64"
#endif

/// What the vector extensions lack, or g++ compiles badly. Each function gives the same values on every target.
///
///   fma(a, b, c)        a * b + c, rounded once
///   sqrt(x)
///   lesser, greater     as in vector.h, where g++ would compare and blend with a constant
///   widen_half(h)       float16 to float32
///   narrow_half(x)      float32 to float16, to nearest even
///   zero_extend(h), low_halves(w)
///   dot_shorts(a, b)    in each lane, the sum of the products of its two int16s
///   scale(x, n)         x * 2^n, rounded once, for x near 1 and a whole n within +-200
///   load_first, store_first   the first `bytes` of a vector; the rest loads as zero
///   store_past_cache    to an aligned address; other threads see it in order only after `end_stores_past_cache`
namespace ascsim::simd::ASCSIM_TARGET {

inline void store_past_cache(void* out, Floats x) {
#ifdef __AVX512F__
  _mm512_stream_ps(static_cast<float*>(out), x);
#elif defined(__AVX2__)
  _mm256_stream_ps(static_cast<float*>(out), x);
#elif defined(__x86_64__)
  _mm_stream_ps(static_cast<float*>(out), x);
#else
  store(out, x);
#endif
}

inline void end_stores_past_cache() {
#ifdef __x86_64__
  _mm_sfence();
#endif
}

inline Ints dot_shorts(Ints a, Ints b) {
#ifdef __AVX512F__
  return as<Ints>(_mm512_madd_epi16(as<__m512i>(a), as<__m512i>(b)));
#elif defined(__AVX2__)
  return as<Ints>(_mm256_madd_epi16(as<__m256i>(a), as<__m256i>(b)));
#elif defined(__x86_64__)
  return as<Ints>(_mm_madd_epi16(as<__m128i>(a), as<__m128i>(b)));
#else
  const auto x = as<int16x8_t>(a), y = as<int16x8_t>(b);
  return as<Ints>(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
#endif
}

#ifdef __AVX512F__

inline constexpr bool kHasFma = true;
inline Floats fma(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
inline Floats sqrt(Floats x) { return _mm512_sqrt_ps(x); }
inline Floats lesser(Floats a, Floats b) { return _mm512_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm512_max_ps(a, b); }
inline Doubles lesser(Doubles a, Doubles b) { return _mm512_min_pd(a, b); }
inline Doubles greater(Doubles a, Doubles b) { return _mm512_max_pd(a, b); }
inline Floats widen_half(Shorts h) { return _mm512_cvtph_ps(as<__m256i>(h)); }
inline Shorts narrow_half(Floats x) { return as<Shorts>(_mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT)); }
inline Words zero_extend(Shorts h) { return as<Words>(_mm512_cvtepu16_epi32(as<__m256i>(h))); }
inline Shorts low_halves(Words w) { return as<Shorts>(_mm512_cvtepi32_epi16(as<__m512i>(w))); }
inline Floats scale(Floats x, Floats n) { return _mm512_scalef_ps(x, n); }

template <class V>
V load_first(const void* in, int64_t bytes) {
  const __m512i loaded = _mm512_maskz_loadu_epi8(_bzhi_u64(~0ULL, bytes), in);
  return load<V>(&loaded);
}

template <class V>
void store_first(void* out, V v, int64_t bytes) {
  __m512i padded{};
  store(&padded, v);
  _mm512_mask_storeu_epi8(out, _bzhi_u64(~0ULL, bytes), padded);
}

/// Adds the product of the high bfloat16s of each lane, then that of the low ones, each as one `fma` but with
/// subnormals flushed. Needs `host_has_bfloat16_dot()`; it is assembly so that nothing else comes to need that too.
inline Floats dot_bfloat16(Words a, Words b, Floats sum) {
  asm("vdpbf16ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
}

/// Adds the four products of each lane's unsigned bytes of a and signed bytes of b. Needs `host_has_byte_dot()`.
inline Ints dot_bytes(Ints a, Ints b, Ints sum) {
  asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
}

#else

#ifdef __AVX2__

inline constexpr bool kHasFma = true;
inline Floats fma(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
inline Floats sqrt(Floats x) { return _mm256_sqrt_ps(x); }
inline Floats lesser(Floats a, Floats b) { return _mm256_min_ps(a, b); }
inline Floats greater(Floats a, Floats b) { return _mm256_max_ps(a, b); }
inline Doubles lesser(Doubles a, Doubles b) { return _mm256_min_pd(a, b); }
inline Doubles greater(Doubles a, Doubles b) { return _mm256_max_pd(a, b); }
inline Floats widen_half(Shorts h) { return _mm256_cvtph_ps(as<__m128i>(h)); }
inline Shorts narrow_half(Floats x) { return as<Shorts>(_mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT)); }
inline Words zero_extend(Shorts h) { return as<Words>(_mm256_cvtepu16_epi32(as<__m128i>(h))); }

#elif defined(__aarch64__)

inline constexpr bool kHasFma = true;
inline Floats fma(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
inline Floats sqrt(Floats x) { return vsqrtq_f32(x); }
inline Floats widen_half(Shorts h) { return vcvt_f32_f16(as<float16x4_t>(h)); }
inline Shorts narrow_half(Floats x) { return as<Shorts>(vcvt_f16_f32(x)); }
inline Words zero_extend(Shorts h) { return vmovl_u16(h); }

#else

inline constexpr bool kHasFma = false;
[[gnu::noinline]] inline Floats fma(Floats a, Floats b, Floats c) {
  for (int i = 0; i < kLanes; ++i) c[i] = __builtin_fmaf(a[i], b[i], c[i]);
  return c;
}
inline Floats sqrt(Floats x) { return _mm_sqrt_ps(x); }
inline Words zero_extend(Shorts h) { return cast<uint32_t>(h); }

[[gnu::noinline]] inline Floats widen_half(Shorts h) {
  const Words wide = zero_extend(h);
  const Words moved = (wide & 0x7fff) << 13;
  const Floats finite = as<Floats>(moved) * 0x1p112F;
  return as<Floats>((finite >= 0x1p16F ? moved | 0x7f800000 : bits_of(finite)) | (wide & 0x8000) << 16);
}

[[gnu::noinline]] inline Shorts narrow_half(Floats x) {
  const Words bits = bits_of(x) & 0x7fffffff;
  const auto magnitude = as<Floats>(bits);
  const Words normal = (bits - (112 << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
  // The last place of 0.5 is the smallest float16.
  const Words subnormal = bits_of(magnitude + 0.5F) - as<uint32_t>(0.5F);
  const Words special = x != x ? splat<Words>(0x7e00) : splat<Words>(0x7c00);
  const Words result = magnitude < 0x1p-14F ? subnormal : magnitude < 0x1p16F ? normal : special;
  return cast<uint16_t>(result | (bits_of(x) >> 16 & 0x8000));
}

#endif

inline Shorts low_halves(Words w) { return cast<uint16_t>(w); }

inline Floats scale(Floats x, Floats n) {
  const Ints whole = cast<int32_t>(n);
  const auto power = [](Ints exponent) { return as<Floats>((bits_of(exponent) + 127) << 23); };
  return x * power(whole >> 1) * power(whole - (whole >> 1));
}

template <class V>
[[gnu::noinline]] V load_first(const void* in, int64_t bytes) {
  V v{};
  std::memcpy(&v, in, bytes);
  return v;
}

template <class V>
[[gnu::noinline]] void store_first(void* out, V v, int64_t bytes) {
  std::memcpy(out, &v, bytes);
}

#endif

/// `fma`, whose result takes the register of `sum`. With many sums, g++ otherwise moves them round, and through memory.
inline Floats fma_in_place(Floats a, Floats b, Floats sum) {
#ifdef __AVX2__
  asm("vfmadd231ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
#else
  return fma(a, b, sum);
#endif
}

}  // namespace ascsim::simd::ASCSIM_TARGET
