#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace ascsim {

/// A place in the user's source.
struct SourceLocation {
  const char* file = "";  ///< Lives as long as the process: see `intern`.
  int32_t line = 0;       ///< From 1; 0 when unknown.
};

/// A copy of `text` that is never freed. Equal texts give the same pointer.
const char* intern(std::string_view text);

/// Remembers source text, which starts at `start`, for code that has no file or whose file may change.
void remember_source(SourceLocation start, std::string_view text);

/// The text of that line, remembered or read from its file; empty if there is none.
std::string source_line(SourceLocation where);

/// "file:line", safe to print.
std::ostream& operator<<(std::ostream& out, SourceLocation where);

}  // namespace ascsim
