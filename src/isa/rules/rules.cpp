#include "isa/rules/rules.h"

#include <vector>

#include "isa/rules/copy.h"

namespace ascsim::isa {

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
  refuse("misaligned-local", cat("use an offset that is a multiple of ", alignment, " bytes"), operand,
         " starts at byte ", address.offset, " of ", address.memory, ", which is ", address.offset % alignment,
         " past a ", alignment, "-byte boundary");
}

void refuse_memory(const char* operand, Memory memory, EnumSet<Memory> allowed) {
  std::vector<Memory> choices;
  for (int i = 0; i < kMemoryCount; ++i) {
    if (allowed.contains(static_cast<Memory>(i))) choices.push_back(static_cast<Memory>(i));
  }
  refuse("unsupported", cat("place it in ", join(choices, ", ", " or ")), operand, " cannot be in ", memory);
}

void refuse_dtype(Dtype dtype, Arch arch, DtypeSet here, DtypeSet elsewhere) {
  std::vector<std::string> ways;
  if (!here.empty()) ways.push_back(cat("use ", here));
  if (elsewhere.contains(dtype)) ways.emplace_back(hint_to_use(other(arch)));
  refuse("unsupported", join(ways, "; or "), generation(arch).name, " has no such call for ", dtype);
}

void refuse_arch(std::string_view what, Arch arch) {
  refuse("unsupported", hint_to_use(other(arch)), generation(arch).name, " does not have ", what);
}

void refuse_path(Memory from, Memory to, Arch arch) {
  if (!path(from, to).chips.empty()) refuse_arch(cat("a path from ", from, " to ", to), arch);
  refuse("unsupported", "go through UB", "no chip has a path from ", from, " to ", to);
}

}  // namespace ascsim::isa
