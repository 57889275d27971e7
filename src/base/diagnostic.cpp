#include "base/diagnostic.h"

#include <iomanip>
#include <sstream>

#include "base/source_text.h"
#include "base/unicode.h"

namespace ascsim {
namespace {

void show_line(std::ostream& out, SourceLocation where) {
  const std::string line = source_line(where);
  if (!line.empty()) out << '\n' << std::setw(5) << where.line << " | " << line;
}

}  // namespace

std::string render(const Diagnostic& diagnostic) {
  std::ostringstream out;
  out << diagnostic.where << ": " << (diagnostic.severity == Severity::Error ? "error" : "warning") << '['
      << diagnostic.code << "]: " << diagnostic.message;
  show_line(out, diagnostic.where);
  SourceLocation shown = diagnostic.where;
  for (const Note& note : diagnostic.notes) {
    out << '\n' << note.where << ": note: " << note.message;
    if (note.where.line != shown.line || std::string_view(note.where.file) != shown.file) show_line(out, note.where);
    shown = note.where;
  }
  if (!diagnostic.hint.empty()) out << "\nhint: " << diagnostic.hint;
  return printable(out.str());
}

}  // namespace ascsim
