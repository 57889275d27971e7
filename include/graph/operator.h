#pragma once

// A node of a graph. Host code takes one in the callbacks that only the graph compiler calls, such as that of
// `SetCheckSupport`. ascsim builds no graphs, so no node can be made, and those callbacks only have to compile.

#include "graph/ascend_string.h"
#include "graph/tensor.h"

namespace ge {

class TensorDesc {
 public:
  TensorDesc() = default;
  explicit TensorDesc(Shape shape, Format format = FORMAT_ND, DataType type = DT_FLOAT)
      : shape_(std::move(shape)), format_(format), type_(type) {}

  Shape GetShape() const { return shape_; }
  Shape GetOriginShape() const { return shape_; }
  Format GetFormat() const { return format_; }
  Format GetOriginFormat() const { return format_; }
  DataType GetDataType() const { return type_; }

 private:
  Shape shape_;
  Format format_ = FORMAT_ND;
  DataType type_ = DT_FLOAT;
};

class Operator {
 public:
  virtual size_t GetInputsSize() const = 0;
  virtual TensorDesc GetInputDesc(uint32_t index) const = 0;
  virtual TensorDesc GetOutputDesc(uint32_t index) const = 0;
  virtual TensorDesc GetInputDescByName(const char* name) const = 0;
  virtual TensorDesc GetOutputDescByName(const char* name) const = 0;
  virtual graphStatus GetName(AscendString& name) const = 0;

  template <class Name, class Value>
  graphStatus GetAttr(const Name& /*name*/, Value& /*value*/) const {
    return GRAPH_FAILED;
  }

 protected:
  ~Operator() = default;
};

}  // namespace ge
