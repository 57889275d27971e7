#pragma once

// Shapes, strides and coordinates as flat tuples.

#include "ascsim/basic/std.h"

namespace AscendC {

template <class... Sizes>
using Shape = std::tuple<Sizes...>;
template <class... Steps>
using Stride = std::tuple<Steps...>;
template <class... Indices>
using Coord = std::tuple<Indices...>;

template <class... Sizes>
constexpr Shape<Sizes...> MakeShape(const Sizes&... sizes) {
  return {sizes...};
}

template <class... Steps>
constexpr Stride<Steps...> MakeStride(const Steps&... steps) {
  return {steps...};
}

template <class... Indices>
constexpr Coord<Indices...> MakeCoord(const Indices&... indices) {
  return {indices...};
}

template <class ShapeType, class StrideType>
class Layout {
 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {}) : shape_(shape), stride_(stride) {}

  constexpr const Layout& layout() const { return *this; }
  constexpr const ShapeType& GetShape() const { return shape_; }
  constexpr const StrideType& GetStride() const { return stride_; }

  template <class... Indices>
  constexpr auto operator()(const Coord<Indices...>& coord) const {
    const auto dot = [&](auto... steps) { return std::apply([&](auto... at) { return ((at * steps) + ...); }, coord); };
    return std::apply(dot, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <class ShapeType, class StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return {shape, stride};
}

template <class T>
struct is_layout : std::false_type {};
template <class ShapeType, class StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};

}  // namespace AscendC
