#include "ascendc/local_arrays.h"

#include <algorithm>
#include <cstring>

#include "ascendc/kernel_state.h"
#include "base/text.h"
#include "machine/ai_core.h"

namespace ascsim::ascendc {
namespace {

BlockState::Arrays& arrays_in(Memory memory) { return block_state().arrays[static_cast<int>(memory)]; }

/// Each image has its own copy of a literal.
bool is_same_text(const char* a, const char* b) { return a == b || std::strcmp(a, b) == 0; }

void* host_pointer(Memory memory, int64_t offset) { return reinterpret_cast<void*>(host_address({offset, memory})); }

isa::Address bounds_of(Memory memory, const BlockState::Array& array) {
  return cut_view({array.start, memory}, array.bytes);
}

[[noreturn]] void refuse_array(const ArrayDeclaration& declaration, int64_t bytes, Here here) {
  const Memory memory = declaration.memory;
  const KernelState& state = kernel_state();
  Diagnostic overflow{here, "local-overflow",
                      cat('`', declaration.name, "` needs ", format_bytes(bytes), " of ", memory, ", which holds ",
                          format_bytes(allocatable_bytes(memory)), " on ", state.core.launch().chip->name),
                      "use smaller arrays, or fewer; each keeps its bytes until the kernel ends"};
  for (const BlockState::Array& array : arrays_in(memory).placed) {
    overflow.notes.push_back({array.where, cat('`', array.name, "` takes ", format_bytes(array.bytes))});
  }
  note_allocations(overflow, state, memory);
  throw DeviceError(overflow);
}

}  // namespace

BlockState& block_state() {
  std::shared_ptr<void>& state = kernel_state().core.ai_core().language_state;
  if (state == nullptr) state = std::make_shared<BlockState>();
  return *static_cast<BlockState*>(state.get());
}

void* place_array(const ArrayDeclaration& declaration, int64_t bytes, Here here) {
  const Memory memory = declaration.memory;
  BlockState::Arrays& arrays = arrays_in(memory);
  for (const BlockState::Array& array : arrays.placed) {
    if (array.where.line == here.line && array.bytes == bytes && is_same_text(array.name, declaration.name) &&
        is_same_text(array.function, declaration.function)) {
      return host_pointer(memory, array.start);
    }
  }
  // The address of a vector of scales counts units of 128 bytes.
  const int64_t alignment = std::max(declaration.alignment, memory == Memory::FB ? 128 : info(memory).alignment);
  int64_t start = round_up(arrays.front_bytes, alignment);
  if (arrays.is_front_closed) {
    start = (capacity(memory) - arrays.back_bytes - bytes) & -alignment;
    const int64_t taken = std::max(arrays.front_bytes, kernel_state().tops[static_cast<int>(memory)]);
    if (start < taken) refuse_array(declaration, bytes, here);
    arrays.back_bytes = capacity(memory) - start;
  } else {
    if (bytes > allocatable_bytes(memory) - start) refuse_array(declaration, bytes, here);
    arrays.front_bytes = round_up(start + bytes, info(memory).alignment);
  }
  arrays.placed.push_back({declaration.function, declaration.name, here, start, bytes});
  bounds_of(memory, arrays.placed.back());  // The checker then knows it as a neighbour.
  return host_pointer(memory, start);
}

FreeBytes bytes_beside_arrays(Memory memory) {
  BlockState::Arrays& arrays = arrays_in(memory);
  arrays.is_front_closed = true;
  return {arrays.front_bytes,
          arrays.back_bytes == 0 ? allocatable_bytes(memory) : capacity(memory) - arrays.back_bytes};
}

void* start_of_extern_arrays(Memory memory) { return host_pointer(memory, bytes_beside_arrays(memory).start); }

isa::Address with_array_bounds(Memory memory, int64_t offset) {
  for (const BlockState::Array& array : arrays_in(memory).placed) {
    if (offset >= array.start && offset < array.start + array.bytes)
      return bounds_of(memory, array) + (offset - array.start);
  }
  return {offset, memory};
}

isa::Address pointed_in(Memory memory, const volatile void* pointer) {
  const auto number = reinterpret_cast<uintptr_t>(pointer);
  // A pointer may be a little outside its memory. One from `pointer_to_offset` is in UB, whichever memory it means.
  constexpr uint64_t kMargin = 4096;
  const auto reach = static_cast<uint64_t>(std::max(capacity(Memory::L1), allocatable_bytes(memory))) + 2 * kMargin;
  for (const Memory around : {memory, Memory::UB}) {
    const uint64_t offset = number - host_address({.memory = around});
    if (offset + kMargin < reach) return with_array_bounds(memory, static_cast<int64_t>(offset));
  }
  return {static_cast<int64_t>(number), memory};
}

uint64_t pointer_to_offset(uint64_t offset, Here here) {
  if (identity().is_cube) return offset;
  if (const auto& placed = arrays_in(Memory::UB).placed; !placed.empty()) {
    remark(here, false, "suspect-call", "an address from an offset may overlap the arrays that this kernel declares",
           "take all of a kernel's local memory in one way");
  }
  return host_address({static_cast<int64_t>(offset), Memory::UB});
}

}  // namespace ascsim::ascendc
