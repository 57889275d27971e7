#include "base/text.h"
#include "isa/instruction.h"

namespace ascsim::isa {
namespace {

template <class Enum, size_t Count>
std::string_view pick(const std::string_view (&words)[Count], Enum member) {
  return words[static_cast<size_t>(member)];
}

/// The visitor of `describe` that writes the text form.
class Printer {
 public:
  Printer(std::string_view mnemonic, FunctionRef<std::string(const Field&)> spell) : text_(mnemonic), spell_(spell) {}

  /// Ranges differ between the generations, but the text does not.
  static constexpr Arch arch = kArchs[0];

  void number(const char* name, const Field& value, int64_t /*lowest*/, int64_t /*highest*/) { bits(name, value); }
  void option(const char* name, const Field& value, int64_t /*lowest*/, int64_t /*highest*/, int64_t usual = 0) {
    const std::string spelled = spell_(value);
    if (!spelled.empty() || value != usual) add(name, spelled.empty() ? std::to_string(value) : spelled);
  }
  void address(const char* name, const Address& address, EnumSet<Memory> /*allowed*/, int64_t /*alignment*/ = 0) {
    const std::string which = address.memory == Memory::GM ? std::to_string(address.buffer)
                              : address.sub_block != 0     ? std::to_string(address.sub_block)
                                                           : "";
    add(name, cat(address.memory, which, '+', spelled(address.offset)));
  }
  void bits(const char* name, const Bits& value) { add(name, spelled(value)); }
  void flag(const char* name, bool is_set) {
    if (is_set) text_.append(" ").append(name);
  }
  void word(const char* name, const auto& value) { add(name, cat(value)); }
  void word(const char* name, Rounding rounding) { add(name, info(rounding).name); }
  void word(const char* name, CompareOp op) { add(name, info(op).name); }
  void word(const char* name, ReduceOp op) { add(name, info(op).name); }
  void within(const char* name) { operand_ = name; }

  const std::string& text() const { return text_; }

 private:
  std::string spelled(const Field& value) const {
    const std::string text = spell_(value);
    return text.empty() ? std::to_string(value) : text;
  }
  void add(const char* name, std::string_view value) {
    text_.append(" ").append(operand_).append(operand_.empty() ? "" : ".").append(name).append("=").append(value);
  }

  std::string text_;
  std::string_view operand_;
  FunctionRef<std::string(const Field&)> spell_;
};

}  // namespace

std::ostream& operator<<(std::ostream& out, CoreKind kind) { return out << pick({"cube", "vector"}, kind); }

std::ostream& operator<<(std::ostream& out, Pipe pipe) {
  return out << pick({"S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX", "ALL"}, pipe);
}

std::string to_string(const Instruction& instruction, FunctionRef<std::string(const Field&)> spell) {
  return instruction.visit([&](const auto& i) {
    Printer printer(names(i).mnemonic, spell);
    describe(i, printer);
    return printer.text();
  });
}

std::string to_string(const Instruction& instruction) {
  return to_string(instruction, [](const Field&) { return std::string(); });
}

}  // namespace ascsim::isa
