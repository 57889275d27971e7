// The calls on streams and events.

#include <chrono>

#include "acl/call.h"

using namespace ascsim;
using namespace ascsim::acl;

namespace {

using HostClock = std::chrono::steady_clock;

[[noreturn]] void refuse_event() { refuse("is given an event that was never created, or is destroyed"); }

/// Calls `use` with a live event, under the device's lock.
void with_event(aclrtEvent event, FunctionRef<void(Streams&, Streams::Event&)> use) {
  Device::instance().with_streams([&](Streams& streams) {
    Streams::Event* const live = streams.find_event(id_of(event));
    if (live == nullptr) refuse_event();
    use(streams, *live);
  });
}

Streams::Event live_event(aclrtEvent event) {
  Streams::Event copy;
  with_event(event, [&](Streams&, Streams::Event& live) { copy = live; });
  return copy;
}

HostClock::time_point record_time(aclrtEvent event) {
  const std::optional<HostClock::time_point> recorded = live_event(event).time;
  if (!recorded) refuse("is given an event that has not been recorded");
  return *recorded;
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  return call(__func__, [&] {
    aclrtStream& result = required(stream, "stream");
    result = handle_of(Device::instance().with_streams([](Streams& streams) { return streams.create_stream(); }));
  });
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flags*/) {
  return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return call(__func__, [&] {
    const StreamId id = live_stream(stream);
    if (id == kDefaultStream) refuse("cannot destroy the default stream");
    wait_for_stream(id);
    Device::instance().with_streams([&](Streams& streams) { streams.destroy_stream(id); });
  });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) { return aclrtDestroyStream(stream); }

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return call(__func__, [&] {
    wait_for_stream(live_stream(stream));
    required(status, "status") = ACL_STREAM_STATUS_COMPLETE;
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return call(__func__, [&] {
    const StreamId id = live_stream(stream);
    with_event(event, [&](Streams& streams, Streams::Event& live) { streams.order_after(id, live.work); });
  });
}

aclError aclrtCreateEvent(aclrtEvent* event) {
  return call(__func__, [&] {
    aclrtEvent& result = required(event, "event");
    result = handle_of(Device::instance().with_streams([](Streams& streams) { return streams.create_event(); }));
  });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flags*/) { return aclrtCreateEvent(event); }
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flags*/) { return aclrtCreateEvent(event); }

aclError aclrtDestroyEvent(aclrtEvent event) {
  return call(__func__, [&] {
    if (!Device::instance().with_streams([&](Streams& streams) { return streams.destroy_event(id_of(event)); })) {
      refuse_event();
    }
  });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return call(__func__, [&] {
    const StreamId id = live_stream(stream);
    with_event(event, [&](Streams& streams, Streams::Event& live) { live = {HostClock::now(), streams.work_of(id)}; });
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return call(__func__, [&] {
    live_stream(stream);
    live_event(event);
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return call(__func__, [&] {
    wait_for(live_event(event).work);
    required(status, "status") = ACL_EVENT_RECORDED_STATUS_COMPLETE;
  });
}

aclError aclrtEventElapsedTime(float* milliseconds, aclrtEvent start, aclrtEvent end) {
  return call(__func__, [&] {
    const std::chrono::duration<float, std::milli> elapsed = record_time(end) - record_time(start);
    required(milliseconds, "milliseconds") = elapsed.count();
  });
}

aclError aclrtEventGetTimestamp(aclrtEvent event, uint64_t* microseconds) {
  return call(__func__, [&] {
    required(microseconds, "microseconds") = record_time(event).time_since_epoch() / std::chrono::microseconds(1);
  });
}

aclError aclrtSynchronizeDevice() {
  return waiting_call(__func__, [] { wait_for_device(); });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return waiting_call(__func__, [&] { wait_for_stream(live_stream(stream)); });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return waiting_call(__func__, [&] { wait_for(live_event(event).work); });
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t /*milliseconds*/) { return aclrtSynchronizeDevice(); }

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*milliseconds*/) {
  return aclrtSynchronizeStream(stream);
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t /*milliseconds*/) {
  return aclrtSynchronizeEvent(event);
}
