#include "base/source_location.h"

#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

#include "base/process_wide.h"
#include "base/source_text.h"
#include "base/unicode.h"

namespace ascsim {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

struct Sources {
  ForkSafeMutex mutex;
  std::set<std::string, std::less<>> interned;
  std::map<std::pair<std::string, int32_t>, std::string> lines;
};

Sources& sources() { return process_wide<Sources>(); }

}  // namespace

const char* intern(std::string_view text) {
  const std::scoped_lock lock(sources().mutex);
  return sources().interned.emplace(text).first->c_str();
}

void remember_source(SourceLocation start, std::string_view text) {
  const std::scoped_lock lock(sources().mutex);
  std::istringstream in{std::string(text)};
  for (std::string line; std::getline(in, line); ++start.line) sources().lines[{start.file, start.line}] = line;
}

std::string source_line(SourceLocation where) {
  {
    const std::scoped_lock lock(sources().mutex);
    const auto found = sources().lines.find({where.file, where.line});
    if (found != sources().lines.end()) return found->second;
  }
  std::ifstream in(where.file);
  std::string line;
  for (int32_t number = 0; number < where.line; ++number) {
    if (!std::getline(in, line)) return {};
  }
  if (line.ends_with('\r')) line.pop_back();
  if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
  return line;
}

std::ostream& operator<<(std::ostream& out, SourceLocation where) {
  return out << printable_line(where.file) << ':' << where.line;
}

}  // namespace ascsim
