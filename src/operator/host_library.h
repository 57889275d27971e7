#pragma once

#include <map>
#include <string>

#include "ascsim/op/definition.h"
#include "ascsim/op/tiling_layout.h"

/// Operators' host code, compiled and loaded into this process.
namespace ascsim::op {

/// All that a library registered while it was loaded, by operator type.
struct HostLibrary {
  std::map<std::string, ops::OpDef> definitions;
  std::map<std::string, Functions> functions;
  std::map<std::string, TilingLayout> tiling_structs;  ///< The type may have `_` and a tiling key after it.
};

/// The library stays loaded. Throws a CallError if it cannot be loaded, or if an `OpDef`'s constructor fails.
const HostLibrary& load_host_library(const std::string& path);

}  // namespace ascsim::op
