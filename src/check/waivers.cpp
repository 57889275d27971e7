#include "check/waivers.h"

#include <algorithm>

#include "base/codes.h"

namespace ascsim::check {

bool waives(std::string_view line, std::string_view code) {
  constexpr std::string_view kTag = "ascsim:", kSeparators = " \t,()[]=*";
  const size_t comment = std::min({line.find("//"), line.find("/*"), line.find('#')});
  const size_t tag = line.find(kTag, comment);
  if (tag == line.npos) return false;
  line.remove_prefix(tag + kTag.size());
  const auto next_word = [&] {
    line.remove_prefix(std::min(line.find_first_not_of(kSeparators), line.size()));
    const std::string_view word = line.substr(0, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"));
    line.remove_prefix(word.size());
    return word;
  };
  if (next_word() != "allow") return false;
  // The first word that is no code starts the reason.
  for (std::string_view word = next_word(); find_code(word) != nullptr; word = next_word()) {
    if (word == code) return true;
  }
  return false;
}

}  // namespace ascsim::check
