#pragma once

#include <string>
#include <vector>

#include "ascsim/op/context.h"
#include "graph/utils/type_utils.h"

namespace Ops::Base {

inline bool IsUnknownRank(const gert::Shape& shape) {
  return shape.GetDimNum() == 1 && shape.GetDim(0) == ge::UNKNOWN_DIM_NUM;
}

inline bool IsUnknownShape(const gert::Shape& shape) {
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    if (shape.GetDim(axis) == ge::UNKNOWN_DIM) return true;
  }
  return false;
}

inline void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }

inline void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape.SetScalar();
  for (int64_t axis = 0; axis < rank; ++axis) shape.AppendDim(ge::UNKNOWN_DIM);
}

/// A scalar's shape becomes [1].
inline const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape one_element{1};
  return shape.IsScalar() ? one_element : shape;
}

inline std::string ToString(ge::DataType type) { return ge::TypeUtils::DataTypeToSerialString(type); }
inline std::string ToString(ge::Format format) { return ge::GetFormatName(format); }

/// "[2, 3]".
inline std::string ToString(const gert::Shape& shape) {
  std::string text = "[";
  for (size_t axis = 0; axis < shape.GetDimNum(); ++axis) {
    text += (axis == 0 ? "" : ", ") + std::to_string(shape.GetDim(axis));
  }
  return text + "]";
}

inline std::string ToString(const std::vector<const gert::Shape*>& shapes) {
  std::string text = "[";
  for (const gert::Shape* shape : shapes) text += (text.size() == 1 ? "" : ", ") + ToString(*shape);
  return text + "]";
}

}  // namespace Ops::Base
