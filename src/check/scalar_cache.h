#pragma once

#include <map>

#include "check/step.h"

namespace ascsim::check {

inline constexpr int64_t kLineBytes = 64;

/// The scalar unit's write-back cache of GM, which is coherent with nothing. When the chip evicts a line is not
/// stated, so none leaves here until it is flushed.
class ScalarCache {
 public:
  explicit ScalarCache(Step& step) : step_(step) {}

  /// The scalar unit reads, or stores `value`. A signal is a store that another core may poll for.
  void access(const Touch& touch, Bits value, bool is_signal);
  /// Whether a read now would fetch its line anew after a flush, as the reads of a poll do.
  bool is_flushed(const Touch& touch) const;
  /// Logs a scalar access that goes past the cache.
  void bypass(const Touch& touch, Bits value, bool is_signal);
  /// A copy, or such an access, touches GM.
  void note_direct(const Touch& touch);
  void flush(const isa::FlushDataCache& flush);

  /// The core has signalled to others: they can tell its earlier accesses from its later ones.
  void next_epoch() { epoch_ = step_.order.now() + 1; }

  /// Writes every line back, as the end of a kernel does, and gives all the scalar accesses that the core made.
  std::vector<Record> finish();

 private:
  using Key = std::pair<int, int64_t>;  ///< An area of GM, and the first byte of a line in it.
  using Mask = uint64_t;                ///< One bit for each byte of a line.

  /// What one source line did to a cache line.
  struct Use {
    SourceLocation where;
    std::string_view call;
    PeersPtr peers;
    Time epoch;
    Mask bytes;
    int32_t buffer;
    bool writes, is_signal;
  };

  struct Line {
    PeersPtr peers_at_fetch;
    std::vector<Use> uses;
    Mask dirty = 0;
    Mask outdated = 0;  ///< GM has since been written by the copy at `outdated_by`.
    SourceLocation outdated_by;
    std::array<std::byte, kLineBytes> stored;
  };

  Key key_of(const Touch& touch) const;
  void drop(const Key& key, const Line& line, bool is_flushed);
  void log(Record record);

  Step& step_;
  std::map<Key, Line> lines_;
  std::vector<Record> records_;
  Time epoch_ = 1;
  int64_t unsent_signals_ = 0;  ///< Signals that are still in the cache.
  bool has_flushed_ = false;
};

}  // namespace ascsim::check
