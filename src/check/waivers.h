#pragma once

#include <string_view>

namespace ascsim::check {

/// Whether a line of C++ or Python has a comment such as `ascsim: allow pipe-race`, which names that code.
bool waives(std::string_view line, std::string_view code);

}  // namespace ascsim::check
