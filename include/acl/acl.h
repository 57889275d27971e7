#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "acl/acl_base.h"
#include "acl/acl_mdl.h"
#include "acl/acl_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The configuration file chooses logs, dumps and profiles of the vendor's run time, and is not read.
ACL_FUNC_VISIBILITY aclError aclInit(const char* configuration);
ACL_FUNC_VISIBILITY aclError aclFinalize(void);

/// Why this thread's last call failed; null if none has since the last time. For a kernel's fault it is the whole
/// message, with the kernel's line. The text is valid until the thread asks again.
ACL_FUNC_VISIBILITY const char* aclGetRecentErrMsg(void);

#ifdef __cplusplus
}
#endif
