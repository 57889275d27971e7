#pragma once

#include <optional>
#include <vector>

#include "ascendc/loaded_object.h"
#include "base/function_ref.h"
#include "machine/thread_observer.h"

namespace ascsim::ascendc {
struct KernelState;
}

namespace ascsim::ascendc::simt {

/// The loads and stores of a block's threads: checks their bounds, and hands them to the observers in batches.
class ThreadMemory {
 public:
  /// One buffer of GM, or a part of UB.
  struct Place {
    HostRange range;
    uintptr_t origin = 0;  ///< The host address of offset 0.
    int32_t buffer = -1;
    bool is_for_writes = false;
  };

  void begin(KernelState& state, const std::byte* ub);
  void add_observer(ThreadObserver* observer) { observers_.push_back(observer); }
  bool is_observed() const { return !observers_.empty(); }

  /// Null unless all the bytes are in UB or in a buffer that allows the access. It is valid until the next call.
  /// Throws DeviceError for bytes of UB that are not the threads'.
  const Place* find(const volatile void* address, size_t bytes, bool is_write, FunctionRef<SourceLocation()> where) {
    for (const Place& place : places_) {
      if (place.range.contains(address, bytes) && place.is_for_writes >= is_write) return &place;
    }
    return add_place(address, bytes, is_write, where);
  }

  /// Called just before the access. `code` is its address in the kernel's code.
  void record(const Place& place, const volatile void* address, size_t bytes, isa::Role role, ThreadAccess::Order order,
              int thread, const void* code, FunctionRef<SourceLocation()> where);
  /// Hands over the accesses so far, and then makes that call of each observer.
  void notify(FunctionRef<void(ThreadObserver&)> call);
  SourceLocation line_of(uint32_t site) const { return sites_[site].where; }

 private:
  struct Site {
    uintptr_t key;
    SourceLocation where;
  };

  const Place* add_place(const volatile void* address, size_t bytes, bool is_write,
                         FunctionRef<SourceLocation()> where);
  Place place_in_ub(const volatile void* address, size_t bytes, bool is_write,
                    FunctionRef<SourceLocation()> where) const;
  uint32_t site_of(uintptr_t key, FunctionRef<SourceLocation()> where);
  void fetch_stored_value();
  void flush();

  KernelState* state_ = nullptr;
  uintptr_t ub_ = 0;
  std::vector<Place> places_;
  std::vector<ThreadObserver*> observers_;
  std::vector<Site> sites_;
  uint32_t site_hints_[1024] = {};  ///< By a hash of its key, the site that had that hash last.
  std::vector<ThreadAccess> batch_;
  /// The last store, whose value is not known until it has been made.
  const volatile void* stored_at_ = nullptr;
  size_t stored_index_ = 0;
};

}  // namespace ascsim::ascendc::simt
