#pragma once

#include <cstdint>
#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>

namespace ascsim {

/// A borrowed value that can be streamed. Messages are many, and this keeps the code of each one to a single call.
class Printable {
 public:
  template <class Value>
  Printable(const Value& value) : value_(reinterpret_cast<const void*>(&value)), print_(print<Value>) {}
  Printable(const char* text) : value_(text), print_(print_text) {}

  static std::string join(std::initializer_list<Printable> parts);

 private:
  template <class Value>
  static void print(std::ostream& out, const void* value) {
    out << *reinterpret_cast<Value*>(const_cast<void*>(value));
  }
  static void print_text(std::ostream& out, const void* text);

  const void* value_;
  void (*print_)(std::ostream&, const void*);
};

/// The parts, streamed one after another.
template <class... Parts>
[[gnu::noinline]] std::string cat(const Parts&... parts) {
  return Printable::join({parts...});
}

template <class Items>
std::string join(const Items& items, std::string_view separator = ", ", std::string_view last_separator = {}) {
  std::string text;
  size_t index = 0;
  for (const auto& item : items) {
    const bool is_last = ++index == std::size(items);
    if (index > 1) text += is_last && !last_separator.empty() ? last_separator : separator;
    text += cat(item);
  }
  return text;
}

/// "64 KiB" for a whole number of KiB, otherwise "100 bytes".
std::string format_bytes(int64_t bytes);

}  // namespace ascsim
