// Accesses through raw pointers. The kernel makes them itself, just after it has announced them here.

#include <bit>
#include <cstring>
#include <memory>
#include <utility>

#include "machine/launch_state.h"
#include "machine/refusal.h"

namespace ascsim {
namespace {

/// The bytes of the largest aligned word that starts at that offset and has at most that many.
int64_t word_bytes(int64_t offset, int64_t most) {
  const auto alignment = uint64_t{1} << std::countr_zero(static_cast<uint64_t>(offset) | 8);
  return static_cast<int64_t>(std::min(alignment, std::bit_floor(static_cast<uint64_t>(most))));
}

/// It fills `word` in place: an `Instruction` is far larger than a scalar access, and slow to copy.
void set_word(isa::Instruction& word, const isa::Address& start, int64_t bytes, bool is_write) {
  const Dtype dtype = bytes == 1 ? Dtype::U8 : bytes == 2 ? Dtype::U16 : bytes == 4 ? Dtype::U32 : Dtype::U64;
  if (is_write) return void(std::construct_at(&word, isa::ScalarStore{.dtype = dtype, .dst = start}));
  std::construct_at(&word, isa::ScalarLoad{.dtype = dtype, .src = start});
}

Event raw_event(const Core& core, const isa::Instruction& instruction, const SourceLocation& where, bool is_stray) {
  return {.instruction = instruction,
          .pipe = isa::Pipe::S,
          .where = core.user_line(where),
          .is_stray = is_stray,
          .scope = core.call_scope(),
          .is_raw = true};
}

/// The host is about to make the access, so it can go on only where there is memory: in an allocation's padding.
[[gnu::cold]] void stop_unless_in_padding(const Core& core, const isa::Access& access, const SourceLocation& where) {
  const GlobalBuffer* buffer = access.start.memory == Memory::GM ? core.launch().buffers.find(access.start) : nullptr;
  const bool is_in_padding = buffer != nullptr && buffer->padding > 0 && access.start.offset >= 0 &&
                             access.start.offset <= buffer->bytes + buffer->padding - access.bytes;
  try {
    refuse_access(core, access);
  } catch (const isa::Refusal& refusal) {
    if (!is_in_padding) raise(core, refusal, "a raw pointer", where);
    if (core.state().is_allowed(refusal.code)) return;
    core.state().warn(core.block(), [&] {
      Diagnostic warning = diagnose(core, refusal, "a raw pointer", where);
      warning.severity = Severity::Warning;
      return warning;
    });
  }
}

}  // namespace

void Core::raw_access(const isa::Address& start, int64_t bytes, bool is_write, FunctionRef<SourceLocation()> where) {
  end_raw_access();
  if (bytes <= 0) return;
  const isa::Access access{is_write ? isa::Role::Write : isa::Role::Read, start, bytes};
  const bool is_stray = !can_reach(access);
  if (is_stray) [[unlikely]]
    stop_unless_in_padding(*this, access, where());
  note_write(access);
  flush_held_loads(access);
  if (is_write || start.memory != Memory::GM) held_gm_loads_.stop();  // Not every later access will be announced.
  if (waiter != nullptr && start.memory == Memory::GM) {
    is_write ? waiter->has_published() : waiter->has_read_raw(at(start), bytes, where);
  }
  if (!is_observed()) [[likely]]
    return;

  // One word may be a signal or a poll, so its `before` and `after` must lie on both sides of the host's access.
  const SourceLocation line = where();
  raw_.start = start;
  raw_.bytes = bytes;
  raw_.where = {line.file, line.line};
  raw_.is_write = is_write;
  raw_.is_stray = is_stray;
  raw_.is_one_word = word_bytes(start.offset, bytes) == bytes;
  if (!raw_.is_one_word) return;
  set_word(raw_word_, start, bytes, is_write);
  for (const auto& observer : observers_) observer->before(raw_event(*this, raw_word_, raw_.where, is_stray));
}

void Core::notify_end_of_raw_access() {
  const int64_t total = std::exchange(raw_.bytes, 0);
  for (int64_t done = 0, bytes = 0; done < total; done += bytes) {
    const isa::Address start = raw_.start + done;
    bytes = word_bytes(start.offset, total - done);
    if (!raw_.is_one_word) set_word(raw_word_, start, bytes, raw_.is_write);
    if (auto* store = raw_word_.as<isa::ScalarStore>()) std::memcpy(&store->value, at(start), bytes);
    const Event event =
        raw_event(*this, raw_word_, raw_.where, raw_.is_stray && !can_reach({isa::Role::Read, start, bytes}));
    if (!raw_.is_one_word) {
      for (const auto& observer : observers_) observer->before(event);
    }
    for (const auto& observer : observers_) observer->after(event);
  }
}

}  // namespace ascsim
