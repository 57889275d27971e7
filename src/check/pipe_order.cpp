#include "check/pipe_order.h"

namespace ascsim::check {

using isa::Pipe;

void PipeOrder::add_order(PipeState& waiting, const HappensBefore& announced) {
  if (waiting.earlier.size() < PipeState::kRemembered) waiting.earlier.emplace_back();
  auto& [until, past] = waiting.earlier[waiting.changes++ % PipeState::kRemembered];
  until = now_;
  past = waiting.known;
  waiting.known.join(announced);
  // The signal may bring back an order after this core's own work, which this pipe did not have yet.
  if (announced.remote != nullptr) waiting.known.own.join(clock_of(core_, announced.remote, core_.block));
}

void PipeOrder::acquire(Pipe pipe, const HappensBefore& announced) {
  if (pipe != Pipe::S) return add_order(state_of(pipe), announced);
  const HappensBefore& known = state_of(pipe).known;
  if (known.own.covers(announced.own) && (announced.remote == nullptr || announced.remote == known.remote)) return;
  for (PipeState& each : pipes_) add_order(each, announced);
}

void PipeOrder::await(Pipe waiting, Pipe busy, Time time) {
  PipeState& source = state_of(busy);
  const HappensBefore* then = &source.known;
  Time until = now_ + 1;
  for (const auto& [end, past] : source.earlier) {
    if (end > time && end < until) std::tie(until, then) = std::pair(end, &past);
  }
  HappensBefore done = *then;
  done.own[busy] = time;
  source.last_release = now_;
  acquire(waiting, done);
}

void PipeOrder::barrier(Pipe pipe) {
  if (pipe != Pipe::All) {
    state_of(pipe).known.own[pipe] = state_of(pipe).last_release = now_;
    return;
  }
  HappensBefore done;
  for (int each = 0; each < isa::kPipeCount; ++each) done.join(release(static_cast<Pipe>(each)));
  acquire(Pipe::S, done);
}

HappensBefore PipeOrder::signal(Pipe pipe, const SourceLocation& where) {
  HappensBefore done = release(pipe);
  done.own[Pipe::S] = done.own[Pipe::All] = state_of(Pipe::S).last_release = now_;
  signals_.push_back({where, pipe, done.own});
  return done;
}

std::vector<Time> PipeOrder::signal_times(Pipe pipe) const {
  std::vector<Time> times;
  times.reserve(signals_.size());
  for (const Signal& signal : signals_) times.push_back(signal.announced[pipe]);
  return times;
}

std::vector<Time> PipeOrder::cut_times(Pipe pipe) const {
  std::vector<Time> times = signal_times(pipe);
  for (const PipeState& each : pipes_) {
    times.push_back(each.known.own[pipe]);
    for (const auto& [until, past] : each.earlier) times.push_back(past.own[pipe]);
  }
  return times;
}

}  // namespace ascsim::check
