#pragma once

// Models, which are graphs of captured launches. ascsim has none, but bindings ask whether one is being captured.
// NOLINTBEGIN(modernize-use-using)

#include "acl/acl_rt.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void* aclmdlRI;

typedef enum aclmdlRICaptureStatus {
  ACL_MODEL_RI_CAPTURE_STATUS_NONE,
  ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE,
  ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED
} aclmdlRICaptureStatus;

/// Either result may be left out with a null pointer.
ACL_FUNC_VISIBILITY aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status, aclmdlRI* model);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-use-using)
