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
  size_t bytes = 0;
  std::vector<TilingField> fields;
  std::vector<TilingLayout> nested;  ///< The structs among its fields that were defined with the macros too.
};

/// `owner` is an operator's type, perhaps with `_` and a tiling key after it. Returns true.
bool add_tiling_struct(const char* owner, const TilingLayout& layout);

template <class Type, class = void>
inline constexpr bool kHasLayout = false;
template <class Type>
inline constexpr bool kHasLayout<Type, std::void_t<decltype(Type::ascsim_field_count)>> = true;

template <class Type>
std::string kernel_type(const std::string& written) {
  if constexpr (std::is_enum_v<Type>) {
    return kernel_type<std::underlying_type_t<Type>>(written);
  } else if constexpr (std::is_same_v<Type, bool>) {
    return "bool";
  } else if constexpr (std::is_integral_v<Type>) {
    return (std::is_signed_v<Type> ? "int" : "uint") + std::to_string(8 * sizeof(Type)) + "_t";
  } else if constexpr (std::is_floating_point_v<Type>) {
    return sizeof(Type) == sizeof(float) ? "float" : "double";
  } else if constexpr (kHasLayout<Type>) {
    return Type::ascsim_name;
  } else {
    return written.substr(written.find_last_of(": ") + 1);  // One of the library's, which kernels have too.
  }
}

template <class Struct>
TilingLayout layout_of();

/// A struct's fields call `add` on it.
struct LayoutWriter {
  TilingLayout& layout;

  template <class Type>
  void add(const char* name, const char* type, size_t offset, size_t count) {
    layout.fields.push_back({name, kernel_type<Type>(type), offset, count, sizeof(Type) * (count == 0 ? 1 : count)});
    if constexpr (kHasLayout<Type>) layout.nested.push_back(layout_of<Type>());
  }
};

template <class Struct, int... kIndices>
TilingLayout layout_of(std::integer_sequence<int, kIndices...> /*fields*/) {
  TilingLayout layout{Struct::ascsim_name, Struct::GetDataSize(), {}, {}};
  [[maybe_unused]] LayoutWriter writer{layout};
  (Struct::ascsim_describe(std::integral_constant<int, kIndices>(), writer), ...);
  return layout;
}

template <class Struct>
TilingLayout layout_of() {
  return layout_of<Struct>(std::make_integer_sequence<int, Struct::ascsim_field_count>());
}

}  // namespace ascsim::op
