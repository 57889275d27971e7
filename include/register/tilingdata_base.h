#pragma once

#include "ascsim/lib/tiling.h"
#include "securec.h"

namespace ascsim::ascendc {

template <class Struct>
struct TilingData {
  size_t GetDataSize() const { return sizeof(Struct); }
  void SaveToBuffer(void* buffer, size_t room) const {
    memcpy(buffer, static_cast<const Struct*>(this), room < sizeof(Struct) ? room : sizeof(Struct));
  }
};

}  // namespace ascsim::ascendc

// Each definition is a plain struct, so the host and the kernel can share it.
#define BEGIN_TILING_DATA_DEF(Struct) struct Struct : ::ascsim::ascendc::TilingData<Struct> {
#define TILING_DATA_FIELD_DEF(Type, name)       \
  void set_##name(Type value) { name = value; } \
  Type get_##name() const { return name; }      \
  Type name {}
#define TILING_DATA_FIELD_DEF_ARR(Type, count, name)                         \
  void set_##name(const Type* values) { memcpy(name, values, sizeof name); } \
  Type* get_##name() { return name; }                                        \
  Type name[count] {}
#define TILING_DATA_FIELD_DEF_STRUCT(Type, name) Type name
#define END_TILING_DATA_DEF }
#define REGISTER_TILING_DATA_CLASS(Operator, Struct)
