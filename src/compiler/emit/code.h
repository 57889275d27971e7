#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

/// C++ as text. Whatever comes from the user's source passes through this file, and so stays text.
namespace ascsim::emit {

/// Lines, indented and wrapped.
class Code {
 public:
  void line(std::string_view text);
  /// The user's own Ascend C, as it is.
  void paste(std::string_view lines) { (text_ += lines) += '\n'; }
  void comment(std::string_view text);
  /// One empty line, unless a block has only just opened.
  void separate();
  void open(std::string_view head);
  /// Closes a block, and with `next` opens another on the same line.
  void close(std::string_view next = {});
  void append(const Code& other);

  const std::string& text() const { return text_; }
  /// Whether the word occurs outside comments.
  bool mentions(std::string_view word) const;

 private:
  std::string text_;
  int depth_ = 0;
};

/// Hands out identifiers that are no keyword, macro or name of the vendor's, and hide no other.
class Names {
 public:
  std::string claim(std::string_view wish);
  /// The same, but a name in capitals stays so unless it may be a macro.
  std::string claim_constant(std::string_view wish);
  /// `forget_since(mark())` frees the names that were claimed in between.
  size_t mark() const { return order_.size(); }
  void forget_since(size_t mark);

 private:
  std::set<std::string> taken_;
  std::vector<std::string> order_;
};

/// The nearest name that a function with C linkage can have.
std::string entry_name(std::string_view wish);

/// The text as part of a format string for `printf`, without the quotes.
std::string format_literal(std::string_view text);

std::string lower_case(std::string_view text);

}  // namespace ascsim::emit
