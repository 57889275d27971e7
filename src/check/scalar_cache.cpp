#include "check/scalar_cache.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "base/text.h"

namespace ascsim::check {
namespace {

uint64_t mask_of(Span bytes, int64_t line) {
  const int64_t low = std::max(bytes.low, line) - line, high = std::min(bytes.high, line + kLineBytes) - line;
  return low >= high ? 0 : ~uint64_t{0} >> (kLineBytes - (high - low)) << low;
}

Span first_run(uint64_t mask, int64_t line) {
  const int low = std::countr_zero(mask);
  return {line + low, line + low + std::countr_one(mask >> low)};
}

uint64_t mask_of(const Region& region, int64_t line) {
  uint64_t mask = 0;
  const auto mark = [&](const auto& self, Span part) -> void {
    if (part.low >= part.high) return;
    const std::optional<Span> found = shared_bytes(region, Region::of(part));
    if (!found) return;
    mask |= mask_of(*found, line);
    self(self, {found->high, part.high});
  };
  mark(mark, {line, line + kLineBytes});
  return mask;
}

}  // namespace

ScalarCache::Key ScalarCache::key_of(const Touch& touch) const {
  return {touch.place, touch.region.hull.low / kLineBytes * kLineBytes};
}

bool ScalarCache::is_flushed(const Touch& touch) const { return has_flushed_ && !lines_.contains(key_of(touch)); }

void ScalarCache::access(const Touch& touch, Bits value, bool is_signal) {
  const Key key = key_of(touch);
  const Span bytes = touch.region.hull;
  const Mask mask = mask_of(bytes, key.second);
  const PeersPtr& peers = step_.order.known(isa::Pipe::S).peers;
  const auto [entry, is_new] = lines_.try_emplace(key);
  Line& line = entry->second;
  if (is_new) line.peers_at_fetch = peers;

  if (const Mask stale = line.outdated & (touch.writes() ? ~mask : mask); stale != 0) {
    step_.findings.report({"scalar-cache-stale", step_.where, line.outdated_by}, [&] {
      return Words{cat(step_.call, touch.writes() ? " will write back" : " may read", " old values of ",
                       step_.name(touch, first_run(stale, key.second)),
                       ": the data cache fetched their line before a copy wrote to them", step_.core.place()),
                   "call DataCacheCleanAndInvalid on that address once the copy is done",
                   {{line.outdated_by, "this copy goes past the cache"}}};
    });
  }

  if (touch.writes()) {
    std::memcpy(&line.stored[bytes.low - key.second], &value, std::popcount(mask));
    line.dirty |= mask;
    line.outdated &= ~mask;
  }
  const Use use{step_.where, step_.call, peers, epoch_, mask, touch.start.buffer, touch.writes(), is_signal};
  for (Use& old : line.uses) {
    if (old.where.line == use.where.line && old.where.file == use.where.file && old.writes == use.writes &&
        old.is_signal == use.is_signal && old.peers == use.peers && old.epoch == use.epoch) {
      old.bytes |= mask;
      return;
    }
  }
  // Of a line that stays cached through many rounds of signals, the early uses go to the log.
  constexpr size_t kMostUses = 16;
  if (line.uses.size() == kMostUses) {
    const auto oldest = std::ranges::find(line.uses, false, &Use::writes);
    if (oldest != line.uses.end()) drop(key, {line.peers_at_fetch, {*oldest}}, false);
    unsent_signals_ -= oldest == line.uses.end() && line.uses[0].is_signal ? 1 : 0;
    line.uses.erase(oldest != line.uses.end() ? oldest : line.uses.begin());
  }
  line.uses.push_back(use);
  unsent_signals_ += use.writes && is_signal ? 1 : 0;
}

void ScalarCache::bypass(const Touch& touch, Bits value, bool is_signal) {
  note_direct(touch);
  Record record;
  step_.describe(touch, record);
  record.time = epoch_;
  record.peers = step_.order.known(isa::Pipe::S).peers;
  record.is_signal = is_signal;
  // The scalar unit's atomics exclude one another, whatever they compute.
  if (touch.role == isa::Role::Update) record.atomic = isa::Atomic::Add;
  if (touch.writes()) record.written = digest_of(reinterpret_cast<const std::byte*>(&value), touch.region.hull);
  log(std::move(record));
  if (touch.writes() && is_signal) next_epoch();
}

void ScalarCache::note_direct(const Touch& touch) {
  const Key first = key_of(touch);
  const Key last{first.first, touch.region.hull.high - 1};
  for (auto entry = lines_.lower_bound(first); entry != lines_.end() && entry->first <= last; ++entry) {
    const int64_t start = entry->first.second;
    Line& line = entry->second;
    if (line.dirty == 0 && !touch.writes()) continue;
    const Mask mask = mask_of(touch.region, start);
    const Mask clash = line.dirty == 0 ? 0 : touch.writes() ? mask : mask & line.dirty;
    if (clash == 0) {
      if (touch.writes() && mask != 0) line.outdated |= mask, line.outdated_by = step_.where;
      continue;
    }
    const SourceLocation store =
        std::find_if(line.uses.rbegin(), line.uses.rend(), [](const Use& use) { return use.writes; })->where;
    step_.findings.report({"scalar-cache-stale", step_.where, store}, [&] {
      return Words{cat(step_.call, ' ', touch.verb(), ' ', step_.name(touch, first_run(clash, start)),
                       touch.writes() ? ", which the data cache will overwrite when it writes their line back"
                                      : ", but a scalar store to them is still in the data cache",
                       step_.core.place()),
                   "call DataCacheCleanAndInvalid on that address after the store",
                   {{store, "this store is not flushed"}}};
    });
  }
}

void ScalarCache::flush(const isa::FlushDataCache& flush) {
  has_flushed_ = true;
  auto first = lines_.begin(), end = lines_.end();
  if (!flush.entire_cache) {
    const isa::Address& line = flush.line;
    if (line.memory != Memory::GM || static_cast<size_t>(line.buffer) >= step_.scene.launch().buffers.size()) return;
    const int64_t offset = (line + step_.scene.shift(line.buffer)).offset;
    std::tie(first, end) = lines_.equal_range({step_.scene.area_of(line.buffer), offset & -kLineBytes});
  }
  const bool had_signals = unsent_signals_ > 0;
  for (auto entry = first; entry != end; ++entry) drop(entry->first, entry->second, true);
  lines_.erase(first, end);
  if (had_signals && unsent_signals_ == 0) next_epoch();
}

std::vector<Record> ScalarCache::finish() {
  epoch_ = std::numeric_limits<Time>::max();
  for (const auto& [key, line] : lines_) drop(key, line, false);
  return std::move(records_);
}

void ScalarCache::drop(const Key& key, const Line& line, bool is_flushed) {
  for (const Use& use : line.uses) {
    unsent_signals_ -= use.writes && use.is_signal ? 1 : 0;
    for (Mask left = use.bytes; left != 0;) {
      const Span run = first_run(left, key.second);
      left &= ~mask_of(run, key.second);
      log({.region = Region::of(run),
           .where = use.where,
           .call = use.call,
           .time = use.writes ? epoch_ : use.epoch,
           .buffer = use.buffer,
           .core = step_.order.core(),
           .pipe = isa::Pipe::S,
           .writes = use.writes,
           .is_signal = use.is_signal && (is_flushed || !use.writes),
           .peers = use.peers,
           .written = use.writes ? digest_of(&line.stored[run.low - key.second], run) : 0,
           .is_cached = true,
           .peers_at_fetch = line.peers_at_fetch,
           .issued = use.epoch});
    }
  }
}

void ScalarCache::log(Record record) {
  const Time time = record.time;
  add_or_join(records_, std::move(record), [time](const Record& old) { return old.time == time; });
}

}  // namespace ascsim::check
