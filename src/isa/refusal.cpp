#include "isa/refusal.h"

#include <vector>

#include "base/text.h"
#include "isa/instruction.h"

namespace ascsim::isa {
namespace {

std::string spell(const TextPart& part) {
  switch (part.kind) {
    case TextPart::Kind::Text:
      break;
    case TextPart::Kind::Number:
      return std::to_string(part.number);
    case TextPart::Kind::Letter:
      return {static_cast<char>(part.number)};
    case TextPart::Kind::Dtype:
      return cat(static_cast<Dtype>(part.number));
    case TextPart::Kind::Memory:
      return cat(static_cast<Memory>(part.number));
    case TextPart::Kind::Pipe:
      return cat(static_cast<Pipe>(part.number));
    case TextPart::Kind::CoreKind:
      return cat(static_cast<CoreKind>(part.number));
  }
  return std::string(part.text);
}

std::string spell(TextParts parts) {
  std::string text;
  for (const TextPart& part : parts) text += spell(part);
  return text;
}

}  // namespace

void throw_refusal(Code code, TextParts hint, TextParts message) { throw Refusal{code, spell(message), spell(hint)}; }

void refuse_range(const char* field, int64_t value, int64_t lowest, int64_t highest) {
  refuse("field-overflow", value > highest ? "split the work over several calls" : "check how the value is computed",
         field, " is ", value, ", but the field holds ", lowest, " to ", highest);
}

void refuse_alignment(const char* operand, const Address& address, int64_t alignment) {
  if (address.offset < kUnallocated / 2 && address.offset >= 2 * kUnallocated) {
    refuse("queue-misuse", "get it from a queue, a TBuf or an allocator first", operand, " is a tensor with no memory");
  }
  if (address.offset < 0) {
    refuse("buffer-overrun", "check how the offset is computed", operand, " starts at byte ", address.offset,
           ", before the start of ", address.memory);
  }
  refuse("misaligned-local", {"use an offset that is a multiple of ", alignment, " bytes"}, operand, " starts at byte ",
         address.offset, " of ", address.memory, ", which is ", address.offset % alignment, " past a ", alignment,
         "-byte boundary");
}

void refuse_memory(const char* operand, Memory memory, EnumSet<Memory> allowed) {
  std::vector<Memory> choices;
  for (int i = 0; i < kMemoryCount; ++i) {
    if (allowed.contains(static_cast<Memory>(i))) choices.push_back(static_cast<Memory>(i));
  }
  refuse("unsupported", cat("place it in ", join(choices, ", ", " or ")), operand, " cannot be in ", memory);
}

void refuse_dtype(Dtype dtype, Arch arch, ByArch<DtypeSet> allowed) {
  std::vector<std::string> ways;
  if (!allowed[arch].empty()) ways.push_back(cat("use ", allowed[arch]));
  for (const Arch other : kArchs) {
    if (allowed[other].contains(dtype)) ways.emplace_back(hint_to_use(other));
  }
  refuse("unsupported", join(ways, "; or "), generation(arch).name, " has no such call for ", dtype);
}

void refuse_missing(TextParts what, Arch arch, EnumSet<Arch> others) {
  refuse("unsupported", hint_to_use(others), generation(arch).name, " does not have ", spell(what));
}

void refuse_capability(const Capability& capability, Arch arch) {
  refuse_missing({capability.name}, arch, capability.generations);
}

}  // namespace ascsim::isa
