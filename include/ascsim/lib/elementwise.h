#pragma once

// Written by scripts/generate_wrappers.py from src/base/vector_op.h. Do not edit.
//
// The library's element-wise routines.

#include "ascsim/lib/elementwise_call.h"

// clang-format off
namespace AscendC {

// The bitwise XOR of each pair.

template <class T, bool kReusesSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
         const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Xor, dst, a, b, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
         const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Xor, dst, a, b, &scratch, a.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Xor, dst, a, b, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Xor, dst, a, b, nullptr, a.GetSize(), asim::reusing(kReusesSource), here);
}

// The first of each pair to the power of the second.

template <class T, bool kReusesSource = false, PowerConfig kConfig = PowerConfig{}>
void Power(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, const LocalTensor<uint8_t>& scratch,
           int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Pow, dst, a, b, &scratch, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, PowerConfig kConfig = PowerConfig{}>
void Power(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Pow, dst, a, b, &scratch, asim::whole_size(a, b),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, PowerConfig kConfig = PowerConfig{}>
void Power(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Pow, dst, a, b, nullptr, count, asim::reusing(kReusesSource, asim::options_of(kConfig)),
                here);
}

template <class T, bool kReusesSource = false, PowerConfig kConfig = PowerConfig{}>
void Power(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Pow, dst, a, b, nullptr, asim::whole_size(a, b),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

// The logarithm to base 2.

template <class T, bool kReusesSource = false>
void Log2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log2, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Log2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log2, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Log2(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log2, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Log2(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log2, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The sine, of radians.

template <class T, bool kReusesSource = false, SinConfig kConfig = SinConfig{}>
void Sin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sin, dst, src, src, &scratch, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, SinConfig kConfig = SinConfig{}>
void Sin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sin, dst, src, src, &scratch, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, SinConfig kConfig = SinConfig{}>
void Sin(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sin, dst, src, src, nullptr, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, SinConfig kConfig = SinConfig{}>
void Sin(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sin, dst, src, src, nullptr, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

// The cosine, of radians.

template <class T, bool kReusesSource = false, CosConfig kConfig = CosConfig{}>
void Cos(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cos, dst, src, src, &scratch, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, CosConfig kConfig = CosConfig{}>
void Cos(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cos, dst, src, src, &scratch, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, CosConfig kConfig = CosConfig{}>
void Cos(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cos, dst, src, src, nullptr, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, CosConfig kConfig = CosConfig{}>
void Cos(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cos, dst, src, src, nullptr, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

// The tangent, of radians.

template <class T, bool kReusesSource = false>
void Tan(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tan, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Tan(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tan, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Tan(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tan, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Tan(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tan, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The hyperbolic sine.

template <class T, bool kReusesSource = false>
void Sinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sinh, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sinh, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sinh, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sinh, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The hyperbolic cosine.

template <class T, bool kReusesSource = false>
void Cosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cosh, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Cosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cosh, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Cosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cosh, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Cosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cosh, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The hyperbolic tangent.

template <class T, bool kReusesSource = false, TanhConfig kConfig = TanhConfig{}>
void Tanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tanh, dst, src, src, &scratch, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, TanhConfig kConfig = TanhConfig{}>
void Tanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tanh, dst, src, src, &scratch, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, TanhConfig kConfig = TanhConfig{}>
void Tanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tanh, dst, src, src, nullptr, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, TanhConfig kConfig = TanhConfig{}>
void Tanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tanh, dst, src, src, nullptr, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

// The error function.

template <class T, bool kReusesSource = false, ErfConfig kConfig = ErfConfig{}>
void Erf(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erf, dst, src, src, &scratch, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, ErfConfig kConfig = ErfConfig{}>
void Erf(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erf, dst, src, src, &scratch, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, ErfConfig kConfig = ErfConfig{}>
void Erf(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erf, dst, src, src, nullptr, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, ErfConfig kConfig = ErfConfig{}>
void Erf(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erf, dst, src, src, nullptr, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

// Rounds up to a whole number, and keeps the dtype.

template <class T, bool kReusesSource = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Ceil, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Ceil, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Ceil, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Ceil, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// Rounds down to a whole number, and keeps the dtype.

template <class T, bool kReusesSource = false>
void Floor(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Floor, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Floor(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Floor, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Floor(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Floor, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Floor(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Floor, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// Rounds toward zero.

template <class T, bool kReusesSource = false>
void Trunc(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Trunc, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Trunc(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Trunc, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Trunc(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Trunc, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Trunc(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Trunc, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The fractional part, x - trunc(x).

template <class T, bool kReusesSource = false>
void Frac(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Frac, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Frac(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Frac, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Frac(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Frac, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Frac(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Frac, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// Rounds to nearest, with ties to even.

template <class T, bool kReusesSource = false>
void Round(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Round, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Round(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Round, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Round(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Round, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Round(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Round, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// -1, 0 or 1.

template <class T, bool kReusesSource = false>
void Sign(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sign, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sign(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sign, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sign(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sign, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sign(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sign, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The logarithm to base 10.

template <class T, bool kReusesSource = false>
void Log10(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log10, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Log10(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log10, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The inverse tangent, in radians.

template <class T, bool kReusesSource = false, AtanConfig kConfig = AtanConfig{}>
void Atan(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atan, dst, src, src, &scratch, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, AtanConfig kConfig = AtanConfig{}>
void Atan(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atan, dst, src, src, &scratch, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, AtanConfig kConfig = AtanConfig{}>
void Atan(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atan, dst, src, src, nullptr, count,
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

template <class T, bool kReusesSource = false, AtanConfig kConfig = AtanConfig{}>
void Atan(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atan, dst, src, src, nullptr, src.GetSize(),
                asim::reusing(kReusesSource, asim::options_of(kConfig)), here);
}

// 1 / (1 + exp(-x)).

template <class T, bool kReusesSource = false>
void Sigmoid(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
             asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sigmoid, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sigmoid(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
             asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sigmoid, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sigmoid(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sigmoid, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Sigmoid(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sigmoid, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// x * sigmoid(x).

template <class T, bool kReusesSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Silu, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Silu, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// GELU, in its tanh form.

template <class T, bool = false, bool = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Gelu, dst, src, src, &scratch, count, {}, here);
}

template <class T, bool = false, bool = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Gelu, dst, src, src, &scratch, src.GetSize(), {}, here);
}

template <class T, bool = false, bool = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Gelu, dst, src, src, nullptr, count, {}, here);
}

template <class T, bool = false, bool = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Gelu, dst, src, src, nullptr, src.GetSize(), {}, here);
}

// x * sigmoid(1.702 * x).

template <class T, bool = false, bool = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGelu, dst, src, src, &scratch, count, {}, here);
}

template <class T, bool = false, bool = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGelu, dst, src, src, &scratch, src.GetSize(), {}, here);
}

template <class T, bool = false, bool = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGelu, dst, src, src, nullptr, count, {}, here);
}

template <class T, bool = false, bool = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGelu, dst, src, src, nullptr, src.GetSize(), {}, here);
}

// GELU, with a clipped parabola for the error function.

template <class T, bool = false, bool = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                  int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGeluV2, dst, src, src, &scratch, count, {}, here);
}

template <class T, bool = false, bool = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                  asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGeluV2, dst, src, src, &scratch, src.GetSize(), {}, here);
}

template <class T, bool = false, bool = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGeluV2, dst, src, src, nullptr, count, {}, here);
}

template <class T, bool = false, bool = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGeluV2, dst, src, src, nullptr, src.GetSize(), {}, here);
}

// a * gelu(b).

template <class T, bool kReusesSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
           const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::GeGlu, dst, a, b, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
           const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  asim::routine(asim::VectorOp::GeGlu, dst, a, b, &scratch, a.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::GeGlu, dst, a, b, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void GeGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Here here = {}) {
  asim::routine(asim::VectorOp::GeGlu, dst, a, b, nullptr, a.GetSize(), asim::reusing(kReusesSource), here);
}

// a * relu(b).

template <class T, bool kReusesSource = false>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
           const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::ReGlu, dst, a, b, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
           const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  asim::routine(asim::VectorOp::ReGlu, dst, a, b, &scratch, a.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::ReGlu, dst, a, b, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void ReGlu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Here here = {}) {
  asim::routine(asim::VectorOp::ReGlu, dst, a, b, nullptr, a.GetSize(), asim::reusing(kReusesSource), here);
}

// The inverse sine, in radians.

template <class T, bool kReusesSource = false>
void Asin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asin, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Asin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asin, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Asin(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asin, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Asin(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asin, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The inverse cosine, in radians.

template <class T, bool kReusesSource = false>
void Acos(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acos, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Acos(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acos, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Acos(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acos, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Acos(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acos, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The inverse hyperbolic sine.

template <class T, bool kReusesSource = false>
void Asinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asinh, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Asinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asinh, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Asinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asinh, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Asinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Asinh, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The inverse hyperbolic cosine.

template <class T, bool kReusesSource = false>
void Acosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acosh, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Acosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acosh, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Acosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acosh, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Acosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Acosh, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The inverse hyperbolic tangent.

template <class T, bool kReusesSource = false>
void Atanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atanh, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Atanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atanh, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Atanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atanh, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Atanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atanh, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// 1 - erf(x).

template <class T, bool kReusesSource = false>
void Erfc(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erfc, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Erfc(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erfc, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Erfc(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erfc, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Erfc(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erfc, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The logarithm of |gamma(x)|.

template <class T, bool kReusesSource = false>
void Lgamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
            asim::Here here = {}) {
  asim::routine(asim::VectorOp::Lgamma, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Lgamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
            asim::Here here = {}) {
  asim::routine(asim::VectorOp::Lgamma, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Lgamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Lgamma, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Lgamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Lgamma, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// The derivative of lgamma.

template <class T, bool kReusesSource = false>
void Digamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
             asim::Here here = {}) {
  asim::routine(asim::VectorOp::Digamma, dst, src, src, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Digamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
             asim::Here here = {}) {
  asim::routine(asim::VectorOp::Digamma, dst, src, src, &scratch, src.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Digamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Digamma, dst, src, src, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Digamma(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Digamma, dst, src, src, nullptr, src.GetSize(), asim::reusing(kReusesSource), here);
}

// sqrt(a * a + b * b), with no early overflow.

template <class T, bool kReusesSource = false>
void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
           const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Hypot, dst, a, b, &scratch, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
           const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Hypot, dst, a, b, &scratch, a.GetSize(), asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Hypot, dst, a, b, nullptr, count, asim::reusing(kReusesSource), here);
}

template <class T, bool kReusesSource = false>
void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Hypot, dst, a, b, nullptr, a.GetSize(), asim::reusing(kReusesSource), here);
}

}  // namespace AscendC
// clang-format on
