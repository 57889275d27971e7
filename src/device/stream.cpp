#include "device/stream.h"

namespace ascsim {

StreamId Streams::create_stream() { return *streams_.insert(++last_id_).first; }

EventId Streams::create_event() { return events_.try_emplace(++last_id_).first->first; }

Streams::RecordTime* Streams::find_event(EventId event) {
  const auto found = events_.find(event);
  return found != events_.end() ? &found->second : nullptr;
}

}  // namespace ascsim
