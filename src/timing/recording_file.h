#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "timing/recording.h"

/// Recordings as bytes. They keep all that a launch's time depends on, but not the memory map and the named tiles.
namespace ascsim::timing {

struct SavedLaunch {
  int64_t process = 0;  ///< Launches of one process share L2.
  Recording recording;
};

/// One launch, with the format's name and version. Several may be joined.
std::string save_recording(const Recording& recording, int64_t process);

/// Throws std::invalid_argument if those are not whole launches of this version.
std::vector<SavedLaunch> load_recordings(std::string_view bytes);

}  // namespace ascsim::timing
