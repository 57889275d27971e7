#include "timing/sharing.h"

#include <map>

namespace ascsim::timing {
namespace {

/// A buffer in the high bits, and an offset in the rest.
uint64_t place_of(const Recording& recording, const Rows& rows, int64_t offset) {
  return (static_cast<uint64_t>(recording.buffers[rows.buffer].alias) << 44) + offset;
}

void for_each_transfer(const CoreRecording& core, const auto& visit) {
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (op.action == Action::Transfer) visit(op.rows, core.transfers[step.argument]);
  }
}

/// Counts equal keys among a few.
class Tally {
 public:
  void clear() { ++round_; }
  int& operator[](uint64_t key) {
    for (size_t at = key * 0x9e3779b97f4a7c15U >> 55;; at = (at + 1) % kEntries) {
      Entry& entry = entries_[at];
      if (entry.round != round_) entry = {key, round_, 0};
      if (entry.key == key) return entry.count;
    }
  }

 private:
  static constexpr size_t kEntries = 512;  ///< Several times the cores of any chip.
  struct Entry {
    uint64_t key = 0;
    uint32_t round = 0;
    int count = 0;
  };

  std::array<Entry, kEntries> entries_{};
  uint32_t round_ = 1;
};

void find_sharers_in_wave(const Recording& recording, std::span<CoreRecording> wave) {
  std::vector<std::vector<uint64_t>> places(wave.size());
  size_t longest = 0;
  for (size_t core = 0; core < wave.size(); ++core) {
    places[core].reserve(wave[core].transfers.size());
    for_each_transfer(wave[core], [&](const Rows& rows, const Transfer& transfer) {
      places[core].push_back(place_of(recording, rows, transfer.offset));
    });
    longest = std::max(longest, places[core].size());
  }
  Tally tally;
  for (size_t index = 0; index < longest; ++index, tally.clear()) {
    bool is_any_shared = false;
    for (const std::vector<uint64_t>& own : places) is_any_shared |= index < own.size() && ++tally[own[index]] > 1;
    for (size_t core = 0; is_any_shared && core < wave.size(); ++core) {
      if (index < places[core].size()) wave[core].transfers[index].sharers = tally[places[core][index]];
    }
  }
}

/// A small access that takes part in polling.
struct Signalling {
  uint32_t order;
  size_t core;
  uint64_t first_block, end_block;
  bool reads;
};

std::vector<Signalling> signalling_accesses(const Recording& recording) {
  std::vector<Signalling> accesses;
  for (size_t core = 0; core < recording.cores.size(); ++core) {
    for_each_transfer(recording.cores[core], [&](const Rows& rows, const Transfer& transfer) {
      if (transfer.order == 0) return;
      const uint64_t start = place_of(recording, rows, transfer.offset);
      // Of scattered rows, the first stands for all.
      accesses.push_back({transfer.order, core, start / isa::kBlockBytes,
                          (start + std::min(rows.bytes, kLargestPoll) - 1) / isa::kBlockBytes + 1,
                          is_load(rows.route)});
    });
  }
  return accesses;
}

}  // namespace

void find_sharers(Recording& recording) {
  const size_t wave = recording.slots() * recording.cores_per_block();
  for (size_t first = 0; wave > 1 && first < recording.cores.size(); first += wave) {
    const size_t cores = std::min(wave, recording.cores.size() - first);
    find_sharers_in_wave(recording, std::span(recording.cores).subspan(first, cores));
  }
}

SeenWrites find_seen_writes(const Recording& recording) {
  if (recording.cores.size() == 1 || std::ranges::none_of(recording.cores, &CoreRecording::has_polls)) return {};
  std::vector<Signalling> accesses = signalling_accesses(recording);
  // For each block of GM that is polled, the latest write of each core that runs at the time.
  std::map<uint64_t, std::vector<const Signalling*>> writes;
  for (const Signalling& access : accesses) {
    for (uint64_t block = access.first_block; access.reads && block < access.end_block; ++block) writes[block];
  }
  std::ranges::sort(accesses, {}, &Signalling::order);
  const size_t cores = recording.slots() * recording.cores_per_block();
  SeenWrites seen;
  for (const Signalling& access : accesses) {
    for (auto block = writes.lower_bound(access.first_block); block != writes.end() && block->first < access.end_block;
         ++block) {
      std::vector<const Signalling*>& latest = block->second;
      if (access.reads) {
        for (const Signalling* write : latest) {
          if (write->core != access.core) seen[access.order].push_back(write->order);
        }
        continue;
      }
      std::erase_if(latest, [&](const Signalling* write) { return write->core == access.core; });
      if (latest.size() == cores) latest.erase(latest.begin());
      latest.push_back(&access);
    }
  }
  return seen;
}

}  // namespace ascsim::timing
