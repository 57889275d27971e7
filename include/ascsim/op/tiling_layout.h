#pragma once

// The layout of a tiling struct that host code defines with macros. The kernel's struct is generated from it.

#include <stddef.h>

#include <string>
#include <type_traits>
#include <vector>

namespace ascsim::op {

struct TilingField {
  std::string name;
  std::string type;      ///< As a kernel names it.
  size_t offset, count;  ///< `count` is 0 unless the field is an array.
  size_t bytes;
};

struct TilingLayout {
  std::string name;
  size_t bytes;
  std::vector<TilingField> fields;
  std::vector<TilingLayout> nested;  ///< The structs among its fields that were defined with the macros too.
};

/// `owner` is an operator's type, perhaps with `_` and a tiling key after it. Returns true.
bool add_tiling_struct(const char* owner, const TilingLayout& layout);

/// `SetDataPtr`: the struct is copied to `buffer` when it is destroyed, or else when the tiling function returns.
void bind_tiling_struct(const void* object, size_t bytes, void* buffer);
void unbind_tiling_struct(const void* object, size_t bytes);

template <class Struct>
TilingLayout layout_of();

/// A struct's fields call `add` on it.
class LayoutWriter {
 public:
  explicit LayoutWriter(TilingLayout& layout) : layout_(&layout) {}

  template <class Type>
  void add(const char* name, const char* written_type, size_t offset, size_t count) {
    const std::string type = describe(static_cast<Type*>(nullptr), written_type, 0);
    layout_->fields.push_back({name, type, offset, count, sizeof(Type) * (count == 0 ? 1 : count)});
  }

  /// The fields from that one on.
  template <class Struct, int kIndex>
  void add_fields(std::integral_constant<int, kIndex> index) {
    Struct::ascsim_describe(index, *this);
    add_fields<Struct>(std::integral_constant<int, kIndex + 1 == Struct::ascsim_field_count ? -1 : kIndex + 1>());
  }
  template <class Struct>
  void add_fields(std::integral_constant<int, -1> /*end*/) {}

 private:
  // These give a field's type as a kernel names it. The last is for the types that the others do not take.

  template <class Struct, int = Struct::ascsim_field_count>
  std::string describe(Struct* /*type*/, const std::string& /*written*/, int /*first_choice*/) {
    layout_->nested.push_back(layout_of<Struct>());
    return layout_->nested.back().name;
  }

  template <class Enum, typename std::enable_if<std::is_enum<Enum>::value, bool>::type = true>
  std::string describe(Enum* /*type*/, const std::string& written, int /*first_choice*/) {
    return describe(static_cast<typename std::underlying_type<Enum>::type*>(nullptr), written, 0);
  }

  template <class Type>
  std::string describe(Type* /*type*/, const std::string& written, long /*last_choice*/) {
    if (std::is_same<Type, bool>::value) return "bool";
    if (std::is_floating_point<Type>::value) return sizeof(Type) == sizeof(float) ? "float" : "double";
    if (std::is_integral<Type>::value) {
      return (std::is_signed<Type>::value ? "int" : "uint") + std::to_string(8 * sizeof(Type)) + "_t";
    }
    return written.substr(written.find_last_of(": ") + 1);  // One of the library's, which kernels have too.
  }

  TilingLayout* layout_;
};

template <class Struct>
TilingLayout layout_of() {
  TilingLayout layout{Struct::ascsim_name, Struct::GetDataSize(), {}, {}};
  LayoutWriter(layout).add_fields<Struct>(std::integral_constant<int, Struct::ascsim_field_count == 0 ? -1 : 0>());
  return layout;
}

}  // namespace ascsim::op
