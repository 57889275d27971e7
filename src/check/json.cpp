#include "check/json.h"

#include "base/unicode.h"

namespace ascsim::check {

void write_finding(JsonWriter& json, const Finding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  json.field("code", diagnostic.code);
  json.field("severity", diagnostic.severity == Severity::Error ? "error" : "warning");
  json.location(diagnostic.where);
  json.field("message", printable(diagnostic.message));
  json.field("hint", printable(diagnostic.hint));
  json.key("notes").objects(diagnostic.notes, [&](const Note& note) {
    json.location(note.where);
    json.field("message", printable(note.message));
  });
  json.field("kernel", finding.kernel);
  json.field("count", finding.count);
  json.field("stops_launch", finding.stops_launch);
  json.field("text", render(diagnostic));
}

std::string report_json(const Checker& checker) {
  return JsonWriter::object_text([&](JsonWriter& json) {
    json.field("version", 1);
    json.field("launches", checker.launches());
    json.key("findings").objects(checker.findings(), [&](const Finding& finding) { write_finding(json, finding); });
  });
}

}  // namespace ascsim::check
