#pragma once

// `IMPL_OP` and its kin: how host code attaches tiling and inference functions to an operator by its name.

#include <initializer_list>
#include <vector>

#include "ascsim/op/context.h"

#ifdef ASCSIM_OPERATOR_HOST
/// Tells the run time which frames of a crash are the user's.
extern "C" [[gnu::weak, gnu::visibility("default")]] void ascsim_operator_host() {}
#else
// A project's own build has compiled this source. The toolkit's `op_build` finds the project by this text.
[[gnu::used]] static const char ascsim_host_source[] = "ascsim operator host source: " __BASE_FILE__;
#endif

namespace ascsim::op {

using TilingFunction = ge::graphStatus (*)(gert::TilingContext*);
using TilingParseFunction = ge::graphStatus (*)(gert::TilingParseContext*);
using InferShapeFunction = ge::graphStatus (*)(gert::InferShapeContext*);
using InferTypeFunction = ge::graphStatus (*)(gert::InferDataTypeContext*);

/// What has been attached to one operator.
struct Functions {
  TilingFunction tiling = nullptr;
  size_t tiling_capacity = 0;
  TilingParseFunction parse = nullptr;
  void* (*make_compile_info)() = nullptr;
  void (*destroy_compile_info)(void*) = nullptr;
  InferShapeFunction infer_shape = nullptr;
  InferTypeFunction infer_type = nullptr;
  std::vector<int32_t> inputs_read_by_host;
};

/// Of the library that is being loaded.
Functions& functions_of(const char* type);

}  // namespace ascsim::op

namespace gert {

class OpImplRegisterV2 {
 public:
  explicit OpImplRegisterV2(const char* type) : functions_(&ascsim::op::functions_of(type)) {}

  OpImplRegisterV2& Tiling(ascsim::op::TilingFunction function, size_t capacity = 0) {
    functions_->tiling = function;
    functions_->tiling_capacity = capacity;
    return *this;
  }

  template <class CompileInfo>
  OpImplRegisterV2& TilingParse(ascsim::op::TilingParseFunction function) {
    functions_->parse = function;
    functions_->make_compile_info = []() -> void* { return new CompileInfo(); };
    functions_->destroy_compile_info = [](void* info) { delete static_cast<CompileInfo*>(info); };
    return *this;
  }

  OpImplRegisterV2& InferShape(ascsim::op::InferShapeFunction function) {
    functions_->infer_shape = function;
    return *this;
  }

  OpImplRegisterV2& InferDataType(ascsim::op::InferTypeFunction function) {
    functions_->infer_type = function;
    return *this;
  }

  OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs) {
    for (const int32_t input : inputs) functions_->inputs_read_by_host.push_back(input);
    return *this;
  }
  OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs) {
    return InputsDataDependency(inputs);
  }

  // These serve graphs only.
  OpImplRegisterV2& InferShapeRange(ge::graphStatus (* /*function*/)(InferShapeRangeContext*)) { return *this; }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t> /*outputs*/) { return *this; }
  OpImplRegisterV2& HostInputs(std::initializer_list<int32_t> /*inputs*/) { return *this; }

 private:
  ascsim::op::Functions* functions_;
};

}  // namespace gert

#define ASCSIM_JOIN_TOKENS(first, second) first##second
#define ASCSIM_NUMBERED(name, number) ASCSIM_JOIN_TOKENS(name, number)
/// Declares a variable that exists only to be initialised.
#define ASCSIM_REGISTRATION(Type) [[maybe_unused]] static const Type ASCSIM_NUMBERED(ascsim_registration_, __COUNTER__)

#define IMPL_OP(type) ASCSIM_REGISTRATION(::gert::OpImplRegisterV2) = ::gert::OpImplRegisterV2(#type)
#define IMPL_OP_INFERSHAPE(type) ASCSIM_REGISTRATION(::gert::OpImplRegisterV2) = ::gert::OpImplRegisterV2(#type)
#define IMPL_OP_OPTILING(type) ASCSIM_REGISTRATION(::gert::OpImplRegisterV2) = ::gert::OpImplRegisterV2(#type)
/// Tiling on the device is for graphs. A single call runs the host's function, so this attaches it to nothing.
#define DEVICE_IMPL_OP_OPTILING(type) \
  ASCSIM_REGISTRATION(::gert::OpImplRegisterV2) = ::gert::OpImplRegisterV2(#type " on the device")
