#pragma once

#include "toolchain/slog.h"

#define REPORT_INNER_ERROR(code, ...) ASCSIM_LOG(DLOG_ERROR, __VA_ARGS__)
#define REPORT_CALL_ERROR(code, ...) ASCSIM_LOG(DLOG_ERROR, __VA_ARGS__)
#define REPORT_INNER_ERR_MSG(code, ...) ASCSIM_LOG(DLOG_ERROR, __VA_ARGS__)
