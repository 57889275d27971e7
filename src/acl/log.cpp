// The calls of the vendor's logging library, for projects that declare them by themselves.

#include <cstdarg>
#include <cstdio>

#include "acl/acl_base.h"

/// As in the vendor's default setting, only errors are shown.
extern "C" ACL_FUNC_VISIBILITY void DlogRecord(int32_t /*module*/, int32_t level, const char* format, ...) {
  constexpr int32_t kError = 3;
  if (level != kError) return;
  va_list arguments;
  va_start(arguments, format);
  std::fputs("[ERROR] ", stderr);
  std::vfprintf(stderr, format, arguments);
  std::fputc('\n', stderr);
  va_end(arguments);
}

extern "C" ACL_FUNC_VISIBILITY void DlogFlush() { std::fflush(stderr); }
