#include "check/operands.h"

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "isa/vector/reserved_ub.h"

namespace ascsim::check {
namespace {

using isa::kBlockBytes;

/// A kernel may create any number of tensors, so one is compared with the latest ones only.
constexpr size_t kRememberedTensors = 256;

bool has_tensor(const OperandAccess& operand) { return !operand.is_global() && operand.start.tensor_bytes != 0; }

ByteRange tensor_range(const isa::Address& address) {
  return {address.tensor_start, round_up(int64_t{address.tensor_start} + address.tensor_bytes, kBlockBytes)};
}

/// The bytes that the rows of a padded copy would take if packed; 0 if they are packed.
int64_t packed_bytes(const isa::CopyPad* copy) {
  if (copy == nullptr || copy->is_compact || copy->bursts < 2 || copy->burst_bytes % kBlockBytes == 0) return 0;
  return copy->bursts * copy->burst_bytes;
}

bool is_packed(const ByteSet& footprint, int64_t start, int64_t bytes) {
  return footprint.rank == 0 && footprint.hull.low == start && footprint.bytes >= bytes &&
         footprint.bytes <= round_up(bytes, kBlockBytes);
}

}  // namespace

OperandRules::OperandRules(CoreState& state) : state_(state) {
  const int64_t capacity = state.context.launch().chip->addressable(Memory::UB);
  reserve_ = {capacity - isa::kSelectReserveBytes, capacity};
}

void OperandRules::before() {
  if (state_.pipe == isa::Pipe::V) check_overlap();
  if (state_.core.kind() == isa::CoreKind::Vector) check_reserve();
  for (const OperandAccess& operand : state_.operands) {
    if (has_tensor(operand) && !operand.is_partial && !tensor_range(operand.start).contains(operand.footprint.hull))
      report_overrun(operand);
  }
  if (state_.context.kernel().is_compiler_scheduled) return;
  for (const OperandAccess& operand : state_.operands) {
    if (const auto index = operand.reads() ? followed_tensor(operand) : std::nullopt)
      check_read(tensors_[*index], operand);
  }
  for (const OperandAccess& operand : state_.operands) {
    if (const auto index = operand.writes() ? followed_tensor(operand) : std::nullopt)
      note_write(tensors_[*index], operand);
  }
}

/// Our compiler reuses the bytes of dead tiles on purpose, and so does a library routine in its work area.
std::optional<size_t> OperandRules::followed_tensor(const OperandAccess& operand) {
  if (!has_tensor(operand) || operand.is_internal() || state_.context.kernel().is_compiler_scheduled)
    return std::nullopt;
  return tensor_of(operand.start);
}

ByteRange OperandRules::legal_window() const {
  const OperandAccess& operand = state_.operands[0];
  const ByteRange room = has_tensor(operand) ? tensor_range(operand.start) : ByteRange{0, reserve_.high};
  return {room.low, in_reserve_ ? room.high : std::min(room.high, reserve_.low)};
}

bool OperandRules::try_load(size_t index, ByteRange bytes) {
  Tensor& tensor = tensors_[index];
  const bool may_span_rows = tensor.packed_bytes != 0 && tensor.packed_bytes <= bytes.high - bytes.low;
  if (tensor.freed_at || may_span_rows || !(tensor.is_alias || tensor.overwritten.empty())) return false;
  tensor.is_alias |= !tensor.written.overlaps(bytes);
  return true;
}

bool OperandRules::try_store(size_t index, ByteRange bytes, const SourceLocation& where) {
  Tensor& tensor = tensors_[index];
  if (tensor.freed_at) return false;
  overwrite(tensor, ByteSet::of(bytes), where, false);
  tensor.set_last_write(ByteSet::of(bytes), where, true, 0);
  return true;
}

void OperandRules::in_region() {
  check_reserve();
  const OperandAccess& operand = state_.operands[0];
  if (!operand.writes() || operand.is_global()) return;
  const ByteRange hull = operand.footprint.hull;
  for (Tensor& tensor : std::span(tensors_).last(std::min(tensors_.size(), kRememberedTensors))) {
    if (tensor.memory != Memory::UB || !tensor.bytes.overlaps(hull)) continue;
    tensor.is_rearranged = true;
    std::erase_if(tensor.overwritten, [&](const Use& old) { return old.footprint.hull.overlaps(hull); });
  }
}

size_t OperandRules::tensor_of(const isa::Address& address) {
  const auto [known, is_new] =
      index_.try_emplace({address.memory, address.tensor_start, address.tensor_bytes, address.buffer}, tensors_.size());
  if (!is_new) return known->second;
  Tensor added{address.memory, tensor_range(address), address.buffer};
  for (size_t other = tensors_.size() - std::min(tensors_.size(), kRememberedTensors); other < tensors_.size();
       ++other) {
    if (tensors_[other].memory != added.memory || !tensors_[other].bytes.overlaps(added.bytes)) continue;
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

void OperandRules::cut(const isa::Address& view, const isa::Address& whole) {
  const ByteRange memory{0, state_.context.launch().chip->addressable(view.memory)};
  tensors_[tensor_of(view)].whole = whole.tensor_bytes != 0 ? tensor_range(whole) : memory;
}

/// The chip does not know a view's size, so it is harmless to use more of its buffer if no neighbour is there.
bool OperandRules::overruns_into_unused_bytes(const OperandAccess& operand) {
  if (operand.start.buffer != isa::kViewBuffer) return false;
  const Tensor& view = tensors_[tensor_of(operand.start)];
  const std::span latest = std::span(tensors_).last(std::min(tensors_.size(), kRememberedTensors));
  return view.whole.contains(operand.footprint.hull) && std::ranges::none_of(latest, [&](const Tensor& other) {
           return other.memory == view.memory && !other.bytes.overlaps(view.bytes) &&
                  shared_bytes(ByteSet::of(other.bytes), operand.footprint);
         });
}

void OperandRules::report_overrun(const OperandAccess& operand) {
  const ByteRange room = tensor_range(operand.start), used = operand.footprint.hull;
  const auto* copy = state_.as<isa::CopyPad>();
  const int64_t packed = packed_bytes(copy);
  if (packed != 0 && operand.start.offset >= room.low &&
      room.high <= round_up((copy->src.memory == Memory::GM ? copy->dst : copy->src).offset + packed, kBlockBytes)) {
    return state_.findings.report({"narrow-row-pitch", state_.where}, [&] {
      return Message{cat(state_.call, " gives each of its ", copy->bursts, " rows of ", copy->burst_bytes,
                         " bytes whole 32-byte blocks of UB, but the tensor has ", room.high - room.low,
                         " bytes, enough only for packed rows", state_.core.place()),
                     "keep each row in a slot that is a multiple of 32 bytes, or copy contiguous data as one row"};
    });
  }
  const bool is_harmless = overruns_into_unused_bytes(operand);
  state_.findings.report({"buffer-overrun", state_.where, {}, is_harmless ? Severity::Warning : Severity::Error}, [&] {
    return Message{
        cat(state_.call, ' ', operand.verb(), " bytes ", used.low - room.low, " to ", used.high - 1 - room.low,
            " of a tensor of ", operand.start.tensor_bytes, " bytes, which is ", state_.name(operand, room),
            is_harmless ? "; no other tensor is there" : "", state_.core.place()),
        "check the count, the repeats and the strides, or make the buffer larger"};
  });
}

void OperandRules::check_overlap() {
  std::optional<isa::Sharing> sharing;
  for (const OperandAccess& write : state_.operands) {
    if (!write.writes()) continue;
    for (const OperandAccess& other : state_.operands) {
      const bool is_other_operand = !other.writes() || (write.is_filler && !other.is_filler);
      if (!is_other_operand || !write.footprint.hull.overlaps(other.footprint.hull)) continue;
      const std::optional<ByteRange> bytes = shared_bytes(write.footprint, other.footprint);
      if (!bytes) continue;
      if (!sharing) sharing = isa::sharing_of(*state_.instruction);
      const bool is_in_place = !write.is_filler && write.start.offset == other.start.offset;
      if (sharing == isa::Sharing::Freely || (sharing == isa::Sharing::InPlace && is_in_place)) continue;
      return state_.findings.report({"operand-overlap", state_.where}, [&] {
        return Message{cat(state_.call, " has its ", write.is_filler ? "scratch" : "destination", " and ",
                           other.writes() ? "its destination" : "a source", " on the same ", state_.name(write, *bytes),
                           ", and overwrites them while it still needs them", state_.core.place()),
                       cat("give the ", write.is_filler ? "scratch" : "destination", " a buffer of its own")};
      });
    }
  }
}

void OperandRules::check_reserve() {
  const bool was_complete = in_reserve_ && reserve_taken_;
  for (const OperandAccess& operand : state_.operands) {
    if (in_reserve_ || operand.is_global() || operand.is_filler || !operand.footprint.hull.overlaps(reserve_)) continue;
    in_reserve_ = {ByteSet::of({std::max(reserve_.low, operand.footprint.hull.low), operand.footprint.hull.high}),
                   state_.where};
  }
  if (!reserve_taken_ && state_.pipe == isa::Pipe::V && isa::uses_reserved_ub(*state_.issued, state_.core.arch())) {
    reserve_taken_ = state_.where;
    reserve_taker_ = state_.call;
  }
  if (was_complete || !in_reserve_ || !reserve_taken_) return;
  const Use& use = *in_reserve_;
  state_.findings.report({"reserved-ub", *reserve_taken_, use.where}, [&] {
    return Message{cat(reserve_taker_, " takes the top ", format_bytes(isa::kSelectReserveBytes),
                       " of UB for itself, but a tensor holds ",
                       state_.context.name(Memory::UB, -1, use.footprint.hull), state_.core.place()),
                   cat("keep the buffers within ", format_bytes(reserve_.low)),
                   {{use.where, "that tensor is used here"}}};
  });
}

void OperandRules::check_read(Tensor& tensor, const OperandAccess& operand) {
  check_not_freed(tensor, operand);
  check_row_pitch(tensor, operand);
  tensor.is_alias |= !tensor.written.overlaps(operand.footprint.hull);
  if (tensor.is_alias) return;
  for (const Use& write : tensor.overwritten) {
    const std::optional<ByteRange> bytes = shared_bytes(write.footprint, operand.footprint);
    if (!bytes || !bytes->overlaps(tensor.written)) continue;
    state_.findings.report({"live-buffer-alias", state_.where, write.where}, [&] {
      return Message{cat(state_.call, " reads ", state_.name(operand, *bytes),
                         ", but what this tensor put there has been overwritten through another", state_.core.place()),
                     "place the two tensors apart, or finish with the one before the other is written",
                     {{write.where, "another tensor on the same bytes is written here"}}};
    });
  }
}

void OperandRules::check_not_freed(const Tensor& tensor, const OperandAccess& operand) {
  if (!tensor.freed_at) return;
  const SourceLocation freed_at = *tensor.freed_at;
  state_.findings.report({"queue-misuse", state_.where, freed_at}, [&] {
    return Message{
        cat(state_.call, ' ', operand.verb(), " a tensor that has gone back to its queue", state_.core.place()),
        "call FreeTensor after the tensor's last use",
        {{freed_at, "it is freed here"}}};
  });
}

void OperandRules::check_row_pitch(const Tensor& tensor, const OperandAccess& operand) {
  if (!tensor.last_write || tensor.is_rearranged || !tensor.bytes.contains(operand.footprint.hull)) return;
  const Use& write = *tensor.last_write;
  const int64_t stored = packed_bytes(state_.as<isa::CopyPad>());
  const bool reads_packed = stored == 0 && tensor.packed_bytes != 0 &&
                            operand.footprint.bytes < write.footprint.hull.high - write.footprint.hull.low &&
                            is_packed(operand.footprint, write.footprint.hull.low, tensor.packed_bytes);
  const bool was_packed = stored != 0 && is_packed(write.footprint, operand.footprint.hull.low, stored) &&
                          !write.footprint.hull.contains(operand.footprint.hull) &&
                          tensor.written == write.footprint.hull;
  if (!reads_packed && !was_packed) return;
  const Use copy = was_packed ? Use{operand.footprint, state_.where} : write,
            user = was_packed ? write : Use{operand.footprint, state_.where};
  state_.findings.report({"narrow-row-pitch", copy.where, user.where}, [&] {
    return Message{
        cat("DataCopyPad has its rows of ", copy.footprint.bytes, " bytes ", copy.footprint.axes[0].stride,
            " bytes apart in UB, as each takes whole 32-byte blocks, but they are used as if they were packed",
            state_.core.place()),
        "keep each row in a slot that is a multiple of 32 bytes, or copy contiguous data as one row",
        {{user.where, cat("this ", was_packed ? "writes " : "reads ", user.footprint.bytes, " contiguous bytes")}}};
  });
}

void OperandRules::note_write(Tensor& tensor, const OperandAccess& operand) {
  if (!operand.reads()) check_not_freed(tensor, operand);
  const ByteRange hull = operand.footprint.hull;
  // Work in place through a second tensor is a view of the first.
  const bool is_in_place = std::ranges::any_of(state_.operands, [&](const OperandAccess& read) {
    return read.reads() && read.start.memory == operand.start.memory && read.footprint.hull.overlaps(hull);
  });
  overwrite(tensor, operand.footprint, state_.where, is_in_place);
  if (operand.is_filler && tensor.last_write) return;
  const auto* load = state_.as<isa::CopyPad>();
  const bool has_no_pads = load != nullptr && load->left_pad == 0 && load->right_pad == 0;
  tensor.set_last_write(operand.footprint, state_.where, state_.operands.size() == 1,
                        has_no_pads ? packed_bytes(load) : 0);
}

void OperandRules::overwrite(Tensor& tensor, const ByteSet& footprint, const SourceLocation& where, bool is_in_place) {
  constexpr size_t kRemembered = 16;
  const ByteRange hull = footprint.hull;
  for (const size_t other : tensor.overlaps) {
    Tensor& victim = tensors_[other];
    if (tensor.buffer == isa::kViewBuffer || victim.buffer == isa::kViewBuffer) {
      // Views share bytes on purpose, so the other no longer knows how its rows lie.
      if (victim.written.overlaps(hull)) victim.is_rearranged = true;
      continue;
    }
    const bool is_part = victim.was_filled && victim.bytes.contains(tensor.bytes) && victim.bytes != tensor.bytes;
    if (is_in_place || is_part || !victim.written.overlaps(hull) || victim.overwritten.size() == kRemembered) continue;
    victim.overwritten.push_back({footprint, where});
  }
  std::erase_if(tensor.overwritten, [&](const Use& old) { return old.footprint.hull.overlaps(hull); });
  tensor.written = tensor.last_write
                       ? ByteRange{std::min(tensor.written.low, hull.low), std::max(tensor.written.high, hull.high)}
                       : hull;
}

}  // namespace ascsim::check
