#pragma once

#include <string_view>

#include "base/source_location.h"

namespace ascsim::isa {

/// A library routine that is written over other calls. While it runs, findings and times name it and its caller's line.
struct CallScope {
  std::string_view name;  ///< A literal.
  SourceLocation where;
};

}  // namespace ascsim::isa
