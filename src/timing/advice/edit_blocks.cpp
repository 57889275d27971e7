#include <bit>
#include <map>
#include <numeric>
#include <queue>
#include <unordered_set>

#include "timing/advice/edits.h"
#include "timing/sharing.h"

namespace ascsim::timing {
namespace {

/// A smaller result is not worth a block of its own.
constexpr int64_t kLeastPartBytes = 1024;
/// Only to weigh copies against arithmetic when jobs are shared out.
constexpr double kRoughBytesPerCycle = 64;

std::span<const CoreRecording> cores_of(const Recording& recording, int64_t block) {
  return std::span(recording.cores).subspan(block * recording.cores_per_block(), recording.cores_per_block());
}

Recording without_blocks(const Recording& recording) {
  Recording empty{static_cast<const LaunchInfo&>(recording)};
  empty.blocks = 0;
  return empty;
}

void find_sharers_again(Recording& recording) {
  for (CoreRecording& core : recording.cores) {
    for (Transfer& transfer : core.transfers) transfer.sharers = 1;
  }
  find_sharers(recording);
}

bool is_user_transfer(const Recording& recording, const Op& op) {
  return op.action == Action::Transfer && !recording.buffers[op.rows.buffer].is_workspace;
}

/// The store of a core that moves the most bytes.
struct MainStore {
  const Op* op = nullptr;
  int64_t bytes = 0;
};

MainStore main_store(const Recording& recording, const CoreRecording& core) {
  MainStore store;
  std::vector<int64_t> bytes(core.call_sites.size());
  std::vector<const Op*> first(core.call_sites.size());
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (!is_user_transfer(recording, op) || is_load(op.rows.route)) continue;
    if (first[op.call_site] == nullptr) first[op.call_site] = &op;
    bytes[op.call_site] += op.rows.total_bytes();
    if (bytes[op.call_site] > store.bytes) store = {first[op.call_site], bytes[op.call_site]};
  }
  return store;
}

/// An instruction's waits belong to it.
size_t before_its_waits(const CoreRecording& core, size_t step) {
  const auto is_wait = [](Action action) {
    return action == Action::Wait || action == Action::CrossWait || action == Action::Lock;
  };
  while (step > 0 && is_wait(core.ops[core.steps[step - 1].op].action)) --step;
  return step;
}

/// A job starts with the earliest call that runs again after a result is stored.
std::vector<size_t> starts_by_store(const CoreRecording& core, int32_t store) {
  int32_t head = INT32_MAX;  // Call sites are numbered in the order in which they first run.
  bool has_stored = false;
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (!is_pipe_work(op)) continue;
    if (has_stored && op.call_site <= store) head = std::min(head, op.call_site);
    has_stored |= op.call_site == store;
  }
  std::vector<size_t> starts;
  has_stored = true;
  for (size_t step = 0; step < core.steps.size(); ++step) {
    const Op& op = core.ops[core.steps[step].op];
    if (!is_pipe_work(op)) continue;
    if (op.call_site == head && std::exchange(has_stored, false)) starts.push_back(before_its_waits(core, step));
    has_stored |= op.call_site == store;
  }
  if (!has_stored && !starts.empty()) starts.pop_back();
  return starts;
}

/// For a core that only helps another: a job starts with its earliest call that runs equally often in each.
std::vector<size_t> starts_by_count(const CoreRecording& core, size_t jobs) {
  std::vector<size_t> counts(core.call_sites.size()), starts;
  for (const RecordedStep& step : core.steps) counts[core.ops[step.op].call_site] += is_pipe_work(core.ops[step.op]);
  const auto head = std::ranges::find_if(counts, [&](size_t count) { return count > 0 && count % jobs == 0; });
  for (size_t step = 0, seen = 0; head != counts.end() && step < core.steps.size(); ++step) {
    const Op& op = core.ops[core.steps[step].op];
    if (is_pipe_work(op) && op.call_site == head - counts.begin() && seen++ % (*head / jobs) == 0)
      starts.push_back(before_its_waits(core, step));
  }
  return starts;
}

/// Whether the second job reads what the first has computed, such as a running sum.
bool carries_a_value(const CoreRecording& core, std::span<const size_t> starts) {
  const auto first_at = [&](size_t step) {
    return std::ranges::lower_bound(core.accesses, step, {}, &LocalAccess::step);
  };
  const auto first = first_at(starts[0]), second = first_at(starts[1]), end = first_at(starts[2]);
  for (auto read = second; read != end; ++read) {
    if (read->writes) continue;
    const auto writer =
        std::find_if(std::reverse_iterator(read), std::reverse_iterator(first), [&](const LocalAccess& access) {
          return access.writes && access.step != read->step && access.memory == read->memory &&
                 access.low < read->high && read->low < access.high;
        });
    if (writer.base() != first && writer->step < starts[1] && core.ops[core.steps[writer->step].op].pipe == Pipe::V)
      return true;
  }
  return false;
}

