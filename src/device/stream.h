#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "machine/host_access.h"

namespace ascsim {

using EventId = int64_t;

/// The live streams and events. All work has finished when its call returns, so a stream queues nothing: it only keeps
/// the order that a card would guarantee, for the observers. The caller does the locking.
class Streams {
 public:
  struct Event {
    std::optional<std::chrono::steady_clock::time_point> time;  ///< When the host recorded it, if it has.
    StreamClock work;
  };

  StreamId create_stream();
  /// False if it is not live. The default stream cannot be destroyed.
  bool destroy_stream(StreamId stream) { return stream != kDefaultStream && streams_.erase(stream) > 0; }
  bool has_stream(StreamId stream) const { return streams_.contains(stream); }

  /// Adds a piece of work to the stream. One that is not live counts as `kNoStream`.
  Submission submit(StreamId stream);
  /// Later work of the stream starts after that work.
  void order_after(StreamId stream, const StreamClock& work);
  /// All that is done once the stream is idle, or once all of them are.
  StreamClock work_of(StreamId stream) const;
  StreamClock all_work() const;

  EventId create_event();
  bool destroy_event(EventId event) { return events_.erase(event) > 0; }
  /// Null if it is not live.
  Event* find_event(EventId event);

 private:
  int64_t last_id_ = 0;  ///< No id is used twice, so a stale or mixed-up handle is noticed.
  std::map<StreamId, StreamClock> streams_{{kDefaultStream, {}}};
  std::map<EventId, Event> events_;
};

/// A program holds a stream or an event as a pointer. The default stream is the null pointer.
inline void* handle_of(int64_t id) { return reinterpret_cast<void*>(id); }
inline int64_t id_of(const void* handle) { return reinterpret_cast<intptr_t>(handle); }

}  // namespace ascsim
