#include "base/text.h"

#include <sstream>

namespace ascsim {

void Printable::print_text(std::ostream& out, const void* text) { out << static_cast<const char*>(text); }

std::string Printable::join(std::initializer_list<Printable> parts) {
  std::ostringstream out;
  for (const Printable& part : parts) part.print_(out, part.value_);
  return std::move(out).str();
}

std::string format_bytes(int64_t bytes) {
  return bytes != 0 && bytes % 1024 == 0 ? cat(bytes / 1024, " KiB") : cat(bytes, " bytes");
}

}  // namespace ascsim
