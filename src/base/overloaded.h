#pragma once

#include <type_traits>

namespace ascsim {

/// One visitor for `std::visit`, made of several lambdas.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

template <class Type, class... Choices>
constexpr bool kIsOneOf = (std::is_same_v<Type, Choices> || ...);

}  // namespace ascsim
