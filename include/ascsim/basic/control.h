#pragma once

// The control register: saturation, and on the 950 also atomic copies.

#include "ascsim/basic/atomic.h"

namespace ascsim::ascendc {

/// The fields that the vendor documents, by their first bit.
enum ControlField : uint8_t {
  kAtomicDtypeField = 6,
  kAtomicOpField = 9,
  kHif8Field = 45,
  kKeepsInfinityField = 48,
  kFloat8NanField = 50,
  kIntegerSaturationField = 53,
  kCastWrapField = 59,
  kGlobalSaturationField = 60,
};

template <int kFirst, int kLast>
ControlField control_field(Here here) {
  constexpr bool kIsOneBit = kFirst == kHif8Field || kFirst == kKeepsInfinityField || kFirst == kFloat8NanField ||
                             kFirst == kIntegerSaturationField || kFirst == kCastWrapField ||
                             kFirst == kGlobalSaturationField;
  static_assert(kIsOneBit ? kLast == kFirst : (kFirst == 6 && kLast == 8) || (kFirst == 9 && kLast == 10),
                "the control register has the fields 6 to 8, 9 to 10, 45, 48, 50, 53, 59 and 60");
  if (kFirst != kKeepsInfinityField) require(cap::kWholeControlRegister, here);
  return static_cast<ControlField>(kFirst);
}

inline int64_t read_control(ControlField field) {
  const Modes& state = modes();
  switch (field) {
    case kAtomicDtypeField:
      for (int64_t code = 1; const Dtype dtype : kAtomicDtypes) {
        if (state.atomic != isa::Atomic::None && dtype == state.atomic_dtype) return code;
        ++code;
      }
      return 0;
    case kAtomicOpField:
      return static_cast<int64_t>(state.chosen_atomic) - 1;
    case kKeepsInfinityField:
      return !state.saturates;
    case kIntegerSaturationField:
      return state.integers_saturate;
    case kCastWrapField:
      return state.casts_wrap;
    case kGlobalSaturationField:
      return !state.casts_choose_saturation;
    default:
      return static_cast<int64_t>(state.float8_control_bits >> field & 1);
  }
}

inline void write_control(ControlField field, int64_t value, Here here) {
  require_range("the value", value, 0, field == kAtomicDtypeField ? 6 : field == kAtomicOpField ? 2 : 1, here);
  Modes& state = modes();
  switch (field) {
    case kAtomicDtypeField:
      state.atomic = isa::Atomic::None;
      if (value != 0) enable_atomic(kAtomicDtypes[value - 1], here);
      return;
    case kAtomicOpField:
      state.chosen_atomic = static_cast<isa::Atomic>(value + 1);
      if (state.atomic != isa::Atomic::None) state.atomic = state.chosen_atomic;
      return;
    case kKeepsInfinityField:
      state.saturates = value == 0;
      return;
    case kIntegerSaturationField:
      state.integers_saturate = value != 0;
      return;
    case kCastWrapField:
      state.casts_wrap = value != 0;
      return;
    case kGlobalSaturationField:
      state.casts_choose_saturation = value == 0;
      return;
    default:
      state.float8_control_bits = (state.float8_control_bits & ~(uint64_t{1} << field)) | value << field;
  }
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <int8_t kFirst, int8_t kLast>
void SetCtrlSpr(int64_t value, asim::Here here = {}) {
  asim::write_control(asim::control_field<kFirst, kLast>(here), value, here);
}

template <int8_t kFirst, int8_t kLast>
int64_t GetCtrlSpr(asim::Here here = {}) {
  return asim::read_control(asim::control_field<kFirst, kLast>(here));
}

template <int8_t kFirst, int8_t kLast>
void ResetCtrlSpr(asim::Here here = {}) {
  asim::require(asim::cap::kWholeControlRegister, here);
  SetCtrlSpr<kFirst, kLast>(kFirst == asim::kGlobalSaturationField ? 1 : 0, here);
}

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };

template <SaturationMode kMode>
bool GetSaturationFlag(asim::Here here = {}) {
  static_assert(kMode == SaturationMode::FLOAT || kMode == SaturationMode::CAST, "the modes are FLOAT and CAST");
  asim::require(asim::cap::kSaturationFlags, here);
  return asim::read_control(kMode == SaturationMode::FLOAT ? asim::kKeepsInfinityField : asim::kCastWrapField) == 0;
}

template <SaturationMode kMode>
void SetSaturationFlag(bool saturates, asim::Here here = {}) {
  if (GetSaturationFlag<kMode>(here) == saturates) return;
  asim::write_control(kMode == SaturationMode::FLOAT ? asim::kKeepsInfinityField : asim::kCastWrapField, !saturates,
                      here);
}

}  // namespace AscendC
