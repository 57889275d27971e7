#include "acl/pinned_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <list>

#include "acl/call.h"
#include "ascendc/crash.h"
#include "base/process_wide.h"
#include "machine/pages.h"

namespace ascsim::acl {
namespace {

/// A copy that the host has not waited for. A change to the source of an upload shows in its hash. The pages that a
/// download fills are made inaccessible, so the host's first use of them raises a signal.
struct PendingCopy {
  uintptr_t start, end;
  bool is_download;
  HostCall call;
  size_t hash = 0;
  uintptr_t guard_start = 0, guard_end = 0;

  size_t hash_now() const { return std::hash<std::string_view>{}({reinterpret_cast<const char*>(start), end - start}); }
  void protect(int access) const {
    if (guard_start < guard_end) mprotect(reinterpret_cast<void*>(guard_start), guard_end - guard_start, access);
  }
};

struct PinnedBlock {
  size_t bytes;
  std::unique_ptr<Pages> pages;
};

struct PinnedMemory {
  ForkSafeMutex mutex;
  std::map<uintptr_t, PinnedBlock, std::greater<>> blocks;
  std::list<PendingCopy> pending;  ///< Oldest first.
};

constexpr size_t kMostPendingCopies = 1024;

uintptr_t page_bytes() { return sysconf(_SC_PAGESIZE); }
uintptr_t whole_pages(uintptr_t bytes) { return (bytes + page_bytes() - 1) & -page_bytes(); }

/// The start and the end of the block that holds the address. The caller holds the lock.
std::optional<std::pair<uintptr_t, uintptr_t>> block_at(uintptr_t address) {
  const auto& blocks = process_wide<PinnedMemory>().blocks;
  const auto block = blocks.lower_bound(address);
  if (block == blocks.end() || address - block->first >= whole_pages(block->second.bytes)) return std::nullopt;
  return std::pair(block->first, block->first + block->second.bytes);
}

/// Stops watching the chosen copies, and gives them.
std::list<PendingCopy> take_copies(FunctionRef<bool(const PendingCopy&)> is_chosen) {
  auto& pinned = process_wide<PinnedMemory>();
  const std::scoped_lock lock(pinned.mutex);
  std::list<PendingCopy> taken;
  for (auto next = pinned.pending.begin(); next != pinned.pending.end();) {
    const auto copy = next++;
    if (!is_chosen(*copy)) continue;
    copy->protect(PROT_READ | PROT_WRITE);
    taken.splice(taken.end(), pinned.pending, copy);
  }
  return taken;
}

/// `use` is such as "aclrtFreeHost frees".
void report_early_use(const PendingCopy& copy, const std::string& use, SourceLocation where) {
  Diagnostic race{
      where,
      "stream-race",
      cat(use, " host memory that ", copy.call.name, " may still be ", copy.is_download ? "writing" : "reading"),
      "wait for the copy first, with aclrtSynchronizeStream or an event",
      {{copy.call.line(), cat("this copy of ", copy.end - copy.start, " bytes is not waited for")}}};
  Device::instance().remark(race);
}

void report_if_refilled(const PendingCopy& copy) {
  if (copy.is_download || copy.hash == copy.hash_now()) return;
  Device::instance().remark({copy.call.line(), "stream-race",
                             cat("the host changes the source of this ", copy.call.name, " of ", copy.end - copy.start,
                                 " bytes before it waits for the copy, so the device may get the new values"),
                             "wait with aclrtSynchronizeStream or an event before the buffer is filled again"});
}

/// The signal comes from the user's own access to the buffer, so no lock of the allocator or of ours is held.
bool on_guarded_page(const void* pointer) {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const auto is_hit = [&](const PendingCopy& copy) { return address >= copy.guard_start && address < copy.guard_end; };
  for (const PendingCopy& copy : take_copies(is_hit)) report_early_use(copy, "the program uses", callers_line());
  return is_pinned(pointer);  // Another thread may have lifted the guard first.
}

}  // namespace

void* allocate_pinned(size_t bytes) {
  if (bytes > SIZE_MAX / 2) return nullptr;
  bytes = std::max<size_t>(bytes, 1);
  PinnedBlock block{bytes, nullptr};
  try {
    block.pages = std::make_unique<Pages>(bytes);
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
  void* const start = block.pages->data();
  auto& pinned = process_wide<PinnedMemory>();
  const std::scoped_lock lock(pinned.mutex);
  pinned.blocks.emplace(reinterpret_cast<uintptr_t>(start), std::move(block));
  return start;
}

bool free_pinned(void* start, const HostCall& call) {
  auto& pinned = process_wide<PinnedMemory>();
  std::unique_lock lock(pinned.mutex);
  const auto block = pinned.blocks.extract(reinterpret_cast<uintptr_t>(start));
  lock.unlock();
  if (block.empty()) return false;
  const auto is_inside = [&](const PendingCopy& copy) { return copy.start - block.key() < block.mapped().bytes; };
  for (const PendingCopy& copy : take_copies(is_inside)) report_early_use(copy, cat(call.name, " frees"), call.line());
  return true;
}

bool is_pinned(const void* pointer) {
  const std::scoped_lock lock(process_wide<PinnedMemory>().mutex);
  return block_at(reinterpret_cast<uintptr_t>(pointer)).has_value();
}

void begin_pinned_access(const HostBytes& bytes, const HostCall& call) {
  const auto start = reinterpret_cast<uintptr_t>(bytes.start), end = start + bytes.extent;
  const auto overlaps = [&](const PendingCopy& copy) {
    const bool is_repeat =
        copy.start == start && copy.end == end && call.submission.after.covers(copy.call.submission.ticket);
    return copy.start < end && start < std::max(copy.end, copy.guard_end) &&
           (bytes.is_written || copy.is_download || is_repeat);
  };
  for (const PendingCopy& copy : take_copies(overlaps)) {
    if (bytes.has_gaps || call.submission.after.covers(copy.call.submission.ticket)) {
      report_if_refilled(copy);
    } else {
      report_early_use(copy, cat(call.name, bytes.is_written ? " writes" : " reads"), call.line());
    }
  }
}

void watch_pinned_copy(const HostBytes& bytes, const HostCall& call) {
  if (bytes.has_gaps || !Device::instance().is_checked()) return;
  if (bytes.is_written) ascendc::catch_guarded_pages(on_guarded_page);
  const auto start = reinterpret_cast<uintptr_t>(bytes.start);
  PendingCopy copy{start, start + bytes.extent, bytes.is_written, call};
  if (!copy.is_download) copy.hash = copy.hash_now();
  auto& pinned = process_wide<PinnedMemory>();
  const std::scoped_lock lock(pinned.mutex);
  const auto block = block_at(start);
  if (!block || copy.end > block->second) return;
  if (copy.is_download) {
    // A page that also holds other bytes of the block stays open, as the host may use those.
    copy.guard_start = whole_pages(start);
    copy.guard_end = copy.end == block->second ? whole_pages(copy.end) : copy.end & -page_bytes();
    copy.protect(PROT_NONE);
  }
  if (pinned.pending.size() == kMostPendingCopies) {
    pinned.pending.front().protect(PROT_READ | PROT_WRITE);
    pinned.pending.pop_front();
  }
  pinned.pending.push_back(std::move(copy));
}

void finish_pinned_copies(const StreamClock& done) {
  const auto is_done = [&](const PendingCopy& copy) { return done.covers(copy.call.submission.ticket); };
  for (const PendingCopy& copy : take_copies(is_done)) report_if_refilled(copy);
}

}  // namespace ascsim::acl
