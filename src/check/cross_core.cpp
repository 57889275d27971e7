#include "check/cross_core.h"

#include "base/text.h"

namespace ascsim::check {
namespace {

using Mode = isa::CrossCoreMode;

int64_t cube_side_id(CoreId core, Mode mode, int64_t id) {
  return mode == Mode::CubeAndOneVector && core.slot == 2 ? id + isa::kCrossCoreIds : id;
}

bool stays_with_its_kind(Mode mode) { return mode == Mode::AllOfKind || mode == Mode::VectorPair; }

}  // namespace

int64_t CrossCoreFlags::cores(const Route& route, bool cubes) const {
  const int64_t in_block = cubes ? launch_.mix.cubes : launch_.mix.vectors;
  if (route.mode == Mode::CubeAndOneVector) return 1;
  return route.block < 0 ? launch_.blocks * in_block : in_block;
}

int64_t CrossCoreFlags::receivers(const Route& route) const {
  return cores(route, route.from_cube == stays_with_its_kind(route.mode));
}

void CrossCoreFlags::set(PipeOrder& order, const isa::CrossCoreSet& set, const SourceLocation& where) {
  const CoreId core = order.core();
  const bool is_to_all = set.mode == Mode::AllOfKind;
  const HappensBefore done = order.signal(set.after, where);
  const RemoteClocksPtr announced = is_to_all ? done.for_launch(core) : done.for_block(core);
  const std::scoped_lock lock(mutex_);
  Channel& channel =
      channels_[{is_to_all ? -1 : core.block, set.mode, core.slot == 0, cube_side_id(core, set.mode, set.id)}];
  const auto index = static_cast<size_t>(channel.sets[core]++ - channel.finished);
  if (index == channel.rounds.size()) channel.rounds.emplace_back();
  Round& round = channel.rounds[index];
  round.announced = join(round.announced, announced);
  if (round.sets++ == 0 || core < round.lowest_sender)
    std::tie(round.lowest_sender, round.where) = std::pair(core, where);
}

/// Modes 0 to 2 share one counter for each id. The mode that the wait names is tried first. Mode 4 has its own
/// counters.
RemoteClocksPtr CrossCoreFlags::take(CoreId core, const isa::CrossCoreWait& wait) {
  const std::scoped_lock lock(mutex_);
  for (const Mode mode : {wait.mode, Mode::CubeAndVectors, Mode::VectorPair, Mode::AllOfKind}) {
    const Route route{mode == Mode::AllOfKind ? -1 : core.block, mode, (core.slot == 0) == stays_with_its_kind(mode),
                      cube_side_id(core, mode, wait.id)};
    const auto found = channels_.find(route);
    if (found == channels_.end()) continue;
    Channel& channel = found->second;
    const auto index = static_cast<size_t>(channel.waits[core] - channel.finished);
    if (index == channel.rounds.size() || channel.rounds[index].sets < senders(route)) continue;
    ++channel.waits[core];
    RemoteClocksPtr announced = channel.rounds[index].announced;
    if (++channel.rounds[index].waits < receivers(route)) return announced;
    channel.rounds.pop_front();
    ++channel.finished;
    if (channel.rounds.empty()) channels_.erase(found);
    return announced;
  }
  throw InternalError("a cross-core wait has passed with no signal");
}

void CrossCoreFlags::report_leftovers(Findings& findings) const {
  for (const auto& entry : channels_) {
    const Route& route = entry.first;
    const Round& round = entry.second.rounds.front();
    const bool is_complete = round.sets == senders(route);
    findings.report({is_complete ? Code("flag-left-set") : Code("barrier-mismatch"),
                     round.where,
                     {},
                     is_complete ? Severity::Warning : Severity::Error},
                    [&] {
                      if (!is_complete) {
                        return Message{cat("only ", round.sets, " of the ", senders(route),
                                           " cores that must set cross-core flag ", route.id, " together have set it"),
                                       "let every core that takes part set the flag equally often, idle ones too"};
                      }
                      return Message{
                          cat("the kernel ends with cross-core flag ", route.id, " still set on ",
                              receivers(route) - round.waits, " of the ", receivers(route), " cores that it goes to"),
                          "wait for every signal, the last ones after the loop"};
                    });
  }
}

void GmSignals::post(int area, ByteRange bytes, const RemoteClocksPtr& announced, CoreId sender) {
  const std::scoped_lock lock(mutex_);
  is_empty_ = false;
  for (int64_t block = bytes.low / isa::kBlockBytes; block * isa::kBlockBytes < bytes.high; ++block) {
    // Another core's word may lie in the same block, so a core replaces only its own signal.
    Posted& held = by_block_.try_emplace({area, block}, Posted{announced, sender}).first->second;
    held = held.only_sender == sender ? Posted{announced, sender} : Posted{join(held.announced, announced)};
  }
}

RemoteClocksPtr GmSignals::read(int area, ByteRange bytes, CoreId reader) {
  if (is_empty_) return nullptr;
  const std::scoped_lock lock(mutex_);
  RemoteClocksPtr announced;
  const auto end = by_block_.upper_bound({area, (bytes.high - 1) / isa::kBlockBytes});
  for (auto held = by_block_.lower_bound({area, bytes.low / isa::kBlockBytes}); held != end; ++held) {
    if (held->second.only_sender != reader) announced = join(announced, held->second.announced);
  }
  return announced;
}

}  // namespace ascsim::check
