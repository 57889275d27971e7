#pragma once

// Atomic copies, and the 950's scalar atomics.

#include "ascsim/basic/tensor.h"

namespace ascsim::ascendc {

inline constexpr Dtype kAtomicDtypes[] = {Dtype::F32, Dtype::F16, Dtype::I16, Dtype::I32, Dtype::I8, Dtype::BF16};

inline void enable_atomic(Dtype dtype, Here here) {
  bool is_supported = false;
  for (const Dtype supported : kAtomicDtypes) is_supported |= dtype == supported;
  if (!is_supported) {
    fail(here, "unsupported", "atomic copies do not take this dtype",
         "use int8_t, int16_t, int32_t, half, bfloat16_t or float");
  }
  Modes& state = modes();
  state.atomic = state.chosen_atomic;
  state.atomic_dtype = dtype;
  state.atomic_set_at = here;
}

template <class T>
void set_atomic(isa::Atomic atomic, Here here) {
  modes().chosen_atomic = atomic;
  enable_atomic(kDtype<T>, here);
}

template <class T>
T update(isa::ScalarAtomic::Op op, T* word, T value, T expected, Here here) {
  return from_bits<T>(issue(isa::ScalarAtomic{op, kDtype<T>, locate(word), bits_of(value), bits_of(expected)}, here));
}

}  // namespace ascsim::ascendc

namespace AscendC {

/// One field of the control register holds both the dtype and the switch, so this also turns atomic copies on.
template <class T>
void SetAtomicType(asim::Here here = {}) {
  asim::enable_atomic(asim::kDtype<T>, here);
}
template <class T>
void SetAtomicAdd(asim::Here here = {}) {
  asim::set_atomic<T>(asim::isa::Atomic::Add, here);
}
template <class T>
void SetAtomicMax(asim::Here here = {}) {
  asim::set_atomic<T>(asim::isa::Atomic::Max, here);
}
template <class T>
void SetAtomicMin(asim::Here here = {}) {
  asim::set_atomic<T>(asim::isa::Atomic::Min, here);
}
inline void SetAtomicNone() { asim::modes().atomic = asim::isa::Atomic::None; }
inline void DisableDmaAtomic() { SetAtomicNone(); }

template <class T>
T AtomicAdd(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Add, word, value, {}, here);
}
template <class T>
T AtomicMax(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Max, word, value, {}, here);
}
template <class T>
T AtomicMin(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Min, word, value, {}, here);
}
template <class T>
T AtomicExch(T* word, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::Exchange, word, value, {}, here);
}
template <class T>
T AtomicCas(T* word, std::type_identity_t<T> expected, std::type_identity_t<T> value, asim::Here here = {}) {
  return asim::update<T>(asim::isa::ScalarAtomic::Op::CompareExchange, word, value, expected, here);
}

}  // namespace AscendC
