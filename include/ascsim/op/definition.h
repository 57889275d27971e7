#pragma once

// `OpDef`: how host code declares an operator. The calls only record; the run time reads the lower-case members.

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ascsim/op/registry.h"
#include "graph/operator.h"

namespace ascsim::op {

struct DeclaredAttribute;

}  // namespace ascsim::op

// A setter that records its argument, or that a simulator has no use for.
#define ASCSIM_RECORD(statement) \
  {                              \
    statement;                   \
    return *this;                \
  }
#define ASCSIM_IGNORE(Class, Call)         \
  template <class... Arguments>            \
  Class& Call(Arguments&&... /*unused*/) { \
    return *this;                          \
  }

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FormatCheckOption : uint8_t { DEFAULT, STRICT };
enum class DependScope : uint8_t { ALL, TILING };
enum class FollowType : uint8_t { ALL, DTYPE, FORMAT, SHAPE };
enum class ScalarType : uint8_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

struct ScalarVar {
  ScalarVar() = default;
  template <class Number>
  ScalarVar(ScalarType type, Number number)
      : scalar_type(type), integer(static_cast<int64_t>(number)), real(static_cast<double>(number)) {}

  ScalarType scalar_type = ScalarType::UINT64;
  int64_t integer = 0;
  double real = 0;
};

class OpParamDef {
 public:
  explicit OpParamDef(const char* parameter) : name(parameter) {}

  // clang-format off
  OpParamDef& ParamType(Option option) ASCSIM_RECORD(presence = option)
  OpParamDef& DataType(std::vector<ge::DataType> list) ASCSIM_RECORD(types = std::move(list); combines_types = false)
  OpParamDef& DataTypeList(std::vector<ge::DataType> list) ASCSIM_RECORD(types = std::move(list); combines_types = true)
  OpParamDef& Format(std::vector<ge::Format> list) ASCSIM_RECORD(formats = std::move(list); combines_formats = false)
  OpParamDef& FormatList(std::vector<ge::Format> list) ASCSIM_RECORD(formats = std::move(list); combines_formats = true)
  OpParamDef& Follow(const char* input, FollowType what = FollowType::ALL) ASCSIM_RECORD(follows = input; followed = what)
  OpParamDef& ValueDepend(Option /*option*/, DependScope /*scope*/ = {}) ASCSIM_RECORD(is_read_by_host = true)
  OpParamDef& Scalar() ASCSIM_RECORD(is_scalar = true)
  OpParamDef& ScalarList() ASCSIM_RECORD(is_scalar_list = true)
  OpParamDef& To(ge::DataType type) ASCSIM_RECORD(scalar_type = type)
  OpParamDef& To(const char* input) ASCSIM_RECORD(scalar_type_of = input)
  OpParamDef& AutoContiguous() ASCSIM_RECORD(is_made_contiguous = true)
  OpParamDef& IgnoreContiguous() ASCSIM_RECORD(may_be_strided = true)
  OpParamDef& OutputShapeDependOnCompute() ASCSIM_RECORD(is_shaped_by_kernel = true)
  OpParamDef& InitValue(uint64_t value) ASCSIM_RECORD(initial_values.assign(1, {ScalarType::UINT64, value}))
  OpParamDef& InitValue(const ScalarVar& value) ASCSIM_RECORD(initial_values.assign(1, value))
  OpParamDef& InitValue(const std::vector<ScalarVar>& values) ASCSIM_RECORD(initial_values = values)
  OpParamDef& Version(uint32_t number) ASCSIM_RECORD(version = number)
  // These serve graphs, and the search for a compiled kernel.
  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>& /*list*/) ASCSIM_RECORD()
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>& /*list*/) ASCSIM_RECORD()
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>& /*list*/) ASCSIM_RECORD()
  ASCSIM_IGNORE(OpParamDef, Comment)

  std::string name;
  // clang-format on
  Option presence = REQUIRED;
  /// Entry i of all parameters' lists is one signature. A list that combines goes with every entry of the others.
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  bool combines_types = false, combines_formats = false;
  std::string follows;
  FollowType followed = FollowType::ALL;
  bool is_read_by_host = false, is_scalar = false, is_scalar_list = false;
  ge::DataType scalar_type = ge::DT_UNDEFINED;
  std::string scalar_type_of;
  bool is_made_contiguous = false, may_be_strided = false, is_shaped_by_kernel = false;
  std::vector<ScalarVar> initial_values;
  uint32_t version = 0;  ///< Of the aclnn function that first has it.
};

class OpAttrDef {
 public:
  explicit OpAttrDef(const char* attribute);

