#pragma once

#include <optional>
#include <string>
#include <vector>

#include "operator/argument.h"
#include "operator/attribute.h"
#include "operator/host_library.h"
#include "platform/chip.h"

namespace ascsim::op {

/// An operator as one chip has it.
class Operator {
 public:
  /// Throws a CallError if the library does not define it, or if the definition contradicts itself.
  Operator(const HostLibrary& library, const std::string& name, const Chip& chip);

  size_t input_count() const { return input_count_; }
  std::span<const ops::OpParamDef> inputs() const { return std::span(parameters).first(input_count_); }
  std::span<const ops::OpParamDef> outputs() const { return std::span(parameters).subspan(input_count_); }
  std::optional<size_t> find_input(const std::string& name) const;
  /// The input that this parameter is, if it is an output in place.
  std::optional<size_t> updated_input(size_t parameter) const {
    return parameter < input_count_ ? std::nullopt : find_input(parameters[parameter].name);
  }
  /// The value of `ExtendCfgInfo`, or nothing.
  std::string setting(const std::string& key) const;

  /// What `AddConfig` names, in lower case.
  std::vector<std::string> families() const;
  /// Throws a CallError if the definition names no chip of this generation.
  void require_chip() const;

  std::string type;
  std::vector<ops::OpParamDef> parameters;  ///< The inputs, then the outputs.
  std::vector<ops::OpAttrDef> attributes;
  size_t signature_count = 1;  ///< Each parameter's lists have this length, unless they combine or follow.
  Functions functions;
  std::optional<TilingLayout> default_tiling_struct;
  std::map<uint64_t, TilingLayout> tiling_struct_by_key;
  bool launches_when_empty, has_strict_formats;
  fe::PlatFormInfos platform;

 private:
  void check_signatures();
  void collect_tiling_structs(const HostLibrary& library);

  const ops::OpAICoreDef* core_;
  const ops::OpAICoreConfig* config_;  ///< Null if there is none for this generation.
  size_t input_count_;
};

/// One call of an operator.
struct Call {
  Arguments arguments;                     ///< For the inputs, then the outputs.
  std::vector<AttributeValue> attributes;  ///< Each has the declared type.
};

/// "x: float16[8, 128], bias: absent, y: float16[8, 128]", for those arguments that are known.
std::string describe(const Operator& op, const Call& call);

}  // namespace ascsim::op
