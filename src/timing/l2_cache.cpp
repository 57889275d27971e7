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

L2Cache::L2Cache(const Recording& recording, const Timing& timing)
    : recording_(recording),
      line_shift_(std::countr_zero(static_cast<uint64_t>(timing.l2_line_bytes))),
      alignment_(static_cast<int64_t>(timing.gm_alignment)),
      capacity_(int64_t{recording.chip->l2_mib} << 20 >> line_shift_),
      lines_(recording.buffers.size()) {}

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

void L2Cache::serve(const Rows& rows, Transfer& transfer) {
  note_requests(rows, transfer);
  transfer.evicted_bytes = 0;
  transfer.fetched_bytes = rows.total_bytes();
  if (rows.bypasses_l2) return;

  const Recording::Buffer& buffer = recording_.buffers[rows.buffer];
  std::vector<uint32_t>& lines = lines_[buffer.alias];
  const int64_t last_line = buffer.bytes >> line_shift_;
  if (std::ssize(lines) <= last_line) lines.resize(last_line + 1);

  const uint32_t writes = is_load(rows.route) ? 0 : 1;
  const auto group = static_cast<uint32_t>(groups_.size());
  groups_.emplace_back();
  int64_t misses = 0;
  // Neighbouring lines mostly share their history, so they are moved in runs.
  uint32_t run_state = 0, new_state = group << 1 | writes;
  int32_t run = 0;
  const auto end_run = [&] {
    if (run_state >> 1 >= oldest_) {
      groups_[run_state >> 1].lines -= run;
      groups_[run_state >> 1].dirty_lines -= (run_state & 1) * run;
    } else {
      misses += run;
    }
    groups_.back().lines += run;
    groups_.back().dirty_lines += (new_state & 1) * run;
  };
  for_each_row(rows, transfer.offset, [&](int64_t start) {
    // A copy that the user has allowed may leave its buffer.
    uint32_t* const last = lines.data() + std::clamp<int64_t>((start + rows.bytes - 1) >> line_shift_, 0, last_line);
    for (uint32_t* line = lines.data() + std::clamp<int64_t>(start >> line_shift_, 0, last_line); line <= last;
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
  transfer.evicted_bytes = evict() << line_shift_;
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
