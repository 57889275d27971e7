#include "timing/thread_recorder.h"

#include <algorithm>

namespace ascsim::timing {
namespace {

constexpr int kOffsetBits = 44;
constexpr int64_t kThreadL2LineBytes = 512, kUbBanks = 16;
constexpr int kWidestThreadAccess = 8;
/// Longer runs are split, so that the cores take turns at HBM.
constexpr int64_t kLongestThreadTransfer = 32768;

void sort_and_deduplicate(std::vector<uint64_t>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

void ThreadRecorder::accessed(std::span<const ThreadAccess> accesses) {
  for (const ThreadAccess& access : accesses) {
    if (access.thread / kWarpSize != warp_) end_warp();
    warp_ = access.thread / kWarpSize;
    const size_t index = 2 * size_t{access.site} + (access.is_global() ? 1 : 0);
    if (index >= sites_.size()) sites_.resize(index + 1);
    Visits& site = sites_[index];
    if (site.lanes.empty()) site.first = access;
    const uint32_t visit = site.by_lane[access.thread % kWarpSize]++;
    if (visit == site.lanes.size()) site.lanes.push_back(0);
    if (visit == site.places.size()) site.places.emplace_back();
    site.places[visit][site.lanes[visit]++] =
        static_cast<Place>(std::max(access.buffer, 0)) << kOffsetBits | access.offset;
  }
}

void ThreadRecorder::passed_barrier() {
  end_warp();
  ++count(ThreadAmount::Barriers);
}

void ThreadRecorder::finish(const ThreadCounts& counts) {
  end_warp();
  launch_bound_ = block_.launch_bound();
  count(ThreadAmount::MathCalls) = counts.math_calls;
  count(ThreadAmount::LongestChain) = std::ranges::max(loads_by_warp_);
}

void ThreadRecorder::end_warp() {
  for (Visits& site : sites_) {
    if (site.lanes.empty()) continue;
    ThreadAccess piece = site.first;
    if (piece.bytes > 1 && piece.role != isa::Role::Update)
      piece.bytes = std::min(block_.alignment_of(piece), kWidestThreadAccess);
    for (size_t visit = 0; visit < site.lanes.size(); ++visit) {
      const std::span<Place> places = std::span(site.places[visit]).first(site.lanes[visit]);
      add_pieces(piece, site.first.bytes, places);
    }
    site.lanes.clear();
    site.by_lane = {};
  }
}

/// The compiler splits an access into instructions that are no wider than its type's alignment.
void ThreadRecorder::add_pieces(const ThreadAccess& piece, int bytes, std::span<Place> places) {
  if (!std::ranges::is_sorted(places)) std::ranges::sort(places);
  const auto distinct = places.first(std::unique(places.begin(), places.end()) - places.begin());
  if (piece.role == isa::Role::Update) {
    count(piece.is_global() ? ThreadAmount::GmAtomics : ThreadAmount::UbAtomics) += std::ssize(places);
    count(ThreadAmount::AtomicConflicts) += std::ssize(places) - std::ssize(distinct);
  }
  for (int done = 0; done < bytes; done += piece.bytes) {
    piece.is_global() ? add_gm_lines(piece, distinct) : add_ub_passes(distinct);
    for (Place& place : distinct) place += piece.bytes;
  }
}

void ThreadRecorder::add_ub_passes(std::span<const Place> places) {
  uint8_t queues[kUbBanks] = {};
  Place last = -1;
  for (const Place place : places) {
    const Place block = place / isa::kBlockBytes;
    if (std::exchange(last, block) != block) ++queues[block % kUbBanks];
  }
  ++count(ThreadAmount::UbAccesses);
  count(ThreadAmount::UbPasses) += std::ranges::max(queues);
}

void ThreadRecorder::add_gm_lines(const ThreadAccess& kind, std::span<const Place> places) {
  const bool loads = kind.role == isa::Role::Read;
  ++count(loads ? ThreadAmount::GmLoads : ThreadAmount::GmStores);
  count(ThreadAmount::GmBytes) += kind.bytes * std::ssize(places);
  loads_by_warp_[warp_] += loads ? 1 : 0;
  std::vector<Place>& l2_lines = l2_lines_[static_cast<int>(kind.role)];
  Place next = 0;
  for (const Place place : places) {
    for (next = std::max(next, place / kLineBytes); next <= (place + kind.bytes - 1) / kLineBytes; ++next) {
      ++count(loads ? ThreadAmount::LoadedLines : ThreadAmount::StoredLines);
      if (loads && kind.order == ThreadAccess::Order::Plain && dcache_.touch(next)) continue;
      count(ThreadAmount::MissedLines) += loads ? 1 : 0;
      const Place line = next * kLineBytes / kThreadL2LineBytes;
      if (!l2_lines.empty() && l2_lines.back() == line) continue;
      if (l2_lines.size() == l2_lines.capacity()) {
        sort_and_deduplicate(l2_lines);
        l2_lines.reserve(std::max<size_t>(2 * l2_lines.size(), 4096));
      }
      l2_lines.push_back(line);
    }
  }
}

Amounts ThreadRecorder::amounts() const {
  Amounts amounts;
  for (size_t amount = 0; amount < counts_.size(); ++amount) amounts[amount] = counts_[amount];
  return amounts;
}

void ThreadRecorder::for_each_transfer(FunctionRef<void(const Rows&, int64_t)> visit) {
  for (const isa::Role role : {isa::Role::Read, isa::Role::Update, isa::Role::Write}) {
    std::vector<Place>& lines = l2_lines_[static_cast<int>(role)];
    sort_and_deduplicate(lines);
    for (size_t first = 0, end = 0; first < lines.size(); first = end) {
      const size_t most = std::min(lines.size(), first + kLongestThreadTransfer / kThreadL2LineBytes);
      for (end = first + 1; end < most && lines[end] == lines[end - 1] + 1;) ++end;
      const Place start = lines[first] * kThreadL2LineBytes;
      visit({.bytes = static_cast<int64_t>(end - first) * kThreadL2LineBytes,
             .buffer = static_cast<int32_t>(start >> kOffsetBits),
             .route = role == isa::Role::Read ? Route::ToThreads : Route::FromThreads,
             .is_atomic = role == isa::Role::Update},
            static_cast<int64_t>(start & ((Place{1} << kOffsetBits) - 1)));
    }
  }
}

}  // namespace ascsim::timing
