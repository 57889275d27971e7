#pragma once

#include <map>
#include <string>
#include <vector>

#include "check/history.h"
#include "machine/launch.h"

namespace ascsim::check {

/// The launch as the checker's rules see it. Buffers that overlap in host memory, as the two arguments of an in-place
/// call do, are one area of GM.
class LaunchContext {
 public:
  struct Area {
    std::byte* data;
    bool is_written;  ///< If not, no access to it can race.
  };

  explicit LaunchContext(const Launch& launch);

  const Launch& launch() const { return launch_; }
  const KernelProperties& kernel() const { return launch_.properties; }
  /// An area has the number of the buffer that starts it. An allocation that is no argument is an area of its own.
  int area_of(int32_t buffer) const { return buffer < std::ssize(area_of_) ? area_of_[buffer] : buffer; }
  Area area(int index) const {
    return index < std::ssize(areas_) ? areas_[index] : Area{launch_.buffers[index].data, true};
  }
  /// Where the buffer starts in its area. Offsets in GM count from the start of the area.
  int64_t shift(int32_t buffer) const { return launch_.buffers[buffer].data - area(area_of(buffer)).data; }

  /// Of what GM holds now in the record's bytes.
  Digest digest_in_gm(const Record& record) const;
  /// Whether GM still holds what the record wrote.
  bool still_holds(const Record& write) const { return digest_in_gm(write) == write.written; }

  /// "bytes 0 to 63 of `x`", or "bytes 0 to 63 of UB (`tile`)".
  std::string name(Memory memory, int32_t buffer, ByteRange bytes) const;
  std::string name(CoreId core) const;

 private:
  const Launch& launch_;
  std::vector<Area> areas_;
  std::vector<int> area_of_;
};

/// All that a launch's cores did to GM, by area. Reads may be left out for an area that no core writes.
using GmAccesses = std::map<int, std::vector<Record>>;

}  // namespace ascsim::check
