#pragma once

// The vendor's small copy of the standard library, and its own type traits.

#include <math.h>

#include <tuple>
#include <utility>

#include "ascsim/dialect.h"

namespace ascsim::ascendc {

/// The parameters of a function that real code often defines again. As a pack they lose against any other template.
template <class... Types>
concept TwoNumbers = sizeof...(Types) == 2 && (Number<Types> && ...);

}  // namespace ascsim::ascendc

using float16_t = half;
using float32_t = float;

template <class... Numbers>
  requires ascsim::ascendc::TwoNumbers<Numbers...>
constexpr auto min(Numbers... numbers) {
  const std::common_type_t<Numbers...> both[] = {static_cast<std::common_type_t<Numbers...>>(numbers)...};
  return both[1] < both[0] ? both[1] : both[0];
}

template <class... Numbers>
  requires ascsim::ascendc::TwoNumbers<Numbers...>
constexpr auto max(Numbers... numbers) {
  const std::common_type_t<Numbers...> both[] = {static_cast<std::common_type_t<Numbers...>>(numbers)...};
  return both[0] < both[1] ? both[1] : both[0];
}

/// The vendor's compiler has it, to make a constant tiling out of an array.
template <class T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
  struct {
    uint8_t all[sizeof(T)];
  } copy{};
  for (size_t index = 0; index < sizeof(T); ++index) copy.all[index] = bytes[index];
  return __builtin_bit_cast(T, copy);
}

namespace AscendC {

template <class A, class B>
using IsSameType = std::is_same<A, B>;
template <bool kCondition, class A, class B>
using Conditional = std::conditional<kCondition, A, B>;

template <class T>
struct SizeOfBits : std::integral_constant<uint32_t, asim::kIsPacked<T> ? 4 : 8 * sizeof(T)> {};

namespace Std {

using ::abs, ::max, ::min, ::sqrt;
using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_pointer, std::add_pointer_t, std::add_rvalue_reference,
    std::add_rvalue_reference_t, std::add_volatile, std::add_volatile_t, std::remove_const, std::remove_const_t,
    std::remove_cv, std::remove_cv_t, std::remove_cvref, std::remove_cvref_t, std::remove_pointer,
    std::remove_pointer_t, std::remove_reference, std::remove_reference_t, std::remove_volatile, std::remove_volatile_t;
using std::bool_constant, std::conditional, std::conditional_t, std::enable_if, std::enable_if_t, std::false_type,
    std::integral_constant, std::true_type;
using std::forward, std::index_sequence, std::make_index_sequence, std::move;
using std::get, std::make_tuple, std::tuple, std::tuple_element, std::tuple_size, std::tuple_size_v;
using std::is_array, std::is_array_v, std::is_base_of, std::is_base_of_v, std::is_const, std::is_const_v,
    std::is_convertible, std::is_convertible_v, std::is_integral, std::is_integral_v, std::is_pointer,
    std::is_pointer_v, std::is_reference, std::is_reference_v, std::is_same, std::is_same_v, std::is_void,
    std::is_void_v;

template <class A, class B>
using IsSame = is_same<A, B>;

template <class T, class... Choices>
inline constexpr bool is_one_of_v = (is_same_v<T, Choices> || ...);

template <class T>
inline constexpr bool is_floating_point_v = std::is_floating_point_v<T> || is_same_v<remove_cv_t<T>, half>;
template <class T>
using is_floating_point = bool_constant<is_floating_point_v<T>>;

}  // namespace Std

}  // namespace AscendC
