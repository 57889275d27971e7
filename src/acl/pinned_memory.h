#pragma once

#include "machine/host_access.h"

/// The memory of `aclrtMallocHost`. Only copies to and from it are asynchronous on a card, so under a checker the
/// host's own use of it is watched until such a copy has been waited for.
namespace ascsim::acl {

/// Zeroed. Null if there is no room.
void* allocate_pinned(size_t bytes);
/// False if no live block starts there.
bool free_pinned(void* start, const HostCall& call);
bool is_pinned(const void* pointer);

/// The host's side of a copy or a fill.
struct HostBytes {
  const void* start;
  size_t extent;
  bool is_written;
  bool has_gaps = false;
};

/// Call this before the work runs. It reports the earlier copies that the call is not ordered after.
void begin_pinned_access(const HostBytes& bytes, const HostCall& call);
/// Call this after an asynchronous copy has run.
void watch_pinned_copy(const HostBytes& bytes, const HostCall& call);
void finish_pinned_copies(const StreamClock& done);

}  // namespace ascsim::acl
