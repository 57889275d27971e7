#include "check/history.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace ascsim::check {
namespace {

constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;

bool is_same_access(const Record& a, const Record& b) { return a.region == b.region && a.is_like(b); }

}  // namespace

Digest digest_of(const std::byte* data, Span place) {
  Digest sum = 0;
  uint64_t seed = static_cast<uint64_t>(place.low / 8 + 1) * kGolden;
  const auto add = [&](int64_t skipped, int64_t bytes) {
    uint64_t word = 0;
    std::memcpy(reinterpret_cast<std::byte*>(&word) + skipped, data, bytes);
    sum += Digest{word} * (seed ^ seed >> 29);
    seed += kGolden;
    data += bytes;
    place.low += bytes;
  };
  if (const int64_t skipped = place.low % 8; skipped != 0) add(skipped, std::min(8 - skipped, place.high - place.low));
  while (place.high - place.low >= 8) add(0, 8);
  if (place.low < place.high) add(0, place.high - place.low);
  return sum;
}

bool Record::is_like(const Record& other) const {
  return where.line == other.where.line && where.file == other.where.file && call.data() == other.call.data() &&
         buffer == other.buffer && pipe == other.pipe && writes == other.writes && atomic == other.atomic &&
         has_unit_flag == other.has_unit_flag && is_signal == other.is_signal && peers == other.peers &&
         is_cached == other.is_cached && peers_at_fetch == other.peers_at_fetch && issued == other.issued;
}

bool Record::absorb(const Record& later) {
  if (!is_like(later)) return false;
  if (region == later.region) {
    written = later.written;
  } else if (region.append(later.region)) {
    written += later.written;
  } else {
    return false;
  }
  time = later.time;
  return true;
}

void add_or_join(std::vector<Record>& records, Record record, FunctionRef<bool(const Record&)> may_join) {
  const auto end = records.rbegin() + std::min<int64_t>(std::ssize(records), 8);
  const auto like = std::find_if(records.rbegin(), end, [&](const Record& old) { return old.is_like(record); });
  if (like == end || !may_join(*like) || !like->absorb(record)) records.push_back(std::move(record));
}

void Log::add(const Record& record, Time merges_after) {
  if (records_.empty() || records_.back().time <= merges_after || !records_.back().absorb(record)) {
    if (records_.size() >= tidy_at_) drop_repeats();
    records_.push_back(record);
  }
  index(records_.size() - 1);
}

void Log::index(size_t position) {
  const Span added = records_[position].region.hull;
  const auto widen = [](Span& hull, Span other) {
    hull = {std::min(hull.low, other.low), std::max(hull.high, other.high)};
  };
  for (size_t level = 0; level < hulls_.size() || position >= kFanOut; ++level) {
    if (level == hulls_.size()) {
      Span all = added;
      for (size_t i = 0; i < kFanOut; ++i) widen(all, level == 0 ? records_[i].region.hull : hulls_[level - 1][i]);
      hulls_.push_back({all});
    }
    position /= kFanOut;
    if (position == hulls_[level].size()) hulls_[level].push_back(added);
    widen(hulls_[level][position], added);
  }
}

/// Whatever is ordered after the later of two equal accesses is ordered after both, so a loop's log stays short.
void Log::drop_repeats() {
  thread_local std::vector<uint32_t> table;
  table.assign(std::bit_ceil(2 * records_.size()), 0);
  const int shift = 64 - std::countr_zero(table.size());
  for (size_t position = records_.size(); position-- > 0;) {
    Record& record = records_[position];
    const auto [low, high] = record.region.hull;
    const uint64_t key =
        (low * kGolden + high) * kGolden + record.where.line + std::bit_cast<uintptr_t>(record.peers.get());
    size_t slot = key * kGolden >> shift;
    while (table[slot] != 0 && !is_same_access(records_[table[slot] - 1], record))
      slot = (slot + 1) & (table.size() - 1);
    if (table[slot] != 0) record.region.bytes = 0;
    if (table[slot] == 0) table[slot] = position + 1;
  }
  std::erase_if(records_, [](const Record& record) { return record.region.bytes == 0; });
  hulls_.clear();
  for (size_t position = 0; position < records_.size(); ++position) index(position);
  tidy_at_ = std::max(kFanOut, 4 * records_.size());
}

const Record* Log::newest(const Region& region, Time after, FunctionRef<bool(const Record&)> counts) const {
  if (records_.empty() || records_.back().time <= after) return nullptr;
  return search(hulls_.size(), 0, region, after, counts);
}

/// Looks through up to `kFanOut` entries of one level; level 0 is the records themselves.
const Record* Log::search(size_t level, size_t first, const Region& region, Time after,
                          FunctionRef<bool(const Record&)> counts) const {
  const size_t size = level == 0 ? records_.size() : hulls_[level - 1].size();
  const size_t each = size_t{1} << level * std::countr_zero(kFanOut);
  for (size_t entry = std::min(first + kFanOut, size); entry-- > first;) {
    const Record& latest = records_[std::min((entry + 1) * each, records_.size()) - 1];
    if (latest.time <= after) break;
    if (level == 0) {
      if (shared_bytes(latest.region, region) && counts(latest)) return &latest;
    } else if (hulls_[level - 1][entry].meets(region.hull)) {
      if (const Record* found = search(level - 1, entry * kFanOut, region, after, counts)) return found;
    }
  }
  return nullptr;
}

Log& History::log_for(const Record& record) {
  auto lane = std::ranges::find_if(
      lanes_, [&](const Lane& each) { return each.slot == record.core.slot && each.pipe == record.pipe; });
  if (lane == lanes_.end()) lane = lanes_.insert(lane, {record.core.slot, record.pipe});
  return record.writes ? lane->writes : lane->reads;
}

}  // namespace ascsim::check
