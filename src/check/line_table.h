#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ascsim::check {

/// A hash table from a number for a line of memory to a `Value`. Clearing it costs nothing, and keeps its memory.
template <class Value>
class LineTable {
 public:
  static constexpr int64_t kLineBytes = 64;

  struct Entry {
    uint64_t key;
    Value value;
  };

  /// The reference is valid until the next call.
  Value& operator[](uint64_t key) {
    if (2 * entries_.size() >= slots_.size()) grow();
    Slot& slot = find(key);
    if (slot.generation != generation_) {
      slot = {key, generation_, static_cast<uint32_t>(entries_.size())};
      entries_.emplace_back().key = key;
    }
    return entries_[slot.index].value;
  }

  /// Reordering them leaves the table fit only to be cleared.
  std::vector<Entry>& entries() { return entries_; }

  void clear() {
    entries_.clear();
    if (++generation_ != 0) return;
    slots_.clear();
    generation_ = 1;
  }

 private:
  struct Slot {
    uint64_t key = 0;
    uint32_t generation = 0, index = 0;
  };

  /// Neighbouring lines get neighbouring slots, a few at a time, which spares the host's cache.
  Slot& find(uint64_t key) {
    for (size_t at = ((key >> 2) * 0x9e3779b97f4a7c15 >> 32 << 2) + key % 4;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.generation != generation_ || slot.key == key) return slot;
    }
  }

  void grow() {
    slots_.assign(std::max<size_t>(1024, 4 * slots_.size()), {});
    for (uint32_t index = 0; index < entries_.size(); ++index)
      find(entries_[index].key) = {entries_[index].key, generation_, index};
  }

  std::vector<Slot> slots_;
  std::vector<Entry> entries_;
  uint32_t generation_ = 1;
};

}  // namespace ascsim::check
