#pragma once

// What an operator's kernel sees beyond a kernel that is launched directly. The build includes this first, and then
// defines TILING_KEY_VAR, ASCSIM_TILING_STRUCT and the macros of the signature.

#include "graph/types.h"
#include "kernel_operator.h"

#undef TILING_KEY_IS
#undef TILING_KEY_LIST
#undef TILING_KEY_VAR
#undef GET_TILING_DATA
#undef REGISTER_TILING_DEFAULT
#undef REGISTER_TILING_FOR_TILINGKEY

#ifdef ASCSIM_OPERATOR_SCAN

// The build reads these marks from the preprocessor's output. Those of keys are also valid in an `#if`.
#define TILING_KEY_IS(key) (ascsim_mark_keys + (key) == TILING_KEY_VAR)
#define TILING_KEY_LIST(...) (ascsim_mark_keys + (__VA_ARGS__) == TILING_KEY_VAR)
#define REGISTER_TILING_DEFAULT(...) ascsim_mark_default_struct(__VA_ARGS__)
#define REGISTER_TILING_FOR_TILINGKEY(...) ascsim_mark_keyed_struct(__VA_ARGS__)

#else

namespace ascsim::op {

template <class... Keys>
constexpr bool is_among(uint64_t key, Keys... keys) {
  return ((key == static_cast<uint64_t>(keys)) || ...);
}

}  // namespace ascsim::op

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define TILING_KEY_LIST(...) (::ascsim::op::is_among(TILING_KEY_VAR, __VA_ARGS__))
#define REGISTER_TILING_DEFAULT(...) static_assert(true)
#define REGISTER_TILING_FOR_TILINGKEY(...) static_assert(true)

#endif

#define GET_TILING_DATA(name, gm) GET_TILING_DATA_WITH_STRUCT(ASCSIM_TILING_STRUCT, name, gm)

/// These declare `name` as a pointer to a copy on the stack.
#define COPY_TILING_WITH_STRUCT(Struct, gm, name)              \
  GET_TILING_DATA_WITH_STRUCT(Struct, ascsim_copy_##name, gm); \
  const Struct* name = &ascsim_copy_##name;
#define COPY_TILING_WITH_ARRAY(Type, count, gm, name)                                                       \
  Type ascsim_copy_##name[count];                                                                           \
  ::ascsim::ascendc::read_gm(ascsim_copy_##name, gm, sizeof ascsim_copy_##name, ::ascsim::ascendc::Here{}); \
  const Type(*name)[count] = &ascsim_copy_##name;

#define __tiling_data_ptr__ __gm__
