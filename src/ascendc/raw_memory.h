#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

/// Loads and stores that a kernel makes through pointers, outside its own stack.
namespace ascsim::ascendc {

struct KernelState;

/// Called just before the access. One to GM or a local memory goes to the core. Variables and memory that kernels
/// have allocated are allowed, and anything else is a wild pointer. Throws DeviceError.
void announce_access(KernelState& state, const void* address, size_t bytes, bool is_write, const void* return_address);

/// Does the work of `announce_access` for a short access to UB or GM that needs nothing but its bounds checked.
/// Returns false, with nothing done, for any other.
bool try_plain_access(const KernelState& state, const void* address, size_t bytes, bool is_write);

/// Memory from `new` and `malloc` in a device image.
void add_kernel_allocation(const void* start, size_t bytes);
void remove_kernel_allocation(const void* start);

/// One core's values of the `__BLOCK_LOCAL__` variables. They are thread-local variables, but several cores share a
/// host thread, so a core swaps its own bytes in before it touches them.
class BlockLocals {
 public:
  BlockLocals() = default;
  BlockLocals(const BlockLocals&) = delete;
  BlockLocals& operator=(const BlockLocals&) = delete;
  ~BlockLocals();

  /// Returns false if they are not thread-local.
  bool swap_in(const void* start, size_t bytes);

 private:
  /// Each byte that this core has touched, with its value while another core's is swapped in.
  std::unordered_map<std::byte*, std::byte> saved_;
};

}  // namespace ascsim::ascendc
