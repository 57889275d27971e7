#include "base/unicode.h"

#include <bit>
#include <cstdio>

namespace ascsim {
namespace {

/// Control characters, line separators, and the marks that reverse the direction of text.
constexpr bool controls_display(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::string escape_controls(std::string_view text, std::u32string_view kept) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (is_escaped_byte(code) || (controls_display(code) && kept.find(code) == kept.npos)) {
      char escape[12];
      std::snprintf(escape, sizeof escape, bytes == 1 ? "\\x%02x" : "\\u%04x", bytes == 1 ? code & 0xff : code);
      shown += escape;
    } else {
      shown += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  return shown;
}

}  // namespace

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto bytes = static_cast<size_t>(std::countl_one(lead));
  if (bytes == 0) return {lead, 1};
  const Character invalid{kEscapedByte + lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return invalid;
  char32_t code = lead & 0x7fU >> bytes;
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xc0) != 0x80) return invalid;
    code = code << 6 | (next & 0x3f);
  }
  constexpr char32_t kLowest[] = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xd800 && code < 0xe000;
  return code < kLowest[bytes - 2] || code > 0x10ffff || is_surrogate ? invalid : Character{code, bytes};
}

std::string printable(std::string_view text) { return escape_controls(text, U"\t\n"); }
std::string printable_line(std::string_view text) { return escape_controls(text, U"\t"); }

}  // namespace ascsim
