#include "machine/refusal.h"

#include <cstring>
#include <utility>

#include "base/text.h"
#include "isa/library/work_area.h"
#include "machine/launch_state.h"
#include "machine/value_watcher.h"

namespace ascsim {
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
  if (buffer.freed_bytes > 0) {
    return {"gm-out-of-bounds",
            cat("it ", verb(access), ' ', byte_range(access), " of `", buffer.name, "`, which the host has freed"),
            "call aclrtFree only after the last launch that uses the memory has been waited for"};
  }
  if (access.role != isa::Role::Read && !buffer.writable) {
    return {"read-only", cat("it writes to `", buffer.name, "`, which is read-only"), "pass a writable tensor"};
  }
  return {
      "gm-out-of-bounds",
      cat("it ", verb(access), ' ', byte_range(access), " of `", buffer.name, "`, which has ", buffer.bytes, " bytes"),
      "check the offset and the size, above all at the last tile, or pass a larger tensor"};
}

isa::Refusal explain_local(const Launch& launch, const isa::Access& access) {
  const isa::Address& start = access.start;
  const int64_t capacity = launch.chip->addressable(start.memory);
  const bool is_named = static_cast<size_t>(start.buffer) < launch.tiles.size();
  const std::string message =
      cat("it ", verb(access), ' ', byte_range(access), " of ", start.memory, ", which holds ", format_bytes(capacity),
          " on ", launch.chip->name, is_named ? cat(" (through `", launch.tiles[start.buffer].name, "`)") : "");
  const bool tensor_fits =
      start.tensor_bytes == 0 ? start.offset < capacity : int64_t{start.tensor_start} + start.tensor_bytes <= capacity;
  if (tensor_fits) return {"buffer-overrun", message, "check the count, the repeats and the strides"};
  return {"local-overflow", message, "use smaller tiles or fewer buffers"};
}

Diagnostic stray_warning(const Core& core, const isa::Access& access, const SourceLocation& where) {
  isa::Refusal refusal = explain_gm(core.launch(), access);
  refusal.message += access.role == isa::Role::Read ? "; the value is taken as 0" : "; the write is dropped";
  Diagnostic warning = diagnose(core, refusal, "a scalar access", where);
  warning.severity = Severity::Warning;
  return warning;
}

/// A read that ends farther than this from its buffer has a wild address, and stops even if its code is allowed.
constexpr int64_t kFarthestRead = int64_t{1} << 30;

/// Host memory that holds what some reads of a GM buffer find, where they reach outside it too.
class StandIn {
 public:
  StandIn(const GlobalBuffer& buffer, std::span<const isa::Access> reads)
      : buffer_(buffer), reads_(reads), extent_(extent_of(reads)), pages_(extent_.high - extent_.low) {}

  /// Where the buffer's first byte would be.
  std::byte* origin() const {
    return reinterpret_cast<std::byte*>(reinterpret_cast<uintptr_t>(pages_.data()) - extent_.low);
  }

  /// Outside the buffer and its padding, the reads find zeros.
  void fill(bool inverts_outside) {
    for (const isa::Access& read : reads_) {
      read.for_each_run([&](int64_t start) {
        const int64_t end = start + read.bytes;
        const int64_t low = std::clamp<int64_t>(0, start, end), high = std::clamp(buffer_.bytes, start, end);
        if (low < high) std::memcpy(pages_.data() + (low - extent_.low), buffer_.data + low, high - low);
        for (int64_t at = start; at < low; ++at) fill_outside(at, inverts_outside);
        for (int64_t at = high; at < end; ++at) fill_outside(at, inverts_outside);
      });
    }
  }

 private:
  static isa::Access::Extent extent_of(std::span<const isa::Access> reads) {
    isa::Access::Extent all{reads[0].start.offset, reads[0].start.offset};
    for (const isa::Access& read : reads) {
      const auto [low, high] = read.extent();
      all = {std::min(all.low, read.start.offset + low), std::max(all.high, read.start.offset + high)};
    }
    return all;
  }

  void fill_outside(int64_t at, bool inverts) {
    const std::byte value = at >= 0 && at < buffer_.bytes + buffer_.padding ? buffer_.data[at] : std::byte{};
    pages_.data()[at - extent_.low] = inverts ? ~value : value;
  }

  GlobalBuffer buffer_;
  std::span<const isa::Access> reads_;
  isa::Access::Extent extent_;
  Pages pages_;
};

}  // namespace

