#pragma once

#include <string>
#include <variant>
#include <vector>

#include "ascsim/op/definition.h"

namespace ascsim::op {

/// The alternatives are the types of attributes. A list of bools holds one byte for each.
using AttributeValue = std::variant<int64_t, float, bool, std::string, std::vector<int64_t>, std::vector<float>,
                                    std::vector<uint8_t>, std::vector<std::vector<int64_t>>>;

/// The alternatives of `AttributeValue`, as `OpAttrDef` names them.
inline constexpr const char* kAttributeKinds[] = {"Int",     "Float",     "Bool",     "String",
                                                  "ListInt", "ListFloat", "ListBool", "ListListInt"};
static_assert(std::size(kAttributeKinds) == std::variant_size_v<AttributeValue>);

/// Host code does not see inside it, since that may be C++11.
struct DeclaredAttribute {
  AttributeValue value;  ///< Gives the type, and the default if there is one.
};

}  // namespace ascsim::op
