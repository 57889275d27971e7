#pragma once

#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>

#include <atomic>

#include "allocator.h"

/// torch's streams and events are the device's, so that the checker knows which work they order.
namespace ascsim::npu {

/// As on a card, new streams come from a pool. Stream 0 is the default one.
constexpr c10::StreamId kPooledStreams = 32;

inline thread_local c10::StreamId current_stream = 0;

inline aclrtStream handle_of(c10::StreamId stream) {
  static const std::vector<aclrtStream> handles = [] {
    std::vector<aclrtStream> created(1 + kPooledStreams);
    for (aclrtStream& handle : created) NPU_CHECK_ERROR(aclrtCreateStream(&handle));
    return created;
  }();
  return handles.at(stream);
}

inline c10::Stream torch_stream(c10::StreamId stream) { return c10::Stream(c10::Stream::UNSAFE, kNpu, stream); }

inline c10::Stream pooled_stream() {
  static std::atomic<c10::StreamId> taken = 0;
  return torch_stream(1 + taken++ % kPooledStreams);
}

inline void check_device(c10::Device device) { c10_npu::set_device(device.has_index() ? device.index() : 0); }

/// One device. All work has ended when its call returns, so a query always finds it done.
class Guard final : public c10::impl::NoOpDeviceGuardImpl<c10::DeviceType::PrivateUse1> {
  c10::Device exchangeDevice(c10::Device device) const override {
    check_device(device);
    return kNpu;
  }
  c10::Device getDevice() const override { return kNpu; }
  void setDevice(c10::Device device) const override { check_device(device); }
  void synchronizeDevice(c10::DeviceIndex /*device*/) const override { c10_npu::npuSynchronizeDevice(); }

  c10::Stream getStream(c10::Device /*device*/) const noexcept override { return torch_stream(current_stream); }
  c10::Stream getDefaultStream(c10::Device /*device*/) const override { return torch_stream(0); }
  c10::Stream getNewStream(c10::Device device, int /*priority*/) const override {
    check_device(device);
    return pooled_stream();
  }
  c10::Stream getStreamFromGlobalPool(c10::Device device, bool /*is_urgent*/) const override {
    return getNewStream(device, 0);
  }
  c10::Stream exchangeStream(c10::Stream stream) const noexcept override {
    return torch_stream(std::exchange(current_stream, stream.id()));
  }
  void synchronizeStream(const c10::Stream& stream) const override {
    NPU_CHECK_ERROR(aclrtSynchronizeStream(handle_of(stream.id())));
  }
  bool queryStream(const c10::Stream& stream) const override {
    aclrtStreamStatus status{};
    NPU_CHECK_ERROR(aclrtStreamQuery(handle_of(stream.id()), &status));
    return status == ACL_STREAM_STATUS_COMPLETE;
  }

  // An event is null until it is first recorded.

  void record(void** event, const c10::Stream& stream, c10::DeviceIndex /*device*/,
              c10::EventFlag /*flag*/) const override {
    if (*event == nullptr) NPU_CHECK_ERROR(aclrtCreateEvent(event));
    NPU_CHECK_ERROR(aclrtRecordEvent(*event, handle_of(stream.id())));
  }
  void destroyEvent(void* event, c10::DeviceIndex /*device*/) const noexcept override {
    if (event != nullptr) aclrtDestroyEvent(event);
  }
  void block(void* event, const c10::Stream& stream) const override {
    if (event != nullptr) NPU_CHECK_ERROR(aclrtStreamWaitEvent(handle_of(stream.id()), event));
  }
  void synchronizeEvent(void* event) const override {
    if (event != nullptr) NPU_CHECK_ERROR(aclrtSynchronizeEvent(event));
  }
  bool queryEvent(void* event) const override {
    aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
    if (event != nullptr) NPU_CHECK_ERROR(aclrtQueryEventStatus(event, &status));
    return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
  }
  double elapsedTime(void* start, void* end, c10::DeviceIndex /*device*/) const override {
    float milliseconds = 0;
    NPU_CHECK_ERROR(aclrtEventElapsedTime(&milliseconds, start, end));
    return milliseconds;
  }
};

}  // namespace ascsim::npu
