#pragma once

// Compiling a kernel while the program runs. This starts ascsim's compiler, so the program must run under `ascsim run`
// or `ascsim env`.
// NOLINTBEGIN(modernize-use-using)

#include "acl/acl_base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void* aclrtcProg;

static const int ACL_ERROR_RTC_INVALID_PROG = 176000;
static const int ACL_ERROR_RTC_INVALID_INPUT = 176001;
static const int ACL_ERROR_RTC_INVALID_OPTION = 176002;
static const int ACL_ERROR_RTC_COMPILATION = 176003;
static const int ACL_ERROR_RTC_LINKING = 176004;
static const int ACL_ERROR_RTC_NO_NAME_EXPR_AFTER_COMPILATION = 176005;
static const int ACL_ERROR_RTC_NO_LOWERED_NAMES_BEFORE_COMPILATION = 176006;
static const int ACL_ERROR_RTC_NAME_EXPR_NOT_VALID = 176007;
static const int ACL_ERROR_RTC_PROG_CREATION_FAILURE = 276000;
static const int ACL_ERROR_RTC_OUT_OF_MEMORY = 276001;
static const int ACL_ERROR_RTC_FAILURE = 576000;

/// `headers` are the texts of files that the source may include, under the names in `header_names`.
ACL_FUNC_VISIBILITY aclError aclrtcCreateProg(aclrtcProg* program, const char* source, const char* name,
                                              int header_count, const char** headers, const char** header_names);
ACL_FUNC_VISIBILITY aclError aclrtcDestroyProg(aclrtcProg* program);

/// Asks for an instance of a template kernel, such as "add<float>". After compiling, `aclrtcGetLoweredName` gives the
/// name to pass to `aclrtBinaryGetFunction`.
ACL_FUNC_VISIBILITY aclError aclrtcAddNameExpr(aclrtcProg program, const char* expression);
ACL_FUNC_VISIBILITY aclError aclrtcGetLoweredName(aclrtcProg program, const char* expression, const char** name);

/// The options are those of `ascsim cc`.
ACL_FUNC_VISIBILITY aclError aclrtcCompileProg(aclrtcProg program, int option_count, const char** options);
/// The size includes the closing zero byte.
ACL_FUNC_VISIBILITY aclError aclrtcGetCompileLogSize(aclrtcProg program, size_t* bytes);
ACL_FUNC_VISIBILITY aclError aclrtcGetCompileLog(aclrtcProg program, char* log);
ACL_FUNC_VISIBILITY aclError aclrtcGetBinDataSize(aclrtcProg program, size_t* bytes);
ACL_FUNC_VISIBILITY aclError aclrtcGetBinData(aclrtcProg program, char* binary);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-use-using)
