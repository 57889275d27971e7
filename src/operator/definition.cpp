// The calls of `OpDef` that use containers. They are here so that each operator's host code need not compile them.

#include "ascsim/op/definition.h"

#include "operator/attribute.h"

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

OpAttrDef& declare(OpAttrDef& attribute, ascsim::op::AttributeValue value, bool is_default) {
  attribute.declared = std::make_shared<ascsim::op::DeclaredAttribute>(ascsim::op::DeclaredAttribute{std::move(value)});
  attribute.has_default = is_default;
  return attribute;
}

}  // namespace

OpAttrDef::OpAttrDef(const char* attribute) : name(attribute) { Int(); }

OpAttrDef& OpAttrDef::Int() { return declare(*this, int64_t{}, false); }
OpAttrDef& OpAttrDef::Int(int64_t initial) { return declare(*this, initial, true); }
OpAttrDef& OpAttrDef::Float() { return declare(*this, float{}, false); }
OpAttrDef& OpAttrDef::Float(float initial) { return declare(*this, initial, true); }
OpAttrDef& OpAttrDef::Bool() { return declare(*this, false, false); }
OpAttrDef& OpAttrDef::Bool(bool initial) { return declare(*this, initial, true); }
OpAttrDef& OpAttrDef::String() { return declare(*this, std::string(), false); }
OpAttrDef& OpAttrDef::String(const char* initial) { return declare(*this, std::string(initial), true); }
OpAttrDef& OpAttrDef::ListInt() { return declare(*this, std::vector<int64_t>(), false); }
OpAttrDef& OpAttrDef::ListInt(const std::vector<int64_t>& initial) { return declare(*this, initial, true); }
OpAttrDef& OpAttrDef::ListFloat() { return declare(*this, std::vector<float>(), false); }
OpAttrDef& OpAttrDef::ListFloat(const std::vector<float>& initial) { return declare(*this, initial, true); }
OpAttrDef& OpAttrDef::ListBool() { return declare(*this, std::vector<uint8_t>(), false); }
OpAttrDef& OpAttrDef::ListBool(const std::vector<bool>& initial) {
  return declare(*this, std::vector<uint8_t>(initial.begin(), initial.end()), true);
}
OpAttrDef& OpAttrDef::ListListInt() { return declare(*this, std::vector<std::vector<int64_t>>(), false); }
OpAttrDef& OpAttrDef::ListListInt(const std::vector<std::vector<int64_t>>& initial) {
  return declare(*this, initial, true);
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
