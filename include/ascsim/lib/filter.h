#pragma once

// Routines that replace some elements: the clamps, `DropOut`, and the `Select` whose mask has a number for each
// element.

#include "ascsim/basic/compare.h"
#include "ascsim/lib/contracts/filter.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

struct ClampConfig {
  bool isReuseSource = false;
};
inline constexpr ClampConfig DEFAULT_CLAMP_CONFIG;

struct DropOutShapeInfo {
  uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0, srcLastAxis = 0, maskLastAxis = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// dst = src where the mask's number compares with 0 as `keeps` says, and else `other`. Rows are `mask_pitch` apart.
template <class T, class U>
void select_by_numbers(Routine& call, AscendC::CMPMODE keeps, const LocalTensor<T>& dst, const Rows<T>& src, T other,
                       const LocalTensor<U>& mask, int64_t mask_pitch) {
  using namespace AscendC;
  using Integer = std::conditional_t<sizeof(U) == 1, int8_t, std::conditional_t<sizeof(U) == 2, int16_t, int32_t>>;
  using Float = std::conditional_t<sizeof(U) == 4, float, half>;
  constexpr int64_t kLanes = isa::repeat_elements(kDtype<Float>);
  const auto numbers = temporary<Float>(call, kPiece);
  const auto bits = temporary<uint8_t>(call, kPiece / 8);
  const bool is_packed = mask_pitch == src.pitch;
  for (int64_t row = 0; row < (is_packed ? 1 : src.count); ++row) {
    for_each_piece(is_packed ? src.size() : src.columns, kPiece, [&](int64_t first, int64_t count) {
      // A2 compares only whole repeats.
      const int64_t whole = round_up(count, kLanes), at = row * src.pitch + first;
      if (whole != count) Duplicate(numbers[whole - kLanes], Float(0), kLanes), end_step();
      convert(numbers, mask[row * mask_pitch + first].template ReinterpretCast<Integer>(), count);
      Compares(bits, numbers, Float(0), keeps, whole), end_step();
      Select(dst[at], bits, src.data[at], other, SELMODE::VSEL_TENSOR_SCALAR_MODE, count), end_step();
    });
  }
}

template <class T, class U>
void select_by_bytes(AscendC::CMPMODE keeps, bool reuses_mask, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                     T other, const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
                     const AscendC::SelectWithBytesMaskShapeInfo& info, Here here) {
  static_assert(std::is_integral_v<U> && sizeof(U) <= 4, "the mask holds bools, or integers of at most 32 bits");
  const Rows<T> in{src, info.firstAxis, info.srcLastAxis, info.srcLastAxis};
  const bool packs = info.maskLastAxis != in.pitch && in.count > 1 && !has(kArch, cap::kLibraryInRegisters);
  routine(kSelectByBytes, {{kDtype<T>, in.count, in.columns, packs && reuses_mask}, 8 * sizeof(U), packs}, &scratch,
          {source(mask, in.count * info.maskLastAxis), source(src, in.size()), result(dst, in.size())}, here,
          [&](Routine& call) {
            isa::require_multiple("srcLastAxis", in.pitch, isa::block_elements(kDtype<T>));
            isa::FieldChecker::number("maskLastAxis", info.maskLastAxis, in.pitch, isa::kMaxSide);
            end_step();  // The vendor's routine starts with a barrier.
            select_by_numbers(call, keeps, dst, in, other, mask, info.maskLastAxis);
          });
}

/// Modes 1 and 2 have a byte for each element, and 3 and 4 a bit. In 1 and 4 the mask's rows have padding. Mode 0 finds
/// the mode from the shapes.
template <uint32_t kMode, class T>
void drop_out(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
              SharedTmpBuffer scratch, float keep, const AscendC::DropOutShapeInfo& info, Here here) {
  static_assert(kMode <= 4, "dropOutMode is 0 to 4");
  using namespace AscendC;
  const Rows<T> in{src, info.firstAxis, info.srcLastAxis, info.srcLastAxis};
  const bool by_bits = kMode == 0 ? info.maskLastAxis < in.pitch : kMode >= 3;
  const int64_t per_byte = by_bits ? 8 : 1;
  const bool is_padded = in.count > 1 && (kMode == 0 ? per_byte * info.maskLastAxis != in.pitch : kMode % 3 == 1);
  const int64_t mask_bytes = is_padded ? in.count * info.maskLastAxis : ceil_div(in.size(), per_byte);
  const bool packs = is_padded && !has(kArch, cap::kLibraryInRegisters);
  routine(kDropOut, {{kDtype<T>, in.count, in.columns, packs}, 8 / per_byte}, scratch,
          {source(mask, mask_bytes), source(src, in.size()), result(dst, in.size())}, here, [&](Routine& call) {
            if (is_padded)
              isa::FieldChecker::number("maskLastAxis", info.maskLastAxis, ceil_div(in.pitch, per_byte), isa::kMaxSide);
            if (!by_bits)
              select_by_numbers(call, CMPMODE::NE, dst, in, T(0), mask, is_padded ? info.maskLastAxis : in.pitch);
            for (int64_t row = 0; by_bits && row < (is_padded ? in.count : 1); ++row) {
              Select(dst[row * in.pitch], mask[row * info.maskLastAxis], src[row * in.pitch], T(0),
                     SELMODE::VSEL_TENSOR_SCALAR_MODE, is_padded ? in.pitch : in.size());
            }
            end_step();
            Muls(dst, dst, T(1.0F / keep), in.size());
          });
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, std::type_identity_t<T> limit, uint32_t count,
              asim::Here here = {}) {
  asim::routine(asim::kClampMax, {asim::kDtype<T>, 1, count}, nullptr,
                {asim::source(src, count), asim::result(dst, count)}, here,
                [&](asim::Routine&) { Mins(dst, src, limit, count); });
}

template <class T, bool = false>
void ClampMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& /*scratch*/,
              std::type_identity_t<T> limit, uint32_t count, asim::Here here = {}) {
  ClampMax(dst, src, limit, count, here);
}

