#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <span>

#include "base/number.h"
#include "base/source_location.h"
#include "isa/operand.h"

namespace ascsim {

/// What stays the same when a loop repeats a `ScalarLoad` or a `ScalarStore`. It is passed in two registers.
struct ScalarOperand {
  Dtype dtype;
  Memory memory = Memory::GM;
  bool is_store = false;
  bool is_raw = false;  ///< As in `Event`.
  int32_t buffer = -1, tensor_start = 0, tensor_bytes = 0;

  static ScalarOperand of(const isa::Address& at, Dtype dtype, bool is_store, bool is_raw = false) {
    return {dtype, at.memory, is_store, is_raw, at.buffer, at.tensor_start, at.tensor_bytes};
  }
};

/// The offsets from `low` up to `high`, for the scalar accesses of one line with one operand.
struct ScalarWindow {
  static constexpr size_t kSlots = 64;

  ScalarOperand operand;
  SourceLocation where;
  int64_t low = 0, high = 0;

  /// Where a table keeps such a window.
  static size_t slot_of(ScalarOperand operand, int32_t line) {
    const uint32_t tensor = operand.buffer + (static_cast<uint32_t>(operand.tensor_start) * 0x9e3779b9 >> 27);
    return (2 * (7 * static_cast<uint32_t>(line) + tensor) + (operand.is_store ? 1 : 0)) % kSlots;
  }

  bool holds(ScalarOperand other, int64_t offset, SourceLocation line) const {
    // Comparing whole words keeps an operand in its registers.
    using Words = std::array<uint64_t, 2>;
    const auto mine = std::bit_cast<Words>(operand), theirs = std::bit_cast<Words>(other);
    return mine[0] == theirs[0] && mine[1] == theirs[1] && where.line == line.line && where.file == line.file &&
           offset >= low && offset < high;
  }
};

/// Scalar accesses that an observer can handle later, in a batch. It opens windows for them. The run time lists each
/// aligned access inside a window, and does not call the observer.
class ScalarJournal {
 public:
  struct Entry {
    size_t slot;
    int64_t offset;
    Bits value;
  };

  /// Any host thread may set bits of `alarms`.
  explicit ScalarJournal(const std::atomic<uint64_t>& alarms) : alarms_(alarms) {}

  // For the run time.

  /// Asked just after a load, or just before a store.
  bool accepts(size_t slot, ScalarOperand operand, int64_t offset, SourceLocation where) const {
    const Slot& known = slots_[slot];
    return (open_ >> slot & 1) != 0 && known.window.holds(operand, offset, where) && (alarms_ & known.alarms) == 0 &&
           size_ < entries_.size();
  }
  void add(const Entry& entry) { entries_[size_++] = entry; }

  // For the observer.

  /// The window closes by itself when one of those alarms is set.
  void open(size_t slot, const ScalarWindow& window, uint64_t alarms) {
    slots_[slot] = {window, alarms};
    open_ |= uint64_t{1} << slot;
  }
  void close(size_t slot) { open_ &= ~(uint64_t{1} << slot); }
  void close_all() { open_ = 0; }
  /// Oldest first.
  std::span<const Entry> entries() const { return {entries_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  struct alignas(64) Slot {
    ScalarWindow window;
    uint64_t alarms = 0;
  };

  const std::atomic<uint64_t>& alarms_;
  uint64_t open_ = 0;  ///< A bit for each slot.
  size_t size_ = 0;
  std::array<Slot, ScalarWindow::kSlots> slots_;
  std::array<Entry, 256> entries_;
};

}  // namespace ascsim
