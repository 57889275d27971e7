#pragma once

#include "ascendc/stack_header.h"

namespace ascsim::ascendc {

/// Checks an access and announces it, and opens a window if the next ones of that caller need neither.
void access_outside_windows(const volatile void* address, size_t bytes, bool is_write, const void* caller);

/// Nearly all accesses are to the core's own stack or inside a window, and take only these tests. It must be inlined
/// into the hook.
[[gnu::always_inline]] inline void hook_access(const volatile void* address, size_t bytes, bool is_write) {
  const void* const frame = __builtin_dwarf_cfa();
  if (Fiber::share_a_stack(address, frame)) return;
  const void* const caller = __builtin_return_address(0);
  const StackHeader* const header = StackHeader::find(frame);
  if (header == nullptr || !header->allows(address, bytes, is_write, caller)) [[unlikely]]
    access_outside_windows(address, bytes, is_write, caller);
}

}  // namespace ascsim::ascendc
