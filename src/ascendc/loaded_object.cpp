#include "ascendc/loaded_object.h"

#include <link.h>

#include <algorithm>
#include <span>
#include <vector>

#include "base/fork_safety.h"
#include "base/function_ref.h"

namespace ascsim::ascendc {
namespace {

using SegmentHeader = ElfW(Phdr);
using SegmentVisitor = FunctionRef<bool(const dl_phdr_info&, const SegmentHeader&)>;

/// Stops when `visit` returns true.
void for_each_segment(SegmentVisitor visit) {
  const auto visit_object = [](dl_phdr_info* object, size_t /*size*/, void* visitor) {
    for (const SegmentHeader& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      if ((*static_cast<SegmentVisitor*>(visitor))(*object, segment)) return 1;
    }
    return 0;
  };
  block_forks();  // The loader holds a lock meanwhile, which it does not release in a child.
  dl_iterate_phdr(visit_object, &visit);
  allow_forks();
}

/// Constants that hold pointers, such as our tables, lie in a writable segment, and the loader then protects them.
void set_relocated_constants_apart(LoadedObject& found, const dl_phdr_info& object, const void* address) {
  for (const SegmentHeader& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    const HostRange constants{object.dlpi_addr + segment.p_vaddr, segment.p_memsz};
    if (segment.p_type != PT_GNU_RELRO || constants.start != found.segment.start) continue;
    const uintptr_t bytes = std::min(constants.bytes, found.segment.bytes);
    found.is_writable = !constants.contains(address);
    found.segment = found.is_writable ? HostRange{constants.start + bytes, found.segment.bytes - bytes}
                                      : HostRange{constants.start, bytes};
    return;
  }
}

}  // namespace

std::optional<LoadedObject> object_at(const void* address) {
  // The loader's list is behind a lock, and a kernel asks about the same few segments again and again.
  thread_local std::vector<LoadedObject> known;
  for (const LoadedObject& object : known) {
    if (object.segment.contains(address)) return object;
  }
  std::optional<LoadedObject> found;
  for_each_segment([&](const dl_phdr_info& object, const SegmentHeader& segment) {
    const HostRange range{object.dlpi_addr + segment.p_vaddr, segment.p_memsz};
    if (segment.p_type != PT_LOAD || !range.contains(address)) return false;
    found = {object.dlpi_name, object.dlpi_addr, (segment.p_flags & PF_W) != 0, range};
    set_relocated_constants_apart(*found, object, address);
    known.push_back(*found);
    return true;
  });
  return found;
}

std::optional<std::byte> initial_thread_local(const void* address) {
  struct Block {
    uintptr_t start, bytes;
    std::span<const std::byte> initial;  ///< The rest starts as zeros.
  };
  thread_local std::vector<Block> known;
  const auto at = reinterpret_cast<uintptr_t>(address);
  const auto look_up = [&]() -> std::optional<std::byte> {
    for (const Block& block : known) {
      const uintptr_t offset = at - block.start;
      if (offset < block.bytes) return offset < block.initial.size() ? block.initial[offset] : std::byte{};
    }
    return std::nullopt;
  };
  if (const std::optional<std::byte> found = look_up()) return found;
  for_each_segment([&](const dl_phdr_info& object, const SegmentHeader& segment) {
    const auto start = reinterpret_cast<uintptr_t>(object.dlpi_tls_data);
    if (segment.p_type != PT_TLS || start == 0 || at - start >= segment.p_memsz) return false;
    const auto* initial = reinterpret_cast<const std::byte*>(object.dlpi_addr + segment.p_vaddr);
    known.push_back({start, segment.p_memsz, {initial, segment.p_filesz}});
    return true;
  });
  return look_up();
}

}  // namespace ascsim::ascendc
