#include "check/thread_footprints.h"

#include <bit>

namespace ascsim::check {
namespace {

constexpr int kGroupShift = 40;
constexpr int64_t kBytesPerMask = LineTable<uint64_t>::kLineBytes;

/// Turns rising runs of bytes into evenly spaced ones.
class RunJoiner {
 public:
  explicit RunJoiner(std::vector<RegionAccess>& out) : out_(out) {}

  void add(ByteRange run) {
    if (run.low != open_.high) close(run.low);
    open_.high = run.high;
  }

  void close(int64_t next = 0) {
    const ByteRange run = std::exchange(open_, {next, next});
    if (run.low == run.high) return;
    if (!out_.empty() && out_.back().bytes == run.high - run.low) {
      isa::Axis& rows = out_.back().rows;
      const int64_t step = run.low - out_.back().start.offset;
      if (rows.count == 1) rows.stride = step;
      if (step == rows.count * rows.stride) return void(++rows.count);
    }
    out_.push_back({.start = {.offset = run.low}, .bytes = run.high - run.low});
  }

 private:
  std::vector<RegionAccess>& out_;
  ByteRange open_;
};

}  // namespace

void ThreadFootprints::begin() {
  groups_.clear();
  lines_.clear();
  now_ = fenced_ = signalled_ = 0;
  has_acquired_ = false;
}

size_t ThreadFootprints::group_of(const ThreadAccess& access, bool is_synchronising) {
  const auto matches = [&](const Group& group) {
    return group.site == access.site && group.buffer == access.buffer && group.is_synchronising == is_synchronising;
  };
  if (access.site >= last_groups_.size()) last_groups_.resize(access.site + 1);
  uint32_t& last = last_groups_[access.site];
  if (last < groups_.size() && matches(groups_[last])) return last;
  last = static_cast<uint32_t>(std::ranges::find_if(groups_, matches) - groups_.begin());
  if (last == groups_.size()) groups_.push_back({access.site, access.buffer, access.role, is_synchronising, now_});
  return last;
}

void ThreadFootprints::accessed(const ThreadAccess& access, bool is_synchronising) {
  const size_t index = group_of(access, is_synchronising);
  if (is_synchronising && access.is_global()) {
    if (access.role != isa::Role::Read) signalled_ = ++now_;
    has_acquired_ |= access.role == isa::Role::Read || access.order == ThreadAccess::Order::Atomic;
  }
  Group& group = groups_[index];
  group.follows_acquire = has_acquired_;
  for (int64_t at = access.offset, end = at + access.bytes; at < end;) {
    const int64_t bytes = std::min(kBytesPerMask - at % kBytesPerMask, end - at);
    if (std::cmp_not_equal(at / kBytesPerMask, group.line)) store_line(index);
    group.line = at / kBytesPerMask;
    group.bytes |= ~uint64_t{0} >> (64 - bytes) << at % kBytesPerMask;
    at += bytes;
  }
}

void ThreadFootprints::store_line(size_t group) {
  if (groups_[group].bytes != 0)
    lines_[group << kGroupShift | groups_[group].line] |= std::exchange(groups_[group].bytes, 0);
}

void ThreadFootprints::finish(const ThreadBlock& block, int64_t most_per_load,
                              FunctionRef<void(const RegionAccess&, Handover)> visit) {
  for (size_t group = 0; group < groups_.size(); ++group) store_line(group);
  auto& lines = lines_.entries();
  std::ranges::sort(lines, {}, &LineTable<uint64_t>::Entry::key);
  std::vector<RegionAccess> footprints;
  for (auto line = lines.begin(); line != lines.end();) {
    const uint64_t index = line->key >> kGroupShift;
    footprints.clear();
    RunJoiner joiner(footprints);
    for (; line != lines.end() && line->key >> kGroupShift == index; ++line) {
      const auto start = static_cast<int64_t>(line->key - (index << kGroupShift)) * kBytesPerMask;
      for (uint64_t bits = line->value; bits != 0; bits &= bits + (bits & -bits)) {
        const int low = std::countr_zero(bits);
        joiner.add({start + low, start + low + std::countr_one(bits >> low)});
      }
    }
    joiner.close();

    const Group& group = groups_[index];
    const bool is_load = group.role == isa::Role::Read;
    if (is_load && group.buffer >= 0 && std::ssize(footprints) > most_per_load) continue;
    const Handover handover{.is_synchronising = group.is_synchronising,
                            .is_released = (is_load ? std::max(fenced_, signalled_) : fenced_) > group.first,
                            .is_acquired = group.follows_acquire};
    for (RegionAccess& footprint : footprints) {
      footprint.site = {kThreadAccess, block.line_of(group.site)};
      footprint.role = group.role;
      footprint.start = ThreadAccess{.offset = footprint.start.offset, .buffer = group.buffer}.address();
      visit(footprint, group.buffer >= 0 ? handover : Handover{});
    }
  }
}

}  // namespace ascsim::check
