#pragma once

// The contexts that an operator's tiling and inference functions are called with.

#include <string.h>

#include <vector>

#include "ascsim/op/attributes.h"
#include "ascsim/op/platform.h"
#include "ascsim/op/tensor.h"

namespace gert {

/// Where the tensors of one declared parameter are among all the tensors.
class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo(size_t start, size_t count) : start_(start), count_(count) {}

  size_t GetInstanceStart() const { return start_; }
  size_t GetInstanceNum() const { return count_; }

 private:
  size_t start_, count_;
};

}  // namespace gert

namespace ascsim::op {

/// A call's inputs, or its outputs. An absent optional tensor keeps its index.
struct TensorTable {
  std::vector<gert::Tensor> tensors;
  std::vector<gert::AnchorInstanceInfo> parameters;
  std::vector<bool> is_present;

  /// `index` counts tensors, so a list shifts the later ones.
  gert::Tensor* at(size_t index) { return index < tensors.size() && is_present[index] ? &tensors[index] : nullptr; }

  /// `parameter` counts declarations.
  gert::Tensor* at(size_t parameter, size_t item) {
    const gert::AnchorInstanceInfo* place = place_of(parameter);
    return place != nullptr && item < place->GetInstanceNum() ? at(place->GetInstanceStart() + item) : nullptr;
  }

  const gert::AnchorInstanceInfo* place_of(size_t parameter) const {
    return parameter < parameters.size() ? &parameters[parameter] : nullptr;
  }
};

/// One call of an operator.
struct Node {
  const char* type = "";
  TensorTable inputs, outputs;
  gert::RuntimeAttrs attributes;
};

inline gert::StorageShape* storage_shape(gert::Tensor* tensor) {
  return tensor != nullptr ? &tensor->GetShape() : nullptr;
}
inline gert::Shape* origin_shape(gert::Tensor* tensor) {
  return tensor != nullptr ? &tensor->MutableOriginShape() : nullptr;
}
inline ge::DataType data_type(const gert::Tensor* tensor) {
  return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED;
}

}  // namespace ascsim::op

namespace gert {

class ComputeNodeInfo {
 public:
  explicit ComputeNodeInfo(ascsim::op::Node& node) : node_(&node) {}

  const char* GetNodeType() const { return node_->type; }
  const char* GetNodeName() const { return node_->type; }
  const RuntimeAttrs* GetAttrs() const { return &node_->attributes; }

  size_t GetInputsNum() const { return inputs().tensors.size(); }
  size_t GetOutputsNum() const { return outputs().tensors.size(); }
  size_t GetIrInputsNum() const { return inputs().parameters.size(); }
  size_t GetIrOutputsNum() const { return outputs().parameters.size(); }
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t parameter) const { return inputs().place_of(parameter); }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t parameter) const { return outputs().place_of(parameter); }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return inputs().at(index); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return outputs().at(index); }

 protected:
  ascsim::op::TensorTable& inputs() const { return node_->inputs; }
  ascsim::op::TensorTable& outputs() const { return node_->outputs; }

 private:
  ascsim::op::Node* node_;
};

/// What every context can tell. The `Optional`, `Required` and `Dynamic` calls count declarations; the others count
/// tensors. An index that is out of range gives null.
class ExtendedKernelContext : public ComputeNodeInfo {
 public:
  using ComputeNodeInfo::ComputeNodeInfo;

  const ComputeNodeInfo* GetComputeNodeInfo() const { return this; }
  size_t GetComputeNodeInputNum() const { return GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return GetOutputsNum(); }
  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t parameter) const { return GetInputInstanceInfo(parameter); }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t parameter) const { return GetOutputInstanceInfo(parameter); }

  const Tensor* GetInputTensor(size_t index) const { return inputs().at(index); }
  const Tensor* GetDynamicInputTensor(size_t parameter, size_t item) const { return inputs().at(parameter, item); }
  const Tensor* GetOptionalInputTensor(size_t parameter) const { return inputs().at(parameter, 0); }
  const Tensor* GetRequiredInputTensor(size_t parameter) const { return inputs().at(parameter, 0); }

  const CompileTimeTensorDesc* GetInputDesc(size_t index) const { return inputs().at(index); }
  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const { return outputs().at(index); }
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t parameter, size_t item) const {
    return inputs().at(parameter, item);
  }
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t parameter) const { return inputs().at(parameter, 0); }
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t parameter) const { return inputs().at(parameter, 0); }
};

class InferShapeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  const Shape* GetInputShape(size_t index) const { return ascsim::op::origin_shape(inputs().at(index)); }
  const Shape* GetDynamicInputShape(size_t parameter, size_t item) const {
    return ascsim::op::origin_shape(inputs().at(parameter, item));
  }
  const Shape* GetOptionalInputShape(size_t parameter) const { return GetDynamicInputShape(parameter, 0); }
  const Shape* GetRequiredInputShape(size_t parameter) const { return GetDynamicInputShape(parameter, 0); }
  Shape* GetOutputShape(size_t index) { return ascsim::op::origin_shape(outputs().at(index)); }
};

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  ge::DataType GetInputDataType(size_t index) const { return ascsim::op::data_type(inputs().at(index)); }
  ge::DataType GetDynamicInputDataType(size_t parameter, size_t item) const {
    return ascsim::op::data_type(inputs().at(parameter, item));
  }
  ge::DataType GetOptionalInputDataType(size_t parameter) const { return GetDynamicInputDataType(parameter, 0); }
  ge::DataType GetRequiredInputDataType(size_t parameter) const { return GetDynamicInputDataType(parameter, 0); }
  ge::DataType GetOutputDataType(size_t index) const { return ascsim::op::data_type(outputs().at(index)); }

  ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
    Tensor* output = outputs().at(index);
    if (output == nullptr) return ge::GRAPH_FAILED;
    output->SetDataType(type);
    return ge::GRAPH_SUCCESS;
  }
};

/// Only the graph compiler infers ranges. ascsim builds no graphs, so it makes no such context.
class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  virtual const Range<Shape>* GetInputShapeRange(size_t index) const = 0;
  virtual const Range<Shape>* GetDynamicInputShapeRange(size_t parameter, size_t item) const = 0;
  virtual const Range<Shape>* GetOptionalInputShapeRange(size_t parameter) const = 0;
  virtual const Range<Shape>* GetRequiredInputShapeRange(size_t parameter) const = 0;
  virtual const TensorRange* GetInputTensorRange(size_t index) const = 0;
  virtual Range<Shape>* GetOutputShapeRange(size_t index) = 0;

 protected:
  ~InferShapeRangeContext() = default;
};

/// The bytes that a tiling function sends to the kernel.
class TilingData {
 public:
  TilingData(void* data, size_t capacity) : data_(data), capacity_(capacity) {}

  void* GetData() { return data_; }
  const void* GetData() const { return data_; }
  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return size_; }
  void SetDataSize(size_t size) { size_ = size; }

  /// Null if there is no room for that many more bytes.
  void* Expand(size_t bytes) {
    if (size_ > capacity_ || bytes > capacity_ - size_) return nullptr;
    size_ += bytes;
    return static_cast<char*>(data_) + size_ - bytes;
  }

  template <class T>
  ge::graphStatus Append(const T* values, size_t count) {
    void* room = Expand(count * sizeof(T));
    if (room == nullptr) return ge::GRAPH_FAILED;
    memcpy(room, values, count * sizeof(T));
    return ge::GRAPH_SUCCESS;
  }

  template <class T>
  ge::graphStatus Append(const T& value) {
    return Append(&value, 1);
  }

 private:
  void* data_;
  size_t capacity_, size_ = 0;
};

class TilingParseContext : public ExtendedKernelContext {
 public:
  TilingParseContext(ascsim::op::Node& node, fe::PlatFormInfos& platform, void* compile_info)
      : ExtendedKernelContext(node), platform_(&platform), compile_info_(compile_info) {}

  fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
  /// An Ascend C kernel leaves nothing in it.
  const char* GetCompiledJson() const { return "{}"; }
  template <class T>
  T* GetCompiledInfo() {
    return static_cast<T*>(compile_info_);
  }

 private:
  fe::PlatFormInfos* platform_;
  void* compile_info_;
};

class TilingContext : public ExtendedKernelContext {
 public:
  static constexpr size_t kMaxWorkspaces = 16;

  TilingContext(ascsim::op::Node& node, fe::PlatFormInfos& platform, const void* compile_info, TilingData data)
      : ExtendedKernelContext(node), platform_(&platform), compile_info_(compile_info), data_(data) {}

  const StorageShape* GetInputShape(size_t index) const { return ascsim::op::storage_shape(inputs().at(index)); }
  const StorageShape* GetOutputShape(size_t index) const { return ascsim::op::storage_shape(outputs().at(index)); }
  const StorageShape* GetDynamicInputShape(size_t parameter, size_t item) const {
    return ascsim::op::storage_shape(inputs().at(parameter, item));
  }
  const StorageShape* GetOptionalInputShape(size_t parameter) const { return GetDynamicInputShape(parameter, 0); }
  const StorageShape* GetRequiredInputShape(size_t parameter) const { return GetDynamicInputShape(parameter, 0); }

  fe::PlatFormInfos* GetPlatformInfo() const { return platform_; }
  const void* GetCompileInfo() const { return compile_info_; }
  template <class T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(compile_info_);
  }
  /// Deterministic computing is off, as it is by default on a card.
  int32_t GetDeterministic() const { return 0; }
  int32_t GetDeterministicLevel() const { return 0; }

  TilingData* GetRawTilingData() { return &data_; }
  /// Also sets the size of the data. Null if `T` does not fit.
  template <class T>
  T* GetTilingData() {
    if (sizeof(T) > data_.GetCapacity()) return nullptr;
    data_.SetDataSize(sizeof(T));
    return static_cast<T*>(data_.GetData());
  }

  size_t* GetWorkspaceSizes(size_t count) {
    if (count > kMaxWorkspaces) return nullptr;
    workspace_count_ = count;
    return workspaces_;
  }
  size_t GetWorkspaceNum() const { return workspace_count_; }

  ge::graphStatus SetTilingKey(uint64_t key) { return set(key_, key); }
  uint64_t GetTilingKey() const { return key_; }
  ge::graphStatus SetBlockDim(uint32_t blocks) { return set(blocks_, blocks); }
  uint32_t GetBlockDim() const { return blocks_; }
  ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
  uint32_t GetSimdNumBlocks() const { return blocks_; }
  /// Turns on the `InitValue` of the outputs.
  ge::graphStatus SetNeedAtomic(bool is_needed) { return set(needs_atomic_, is_needed); }
  bool NeedAtomic() const { return needs_atomic_; }

  // These share the chip among launches, or give memory to SIMT code. They change no result here.
  ge::graphStatus SetScheduleMode(uint32_t mode) { return set(schedule_mode_, mode); }
  uint32_t GetScheduleMode() const { return schedule_mode_; }
  ge::graphStatus SetLocalMemorySize(uint32_t bytes) { return set(local_memory_bytes_, bytes); }
  uint32_t GetLocalMemorySize() const { return local_memory_bytes_; }
  ge::graphStatus SetDynUBufSize(uint32_t bytes) { return SetLocalMemorySize(bytes); }

 private:
  template <class T>
  static ge::graphStatus set(T& field, T value) {
    field = value;
    return ge::GRAPH_SUCCESS;
  }

  fe::PlatFormInfos* platform_;
  const void* compile_info_;
  TilingData data_;
  size_t workspaces_[kMaxWorkspaces] = {}, workspace_count_ = 0;
  uint64_t key_ = 0;
  uint32_t blocks_ = 0, schedule_mode_ = 0, local_memory_bytes_ = 0;
  bool needs_atomic_ = false;
};

}  // namespace gert
