#include "machine/held_gm_loads.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "base/integer.h"
#include "machine/core.h"
#include "simd/matrix.h"

namespace ascsim {
namespace {

/// For a shorter operand, running the load once is cheaper than working round it again and again.
constexpr int64_t kLongOperandBytes = 2048;

struct HostBytes {
  const std::byte *first, *end;
};

HostBytes host_bytes(const isa::Access& access, const Core& core) {
  const auto [low, high] = access.extent();
  return {core.at(access.start) + low, core.at(access.start) + high};
}

/// Whether it has no gaps, and touches no byte twice.
bool is_one_run(const isa::Access& access) {
  int64_t bytes = access.bytes;
  for (const isa::Axis& axis : access.axes) {
    if (axis.count != 1 && axis.stride != bytes) return false;
    bytes *= axis.count;
  }
  return true;
}

/// The operands that an instruction could as well read from GM, in the order of its footprint.
std::array<isa::Address*, 2> sources_of(isa::Instruction& instruction) {
  if (auto* i = instruction.as<isa::Elementwise>()) {
    return {&i->src0.address, has_two_tensors(*i) ? &i->src1.address : nullptr};
  }
  if (auto* i = instruction.as<isa::Cast>()) return {&i->src.address};
  return {};
}

}  // namespace

bool HeldGmLoads::Held::hinders(const std::byte* first, const std::byte* end, bool is_store_to_gm) const {
  if (!is_store_to_gm) return to < end && first < to + bytes;
  const bool may_be_signal = end - first <= kLargestPoll;
  return may_be_signal || (from < end && first < from + (rows == 0 ? bytes : (rows - 1) * pitch + bytes / rows));
}

void HeldGmLoads::Held::run() const {
  if (rows != 0) return simd::nd_to_nz(to, rows * isa::kBlockBytes, isa::kBlockBytes, from, pitch, rows, bytes / rows);
  std::memcpy(to, from, bytes);
}

void HeldGmLoads::hold(std::byte* to, const std::byte* from, int32_t buffer, int64_t bytes) {
  add({.to = to, .from = from, .bytes = bytes, .buffer = buffer});
}

void HeldGmLoads::hold_matrix(std::byte* to, const std::byte* from, int64_t pitch, int64_t rows, int64_t row_bytes) {
  add({.to = to, .from = from, .bytes = rows * row_bytes, .pitch = pitch, .rows = rows});
}

std::optional<HeldGmLoads::Held> HeldGmLoads::matrix_around(const std::byte* first, const std::byte* end) const {
  for (const Held& load : std::span(held_.data(), count_)) {
    if (load.rows != 0 && load.to <= first && end <= load.to + load.bytes) return load;
  }
  return std::nullopt;
}

void HeldGmLoads::hold_again(Held load, int64_t distance) {
  load.to += distance;
  cancel(load.to, load.to + load.bytes);
  flush(load.to, load.to + load.bytes, false);
  add(load);
}

HeldGmLoads::Rows HeldGmLoads::find_rows(const std::byte* first, int64_t bands, int64_t groups,
                                         int64_t group_stride) const {
  for (const Held& load : std::span(held_.data(), count_)) {
    if (load.rows == 0 || first < load.to || first >= load.to + load.bytes) continue;
    const int64_t stride = load.rows * isa::kBlockBytes, group = (first - load.to) / stride;
    const int64_t within = (first - load.to) % stride;
    if ((groups > 1 && group_stride != stride) || (group + groups) * stride > load.bytes) break;
    if (within % isa::kBlockBytes != 0 || within + bands * isa::kFractalBytes > stride) break;
    return {load.from + within / isa::kBlockBytes * load.pitch + group * isa::kBlockBytes, load.pitch};
  }
  return {};
}

void HeldGmLoads::add(const Held& load) {
  if (is_stopped_) return load.run();
  if (count_ == std::ssize(held_)) flush(held_[0].to, held_[0].to + 1, false);
  held_[count_++] = load;
}

bool HeldGmLoads::hinder(const std::byte* first, const std::byte* end, bool is_store_to_gm) const {
  for (const Held& load : std::span(held_.data(), count_)) {
    if (load.hinders(first, end, is_store_to_gm)) return true;
  }
  return false;
}

void HeldGmLoads::flush(const std::byte* first, const std::byte* end, bool is_store_to_gm) {
  int kept = 0;
  for (const Held& load : std::span(held_.data(), count_)) {
    load.hinders(first, end, is_store_to_gm) ? load.run() : void(held_[kept++] = load);
  }
  count_ = kept;
}

void HeldGmLoads::flush_all() {
  for (const Held& load : std::span(held_.data(), count_)) load.run();
  count_ = 0;
}

void HeldGmLoads::stop() {
  flush_all();
  is_stopped_ = true;
}

/// Those bytes are about to be overwritten, so a load can leave them out if they are all of it, or one end of a run.
void HeldGmLoads::cancel(const std::byte* first, const std::byte* end) {
  int kept = 0;
  for (Held load : std::span(held_.data(), count_)) {
    if (first <= load.to && load.to + load.bytes <= end) continue;
    if (load.rows == 0 && first <= load.to && load.to < end) {
      const int64_t skipped = end - load.to;
      load.to += skipped;
      load.from += skipped;
      load.bytes -= skipped;
    } else if (load.rows == 0 && first < load.to + load.bytes && load.to + load.bytes <= end) {
      load.bytes = first - load.to;
    }
    held_[kept++] = load;
  }
  count_ = kept;
}

bool HeldGmLoads::forward(isa::Address& source, const isa::Access& read, const Core& core) const {
  const auto [first, end] = host_bytes(read, core);
  if (first != core.at(source) || end - first < kLongOperandBytes) return false;
  // Unless it works exactly in place, an instruction that writes to its source may read its own results.
  for (const isa::Access& write : writes_) {
    const HostBytes written = host_bytes(write, core);
    const bool is_in_place = written.first == first && written.end <= end && is_one_run(write) && is_one_run(read);
    if (written.first < end && first < written.end && !is_in_place) return false;
  }
  const int64_t bytes = round_up(end - first, isa::kBlockBytes);  // An operand with gaps is fetched in whole blocks.
  for (const Held& load : std::span(held_.data(), count_)) {
    if (first < load.to || first + bytes > load.to + load.bytes) continue;
    source = {.offset = load.from + (first - load.to) - core.at({.buffer = load.buffer}), .buffer = load.buffer};
    return true;
  }
  return false;
}

void HeldGmLoads::forward_sources(const Core& core) {
  const std::array sources = sources_of(instruction_);
  // An operand with holes in its mask has several accesses.
  if (std::ssize(reads_) != std::ssize(sources) - std::ranges::count(sources, nullptr)) return;
  for (size_t index = 0; index < reads_.size(); ++index) {
    if (forward(*sources[index], reads_[index], core)) reads_[index].start = *sources[index];
  }
}

const isa::Instruction& HeldGmLoads::make_way(const isa::Instruction& instruction, const Core& core) {
  instruction_ = instruction;
  reads_.clear();
  writes_.clear();
  isa::for_each_access(instruction, core.arch(), [&](const isa::Access& access) {
    (access.role == isa::Role::Read ? reads_ : writes_).push_back(access);
  });
  forward_sources(core);
  const auto flush_for = [&](const isa::Access& access) {
    const auto [first, end] = host_bytes(access, core);
    flush(first, end, access.start.memory == Memory::GM);
  };
  const auto replaces = [](const isa::Access& write) {
    return write.role == isa::Role::Write && write.start.memory != Memory::GM && !write.is_filler &&
           !write.is_partial && is_one_run(write) && write.extent().high >= kLongOperandBytes;
  };
  for (const isa::Access& read : reads_) {
    if (read.start.memory != Memory::GM) flush_for(read);
  }
  for (const isa::Access& write : writes_) {
    if (!replaces(write)) flush_for(write);
  }
  for (const isa::Access& write : writes_) {
    if (!replaces(write)) continue;
    cancel(core.at(write.start), core.at(write.start) + write.extent().high);
    flush_for(write);
  }
  return instruction_;
}

}  // namespace ascsim
