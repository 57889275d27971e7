#include "device/device.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/process_wide.h"
#include "base/text.h"
#include "platform/generations.h"

namespace ascsim {
namespace {

/// The observers of one `begin_isolation`.
struct Isolation {
  Device::Observers observers;
  Isolation* outer;
};

/// A plain pointer, since a launch may run after the thread's destructors, during exit.
thread_local Isolation* innermost_isolation = nullptr;

bool has_checker(const Device::Observers& observers) { return std::ranges::any_of(observers, &Observer::is_checker); }

}  // namespace

Device& Device::instance() {
  struct ProcessDevice final : Device {};
  return process_wide<ProcessDevice>();
}

const Chip& Device::chip() const {
  if (const Chip* chosen = chosen_chip_) return *chosen;
  if (const Chip* known = default_chip_) return *known;
  const char* name = std::getenv("ASCSIM_PLATFORM");
  return *(default_chip_ = &find_chip(name != nullptr && *name != '\0' ? name : usual_chip(default_generation_)));
}

void Device::set_default_generation(Arch arch) {
  default_generation_ = arch;
  default_chip_ = nullptr;
}

void Device::set_chip(const Chip& chip) { chosen_chip_ = &chip; }

Launch Device::prepare(Launch launch, const Observers& observers, Submission& submission) {
  if (launch.blocks < 1 || launch.blocks > kMaxBlocks) refuse_block_count(launch.where, cat(launch.blocks));
  if (launch.stream != kDefaultStream && launch.stream != kNoStream &&
      !with_streams([&](const Streams& streams) { return streams.has_stream(launch.stream); })) {
    refuse_launch({launch.where, "launch-invalid", "the launch names a stream that was never created, or is destroyed",
                   "pass a stream from aclrtCreateStream, or nullptr for the default one"});
  }
  launch.allocations = this;
  launch.observers = observers;
  if (!observers.empty() && launch.stream != kNoStream) launch.submission = &(submission = submit(launch.stream));
  if (allocation_count_ > 0 && !has_checker(observers)) ++unchecked_launches_;
  return launch;
}

std::vector<Diagnostic> Device::run_blocks(const Launch& launch, FunctionRef<void(const Block&)> body) {
  Submission submission;
  return ascsim::run_blocks(prepare(launch, observers(), submission), body);
}

std::vector<Diagnostic> Device::run_cores(const Launch& launch, FunctionRef<void(Core&)> body) {
  Submission submission;
  return ascsim::run_cores(prepare(launch, observers(), submission), body);
}

void Device::report_refusal(const Diagnostic& diagnostic) const {
  for (const auto& observer : observers()) observer->refusal(diagnostic);
}

void Device::refuse_launch(const Diagnostic& diagnostic) const {
  report_refusal(diagnostic);
  throw DeviceError(diagnostic);
}

void Device::refuse_block_count(const SourceLocation& where, std::string_view count) const {
  refuse_launch({where, "launch-invalid", cat("the block count is ", count, ", but must be from 1 to ", kMaxBlocks),
                 "skip the launch if there is no work, and loop inside the kernel if there is more"});
}

void* Device::allocate(size_t bytes, Padding padding) {
  std::unique_lock lock(mutex_);
  const Allocator::Handle allocation = allocator_.allocate(bytes, padding);
  allocation_count_ = allocator_.size();
  lock.unlock();
  if (allocation == nullptr) return nullptr;
  allocation->shadow_epoch = unchecked_launches_.load();
  for (const auto& observer : observers()) observer->allocated(allocation->buffer());
  return allocation->buffer().data;
}

bool Device::release(const void* start, const HostCall* call) {
  std::unique_lock lock(mutex_);
  const Allocator::Handle allocation = allocator_.release(start);
  allocation_count_ = allocator_.size();
  lock.unlock();
  if (allocation == nullptr) return false;
  if (call != nullptr && !allocation->is_torchs())
    report({*call, *allocation, HostAccess::Kind::Free, 0, allocation->buffer().bytes});
  for (const auto& observer : observers()) observer->released(allocation->buffer());
  return true;
}

void Device::renew(const void* start) {
  const Allocator::Handle allocation = find(start);
  if (allocation == nullptr) return;
  allocation->shadow().undefine_all();
  for (const auto& observer : observers()) {
    observer->released(allocation->buffer());
    observer->allocated(allocation->buffer());
  }
}

std::optional<AllocationIndex::Entry> Device::nearest_allocation(const void* pointer) const {
  const std::scoped_lock lock(mutex_);
  const Allocator::Handle allocation = allocator_.nearest(pointer);
  if (allocation == nullptr) return std::nullopt;
  const int64_t epoch = unchecked_launches_;
  if (allocation->shadow_epoch.exchange(epoch) != epoch) allocation->shadow().define_all();
  return Entry{allocation->buffer(), allocation};
}

Allocator::Handle Device::find(const void* pointer) const {
  std::optional<Entry> nearest = nearest_allocation(pointer);
  if (!nearest) return nullptr;
  const int64_t offset = nearest->owner->buffer().offset_of(pointer);
  return offset >= 0 && offset < nearest->buffer.bytes + nearest->buffer.padding ? std::move(nearest->owner) : nullptr;
}

std::optional<GlobalBuffer> Device::allocation_at(const void* pointer) const {
  const Allocator::Handle allocation = find(pointer);
  return allocation != nullptr ? std::optional(allocation->buffer()) : std::nullopt;
}

std::optional<GlobalBuffer> Device::freed_allocation_at(const void* pointer) const {
  const std::scoped_lock lock(mutex_);
  return allocator_.freed_at(pointer);
}

std::optional<GlobalBuffer> Device::argument(const void* pointer, std::string_view name) const {
  std::optional<GlobalBuffer> buffer = allocation_at(pointer);
  if (!buffer && pointer != nullptr) buffer = freed_allocation_at(pointer);
  if (buffer && !name.empty()) buffer->name = name;
  return buffer;
}

int64_t Device::bytes_in_use() const {
  const std::scoped_lock lock(mutex_);
  return allocator_.bytes_in_use();
}

void Device::copy(void* target, const void* source, Rows rows, const HostCall& call) const {
  for (size_t row = 0; row < rows.count; ++row) {
    std::memmove(static_cast<std::byte*>(target) + row * rows.target_pitch,
                 static_cast<const std::byte*>(source) + row * rows.source_pitch, rows.bytes);
  }
  using enum HostAccess::Kind;
  const auto side = [&](const Allocation& allocation, HostAccess::Kind kind, const void* start, size_t pitch) {
    return HostAccess{call,
                      allocation,
                      kind,
                      allocation.buffer().offset_of(start),
                      static_cast<int64_t>(rows.bytes),
                      static_cast<int64_t>(rows.count),
                      static_cast<int64_t>(pitch)};
  };
  const Allocator::Handle from = find(source), to = find(target);
  if (from != nullptr) report(side(*from, to != nullptr ? Copy : Read, source, rows.source_pitch));
  if (to == nullptr) return;
  const HostAccess write = side(*to, Write, target, rows.target_pitch);
  if (from == nullptr || !is_checked()) return report(write);
  for (int64_t row = 0; row < write.rows; ++row) {
    to->shadow().copy_from(from->shadow(),
                           from->buffer().offset_of(source) + row * static_cast<int64_t>(rows.source_pitch),
                           write.offset + row * write.pitch, write.row_bytes);
  }
  for (const auto& observer : observers()) observer->host_accessed(write);
}

void Device::fill(void* target, uint8_t value, size_t bytes, const HostCall& call) const {
  std::memset(target, value, bytes);
  if (const Allocator::Handle to = find(target))
    report({call, *to, HostAccess::Kind::Write, to->buffer().offset_of(target), static_cast<int64_t>(bytes)});
}

void Device::note_access(const void* start, size_t bytes, bool is_write, bool is_exact, StreamId stream) {
  const Allocator::Handle allocation = bytes > 0 ? find(start) : nullptr;
  if (allocation == nullptr) return;
  const HostCall call{.name = "a torch operator",
                      .submission = is_observed() ? submit(stream) : Submission(),
                      .find_script_line = find_script_line_};
  report({.call = call,
          .allocation = *allocation,
          .kind = is_write ? HostAccess::Kind::Write : HostAccess::Kind::Read,
          .offset = allocation->buffer().offset_of(start),
          .row_bytes = static_cast<int64_t>(bytes),
          .is_exact = is_exact});
}

void Device::report(const HostAccess& access) const {
  const Observers watching = observers();
  if (access.kind == HostAccess::Kind::Write) {
    GmShadow& shadow = access.allocation.shadow();
    // With no checker, the bits of a partial write are not worth their memory.
    if (!has_checker(watching)) shadow.define_all();
    for (int64_t row = 0, low = access.offset; row < access.rows; ++row, low += access.pitch)
      shadow.define(low, low + access.row_bytes);
  }
  for (const auto& observer : watching) observer->host_accessed(access);
}

Submission Device::submit(StreamId stream) {
  return with_streams([&](Streams& streams) { return streams.submit(stream); });
}

void Device::note_wait(const StreamClock& done) const {
  for (const auto& observer : observers()) observer->host_waited(done);
}

void Device::record_fault(KernelFault fault) {
  const std::scoped_lock lock(mutex_);
  if (!fault_) fault_ = std::move(fault);
}

std::optional<KernelFault> Device::pending_fault() const {
  const std::scoped_lock lock(mutex_);
  return fault_;
}

std::optional<KernelFault> Device::take_fault() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(fault_, std::nullopt);
}

