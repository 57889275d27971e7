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

}  // namespace

Device& Device::instance() {
  struct ProcessDevice final : Device {
    std::mutex& mutex = mutex_;
  };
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

Launch Device::prepare(Launch launch, const Observers& observers) {
  if (launch.blocks < 1 || launch.blocks > kMaxBlocks) refuse_block_count(launch.where, cat(launch.blocks));
  if (launch.stream != kDefaultStream &&
      !with_streams([&](const Streams& streams) { return streams.has_stream(launch.stream); })) {
    refuse_launch({launch.where, "launch-invalid", "the launch names a stream that was never created, or is destroyed",
                   "pass a stream from aclrtCreateStream, or nullptr for the default one"});
  }
  launch.allocations = this;
  launch.observers = observers;
  return launch;
}

std::vector<Diagnostic> Device::run_blocks(const Launch& launch, FunctionRef<void(const Block&)> body) {
  return ascsim::run_blocks(prepare(launch, observers()), body);
}

std::vector<Diagnostic> Device::run_cores(const Launch& launch, FunctionRef<void(Core&)> body) {
  return ascsim::run_cores(prepare(launch, observers()), body);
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
  for (const auto& observer : observers()) observer->allocated(allocation->buffer());
  return allocation->buffer().data;
}

bool Device::release(const void* start) {
  std::unique_lock lock(mutex_);
  const Allocator::Handle allocation = allocator_.release(start);
  allocation_count_ = allocator_.size();
  lock.unlock();
  if (allocation == nullptr) return false;
  for (const auto& observer : observers()) observer->released(allocation->buffer());
  return true;
}

std::optional<AllocationIndex::Entry> Device::nearest_allocation(const void* pointer) const {
  const std::scoped_lock lock(mutex_);
  const Allocator::Handle allocation = allocator_.nearest(pointer);
  return allocation != nullptr ? std::optional(Entry{allocation->buffer(), allocation}) : std::nullopt;
}

std::optional<GlobalBuffer> Device::allocation_at(const void* pointer) const {
  const std::optional<Entry> nearest = nearest_allocation(pointer);
  if (!nearest) return std::nullopt;
  const GlobalBuffer& buffer = nearest->buffer;
  const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) - reinterpret_cast<uintptr_t>(buffer.data);
  return offset < static_cast<uintptr_t>(buffer.bytes + buffer.padding) ? std::optional(buffer) : std::nullopt;
}

std::optional<GlobalBuffer> Device::argument(const void* pointer, std::string_view name) const {
  std::optional<GlobalBuffer> buffer = allocation_at(pointer);
  if (buffer && !name.empty()) buffer->name = name;
  return buffer;
}

int64_t Device::bytes_in_use() const {
  const std::scoped_lock lock(mutex_);
  return allocator_.bytes_in_use();
}

void Device::copy(void* target, const void* source, size_t bytes, StreamId stream) const {
  std::memmove(target, source, bytes);
  report_write(target, source, bytes, stream);
}

void Device::fill(void* target, uint8_t value, size_t bytes, StreamId stream) const {
  std::memset(target, value, bytes);
  report_write(target, nullptr, bytes, stream);
}

void Device::report_write(const void* target, const void* source, size_t bytes, StreamId stream) const {
  const Observers watching = observers();
  const std::optional<GlobalBuffer> allocation = watching.empty() ? std::nullopt : allocation_at(target);
  if (!allocation) return;
  const HostWrite write{.allocation = *allocation,
                        .offset = static_cast<const std::byte*>(target) - allocation->data,
                        .bytes = static_cast<int64_t>(bytes),
                        .source = source,
                        .stream = stream};
  for (const auto& observer : watching) observer->host_wrote(write);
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