template <class T, bool = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, std::type_identity_t<T> limit, uint32_t count,
              asim::Here here = {}) {
  asim::routine(asim::kClampMin, {asim::kDtype<T>, 1, count}, nullptr,
                {asim::source(src, count), asim::result(dst, count)}, here,
                [&](asim::Routine&) { Maxs(dst, src, limit, count); });
}

template <class T, bool = false>
void ClampMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& /*scratch*/,
              std::type_identity_t<T> limit, uint32_t count, asim::Here here = {}) {
  ClampMin(dst, src, limit, count, here);
}

/// Each limit is a number or a tensor. Where `min` is above `max`, the result is `max`.
template <ClampConfig = DEFAULT_CLAMP_CONFIG, class T, class Low, class High>
void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Low& min, const High& max, uint32_t count,
           asim::Here here = {}) {
  const auto steps = [&](asim::Routine& call) {
    const auto room = asim::temporary<T>(call, asim::kPiece), raised = asim::temporary<T>(call, asim::kPiece);
    asim::for_each_piece(count, room.GetSize(), [&](int64_t first, int64_t size) {
      Max(raised, src[first], asim::as_tensor(min, first, size, room), size), asim::end_step();
      Min(dst[first], raised, asim::as_tensor(max, first, size, room), size), asim::end_step();
    });
  };
  asim::routine(asim::kClamp, {asim::kDtype<T>, 1, count}, nullptr,
                {asim::source(src, count), asim::source_if_tensor(min, count), asim::source_if_tensor(max, count),
                 asim::result(dst, count)},
                here, steps);
}

/// Keeps the elements that the mask chooses, divided by `keep`, and sets the others to 0.
template <class T, bool = false, uint32_t kMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask,
             const LocalTensor<uint8_t>& scratch, float keep, const DropOutShapeInfo& info, asim::Here here = {}) {
  asim::drop_out<kMode>(dst, src, mask, &scratch, keep, info, here);
}

template <class T, bool = false, uint32_t kMode = 0>
void DropOut(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& mask, float keep,
             const DropOutShapeInfo& info, asim::Here here = {}) {
  asim::drop_out<kMode>(dst, src, mask, nullptr, keep, info, here);
}

template <class T, class U, bool kReusesMask = true>
void Select(const LocalTensor<T>& dst, const LocalTensor<T>& if_zero, std::type_identity_t<T> otherwise,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch, const SelectWithBytesMaskShapeInfo& info,
            asim::Here here = {}) {
  asim::select_by_bytes(CMPMODE::EQ, kReusesMask, dst, if_zero, otherwise, mask, scratch, info, here);
}

template <class T, class U, bool kReusesMask = true>
void Select(const LocalTensor<T>& dst, std::type_identity_t<T> if_zero, const LocalTensor<T>& otherwise,
            const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch, const SelectWithBytesMaskShapeInfo& info,
            asim::Here here = {}) {
  asim::select_by_bytes(CMPMODE::NE, kReusesMask, dst, otherwise, if_zero, mask, scratch, info, here);
}

// The older spelling.

template <class T, class U, bool kReusesMask = true>
void SelectWithBytesMask(const LocalTensor<T>& dst, const LocalTensor<T>& if_zero, std::type_identity_t<T> otherwise,
                         const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
                         const SelectWithBytesMaskShapeInfo& info, asim::Here here = {}) {
  asim::select_by_bytes(CMPMODE::EQ, kReusesMask, dst, if_zero, otherwise, mask, scratch, info, here);
}

template <class T, class U, bool kReusesMask = true>
void SelectWithBytesMask(const LocalTensor<T>& dst, std::type_identity_t<T> if_zero, const LocalTensor<T>& otherwise,
                         const LocalTensor<U>& mask, const LocalTensor<uint8_t>& scratch,
                         const SelectWithBytesMaskShapeInfo& info, asim::Here here = {}) {
  asim::select_by_bytes(CMPMODE::NE, kReusesMask, dst, otherwise, if_zero, mask, scratch, info, here);
}

}  // namespace AscendC
