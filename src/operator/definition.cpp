// The calls of `OpDef` that use containers. They are here so that each operator's host code need not compile them.

#include "ascsim/op/definition.h"

namespace ops {
namespace {

/// The item of that name, which is added if it is new. No item ever moves.
template <class Item>
Item& find_or_add(std::deque<Item>& items, const char* name) {
  for (Item& item : items) {
    if (item.name == name) return item;
  }
  return items.emplace_back(name);
}

}  // namespace

template <class Value>
OpAttrDef& OpAttrDef::declare(const Value& initial, bool is_default) {
  value.emplace<Value>(initial);
  has_default = is_default;
  return *this;
}

template OpAttrDef& OpAttrDef::declare(const int64_t&, bool);
template OpAttrDef& OpAttrDef::declare(const float&, bool);
template OpAttrDef& OpAttrDef::declare(const bool&, bool);
template OpAttrDef& OpAttrDef::declare(const std::string&, bool);
template OpAttrDef& OpAttrDef::declare(const std::vector<int64_t>&, bool);
template OpAttrDef& OpAttrDef::declare(const std::vector<float>&, bool);
template OpAttrDef& OpAttrDef::declare(const std::vector<uint8_t>&, bool);
template OpAttrDef& OpAttrDef::declare(const std::vector<std::vector<int64_t>>&, bool);

OpAttrDef& OpAttrDef::ListBool(const std::vector<bool>& initial) {
  return declare(std::vector<uint8_t>(initial.begin(), initial.end()), true);
}

OpParamDef& OpAICoreConfig::Input(const char* name) { return find_or_add(inputs, name); }
OpParamDef& OpAICoreConfig::Output(const char* name) { return find_or_add(outputs, name); }

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
  settings[key] = value;
  return *this;
}

OpAICoreDef& OpAICoreDef::AddConfig(const char* family, const OpAICoreConfig& config) {
  configs.insert_or_assign(family, config);
  return *this;
}

OpDef::OpDef(const char* name) : declared{.type = name} {}
OpDef::OpDef(const OpDef&) = default;
OpDef::~OpDef() = default;

OpParamDef& OpDef::Input(const char* name) { return find_or_add(declared.inputs, name); }
OpParamDef& OpDef::Output(const char* name) { return find_or_add(declared.outputs, name); }
OpAttrDef& OpDef::Attr(const char* name) { return find_or_add(declared.attributes, name); }

}  // namespace ops