Diagnostic diagnose(const Core& core, const isa::Refusal& refusal, std::string_view call, const SourceLocation& where) {
  if (const isa::CallScope* scope = core.call_scope()) call = scope->name;
  return {core.user_line(where), std::string(refusal.code), cat(call, ": ", refusal.message, core.place()),
          refusal.hint};
}

void refuse_access(const Core& core, isa::Access access) {
  throw access.start.memory == Memory::GM ? explain_gm(core.launch(), access) : explain_local(core.launch(), access);
}

void Core::admit_all(const isa::Instruction& instruction, const SourceLocation& where, Admission& admission) {
  isa::for_each_access(instruction, arch_, [&](const isa::Access& access) { admit(access, where, admission); });
}

Overreach Core::classify_overreach(isa::Access access, isa::Pipe pipe, const SourceLocation& where) {
  if (reads_stand_in_ || isa::is_in_work_area(access)) return Overreach::None;
  const GlobalBuffer* buffer = buffers_.find(access.start);
  const bool is_read = access.role == isa::Role::Read;
  if (access.start.memory != Memory::GM || (!is_read && buffer != nullptr && !buffer->writable)) {
    refuse_access(*this, access);
  }
  const bool is_allowed = state_.is_allowed("gm-out-of-bounds");
  if (pipe == isa::Pipe::S) {
    // Public kernels make such accesses, and the chip does not stop them.
    if (!is_allowed) state_.warn(block_, [&] { return stray_warning(*this, access, where); });
    return Overreach::Stray;
  }
  if (buffer == nullptr) refuse_access(*this, access);
  const auto [low, high] = access.extent();
  const int64_t offset = access.start.offset;
  if (offset >= -low && offset <= buffer->bytes + buffer->padding - high) {
    return is_read && value_watcher() != nullptr ? Overreach::Read : Overreach::Padding;
  }
  const bool is_near = offset >= -kFarthestRead - low && offset <= buffer->bytes + kFarthestRead - high;
  if (!is_read || !is_allowed || !is_near || !is_observed()) refuse_access(*this, access);
  return Overreach::Read;
}

/// The copy runs twice, first with the bytes outside the buffer inverted. The local bytes that differ came from there,
/// whatever layout the copy gives them.
void Core::read_through_stand_in(const isa::Instruction& copy, FunctionRef<void()> issue_again) {
  std::vector<isa::Access> reads, writes;
  isa::for_each_access(copy, arch_, [&](const isa::Access& access) {
    if (access.start.memory == Memory::GM) reads.push_back(access);
    if (access.start.memory != Memory::GM && access.role != isa::Role::Read) writes.push_back(access);
  });
  const int32_t index = reads.at(0).start.buffer;
  StandIn stand_in(buffers_[index], reads);
  std::vector<GlobalBuffer> buffers(buffers_.begin(), buffers_.end());
  buffers[index].data = stand_in.origin();

  const auto run_unobserved = [&] {
    struct Restore {
      ~Restore() {
        core.buffers_ = core.launch_.buffers;
        core.observers_ = std::move(observers);
        core.reads_stand_in_ = false;
      }
      Core& core;
      std::vector<std::unique_ptr<CoreObserver>> observers;
    } restore{*this, std::exchange(observers_, {})};
    buffers_ = buffers;
    reads_stand_in_ = true;
    issue_again();
    held_gm_loads_.flush_all();
  };
  const auto for_each_written_run = [&](const auto& visit) {
    for (const isa::Access& write : writes) {
      write.for_each_run([&](int64_t offset) { visit(write.start + (offset - write.start.offset), write.bytes); });
    }
  };

  stand_in.fill(true);
  run_unobserved();
  std::vector<std::byte> inverted;
  for_each_written_run([&](const isa::Address& start, int64_t bytes) {
    inverted.insert(inverted.end(), peek(start), peek(start) + bytes);
  });
  stand_in.fill(false);
  run_unobserved();

  ValueWatcher* const watcher = value_watcher();
  if (watcher == nullptr) return;
  const std::byte* other = inverted.data();
  for_each_written_run([&](const isa::Address& start, int64_t bytes) {
    const std::byte* const real = peek(start);
    for (int64_t first = 0, end = 0; first < bytes; first = end + 1) {
      for (end = first; end < bytes && real[end] != other[end];) ++end;
      if (end > first) watcher->loaded_from_outside(start + first, end - first);
    }
    other += bytes;
  });
}

void raise(const Core& core, const isa::Refusal& refusal, std::string_view call, const SourceLocation& where) {
  throw DeviceError(diagnose(core, refusal, call, where));
}

}  // namespace ascsim
