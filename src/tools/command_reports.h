#pragma once

#include <string>
#include <string_view>

/// How a command such as `ascsim run` watches its program. Every descendant inherits ASCSIM_REPORT_FOLDERS, which has a
/// line for each enclosing command, and reports to those folders from when it loads the engine.
namespace ascsim::tools {

/// Attaches the tools that the `ReportFolder` at that path asks for, for the life of the process.
void report_to(const std::string& path);

/// Tells the commands that this process has printed the fault with that text, so that they need not print it again.
void report_shown(std::string_view text);

}  // namespace ascsim::tools
