#pragma once

#include <string>

#include "base/source_location.h"

/// The lines that messages quote. Kernels include source_location.h, which is why <string> stays out of it.
namespace ascsim {

/// Remembers source text, which starts at `start`, for code that has no file or whose file may change.
void remember_source(SourceLocation start, std::string_view text);

/// The text of that line, remembered or read from its file; empty if there is none.
std::string source_line(SourceLocation where);

}  // namespace ascsim
