#pragma once

#include <string>
#include <string_view>

namespace ascsim {

/// The text as a JSON string. Bytes above ASCII stay as they are.
inline std::string json_string(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code >= ' ' && letter != '"' && letter != '\\') {
      quoted += letter;
    } else {
      quoted += {'\\', 'u', '0', '0', kDigits[code / 16], kDigits[code % 16]};
    }
  }
  return quoted + '"';
}

}  // namespace ascsim
