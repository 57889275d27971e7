#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>

#include "machine/launch.h"

namespace ascsim {

using EventId = int64_t;

/// The live streams and events. All work has finished when its call returns, so a stream queues nothing: it is a
/// name, which observers see on each launch and host write. The caller does the locking.
class Streams {
 public:
  /// When the host recorded an event; nothing if it has not.
  using RecordTime = std::optional<std::chrono::steady_clock::time_point>;

  StreamId create_stream();
  /// False if it is not live. The default stream cannot be destroyed.
  bool destroy_stream(StreamId stream) { return streams_.erase(stream) > 0; }
  bool has_stream(StreamId stream) const { return stream == kDefaultStream || streams_.contains(stream); }

  EventId create_event();
  bool destroy_event(EventId event) { return events_.erase(event) > 0; }
  /// Null if it is not live.
  RecordTime* find_event(EventId event);

 private:
  int64_t last_id_ = 0;  ///< No id is used twice, so a stale or mixed-up handle is noticed.
  std::set<StreamId> streams_;
  std::map<EventId, RecordTime> events_;
};

/// A program holds a stream or an event as a pointer. The default stream is the null pointer.
inline void* handle_of(int64_t id) { return reinterpret_cast<void*>(id); }
inline int64_t id_of(const void* handle) { return reinterpret_cast<intptr_t>(handle); }

}  // namespace ascsim
