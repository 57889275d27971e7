#include "device/stream.h"

namespace ascsim {

StreamId Streams::create_stream() { return streams_.try_emplace(++last_id_).first->first; }

Submission Streams::submit(StreamId stream) {
  if (!has_stream(stream)) return {};
  StreamClock& clock = streams_[stream];
  Submission submission{.after = clock};
  submission.ticket = {stream, ++clock.numbers[stream]};
  return submission;
}

void Streams::order_after(StreamId stream, const StreamClock& work) {
  if (!has_stream(stream)) return;
  streams_[stream].join(work);
  // The host has waited for a stream that it destroyed.
  std::erase_if(streams_[stream].numbers, [&](const auto& entry) { return !has_stream(entry.first); });
}

StreamClock Streams::work_of(StreamId stream) const { return has_stream(stream) ? streams_.at(stream) : StreamClock(); }

StreamClock Streams::all_work() const {
  StreamClock all;
  for (const auto& [stream, clock] : streams_) all.join(clock);
  return all;
}

EventId Streams::create_event() { return events_.try_emplace(++last_id_).first->first; }

Streams::Event* Streams::find_event(EventId event) {
  const auto found = events_.find(event);
  return found != events_.end() ? &found->second : nullptr;
}

}  // namespace ascsim