double weight_of(const CoreRecording& core, size_t begin, size_t end) {
  double weight = 0;
  for (const RecordedStep& step : std::span(core.steps).subspan(begin, end - begin)) {
    const Op& op = core.ops[step.op];
    weight += op.cycles * (op.action == Action::ScalarAccess ? step.argument : 1) + op.issue_cycles +
              step.scalar_operations + op.rows.total_bytes() / kRoughBytesPerCycle;
  }
  return weight;
}

/// Appends the steps before `prologue`, and those from `begin` to `end`. The work that `out` has already ends first.
void append_steps(CoreRecording& out, const CoreRecording& source, size_t prologue, size_t begin, size_t end) {
  if (!out.steps.empty()) {
    out.steps.push_back({static_cast<uint32_t>(out.ops.size()), 0, 0});
    out.ops.push_back({{.action = Action::Barrier, .pipe = Pipe::All}});
  } else {
    out.steps.reserve(source.steps.size());
    out.transfers.reserve(source.transfers.size());
  }
  const auto first_op = static_cast<uint32_t>(out.ops.size());
  out.kind = source.kind;
  out.ops.insert(out.ops.end(), source.ops.begin(), source.ops.end());
  for (size_t index = 0; index < prologue + end - begin; ++index) {
    RecordedStep step = source.steps[index < prologue ? index : index - prologue + begin];
    if (source.ops[step.op].action == Action::Transfer) {
      out.transfers.push_back(source.transfers[step.argument]);
      step.argument = out.transfers.size() - 1;
    }
    step.op += first_op;
    out.steps.push_back(step);
  }
}

/// Each part of a product still needs the whole of one operand. We split the larger, if we can tell the two apart.
void split_product(CoreRecording& core, bool has_vector_cores, double share) {
  std::map<int32_t, int64_t> loaded;
  int64_t excess_of_l0a = 0;
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    const CallSite& site = core.call_sites[op.call_site];
    if (!is_pipe_work(op)) continue;
    if (op.action == Action::Transfer && op.pipe == Pipe::Mte2) loaded[op.rows.buffer] += op.rows.total_bytes();
    excess_of_l0a += site.fills == Memory::L0A ? site.bytes_filled : site.fills == Memory::L0B ? -site.bytes_filled : 0;
  }
  const auto larger = std::ranges::max_element(loaded, {}, [](const auto& entry) { return entry.second; });
  scale(core, [&](const Op& op) {
    if (op.pipe != Pipe::Mte1 && op.pipe != Pipe::Mte2) return share;
    if (has_vector_cores) return 1.0;
    if (op.action == Action::Transfer) return loaded.size() > 1 && op.rows.buffer == larger->first ? share : 1;
    return core.call_sites[op.call_site].fills == (excess_of_l0a > 0 ? Memory::L0A : Memory::L0B) ? share : 1;
  });
}

/// A transfer that was split moves on in GM. One that was not waits for the bytes that the first part fetches.
void go_to_next_part(CoreRecording& part, const CoreRecording& whole) {
  part.accesses.clear();
  for (const RecordedStep& step : part.steps) {
    const Op& op = part.ops[step.op];
    if (op.action != Action::Transfer) continue;
    Transfer& transfer = part.transfers[step.argument];
    if (op.rows == whole.ops[step.op].rows) {
      transfer.awaited_bytes += std::exchange(transfer.fetched_bytes, 0);
      transfer.evicted_bytes = 0;
    } else {
      transfer.offset += op.rows.total_bytes();
    }
  }
}

}  // namespace

Recording split_tiles(const Recording& recording, int64_t parts) {
  Recording split = without_blocks(recording);
  split.blocks = recording.blocks * parts;
  for (int64_t block = 0; block < recording.blocks; ++block) {
    const std::span<const CoreRecording> whole = cores_of(recording, block);
    std::vector<CoreRecording> cores(whole.begin(), whole.end());
    for (CoreRecording& core : cores) {
      if (core.kind == CoreKind::Cube) split_product(core, recording.mix.vectors > 0, 1.0 / parts);
      if (core.kind == CoreKind::Vector) scale(core, [&](const Op&) { return 1.0 / parts; });
    }
    for (int64_t part = 0; part < parts; ++part) {
      split.cores.insert(split.cores.end(), cores.begin(), cores.end());
      for (size_t core = 0; core < cores.size(); ++core) go_to_next_part(cores[core], whole[core]);
    }
  }
  find_sharers_again(split);
  return split;
}

Jobs::Jobs(const Recording& recording) : recording_(recording), starts_(recording.cores.size()) {
  carries_values_ = loads_what_it_stores(recording);
  for (int64_t block = 0; block < recording.blocks; ++block) add_block(block);
  if (most_parts_ == INT64_MAX) most_parts_ = 1;
}

