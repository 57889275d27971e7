#pragma once

#include <concepts>
#include <initializer_list>
#include <string_view>

#include "base/codes.h"
#include "isa/operand.h"
#include "platform/capability.h"

/// How a rule says that an instruction cannot run. Each of these functions throws a `Refusal`.
namespace ascsim::isa {

/// A word or a number of a message.
struct TextPart {
  enum class Kind : uint8_t { Text, Number, Letter, Dtype, Memory, Pipe, CoreKind };

  constexpr TextPart(const char* words) : text(words) {}
  constexpr TextPart(std::string_view words) : text(words) {}
  template <class Text>
    requires requires(const Text& words) { words.c_str(); }
  constexpr TextPart(const Text& words) : text(words) {}
  constexpr TextPart(std::integral auto value) : kind(Kind::Number), number(static_cast<int64_t>(value)) {}
  constexpr TextPart(char letter) : kind(Kind::Letter), number(letter) {}
  constexpr TextPart(Dtype dtype) : kind(Kind::Dtype), number(static_cast<int64_t>(dtype)) {}
  constexpr TextPart(Memory memory) : kind(Kind::Memory), number(static_cast<int64_t>(memory)) {}
  constexpr TextPart(Pipe pipe) : kind(Kind::Pipe), number(static_cast<int64_t>(pipe)) {}
  constexpr TextPart(CoreKind core) : kind(Kind::CoreKind), number(static_cast<int64_t>(core)) {}

  Kind kind = Kind::Text;
  std::string_view text;
  int64_t number = 0;
};
using TextParts = std::initializer_list<TextPart>;

[[noreturn, gnu::cold]] void throw_refusal(Code code, TextParts hint, TextParts message);

/// The parts are passed by value, so that the caller's numbers can stay in registers.
// NOLINTBEGIN(performance-unnecessary-value-param)
[[noreturn, gnu::cold, gnu::noinline]] void refuse(Code code, TextParts hint, auto... message) {
  throw_refusal(code, hint, {message...});
}
[[noreturn, gnu::cold, gnu::noinline]] void refuse(Code code, std::string_view hint, auto... message) {
  throw_refusal(code, {hint}, {message...});
}
// NOLINTEND(performance-unnecessary-value-param)

[[noreturn, gnu::cold]] void refuse_range(const char* field, int64_t value, int64_t lowest, int64_t highest);
[[noreturn, gnu::cold]] void refuse_alignment(const char* operand, const Address& address, int64_t alignment);
[[noreturn, gnu::cold]] void refuse_memory(const char* operand, Memory memory, EnumSet<Memory> allowed);
[[noreturn, gnu::cold]] void refuse_dtype(Dtype dtype, Arch arch, ByArch<DtypeSet> allowed);
/// For something that only the generations in `others` have.
[[noreturn, gnu::cold]] void refuse_missing(TextParts what, Arch arch, EnumSet<Arch> others);
[[noreturn, gnu::cold]] void refuse_capability(const Capability& capability, Arch arch);

}  // namespace ascsim::isa
