#include "check/cross_core.h"

#include "base/text.h"

namespace ascsim::check {
namespace {

using Mode = isa::CrossCoreMode;

int64_t cube_side_id(CoreId core, Mode mode, int64_t id) {
  return picks_a_vector_core(mode) && core.slot == 2 ? id + isa::kCrossCoreIds : id;
}

bool stays_with_its_kind(Mode mode) { return mode == Mode::AllOfKind || mode == Mode::VectorPair; }

}  // namespace

/// In the other modes each sender is also a receiver. Our compiler proves the limit for the flags that it inserts.
bool CrossCoreFlags::counts_signals(Mode mode) const {
  return !stays_with_its_kind(mode) && mode != Mode::Mailbox && !launch_.properties.is_compiler_scheduled &&
         launch_.mix.cubes > 0 && launch_.mix.vectors > 0;
}

int64_t CrossCoreFlags::cores(const Route& route, bool cubes) const {
  const int64_t in_block = cubes ? launch_.mix.cubes : launch_.mix.vectors;
  if (picks_a_vector_core(route.mode)) return 1;
  return route.block < 0 ? launch_.blocks * in_block : in_block;
}

int64_t CrossCoreFlags::receivers(const Route& route) const {
  return cores(route, route.from_cube == stays_with_its_kind(route.mode));
}

/// A counter has room for a set if every receiver is sure to have taken the set that came a full counter earlier.
bool CrossCoreFlags::may_overflow(const Route& route, CoreId sender, const HappensBefore& done) {
  std::array<Traffic, CoreId::kSlots>& traffic = traffic_[route];
  const int64_t oldest = traffic[sender.slot].sets++ - isa::kMaxPendingSignals;
  if (oldest < 0) return false;
  const auto has_taken_it = [&](int slot) {
    const Time announced = clock_of({sender.block, slot}, done.remote, sender.block)[isa::Pipe::All];
    return traffic[slot].waits > oldest && announced >= traffic[slot].wait_times[oldest % isa::kMaxPendingSignals];
  };
  if (!route.from_cube) return !has_taken_it(0);
  if (route.mode == Mode::CubeAndOneVector) return !has_taken_it(1 + static_cast<int>(route.id / isa::kCrossCoreIds));
  return !has_taken_it(1) || (launch_.mix.vectors > 1 && !has_taken_it(2));
}

void CrossCoreFlags::set(PipeOrder& order, const isa::CrossCoreSet& set, const SourceLocation& where,
                         Findings& findings) {
  const CoreId core = order.core();
  const bool is_to_all = set.mode == Mode::AllOfKind;
  const HappensBefore done = order.signal(set.after, where);
  const RemoteClocksPtr announced = is_to_all ? done.for_launch(core) : done.for_block(core);
  const std::scoped_lock lock(mutex_);
  const Route route{is_to_all ? -1 : core.block, set.mode, core.slot == 0, cube_side_id(core, set.mode, set.id)};
  if (counts_signals(route.mode) && may_overflow(route, core, done)) {
    // It is a warning, since a receiver that is fast enough never lets the counter fill.
    findings.report({"barrier-mismatch", where, {}, Severity::Warning}, [&] {
      return Message{cat("more than ", isa::kMaxPendingSignals, " signals on cross-core flag ", set.id,
                         " can be pending, since nothing makes ", core_name(launch_, core.block, core.slot - 1),
                         " wait for the receiver; the chip then hangs"),
                     cat("after every ", isa::kMaxPendingSignals,
                         " signals or fewer, wait for a signal back from the receiver, or use another id")};
    });
  }
  Channel& channel = channels_[route];
  const auto index = static_cast<size_t>(channel.sets[core]++ - channel.finished);
  if (index == channel.rounds.size()) channel.rounds.emplace_back();
  Round& round = channel.rounds[index];
  round.announced = join(round.announced, announced);
  if (round.sets++ == 0 || core < round.lowest_sender)
    std::tie(round.lowest_sender, round.where) = std::pair(core, where);
}

/// Modes 0 to 2 share one counter for each id. The mode that the wait names is tried first. Mode 4 has its own
/// counters.
RemoteClocksPtr CrossCoreFlags::take(const PipeOrder& order, const isa::CrossCoreWait& wait) {
  const CoreId core = order.core();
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
    if (counts_signals(mode)) {
      Traffic& own = traffic_[route][core.slot];
      own.wait_times[own.waits++ % isa::kMaxPendingSignals] = order.now();
    }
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
    if (route.mode == Mode::Mailbox) continue;  // `Matmul` reports its own, in its own words.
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
  if (!may_have_any(area)) areas_ |= bit_of(area);
  for (int64_t block = bytes.low / isa::kBlockBytes; block * isa::kBlockBytes < bytes.high; ++block) {
    // Another core's word may lie in the same block, so a core replaces only its own signal.
    Posted& held = by_block_.try_emplace({area, block}, Posted{announced, sender}).first->second;
    held = held.only_sender == sender ? Posted{announced, sender} : Posted{join(held.announced, announced)};
  }
}

RemoteClocksPtr GmSignals::read(int area, ByteRange bytes, CoreId reader) {
  if (!may_have_any(area)) return nullptr;
  const std::scoped_lock lock(mutex_);
  RemoteClocksPtr announced;
  const std::pair last(area, (bytes.high - 1) / isa::kBlockBytes);
  for (auto held = by_block_.lower_bound({area, bytes.low / isa::kBlockBytes});
       held != by_block_.end() && held->first <= last; ++held) {
    if (held->second.only_sender != reader) announced = join(announced, held->second.announced);
    if (held->first == last) break;  // A step in a large map is costly.
  }
  return announced;
}

}  // namespace ascsim::check
