#include "ascendc/simt/memory.h"

#include <algorithm>
#include <cstring>

#include "ascendc/kernel_state.h"
#include "ascendc/simt/limits.h"
#include "base/text.h"
#include "machine/region.h"

namespace ascsim::ascendc::simt {
namespace {

uint64_t first_bytes(const volatile void* address, size_t bytes) {
  uint64_t value = 0;
  const auto* from = const_cast<const void*>(address);
  bytes == 4 ? std::memcpy(&value, from, 4) : std::memcpy(&value, from, std::min(bytes, sizeof value));
  return value;
}

}  // namespace

void ThreadMemory::begin(KernelState& state, const std::byte* ub) {
  state_ = &state;
  ub_ = reinterpret_cast<uintptr_t>(ub);
  places_.clear();
  observers_.clear();
  sites_.clear();
  batch_.clear();
  stored_at_ = nullptr;
}

const ThreadMemory::Place* ThreadMemory::add_place(const volatile void* address, size_t bytes, bool is_write,
                                                   FunctionRef<SourceLocation()> where) {
  // A list of tensors could make the search long.
  constexpr size_t kMostPlaces = 16;
  if (places_.size() == kMostPlaces) places_.clear();
  Core& core = state_->core;
  if (HostRange{ub_, static_cast<uintptr_t>(core.launch().chip->addressable(Memory::UB))}.contains(address))
    return &places_.emplace_back(place_in_ub(address, bytes, is_write, where));

  const Located found = core.locate(const_cast<const void*>(address));
  const isa::Access access{is_write ? isa::Role::Write : isa::Role::Read, found.address,
                           static_cast<int64_t>(std::min<size_t>(bytes, INT64_MAX / 2))};
  if (!found.is_inside || !core.can_reach(access)) return nullptr;
  core.region().reach(access.role, access.start, access.bytes, {kThreadAccess});
  const GlobalBuffer& buffer = core.launch().buffers[found.address.buffer];
  const auto start = reinterpret_cast<uintptr_t>(buffer.data);
  return &places_.emplace_back(
      Place{{start, static_cast<uintptr_t>(buffer.bytes)}, start, found.address.buffer, is_write});
}

/// The rest of UB is the threads' cache of GM. Arrays get their bytes as the kernel comes to them, so the parts grow.
ThreadMemory::Place ThreadMemory::place_in_ub(const volatile void* address, size_t bytes, bool is_write,
                                              FunctionRef<SourceLocation()> where) const {
  const Core& core = state_->core;
  const Chip& chip = *core.launch().chip;
  const BlockState::Arrays& arrays = block_state().arrays[static_cast<int>(Memory::UB)];
  const int64_t most = chip.addressable(Memory::UB) - kLeastDataCacheBytes;
  const bool is_whole_kernel = state_->thread_launch != nullptr;
  const int64_t front = is_whole_kernel ? arrays.front_bytes + state_->thread_launch->dynamic_ub_bytes : most;
  if (is_whole_kernel) {
    if (const std::optional<std::string> problem = refuse_shared_memory(chip, front + arrays.back_bytes))
      throw DeviceError({where(), "local-overflow", *problem, "use smaller __ubuf__ arrays"});
  }
  const int64_t back = chip.capacity(Memory::UB) - arrays.back_bytes;
  for (const auto& [start, length] : {std::pair(int64_t{0}, front), std::pair(back, arrays.back_bytes)}) {
    const Place place{{ub_ + start, static_cast<uintptr_t>(length)}, ub_, -1, true};
    if (place.range.contains(address, bytes)) return place;
  }
  throw DeviceError({where(), "buffer-overrun",
                     cat("a thread ", is_write ? "writes " : "reads ", bytes, " bytes at byte ",
                         reinterpret_cast<uintptr_t>(address) - ub_,
                         " of UB, but the threads' cache of GM starts at byte ", front, core.place()),
                     "check the index; the third value in <<<...>>> gives the bytes of an `extern __ubuf__` array"});
}

void ThreadMemory::record(const Place& place, const volatile void* address, size_t bytes, isa::Role role,
                          ThreadAccess::Order order, int thread, const void* code,
                          FunctionRef<SourceLocation()> where) {
  constexpr size_t kBatch = 256;
  const bool writes = role != isa::Role::Read;
  // The copy of a struct may announce its store before its load, so a load does not show that the store has been made.
  if (writes) fetch_stored_value();
  if (batch_.size() >= (writes ? kBatch : 2 * kBatch)) flush();
  if (writes) std::tie(stored_at_, stored_index_) = std::pair(address, batch_.size());
  batch_.push_back({.offset = static_cast<int64_t>(reinterpret_cast<uintptr_t>(address) - place.origin),
                    .buffer = place.buffer,
                    .bytes = static_cast<int32_t>(std::min<size_t>(bytes, INT32_MAX)),
                    .site = site_of(2 * reinterpret_cast<uintptr_t>(code) + (writes ? 1 : 0), where),
                    .thread = static_cast<uint16_t>(thread),
                    .role = role,
                    .order = order,
                    .value = writes ? 0 : first_bytes(address, bytes)});
}

uint32_t ThreadMemory::site_of(uintptr_t key, FunctionRef<SourceLocation()> where) {
  uint32_t& hint = site_hints_[key % (std::size(site_hints_) - 3)];
  if (hint < sites_.size() && sites_[hint].key == key) return hint;
  hint = static_cast<uint32_t>(std::ranges::find(sites_, key, &Site::key) - sites_.begin());
  if (hint == sites_.size()) sites_.push_back({key, state_->core.user_line(where())});
  return hint;
}

void ThreadMemory::fetch_stored_value() {
  if (stored_at_ == nullptr) return;
  ThreadAccess& store = batch_[stored_index_];
  store.value = first_bytes(std::exchange(stored_at_, nullptr), store.bytes);
}

void ThreadMemory::flush() {
  fetch_stored_value();
  if (batch_.empty()) return;
  for (ThreadObserver* observer : observers_) observer->accessed(batch_);
  batch_.clear();
}

void ThreadMemory::notify(FunctionRef<void(ThreadObserver&)> call) {
  flush();
  for (ThreadObserver* observer : observers_) call(*observer);
}

}  // namespace ascsim::ascendc::simt
