#pragma once

#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "base/source_location.h"

namespace ascsim {

/// Writes JSON from left to right, on one line.
class JsonWriter {
 public:
  /// The text of an object, whose members that function writes.
  static std::string object_text(FunctionRef<void(JsonWriter&)> members);

  /// A byte that is not UTF-8 becomes a lone surrogate, from which Python recovers a path's bytes.
  void value(std::string_view text);
  void value(std::same_as<bool> auto truth) { literal(truth ? "true" : "false"); }
  template <class Number>
    requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
  void value(Number number) {
    char digits[32];
    literal({digits, std::to_chars(digits, std::end(digits), number).ptr});
  }

  JsonWriter& key(std::string_view name);
  void field(std::string_view name, const auto& content) { key(name).value(content); }
  /// The fields "file" and "line".
  void location(SourceLocation where);

  void object(FunctionRef<void()> members) { nest("{", members, '}'); }
  void array(FunctionRef<void()> items) { nest("[", items, ']'); }
  void row(const auto&... items) {
    array([&] { (value(items), ...); });
  }
  /// An array with an object for each item.
  void objects(const auto& items, const auto& members) {
    array([&] {
      for (const auto& item : items) object([&] { members(item); });
    });
  }

 private:
  void literal(std::string_view text);
  void nest(std::string_view open, FunctionRef<void()> inside, char close);

  std::string text_;
};

}  // namespace ascsim
