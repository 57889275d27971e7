#include "base/json.h"

#include <cstdio>

#include "base/unicode.h"

namespace ascsim {

std::string JsonWriter::object_text(FunctionRef<void(JsonWriter&)> members) {
  JsonWriter json;
  json.object([&] { members(json); });
  return std::move(json.text_);
}

void JsonWriter::value(std::string_view text) {
  literal("\"");
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (code < ' ' || code == '"' || code == '\\' || is_escaped_byte(code)) {
      char escape[12];
      std::snprintf(escape, sizeof escape, "\\u%04x", code);
      text_ += escape;
    } else {
      text_ += text.substr(0, bytes);
    }
    text.remove_prefix(bytes);
  }
  text_ += '"';
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  return *this;
}

void JsonWriter::location(SourceLocation where) {
  field("file", where.file);
  field("line", where.line);
}

void JsonWriter::literal(std::string_view text) {
  if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') text_ += ',';
  text_ += text;
}

void JsonWriter::nest(std::string_view open, FunctionRef<void()> inside, char close) {
  literal(open);
  inside();
  text_ += close;
}

}  // namespace ascsim
