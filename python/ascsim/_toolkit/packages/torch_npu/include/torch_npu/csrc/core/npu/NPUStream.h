#pragma once

#include <c10/core/Stream.h>

#include "torch_npu/csrc/core/npu/NPUFunctions.h"

namespace c10_npu {

class C10_EXPORT NPUStream {
 public:
  explicit NPUStream(c10::Stream stream) : stream_(stream) {}

  /// The vendor's flag says whether to drain its queue of commands first. Ours is always empty.
  aclrtStream stream(bool drains_queue = true) const;
  operator aclrtStream() const { return stream(); }

  c10::Stream unwrap() const { return stream_; }
  operator c10::Stream() const { return stream_; }
  c10::StreamId id() const { return stream_.id(); }
  c10::Device device() const { return stream_.device(); }
  c10::DeviceIndex device_index() const { return stream_.device_index(); }
  bool operator==(const NPUStream& other) const { return stream_ == other.stream_; }
  bool operator!=(const NPUStream& other) const { return stream_ != other.stream_; }

  bool query() const { return stream_.query(); }
  void synchronize() const { stream_.synchronize(); }

 private:
  c10::Stream stream_;
};

C10_EXPORT NPUStream getCurrentNPUStream(c10::DeviceIndex device = -1);
C10_EXPORT NPUStream getDefaultNPUStream(c10::DeviceIndex device = -1);
C10_EXPORT NPUStream getNPUStreamFromPool(c10::DeviceIndex device = -1);
C10_EXPORT void setCurrentNPUStream(NPUStream stream);

}  // namespace c10_npu
