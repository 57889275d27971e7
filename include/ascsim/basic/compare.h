#pragma once

#include "ascsim/basic/vector.h"

namespace AscendC {

/// In the order of `CompareOp`.
enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

}  // namespace AscendC

namespace ascsim::ascendc {

/// A2 compares whole repeats: it rounds a count down, and ignores a mask.
inline isa::Lanes compared_lanes(const Form& form) {
  if (kArch == Arch::C310) return form.lanes;
  if (form.lanes.form == isa::Lanes::Form::Mask) return {0, isa::Lanes::Form::Mask, form.lanes.repeats, -1, -1};
  const int64_t rest = form.lanes.count % form.width();
  if (rest != 0) {
    remark(form.here, true, "copy-truncated",
           "Compare works on whole 256-byte repeats, so of {} elements the last {} are left out", "round the count up",
           form.lanes.count, rest);
  }
  return {form.lanes.count - rest};
}

constexpr CompareOp mirrored(CompareOp op) {
  using enum CompareOp;
  return op == Less           ? Greater
         : op == Greater      ? Less
         : op == LessEqual    ? GreaterEqual
         : op == GreaterEqual ? LessEqual
                              : op;
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, class U, bool kSetsMask = true>
void Compare(const LocalTensor<U>& bits, const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode,
             asim::Extent extent, asim::Optional repeats = {}, const BinaryRepeatParams& p = {}, asim::Here here = {}) {
  const asim::Form form(extent, repeats, kSetsMask, asim::kDtype<T>, here);
  asim::issue(asim::isa::Compare{static_cast<asim::CompareOp>(mode), asim::kDtype<T>, bits,
                                 form(a, p.src0BlkStride, p.src0RepStride), form(b, p.src1BlkStride, p.src1RepStride),
                                 asim::compared_lanes(form)},
              here);
}

/// Into the compare register.
template <class T, bool kSetsMask = true>
void Compare(const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode, asim::Extent mask,
             const BinaryRepeatParams& p, asim::Here here = {}) {
  const asim::Form form(mask, 1, kSetsMask, asim::kDtype<T>, here);
  asim::issue(asim::isa::Compare{.op = static_cast<asim::CompareOp>(mode),
                                 .dtype = asim::kDtype<T>,
                                 .src0 = form(a, p.src0BlkStride, p.src0RepStride),
                                 .src1 = form(b, p.src1BlkStride, p.src1RepStride),
                                 .lanes = asim::compared_lanes(form),
                                 .bits_in_register = true},
              here);
}

template <class T, class U, bool kSetsMask = true>
void Compares(const LocalTensor<U>& bits, const LocalTensor<T>& a, asim::Either<T> b, CMPMODE mode, asim::Extent extent,
              asim::Optional repeats = {}, const UnaryRepeatParams& p = {}, asim::Here here = {}) {
  const asim::Form form(extent, repeats, kSetsMask, asim::kDtype<T>, here);
  asim::issue(asim::isa::Compare{static_cast<asim::CompareOp>(mode),
                                 asim::kDtype<T>,
                                 bits,
                                 form(a, p.srcBlkStride, p.srcRepStride),
                                 {},
                                 asim::compared_lanes(form),
                                 true,
                                 b.bits(here)},
              here);
}

template <class T, class U, bool kSetsMask = true>
  requires asim::Number<T>
void Compares(const LocalTensor<U>& bits, T a, const LocalTensor<T>& b, CMPMODE mode, asim::Extent extent,
              asim::Optional repeats = {}, const UnaryRepeatParams& params = {}, asim::Here here = {}) {
  asim::require_arch(asim::Arch::C310, "a scalar on the left", here);
  Compares<T, U, kSetsMask>(bits, b, a, static_cast<CMPMODE>(asim::mirrored(static_cast<asim::CompareOp>(mode))),
                            extent, repeats, params, here);
}

template <class T, class U, bool kSetsMask = true>
void CompareScalar(const LocalTensor<U>& bits, const LocalTensor<T>& a, asim::Either<T> b, CMPMODE mode,
                   asim::Extent extent, asim::Optional repeats = {}, const UnaryRepeatParams& params = {},
                   asim::Here here = {}) {
  Compares<T, U, kSetsMask>(bits, a, b, mode, extent, repeats, params, here);
}

template <class T>
void GetCmpMask(const LocalTensor<T>& dst, asim::Here here = {}) {
  asim::issue(asim::isa::MoveCompareMask{dst, false}, here);
}

template <class T>
void SetCmpMask(const LocalTensor<T>& src, asim::Here here = {}) {
  asim::issue(asim::isa::MoveCompareMask{src, true}, here);
}

template <class T, class U, bool kSetsMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<U>& bits, const LocalTensor<T>& a, asim::Either<T> b,
            SELMODE mode, asim::Extent extent, asim::Optional repeats = {}, const BinaryRepeatParams& p = {},
            asim::Here here = {}) {
  const asim::Form form(extent, repeats, kSetsMask, asim::kDtype<T>, here);
  const bool is_scalar = mode == SELMODE::VSEL_TENSOR_SCALAR_MODE;
  if (!is_scalar && b.tensor == nullptr)
    asim::fail(here, "unsupported", "Select: this mode takes two tensors", "use VSEL_TENSOR_SCALAR_MODE");
  asim::issue(
      asim::isa::Select{asim::kDtype<T>, form(dst, p.dstBlkStride, p.dstRepStride), bits,
                        form(a, p.src0BlkStride, p.src0RepStride),
                        is_scalar ? asim::isa::VectorOperand{} : form(*b.tensor, p.src1BlkStride, p.src1RepStride),
                        form.lanes, is_scalar, is_scalar ? b.bits(here) : 0, mode == SELMODE::VSEL_CMPMASK_SPR},
      here);
}

/// By the compare register.
template <class T, SELMODE kMode>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t repeats,
            const BinaryRepeatParams& p, asim::Here here = {}) {
  static_assert(kMode == SELMODE::VSEL_CMPMASK_SPR, "ascsim's compare register holds bits, not their address");
  const asim::Form form(0, repeats, false, asim::kDtype<T>, here);
  asim::issue(asim::isa::Select{.dtype = asim::kDtype<T>,
                                .dst = form(dst, p.dstBlkStride, p.dstRepStride),
                                .src0 = form(a, p.src0BlkStride, p.src0RepStride),
                                .src1 = form(b, p.src1BlkStride, p.src1RepStride),
                                .lanes = form.lanes,
                                .bits_in_register = true},
              here);
}

}  // namespace AscendC
