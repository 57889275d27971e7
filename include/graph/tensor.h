#pragma once

#include <utility>
#include <vector>

#include "graph/types.h"

namespace ge {

/// The shape that the library's size and tiling functions take. An operator's contexts have `gert::Shape`.
class Shape {
 public:
  Shape() = default;
  Shape(std::vector<int64_t> sizes) : sizes_(std::move(sizes)) {}

  size_t GetDimNum() const { return sizes_.size(); }
  int64_t GetDim(size_t axis) const { return axis < sizes_.size() ? sizes_[axis] : 0; }
  std::vector<int64_t> GetDims() const { return sizes_; }

  graphStatus SetDim(size_t axis, int64_t size) {
    if (axis >= sizes_.size()) return GRAPH_FAILED;
    sizes_[axis] = size;
    return GRAPH_SUCCESS;
  }

  int64_t GetShapeSize() const {
    int64_t elements = 1;
    for (const int64_t size : sizes_) elements *= size;
    return elements;
  }

 private:
  std::vector<int64_t> sizes_;
};

}  // namespace ge
