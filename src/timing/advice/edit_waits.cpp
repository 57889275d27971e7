#include <map>
#include <optional>
#include <tuple>

#include "isa/instruction_set.h"
#include "timing/advice/edits.h"

namespace ascsim::timing {
namespace {

constexpr size_t kPipes = isa::kPipeCount;
/// A wait that runs fewer times is not in a loop.
constexpr int64_t kLeastWaits = 2;

constexpr size_t number_of(Pipe pipe) { return static_cast<size_t>(pipe); }

/// Data flow from MTE2 through MTE1 and M or V to FIX or MTE3. A signal in the other direction frees a buffer.
constexpr bool is_backward(Pipe from, Pipe to) {
  constexpr int kStage[kPipes] = {0, 3, 3, 2, 1, 4, 4};
  return to != Pipe::S && to != Pipe::All && kStage[number_of(from)] > kStage[number_of(to)];
}

bool is_between_kinds(const Op& op) {
  const auto mode = static_cast<isa::CrossCoreMode>(op.mode);
  return mode == isa::CrossCoreMode::CubeAndVectors || mode == isa::CrossCoreMode::CubeAndOneVector;
}

/// The pipe of the other core that sets the flag of a cross-core wait. `Pipe::S` if there is none.
Pipe setter_of(const Recording& recording, size_t index, const RecordedStep& wait) {
  const CoreRecording& core = recording.cores[index];
  if (recording.mix.cubes == 0 || recording.mix.vectors == 0 || !is_between_kinds(core.ops[wait.op])) return Pipe::S;
  const size_t cube = index - index % recording.cores_per_block();
  const CoreRecording& other = recording.cores[index == cube ? cube + 1 : cube];
  for (const RecordedStep& step : other.steps) {
    const Op& op = other.ops[step.op];
    if (op.action == Action::CrossSet && is_between_kinds(op) &&
        step.argument % isa::kCrossCoreIds == wait.argument % isa::kCrossCoreIds) {
      return op.pipe;
    }
  }
  return Pipe::S;
}

/// Data come from a pipe that stores. A pipe that stores waits only for room.
constexpr bool brings_data(Pipe setter, Pipe waiter) {
  const auto stores = [](Pipe pipe) { return pipe == Pipe::Fix || pipe == Pipe::Mte3; };
  return stores(setter) && !stores(waiter);
}

/// For each pipe, how many of its latest instructions a call can overtake. With `kIndependent` it need not wait at all.
using Leads = std::array<int, kPipes>;
constexpr int kIndependent = isa::kEventIds;
using CallKey = std::tuple<std::string_view, int32_t, std::string_view, Pipe>;

CallKey key_of(const CallSite& site) { return {site.where.file, site.where.line, site.call, site.pipe}; }

/// The least leads of each call, from a core whose first accesses were recorded.
std::map<CallKey, Leads> find_leads(const CoreRecording& core) {
  std::map<CallKey, Leads> found;
  std::array<std::vector<std::span<const LocalAccess>>, kPipes> issued;
  const auto conflict = [](std::span<const LocalAccess> these, std::span<const LocalAccess> those) {
    return std::ranges::find_first_of(these, those, [](const LocalAccess& a, const LocalAccess& b) {
             return (a.writes || b.writes) && a.memory == b.memory && a.low < b.high && b.low < a.high;
           }) != these.end();
  };
  auto next = core.accesses.begin();
  for (size_t step = 0; step < core.steps.size() && next != core.accesses.end(); ++step) {
    const auto begin = next;
    while (next != core.accesses.end() && next->step <= step) ++next;
    const Op& op = core.ops[core.steps[step].op];
    if (!is_pipe_work(op)) continue;
    const std::span<const LocalAccess> accesses(begin, next);
    const auto [entry, is_new] = found.try_emplace(key_of(core.call_sites[op.call_site]));
    if (is_new) entry->second.fill(kIndependent);
    for (size_t pipe = 0; pipe < kPipes; ++pipe) {
      const auto& earlier = issued[pipe];
      const auto latest =
          std::find_if(earlier.rbegin(), earlier.rend(), [&](auto each) { return conflict(each, accesses); });
      if (latest == earlier.rend()) continue;
      entry->second[pipe] =
          std::min<int>({entry->second[pipe], kIndependent - 1, static_cast<int>(latest - earlier.rbegin())});
    }
    issued[number_of(op.pipe)].push_back(accesses);
  }
  return found;
}

/// The barriers at those sites become mere scalar work. Those beside a scalar access stay, as they may order it.
void drop_barriers(CoreRecording& core, std::span<const Site* const> barriers) {
  std::vector<uint32_t> replacements(core.ops.size());
  for (size_t index = 0; index < replacements.size(); ++index) {
    Op op = core.ops[index];
    if (op.action != Action::Barrier ||
        std::ranges::none_of(barriers, [&](const Site* site) { return is_at(*site, core, op); })) {
      continue;
    }
    op.action = Action::ScalarWork;
    op.pipe = Pipe::S;
    replacements[index] = core.ops.size();
    core.ops.push_back(op);
  }
  RecordedStep* previous = nullptr;
  bool has_access = false;
  const auto end_stretch = [&](RecordedStep* barrier) {
    if (previous != nullptr && !has_access) previous->op = replacements[previous->op];
    previous = std::exchange(has_access, false) ? nullptr : barrier;
  };
  for (RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    has_access |= op.action == Action::ScalarAccess && op.from != Memory::GM;
    if (replacements[step.op] != 0) end_stretch(&step);
  }
  end_stretch(nullptr);
}

/// Its flags take the ids that kernels cannot use. A call that `known` lacks overtakes nothing.
void insert_flags(CoreRecording& core, const std::map<CallKey, Leads>& known) {
  std::vector<Leads> leads(core.call_sites.size());
  for (size_t site = 0; site < leads.size(); ++site) {
    if (const auto found = known.find(key_of(core.call_sites[site])); found != known.end()) leads[site] = found->second;
  }
  std::map<std::tuple<Action, size_t, size_t>, uint32_t> flag_ops;
  const auto flag = [&](Action action, size_t pipe, size_t other, uint32_t id) {
    const auto [entry, is_new] = flag_ops.try_emplace({action, pipe, other}, core.ops.size());
    if (is_new) core.ops.emplace_back(Op{{action, static_cast<Pipe>(pipe), static_cast<Pipe>(other)}}).issue_cycles = 1;
    return RecordedStep{entry->second, 0, id};
  };
  struct Flag {
    size_t place;  ///< Twice the step, plus 1 if it follows that step.
    RecordedStep step;
  };
  std::vector<Flag> added;
  std::array<std::vector<size_t>, kPipes> issued;
  int64_t awaited[kPipes][kPipes] = {};
  for (size_t step = 0; step < core.steps.size(); ++step) {
    const Op& op = core.ops[core.steps[step].op];
    if (!is_pipe_work(op)) continue;
    const size_t to = number_of(op.pipe);
    const Leads& own = leads[op.call_site];
    for (size_t from = 0; from < kPipes; ++from) {
      const int lead = own[from];
      const int64_t needed = std::ssize(issued[from]) - lead;
      if (from == to || lead == kIndependent || needed <= awaited[from][to]) continue;
      awaited[from][to] = needed;
      const auto id = static_cast<uint32_t>(isa::kEventIds + needed % isa::kEventIds);
      added.push_back({2 * issued[from][needed - 1] + 1, flag(Action::Set, from, to, id)});
      added.push_back({2 * step, flag(Action::Wait, to, from, id)});
    }
    issued[to].push_back(step);
  }
  std::ranges::sort(added, {}, &Flag::place);
  std::vector<RecordedStep> steps;
  auto next = added.begin();
  for (size_t step = 0; step < core.steps.size(); ++step) {
    for (; next != added.end() && next->place <= 2 * step; ++next) steps.push_back(next->step);
    steps.push_back(core.steps[step]);
  }
  core.steps = std::move(steps);
}

}  // namespace

bool loads_what_it_stores(const Recording& recording) {
  struct Stored {
    int32_t alias = -1;
    int64_t start = 0, bytes = 0;
  };
  for (const CoreRecording& core : std::span(recording.cores).first(recording.cores_per_block())) {
    std::array<Stored, 4> latest;
    size_t stores = 0;
    for (const RecordedStep& step : core.steps) {
      const Op& op = core.ops[step.op];
      if (op.action != Action::Transfer || !is_pipe_work(op)) continue;
      // Only first rows are compared, since the rows of neighbouring tiles interleave.
      const Stored here{recording.buffers[op.rows.buffer].alias, core.transfers[step.argument].offset, op.rows.bytes};
      if (!is_load(op.rows.route)) {
        latest[stores++ % latest.size()] = here;
      } else if (std::ranges::any_of(latest, [&](const Stored& each) {
                   return each.alias == here.alias && each.start < here.start + here.bytes &&
                          here.start < each.start + each.bytes;
                 })) {
        return true;
      }
    }
  }
  return false;
}

bool waits_for_data(const Recording& recording, size_t index, const RecordedStep& step) {
  return brings_data(setter_of(recording, index, step), recording.cores[index].ops[step.op].pipe);
}

std::vector<BufferWait> buffer_waits(const Recording& recording, size_t index) {
  struct Seen {
    int64_t count = 0, same_id = 0;
    uint32_t id = 0;
    int32_t fill = -1, use = INT32_MAX;  ///< `use` is the call that it waits for.
    Pipe freed_by = Pipe::S;
  };
  const CoreRecording& core = recording.cores[index];
  std::vector<Seen> seen(core.call_sites.size());
  std::array<std::vector<int32_t>, kPipes> unfilled;
  std::array<Pipe, isa::kMutexIds> unlockers{};
  int32_t latest[kPipes] = {}, flag_uses[kPipes][kPipes][isa::kEventIds] = {}, mutex_uses[isa::kMutexIds] = {};
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    if (op.action == Action::Set) {
      flag_uses[number_of(op.pipe)][number_of(op.other)][step.argument] = latest[number_of(op.pipe)];
    } else if (op.action == Action::Unlock) {
      unlockers[step.argument] = op.pipe;
      mutex_uses[step.argument] = latest[number_of(op.pipe)];
    } else if (is_pipe_work(op)) {
      latest[number_of(op.pipe)] = op.call_site;
      for (const int32_t wait : unfilled[number_of(op.pipe)]) seen[wait].fill = op.call_site;
      unfilled[number_of(op.pipe)].clear();
    }
    if (op.action != Action::Wait && op.action != Action::Lock && op.action != Action::CrossWait) continue;
    Seen& here = seen[op.call_site];
    Pipe pipe = op.pipe;
    if (op.action == Action::CrossWait) {
      if (here.count == 0) here.freed_by = setter_of(recording, index, step);
      pipe = core.kind == CoreKind::Cube ? Pipe::Fix : Pipe::Mte3;
    } else {
      const Pipe from = op.action == Action::Wait ? op.other : unlockers[step.argument];
      if (!is_backward(from, op.pipe)) continue;
      here.freed_by = from;
      here.use = op.action == Action::Wait ? flag_uses[number_of(from)][number_of(op.pipe)][step.argument]
                                           : mutex_uses[step.argument];
    }
    here.same_id += here.count++ > 0 && here.id == step.argument ? 1 : 0;
    here.id = step.argument;
    const bool is_for_data =
        op.action == Action::CrossWait && (brings_data(here.freed_by, op.pipe) || here.freed_by == Pipe::S);
    if (here.fill < 0 && !is_for_data) unfilled[number_of(pipe)].push_back(op.call_site);
  }
  std::vector<BufferWait> waits;
  for (size_t site = 0; site < seen.size(); ++site) {
    const Seen& here = seen[site];
    if (here.fill < 0 || here.count < kLeastWaits || 2 * here.same_id < here.count) continue;
    // An earlier call that writes the same tile, perhaps to clear it, belongs to the same iteration.
    const CallSite &fill = core.call_sites[here.fill], &use = core.call_sites[std::min(here.use, here.fill)];
    if (here.use < here.fill && use.fills == fill.fills && use.tile == fill.tile) continue;
    waits.push_back({static_cast<int32_t>(site), here.fill, here.freed_by});
  }
  return waits;
}

