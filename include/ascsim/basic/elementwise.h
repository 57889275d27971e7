#pragma once

// Written by scripts/generate_wrappers.py from src/base/vector_op.h. Do not edit.
//
// The element-wise instructions, by count and by mask.

#include "ascsim/basic/algorithms.h"

// clang-format off
namespace AscendC {

// The sum of each pair.

template <class T>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::Add, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Add(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Add, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Adds(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Add, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Adds(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Add, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The first of each pair minus the second.

template <class T>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::Sub, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Sub(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Sub, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Subs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Sub, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Subs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Sub, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The product of each pair.

template <class T>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::Mul, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Mul(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Mul, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Muls(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Mul, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Muls(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Mul, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The first of each pair divided by the second. Integers truncate toward zero.

template <class T, DivConfig kConfig = DivConfig{}>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::Div, dst, a, b, asim::by_count(count), {}, asim::options_of(kConfig), here);
}

template <class T, bool kSetsMask = true, DivConfig kConfig = DivConfig{}>
void Div(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Div, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
               asim::options_of(kConfig), here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Divs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Div, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Divs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Div, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The larger of each pair.

template <class T>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::Max, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Max(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Max, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Maxs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Max, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Maxs(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Max, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The smaller of each pair.

template <class T>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::Min, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Min(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Min, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Mins(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Min, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Mins(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Min, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The bitwise AND of each pair.

template <class T>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
         asim::Here here = {}) {
  asim::binary(asim::VectorOp::And, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void And(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
         const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::And, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Ands(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::And, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Ands(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::And, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// The bitwise OR of each pair.

template <class T>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
        asim::Here here = {}) {
  asim::binary(asim::VectorOp::Or, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Or(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask, int64_t repeats,
        const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::Or, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Ors(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, int64_t count, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Or, dst, a, b, asim::by_count(count, kSetsMask), {},
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

template <class = BinaryDefaultType, bool kSetsMask = true, BinaryConfig kConfig = DEFAULT_BINARY_CONFIG, class T>
void Ors(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::Mask mask, int64_t repeats,
         const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::Or, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params,
                    {.scalar_index = kConfig.scalarTensorIndex}, here);
}

// Shifts each element to the left.

template <class T, bool kSetsMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& a, asim::Scalar<T> b, int64_t count,
               asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::ShiftLeft, dst, a, b, asim::by_count(count, kSetsMask), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void ShiftLeft(const LocalTensor<T>& dst, const LocalTensor<T>& a, asim::Scalar<T> b, asim::Mask mask, int64_t repeats,
               const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::ShiftLeft, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// Shifts each element to the right, and keeps its sign.

template <class T, bool kSetsMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& a, asim::Scalar<T> b, int64_t count,
                asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::ShiftRight, dst, a, b, asim::by_count(count, kSetsMask), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& a, asim::Scalar<T> b, asim::Mask mask, int64_t repeats,
                const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::ShiftRight, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// The absolute value.

template <class T>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Abs, dst, src, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Abs(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
         const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Abs, dst, src, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// Inverts every bit.

template <class T>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Not, dst, src, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Not(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
         const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Not, dst, src, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// The larger of each element and 0.

template <class T>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Relu, dst, src, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void Relu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Relu, dst, src, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// The square root.

template <class T, SqrtConfig kConfig = SqrtConfig{}>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Sqrt, dst, src, asim::by_count(count), {}, asim::options_of(kConfig), here);
}

template <class T, bool kSetsMask = true, SqrtConfig kConfig = SqrtConfig{}>
void Sqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
          const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Sqrt, dst, src, asim::by_mask(mask, repeats, kSetsMask), params,
              asim::options_of(kConfig), here);
}

// 1 / sqrt(x).

template <class T, RsqrtConfig kConfig = RsqrtConfig{}>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Rsqrt, dst, src, asim::by_count(count), {}, asim::options_of(kConfig), here);
}

template <class T, bool kSetsMask = true, RsqrtConfig kConfig = RsqrtConfig{}>
void Rsqrt(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
           const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Rsqrt, dst, src, asim::by_mask(mask, repeats, kSetsMask), params,
              asim::options_of(kConfig), here);
}

// 1 / x.

template <class T, ReciprocalConfig kConfig = ReciprocalConfig{}>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Reciprocal, dst, src, asim::by_count(count), {}, asim::options_of(kConfig), here);
}

template <class T, bool kSetsMask = true, ReciprocalConfig kConfig = ReciprocalConfig{}>
void Reciprocal(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
                const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Reciprocal, dst, src, asim::by_mask(mask, repeats, kSetsMask), params,
              asim::options_of(kConfig), here);
}

// e to the power of each element.

template <class T, ExpConfig kConfig = ExpConfig{}>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Exp, dst, src, asim::by_count(count), {}, asim::options_of(kConfig), here);
}

template <class T, bool kSetsMask = true, ExpConfig kConfig = ExpConfig{}>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
         const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Exp, dst, src, asim::by_mask(mask, repeats, kSetsMask), params, asim::options_of(kConfig),
              here);
}

// The natural logarithm.

template <class T, LnConfig kConfig = LnConfig{}>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Log, dst, src, asim::by_count(count), {}, asim::options_of(kConfig), here);
}

template <class T, bool kSetsMask = true, LnConfig kConfig = LnConfig{}>
void Ln(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Mask mask, int64_t repeats,
        const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Log, dst, src, asim::by_mask(mask, repeats, kSetsMask), params, asim::options_of(kConfig),
              here);
}

// -x.

template <class T>
void Neg(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::unary(asim::VectorOp::Neg, dst, src, asim::by_count(count), {}, {}, here);
}

// a * b where a is negative, else a.

template <class T>
void Prelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
           asim::Here here = {}) {
  asim::binary(asim::VectorOp::LeakyRelu, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, asim::Scalar<T> b, int64_t count,
               asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::LeakyRelu, dst, a, b, asim::by_count(count, kSetsMask), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void LeakyRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, asim::Scalar<T> b, asim::Mask mask, int64_t repeats,
               const UnaryRepeatParams& params, asim::Here here = {}) {
  asim::with_scalar(asim::VectorOp::LeakyRelu, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// relu(a + b).

template <class T>
void AddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
             asim::Here here = {}) {
  asim::binary(asim::VectorOp::AddRelu, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void AddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask,
             int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::AddRelu, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// relu(a - b).

template <class T>
void SubRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
             asim::Here here = {}) {
  asim::binary(asim::VectorOp::SubRelu, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void SubRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask,
             int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::SubRelu, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// a * dst + b.

template <class T>
void FusedMulAdd(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
                 asim::Here here = {}) {
  asim::binary(asim::VectorOp::FusedMulAdd, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void FusedMulAdd(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask,
                 int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::FusedMulAdd, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

// relu(a * dst + b).

template <class T>
void MulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
                asim::Here here = {}) {
  asim::binary(asim::VectorOp::MulAddRelu, dst, a, b, asim::by_count(count), {}, {}, here);
}

template <class T, bool kSetsMask = true>
void MulAddRelu(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Mask mask,
                int64_t repeats, const BinaryRepeatParams& params, asim::Here here = {}) {
  asim::binary(asim::VectorOp::MulAddRelu, dst, a, b, asim::by_mask(mask, repeats, kSetsMask), params, {}, here);
}

}  // namespace AscendC
// clang-format on
