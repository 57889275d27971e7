#include "machine/issue.h"

#include "base/text.h"
#include "machine/launch_state.h"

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
  if (const isa::CallScope* scope = core.call_scope()) call = scope->name;
  return {core.user_line(where), std::string(refusal.code), cat(call, ": ", refusal.message, core.place()),
          refusal.hint};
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
