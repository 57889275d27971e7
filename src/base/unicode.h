#pragma once

#include <string>
#include <string_view>

/// A user's paths, names and source lines are any bytes. These functions let us show them safely.
namespace ascsim {

struct Character {
  char32_t code;
  size_t bytes;
};

/// As in Python's "surrogateescape", a byte that is not UTF-8 decodes to this plus its value.
inline constexpr char32_t kEscapedByte = 0xdc00;
constexpr bool is_escaped_byte(char32_t code) { return (code & ~0xffU) == kEscapedByte; }

/// Decodes the first character of a text that is not empty.
Character first_character(std::string_view text);

/// Replaces what could control a terminal, and bytes that are not UTF-8, with escapes such as \x1b. Tabs and newlines
/// stay.
std::string printable(std::string_view text);
/// The same, for text that must stay on one line.
std::string printable_line(std::string_view text);

}  // namespace ascsim
