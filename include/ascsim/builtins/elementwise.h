#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The builtins for arithmetic, comparisons and reductions.

#include "ascsim/pointer/vector.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class T>
void vabs(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
          int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Abs, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vexp(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
          int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Exp, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vln(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
         int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Log, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vnot(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
          int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Not, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vrec(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
          int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Reciprocal, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vrelu(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
           int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Relu, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vrsqrt(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
            int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Rsqrt, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vsqrt(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
           int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Sqrt, dst, src, pointer::by_mask_register(repeats),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vadd(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Add, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vsub(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Sub, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vmul(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Mul, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vdiv(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Div, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vmax(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Max, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vmin(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Min, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vand(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::And, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vor(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
         int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Or, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vmla(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
          int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::MulAddDst, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vmadd(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
           int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::FusedMulAdd, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vmaddrelu(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
               int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::MulAddRelu, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vaddrelu(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::AddRelu, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vsubrelu(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::SubRelu, dst, a, b, pointer::by_mask_register(repeats),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void vadds(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Add, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vmuls(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Mul, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vmaxs(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Max, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vmins(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Min, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vlrelu(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
            int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::LeakyRelu, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vaxpy(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
           int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::MulAddDst, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void vshl(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::ShiftLeft, dst, src, value, pointer::by_mask_register(repeats),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcmp_lt(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::Less, a, b, pointer::by_mask_register(repeats),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpv_lt(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::Less, bits, a, b, pointer::by_mask_register(repeats),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpvs_lt(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::Less, bits, src, value, pointer::by_mask_register(repeats),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcmp_gt(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::Greater, a, b, pointer::by_mask_register(repeats),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpv_gt(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::Greater, bits, a, b, pointer::by_mask_register(repeats),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpvs_gt(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::Greater, bits, src, value, pointer::by_mask_register(repeats),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcmp_eq(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::Equal, a, b, pointer::by_mask_register(repeats),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpv_eq(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::Equal, bits, a, b, pointer::by_mask_register(repeats),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpvs_eq(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::Equal, bits, src, value, pointer::by_mask_register(repeats),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcmp_le(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::LessEqual, a, b, pointer::by_mask_register(repeats),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpv_le(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::LessEqual, bits, a, b, pointer::by_mask_register(repeats),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpvs_le(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::LessEqual, bits, src, value, pointer::by_mask_register(repeats),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcmp_ge(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::GreaterEqual, a, b, pointer::by_mask_register(repeats),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpv_ge(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::GreaterEqual, bits, a, b, pointer::by_mask_register(repeats),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpvs_ge(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::GreaterEqual, bits, src, value, pointer::by_mask_register(repeats),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcmp_ne(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::NotEqual, a, b, pointer::by_mask_register(repeats),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpv_ne(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
              int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::NotEqual, bits, a, b, pointer::by_mask_register(repeats),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void vcmpvs_ne(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
               int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::NotEqual, bits, src, value, pointer::by_mask_register(repeats),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void vcgadd(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block, int64_t src_repeat,
            Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::by_mask_register(repeats), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void vcgmax(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block, int64_t src_repeat,
            Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::by_mask_register(repeats), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void vcgmin(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block, int64_t src_repeat,
            Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::by_mask_register(repeats), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void vcpadd(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block, int64_t src_repeat,
            Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Pair, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::by_mask_register(repeats), {dst_repeat, src_block, src_repeat}, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
