#pragma once

// The library's element-wise routines: `(dst, sources...[, scratch][, count])`.

#include "ascsim/lib/routine.h"

namespace AscendC {

// Choices between approximations. Here each routine has one, which is at least as close.
enum class ErfAlgo : uint8_t { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
enum class PowerAlgo : uint8_t { INTRINSIC, DOUBLE_FLOAT_TECH };
struct ErfConfig {
  ErfAlgo algo = ErfAlgo::PADE_APPROXIMATION;
};
struct PowerConfig {
  PowerAlgo algo = PowerAlgo::INTRINSIC;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// One of the last two arguments.
struct ScratchOrCount {
  ScratchOrCount() = default;
  ScratchOrCount(const LocalTensor<uint8_t>& given) : scratch(&given) {}
  template <Integer Count>
  ScratchOrCount(const Count& given) : count(given) {}

  const LocalTensor<uint8_t>* scratch = nullptr;
  Optional count;
};

inline isa::Scratch scratch_or_stack(const LocalTensor<uint8_t>* given) {
  return scratch_of(given != nullptr ? *given : stack_tensor());
}

/// For a routine that takes several instructions, none of which sees the overlap by itself.
template <class T>
void remark_on_overlap(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, Here here) {
  const int64_t apart = dst.address().offset - src.address().offset, bytes = byte_offset<T>(count);
  if (-bytes < apart && apart < bytes) {
    remark(here, true, "operand-overlap",
           "the destination at byte {} of UB overwrites the source at byte {}, which the routine still needs",
           "give the result a tensor of its own", dst.address().offset, src.address().offset);
  }
}

template <class T>
void routine(VectorOp op, const LocalTensor<T>& dst, Either<T> a, Either<T> b, ScratchOrCount first, Optional count,
             Here here) {
  const auto side = a.tensor == nullptr ? ScalarSide::Left : b.tensor == nullptr ? ScalarSide::Right : ScalarSide::None;
  const LocalTensor<T>* src = a.tensor != nullptr ? a.tensor : b.tensor;
  if (src == nullptr) fail(here, "unsupported", "both operands are scalars", "use Duplicate");
  const int64_t elements = count.is_given ? count.value : first.count.is_given ? first.count.value : src->GetSize();
  issue(isa::Elementwise{op,
                         kDtype<T>,
                         {dst},
                         {*src},
                         {b.tensor != nullptr ? *b.tensor : *src},
                         Form(elements, {}, true, kDtype<T>, here).lanes,
                         side,
                         bits_of(side == ScalarSide::Left ? a.scalar : b.scalar),
                         scratch_or_stack(first.scratch)},
        here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false>
void Atan(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Atan, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Ceil(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Ceil, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Cos(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
         asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cos, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Cosh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Cosh, dst, src, src, next, count, here);
}

template <class T, bool = false, ErfConfig = ErfConfig{}>
void Erf(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
         asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Erf, dst, src, src, next, count, here);
}

template <class T, bool = false, bool = false>
void FasterGelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
                asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGelu, dst, src, src, next, count, here);
}

template <class T, bool = false, bool = false>
void FasterGeluV2(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
                  asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::FasterGeluV2, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Floor(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
           asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Floor, dst, src, src, next, count, here);
}

template <class T, bool = false, bool = false>
void Gelu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Gelu, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Log2(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log2, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Log10(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
           asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Log10, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Rint(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Rint, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Round(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
           asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Round, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Sigmoid(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
             asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sigmoid, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Sign(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sign, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Silu, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Sin(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
         asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sin, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Sinh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Sinh, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Tan(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
         asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tan, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Tanh(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
          asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Tanh, dst, src, src, next, count, here);
}

template <class T, bool = false>
void Trunc(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::ScratchOrCount next = {},
           asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Trunc, dst, src, src, next, count, here);
}

template <class T, bool = false, PowerConfig = PowerConfig{}>
void Power(const LocalTensor<T>& dst, asim::Either<T> a, asim::Either<T> b, asim::ScratchOrCount next = {},
           asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Pow, dst, a, b, next, count, here);
}

template <class T, bool = false>
void Xor(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, asim::ScratchOrCount next = {},
         asim::Optional count = {}, asim::Here here = {}) {
  asim::routine(asim::VectorOp::Xor, dst, a, b, next, count, here);
}

template <class T, bool = false>
void Log(const LocalTensor<T>& dst, const LocalTensor<T>& src, asim::Optional count = {}, asim::Here here = {}) {
  Ln(dst, src, count.is_given ? count.value : src.GetSize(), {}, {}, here);
}

/// x / (1 + exp(-beta * x)).
template <class T, bool = false>
void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t count, std::type_identity_t<T> beta,
           asim::Here here = {}) {
  asim::remark_on_overlap(dst, src, count, here);
  Muls(dst, src, T(-static_cast<float>(beta)), count, {}, {}, here);
  ::pipe_barrier(PIPE_V, here);
  asim::issue(asim::isa::Elementwise{asim::VectorOp::Exp, asim::kDtype<T>, {dst}, {dst}, {}, {count}}, here);
  ::pipe_barrier(PIPE_V, here);
  Adds(dst, dst, T(1.0F), count, {}, {}, here);
  ::pipe_barrier(PIPE_V, here);
  Div(dst, src, dst, count, {}, {}, here);
}

/// a * swish(b).
template <class T, bool = false>
void SwiGLU(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, float beta,
            asim::ScratchOrCount next = {}, asim::Optional count = {}, asim::Here here = {}) {
  const int64_t elements = count.is_given ? count.value : next.count.is_given ? next.count.value : a.GetSize();
  asim::remark_on_overlap(dst, a, elements, here);
  Swish(dst, b, elements, beta, here);
  ::pipe_barrier(PIPE_V, here);
  Mul(dst, dst, a, elements, {}, {}, here);
}

}  // namespace AscendC
