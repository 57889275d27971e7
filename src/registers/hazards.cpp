#include "registers/hazards.h"

#include <algorithm>

#include "base/text.h"
#include "registers/planes.h"

namespace ascsim::registers {
namespace {

constexpr const char* kAccessNames[] = {"VEC_STORE", "VEC_LOAD", "SCALAR_STORE", "SCALAR_LOAD"};
constexpr int store_kind(const void* holder) { return holder != nullptr ? 0 : 2; }
constexpr int load_kind(const void* holder) { return store_kind(holder) + 1; }
constexpr bool is_store_kind(int kind) { return kind % 2 == 0; }

/// Visits the number of each block that has some of those bytes, and a bit for each of them.
void for_each_block(int64_t offset, int64_t bytes, const auto& visit) {
  for (const int64_t end = offset + bytes; offset < end; offset = (offset | (kBlock - 1)) + 1) {
    const int64_t first = offset % kBlock, count = std::min(end - offset, kBlock - first);
    visit(offset / kBlock, static_cast<uint32_t>(((uint64_t{1} << count) - 1) << first));
  }
}

}  // namespace

void Hazards::begin_function() {
  thread_local Memory memory;
  const auto blocks = static_cast<size_t>(core_.launch().chip->addressable(ascsim::Memory::UB) / kBlock);
  if (memory.blocks.size() < blocks) memory.blocks.resize(blocks);
  memory_ = &memory;
  start_ = last_barrier_ = memory.now;
  for (auto& row : done_) row.fill(start_);
}

void Hazards::barrier(int earlier, int later) {
  last_barrier_ = memory_->now;
  for (int from = 0; from < 4; ++from) {
    for (int to = 0; to < 4; ++to) {
      if ((earlier >> from & later >> to & 1) != 0) done_[from][to] = last_barrier_;
    }
  }
}

uint16_t Hazards::id_of(const RegionSite& site) {
  const auto is_same = [&](const RegionSite& known) {
    return known.where.line == site.where.line && known.where.file == site.where.file &&
           known.call.data() == site.call.data();
  };
  uint16_t& recent = recent_sites_[static_cast<uint8_t>(site.where.line)];
  if (recent < sites_.size() && is_same(sites_[recent])) return recent;
  // If there are too many, the last one stands for the rest.
  const auto found = std::ranges::find_if(sites_, is_same) - sites_.begin();
  if (found == std::ssize(sites_) && found <= UINT16_MAX) sites_.push_back(site);
  return recent = static_cast<uint16_t>(std::min<int64_t>(found, UINT16_MAX));
}

void Hazards::add(Touch& to, Touch touch) const {
  if (to.order > last_barrier_ && to.holder == touch.holder) {
    touch.bytes |= to.bytes;
    touch.order = std::max(touch.order, to.order);
  }
  to = touch;
}

void Hazards::begin_load(PendingLoad& load, const RegionSite& site) {
  load.order = ++memory_->now;
  load.site = id_of(site);
  for_each_block(load.offset, load.bytes, [&](int64_t block, uint32_t bytes) {
    const Touch& stored = memory_->blocks[block].stored;
    bytes &= stored.bytes;
    if (bytes == 0 || stored.holder == load.target) return;
    if (!is_open(stored.order, store_kind(stored.holder), load_kind(load.target))) return;
    const auto start = static_cast<int32_t>(block * kBlock);
    if (load.hazard_high == 0) {
      load.hazard_low = start + std::countr_zero(bytes);
      load.hazard_site = stored.site;
    }
    load.hazard_high = start + kBlock - std::countl_zero(bytes);
  });
}

void Hazards::use(const PendingLoad& load) {
  const Side own{load.site, load_kind(load.target)};
  if (load.hazard_low < load.offset + load.bytes && load.offset < load.hazard_high) {
    const int kind = store_kind(memory_->blocks[load.hazard_low / kBlock].stored.holder);
    report({load.hazard_site, kind}, own, std::max(load.hazard_low, load.offset), Severity::Error);
  }
  for_each_block(load.offset, load.bytes, [&](int64_t block, uint32_t bytes) {
    auto& [stored, loaded] = memory_->blocks[block];
    add(loaded, {.order = load.order, .holder = load.target, .bytes = bytes, .site = load.site});
    // A store may have come between the load and its use.
    if (stored.order > load.order && (stored.bytes & bytes) != 0 && stored.newest_load < load.order &&
        stored.holder != load.target && is_open(load.order, own.kind, store_kind(stored.holder))) {
      report(own, {stored.site, store_kind(stored.holder)}, block * kBlock + std::countr_zero(stored.bytes & bytes),
             Severity::Warning);
    }
  });
}

/// Loads start in order, so a store that waits for the value of a load comes after all accesses before that load.
void Hazards::store(int64_t offset, int bytes, int64_t newest_load, const void* source, const RegionSite& site) {
  const Side own{id_of(site), store_kind(source)};
  const int64_t order = ++memory_->now;
  for_each_block(offset, bytes, [&](int64_t block, uint32_t bits) {
    const auto check = [&](const Touch& earlier, int kind) {
      if (earlier.order <= newest_load || (earlier.bytes & bits) == 0 || earlier.holder == source) return;
      if (!is_open(earlier.order, kind, own.kind)) return;
      report({earlier.site, kind}, own, block * kBlock + std::countr_zero(earlier.bytes & bits), Severity::Warning);
    };
    auto& [stored, loaded] = memory_->blocks[block];
    check(stored, store_kind(stored.holder));
    check(loaded, load_kind(loaded.holder));
    add(stored, {.order = order, .newest_load = newest_load, .holder = source, .bytes = bits, .site = own.site});
  });
}

void Hazards::report(Side earlier, Side later, int64_t offset, Severity severity) {
  const std::pair sites(earlier.site, later.site);
  if (std::ranges::find(reported_, sites) != reported_.end()) return;
  reported_.push_back(sites);
  const RegionSite &first = sites_[earlier.site], &second = sites_[later.site];
  core_.remark({second.where,
                "same-pipe-race",
                cat(second.call, is_store_kind(later.kind) ? " writes" : " reads", " byte ", offset, " of UB, which ",
                    first.call, " in the same vector function may still be ",
                    is_store_kind(earlier.kind) ? "writing" : "reading", core_.place()),
                cat("put LocalMemBar<MemType::", kAccessNames[earlier.kind], ", MemType::", kAccessNames[later.kind],
                    ">() between the two"),
                {{first.where, cat("this ", is_store_kind(earlier.kind) ? "store" : "load", " is not waited for")}},
                severity});
}

}  // namespace ascsim::registers