  // clang-format off
  OpAttrDef& AttrType(Option option) ASCSIM_RECORD(is_required = option == REQUIRED)
  OpAttrDef& Int();
  OpAttrDef& Int(int64_t initial);
  OpAttrDef& Float();
  OpAttrDef& Float(float initial);
  OpAttrDef& Bool();
  OpAttrDef& Bool(bool initial);
  OpAttrDef& String();
  OpAttrDef& String(const char* initial);
  OpAttrDef& ListInt();
  OpAttrDef& ListInt(const std::vector<int64_t>& initial);
  OpAttrDef& ListFloat();
  OpAttrDef& ListFloat(const std::vector<float>& initial);
  OpAttrDef& ListBool();
  OpAttrDef& ListBool(const std::vector<bool>& initial);
  OpAttrDef& ListListInt();
  OpAttrDef& ListListInt(const std::vector<std::vector<int64_t>>& initial);
  OpAttrDef& Version(uint32_t number) ASCSIM_RECORD(version = number)
  ASCSIM_IGNORE(OpAttrDef, Comment)

  std::string name;
  // clang-format on
  bool is_required = true, has_default = false;
  std::shared_ptr<const ascsim::op::DeclaredAttribute> declared;
  uint32_t version = 0;
};

/// What differs on one family of chips.
class OpAICoreConfig {
 public:
  explicit OpAICoreConfig(const char* /*family*/ = nullptr) {}

  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);
  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);

  // clang-format off
  ASCSIM_IGNORE(OpAICoreConfig, DynamicCompileStaticFlag)
  ASCSIM_IGNORE(OpAICoreConfig, DynamicFormatFlag)
  ASCSIM_IGNORE(OpAICoreConfig, DynamicRankSupportFlag)
  ASCSIM_IGNORE(OpAICoreConfig, DynamicShapeSupportFlag)
  ASCSIM_IGNORE(OpAICoreConfig, NeedCheckSupportFlag)
  ASCSIM_IGNORE(OpAICoreConfig, PrecisionReduceFlag)

  std::deque<OpParamDef> inputs, outputs;
  // clang-format on
  std::map<std::string, std::string> settings;
};

class OpAICoreDef {
 public:
  OpAICoreDef& AddConfig(const char* family, const OpAICoreConfig& config = OpAICoreConfig());

  // clang-format off
  OpAICoreDef& SetTiling(ascsim::op::TilingFunction function) ASCSIM_RECORD(tiling = function)
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launches) ASCSIM_RECORD(launches_when_empty = launches)
  ASCSIM_IGNORE(OpAICoreDef, SetCheckSupport)
  ASCSIM_IGNORE(OpAICoreDef, SetOpSelectFormat)
  ASCSIM_IGNORE(OpAICoreDef, SetOpSupportInfo)
  ASCSIM_IGNORE(OpAICoreDef, SetOpSpecInfo)
  ASCSIM_IGNORE(OpAICoreDef, SetParamGeneralize)

  ascsim::op::TilingFunction tiling = nullptr;
  // clang-format on
  bool launches_when_empty = false;
  std::map<std::string, OpAICoreConfig> configs;
};

class OpDef {
 public:
  explicit OpDef(const char* name);
  OpDef(const OpDef&);
  ~OpDef();

  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);
  OpAttrDef& Attr(const char* name);
  OpAICoreDef& AICore() { return declared.core; }

  // clang-format off
  OpDef& SetInferShape(ascsim::op::InferShapeFunction function) ASCSIM_RECORD(declared.infer_shape = function)
  OpDef& SetInferDataType(ascsim::op::InferTypeFunction function) ASCSIM_RECORD(declared.infer_type = function)
  OpDef& FormatMatchMode(FormatCheckOption mode) ASCSIM_RECORD(declared.format_mode = mode)
  ASCSIM_IGNORE(OpDef, SetInferShapeRange)
  ASCSIM_IGNORE(OpDef, EnableFallBack)
  ASCSIM_IGNORE(OpDef, Comment)

  /// In one member, since the user's constructor sees these names.
  struct Declared {
    // clang-format on
    std::string type;
    std::deque<OpParamDef> inputs, outputs;
    std::deque<OpAttrDef> attributes;
    OpAICoreDef core;
    ascsim::op::InferShapeFunction infer_shape = nullptr;
    ascsim::op::InferTypeFunction infer_type = nullptr;
    FormatCheckOption format_mode = FormatCheckOption::DEFAULT;
  } declared;
};

}  // namespace ops

namespace ascsim::op {

// Each returns true, so that it can initialise a variable while the host's library is loaded.
bool add_definition(ops::OpDef (*make)(const char* type), const char* type);
bool add_config(const char* type, const char* family, ops::OpAICoreConfig (*make)());

}  // namespace ascsim::op

#undef ASCSIM_RECORD
#undef ASCSIM_IGNORE

#define OP_ADD(Class, ...)    \
  ASCSIM_REGISTRATION(bool) = \
      ::ascsim::op::add_definition([](const char* type) -> ::ops::OpDef { return Class(type); }, #Class);
#define REGISTER_OP_AICORE_CONFIG(Class, family, make) \
  ASCSIM_REGISTRATION(bool) = ::ascsim::op::add_config(#Class, #family, make);
