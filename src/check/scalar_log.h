#pragma once

#include <bit>
#include <forward_list>
#include <map>
#include <vector>

#include "check/history.h"

namespace ascsim::check {

inline constexpr int64_t kLineBytes = 64;

/// One bit for each byte of a cache line.
using LineMask = uint64_t;

/// `line` is the offset of the line's first byte.
inline ByteRange first_run(LineMask mask, int64_t line) {
  const int low = std::countr_zero(mask);
  return {line + low, line + low + std::countr_one(mask >> low)};
}

/// What the cached accesses of one source line have in common, until the core sends or receives a signal.
struct ScalarSource {
  SourceLocation where;
  std::string_view call;
  RemoteClocksPtr remote;
  Time epoch;
  CoreId core;
  int32_t buffer;
  bool writes, is_signal;
};

/// What one source did to each of some consecutive cache lines.
struct LineUses {
  const ScalarSource* source;
  const ScalarSource* fetcher;  ///< It brought the lines into the cache.
  LineMask bytes;
  int64_t start, lines = 1;
};

/// Turns a core's scalar accesses to GM into records, and merges those that it can.
class ScalarLog {
 public:
  /// How the stores to a line reach GM.
  struct WriteBack {
    const std::byte* values = nullptr;
    Time time = 0;
    bool is_flush = false;
  };

  void add(Record record);
  void add(const LineUses& uses, const WriteBack& write_back);
  bool empty() const { return records_.empty(); }
  std::vector<Record> take() && { return std::move(records_); }

 private:
  void add_run(const LineUses& uses, ByteRange run, Time time, bool is_signal, Digest written);

  std::vector<Record> records_;
  size_t last_ = 0;  ///< The record that took the last access.
  const ScalarSource* last_source_ = nullptr;
};

/// All the scalar accesses of one core to GM.
struct ScalarAccesses {
  std::vector<Record> records;
  /// By area. Scattered reads would make very many records, so they get them only if some core writes to their area.
  std::map<int, std::vector<LineUses>> other_reads;
  std::forward_list<ScalarSource> sources;
};

}  // namespace ascsim::check
