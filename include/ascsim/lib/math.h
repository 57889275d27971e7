#pragma once

// The library's element-wise routines whose overloads are irregular.

#include "ascsim/lib/elementwise.h"
#include "ascsim/lib/steps.h"

namespace AscendC {

inline constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;
enum class FmodAlgo : uint8_t { NORMAL, ITERATION_COMPENSATION };

struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
inline constexpr FmodConfig DEFAULT_FMOD_CONFIG;

}  // namespace AscendC

namespace ascsim::ascendc {

template <AscendC::FmodConfig kConfig, class T>
void remainder_of(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, SharedTmpBuffer scratch,
                  int64_t count, Here here) {
  constexpr bool kIsExact = kConfig.algo == AscendC::FmodAlgo::ITERATION_COMPENSATION;
  static_assert(!kIsExact || (kConfig.iterationNum >= 1 && kConfig.iterationNum <= AscendC::FMOD_ITERATION_NUM_MAX),
                "iterationNum is 1 to 11");
  routine(kIsExact ? VectorOp::ExactFmod : VectorOp::Fmod, dst, a, b, scratch, count,
          {.chooses_algorithm = kIsExact, .needs_float32 = kIsExact}, here);
}

template <class T>
void sine_and_cosine(const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src,
                     SharedTmpBuffer scratch, int64_t count, Here here) {
  routine(kSinCos, {kDtype<T>, 1, count}, scratch, {source(src, count), result(sines, count), result(cosines, count)},
          here, [&](Routine&) {
            // A result that replaces the source comes last.
            const bool is_sine_last = sines.address().offset == src.address().offset;
            if (is_sine_last) compute(VectorOp::Cos, cosines, src, count);
            compute(VectorOp::Sin, sines, src, count);
            if (!is_sine_last) compute(VectorOp::Cos, cosines, src, count);
          });
}

}  // namespace ascsim::ascendc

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

/// The remainder of a / b, with the sign of a.
template <class T, bool = false, FmodConfig kConfig = DEFAULT_FMOD_CONFIG>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
          const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::remainder_of<kConfig>(dst, a, b, &scratch, count, here);
}

template <class T, bool = false, FmodConfig kConfig = DEFAULT_FMOD_CONFIG>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
          asim::Here here = {}) {
  asim::remainder_of<kConfig>(dst, a, b, nullptr, count, here);
}

template <class T, bool = false, FmodConfig kConfig = DEFAULT_FMOD_CONFIG>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
          const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  asim::remainder_of<kConfig>(dst, a, b, &scratch, a.GetSize(), here);
}

template <class T, bool = false, FmodConfig kConfig = DEFAULT_FMOD_CONFIG>
void Fmod(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::Here here = {}) {
  asim::remainder_of<kConfig>(dst, a, b, nullptr, a.GetSize(), here);
}

struct SinCosConfig {
  bool isReuseSource;  ///< Reserved.
};
inline constexpr SinCosConfig DEFAULT_SINCOS_CONFIG{false};

template <SinCosConfig = DEFAULT_SINCOS_CONFIG, class T>
void SinCos(const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::sine_and_cosine(sines, cosines, src, &scratch, count, here);
}

template <SinCosConfig = DEFAULT_SINCOS_CONFIG, class T>
void SinCos(const LocalTensor<T>& sines, const LocalTensor<T>& cosines, const LocalTensor<T>& src, int64_t count,
            asim::Here here = {}) {
  asim::sine_and_cosine(sines, cosines, src, nullptr, count, here);
}

struct FmaConfig {
  bool isReuseSource;  ///< Reserved.
};
inline constexpr FmaConfig DEFAULT_FMA_CONFIG{false};

/// a * b + c.
template <FmaConfig = DEFAULT_FMA_CONFIG, class T>
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, const LocalTensor<T>& c,
         int64_t count, asim::Here here = {}) {
  const auto steps = [&](asim::Routine& call) {
    const auto sum = asim::temporary<T>(call, asim::kPiece);
    asim::for_each_piece(count, asim::kPiece, [&](int64_t first, int64_t size) {
      asim::convert(sum, c[first], size);
      asim::compute(asim::VectorOp::MulAddDst, sum, a[first], b[first], size);
      asim::convert(dst[first], sum, size);
    });
  };
  asim::routine(asim::kFma, {asim::kDtype<T>, 1, count}, nullptr,
                {asim::source(a, count), asim::source(b, count), asim::source(c, count), asim::result(dst, count)},
                here, steps);
}

template <FmaConfig = DEFAULT_FMA_CONFIG, class T>
void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, const LocalTensor<T>& c,
         const LocalTensor<uint8_t>& /*scratch*/, int64_t count, asim::Here here = {}) {
  Fma(dst, a, b, c, count, here);
}

}  // namespace AscendC
