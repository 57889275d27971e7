#pragma once

#include <map>

#include "check/core_state.h"

namespace ascsim::check {

inline constexpr int64_t kLineBytes = 64;

/// The scalar unit's write-back cache of GM, which is coherent with neither copies nor other cores. The vendor does not
/// say when the chip evicts a line, so here a line stays until it is flushed.
class ScalarCache {
 public:
  explicit ScalarCache(CoreState& state) : state_(state) {}

  /// The scalar unit reads, or stores `value`. A signal is a store that another core may poll for.
  void access(const OperandAccess& operand, Bits value, bool is_signal);
  /// Gives the value of the store that `access` has just logged, if that was not known then.
  void set_stored_value(const OperandAccess& operand, Bits value);
  /// Whether a read now would fetch its line again after a flush, as the reads of a poll do.
  bool is_flushed(const OperandAccess& operand) const;
  /// Logs a scalar access that goes past the cache.
  void bypass(const OperandAccess& operand, Bits value, bool is_signal);
  /// A copy, or a scalar access past the cache, touches GM.
  void note_direct(const OperandAccess& operand);
  void flush(const isa::FlushDataCache& flush);

  /// The core has signalled to others, so its earlier and later accesses have different orders with theirs.
  void next_epoch() { epoch_ = state_.order.now() + 1; }

  /// Writes every line back, as the end of a kernel does, and gives all the scalar accesses that the core made.
  std::vector<Record> finish();

 private:
  using Key = std::pair<int, int64_t>;  ///< An area of GM, and the first byte of a line in it.
  using Mask = uint64_t;                ///< One bit for each byte of a line.

  /// What one source line did to a cache line.
  struct Use {
    SourceLocation where;
    std::string_view call;
    RemoteClocksPtr remote;
    Time epoch;
    Mask bytes;
    int32_t buffer;
    bool writes, is_signal;
  };

  struct Line {
    RemoteClocksPtr remote_at_fetch;
    std::vector<Use> uses;
    Mask dirty = 0;
    Mask outdated = 0;  ///< GM has since been written by the copy at `outdated_by`.
    SourceLocation outdated_by;
    std::array<std::byte, kLineBytes> stored;
  };

  Line& fetch(const Key& key, const RemoteClocksPtr& remote);
  std::pair<const Key, Line>*& shortcut(const Key& key);
  Key key_of(const OperandAccess& operand) const;
  void drop(const Key& key, const Line& line, bool is_flushed);
  void log(Record record);

  CoreState& state_;
  std::map<Key, Line> lines_;
  /// Into `lines_`, by a hash of the key, once there are many.
  std::vector<std::pair<const Key, Line>*> shortcuts_;
  std::vector<Record> records_;
  Time epoch_ = 1;
  int64_t unsent_signals_ = 0;  ///< Signals that are still in the cache.
  bool has_flushed_ = false;
};

}  // namespace ascsim::check