void Device::attach(std::shared_ptr<Observer> observer) {
  if (innermost_isolation != nullptr) return innermost_isolation->observers.push_back(std::move(observer));
  const std::scoped_lock lock(mutex_);
  observers_.push_back(std::move(observer));
  observer_count_ = observers_.size();
}

void Device::detach(const Observer& observer) {
  const auto is_it = [&](const auto& attached) { return attached.get() == &observer; };
  for (Isolation* isolation = innermost_isolation; isolation != nullptr; isolation = isolation->outer) {
    std::erase_if(isolation->observers, is_it);
  }
  const std::scoped_lock lock(mutex_);
  std::erase_if(observers_, is_it);
  observer_count_ = observers_.size();
}

Device::Observers Device::observers() const {
  if (innermost_isolation != nullptr) return innermost_isolation->observers;
  if (observer_count_ == 0) return {};
  const std::scoped_lock lock(mutex_);
  return observers_;
}

bool Device::is_observed() const { return observer_count_ > 0 || innermost_isolation != nullptr; }

bool Device::is_checked() const { return has_checker(observers()); }

void Device::remark(const Diagnostic& diagnostic) const {
  for (const auto& observer : observers()) observer->host_remark(diagnostic);
}

bool Device::is_allowed(std::string_view code) const {
  const auto allows = [&](const auto& observer) { return observer->allows(code); };
  for (const Isolation* isolation = innermost_isolation; isolation != nullptr; isolation = isolation->outer) {
    if (std::ranges::any_of(isolation->observers, allows)) return true;
  }
  const std::scoped_lock lock(mutex_);
  return std::ranges::any_of(observers_, allows);
}

void Device::begin_isolation() { innermost_isolation = new Isolation{.outer = innermost_isolation}; }

void Device::end_isolation() {
  if (innermost_isolation == nullptr) throw InternalError("end_isolation has no begin_isolation");
  delete std::exchange(innermost_isolation, innermost_isolation->outer);
}

}  // namespace ascsim
