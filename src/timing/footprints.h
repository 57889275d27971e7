#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/integer.h"
#include "isa/footprint.h"

/// Coarse bookkeeping of local memory. Time needs no more than the first and last byte of each operand.
namespace ascsim::timing {

struct LocalRange {
  int64_t low = 0, high = 0;

  bool overlaps(LocalRange other) const { return low < other.high && other.low < high; }
};

inline LocalRange range_of(const isa::Access& access) {
  const auto [low, high] = access.extent();
  return {access.start.offset + low, access.start.offset + high};
}

/// What one instruction reads and writes.
class Operands {
 public:
  void add(LocalRange bytes, bool writes) {
    if (count_ < kMost) {
      operands_[count_++] = {bytes, writes};
      return;
    }
    Operand& last = operands_.back();
    last = {{std::min(last.bytes.low, bytes.low), std::max(last.bytes.high, bytes.high)}, last.writes || writes};
  }

  bool depends_on(const Operands& earlier) const {
    for (int mine = 0; mine < count_; ++mine) {
      for (int theirs = 0; theirs < earlier.count_; ++theirs) {
        const Operand &a = operands_[mine], &b = earlier.operands_[theirs];
        if ((a.writes || b.writes) && a.bytes.overlaps(b.bytes)) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kMost = 4;
  struct Operand {
    LocalRange bytes;
    bool writes = false;
  };

  std::array<Operand, kMost> operands_;
  int count_ = 0;
};

/// A pipe's last few writes.
class RecentWrites {
 public:
  void add(LocalRange bytes) { writes_[count_++ % writes_.size()] = bytes; }

  /// Returns whether one of them overlaps those bytes, and if so forgets them all.
  bool clear_if_overlapping(LocalRange bytes) {
    const auto end = writes_.begin() + std::min(count_, writes_.size());
    if (std::none_of(writes_.begin(), end, [&](LocalRange write) { return write.overlaps(bytes); })) return false;
    count_ = 0;
    return true;
  }

 private:
  std::array<LocalRange, 8> writes_;
  size_t count_ = 0;
};

/// The blocks of each local memory that a core has touched.
class Usage {
 public:
  void mark(Memory memory, LocalRange bytes) {
    std::vector<uint64_t>& words = blocks_[static_cast<int>(memory)];
    const auto first = static_cast<uint64_t>(bytes.low / isa::kBlockBytes);
    const auto last = static_cast<uint64_t>((bytes.high - 1) / isa::kBlockBytes);
    if (words.size() <= last / 64) words.resize(last / 64 + 1);
    const uint64_t from_first = ~uint64_t{0} << first % 64, to_last = ~uint64_t{0} >> (63 - last % 64);
    if (first / 64 == last / 64) {
      words[first / 64] |= from_first & to_last;
      return;
    }
    words[first / 64] |= from_first;
    std::fill(&words[first / 64 + 1], &words[last / 64], ~uint64_t{0});
    words[last / 64] |= to_last;
  }

  std::array<int64_t, kMemoryCount> bytes() const {
    std::array<int64_t, kMemoryCount> used{};
    for (int memory = 0; memory < kMemoryCount; ++memory) {
      for (const uint64_t word : blocks_[memory]) used[memory] += std::popcount(word) * isa::kBlockBytes;
    }
    return used;
  }

 private:
  std::vector<uint64_t> blocks_[kMemoryCount];
};

}  // namespace ascsim::timing
