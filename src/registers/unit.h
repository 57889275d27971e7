#pragma once

#include <algorithm>
#include <atomic>
#include <memory>

#include "ascendc/kernel_state.h"
#include "machine/region.h"
#include "registers/tracker.h"
#include "simd/register_kernels.h"

namespace ascsim::registers {

static_assert(kBytes == simd::RegisterKernels::kBytes);

/// One core's state for vector functions. Each register points to it, so that a call needs no thread-local variable.
class Unit final : public ascendc::RegisterUnit {
 public:
  explicit Unit(ascendc::KernelState& kernel);
  Unit(const Unit&) = delete;
  Unit& operator=(const Unit&) = delete;
  ~Unit() override;

  /// Of the running core.
  static Unit& current();
  static bool is_any_observed() { return observed_units_.load(std::memory_order_relaxed) != 0; }
  /// For a call that has no register, and only has to be counted and checked. Null if no observer would care.
  static Unit* observed() { return is_any_observed() ? observed_slowly() : nullptr; }

  /// Returns false if the core skips vector functions. `where` may be null.
  bool enter(const SourceLocation* where);
  void leave();

  /// Every call starts here. Returns null unless a checker is attached.
  Tracker* step(RegionOp op, const SourceLocation& where, int count = 1) {
    return is_plain ? nullptr : step_slowly(op, where, count);
  }

  /// A number that is too small for a host address is an offset, as on the chip.
  int64_t exact_offset_of(const void* pointer) const {
    const auto address = reinterpret_cast<uintptr_t>(pointer);
    return static_cast<int64_t>(address < ub_bytes_ ? address : address - reinterpret_cast<uintptr_t>(ub_));
  }
  /// The same, but so near that a stride or an index can be added without overflow.
  int64_t offset_of(const void* pointer) const {
    return std::clamp(exact_offset_of(pointer), INT64_MIN / 2, INT64_MAX / 2);
  }
  bool holds(int64_t offset, int64_t bytes) const { return static_cast<uint64_t>(offset) <= ub_bytes_ - bytes; }
  /// Stops the kernel unless UB has those bytes, and they start at a multiple of `alignment`.
  uint8_t* reach(isa::Role role, int64_t offset, int64_t bytes, int alignment, const RegionSite& site) const {
    if (!holds(offset, bytes) || (offset & (alignment - 1)) != 0) [[unlikely]]
      refuse(role, offset, bytes, alignment, site);
    return ub_ + offset;
  }
  uint8_t* ub() const { return ub_; }

  /// Tells the profiler of an access. Under the checker, the tracker does that.
  void note(isa::Role role, int64_t offset, int64_t bytes, const RegionSite& site) const {
    if (is_observed_) region_.note(role, {offset, Memory::UB}, bytes, site);
  }

  [[noreturn, gnu::cold]] void fail(Here here, Code code, const char* message, const char* hint, int64_t first = 0,
                                    int64_t second = 0) const;

  bool take_raw_access(const isa::Address& start, int64_t bytes, bool is_write,
                       FunctionRef<SourceLocation()> where) override;

  ascendc::KernelState& state;
  const simd::RegisterKernels& kernels = simd::register_kernels();
  /// A function is running, no observer watches it, and no mode changes its arithmetic.
  bool is_plain = false;
  int64_t squeezed_bytes = 0;   ///< The AR register.
  bool has_cleared = false;     ///< The kernel has cleared it.
  int64_t unstored_bytes = -1;  ///< What the last squeeze has kept for a store, if there is none yet.
  int loads_until_prefetch = 0;

 private:
  static inline std::atomic<int> observed_units_ = 0;
  static Unit* observed_slowly();

  void begin(const SourceLocation& where);
  Tracker* step_slowly(RegionOp op, const SourceLocation& where, int count);
  [[noreturn, gnu::cold]] void refuse(isa::Role role, int64_t offset, int64_t bytes, int alignment,
                                      const RegionSite& site) const;

  uint8_t* ub_ = nullptr;
  uint64_t ub_bytes_;
  Region& region_;
  std::unique_ptr<Tracker> tracker_;
  int depth_ = 0;
  bool is_observed_, has_begun_ = false;
};

}  // namespace ascsim::registers
