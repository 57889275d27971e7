#pragma once

// An operator's log lines and checks. The first argument is its name or a context; the run time knows which it runs.

#include "ascsim/op/standard.h"
#include "common/util/error_manager/error_manager.h"
#include "graph/utils/type_utils.h"
#include "op_common/op_host/util/shape_util.h"

#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

#define ASCSIM_OP_LOG(level, who, ...) \
  do {                                 \
    (void)(who);                       \
    ASCSIM_LOG(level, "" __VA_ARGS__); \
  } while (false)

#define OP_LOGD(who, ...) ASCSIM_OP_LOG(DLOG_DEBUG, who, __VA_ARGS__)
#define OP_LOGI(who, ...) ASCSIM_OP_LOG(DLOG_INFO, who, __VA_ARGS__)
#define OP_LOGW(who, ...) ASCSIM_OP_LOG(DLOG_WARN, who, __VA_ARGS__)
#define OP_LOGE(who, ...) ASCSIM_OP_LOG(DLOG_ERROR, who, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(who, ...) ASCSIM_OP_LOG(DLOG_ERROR, who, __VA_ARGS__)

/// Acts if the condition is true.
#define OP_CHECK_IF(is_bad, log, action) \
  do {                                   \
    if (is_bad) {                        \
      log;                               \
      action;                            \
    }                                    \
  } while (false)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
  OP_CHECK_IF((pointer) == nullptr, ASCSIM_LOG(DLOG_ERROR, "%s is null", #pointer), return ge::GRAPH_FAILED)

// These take the operator, a parameter, what it has, and last what was expected or the reason.
#define ASCSIM_LOG_EXPECTED(what, who, ...) \
  OP_LOGE(who, "%s", ::ascsim::op::invalid(what, "; expected ", __VA_ARGS__).c_str())
#define ASCSIM_LOG_REASON(what, who, ...) OP_LOGE(who, "%s", ::ascsim::op::invalid(what, "; ", __VA_ARGS__).c_str())

#define OP_LOGE_FOR_INVALID_VALUE(...) ASCSIM_LOG_EXPECTED("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) ASCSIM_LOG_EXPECTED("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) ASCSIM_LOG_EXPECTED("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE(...) ASCSIM_LOG_EXPECTED("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) ASCSIM_LOG_EXPECTED("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) ASCSIM_LOG_EXPECTED("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) ASCSIM_LOG_EXPECTED("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(...) ASCSIM_LOG_EXPECTED("number of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(...) ASCSIM_LOG_EXPECTED("stride", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(...) ASCSIM_LOG_EXPECTED("value", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(...) ASCSIM_LOG_EXPECTED("length", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(...) ASCSIM_LOG_EXPECTED("dtype", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(...) ASCSIM_LOG_EXPECTED("format", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(...) ASCSIM_LOG_EXPECTED("shape", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(...) ASCSIM_LOG_EXPECTED("element count", __VA_ARGS__)

#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) ASCSIM_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) ASCSIM_LOG_REASON("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) ASCSIM_LOG_REASON("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) ASCSIM_LOG_REASON("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) ASCSIM_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) ASCSIM_LOG_REASON("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) ASCSIM_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) ASCSIM_LOG_REASON("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) ASCSIM_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) ASCSIM_LOG_REASON("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) ASCSIM_LOG_REASON("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) ASCSIM_LOG_REASON("element count", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) ASCSIM_LOG_REASON("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM_WITH_REASON(...) ASCSIM_LOG_REASON("number of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(...) ASCSIM_LOG_REASON("number of tensors", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE_WITH_REASON(...) ASCSIM_LOG_REASON("stride", __VA_ARGS__)
