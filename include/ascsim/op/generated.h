#pragma once

// What the aclnn functions that `ascsim build` generates call. Libraries that users have built depend on it, so it
// only grows. It is plain C.

#include "aclnn/acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The operators of one library.
struct AscsimPackage {
  /// Builds their code on demand, as `python/ascsim/_operator/server.py` describes. It ends with a null pointer.
  const char* const* command;
  const char* sources;  ///< The command's input.
};

/// `arguments` has the inputs, the outputs and then the attributes, in the order of the definition. Each is a handle, a
/// string, or the address of a number. Null stands for an absent tensor or a default value.
ACL_FUNC_VISIBILITY aclnnStatus ascsimPrepareOperator(const struct AscsimPackage* package, const char* type,
                                                      const char* function, const void* const* arguments,
                                                      uint64_t* workspace_bytes, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus ascsimLaunchOperator(const char* function, void* workspace, uint64_t workspace_bytes,
                                                     aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif
