#include "machine/core.h"

#include <cstring>

#include "machine/ai_core.h"
#include "machine/issue.h"
#include "machine/launch_state.h"
#include "simd/simd.h"

namespace ascsim {

using isa::CoreKind;

Core::Core(LaunchState& state, AiCore& ai_core, CoreKind kind, int sub_block)
    : state_(state),
      ai_core_(ai_core),
      launch_(state.launch()),
      buffers_(launch_.buffers),
      capacity_(launch_.chip->generation->capacity),
      block_(ai_core.block().index),
      arch_(launch_.chip->arch()),
      kind_(kind),
      sub_block_(sub_block) {
  for (int named = 0; named < 2; ++named) {
    for (int memory = 0; memory < kMemoryCount; ++memory) {
      local_[named][memory] = ai_core.memory(static_cast<Memory>(memory), kind == CoreKind::Cube ? named : sub_block);
    }
  }
  for (const auto& observer : state.observers()) {
    if (auto watching = observer->begin_core(*this)) observers_.push_back(std::move(watching));
  }
}

Core::~Core() = default;

void Core::count_scalar_work(int64_t operations) {
  for (const auto& observer : observers_) observer->scalar_work(operations);
}

void Core::remark(const Diagnostic& diagnostic) {
  for (const auto& observer : observers_) observer->remark(diagnostic);
}

ValueWatcher* Core::value_watcher() const {
  for (const auto& observer : observers_) {
    if (ValueWatcher* watcher = observer->value_watcher()) return watcher;
  }
  return nullptr;
}

void Core::finish() {
  for (const auto& observer : observers_) observer->finish();
}

void Core::tell_before(const isa::Instruction& instruction, const SourceLocation& where, bool is_stray) {
  const Event event{instruction, isa::pipe_of(instruction), where, is_stray};
  for (const auto& observer : observers_) observer->before(event);
}

void Core::tell_after(const isa::Instruction& instruction, const SourceLocation& where, bool is_stray) {
  const Event event{instruction, isa::pipe_of(instruction), where, is_stray};
  for (const auto& observer : observers_) observer->after(event);
}

void Core::settle(isa::Address start, isa::Access::Extent extent, bool is_write) const {
  ai_core_.held_loads().settle(at(start) + extent.low, at(start) + extent.high, is_write);
}

void Core::settle_all() const {
  for (const Memory memory : {Memory::L0A, Memory::L0B}) {
    settle({.memory = memory}, {0, capacity_[static_cast<int>(memory)]}, false);
  }
}

bool Core::should_stop() const {
  if (++stop_checks_ % 32 == 0) state_.poll();  // Reading the clock costs as much as a small instruction.
  return state_.is_stopping(block_);
}

std::string Core::name() const {
  if (launch_.mix.cubes + launch_.mix.vectors == 1) return cat("block ", block_);
  if (kind_ == CoreKind::Cube) return cat("the cube core of block ", block_);
  return cat("vector core ", sub_block_, " of block ", block_);
}

void Core::store(std::byte* to, const std::byte* from, int64_t bytes, isa::Atomic atomic, Dtype dtype) {
  if (atomic == isa::Atomic::None) {
    std::memmove(to, from, bytes);
    return;
  }
  const VectorOp op = atomic == isa::Atomic::Add   ? VectorOp::Add
                      : atomic == isa::Atomic::Max ? VectorOp::Max
                                                   : VectorOp::Min;
  const int64_t width = byte_width(dtype);
  for (int64_t done = 0; done < bytes;) {
    const int64_t room = LaunchState::kStripeBytes - reinterpret_cast<uintptr_t>(to + done) % LaunchState::kStripeBytes;
    const int64_t count = ceil_div(std::min(room, bytes - done), width);
    const std::scoped_lock lock(state_.lock_for(to + done));
    simd::elementwise(op, dtype, to + done, to + done, from + done, ScalarSide::None, 0, count);
    done += count * width;
  }
}

// Faults

namespace {

std::string_view verb(const isa::Access& access) { return access.role == isa::Role::Read ? "reads" : "writes"; }

/// "bytes 0 to 63", or for an offset so wild that the sum would overflow, where it starts.
std::string byte_range(const isa::Access& access) {
  const auto [low, high] = access.extent();
  int64_t first = 0;
  int64_t last = 0;
  if (__builtin_add_overflow(access.start.offset, low, &first) ||
      __builtin_add_overflow(access.start.offset, high - 1, &last)) {
    return cat("from byte ", access.start.offset);
  }
  return cat("bytes ", first, " to ", last);
}

isa::Refusal explain_gm(const Launch& launch, const isa::Access& access) {
  if (static_cast<size_t>(access.start.buffer) >= launch.buffers.size()) {
    return {"gm-out-of-bounds", cat("it ", verb(access), " GM that lies in no argument or device allocation"),
            "check how the pointer is computed, and that the tensor is bound to a buffer"};
  }
  const GlobalBuffer& buffer = launch.buffers[access.start.buffer];
  if (access.role != isa::Role::Read && !buffer.writable) {
    return {"gm-out-of-bounds", cat("it writes to `", buffer.name, "`, which is read-only"), "pass a writable tensor"};
  }
  return {
      "gm-out-of-bounds",
      cat("it ", verb(access), ' ', byte_range(access), " of `", buffer.name, "`, which has ", buffer.bytes, " bytes"),
      "check the offset and the size, above all at the last tile, or pass a larger tensor"};
}

isa::Refusal explain_local(const Launch& launch, const isa::Access& access) {
  const isa::Address& start = access.start;
  const int64_t capacity = launch.chip->capacity(start.memory);
  const bool is_named = static_cast<size_t>(start.buffer) < launch.tiles.size();
  const std::string message =
      cat("it ", verb(access), ' ', byte_range(access), " of ", start.memory, ", which holds ", format_bytes(capacity),
          " on ", launch.chip->name, is_named ? cat(" (through `", launch.tiles[start.buffer].name, "`)") : "");
  const bool tensor_fits =
      start.tensor_bytes == 0 ? start.offset < capacity : int64_t{start.tensor_start} + start.tensor_bytes <= capacity;
  if (tensor_fits) return {"buffer-overrun", message, "check the count, the repeats and the strides"};
  return {"local-overflow", message, "use smaller tiles or fewer buffers"};
}

Diagnostic diagnose(const Core& core, const isa::Refusal& refusal, std::string_view call, const SourceLocation& where) {
  const std::string place = core.launch().blocks > 1 ? cat(" (in ", core.name(), ')') : "";
  return {where, std::string(refusal.code), cat(call, ": ", refusal.message, place), refusal.hint};
}

}  // namespace

void refuse_access(const Core& core, isa::Access access) {
  throw access.start.memory == Memory::GM ? explain_gm(core.launch(), access) : explain_local(core.launch(), access);
}

void forgive_stray_access(const Core& core, isa::Access access, const SourceLocation& where) {
  const std::span<const GlobalBuffer> buffers = core.launch().buffers;
  const bool is_read = access.role == isa::Role::Read;
  const bool is_forbidden =
      !is_read && static_cast<size_t>(access.start.buffer) < buffers.size() && !buffers[access.start.buffer].writable;
  if (access.start.memory != Memory::GM || is_forbidden) refuse_access(core, access);
  core.state().warn(core.block(), [&] {
    isa::Refusal refusal = explain_gm(core.launch(), access);
    refusal.message += is_read ? "; the value is taken as 0" : "; the write is dropped";
    Diagnostic warning = diagnose(core, refusal, "a scalar access", where);
    warning.severity = Severity::Warning;
    return warning;
  });
}

void raise(const Core& core, const isa::Refusal& refusal, std::string_view call, const SourceLocation& where) {
  throw DeviceError(diagnose(core, refusal, call, where));
}

}  // namespace ascsim