void add_buffers(CoreRecording& core, std::span<const BufferWait> waits) {
  if (waits.empty()) return;
  std::vector<bool> is_doubled(core.call_sites.size());
  for (const BufferWait& wait : waits) is_doubled[wait.wait] = true;
  delay_cross_waits(core, is_doubled);

  // Each flag gets a twin, and its sets use the two in turn. So does each mutex, while ids are left.
  std::vector<uint32_t> spare_mutexes;
  std::array<uint32_t, isa::kMutexIds> mutexes{}, twins{};
  std::array<bool, isa::kMutexIds> is_used{};
  for (const RecordedStep& step : core.steps) {
    if (core.ops[step.op].action == Action::Lock) is_used[step.argument] = true;
  }
  for (uint32_t id = 0; id < isa::kMutexIds; ++id) {
    mutexes[id] = twins[id] = id;
    if (!is_used[id]) spare_mutexes.push_back(id);
  }
  uint32_t latest[kPipes][kPipes][isa::kEventIds] = {};
  for (RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    const uint32_t id = step.argument;
    if (op.action == Action::Set) {
      step.argument = id + (latest[number_of(op.pipe)][number_of(op.other)][id] ^= isa::kEventIds);
    } else if (op.action == Action::Wait) {
      const uint32_t twin = latest[number_of(op.other)][number_of(op.pipe)][id];
      step.argument = id + (is_doubled[op.call_site] ? twin ^ isa::kEventIds : twin);
    } else if (op.action == Action::Lock || op.action == Action::Unlock) {
      if (op.action == Action::Lock && is_doubled[op.call_site]) {
        if (twins[id] == mutexes[id] && !spare_mutexes.empty()) {
          twins[id] = spare_mutexes.back();
          spare_mutexes.pop_back();
        }
        std::swap(mutexes[id], twins[id]);
      }
      step.argument = mutexes[id];
    }
  }
}

