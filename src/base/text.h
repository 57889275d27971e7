#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

namespace ascsim {

/// The parts, streamed one after another.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

template <class Items>
std::string join(const Items& items, std::string_view separator = ", ", std::string_view last_separator = {}) {
  std::ostringstream out;
  size_t index = 0;
  for (const auto& item : items) {
    const bool is_last = ++index == std::size(items);
    if (index > 1) out << (is_last && !last_separator.empty() ? last_separator : separator);
    out << item;
  }
  return out.str();
}

/// "64 KiB" for a whole number of KiB, otherwise "100 bytes".
inline std::string format_bytes(int64_t bytes) {
  return bytes != 0 && bytes % 1024 == 0 ? cat(bytes / 1024, " KiB") : cat(bytes, " bytes");
}

}  // namespace ascsim
