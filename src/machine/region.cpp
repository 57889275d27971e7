#include "machine/region.h"

#include <bit>

#include "machine/observer.h"
#include "machine/refusal.h"

namespace ascsim {
namespace {

bool is_from(const RegionAccess& access, isa::Role role, const isa::Address& start, const RegionSite& site) {
  return access.site.where.line == site.where.line && access.site.where.file == site.where.file &&
         access.site.call.data() == site.call.data() && access.role == role && access.start.memory == start.memory &&
         access.start.buffer == start.buffer;
}

/// Adds those runs to `access`, if the two still make evenly spaced runs.
bool try_extend(RegionAccess& access, int64_t offset, int64_t bytes, isa::Axis rows) {
  const int64_t step = offset - access.start.offset;
  if (step < 0) return false;
  const bool has_same_rows = rows.count == access.rows.count && (rows.count == 1 || rows.stride == access.rows.stride);
  if (has_same_rows && step <= access.bytes) {
    access.bytes = std::max(access.bytes, step + bytes);
    return true;
  }
  if (rows.count != 1 || bytes != access.bytes) return false;
  if (access.rows.count == 1) access.rows.stride = step;
  if (step != access.rows.count * access.rows.stride) return false;
  ++access.rows.count;
  return true;
}

}  // namespace

std::byte* Region::begin(const RegionInfo& info) {
  try {
    const bool is_simt = info.kind == RegionKind::Simt;
    isa::require({core_.arch(), core_.kind()}, is_simt ? cap::kSimtThreads : cap::kVectorRegisters);
    if (core_.kind() != isa::CoreKind::Vector)
      isa::refuse("unsupported", "call it on a vector core", "a cube core cannot run it");
  } catch (const isa::Refusal& refusal) {
    raise(core_, refusal, info.name, info.where);
  }
  core_.end_raw_access();
  const isa::Address ub{.memory = Memory::UB};
  counts_ = {};
  for (const auto& observer : core_.observers()) observer->begin_region(info);
  return const_cast<std::byte*>(core_.peek(ub));
}

void Region::end() {
  flush();
  for (const auto& observer : core_.observers()) observer->end_region(counts_);
}

void Region::refuse(const isa::Access& access, const RegionSite& site) const {
  try {
    refuse_access(core_, access);
  } catch (const isa::Refusal& refusal) {
    raise(core_, refusal, site.call, site.where);
  }
}

void Region::note(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site) {
  if (bytes <= 0) return;
  if (open_.empty()) open_.resize(kSites);
  const size_t slot = static_cast<size_t>(2 * site.where.line + (role != isa::Role::Read) + 23 * start.buffer) % kSites;
  Open& open = open_[slot];
  if (open.access.bytes != 0) {
    if (is_from(open.access, role, start, site) && try_extend(open.access, start.offset, bytes, {})) return;
    close(open);
  }
  open.access = {site, role, start, bytes};
  used_ |= uint64_t{1} << slot;
  if (batch_.size() >= kLongestBatch) flush();
}

/// The runs of an outer loop's iterations often continue one another.
void Region::close(Open& open) {
  const RegionAccess& done = open.access;
  RegionAccess* const previous = open.previous < 0 ? nullptr : &batch_[open.previous];
  if (previous == nullptr || !is_from(*previous, done.role, done.start, done.site) ||
      !try_extend(*previous, done.start.offset, done.bytes, done.rows)) {
    open.previous = static_cast<int32_t>(batch_.size());
    batch_.push_back(done);
  }
  open.access.bytes = 0;
}

void Region::flush() {
  for (; used_ != 0; used_ &= used_ - 1) {
    Open& open = open_[std::countr_zero(used_)];
    close(open);
    open.previous = -1;
  }
  if (batch_.empty()) return;
  for (const auto& observer : core_.observers()) observer->region_batch(batch_);
  batch_.clear();
}

}  // namespace ascsim
