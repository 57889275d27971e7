#pragma once

#include <array>
#include <span>

#include "base/source_location.h"

/// Finds the user's line for an address in a device image, where no call passes it.
namespace ascsim::ascendc {

/// Return addresses, the innermost first. Filling one allocates nothing, so a signal handler may do it.
struct Backtrace {
  void capture();
  std::span<void* const> addresses() const { return std::span(frames).first(depth); }

  std::array<void*, 48> frames{};
  size_t depth = 0;
};

/// Whether it is neither one of our headers nor one of the system's.
bool is_users_file(std::string_view path);

/// The innermost line that is in neither our headers nor the system's. Only frames in the program or library that
/// holds `image` count. The line is 0 if there is none, or if the file was stripped.
SourceLocation user_line(std::span<void* const> return_addresses, const void* image);

/// The answers come from binutils' `addr2line`, and are cached. When a session ends, so does that process: the user's
/// program must not find a child that it did not start.
struct DebugInfoSession {
  DebugInfoSession() = default;
  DebugInfoSession(const DebugInfoSession&) = delete;
  DebugInfoSession& operator=(const DebugInfoSession&) = delete;
  ~DebugInfoSession();
};

}  // namespace ascsim::ascendc
