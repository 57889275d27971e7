#include "operator/operator.h"

#include <algorithm>
#include <charconv>

#include "operator/call_error.h"

namespace ascsim::op {
namespace {

/// The names that `AddConfig` has for a generation's chips. Each starts the names of its chips.
std::span<const std::string_view> families_of(Arch arch) {
  static constexpr std::string_view kA2[] = {"ascend910b", "ascend910_93"}, k950[] = {"ascend950", "ascend910_95"};
  return ByArch<std::span<const std::string_view>>{kA2, k950}[arch];
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

/// That of the chip's own family, or else of the other family with the same cores.
const ops::OpAICoreConfig* config_for(const ops::OpAICoreDef& core, const Chip& chip) {
  const ops::OpAICoreConfig* found = nullptr;
  for (const std::string_view family : families_of(chip.arch())) {
    for (const auto& [name, config] : core.configs) {
      if (!lower_case(name).starts_with(family)) continue;
      if (found == nullptr || lower_case(chip.name).starts_with(family)) found = &config;
    }
  }
  return found;
}

void add_parameters(std::vector<ops::OpParamDef>& all, const std::deque<ops::OpParamDef>& declared,
                    const std::deque<ops::OpParamDef>* for_chip) {
  for (const ops::OpParamDef& parameter : declared) {
    all.push_back(parameter);
    if (for_chip == nullptr) continue;
    const auto replacement = std::ranges::find(*for_chip, parameter.name, &ops::OpParamDef::name);
    if (replacement != for_chip->end()) all.back() = *replacement;
  }
}

const ops::OpDef::Declared& declaration_of(const HostLibrary& library, const std::string& name) {
  const auto found = library.definitions.find(name);
  if (found == library.definitions.end()) throw CallError(CallError::Kind::Project, "no OP_ADD defines ", name);
  return found->second.declared;
}

}  // namespace

Operator::Operator(const HostLibrary& library, const std::string& name, const Chip& chip) : type(name), platform(chip) {
  const ops::OpDef::Declared& declared = declaration_of(library, name);
  core_ = &declared.core;
  config_ = config_for(declared.core, chip);
  input_count_ = declared.inputs.size();
  add_parameters(parameters, declared.inputs, config_ != nullptr ? &config_->inputs : nullptr);
  add_parameters(parameters, declared.outputs, config_ != nullptr ? &config_->outputs : nullptr);
  attributes.assign(declared.attributes.begin(), declared.attributes.end());
  launches_when_empty = declared.core.launches_when_empty;
  has_strict_formats = declared.format_mode == ops::FormatCheckOption::STRICT;

  if (library.functions.contains(name)) functions = library.functions.at(name);
  if (declared.core.tiling != nullptr) functions.tiling = declared.core.tiling;
  if (declared.infer_shape != nullptr) functions.infer_shape = declared.infer_shape;
  if (declared.infer_type != nullptr) functions.infer_type = declared.infer_type;

  check_signatures();
  collect_tiling_structs(library);
}

std::vector<std::string> Operator::families() const {
  std::vector<std::string> names;
  names.reserve(core_->configs.size());
  for (const auto& [name, config] : core_->configs) names.push_back(lower_case(name));
  return names;
}

void Operator::check_signatures() {
  const ops::OpParamDef* first = nullptr;
  const auto check_length = [&](const ops::OpParamDef& parameter, size_t length, bool combines, const char* call) {
    if (length == 0 || combines) return;
    if (first == nullptr) {
      first = &parameter;
      signature_count = length;
    }
    if (length == signature_count) return;
    throw CallError(CallError::Kind::Project, "the definition of ", type, " has ", length, " entries in the ", call,
                    " of `", parameter.name, "`, but ", signature_count, " for `", first->name,
                    "`; entry i of every list together is one signature, so all must have the same length");
  };
  for (const ops::OpParamDef& parameter : parameters) {
    check_length(parameter, parameter.types.size(), parameter.combines_types, "DataType");
    check_length(parameter, parameter.formats.size(), parameter.combines_formats, "Format");
    for (const std::string& other : {parameter.follows, parameter.scalar_type_of}) {
      if (other.empty() || find_input(other)) continue;
      throw CallError(CallError::Kind::Project, "in the definition of ", type, ", `", parameter.name, "` refers to `",
                      other, "`, which is no input");
    }
    if (parameter.types.empty() && parameter.follows.empty() && parameter.scalar_type_of.empty() &&
        parameter.scalar_type == ge::DT_UNDEFINED) {
      throw CallError(CallError::Kind::Project, "the definition of ", type, " gives `", parameter.name,
                      "` no DataType");
    }
  }
}

void Operator::collect_tiling_structs(const HostLibrary& library) {
  for (const auto& [owner, layout] : library.tiling_structs) {
    if (owner == type) default_tiling_struct = layout;
    if (!owner.starts_with(type + '_')) continue;
    uint64_t key = 0;
    const char* end = owner.data() + owner.size();
    const std::from_chars_result read = std::from_chars(owner.data() + type.size() + 1, end, key);
    if (read.ec == std::errc() && read.ptr == end) tiling_struct_by_key.emplace(key, layout);
  }
}

std::optional<size_t> Operator::find_input(const std::string& name) const {
  const auto found = std::ranges::find(inputs(), name, &ops::OpParamDef::name);
  return found != inputs().end() ? std::optional<size_t>(found - inputs().begin()) : std::nullopt;
}

std::string Operator::setting(const std::string& key) const {
  return config_ != nullptr && config_->settings.contains(key) ? config_->settings.at(key) : "";
}

void Operator::require_chip() const {
  if (config_ != nullptr) return;
  std::vector<std::string> families;
  std::string hint = cat("add AICore().AddConfig(\"", families_of(platform.chip->arch())[0], "\") to its definition");
  families.reserve(core_->configs.size());
  for (const auto& [name, config] : core_->configs) families.push_back(name);
  for (const Chip& chip : chips()) {
    if (config_for(*core_, chip) == nullptr) continue;
    hint = cat(hint_to_use({chip.arch()}), ", or ", hint);
    break;
  }
  throw CallError(CallError::Kind::Project, type, " is defined for ", families.empty() ? "no chip" : join(families),
                  ", and not for the ", platform.chip->name, "\nhint: ", hint);
}

std::string describe(const Operator& op, const Call& call) {
  std::vector<std::string> parts;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    std::vector<std::string> tensors;
    for (const Argument& tensor : call.arguments[index]) {
      if (tensor.type != ge::DT_UNDEFINED) tensors.push_back(describe(tensor));
    }
    if (tensors.empty() && !call.arguments[index].empty()) continue;
    const bool is_list = op.parameters[index].presence == ops::DYNAMIC;
    const std::string text = is_list ? cat('(', join(tensors), ')') : tensors.empty() ? "absent" : tensors[0];
    parts.push_back(cat(op.parameters[index].name, ": ", text));
  }
  return join(parts);
}

}  // namespace ascsim::op
