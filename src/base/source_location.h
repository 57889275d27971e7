#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>

namespace ascsim {

/// A place in the user's source.
struct SourceLocation {
  const char* file = "";  ///< Lives as long as the process: see `intern`.
  int32_t line = 0;       ///< From 1; 0 when unknown.
};

inline bool is_same_line(SourceLocation a, SourceLocation b) {
  return a.line == b.line && (a.file == b.file || std::string_view(a.file) == b.file);
}

/// A copy of `text` that is never freed. Equal texts give the same pointer.
const char* intern(std::string_view text);

/// "file:line", safe to print.
std::ostream& operator<<(std::ostream& out, SourceLocation where);

}  // namespace ascsim
