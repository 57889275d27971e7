#pragma once

#include <string>

namespace ascsim {

/// The last host call that failed on one thread: what `aclrtGetLastError` and `aclGetRecentErrMsg` give.
struct LastError {
  int status = 0;
  std::string message;  ///< Empty once the host has asked for it.
};

/// The calling thread's.
LastError& last_error();

}  // namespace ascsim
