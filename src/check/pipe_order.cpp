#include "check/pipe_order.h"

namespace ascsim::check {

using isa::Pipe;

void PipeOrder::teach(Lane& lane, const Knowledge& news) {
  if (lane.earlier.size() < Lane::kRemembered) lane.earlier.emplace_back();
  auto& [until, knowledge] = lane.earlier[lane.lessons++ % Lane::kRemembered];
  until = now_;
  knowledge = lane.known;
  lane.known.learn(news);
  // Another core may have heard of this one's work before this pipe has.
  if (news.peers != nullptr) lane.known.own.learn(clock_of(core_, news.peers, core_.block));
}

void PipeOrder::acquire(Pipe pipe, const Knowledge& news) {
  if (pipe != Pipe::S) return teach(lane(pipe), news);
  const Knowledge& known = lane(pipe).known;
  if (known.own.covers(news.own) && (news.peers == nullptr || news.peers == known.peers)) return;
  for (Lane& each : lanes_) teach(each, news);
}

void PipeOrder::await(Pipe waiting, Pipe busy, Time time) {
  Lane& source = lane(busy);
  const Knowledge* then = &source.known;
  Time until = now_ + 1;
  for (const auto& [end, knowledge] : source.earlier) {
    if (end > time && end < until) std::tie(until, then) = std::pair(end, &knowledge);
  }
  Knowledge done = *then;
  done.own[busy] = time;
  source.last_release = now_;
  acquire(waiting, done);
}

void PipeOrder::barrier(Pipe pipe) {
  if (pipe != Pipe::All) {
    lane(pipe).known.own[pipe] = lane(pipe).last_release = now_;
    return;
  }
  Knowledge done;
  for (int each = 0; each < isa::kPipeCount; ++each) done.learn(release(static_cast<Pipe>(each)));
  acquire(Pipe::S, done);
}

Knowledge PipeOrder::signal(Pipe pipe, const SourceLocation& where) {
  Knowledge done = release(pipe);
  done.own[Pipe::S] = done.own[Pipe::All] = lane(Pipe::S).last_release = now_;
  signals_.push_back({where, pipe, done.own});
  return done;
}

std::vector<Time> PipeOrder::signalled(Pipe pipe) const {
  std::vector<Time> times;
  times.reserve(signals_.size());
  for (const Signal& signal : signals_) times.push_back(signal.told[pipe]);
  return times;
}

std::vector<Time> PipeOrder::heard_of(Pipe pipe) const {
  std::vector<Time> times = signalled(pipe);
  for (const Lane& each : lanes_) {
    times.push_back(each.known.own[pipe]);
    for (const auto& [until, knowledge] : each.earlier) times.push_back(knowledge.own[pipe]);
  }
  return times;
}

}  // namespace ascsim::check
