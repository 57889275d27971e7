#pragma once

#include <string_view>
#include <vector>

#include "base/source_location.h"
#include "check/knowledge.h"
#include "check/region.h"

namespace ascsim::check {

/// A sum over bytes, each weighted by its place, so that the digests of two regions add up to that of their union.
__extension__ using Digest = unsigned __int128;
Digest digest_of(const std::byte* data, Span place);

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
  bool is_like(const Record& other) const;
  /// Takes in a later record, if it is like this one and their bytes make one region.
  bool absorb(const Record& later);
};

/// Adds a record to a list, or to one of the last few in it that `may_join`, as a loop's few lines take turns.
void add_or_join(std::vector<Record>& records, Record record, FunctionRef<bool(const Record&)> may_join);

/// One pipe's reads or writes of one memory, oldest first.
class Log {
 public:
  /// It may join the last record, if that is later than `merges_after`.
  void add(const Record& record, Time merges_after);

  /// The newest record after that time that shares bytes with the region, and that `counts`.
  const Record* newest(const Region& region, Time after, FunctionRef<bool(const Record&)> counts) const;

  std::vector<Record>& records() { return records_; }

 private:
  static constexpr size_t kFanOut = 16;

  void index(size_t position);
  void drop_repeats();
  const Record* search(size_t level, size_t first, const Region& region, Time after,
                       FunctionRef<bool(const Record&)> counts) const;

  std::vector<Record> records_;
  /// The hull of each `kFanOut` records, then of each `kFanOut` of those, and so on.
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

  Log& log_for(const Record& record);
  std::vector<Lane>& lanes() { return lanes_; }

 private:
  std::vector<Lane> lanes_;
};

}  // namespace ascsim::check
