#pragma once

#include <string_view>
#include <vector>

#include "base/source_location.h"
#include "check/digest.h"
#include "check/knowledge.h"
#include "check/region.h"

namespace ascsim::check {

/// The bytes that one instruction, or several from one line, read or wrote.
struct Record {
  Region region;
  SourceLocation where;
  std::string_view call;
  Time time = 0;        ///< They are done once their pipe's work up to here is.
  int32_t buffer = -1;  ///< As in `isa::Address`.
  CoreId core;
  isa::Pipe pipe;
  bool writes = false;
  isa::Atomic atomic = isa::Atomic::None;
  bool has_unit_flag = false;
  /// A store that other cores may poll for, or a load that may be such a poll. The two do not race.
  bool is_signal = false;

  // Of GM only.

  PeersPtr peers;  ///< What its pipe knew.
  Digest written = 0;
  /// An access through the scalar cache reads as early as its line was fetched, and writes as late as that is written
  /// back, which is `time`.
  bool is_cached = false;
  PeersPtr peers_at_fetch;
  Time issued = 0;

  bool is_scalar() const { return pipe == isa::Pipe::S; }
  /// Whether the two differ only in their bytes and times.
  bool is_like(const Record& other) const {
    return where.line == other.where.line && where.file == other.where.file && call.data() == other.call.data() &&
           buffer == other.buffer && pipe == other.pipe && writes == other.writes && atomic == other.atomic &&
           has_unit_flag == other.has_unit_flag && is_signal == other.is_signal && peers == other.peers &&
           is_cached == other.is_cached && peers_at_fetch == other.peers_at_fetch && issued == other.issued;
  }
  /// Takes in a later record, if it is like this one and their bytes make one region.
  bool absorb(const Record& later);
};

/// Adds a record to a list, or to one of the last few in it that `may_join`, as a loop's few lines take turns.
void add_or_join(std::vector<Record>& records, Record&& record, FunctionRef<bool(const Record&)> may_join);

/// Appends one pipe's records to `out`, and joins those that none of the times in `cuts` tells apart, so that many
/// tiles become a few regions.
void condense(std::vector<Record> records, std::vector<Time> cuts, std::vector<Record>& out);

/// One pipe's reads or writes of one memory.
class Log {
 public:
  /// Brings an equal access among the last few up to date, if there is one. Whatever is ordered after the later of the
  /// two is ordered after both.
  bool renew(const Record& record);
  /// It may join the last record, if that is later than `merges_after`.
  void add(const Record& record, Time merges_after);

  /// Whether it has grown enough to pay for `tidy`.
  bool is_untidy() const { return entries_.size() >= tidy_at_; }
  /// Keeps only the last of equal accesses. If many are left, condenses them at the cuts, should there be any.
  void tidy(FunctionRef<std::vector<Time>()> cuts);

  /// The newest record after that time that shares bytes with the region, and that `counts`.
  const Record* newest(const Region& region, Time after, FunctionRef<bool(const Record&)> counts) const {
    return latest_ <= after ? nullptr : search(hulls_.size(), 0, region, after, counts);
  }

  Record& last() { return records_[entries_.back().record]; }
  /// Empties it, and gives its records, oldest first.
  std::vector<Record> take();

 private:
  static constexpr size_t kFanOut = 32;

  /// What a search needs of a record. It moves to the end of the log more cheaply than the record would.
  struct Entry {
    Span hull;
    Time time;
    size_t record;
  };

  void index_last();
  const Record* search(size_t level, size_t first, const Region& region, Time after,
                       FunctionRef<bool(const Record&)> counts) const;

  Time latest_ = 0;
  std::vector<Entry> entries_;  ///< Oldest first.
  std::vector<Record> records_;
  /// The hull of each `kFanOut` entries, then of each `kFanOut` of those, and so on.
  std::vector<std::vector<Span>> hulls_;
  size_t tidy_at_ = kFanOut;
};

/// Who has touched one memory, or one buffer of GM.
class History {
 public:
  struct Lane {
    int slot;  ///< Of its core.
    isa::Pipe pipe;
    Log reads, writes;
  };

  Log& log_for(const Record& record) {
    auto lane = lanes_.begin();
    while (lane != lanes_.end() && (lane->slot != record.core.slot || lane->pipe != record.pipe)) ++lane;
    if (lane == lanes_.end()) lane = lanes_.insert(lane, {record.core.slot, record.pipe});
    return record.writes ? lane->writes : lane->reads;
  }
  std::vector<Lane>& lanes() { return lanes_; }

 private:
  std::vector<Lane> lanes_;
};

}  // namespace ascsim::check
