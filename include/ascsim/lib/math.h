#pragma once

// The library's element-wise routines whose overloads are irregular.

#include "ascsim/lib/elementwise.h"

namespace AscendC {

/// The library's name for `Ln`.
template <class T, bool = false>
void Log(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  const asim::LibraryCall call("Log", here);
  Ln(dst, src, count, here);
}

template <class T, bool = false>
void Log(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Here here = {}) {
  Log(dst, src, src.GetSize(), here);
}

struct RintConfig {
  bool isReuseSource;  ///< Reserved.
};
inline constexpr RintConfig DEFAULT_RINT_CONFIG{false};

template <RintConfig = DEFAULT_RINT_CONFIG, class T>
void Rint(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
          asim::Here here = {}) {
  asim::routine(asim::VectorOp::Rint, dst, src, src, &scratch, count, {}, here);
}

template <RintConfig = DEFAULT_RINT_CONFIG, class T>
void Rint(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Rint, dst, src, src, nullptr, count, {}, here);
}

/// x * sigmoid(beta * x).
template <class T, bool = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Scalar<T> beta,
           asim::Here here = {}) {
  asim::routine(asim::VectorOp::Swish, dst, src, src, nullptr, count, {.parameter = asim::bits_of<float>(beta)}, here);
}

/// a * swish(b).
template <class T, bool = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, float beta,
            const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::routine(asim::VectorOp::SwiGlu, dst, a, b, &scratch, count, {.parameter = asim::bits_of(beta)}, here);
}

template <class T, bool = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, float beta,
            const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  SwiGLU(dst, a, b, beta, scratch, a.GetSize(), here);
}

template <class T, bool = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, float beta, int64_t count,
            asim::Here here = {}) {
  asim::routine(asim::VectorOp::SwiGlu, dst, a, b, nullptr, count, {.parameter = asim::bits_of(beta)}, here);
}

template <class T, bool = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, float beta,
            asim::Here here = {}) {
  SwiGLU(dst, a, b, beta, a.GetSize(), here);
}

}  // namespace AscendC