void delay_cross_waits(CoreRecording& core, const std::vector<bool>& call_sites) {
  std::vector<int64_t> counts(core.call_sites.size());
  int64_t iterations = 0;
  for (const RecordedStep& step : core.steps) {
    const Op& op = core.ops[step.op];
    ++counts[op.call_site];
    if (op.action == Action::CrossWait && call_sites[op.call_site])
      iterations = std::max(iterations, counts[op.call_site]);
  }
  if (iterations == 0) return;
  // A cube core may wait for each of two vector cores at one call site.
  std::map<std::pair<int32_t, uint32_t>, std::optional<RecordedStep>> delayed;
  std::vector<RecordedStep> steps;
  for (RecordedStep step : core.steps) {
    const Op& op = core.ops[step.op];
    if (op.action == Action::CrossWait && call_sites[op.call_site]) {
      // A loop's first wait stays, since nothing earlier can hide it.
      const auto [entry, is_first] = delayed.try_emplace({op.call_site, step.argument / isa::kCrossCoreIds});
      if (!is_first) {
        const std::optional<RecordedStep> earlier = std::exchange(entry->second, step);
        if (!earlier) continue;
        step.argument = earlier->argument;
      }
    } else if (is_pipe_work(op) && 2 * counts[op.call_site] <= iterations) {  // The loop has ended.
      for (const auto& [site, wait] : std::exchange(delayed, {})) {
        if (wait) steps.push_back(*wait);
      }
    }
    steps.push_back(step);
  }
  core.steps = std::move(steps);
}

Recording with_flags_for(const Recording& recording, std::span<const Site* const> barriers) {
  Recording edited = recording;
  const size_t per_block = recording.cores_per_block();
  for (size_t within = 0; within < per_block; ++within) {
    const CoreRecording& first = recording.cores[within];
    if (std::ranges::none_of(barriers, [&](const Site* site) { return site->kind == first.kind; })) continue;
    const std::map<CallKey, Leads> leads = find_leads(first);
    for (size_t index = within; index < edited.cores.size(); index += per_block) {
      drop_barriers(edited.cores[index], barriers);
      insert_flags(edited.cores[index], leads);
    }
  }
  return edited;
}

}  // namespace ascsim::timing
