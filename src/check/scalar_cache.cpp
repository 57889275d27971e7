#include "check/scalar_cache.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <set>

#include "base/text.h"

namespace ascsim::check {
namespace {

constexpr size_t kRecentPages = 1024;

/// The bytes must lie in one line.
LineMask mask_of(ByteRange bytes) {
  return ~LineMask{0} >> (kLineBytes - (bytes.high - bytes.low)) << (bytes.low & (kLineBytes - 1));
}

LineMask mask_of(const ByteSet& footprint, int64_t line) {
  LineMask mask = 0;
  for (ByteRange rest{line, line + kLineBytes}; rest.low < rest.high;) {
    const std::optional<ByteRange> found = shared_bytes(footprint, ByteSet::of(rest));
    if (!found) break;
    mask |= mask_of(*found);
    rest.low = found->high;
  }
  return mask;
}

/// Visits the part of a word in each line, with its bytes of `value`. Only a misaligned word has two parts.
void for_each_part(ByteRange word, Bits value, FunctionRef<void(ByteRange, Bits)> visit) {
  const int64_t split = std::min(word.high, (word.low & -kLineBytes) + kLineBytes);
  visit({word.low, split}, value);
  if (split < word.high) visit({split, word.high}, value >> 8 * (split - word.low));
}

/// Whether a line needs only one use for the two.
bool are_alike(const ScalarSource& a, const ScalarSource& b) {
  return a.where.line == b.where.line && a.where.file == b.where.file && a.writes == b.writes &&
         a.is_signal == b.is_signal && a.remote == b.remote && a.epoch == b.epoch;
}

int count_signals(const ScalarSource& source) { return source.writes && source.is_signal ? 1 : 0; }

/// Each size is one move, where `memcpy` would be a call.
void copy_word(std::byte* to, Bits value, int64_t bytes) {
  if (bytes == 4) return void(std::memcpy(to, &value, 4));
  if (bytes == 8) return void(std::memcpy(to, &value, 8));
  for (; bytes > 0; --bytes, value >>= 8) *to++ = static_cast<std::byte>(value);
}

void append(std::vector<LineUses>& all, const LineUses& next) {
  LineUses* const last = all.empty() ? nullptr : &all.back();
  const bool continues = last != nullptr && last->source == next.source && last->fetcher == next.fetcher &&
                         last->bytes == next.bytes && last->start + last->lines * kLineBytes == next.start;
  if (!continues) return all.push_back(next);
  ++last->lines;
}

}  // namespace

LineMask ScalarCache::Line::dirty() {
  LineMask dirty = 0;
  for (const Use& use : uses()) dirty |= use.source->writes ? use.bytes : 0;
  return dirty;
}

ScalarCache::Line::Details& ScalarCache::Line::details() {
  if (details_ != nullptr) return *details_;
  details_ = std::make_unique<Details>(Details{.fetcher = only_use.source});
  details_->uses.reserve(4);
  details_->uses.push_back(std::exchange(only_use, {}));
  return *details_;
}

ScalarCache::RecentPage& ScalarCache::recent(PageKey key) {
  return recent_pages_[(static_cast<uint64_t>(key.start) / kPageBytes + 341 * key.area) % kRecentPages];
}

ScalarCache::Page& ScalarCache::page_of(int area, int64_t offset) {
  const PageKey key = PageKey::of(area, offset);
  RecentPage& known = recent(key);
  if (known.key != key) known = {key, &pages_[key]};
  return *known.page;
}

const ScalarSource& ScalarCache::source_of(const OperandAccess& operand, bool is_signal) {
  recent_pages_.resize(kRecentPages);
  ScalarSource source{.where = state_.where,
                      .call = state_.call,
                      .remote = state_.order.known(isa::Pipe::S).remote,
                      .epoch = epoch_,
                      .core = state_.order.core(),
                      .buffer = operand.start.buffer,
                      .writes = operand.writes(),
                      .is_signal = is_signal};
  const auto is_same = [&](const ScalarSource& old) {
    return are_alike(old, source) && old.buffer == source.buffer && old.call.data() == source.call.data();
  };
  const size_t hash = 2 * (7 * static_cast<size_t>(source.where.line) + source.buffer) + (source.writes ? 1 : 0);
  const ScalarSource*& known = recent_sources_[hash % recent_sources_.size()];
  if (known != nullptr && is_same(*known)) return *known;
  for (const ScalarSource& old : sources_) {
    if (old.epoch != source.epoch || old.remote != source.remote) break;
    if (is_same(old)) return *(known = &old);
  }
  known = &sources_.emplace_front(std::move(source));
  return *known;
}

bool ScalarCache::is_flushed(const OperandAccess& operand) {
  if (!has_flushed_) return false;
  const int64_t offset = operand.footprint.hull.low;
  const auto page = pages_.find(PageKey::of(operand.place, offset));
  return page == pages_.end() || page->second.line(offset).fetcher() == nullptr;
}

void ScalarCache::access(const OperandAccess& operand, Bits value, bool is_signal) {
  const ScalarSource& source = source_of(operand, is_signal);
  for_each_part(operand.footprint.hull, value, [&](ByteRange bytes, Bits bits) {
    Line& line = page_of(operand.place, bytes.low).line(bytes.low);
    const LineMask mask = mask_of(bytes);
    if (const LineMask stale = line.outdated() & (operand.writes() ? ~mask : mask); stale != 0) {
      const SourceLocation copy = line.details().outdated_by;
      state_.findings.report({"scalar-cache-stale", state_.where, copy}, [&] {
        return Message{cat(state_.call, operand.writes() ? " will write back" : " may read", " old values of ",
                           state_.name(operand, first_run(stale, bytes.low & -kLineBytes)),
                           ": the data cache fetched their line before a copy wrote to them", state_.core.place()),
                       "call DataCacheCleanAndInvalid on that address once the copy is done",
                       {{copy, "this copy goes past the cache"}}};
      });
    }
    if (operand.writes() && line.outdated() != 0) line.details().outdated &= ~mask;
    note_any(source, operand.place, bytes, bits);
  });
}

bool ScalarCache::needs_check(int area, ByteRange word, bool may_poll) {
  if (!may_need_check(may_poll)) return false;
  const Line& line = page_of(area, word.low).line(word.low);
  return line.outdated() != 0 || (has_flushed_ && may_poll && line.fetcher() == nullptr);
}

/// Mostly the line is in a recent page, and this source alone has used it.
void ScalarCache::note(const ScalarSource& source, int area, ByteRange word, Bits value) {
  const PageKey key = PageKey::of(area, word.low);
  const RecentPage& known = recent(key);
  if (known.key != key) return note_any(source, area, word, value);
  Use& use = known.page->line(word.low).only_use;
  if (use.source != &source) return note_any(source, area, word, value);
  use.bytes |= mask_of(word);
  if (source.writes) copy_word(known.page->values(word.low), value, word.high - word.low);
}

void ScalarCache::note_any(const ScalarSource& source, int area, ByteRange bytes, Bits value) {
  Page& page = page_of(area, bytes.low);
  if (source.writes) {
    if (page.stored == nullptr) page.stored.reset(new std::byte[kPageBytes]);
    copy_word(page.values(bytes.low), value, bytes.high - bytes.low);
  }
  Line& line = page.line(bytes.low);
  const Use use{&source, mask_of(bytes)};
  for (Use& old : line.uses()) {
    if (old.source == &source || are_alike(*old.source, source)) return void(old.bytes |= use.bytes);
  }
  unsent_signals_ += count_signals(source);
  if (line.fetcher() == nullptr) return void(line.only_use = use);
  constexpr size_t kManyUses = 16;
  Line::Details& details = line.details();
  if (details.uses.size() >= kManyUses) make_room(details, bytes.low & -kLineBytes);
  details.uses.push_back(use);
}

/// A line may stay cached through many rounds of signals. Its oldest read then moves to the log. If it has only stores,
/// the oldest that later ones have replaced is forgotten.
void ScalarCache::make_room(Line::Details& line, int64_t start) {
  std::vector<Use>& uses = line.uses;
  auto oldest = std::ranges::find_if(uses, [](const Use& use) { return !use.source->writes; });
  if (oldest != uses.end()) {
    log_.add({oldest->source, line.fetcher, oldest->bytes, start}, {});
  } else {
    LineMask replaced = 0;
    for (auto use = uses.end(); use != uses.begin(); replaced |= use->bytes) {
      if (((--use)->bytes & ~replaced) == 0) oldest = use;
    }
    if (oldest == uses.end()) return;
  }
  unsent_signals_ -= count_signals(*oldest->source);
  uses.erase(oldest);
}

void ScalarCache::set_stored_value(int area, ByteRange bytes, Bits value) {
  for_each_part(bytes, value, [&](ByteRange part, Bits bits) {
    copy_word(page_of(area, part.low).values(part.low), bits, part.high - part.low);
  });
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
  log_.add(std::move(record));
  if (operand.writes() && is_signal) next_epoch();
}

void ScalarCache::note_direct(const OperandAccess& operand) {
  const ByteRange hull = operand.footprint.hull;
  const PageKey end{operand.place, hull.high};
  for (auto entry = pages_.lower_bound(PageKey::of(operand.place, hull.low));
       entry != pages_.end() && entry->first < end; ++entry) {
    const int64_t first = entry->first.start, last = std::min(first + kPageBytes, hull.high);
    for (int64_t start = std::max(first, hull.low & -kLineBytes); start < last; start += kLineBytes) {
      Line& line = entry->second.line(start);
      if (line.fetcher() != nullptr) note_direct(operand, line, start);
    }
  }
}

void ScalarCache::note_direct(const OperandAccess& operand, Line& line, int64_t start) {
  const LineMask dirty = line.dirty();
  if (dirty == 0 && !operand.writes()) return;
  const LineMask mask = mask_of(operand.footprint, start), clash = operand.writes() ? mask : mask & dirty;
  if (clash == 0) return;
  if (dirty == 0) {
    has_outdated_ = true;
    line.details().outdated |= mask;
    line.details().outdated_by = state_.where;
    return;
  }
  const std::span<Use> uses = line.uses();
  const SourceLocation store =
      std::find_if(uses.rbegin(), uses.rend(), [](const Use& use) { return use.source->writes; })->source->where;
  state_.findings.report({"scalar-cache-stale", state_.where, store}, [&] {
    return Message{cat(state_.call, ' ', operand.verb(), ' ', state_.name(operand, first_run(clash, start)),
                       operand.writes() ? ", which the data cache will overwrite when it writes their line back"
                                        : ", but a scalar store to them is still in the data cache",
                       state_.core.place()),
                   "call DataCacheCleanAndInvalid on that address after the store",
                   {{store, "this store is not flushed"}}};
  });
}

void ScalarCache::flush(const isa::FlushDataCache& flush) {
  has_flushed_ = true;
  const bool had_signals = unsent_signals_ > 0;
  if (flush.entire_cache) {
    for (auto& [key, page] : pages_) {
      for (int64_t start = key.start; start < key.start + kPageBytes; start += kLineBytes)
        write_back(page, start, true);
      recent(key) = {};
    }
    pages_.clear();
  } else {
    const isa::Address& address = flush.line;
    if (address.memory != Memory::GM || state_.context.launch().buffers.find(address) == nullptr) return;
    const int64_t start = (address + state_.context.shift(address.buffer)).offset & -kLineBytes;
    const auto entry = pages_.find(PageKey::of(state_.context.area_of(address.buffer), start));
    if (entry == pages_.end()) return;
    Page& page = entry->second;
    write_back(page, start, true);
    page.line(start) = {};
    if (std::ranges::none_of(page.lines, &Line::fetcher)) {
      recent(entry->first) = {};
      pages_.erase(entry);
    }
  }
  if (had_signals && unsent_signals_ == 0) next_epoch();
}

void ScalarCache::write_back(Page& page, int64_t start, bool is_flush) {
  Line& line = page.line(start);
  for (const Use& use : line.uses()) {
    unsent_signals_ -= count_signals(*use.source);
    log_.add({use.source, line.fetcher(), use.bytes, start},
             {.values = page.values(start), .time = epoch_, .is_flush = is_flush});
  }
}

ScalarAccesses ScalarCache::finish() {
  epoch_ = std::numeric_limits<Time>::max();
  // The rules for streams need every record. So does the log, if it has some that the last ones could merge with.
  const bool logs_all = state_.context.launch().submission != nullptr || !log_.empty();
  std::set<int64_t> stored_areas;
  for (const auto& [key, page] : pages_) {
    if (page.stored != nullptr) stored_areas.insert(key.area);
  }
  ScalarAccesses accesses;
  for (auto& [key, page] : pages_) {
    std::vector<LineUses>* const reads =
        logs_all || stored_areas.contains(key.area) ? nullptr : &accesses.other_reads[static_cast<int>(key.area)];
    for (int64_t start = key.start; start < key.start + kPageBytes; start += kLineBytes) {
      Line& line = page.line(start);
      if (reads == nullptr) {
        write_back(page, start, false);
      } else {
        for (const Use& use : line.uses()) append(*reads, {use.source, line.fetcher(), use.bytes, start});
      }
    }
  }
  accesses.records = std::move(log_).take();
  accesses.sources = std::move(sources_);
  return accesses;
}

}  // namespace ascsim::check
