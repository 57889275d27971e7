#pragma once

// Written by scripts/generate_wrappers.py from src/base/vector_op.h. Do not edit.
//
// A vector call as a function pointer or a template argument. Each call has a last parameter for the caller's line, so
// its type is not the vendor's. These overloads take whichever type is asked for, and find the line from their return
// address. No direct call chooses them, since only a function's type can give their `R`.

#include "ascsim/basic/vector.h"

// clang-format off
namespace AscendC {

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Abs(const LocalTensor<T>& dst, Rest... rest) {
  Abs<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Acos(const LocalTensor<T>& dst, Rest... rest) {
  Acos<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Acosh(const LocalTensor<T>& dst, Rest... rest) {
  Acosh<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Add(const LocalTensor<T>& dst, Rest... rest) {
  Add<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R AddRelu(const LocalTensor<T>& dst, Rest... rest) {
  AddRelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Adds(const LocalTensor<T>& dst, Rest... rest) {
  Adds<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R And(const LocalTensor<T>& dst, Rest... rest) {
  And<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Ands(const LocalTensor<T>& dst, Rest... rest) {
  Ands<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Asin(const LocalTensor<T>& dst, Rest... rest) {
  Asin<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Asinh(const LocalTensor<T>& dst, Rest... rest) {
  Asinh<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Atan(const LocalTensor<T>& dst, Rest... rest) {
  Atan<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Atanh(const LocalTensor<T>& dst, Rest... rest) {
  Atanh<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, Rest... rest) {
  Axpy<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R BlockReduceMax(const LocalTensor<T>& dst, Rest... rest) {
  BlockReduceMax<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R BlockReduceMin(const LocalTensor<T>& dst, Rest... rest) {
  BlockReduceMin<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R BlockReduceSum(const LocalTensor<T>& dst, Rest... rest) {
  BlockReduceSum<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Brcb(const LocalTensor<T>& dst, Rest... rest) {
  Brcb<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src, Rest... rest) {
  Cast<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Ceil(const LocalTensor<T>& dst, Rest... rest) {
  Ceil<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src, Rest... rest) {
  Compare<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R CompareScalar(const LocalTensor<U>& dst, const LocalTensor<T>& src, Rest... rest) {
  CompareScalar<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Compares(const LocalTensor<U>& dst, const LocalTensor<T>& src, Rest... rest) {
  Compares<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Copy(const LocalTensor<T>& dst, Rest... rest) {
  Copy<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Cos(const LocalTensor<T>& dst, Rest... rest) {
  Cos<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Cosh(const LocalTensor<T>& dst, Rest... rest) {
  Cosh<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R CreateVecIndex(const LocalTensor<T>& dst, Rest... rest) {
  CreateVecIndex<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R DeInterleave(const LocalTensor<T>& dst, Rest... rest) {
  DeInterleave<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Digamma(const LocalTensor<T>& dst, Rest... rest) {
  Digamma<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Div(const LocalTensor<T>& dst, Rest... rest) {
  Div<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Divs(const LocalTensor<T>& dst, Rest... rest) {
  Divs<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Duplicate(const LocalTensor<T>& dst, Rest... rest) {
  Duplicate<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Erf(const LocalTensor<T>& dst, Rest... rest) {
  Erf<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Erfc(const LocalTensor<T>& dst, Rest... rest) {
  Erfc<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Exp(const LocalTensor<T>& dst, Rest... rest) {
  Exp<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R FasterGelu(const LocalTensor<T>& dst, Rest... rest) {
  FasterGelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R FasterGeluV2(const LocalTensor<T>& dst, Rest... rest) {
  FasterGeluV2<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Floor(const LocalTensor<T>& dst, Rest... rest) {
  Floor<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Fmod(const LocalTensor<T>& dst, Rest... rest) {
  Fmod<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Frac(const LocalTensor<T>& dst, Rest... rest) {
  Frac<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R FusedMulAdd(const LocalTensor<T>& dst, Rest... rest) {
  FusedMulAdd<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R FusedMulAddRelu(const LocalTensor<T>& dst, Rest... rest) {
  FusedMulAddRelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Gather(const LocalTensor<T>& dst, Rest... rest) {
  Gather<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Gatherb(const LocalTensor<T>& dst, Rest... rest) {
  Gatherb<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R GeGLU(const LocalTensor<T>& dst, Rest... rest) {
  GeGLU<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Gelu(const LocalTensor<T>& dst, Rest... rest) {
  Gelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Hypot(const LocalTensor<T>& dst, Rest... rest) {
  Hypot<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Interleave(const LocalTensor<T>& dst, Rest... rest) {
  Interleave<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R LeakyRelu(const LocalTensor<T>& dst, Rest... rest) {
  LeakyRelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Lgamma(const LocalTensor<T>& dst, Rest... rest) {
  Lgamma<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Ln(const LocalTensor<T>& dst, Rest... rest) {
  Ln<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Log(const LocalTensor<T>& dst, Rest... rest) {
  Log<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Log10(const LocalTensor<T>& dst, Rest... rest) {
  Log10<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Log2(const LocalTensor<T>& dst, Rest... rest) {
  Log2<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Max(const LocalTensor<T>& dst, Rest... rest) {
  Max<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Maxs(const LocalTensor<T>& dst, Rest... rest) {
  Maxs<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Min(const LocalTensor<T>& dst, Rest... rest) {
  Min<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Mins(const LocalTensor<T>& dst, Rest... rest) {
  Mins<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Mul(const LocalTensor<T>& dst, Rest... rest) {
  Mul<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R MulAddDst(const LocalTensor<T>& dst, const LocalTensor<U>& src, Rest... rest) {
  MulAddDst<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R MulAddRelu(const LocalTensor<T>& dst, Rest... rest) {
  MulAddRelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Muls(const LocalTensor<T>& dst, Rest... rest) {
  Muls<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Neg(const LocalTensor<T>& dst, Rest... rest) {
  Neg<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Not(const LocalTensor<T>& dst, Rest... rest) {
  Not<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Or(const LocalTensor<T>& dst, Rest... rest) {
  Or<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Ors(const LocalTensor<T>& dst, Rest... rest) {
  Ors<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R PairReduceSum(const LocalTensor<T>& dst, Rest... rest) {
  PairReduceSum<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Power(const LocalTensor<T>& dst, Rest... rest) {
  Power<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Prelu(const LocalTensor<T>& dst, Rest... rest) {
  Prelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R ReGlu(const LocalTensor<T>& dst, Rest... rest) {
  ReGlu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Reciprocal(const LocalTensor<T>& dst, Rest... rest) {
  Reciprocal<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R ReduceMax(const LocalTensor<T>& dst, Rest... rest) {
  ReduceMax<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R ReduceMin(const LocalTensor<T>& dst, Rest... rest) {
  ReduceMin<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R ReduceSum(const LocalTensor<T>& dst, Rest... rest) {
  ReduceSum<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Relu(const LocalTensor<T>& dst, Rest... rest) {
  Relu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R RepeatReduceSum(const LocalTensor<T>& dst, Rest... rest) {
  RepeatReduceSum<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Round(const LocalTensor<T>& dst, Rest... rest) {
  Round<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Rsqrt(const LocalTensor<T>& dst, Rest... rest) {
  Rsqrt<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Scatter(const LocalTensor<T>& dst, Rest... rest) {
  Scatter<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, class U, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Select(const LocalTensor<T>& dst, const LocalTensor<U>& src, Rest... rest) {
  Select<T, U, kOptions...>(dst, src, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R ShiftLeft(const LocalTensor<T>& dst, Rest... rest) {
  ShiftLeft<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R ShiftRight(const LocalTensor<T>& dst, Rest... rest) {
  ShiftRight<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sigmoid(const LocalTensor<T>& dst, Rest... rest) {
  Sigmoid<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sign(const LocalTensor<T>& dst, Rest... rest) {
  Sign<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Silu(const LocalTensor<T>& dst, Rest... rest) {
  Silu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sin(const LocalTensor<T>& dst, Rest... rest) {
  Sin<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sinh(const LocalTensor<T>& dst, Rest... rest) {
  Sinh<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sort32(const LocalTensor<T>& dst, Rest... rest) {
  Sort32<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sqrt(const LocalTensor<T>& dst, Rest... rest) {
  Sqrt<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Sub(const LocalTensor<T>& dst, Rest... rest) {
  Sub<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R SubRelu(const LocalTensor<T>& dst, Rest... rest) {
  SubRelu<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Subs(const LocalTensor<T>& dst, Rest... rest) {
  Subs<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R SwiGLU(const LocalTensor<T>& dst, Rest... rest) {
  SwiGLU<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Swish(const LocalTensor<T>& dst, Rest... rest) {
  Swish<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Tan(const LocalTensor<T>& dst, Rest... rest) {
  Tan<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Tanh(const LocalTensor<T>& dst, Rest... rest) {
  Tanh<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Transpose(const LocalTensor<T>& dst, Rest... rest) {
  Transpose<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Trunc(const LocalTensor<T>& dst, Rest... rest) {
  Trunc<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R WholeReduceMax(const LocalTensor<T>& dst, Rest... rest) {
  WholeReduceMax<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R WholeReduceMin(const LocalTensor<T>& dst, Rest... rest) {
  WholeReduceMin<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R WholeReduceSum(const LocalTensor<T>& dst, Rest... rest) {
  WholeReduceSum<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

template <class T, auto... kOptions, std::same_as<void> R, class... Rest>
[[gnu::noinline]] R Xor(const LocalTensor<T>& dst, Rest... rest) {
  Xor<T, kOptions...>(dst, rest..., asim::caller_at(__builtin_return_address(0)));
}

}  // namespace AscendC
// clang-format on
