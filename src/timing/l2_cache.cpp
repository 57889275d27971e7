#include "timing/l2_cache.h"

#include <algorithm>
#include <bit>

namespace ascsim::timing {
namespace {

void for_each_row(const Rows& rows, int64_t offset, const auto& visit) {
  for (int64_t outer = 0; outer < rows.outer.count; ++outer) {
    int64_t start = offset + outer * rows.outer.stride;
    for (int64_t inner = 0; inner < rows.inner.count; ++inner, start += rows.inner.stride) visit(start);
  }
}

}  // namespace

L2Cache::L2Cache(const Chip& chip, const Timing& timing)
    : line_shift_(std::countr_zero(static_cast<uint64_t>(timing.l2_line_bytes))),
      alignment_(static_cast<int64_t>(timing.gm_alignment)),
      capacity_(int64_t{chip.l2_mib} << 20 >> line_shift_) {}

void L2Cache::begin_launch(const LaunchInfo& launch) {
  if (std::ssize(groups_) > 4 * capacity_) drop_empty_groups();
  first_of_launch_ = groups_.size();
  const auto end_of = [](const LaunchInfo::Buffer& buffer) {
    return buffer.address + std::max<int64_t>(buffer.bytes, 1);
  };
  for (const LaunchInfo::Buffer& buffer : launch.buffers) add_span(buffer.address, end_of(buffer));
  buffers_.clear();
  for (const LaunchInfo::Buffer& buffer : launch.buffers) {
    auto& [start, span] = *std::prev(spans_.upper_bound(buffer.address));
    buffers_.push_back(
        std::span(span.lines).subspan((buffer.address - start) >> line_shift_, (buffer.bytes >> line_shift_) + 1));
  }
}

/// Joins it with those that it overlaps.
void L2Cache::add_span(uint64_t start, uint64_t end) {
  auto first = spans_.upper_bound(start);
  if (first != spans_.begin() && std::prev(first)->second.end > start) --first;
  const auto last = spans_.lower_bound(end);
  if (first != last) {
    if (first->first <= start && first->second.end >= end) return;
    start = std::min(start, first->first);
    end = std::max(end, std::prev(last)->second.end);
  }
  Span joined{end, std::vector<uint32_t>(((end - start) >> line_shift_) + 1)};
  for (auto part = first; part != last; ++part)
    std::ranges::copy(part->second.lines, joined.lines.data() + ((part->first - start) >> line_shift_));
  spans_.erase(first, last);
  spans_.emplace(start, std::move(joined));
}

/// Or a long series of launches would keep a group for every transfer that it has made.
void L2Cache::drop_empty_groups() {
  std::vector<uint32_t> new_numbers(groups_.size());
  std::vector<LineGroup> kept(1);
  for (size_t group = oldest_; group < groups_.size(); ++group) {
    if (groups_[group].lines == 0) continue;
    new_numbers[group] = kept.size();
    kept.push_back(groups_[group]);
  }
  for (auto& [start, span] : spans_) {
    for (uint32_t& line : span.lines) line = new_numbers[line >> 1] << 1 | (line & 1);
  }
  groups_ = std::move(kept);
  oldest_ = 1;
}

void L2Cache::note_requests(const Rows& rows, Transfer& transfer) const {
  const int64_t line_mask = (int64_t{1} << line_shift_) - 1;
  const bool rows_are_alike = ((rows.inner.stride | rows.outer.stride) & line_mask) == 0;
  const Rows sample = rows_are_alike ? Rows{.bytes = rows.bytes} : rows;
  int64_t requests = 0, unaligned = 0, off_block = 0;
  for_each_row(sample, transfer.offset, [&](int64_t start) {
    requests += ((start & line_mask) + rows.bytes + line_mask) >> line_shift_;
    const int64_t within = start & (alignment_ - 1);
    unaligned += within != 0 && within + rows.bytes > alignment_ ? 1 : 0;
    off_block += (start & (isa::kBlockBytes - 1)) != 0 ? 1 : 0;
  });
  const auto sampled = static_cast<float>(sample.count());
  transfer.requests = requests / sampled * rows.count();
  transfer.unaligned_share = unaligned / sampled;
  transfer.off_block_share = off_block / sampled;
}

void L2Cache::serve(const Rows& rows, Transfer& transfer, double start) {
  note_requests(rows, transfer);
  transfer.evicted_bytes = transfer.awaited_bytes = 0;
  has_missed_ = false;
  transfer.fetched_bytes = rows.total_bytes();
  if (rows.bypasses_l2) return;

  const std::span<uint32_t> lines = buffers_[rows.buffer];
  const int64_t last_line = std::ssize(lines) - 1;
  const uint32_t writes = is_load(rows.route) ? 0 : 1;
  const auto group = static_cast<uint32_t>(groups_.size());
  LineGroup& own = groups_.emplace_back();
  double awaited = 0;
  int64_t misses = 0;
  // Neighbouring lines mostly share their history, so they are moved in runs.
  uint32_t run_state = 0, new_state = group << 1 | writes;
  int32_t run = 0;
  const auto end_run = [&] {
    if (const uint32_t number = run_state >> 1; number >= oldest_) {
      LineGroup& earlier = groups_[number];
      earlier.lines -= run;
      earlier.dirty_lines -= (run_state & 1) * run;
      if (earlier.arrival > start && number >= first_of_launch_ && number != group) {
        awaited += run * std::min(1.0, (earlier.arrival - start) / (earlier.arrival - earlier.requested));
        own.requested = earlier.requested;
        own.arrival = std::max(own.arrival, earlier.arrival);
      }
    } else {
      misses += run;
    }
    own.lines += run;
    own.dirty_lines += (new_state & 1) * run;
  };
  for_each_row(rows, transfer.offset, [&](int64_t row) {
    // A copy that the user has allowed may leave its buffer.
    uint32_t* const last = lines.data() + std::clamp<int64_t>((row + rows.bytes - 1) >> line_shift_, 0, last_line);
    for (uint32_t* line = lines.data() + std::clamp<int64_t>(row >> line_shift_, 0, last_line); line <= last;
         ++line, ++run) {
      if (*line != run_state) [[unlikely]] {
        end_run();
        run = 0;
        run_state = *line;
        new_state = group << 1 | writes | (run_state >> 1 >= oldest_ ? run_state & 1 : 0);
      }
      *line = new_state;
    }
  });
  end_run();
  resident_ += misses;
  transfer.fetched_bytes = writes == 0 || rows.is_atomic ? misses << line_shift_ : 0;
  if (writes == 0) transfer.awaited_bytes = awaited * (1 << line_shift_);
  has_missed_ = transfer.fetched_bytes > 0;
  if (has_missed_) own.requested = start;
  transfer.evicted_bytes = evict() << line_shift_;
}

void L2Cache::arrive(double time) {
  if (has_missed_) groups_.back().arrival = std::max<float>(groups_.back().arrival, time);
}

/// Returns the number of dirty lines that it evicted.
int64_t L2Cache::evict() {
  int64_t dirty_lines = 0;
  for (; resident_ > capacity_; ++oldest_) {
    resident_ -= groups_[oldest_].lines;
    dirty_lines += groups_[oldest_].dirty_lines;
  }
  return dirty_lines;
}

}  // namespace ascsim::timing
