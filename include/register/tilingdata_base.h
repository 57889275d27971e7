#pragma once

// Tiling structs that are defined with macros. Each is a plain struct, so a host and a kernel can also share it.

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel_tiling/kernel_tiling.h"
#include "securec.h"

// Kernels include this header too, and do without what only host code uses.
#if defined(ASCSIM_OPERATOR_HOST) || !defined(ASCSIM_NPU_ARCH)
#include "ascsim/op/registry.h"
#include "ascsim/op/standard.h"
#include "ascsim/op/tiling_layout.h"
#endif

namespace ascsim::op {

template <class Struct>
struct TilingStruct {
  /// A multiple of 8 bytes.
  static constexpr size_t GetDataSize() { return (sizeof(Struct) + 7) / 8 * 8; }

  void SaveToBuffer(void* buffer, size_t room) const {
    memset(buffer, 0, room < GetDataSize() ? room : GetDataSize());
    memcpy(buffer, static_cast<const Struct*>(this), room < sizeof(Struct) ? room : sizeof(Struct));
  }

#ifdef ASCSIM_OPERATOR_HOST
  void SetDataPtr(void* buffer) { bind_tiling_struct(static_cast<const Struct*>(this), sizeof(Struct), buffer); }
#else
  /// A project's own build compiles its host code too, but that copy never runs.
  void SetDataPtr(void* /*buffer*/) {
    fputs("ascsim: SetDataPtr works only in an operator's tiling function; use SaveToBuffer\n", stderr);
    abort();
  }
#endif
};

}  // namespace ascsim::op

#ifdef ASCSIM_OPERATOR_HOST
// The fields are numbered by `__COUNTER__`, and each adds an overload that describes it.
#define ASCSIM_BEGIN_LAYOUT(Struct)                                     \
  ~Struct() { ::ascsim::op::unbind_tiling_struct(this, sizeof *this); } \
  using AscsimSelf = Struct;                                            \
  static constexpr const char* ascsim_name = #Struct;                   \
  static constexpr int ascsim_first_field = __COUNTER__ + 1;
#define ASCSIM_FIELD_LAYOUT(Type, name, count)                                               \
  static void ascsim_describe(std::integral_constant<int, __COUNTER__ - ascsim_first_field>, \
                              ::ascsim::op::LayoutWriter& ascsim_writer) {                   \
    ascsim_writer.add<Type>(#name, #Type, offsetof(AscsimSelf, name), count);                \
  }
#define ASCSIM_END_LAYOUT static constexpr int ascsim_field_count = __COUNTER__ - ascsim_first_field;
#define REGISTER_TILING_DATA_CLASS(owner, Struct) \
  ASCSIM_REGISTRATION(bool) = ::ascsim::op::add_tiling_struct(#owner, ::ascsim::op::layout_of<Struct>());
#else
#define ASCSIM_BEGIN_LAYOUT(Struct)
#define ASCSIM_FIELD_LAYOUT(Type, name, count)
#define ASCSIM_END_LAYOUT
#define REGISTER_TILING_DATA_CLASS(owner, Struct)
#endif

#define BEGIN_TILING_DATA_DEF(Struct)                  \
  struct Struct : ::ascsim::op::TilingStruct<Struct> { \
    ASCSIM_BEGIN_LAYOUT(Struct)

#define TILING_DATA_FIELD_DEF(Type, name)                     \
  ASCSIM_FIELD_LAYOUT(Type, name, 0)                          \
  void set_##name(Type ascsim_value) { name = ascsim_value; } \
  Type get_##name() const { return name; }                    \
  Type name{};

#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                                        \
  ASCSIM_FIELD_LAYOUT(Type, name, count)                                                    \
  void set_##name(const Type* ascsim_values) { memmove(name, ascsim_values, sizeof name); } \
  Type* get_##name() { return name; }                                                       \
  const Type* get_##name() const { return name; }                                           \
  Type name[count]{};

// A nested struct starts and ends on a multiple of 8 bytes.
#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) \
  ASCSIM_FIELD_LAYOUT(Type, name, 0)             \
  alignas(8) Type name;                          \
  __extension__ alignas(8) char ascsim_end_of_##name[0];

#define END_TILING_DATA_DEF \
  ASCSIM_END_LAYOUT         \
  }                         \
  ;
