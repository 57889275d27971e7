#pragma once

#include <exception>
#include <optional>
#include <string>

#include "base/function_ref.h"
#include "base/one_of.h"
#include "isa/instruction_set.h"

/// Any instruction as one type, and its rules for code that does not know which one it has.
namespace ascsim::isa {

/// A type of its own keeps the long list out of the names of symbols.
struct Instruction : EveryInstruction<PlainOneOf> {
  using PlainOneOf::PlainOneOf;
};

/// Why an instruction cannot run. The core that issued it adds the call's name and the user's line.
struct Refusal : std::exception {
  Refusal(Code kind, std::string cause, std::string way_out)
      : code(kind.name()), message(std::move(cause)), hint(std::move(way_out)) {}

  std::string_view code;
  std::string message, hint;
};

Pipe pipe_of(const Instruction& instruction);

/// The kind of core that runs it; nothing if both do.
std::optional<CoreKind> core_of(const Instruction& instruction);

/// The Ascend C call that it stands for, such as "DataCopyPad".
std::string_view call_of(const Instruction& instruction);

/// Visits the bytes that the instruction reads and writes. Each access keeps its operand's `buffer`.
void for_each_access(const Instruction& instruction, Arch arch, FunctionRef<void(const Access&)> visit);

/// An access with `is_partial`, cut down to the range that these contents make it touch. It may be left empty.
Access narrow_access(const Instruction& instruction, Access partial, Contents contents);

/// Visits the flows of an instruction, in the order in which they take effect.
void for_each_flow(const Instruction& instruction, Arch arch, Contents contents, FunctionRef<void(const Flow&)> visit);

Sharing sharing_of(const Instruction& instruction);
std::optional<Arithmetic> arithmetic_of(const Instruction& instruction);

/// One line, such as "mmad c=L0C+0 a=L0A+512 ... m=16". `spell` is given each `Field` and `Bits` member of
/// `instruction` itself, and returns the text that stands for it, or nothing to have the number shown.
std::string to_string(const Instruction& instruction, FunctionRef<std::string(const Field&)> spell);
std::string to_string(const Instruction& instruction);

}  // namespace ascsim::isa
