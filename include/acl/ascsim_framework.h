#pragma once

// What ascsim's `torch_npu` needs besides ACL. The vendor has no such header.

#include "acl/acl_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Device memory with the padding of torch's allocator, for `aclrtFree`. Null if there is no room.
ACL_FUNC_VISIBILITY void* ascsimAllocateStorage(size_t bytes);
/// The allocation is handed out again, so the checker counts its bytes as undefined.
ACL_FUNC_VISIBILITY void ascsimRenewStorage(void* start);

/// Whether the checker or the profiler is attached. If not, reads need not be reported.
ACL_FUNC_VISIBILITY bool ascsimIsObserved(void);
/// One of the framework's own operators reads or writes device memory, as work of that stream. Without `is_exact` it
/// may touch only some of the bytes.
ACL_FUNC_VISIBILITY void ascsimNoteRead(const void* start, size_t bytes, bool is_exact, aclrtStream stream);
ACL_FUNC_VISIBILITY void ascsimNoteWrite(const void* start, size_t bytes, bool is_exact, aclrtStream stream);

/// Reports a kernel's fault as `aclrtSynchronizeDevice` does, but orders no work.
ACL_FUNC_VISIBILITY aclError ascsimTakeFault(void);

/// c = a times the transpose of b, with the cube's arithmetic, for dense float16 or bfloat16 matrices on the host.
ACL_FUNC_VISIBILITY void ascsimMultiply(aclDataType type, void* c, const void* a, const void* b, int64_t batches,
                                        int64_t m, int64_t n, int64_t k);

#ifdef __cplusplus
}
#endif
