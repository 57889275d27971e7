#pragma once

// Loads and stores with a hint for the cache, and the spaces that a pointer can be in.

#include "ascsim/simt/threads.h"

template <class T>
[[gnu::always_inline]] inline T asc_ldcg(const volatile T* address, AscendC::asim::Here here = {}) {
  T value;
  AscendC::asim::simt::load_coherent(&value, address, sizeof value, here);
  return value;
}
template <class T>
[[gnu::always_inline]] inline void asc_stcg(volatile T* address, std::type_identity_t<T> value,
                                            AscendC::asim::Here here = {}) {
  AscendC::asim::simt::store_coherent(address, &value, sizeof value, here);
}
template <class T>
[[gnu::always_inline]] inline T asc_ldca(const T* address) {
  return *address;
}
template <class T>
[[gnu::always_inline]] inline void asc_stwt(T* address, std::type_identity_t<T> value) {
  *address = value;
}

// Threads have no cache here, but one that drops it may be waiting for another.
inline void asc_dcci_entire(const volatile void* /*address*/) { AscendC::asim::simt::pause(); }
/// As a template, it loses against the C API's.
template <class = void>
void asc_dcci_single(const volatile void* /*address*/) {
  AscendC::asim::simt::pause();
}

#define ASCSIM_ADDRESS_SPACE(Name, name, space)                                                    \
  inline unsigned __is##Name(const volatile void* pointer) {                                       \
    return pointer && AscendC::asim::simt::space_of(pointer) == AscendC::asim::simt::Space::space; \
  }                                                                                                \
  inline size_t __cvta_generic_to_##name(const volatile void* pointer) {                           \
    return reinterpret_cast<uintptr_t>(pointer) - start_of(AscendC::asim::simt::Space::space);     \
  }                                                                                                \
  inline void* __cvta_##name##_to_generic(size_t offset) {                                         \
    return reinterpret_cast<void*>(offset + start_of(AscendC::asim::simt::Space::space));          \
  }
ASCSIM_ADDRESS_SPACE(Global, global, Global)
ASCSIM_ADDRESS_SPACE(Ubuf, ubuf, Ub)
ASCSIM_ADDRESS_SPACE(Local, local, Stack)
#undef ASCSIM_ADDRESS_SPACE
