#pragma once

// The host's log. Errors and warnings go into the message of a call that fails. With ASCEND_SLOG_PRINT_TO_STDOUT=1,
// the lines from ASCEND_GLOBAL_LOG_LEVEL upwards are printed too.

#include <sstream>
#include <string>

#include "ascsim/op/context.h"

namespace ascsim::op {

/// The vendor's numbers.
enum class LogLevel : uint8_t { Debug, Info, Warning, Error };

bool is_logged(LogLevel level);
/// It has no format attribute, since the vendor's has none, and operators' formats are often inexact.
void log(LogLevel level, const char* file, int line, const char* format, ...);

/// "`x` has an invalid dtype: DT_BOOL; expected float".
template <class Name, class... Details>
std::string invalid(const char* what, const char* before_last, const Name& parameter, const Details&... details) {
  std::ostringstream text;
  text << '`' << parameter << "` has an invalid " << what;
  size_t index = 0;
  const auto separator = [&] { return ++index == 1 ? ": " : index == sizeof...(Details) ? before_last : ", "; };
  (void)std::initializer_list<bool>{(text << separator() << details, true)...};
  return text.str();
}

}  // namespace ascsim::op

/// The arguments are evaluated only if the line is logged.
#define ASCSIM_LOG(level, ...)                                                                                   \
  do {                                                                                                           \
    const auto ascsim_level = static_cast<::ascsim::op::LogLevel>(level);                                        \
    if (::ascsim::op::is_logged(ascsim_level)) ::ascsim::op::log(ascsim_level, __FILE__, __LINE__, __VA_ARGS__); \
  } while (false)
