#pragma once

#include <type_traits>

#include "ascendc/here.h"
#include "isa/operand.h"

/// Variables that a kernel declares in a local memory, such as `__ubuf__ float x[64]`, and pointers into them.
///
/// The vendor's compiler lays these out before the launch. Here a declaration gets its bytes when a core first comes to
/// it, and all the cores of the block then use that offset. Arrays fill a memory from its start. Once a `TPipe` or an
/// `extern` array has taken the bytes that follow, later arrays fill it from its end.
namespace ascsim::ascendc {

struct ArrayDeclaration {
  Memory memory;
  const char* function;  ///< With its template arguments.
  const char* name;
  int64_t alignment;
};

void* place_array(const ArrayDeclaration& declaration, int64_t bytes, Here here);

/// The build turns each such declaration into a reference to this.
template <class T>
T& local_array(const ArrayDeclaration& declaration, Here here = {}) {
  static_assert(std::is_trivially_destructible_v<T>, "a variable in a local memory is never destroyed");
  return *static_cast<T*>(place_array(declaration, sizeof(T), here));
}

struct FreeBytes {
  int64_t start, end;
};

/// What the arrays leave to the kernel's other allocators.
FreeBytes bytes_beside_arrays(Memory memory);
void* start_of_extern_arrays(Memory memory);

template <class T>
T& extern_array(Memory memory) {
  return *static_cast<T*>(start_of_extern_arrays(memory));
}

/// The address at that offset, with the bounds of its array if it is in one.
isa::Address with_array_bounds(Memory memory, int64_t offset);
/// The same for a pointer. A small number is an offset, as on the chip.
isa::Address pointed_in(Memory memory, const volatile void* pointer);

/// `get_imm`: a number that works as a pointer to that byte of any local memory.
uint64_t pointer_to_offset(uint64_t offset, Here here);

}  // namespace ascsim::ascendc
