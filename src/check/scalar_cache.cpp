#include "check/scalar_cache.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "base/text.h"

namespace ascsim::check {
namespace {

uint64_t mask_of(ByteRange bytes, int64_t line) {
  const int64_t low = std::max(bytes.low, line) - line, high = std::min(bytes.high, line + kLineBytes) - line;
  return low >= high ? 0 : ~uint64_t{0} >> (kLineBytes - (high - low)) << low;
}

ByteRange first_run(uint64_t mask, int64_t line) {
  const int low = std::countr_zero(mask);
  return {line + low, line + low + std::countr_one(mask >> low)};
}

uint64_t mask_of(const ByteSet& footprint, int64_t line) {
  uint64_t mask = 0;
  const auto mark = [&](const auto& self, ByteRange part) -> void {
    if (part.low >= part.high) return;
    const std::optional<ByteRange> found = shared_bytes(footprint, ByteSet::of(part));
    if (!found) return;
    mask |= mask_of(*found, line);
    self(self, {found->high, part.high});
  };
  mark(mark, {line, line + kLineBytes});
  return mask;
}

}  // namespace

ScalarCache::Key ScalarCache::key_of(const OperandAccess& operand) const {
  return {operand.place, operand.footprint.hull.low / kLineBytes * kLineBytes};
}

bool ScalarCache::is_flushed(const OperandAccess& operand) const {
  return has_flushed_ && !lines_.contains(key_of(operand));
}

ScalarCache::Line& ScalarCache::fetch(const Key& key, const RemoteClocksPtr& remote) {
  constexpr size_t kFewLines = 64, kShortcuts = 8192;
  const auto search = [&] {
    const auto [entry, is_new] = lines_.try_emplace(key);
    if (is_new) entry->second.remote_at_fetch = remote;
    return &*entry;
  };
  if (shortcuts_.empty() && lines_.size() < kFewLines) return search()->second;
  shortcuts_.resize(kShortcuts);
  auto*& entry = shortcut(key);
  if (entry == nullptr || entry->first != key) entry = search();
  return entry->second;
}

std::pair<const ScalarCache::Key, ScalarCache::Line>*& ScalarCache::shortcut(const Key& key) {
  return shortcuts_[static_cast<size_t>(key.second / kLineBytes + 2731 * int64_t{key.first}) & (shortcuts_.size() - 1)];
}

void ScalarCache::access(const OperandAccess& operand, Bits value, bool is_signal) {
  const Key key = key_of(operand);
  const ByteRange bytes = operand.footprint.hull;
  const Mask mask = mask_of(bytes, key.second);
  const RemoteClocksPtr& remote = state_.order.known(isa::Pipe::S).remote;
  Line& line = fetch(key, remote);

  if (const Mask stale = line.outdated & (operand.writes() ? ~mask : mask); stale != 0) {
    state_.findings.report({"scalar-cache-stale", state_.where, line.outdated_by}, [&] {
      return Message{cat(state_.call, operand.writes() ? " will write back" : " may read", " old values of ",
                         state_.name(operand, first_run(stale, key.second)),
                         ": the data cache fetched their line before a copy wrote to them", state_.core.place()),
                     "call DataCacheCleanAndInvalid on that address once the copy is done",
                     {{line.outdated_by, "this copy goes past the cache"}}};
    });
  }

  if (operand.writes()) {
    std::memcpy(&line.stored[bytes.low - key.second], &value, std::popcount(mask));
    line.dirty |= mask;
    line.outdated &= ~mask;
  }
  const Use use{state_.where, state_.call, remote, epoch_, mask, operand.start.buffer, operand.writes(), is_signal};
  for (Use& old : line.uses) {
    if (old.where.line == use.where.line && old.where.file == use.where.file && old.writes == use.writes &&
        old.is_signal == use.is_signal && old.remote == use.remote && old.epoch == use.epoch) {
      old.bytes |= mask;
      return;
    }
  }
  // If a line stays cached through many rounds of signals, its early uses move to the log.
  constexpr size_t kMostUses = 16;
  if (line.uses.size() == kMostUses) {
    const auto oldest = std::ranges::find(line.uses, false, &Use::writes);
    if (oldest != line.uses.end()) drop(key, {line.remote_at_fetch, {*oldest}}, false);
    unsent_signals_ -= oldest == line.uses.end() && line.uses[0].is_signal ? 1 : 0;
    line.uses.erase(oldest != line.uses.end() ? oldest : line.uses.begin());
  }
  line.uses.push_back(use);
  unsent_signals_ += use.writes && is_signal ? 1 : 0;
}

void ScalarCache::set_stored_value(const OperandAccess& operand, Bits value) {
  const Key key = key_of(operand);
  std::memcpy(&lines_.at(key).stored[operand.footprint.hull.low - key.second], &value, operand.footprint.bytes);
}

void ScalarCache::bypass(const OperandAccess& operand, Bits value, bool is_signal) {
  note_direct(operand);
  Record record;
  state_.describe(operand, record);
  record.time = epoch_;
  record.remote = state_.order.known(isa::Pipe::S).remote;
  record.is_signal = is_signal;
  // Scalar atomics do not race with each other, whatever they compute.
  if (operand.role == isa::Role::Update) record.atomic = isa::Atomic::Add;
  if (operand.writes()) record.written = digest_of(reinterpret_cast<const std::byte*>(&value), operand.footprint.hull);
  log(std::move(record));
  if (operand.writes() && is_signal) next_epoch();
}

void ScalarCache::note_direct(const OperandAccess& operand) {
  const Key first = key_of(operand);
  const Key last{first.first, operand.footprint.hull.high - 1};
  for (auto entry = lines_.lower_bound(first); entry != lines_.end() && entry->first <= last; ++entry) {
    const int64_t start = entry->first.second;
    Line& line = entry->second;
    if (line.dirty == 0 && !operand.writes()) continue;
    const Mask mask = mask_of(operand.footprint, start);
    const Mask clash = line.dirty == 0 ? 0 : operand.writes() ? mask : mask & line.dirty;
    if (clash == 0) {
      if (operand.writes() && mask != 0) line.outdated |= mask, line.outdated_by = state_.where;
      continue;
    }
    const SourceLocation store =
        std::find_if(line.uses.rbegin(), line.uses.rend(), [](const Use& use) { return use.writes; })->where;
    state_.findings.report({"scalar-cache-stale", state_.where, store}, [&] {
      return Message{cat(state_.call, ' ', operand.verb(), ' ', state_.name(operand, first_run(clash, start)),
                         operand.writes() ? ", which the data cache will overwrite when it writes their line back"
                                          : ", but a scalar store to them is still in the data cache",
                         state_.core.place()),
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
    if (line.memory != Memory::GM || state_.context.launch().buffers.find(line) == nullptr) return;
    const int64_t offset = (line + state_.context.shift(line.buffer)).offset;
    std::tie(first, end) = lines_.equal_range({state_.context.area_of(line.buffer), offset & -kLineBytes});
  }
  const bool had_signals = unsent_signals_ > 0;
  for (auto entry = first; entry != end; ++entry) {
    drop(entry->first, entry->second, true);
    if (!shortcuts_.empty()) shortcut(entry->first) = nullptr;
  }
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
      const ByteRange run = first_run(left, key.second);
      left &= ~mask_of(run, key.second);
      log({.footprint = ByteSet::of(run),
           .where = use.where,
           .call = use.call,
           .time = use.writes ? epoch_ : use.epoch,
           .buffer = use.buffer,
           .core = state_.order.core(),
           .pipe = isa::Pipe::S,
           .writes = use.writes,
           .is_signal = use.is_signal && (is_flushed || !use.writes),
           .remote = use.remote,
           .written = use.writes ? digest_of(&line.stored[run.low - key.second], run) : 0,
           .is_cached = true,
           .remote_at_fetch = line.remote_at_fetch,
           .issued = use.epoch});
    }
  }
}

void ScalarCache::log(Record record) {
  const Time time = record.time;
  add_or_merge(records_, std::move(record), [time](const Record& old) { return old.time == time; });
}

}  // namespace ascsim::check
