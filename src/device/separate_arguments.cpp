#include "device/separate_arguments.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/integer.h"
#include "device/device.h"

namespace ascsim {
namespace {

constexpr int64_t kHostPageBytes = 4096;
/// The least unused space on each side of a copy.
constexpr int64_t kLeastMargin = int64_t{1} << 20;
/// An argument up to this size may be a list of pointers.
constexpr int64_t kLargestPointerList = 64 * 1024;

/// Arguments that overlap, and the addresses that they cover.
struct ArgumentGroup {
  uintptr_t start, end;
  std::vector<GlobalBuffer*> members;
};

uintptr_t start_of(const GlobalBuffer* buffer) { return reinterpret_cast<uintptr_t>(buffer->data); }

/// In order of address.
std::vector<ArgumentGroup> group_overlapping(std::span<GlobalBuffer> arguments) {
  std::vector<GlobalBuffer*> sorted;
  for (GlobalBuffer& argument : arguments) {
    if (argument.bytes > 0) sorted.push_back(&argument);
  }
  std::ranges::sort(sorted, {}, start_of);
  std::vector<ArgumentGroup> groups;
  for (GlobalBuffer* argument : sorted) {
    const uintptr_t start = start_of(argument);
    if (groups.empty() || start >= groups.back().end) groups.push_back({start, start});
    groups.back().end = std::max(groups.back().end, start + argument->bytes);
    groups.back().members.push_back(argument);
  }
  return groups;
}

/// Whether an argument holds a pointer into the group. The kernel would follow that to the original.
bool is_pointed_to(const ArgumentGroup& group, std::span<const GlobalBuffer> arguments) {
  for (const GlobalBuffer& list : arguments) {
    if (list.bytes > kLargestPointerList) continue;
    uintptr_t word = 0;
    for (int64_t at = 0; at + int64_t{sizeof word} <= list.bytes; at += sizeof word) {
      std::memcpy(&word, list.data + at, sizeof word);
      if (word >= group.start && word < group.end) return true;
    }
  }
  return false;
}

}  // namespace

SeparateArguments::SeparateArguments(std::span<GlobalBuffer> arguments) {
  if (!Device::instance().is_checked()) return;
  const std::vector<ArgumentGroup> groups = group_overlapping(arguments);
  std::vector<const ArgumentGroup*> moving;
  for (size_t index = 0; index < groups.size(); ++index) {
    const ArgumentGroup& group = groups[index];
    const bool touches = (index > 0 && groups[index - 1].end == group.start) ||
                         (index + 1 < groups.size() && groups[index + 1].start == group.end);
    if (touches && !is_pointed_to(group, arguments)) moving.push_back(&group);
  }
  for (const ArgumentGroup* group : moving) {
    const auto bytes = static_cast<int64_t>(group->end - group->start);
    const int64_t margin = std::max(round_up(bytes, kHostPageBytes), kLeastMargin);
    // The copy keeps the original's alignment.
    std::byte* const copy = pages_.emplace_back(bytes + 2 * margin).data() + margin + group->start % kHostPageBytes;
    std::memcpy(copy, group->members[0]->data, bytes);
    for (GlobalBuffer* argument : group->members) {
      std::byte* const moved = copy + (start_of(argument) - group->start);
      if (argument->writable) writable_.push_back({argument->data, moved, argument->bytes});
      argument->original = std::exchange(argument->data, moved);
    }
  }
}

SeparateArguments::~SeparateArguments() {
  for (const auto& [original, copy, bytes] : writable_) std::memcpy(original, copy, bytes);
}

}  // namespace ascsim
