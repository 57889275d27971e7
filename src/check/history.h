#pragma once

#include <string_view>
#include <vector>

#include "base/source_location.h"
#include "check/byte_set.h"
#include "check/digest.h"
#include "check/happens_before.h"

namespace ascsim::check {

/// How accesses of SIMT threads take part in handing data from one block to another.
struct Handover {
  bool is_synchronising = false;  ///< They are atomic or volatile, or they are stores after a fence.
  bool is_released = false;       ///< A fence follows them.
  bool is_acquired = false;       ///< They follow an atomic or a volatile read.

  bool orders(Handover other) const {
    return (is_synchronising && other.is_synchronising) || (is_released && other.is_acquired) ||
           (is_acquired && other.is_released);
  }
  bool operator==(const Handover&) const = default;
};

/// The bytes that one instruction, or several from one line, read or wrote.
struct Record {
  ByteSet footprint;
  SourceLocation where;
  std::string_view call;
  Time time = 0;        ///< The accesses are done once their pipe's work up to this time is.
  int32_t buffer = -1;  ///< As in `isa::Address`.
  CoreId core;
  isa::Pipe pipe;
  bool writes = false;
  isa::Atomic atomic = isa::Atomic::None;
  bool has_unit_flag = false;
  /// A store that other cores may poll for, or a load that may be such a poll. The two do not race.
  bool is_signal = false;
  /// A scalar store that automatic synchronisation does not order before the core's later instructions.
  bool needs_flag = false;
  bool is_raw = false;

  // The rest is for GM only.

  Handover handover;
  RemoteClocksPtr remote;  ///< The work of other cores that it is ordered after.
  Digest written = 0;
  /// An access through the scalar cache reads as early as its line was fetched, and writes as late as the line is
  /// written back. For a store, `time` is then the write-back, and `issued` is the store itself.
  bool is_cached = false;
  RemoteClocksPtr remote_at_fetch;
  Time issued = 0;
  /// It repeats a read that looked like a poll, but found no signal and was not made again. It races with signals.
  bool is_lone_read = false;

  bool is_scalar() const { return pipe == isa::Pipe::S; }
  /// Whether the two differ only in their bytes and times.
  bool is_similar(const Record& other) const {
    return where.line == other.where.line && where.file == other.where.file && call.data() == other.call.data() &&
           buffer == other.buffer && pipe == other.pipe && writes == other.writes && atomic == other.atomic &&
           has_unit_flag == other.has_unit_flag && is_signal == other.is_signal && needs_flag == other.needs_flag &&
           remote == other.remote && is_cached == other.is_cached && remote_at_fetch == other.remote_at_fetch &&
           issued == other.issued && handover == other.handover;
  }
  /// Adds a later record to this one, if the two are similar and their bytes make one set.
  bool try_merge(const Record& later);
};

/// Appends a record, or merges it into one of the last few. It looks back because the lines of a loop alternate.
/// Returns its position.
size_t add_or_merge(std::vector<Record>& records, Record&& record, FunctionRef<bool(const Record&)> may_merge);

/// Appends one pipe's records to `out`, and merges those that have no time of `cuts` between them. Many tiles so become
/// a few records.
void merge_records(std::vector<Record> records, std::vector<Time> cuts, std::vector<Record>& out);

/// One pipe's reads or writes of one memory.
class Log {
 public:
  /// If one of the last few records is the same access, gives it the new time. That is enough, since work that is
  /// ordered after the later access is ordered after both.
  bool refresh(const Record& record);
  /// Merges it into the last record if it can, and if that record is later than `merges_after`.
  void add(const Record& record, Time merges_after);

  /// Whether it has grown enough for `compact` to be worth its cost.
  bool needs_compaction() const { return entries_.size() >= compact_at_; }
  /// Keeps only the last of equal accesses. If many are left and there are cuts, merges the records between cuts.
  void compact(FunctionRef<std::vector<Time>()> cuts);

  /// The newest record after that time that shares bytes with `footprint`, and that `counts` accepts.
  const Record* newest(const ByteSet& footprint, Time after, FunctionRef<bool(const Record&)> counts) const {
    if (latest_ <= after || !hull_.overlaps(footprint.hull)) return nullptr;
    return search(hulls_.size(), 0, footprint, after, counts);
  }

  Record& last() { return records_[entries_.back().record]; }
  /// Empties it, and gives its records, oldest first.
  std::vector<Record> take();

 private:
  static constexpr size_t kFanOut = 32;

  /// What a search needs of a record. It moves to the end of the log more cheaply than the record would.
  struct Entry {
    ByteRange hull;
    Time time;
    size_t record;
  };

  void index_last();
  const Record* search(size_t level, size_t first, const ByteSet& footprint, Time after,
                       FunctionRef<bool(const Record&)> counts) const;

  Time latest_ = 0;
  ByteRange hull_;              ///< Of all its entries.
  std::vector<Entry> entries_;  ///< Oldest first.
  std::vector<Record> records_;
  /// The hull of each `kFanOut` entries, then of each `kFanOut` of those, and so on.
  std::vector<std::vector<ByteRange>> hulls_;
  size_t compact_at_ = kFanOut;
};

/// The accesses to one local memory, or to one area of GM.
class History {
 public:
  struct PipeLogs {
    int slot;  ///< Its core, as in `CoreId`.
    isa::Pipe pipe;
    Log reads, writes;
  };

  Log& log_for(const Record& record) {
    for (PipeLogs& logs : pipes_) {
      if (logs.slot == record.core.slot && logs.pipe == record.pipe) return record.writes ? logs.writes : logs.reads;
    }
    return add_logs(record);
  }
  std::vector<PipeLogs>& pipes() { return pipes_; }

 private:
  [[gnu::noinline]] Log& add_logs(const Record& record);

  std::vector<PipeLogs> pipes_;
};

}  // namespace ascsim::check
