// The calls on models.

#include "acl/call.h"

aclError aclmdlRICaptureGetInfo(aclrtStream stream, aclmdlRICaptureStatus* status, aclmdlRI* model) {
  return ascsim::acl::call(__func__, [&] {
    ascsim::acl::live_stream(stream);
    if (status != nullptr) *status = ACL_MODEL_RI_CAPTURE_STATUS_NONE;
    if (model != nullptr) *model = nullptr;
  });
}
