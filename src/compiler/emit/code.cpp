#include "compiler/emit/code.h"

#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "base/text.h"

namespace ascsim::emit {
namespace {

constexpr size_t kWidth = 120;

/// Keywords, macros in lower case or of one letter, and what the printed code or the vendor's compiler names.
constexpr std::string_view kReserved =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield"
    " compl concept const const_cast consteval constexpr constinit continue decltype default delete do double"
    " dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace"
    " new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template this thread_local"
    " throw true try typedef typeid typename typeof union unsigned using virtual void volatile while xor xor_eq"
    " I alloca ascendc_assert assert block_idx block_num errno g_coreType half i386 likely linux main math_errhandling"
    " offsetof sqrt stderr stdin stdout unix unlikely ";

constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word(char c) { return is_upper(c) || is_lower(c) || is_digit(c) || c == '_'; }
constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

std::string identifier(std::string_view wish) {
  std::string name;
  for (const char c : wish) {
    if (is_word(c) && c != '_') {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return name.empty() || is_digit(name[0]) ? 'v' + name : name;
}

bool is_reserved(const std::string& name) {
  const bool is_a_type = name.ends_with("_t") && (name.find("int") != std::string::npos || name.starts_with("bfloat") ||
                                                  name.starts_with("char") || name == "wchar_t");
  return is_a_type || kReserved.find(' ' + name + ' ') != std::string_view::npos;
}

/// Macros are in capitals.
bool may_be_macro(std::string_view name) { return name.size() > 1 && std::ranges::none_of(name, is_lower); }

/// Whether the C library or the vendor has a macro or an enumerator whose name starts as this one does.
bool starts_like_known_macro(std::string_view name) {
  constexpr std::string_view kStarts =
      "ACL ADJ_ ASC ASSERT BEGIN_TILING BIG_ENDIAN BUFSIZ BYTE_ORDER CFG_ CHAR_ CLOCK CLONE_ COPY_TILING CPU_ CSIGNAL "
      "DBL_ DEVICE_ DT_ DTYPE_ FD_ FILENAME_ FLT_ FOPEN_ FORMAT_ FP_ GET_ GM_ HUGE_VAL INFINITY INT8 INT16 INT32 INT64 "
      "INTMAX INTPTR INT_ K_MAX KERNEL_T LC_ LITTLE_ENDIAN LLONG_ LONG_ M_1_ M_2_ M_E M_L M_PI M_SQRT MATH_ERR "
      "MAXFLOAT "
      "MB_ MOD_ NAN NDEBUG NFDBITS NULL ORIG_ PDP_ PIPE_ PTHREAD_ PTRDIFF_ RAND_MAX REGISTER_ RENAME_ SCHED_ SEEK_ "
      "SHRT_ "
      "SIG_ SIZE_MAX SIZE_WIDTH SNAN STA_ TILING_ TIMER_ TIME_UTC TMP_MAX UINT WCHAR_ WCONT WEOF WEXIT WINT_ WNO WSTOP "
      "WUNT ";
  for (size_t at = 0, end = 0; (end = kStarts.find(' ', at)) != std::string_view::npos; at = end + 1) {
    if (name.starts_with(kStarts.substr(at, end - at))) return true;
  }
  // The error numbers, and a few more.
  return name.starts_with('E') && !name.starts_with("EPS") && !name.starts_with("EXPERT") && !name.starts_with("ELEM");
}

bool is_in_c_library(const std::string& name) {
  static void* const math = [] {
    Dl_info library{};
    dladdr(reinterpret_cast<void*>(&::erff), &library);
    return dlopen(library.dli_fname, RTLD_LAZY);
  }();
  return dlsym(math, name.c_str()) != nullptr;  // This searches the libraries that it depends on too.
}

/// Where a line that is too long should end: after the last of the outermost commas that fit. 0 if there is none.
size_t break_in(std::string_view text, size_t room) {
  size_t best = 0;
  int depth = 0, best_depth = 0;
  bool is_quoted = false, is_in_template = false;
  for (size_t i = 0; i + 1 < text.size() && (i < room || best == 0); ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') is_quoted = !is_quoted;
    if (c == '<' || c == '>') is_in_template = !is_quoted && c == '<' && i > 0 && is_word(text[i - 1]);
    if (is_quoted || is_in_template) continue;
    if (c == '(' || c == '{' || c == '[') ++depth;
    if (c == ')' || c == '}' || c == ']') --depth;
    if (c == ',' && text[i + 1] == ' ' && (best == 0 || depth <= best_depth)) best = i + 1, best_depth = depth;
  }
  return best;
}

}  // namespace

void Code::line(std::string_view text) {
  std::string indent(size_t{2} * depth_, ' ');
  const std::string continued = indent + "    ";
  while (indent.size() + text.size() > kWidth) {
    const size_t end = break_in(text, kWidth - std::min(indent.size(), kWidth));
    if (end == 0) break;
    text_ += cat(std::exchange(indent, continued), text.substr(0, end), '\n');
    text.remove_prefix(end + 1);
  }
  text_ += cat(indent, text, '\n');
}

void Code::comment(std::string_view text) {
  std::string safe;
  for (size_t i = 0; i < text.size(); ++i) {
    // U+2028 to U+202E and U+2066 to U+2069 break lines or reverse them on the screen.
    const std::string_view next = text.substr(i, 3);
    if ((next >= "\xe2\x80\xa8" && next <= "\xe2\x80\xae") || (next >= "\xe2\x81\xa6" && next <= "\xe2\x81\xa9")) {
      i += 2;
      continue;
    }
    if (text[i] == '?' && safe.ends_with('?')) safe += ' ';  // No trigraphs.
    safe += is_control(text[i]) ? ' ' : text[i];
  }
  safe.erase(safe.find_last_not_of(" \\") + 1);  // A last backslash would pull in the next line.
  text_ += cat(std::string(size_t{2} * depth_, ' '), safe.empty() ? "//" : "// ", safe, '\n');
}

void Code::separate() {
  if (!text_.empty() && !text_.ends_with("{\n") && !text_.ends_with("\n\n")) text_ += '\n';
}

void Code::open(std::string_view head) {
  line(cat(head, head.empty() ? "{" : " {"));
  ++depth_;
}

void Code::close(std::string_view next) {
  --depth_;
  next.empty() ? line("}") : open(cat("} ", next));
}

void Code::append(const Code& other) {
  std::istringstream lines(other.text_);
  for (std::string each; std::getline(lines, each);)
    text_ += cat(std::string(each.empty() ? 0 : size_t{2} * depth_, ' '), each, '\n');
}

bool Code::mentions(std::string_view word) const {
  for (size_t at = text_.find(word); at != std::string::npos; at = text_.find(word, at + 1)) {
    const size_t start = text_.find_first_not_of(' ', text_.rfind('\n', at) + 1);
    const bool is_whole = (at == 0 || !is_word(text_[at - 1])) && !is_word(text_[at + word.size()]);
    if (is_whole && text_.compare(start, 2, "//") != 0) return true;
  }
  return false;
}

std::string Names::claim(std::string_view wish) {
  std::string stem = identifier(wish);
  // The vendor's names start with a capital.
  if (stem.size() > 1 && is_upper(stem[0])) stem = lower_case(stem);
  std::string name = is_reserved(stem) ? stem + '_' : stem;
  for (int serial = 2; !taken_.insert(name).second; ++serial) name = cat(stem, '_', serial);
  return order_.emplace_back(name);
}

std::string Names::claim_constant(std::string_view wish) {
  const std::string name = identifier(wish);
  if (!may_be_macro(name) || starts_like_known_macro(name) || !taken_.insert(name).second) return claim(wish);
  return order_.emplace_back(name);
}

void Names::forget_since(size_t mark) {
  for (; order_.size() > mark; order_.pop_back()) taken_.erase(order_.back());
}

std::string entry_name(std::string_view wish) {
  const std::string name = identifier(wish);
  return is_reserved(name) || may_be_macro(name) || is_in_c_library(name) ? name + "_kernel" : name;
}

std::string format_literal(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\n') {
      escaped += "\\n";
    } else if (is_control(c) || byte > '\x7f') {
      escaped += cat('\\', byte >> 6, byte >> 3 & 7, byte & 7);
    } else {
      escaped += c == '%' ? "%" : c == '"' || c == '\\' || c == '?' ? "\\" : "";
      escaped += c;
    }
  }
  return escaped;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  return lowered;
}

}  // namespace ascsim::emit
