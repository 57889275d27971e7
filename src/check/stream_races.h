#pragma once

#include <deque>
#include <mutex>

#include "base/fork_safety.h"
#include "check/findings.h"
#include "check/launch_context.h"
#include "machine/host_access.h"

namespace ascsim::check {

ByteSet bytes_of(const HostAccess& access);

/// Finds races in device memory between streams, and between a stream and the host. It keeps what each piece of work
/// touched until the host has waited for it. Any thread may call.
class StreamRaces {
 public:
  std::vector<Finding> add(const LaunchContext& context, const GmAccesses& accesses);
  std::vector<Finding> add(const HostAccess& access);
  void forget(const StreamClock& done);
  void forget(AllocationId allocation);

 private:
  struct Touch {
    ByteSet bytes;
    bool writes;
    isa::Atomic atomic = isa::Atomic::None;
    SourceLocation where;  ///< In the kernel.
  };

  /// What one piece of work did to one allocation.
  struct Access {
    std::string kernel, buffer;  ///< Empty for a call of the host's.
    HostCall call;
    std::vector<Touch> touches;  ///< By their first bytes.
    ByteRange hull;
    bool writes = false, frees = false;
  };

  struct Race {
    Access earlier, later;  ///< With only the touches that conflict.
    ByteRange bytes;
  };

  struct Queue {
    std::deque<Access> accesses;  ///< Oldest first.
    size_t touches = 0;
  };

  static std::optional<Race> compare(const Access& earlier, const Access& later);
  static Finding describe(const Race& race);
  std::vector<Finding> add(std::map<AllocationId, Access> accesses);
  void drop(const StreamClock& done);

  ForkSafeMutex mutex_;
  std::map<AllocationId, std::map<StreamId, Queue>> pending_;
};

}  // namespace ascsim::check