void Jobs::add_block(int64_t block) {
  const std::span<const CoreRecording> cores = cores_of(recording_, block);
  const auto starts = std::span(starts_).subspan(block * cores.size(), cores.size());
  MainStore store;
  size_t jobs = 0;
  for (size_t core = 0; core < cores.size(); ++core) {
    const MainStore own = main_store(recording_, cores[core]);
    if (own.op == nullptr) continue;
    starts[core] = starts_by_store(cores[core], own.op->call_site);
    if (own.bytes > store.bytes) store = own, jobs = starts[core].size();
  }
  if (store.op != nullptr) {
    const Rows& rows = store.op->rows;
    const int64_t least = rows.route == Route::FromL0c ? 4 * kLeastPartBytes : kLeastPartBytes;
    most_parts_ = std::min(most_parts_, std::max<int64_t>(1, rows.total_bytes() / least));
  }
  bool is_loop = jobs > 1;
  for (size_t core = 0; core < cores.size() && is_loop; ++core) {
    if (starts[core].size() != jobs) starts[core] = starts_by_count(cores[core], jobs);
    starts[core].push_back(cores[core].steps.size());
    is_loop = starts[core].size() == jobs + 1;
    carries_values_ |= is_loop && carries_a_value(cores[core], starts[core]);
  }
  if (!is_loop || carries_values_) {
    const auto works = [](const CoreRecording& core) {
      return std::ranges::any_of(core.ops,
                                 [](const Op& op) { return is_pipe_work(op) || op.action == Action::Transfer; });
    };
    jobs = std::ranges::any_of(cores, works) ? 1 : 0;
    for (size_t core = 0; core < cores.size(); ++core) starts[core] = {0, cores[core].steps.size()};
  }
  for (size_t job = 0; job < jobs; ++job) {
    double weight = 0;
    for (size_t core = 0; core < cores.size(); ++core)
      weight = std::max(weight, weight_of(cores[core], starts[core][job], starts[core][job + 1]));
    jobs_.push_back({block, static_cast<int64_t>(job), weight});
  }
}

double Jobs::imbalance() const {
  std::vector<double> blocks(recording_.blocks);
  for (const Job& job : jobs_) blocks[job.block] += job.weight;
  std::priority_queue ends(std::greater<>(), std::vector<double>(recording_.slots()));
  double most = 0;
  for (const double weight : blocks) {
    const double end = ends.top() + weight;
    ends.pop();
    ends.push(end);
    most = std::max(most, end);
  }
  return most == 0 ? 1 : most * recording_.slots() / std::accumulate(blocks.begin(), blocks.end(), 0.0);
}

Recording Jobs::dealt_to(int64_t blocks) const {
  Recording dealt = without_blocks(recording_);
  const size_t per_block = recording_.cores_per_block();
  double left = 0;
  for (const Job& job : jobs_) left += job.weight;
  for (size_t next = 0; next < jobs_.size(); ++dealt.blocks) {
    const size_t first = next;
    const double share = left / (blocks - dealt.blocks), goal = left - share;
    const bool is_last = dealt.blocks + 1 == blocks;
    do {
      left -= jobs_[next++].weight;
    } while (next < jobs_.size() && (is_last || left - jobs_[next].weight / 2 > goal));

    dealt.cores.resize(dealt.cores.size() + per_block);
    for (size_t begin = first, end = first; begin < next; begin = end) {
      while (end < next && jobs_[end].block == jobs_[begin].block) ++end;
      for (size_t core = 0; core < per_block; ++core) {
        const size_t source = jobs_[begin].block * per_block + core;
        const std::vector<size_t>& starts = starts_[source];
        append_steps(dealt.cores[dealt.blocks * per_block + core], recording_.cores[source], starts[0],
                     starts[jobs_[begin].number], starts[jobs_[end - 1].number + 1]);
      }
    }
  }
  find_sharers_again(dealt);
  return dealt;
}

std::vector<int64_t> distinct_blocks(const Recording& recording) {
  std::vector<int64_t> distinct;
  std::unordered_set<uint64_t> seen;
  for (int64_t block = 0; block < recording.blocks; ++block) {
    uint64_t hash = 0;
    bool stores = false, accumulates = false;
    for (const CoreRecording& core : cores_of(recording, block)) {
      for (const RecordedStep& step : core.steps) {
        const Op& op = core.ops[step.op];
        if (!is_user_transfer(recording, op)) continue;
        stores |= !is_load(op.rows.route);
        accumulates |= op.rows.is_atomic;
        for (const int64_t part :
             {int64_t{op.rows.buffer}, core.transfers[step.argument].offset, op.rows.total_bytes()})
          hash = (std::rotl(hash, 29) ^ static_cast<uint64_t>(part)) * 0x9e3779b97f4a7c15U + 1;
      }
    }
    if (!stores || accumulates || seen.insert(hash).second) distinct.push_back(block);
  }
  return distinct;
}

Recording with_only(const Recording& recording, std::span<const int64_t> blocks) {
  Recording kept = without_blocks(recording);
  kept.blocks = std::ssize(blocks);
  for (const int64_t block : blocks) {
    for (const CoreRecording& core : cores_of(recording, block)) kept.cores.push_back(core);
  }
  // What a dropped block fetched for the others, they now fetch themselves.
  for (CoreRecording& core : kept.cores) {
    for (Transfer& transfer : core.transfers) transfer.fetched_bytes += std::exchange(transfer.awaited_bytes, 0);
  }
  return kept;
}

}  // namespace ascsim::timing
