#include "check/history.h"

#include <algorithm>
#include <bit>

namespace ascsim::check {
namespace {

bool is_same_access(const Record& a, const Record& b) { return a.footprint == b.footprint && a.is_similar(b); }

void drop_repeats(std::vector<Record>& records) {
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;
  std::vector<uint32_t> table(std::bit_ceil(2 * records.size()));
  const int shift = 64 - std::countr_zero(table.size());
  for (size_t position = records.size(); position-- > 0;) {
    Record& record = records[position];
    const auto [low, high] = record.footprint.hull;
    const uint64_t key =
        (low * kGolden + high) * kGolden + record.where.line + std::bit_cast<uintptr_t>(record.remote.get());
    size_t slot = key * kGolden >> shift;
    while (table[slot] != 0 && !is_same_access(records[table[slot] - 1], record))
      slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == 0) {
      table[slot] = position + 1;
    } else {
      record.footprint.bytes = 0;
    }
  }
  std::erase_if(records, [](const Record& record) { return record.footprint.bytes == 0; });
}

}  // namespace

bool Record::try_merge(const Record& later) {
  if (!is_similar(later)) return false;
  if (footprint == later.footprint) {
    written = later.written;
  } else if (footprint.append(later.footprint)) {
    written += later.written;
  } else {
    return false;
  }
  time = later.time;
  return true;
}

size_t add_or_merge(std::vector<Record>& records, Record&& record, FunctionRef<bool(const Record&)> may_merge) {
  const auto end = records.rbegin() + std::min<int64_t>(std::ssize(records), 8);
  const auto similar = std::find_if(records.rbegin(), end, [&](const Record& old) { return old.is_similar(record); });
  if (similar != end && may_merge(*similar) && similar->try_merge(record)) return &*similar - records.data();
  records.push_back(std::move(record));
  return records.size() - 1;
}

void merge_records(std::vector<Record> records, std::vector<Time> cuts, std::vector<Record>& out) {
  std::ranges::sort(cuts);
  auto cut = cuts.begin();
  Time epoch_start = 0;
  for (Record& record : records) {
    for (; cut != cuts.end() && *cut < record.time; ++cut) epoch_start = *cut;
    add_or_merge(out, std::move(record), [&](const Record& old) { return old.time > epoch_start; });
  }
}

bool Log::refresh(const Record& record) {
  // Only in the last group can an entry move without a change to the hulls. The search starts at the oldest, which
  // a loop repeats first.
  for (size_t position = entries_.size() / kFanOut * kFanOut; position < entries_.size(); ++position) {
    const size_t old = entries_[position].record;
    if (entries_[position].hull != record.footprint.hull || !is_same_access(records_[old], record)) continue;
    latest_ = records_[old].time = record.time;
    // There are seldom enough to pay for a call of `memmove`.
    for (; position + 1 < entries_.size(); ++position) std::swap(entries_[position], entries_[position + 1]);
    entries_.back().time = record.time;
    return true;
  }
  return false;
}

void Log::add(const Record& record, Time merges_after) {
  if (latest_ > merges_after && last().try_merge(record)) {
    entries_.back() = {last().footprint.hull, record.time, entries_.back().record};
  } else {
    entries_.push_back({record.footprint.hull, record.time, records_.size()});
    records_.push_back(record);
  }
  index_last();
}

void Log::index_last() {
  latest_ = entries_.back().time;
  const ByteRange added = entries_.back().hull;
  const auto widen = [](ByteRange& hull, ByteRange other) {
    hull = {std::min(hull.low, other.low), std::max(hull.high, other.high)};
  };
  if (entries_.size() == 1) hull_ = added;
  widen(hull_, added);
  for (size_t level = 0, position = entries_.size() - 1; level < hulls_.size() || position >= kFanOut; ++level) {
    if (level == hulls_.size()) {
      ByteRange all = level == 0 ? entries_[0].hull : hulls_[level - 1][0];
      for (size_t i = 1; i < kFanOut; ++i) widen(all, level == 0 ? entries_[i].hull : hulls_[level - 1][i]);
      hulls_.push_back({all});
    }
    position /= kFanOut;
    if (position == hulls_[level].size()) hulls_[level].push_back(added);
    widen(hulls_[level][position], added);
  }
}

std::vector<Record> Log::take() {
  std::vector<Record> records = std::exchange(records_, {});
  if (!std::ranges::is_sorted(entries_, {}, &Entry::record)) {
    std::vector<Record> in_order;
    in_order.reserve(records.size());
    for (const Entry& entry : entries_) in_order.push_back(std::move(records[entry.record]));
    records = std::move(in_order);
  }
  entries_.clear();
  hulls_.clear();
  latest_ = 0;
  return records;
}

void Log::compact(FunctionRef<std::vector<Time>()> cuts) {
  constexpr size_t kMany = 128;
  std::vector<Record> records = take();
  drop_repeats(records);
  std::vector<Time> times = records.size() >= kMany ? cuts() : std::vector<Time>();
  compact_at_ = std::max(compact_at_, times.size());
  if (times.empty()) {
    records_ = std::move(records);
  } else {
    records_.reserve(compact_at_);
    merge_records(std::move(records), std::move(times), records_);
    std::ranges::stable_sort(records_, {}, &Record::time);
  }
  for (const Record& record : records_) {
    entries_.push_back({record.footprint.hull, record.time, entries_.size()});
    index_last();
  }
  compact_at_ = std::max(compact_at_, 4 * records_.size());
}

/// Looks through up to `kFanOut` items of one level; level 0 is the entries themselves.
const Record* Log::search(size_t level, size_t first, const ByteSet& footprint, Time after,
                          FunctionRef<bool(const Record&)> counts) const {
  if (level == 0) {
    const Entry* const oldest = &entries_[first];
    for (const Entry* entry = oldest + std::min(kFanOut, entries_.size() - first); entry != oldest;) {
      if ((--entry)->time <= after) break;
      if (!entry->hull.overlaps(footprint.hull)) continue;
      const Record& record = records_[entry->record];
      if (shared_bytes(record.footprint, footprint) && counts(record)) return &record;
    }
    return nullptr;
  }
  const std::vector<ByteRange>& hulls = hulls_[level - 1];
  const size_t each = size_t{1} << level * std::countr_zero(kFanOut);
  for (size_t item = std::min(first + kFanOut, hulls.size()); item-- > first;) {
    if (entries_[std::min((item + 1) * each, entries_.size()) - 1].time <= after) break;
    if (!hulls[item].overlaps(footprint.hull)) continue;
    if (const Record* found = search(level - 1, item * kFanOut, footprint, after, counts)) return found;
  }
  return nullptr;
}

Log& History::add_logs(const Record& record) {
  pipes_.push_back({record.core.slot, record.pipe});
  return record.writes ? pipes_.back().writes : pipes_.back().reads;
}

}  // namespace ascsim::check
