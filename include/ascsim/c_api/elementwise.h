#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The C API's arithmetic, comparisons and reductions on pointers.

#include "ascsim/pointer/c_calls.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class T>
void asc_abs(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
             int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Abs, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_abs(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Abs, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_abs_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_abs(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_exp(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
             int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Exp, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_exp(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Exp, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_exp_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_exp(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_log(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
             int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Log, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_log(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Log, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_log_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_log(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_not(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
             int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Not, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_not(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Not, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_not_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_not(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_rcp(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
             int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Reciprocal, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_rcp(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Reciprocal, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_rcp_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_rcp(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_relu(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
              int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Relu, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_relu(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Relu, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_relu_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_relu(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_rsqrt(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
               int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Rsqrt, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_rsqrt(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Rsqrt, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_rsqrt_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_rsqrt(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_sqrt(T* dst, const T* src, int64_t repeats, int64_t dst_block, int64_t src_block, int64_t dst_repeat,
              int64_t src_repeat, Here here = {}) {
  pointer::unary(VectorOp::Sqrt, dst, src, pointer::repeated(repeats, here),
                 {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_sqrt(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::unary(VectorOp::Sqrt, dst, src, pointer::first(count, here), {}, here);
}

template <class T>
void asc_sqrt_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_sqrt(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_add(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Add, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_add(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Add, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_add_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_add(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_sub(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Sub, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_sub(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Sub, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_sub_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_sub(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_mul(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Mul, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_mul(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Mul, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_mul_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_mul(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_div(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Div, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_div(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Div, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_div_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_div(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_max(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Max, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_max(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Max, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_max_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_max(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_min(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Min, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_min(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Min, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_min_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_min(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_and(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::And, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_and(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::And, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_and_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_and(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_or(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::Or, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_or(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::Or, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_or_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_or(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_fma(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
             int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::MulAddDst, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_fma(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::MulAddDst, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_fma_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_fma(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_mul_add(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::FusedMulAdd, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_mul_add(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::FusedMulAdd, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_mul_add_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_mul_add(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_mul_add_relu(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                      int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::MulAddRelu, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_mul_add_relu(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::MulAddRelu, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_mul_add_relu_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_mul_add_relu(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_add_relu(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                  int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::AddRelu, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_add_relu(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::AddRelu, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_add_relu_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_add_relu(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_sub_relu(T* dst, const U* a, const U* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                  int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::binary(VectorOp::SubRelu, dst, a, b, pointer::repeated(repeats, here),
                  {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T, class U>
void asc_sub_relu(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  pointer::binary(VectorOp::SubRelu, dst, a, b, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_sub_relu_sync(T* dst, const U* a, const U* b, int64_t count, Here here = {}) {
  asc_sub_relu(dst, a, b, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_add_scalar(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                    int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Add, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_add_scalar(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::Add, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_add_scalar_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_add_scalar(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_mul_scalar(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                    int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Mul, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_mul_scalar(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::Mul, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_mul_scalar_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_mul_scalar(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_max_scalar(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                    int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Max, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_max_scalar(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::Max, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_max_scalar_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_max_scalar(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_min_scalar(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                    int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Min, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_min_scalar(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::Min, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_min_scalar_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_min_scalar(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_leakyrelu(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::LeakyRelu, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_leakyrelu(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::LeakyRelu, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_leakyrelu_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_leakyrelu(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_axpy(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
              int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::MulAddDst, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_axpy(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::MulAddDst, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_axpy_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_axpy(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_shiftleft(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::ShiftLeft, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_shiftleft(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::ShiftLeft, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_shiftleft_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_shiftleft(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_shiftright(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                    int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::ShiftRight, dst, src, value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_shiftright(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::ShiftRight, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_shiftright_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_shiftright(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_sub_scalar(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                    int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar(VectorOp::Add, dst, src, -value, pointer::repeated(repeats, here),
                       {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_sub_scalar(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar(VectorOp::Add, dst, src, -value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_sub_scalar_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_sub_scalar(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T, class U>
void asc_shiftright_round(T* dst, const U* src, Scalar<U> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                          int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::with_scalar<true>(VectorOp::ShiftRight, dst, src, value, pointer::repeated(repeats, here),
                             {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T, class U>
void asc_shiftright_round(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  pointer::with_scalar<true>(VectorOp::ShiftRight, dst, src, value, pointer::first(count, here), {}, here);
}

template <class T, class U>
void asc_shiftright_round_sync(T* dst, const U* src, Scalar<U> value, int64_t count, Here here = {}) {
  asc_shiftright_round(dst, src, value, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_lt(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::Less, a, b, pointer::repeated(repeats, here),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_lt_sync(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_lt(a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_lt(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::Less, bits, a, b, pointer::repeated(repeats, here),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_lt_sync(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                 int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_lt(bits, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_lt_scalar(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::Less, bits, src, value, pointer::repeated(repeats, here),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_lt_scalar_sync(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block,
                        int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  asc_lt_scalar(bits, src, value, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_gt(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::Greater, a, b, pointer::repeated(repeats, here),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_gt_sync(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_gt(a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_gt(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::Greater, bits, a, b, pointer::repeated(repeats, here),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_gt_sync(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                 int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_gt(bits, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_gt_scalar(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::Greater, bits, src, value, pointer::repeated(repeats, here),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_gt_scalar_sync(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block,
                        int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  asc_gt_scalar(bits, src, value, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_eq(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::Equal, a, b, pointer::repeated(repeats, here),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_eq_sync(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_eq(a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_eq(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::Equal, bits, a, b, pointer::repeated(repeats, here),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_eq_sync(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                 int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_eq(bits, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_eq_scalar(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::Equal, bits, src, value, pointer::repeated(repeats, here),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_eq_scalar_sync(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block,
                        int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  asc_eq_scalar(bits, src, value, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_le(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::LessEqual, a, b, pointer::repeated(repeats, here),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_le_sync(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_le(a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_le(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::LessEqual, bits, a, b, pointer::repeated(repeats, here),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_le_sync(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                 int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_le(bits, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_le_scalar(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::LessEqual, bits, src, value, pointer::repeated(repeats, here),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_le_scalar_sync(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block,
                        int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  asc_le_scalar(bits, src, value, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ge(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::GreaterEqual, a, b, pointer::repeated(repeats, here),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_ge_sync(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_ge(a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ge(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::GreaterEqual, bits, a, b, pointer::repeated(repeats, here),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_ge_sync(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                 int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_ge(bits, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ge_scalar(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::GreaterEqual, bits, src, value, pointer::repeated(repeats, here),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_ge_scalar_sync(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block,
                        int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  asc_ge_scalar(bits, src, value, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ne(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare_into_register(CompareOp::NotEqual, a, b, pointer::repeated(repeats, here),
                                 {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_ne_sync(const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
                 int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_ne(a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ne(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block, int64_t b_block,
            int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  pointer::compare(CompareOp::NotEqual, bits, a, b, pointer::repeated(repeats, here),
                   {dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat}, here);
}

template <class T>
void asc_ne_sync(void* bits, const T* a, const T* b, int64_t repeats, int64_t dst_block, int64_t a_block,
                 int64_t b_block, int64_t dst_repeat, int64_t a_repeat, int64_t b_repeat, Here here = {}) {
  asc_ne(bits, a, b, repeats, dst_block, a_block, b_block, dst_repeat, a_repeat, b_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_ne_scalar(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block, int64_t src_block,
                   int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  pointer::compare_with_scalar(CompareOp::NotEqual, bits, src, value, pointer::repeated(repeats, here),
                               {dst_block, src_block, dst_repeat, src_repeat}, here);
}

template <class T>
void asc_ne_scalar_sync(void* bits, const T* src, Scalar<T> value, int64_t repeats, int64_t dst_block,
                        int64_t src_block, int64_t dst_repeat, int64_t src_repeat, Here here = {}) {
  asc_ne_scalar(bits, src, value, repeats, dst_block, src_block, dst_repeat, src_repeat, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_datablock_reduce_sum(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                              int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_datablock_reduce_sum(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_datablock_reduce_sum_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_datablock_reduce_sum(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_datablock_reduce_max(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                              int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_datablock_reduce_max(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_datablock_reduce_max_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_datablock_reduce_max(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_datablock_reduce_min(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                              int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_datablock_reduce_min(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Block, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_datablock_reduce_min_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_datablock_reduce_min(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_pair_reduce_sum(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                         int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Pair, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_pair_reduce_sum(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Pair, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_pair_reduce_sum_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_pair_reduce_sum(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_sum(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                           int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_sum(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Sum, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_sum_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_sum(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_max_value_index(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                       int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_VALUE_INDEX, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_max_value_index(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_VALUE_INDEX, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_max_value_index_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_max_value_index(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_max_index_value(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                       int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_INDEX_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_max_index_value(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_INDEX_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_max_index_value_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_max_index_value(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_max_only_value(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                      int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_max_only_value(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_max_only_value_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_max_only_value(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_max_only_index(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                      int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_INDEX, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_max_only_index(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Max, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_INDEX, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_max_only_index_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_max_only_index(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_min_value_index(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                       int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_VALUE_INDEX, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_min_value_index(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_VALUE_INDEX, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_min_value_index_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_min_value_index(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_min_index_value(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                       int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_INDEX_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_min_index_value(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_INDEX_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_min_index_value_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_min_index_value(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_min_only_value(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                      int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_min_only_value(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_VALUE, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_min_only_value_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_min_only_value(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void asc_repeat_reduce_min_only_index(T* dst, const T* src, int64_t repeats, int64_t dst_repeat, int64_t src_block,
                                      int64_t src_repeat, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_INDEX, dst, src,
                  pointer::repeated(repeats, here), {dst_repeat, src_block, src_repeat}, here);
}

template <class T>
void asc_repeat_reduce_min_only_index(T* dst, const T* src, int64_t count, Here here = {}) {
  pointer::reduce(ReduceOp::Min, Group::Repeat, AscendC::ReduceOrder::ORDER_ONLY_INDEX, dst, src,
                  pointer::first(count, here), {}, here);
}

template <class T>
void asc_repeat_reduce_min_only_index_sync(T* dst, const T* src, int64_t count, Here here = {}) {
  asc_repeat_reduce_min_only_index(dst, src, count, here);
  ::pipe_barrier(PIPE_ALL, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
