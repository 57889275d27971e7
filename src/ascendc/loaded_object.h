#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace ascsim::ascendc {

struct HostRange {
  uintptr_t start = 0, bytes = 0;

  bool contains(const volatile void* address) const { return reinterpret_cast<uintptr_t>(address) - start < bytes; }
  [[gnu::always_inline]] bool contains(const volatile void* address, size_t length) const {
    const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - start;
    return offset < bytes && length <= bytes - offset;
  }
};

/// The program or a shared library, as one of its addresses shows it.
struct LoadedObject {
  const char* path;   ///< Empty for the program.
  uintptr_t base;     ///< Added to the addresses in its file.
  bool is_writable;   ///< Whether the address is in a variable, and not in code or constants.
  HostRange segment;  ///< The addresses for which all this holds.
};

/// The object whose code or static data holds the address.
std::optional<LoadedObject> object_at(const void* address);

/// If the address is in a thread-local variable of the calling thread, the byte that such a variable starts with.
std::optional<std::byte> initial_thread_local(const void* address);

}  // namespace ascsim::ascendc
