#pragma once

#include <map>
#include <span>

#include "check/core_state.h"
#include "check/scalar_log.h"

namespace ascsim::check {

/// The scalar unit's write-back cache of GM, which is coherent with neither copies nor other cores. The vendor does not
/// say when the chip evicts a line, so here a line stays until it is flushed.
class ScalarCache {
 public:
  explicit ScalarCache(CoreState& state) : state_(state) {}

  /// The scalar unit reads, or stores `value`. A signal is a store that another core may poll for.
  void access(const OperandAccess& operand, Bits value, bool is_signal);
  /// Gives the value of the store that has just been logged, if that was not known then.
  void set_stored_value(int area, ByteRange bytes, Bits value);
  /// Whether a read now would fetch its line again after a flush, as the reads of a poll do.
  bool is_flushed(const OperandAccess& operand);
  /// Logs a scalar access that goes past the cache.
  void bypass(const OperandAccess& operand, Bits value, bool is_signal);
  /// A copy, or a scalar access past the cache, touches GM.
  void note_direct(const OperandAccess& operand);
  void flush(const isa::FlushDataCache& flush);

  // The parts of `access`, for `ScalarShortcut`. Each `word` is aligned.

  /// The source that `access` would log now.
  const ScalarSource& source_of(const OperandAccess& operand, bool is_signal);
  /// Whether the access needs more than `note`: its line may be stale, or it `may_poll` and `is_flushed`.
  bool needs_check(int area, ByteRange word, bool may_poll);
  /// The same for any word.
  bool may_need_check(bool may_poll) const { return has_outdated_ || (has_flushed_ && may_poll); }
  void note(const ScalarSource& source, int area, ByteRange word, Bits value);

  /// The core has signalled to others, so its earlier and later accesses have different orders with theirs.
  void next_epoch() { epoch_ = state_.order.now() + 1; }

  /// Writes every line back, as the end of a kernel does, and gives all the scalar accesses that the core made.
  ScalarAccesses finish();

 private:
  static constexpr int64_t kPageLines = 32, kPageBytes = kPageLines * kLineBytes;

  /// What one source did to a line.
  struct Use {
    const ScalarSource* source = nullptr;
    LineMask bytes = 0;
  };

  class Line {
   public:
    /// What only few lines need.
    struct Details {
      const ScalarSource* fetcher;
      std::vector<Use> uses;
      LineMask outdated = 0;  ///< GM has since been written by the copy at `outdated_by`.
      SourceLocation outdated_by;
    };

    /// The source that brought it into the cache. Null if it is not there.
    const ScalarSource* fetcher() const { return details_ != nullptr ? details_->fetcher : only_use.source; }
    /// Oldest first.
    std::span<Use> uses() {
      return details_ != nullptr ? details_->uses : std::span(&only_use, fetcher() != nullptr ? 1 : 0);
    }
    LineMask outdated() const { return details_ != nullptr ? details_->outdated : 0; }
    LineMask dirty();
    /// The line must be in the cache.
    Details& details();

    Use only_use;  ///< It is cleared when the line gets details.

   private:
    std::unique_ptr<Details> details_;
  };

  /// Neighbouring lines are allocated together.
  struct Page {
    std::array<Line, kPageLines> lines;
    std::unique_ptr<std::byte[]> stored;  ///< The values of the dirty bytes. Null if it never had any.

    Line& line(int64_t offset) { return lines[static_cast<uint64_t>(offset) % kPageBytes / kLineBytes]; }
    std::byte* values(int64_t offset) const { return stored != nullptr ? &stored[offset & (kPageBytes - 1)] : nullptr; }
  };

  struct PageKey {
    int64_t area, start;

    static PageKey of(int area, int64_t offset) { return {area, offset & -kPageBytes}; }
    auto operator<=>(const PageKey&) const = default;
  };

  struct RecentPage {
    PageKey key{-1, 0};
    Page* page = nullptr;
  };

  RecentPage& recent(PageKey key);
  Page& page_of(int area, int64_t offset);
  [[gnu::noinline]] void note_any(const ScalarSource& source, int area, ByteRange bytes, Bits value);
  void make_room(Line::Details& line, int64_t start);
  void note_direct(const OperandAccess& operand, Line& line, int64_t start);
  void write_back(Page& page, int64_t start, bool is_flush);

  CoreState& state_;
  std::map<PageKey, Page> pages_;
  std::vector<RecentPage> recent_pages_;                  ///< By a hash. It is empty until the first source is made.
  std::forward_list<ScalarSource> sources_;               ///< Newest first.
  std::array<const ScalarSource*, 64> recent_sources_{};  ///< By a hash.
  ScalarLog log_;
  Time epoch_ = 1;
  int64_t unsent_signals_ = 0;  ///< Signals that are still in the cache.
  bool has_flushed_ = false;
  bool has_outdated_ = false;  ///< Some line has been outdated, at some time.
};

}  // namespace ascsim::check
