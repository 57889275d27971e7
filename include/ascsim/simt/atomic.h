#pragma once

// Atomics on GM and UB. Outside a thread, as in the C API, they are the scalar unit's.

#include "ascsim/detail/ascendc/simt/threads.h"
#include "ascsim/dialect.h"
#include "ascsim/simt/vectors.h"

namespace ascsim::ascendc::simt {

template <class T>
constexpr bool has_atomic(AtomicOp op) {
  using enum AtomicOp;
  if (op == Increment || op == Decrement) return std::is_unsigned_v<T> && sizeof(T) >= 4;
  if (op == And || op == Or || op == Xor) return std::is_integral_v<T> && sizeof(T) >= 4;
  if (sizeof(T) == 2) return kIsShortFloat<T> && (op == Add || op == Max || op == Min);
  return sizeof(T) >= 4 && !std::is_same_v<T, double>;
}

/// It is inlined so that each call in the kernel has an address of its own.
template <AtomicOp kOp, class T>
[[gnu::always_inline]] inline T atomic(volatile T* word, T value, T expected, Here here) {
  static_assert(has_atomic<T>(kOp), "the chip does not have this atomic for this type");
  return from_bits<T>(update(kOp, kDtype<typename Elements<T>::Type>, Elements<T>::kCount, word, to_word(value),
                             to_word(expected), here));
}

}  // namespace ascsim::ascendc::simt

// The two spellings of each.
#define ASCSIM_ATOMIC_CALL(name, op)                                                               \
  template <class T>                                                                               \
  [[gnu::always_inline]] inline T name(volatile T* word, std::type_identity_t<T> value,            \
                                       AscendC::asim::Here here = {}) {                            \
    return AscendC::asim::simt::atomic<AscendC::asim::simt::AtomicOp::op>(word, value, T(), here); \
  }
#define ASCSIM_ATOMIC(c_name, cpp_name, op) \
  ASCSIM_ATOMIC_CALL(c_name, op)            \
  namespace AscendC::Simt {                 \
  ASCSIM_ATOMIC_CALL(cpp_name, op)          \
  }
ASCSIM_ATOMIC(asc_atomic_add, AtomicAdd, Add)
ASCSIM_ATOMIC(asc_atomic_sub, AtomicSub, Sub)
ASCSIM_ATOMIC(asc_atomic_exch, AtomicExch, Exchange)
ASCSIM_ATOMIC(asc_atomic_max, AtomicMax, Max)
ASCSIM_ATOMIC(asc_atomic_min, AtomicMin, Min)
ASCSIM_ATOMIC(asc_atomic_inc, AtomicInc, Increment)
ASCSIM_ATOMIC(asc_atomic_dec, AtomicDec, Decrement)
ASCSIM_ATOMIC(asc_atomic_and, AtomicAnd, And)
ASCSIM_ATOMIC(asc_atomic_or, AtomicOr, Or)
ASCSIM_ATOMIC(asc_atomic_xor, AtomicXor, Xor)
#undef ASCSIM_ATOMIC
#undef ASCSIM_ATOMIC_CALL

template <class T>
[[gnu::always_inline]] inline T asc_atomic_cas(volatile T* word, std::type_identity_t<T> expected,
                                               std::type_identity_t<T> value, AscendC::asim::Here here = {}) {
  return AscendC::asim::simt::atomic<AscendC::asim::simt::AtomicOp::CompareExchange>(word, value, expected, here);
}

namespace AscendC::Simt {

template <class T>
[[gnu::always_inline]] inline T AtomicCas(volatile T* word, std::type_identity_t<T> expected,
                                          std::type_identity_t<T> value, asim::Here here = {}) {
  return ::asc_atomic_cas(word, expected, value, here);
}

}  // namespace AscendC::Simt
