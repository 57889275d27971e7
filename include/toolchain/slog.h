#pragma once

// The logging calls that projects build their own macros on.

#include "ascsim/op/log.h"

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_EVENT DLOG_INFO

/// The modules that log.
enum { GE = 45, ASCENDCL = 48, ASCENDCKERNEL = 57, OP = 63 };

inline int32_t CheckLogLevel(int32_t /*module*/, int32_t level) {
  return ascsim::op::is_logged(static_cast<ascsim::op::LogLevel>(level)) ? 1 : 0;
}

#define DlogRecord(module, level, ...) ASCSIM_LOG(level, __VA_ARGS__)
#define DlogSub(module, submodule, level, ...) ASCSIM_LOG(level, __VA_ARGS__)
#define dlog_debug(module, ...) ASCSIM_LOG(DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) ASCSIM_LOG(DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) ASCSIM_LOG(DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) ASCSIM_LOG(DLOG_ERROR, __VA_ARGS__)
