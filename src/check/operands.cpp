#include "check/operands.h"

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "isa/instruction.h"

namespace ascsim::check {
namespace {

using isa::kBlockBytes;

Span tensor_span(const isa::Address& address) {
  return {address.tensor_start, round_up(int64_t{address.tensor_start} + address.tensor_bytes, kBlockBytes)};
}

/// The bytes that the rows of a padded copy would take if packed; 0 if that is how they lie.
int64_t packed_bytes(const isa::CopyPad* copy) {
  if (copy == nullptr || copy->is_compact || copy->bursts < 2 || copy->burst_bytes % kBlockBytes == 0) return 0;
  return copy->bursts * copy->burst_bytes;
}

bool is_packed(const Region& region, int64_t start, int64_t bytes) {
  return region.rank == 0 && region.hull.low == start && region.bytes >= bytes &&
         region.bytes <= round_up(bytes, kBlockBytes);
}

}  // namespace

void OperandRules::before() {
  if (step_.pipe == isa::Pipe::V) check_overlap();
  if (step_.core.arch() == Arch::C220 && step_.core.kind() == isa::CoreKind::Vector) check_reserve();
  const auto has_tensor = [](const Touch& touch) { return !touch.is_global() && touch.start.tensor_bytes != 0; };
  for (const Touch& touch : step_.touches) {
    if (has_tensor(touch) && !touch.is_partial && !tensor_span(touch.start).holds(touch.region.hull))
      report_overrun(touch);
  }
  // The compiler places the tiles of an asc2 kernel, and reuses dead ones on purpose.
  if (step_.is_asc2()) return;
  for (const Touch& touch : step_.touches) {
    if (has_tensor(touch) && touch.reads()) check_read(tensors_[tensor_of(touch.start)], touch);
  }
  for (const Touch& touch : step_.touches) {
    if (has_tensor(touch) && touch.writes()) note_write(tensor_of(touch.start), touch);
  }
}

size_t OperandRules::tensor_of(const isa::Address& address) {
  const auto [known, is_new] =
      index_.try_emplace({address.memory, address.tensor_start, address.tensor_bytes, address.buffer}, tensors_.size());
  if (!is_new) return known->second;
  Tensor added{address.memory, tensor_span(address), address.buffer};
  // A kernel that makes up new tensors without end is compared with its latest ones.
  constexpr size_t kRemembered = 256;
  for (size_t other = tensors_.size() - std::min(tensors_.size(), kRemembered); other < tensors_.size(); ++other) {
    if (tensors_[other].memory != added.memory || !tensors_[other].bytes.meets(added.bytes)) continue;
    added.overlaps.push_back(other);
    tensors_[other].overlaps.push_back(known->second);
  }
  tensors_.push_back(std::move(added));
  return known->second;
}

void OperandRules::allocate(const isa::Address& tensor) {
  Tensor& fresh = tensors_[tensor_of(tensor)];
  fresh = {.memory = fresh.memory, .bytes = fresh.bytes, .buffer = fresh.buffer, .overlaps = std::move(fresh.overlaps)};
}

void OperandRules::release(const isa::Address& tensor, const SourceLocation& where) {
  tensors_[tensor_of(tensor)].freed_at = where;
}

void OperandRules::report_overrun(const Touch& touch) {
  const Span room = tensor_span(touch.start), used = touch.region.hull;
  const auto* copy = step_.as<isa::CopyPad>();
  const int64_t packed = packed_bytes(copy);
  if (packed != 0 && touch.start.offset >= room.low &&
      room.high <= round_up(copy->src.memory == Memory::GM ? copy->dst.offset + packed : copy->src.offset + packed,
                            kBlockBytes)) {
    return step_.findings.report({"narrow-row-pitch", step_.where}, [&] {
      return Words{cat(step_.call, " gives each of its ", copy->bursts, " rows of ", copy->burst_bytes,
                       " bytes whole 32-byte blocks of UB, but the tensor has ", room.high - room.low,
                       " bytes, enough only for packed rows", step_.core.place()),
                   "keep each row in a slot that is a multiple of 32 bytes, or copy contiguous data as one row"};
    });
  }
  step_.findings.report({"buffer-overrun", step_.where}, [&] {
    return Words{cat(step_.call, ' ', touch.verb(), " bytes ", used.low - room.low, " to ", used.high - 1 - room.low,
                     " of a tensor of ", touch.start.tensor_bytes, " bytes, which is ", step_.name(touch, room),
                     step_.core.place()),
                 "check the count, the repeats and the strides, or make the buffer larger"};
  });
}

void OperandRules::check_overlap() {
  std::optional<isa::Sharing> sharing;
  for (const Touch& write : step_.touches) {
    if (!write.writes()) continue;
    for (const Touch& other : step_.touches) {
      const bool is_other_operand = !other.writes() || (write.is_filler && !other.is_filler);
      if (!is_other_operand || !write.region.hull.meets(other.region.hull)) continue;
      const std::optional<Span> bytes = shared_bytes(write.region, other.region);
      if (!bytes) continue;
      if (!sharing) sharing = isa::sharing_of(*step_.instruction);
      const bool is_in_place = !write.is_filler && write.start.offset == other.start.offset;
      if (sharing == isa::Sharing::Freely || (sharing == isa::Sharing::InPlace && is_in_place)) continue;
      return step_.findings.report({"operand-overlap", step_.where}, [&] {
        return Words{cat(step_.call, " has its ", write.is_filler ? "scratch" : "destination", " and ",
                         other.writes() ? "its destination" : "a source", " on the same ", step_.name(write, *bytes),
                         ", and overwrites them while it still needs them", step_.core.place()),
                     cat("give the ", write.is_filler ? "scratch" : "destination", " a buffer of its own")};
      });
    }
  }
}

/// On A2/A3 a `Select` that takes new bits in each repeat works in the top of UB.
void OperandRules::check_reserve() {
  const int64_t capacity = step_.scene.launch().chip->capacity(Memory::UB);
  const Span reserve{capacity - isa::kSelectReserveBytes, capacity};
  const bool was_complete = in_reserve_ && reserve_taken_;
  for (const Touch& touch : step_.touches) {
    if (in_reserve_ || touch.is_global() || touch.is_filler || !touch.region.hull.meets(reserve)) continue;
    in_reserve_ = {Region::of({std::max(reserve.low, touch.region.hull.low), touch.region.hull.high}), step_.where};
  }
  const auto* select = step_.as<isa::Select>();
  if (select != nullptr && !select->bits_repeat && !select->bits_in_register && !reserve_taken_)
    reserve_taken_ = step_.where;
  if (was_complete || !in_reserve_ || !reserve_taken_) return;
  const Use& use = *in_reserve_;
  step_.findings.report({"reserved-ub", *reserve_taken_, use.where}, [&] {
    return Words{
        cat("Select takes the top ", format_bytes(isa::kSelectReserveBytes), " of UB for itself, but a tensor holds ",
            step_.scene.name(Memory::UB, -1, use.region.hull), step_.core.place()),
        cat("keep the buffers within ", format_bytes(reserve.low)),
        {{use.where, "that tensor is used here"}}};
  });
}

void OperandRules::check_read(Tensor& tensor, const Touch& touch) {
  check_not_freed(tensor, touch);
  check_row_pitch(tensor, touch);
  tensor.is_view |= !tensor.written.meets(touch.region.hull);
  if (tensor.is_view) return;
  for (const Use& write : tensor.overwritten) {
    const std::optional<Span> bytes = shared_bytes(write.region, touch.region);
    if (!bytes || !bytes->meets(tensor.written)) continue;
    step_.findings.report({"live-buffer-alias", step_.where, write.where}, [&] {
      return Words{cat(step_.call, " reads ", step_.name(touch, *bytes),
                       ", but what this tensor put there has been overwritten through another", step_.core.place()),
                   "place the two tensors apart, or finish with the one before the other is written",
                   {{write.where, "another tensor on the same bytes is written here"}}};
    });
  }
}

void OperandRules::check_not_freed(const Tensor& tensor, const Touch& touch) {
  if (!tensor.freed_at) return;
  const SourceLocation freed_at = *tensor.freed_at;
  step_.findings.report({"queue-misuse", step_.where, freed_at}, [&] {
    return Words{cat(step_.call, ' ', touch.verb(), " a tensor that has gone back to its queue", step_.core.place()),
                 "call FreeTensor after the tensor's last use",
                 {{freed_at, "it is freed here"}}};
  });
}

void OperandRules::check_row_pitch(const Tensor& tensor, const Touch& touch) {
  if (!tensor.last_write || !tensor.bytes.holds(touch.region.hull)) return;
  const Use& write = *tensor.last_write;
  const int64_t stored = packed_bytes(step_.as<isa::CopyPad>());
  const bool reads_packed = stored == 0 && tensor.packed_bytes != 0 &&
                            touch.region.bytes < write.region.hull.high - write.region.hull.low &&
                            is_packed(touch.region, write.region.hull.low, tensor.packed_bytes);
  const bool was_packed = stored != 0 && is_packed(write.region, touch.region.hull.low, stored) &&
                          !write.region.hull.holds(touch.region.hull) && tensor.written == write.region.hull;
  if (!reads_packed && !was_packed) return;
  const Use copy = was_packed ? Use{touch.region, step_.where} : write,
            user = was_packed ? write : Use{touch.region, step_.where};
  step_.findings.report({"narrow-row-pitch", copy.where, user.where}, [&] {
    return Words{
        cat("DataCopyPad has its rows of ", copy.region.bytes, " bytes ", copy.region.axes[0].stride,
            " bytes apart in UB, as each takes whole 32-byte blocks, but they are used as if they were packed",
            step_.core.place()),
        "keep each row in a slot that is a multiple of 32 bytes, or copy contiguous data as one row",
        {{user.where, cat("this ", was_packed ? "writes " : "reads ", user.region.bytes, " contiguous bytes")}}};
  });
}

void OperandRules::note_write(size_t index, const Touch& touch) {
  Tensor& tensor = tensors_[index];
  if (!touch.reads()) check_not_freed(tensor, touch);
  const Span hull = touch.region.hull;
  // Work in place through a second tensor is a view of the first.
  const bool is_in_place = std::ranges::any_of(step_.touches, [&](const Touch& read) {
    return read.reads() && read.start.memory == touch.start.memory && read.region.hull.meets(hull);
  });
  constexpr size_t kRemembered = 16;
  for (const size_t other : tensor.overlaps) {
    Tensor& victim = tensors_[other];
    const bool is_part = victim.was_filled && victim.bytes.holds(tensor.bytes) && victim.bytes != tensor.bytes;
    if (is_in_place || is_part || !victim.written.meets(hull) || victim.overwritten.size() == kRemembered) continue;
    victim.overwritten.push_back({touch.region, step_.where});
  }
  std::erase_if(tensor.overwritten, [&](const Use& old) { return old.region.hull.meets(hull); });
  tensor.written =
      tensor.last_write ? Span{std::min(tensor.written.low, hull.low), std::max(tensor.written.high, hull.high)} : hull;
  if (touch.is_filler && tensor.last_write) return;
  tensor.last_write = {touch.region, step_.where};
  tensor.was_filled = step_.touches.size() == 1;
  const auto* load = step_.as<isa::CopyPad>();
  tensor.packed_bytes = load != nullptr && load->left_pad == 0 && load->right_pad == 0 ? packed_bytes(load) : 0;
}

}  // namespace ascsim::check
