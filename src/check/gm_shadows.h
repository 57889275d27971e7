#pragma once

#include <list>
#include <mutex>

#include "check/byte_set.h"
#include "check/findings.h"
#include "device/gm_shadow.h"
#include "machine/launch.h"

namespace ascsim::check {

/// Which bytes of a launch's buffers are undefined. The device keeps that for its allocations. A workspace or a fresh
/// output in host memory has a shadow for the one launch, and other host memory is always defined.
class GmShadows {
 public:
  struct View {
    GmShadow* shadow = nullptr;
    int64_t start = 0;                   ///< Where the buffer starts in it.
    bool has_only_seen_readers = false;  ///< The host can read it only through ACL's copies.

    bool may_be_undefined() const { return shadow != nullptr && !shadow->is_all_defined(); }

    // These take offsets of the buffer.
    bool has_undefined(ByteRange bytes) const;
    void define(ByteRange bytes) const {
      if (may_be_undefined()) shadow->define(start + bytes.low, start + bytes.high);
    }
  };

  explicit GmShadows(const Launch& launch);

  /// Any thread may call.
  View of(int32_t buffer) { return buffer < std::ssize(arguments_) ? arguments_[buffer] : in_allocation(buffer); }
  View of_argument(int32_t buffer) const { return arguments_[buffer]; }

 private:
  View in_allocation(int32_t buffer);

  const Launch& launch_;
  std::vector<View> arguments_;
  std::list<GmShadow> own_;
  std::mutex mutex_;
  std::map<const Allocation*, std::shared_ptr<const Allocation>> held_;
};

/// Visits the stores whose undefined values are in those bytes, and would do harm in a result.
void for_each_harmful_store(const GmShadow& shadow, const ByteSet& bytes,
                            FunctionRef<void(const UndefinedStore&)> visit);
/// The finding for such a store. `fate` completes "..., and".
Diagnostic describe_result(const UndefinedStore& store, std::string_view fate);

}  // namespace ascsim::check
