#include "registers/tracker.h"

#include <algorithm>

#include "ascendc/local_arrays.h"
#include "base/text.h"
#include "machine/region.h"

namespace ascsim::registers {
namespace {

constexpr Plane kNoTaints{};

/// The part of a load that those lanes hold. It has no bytes if they hold none.
PendingLoad restricted(PendingLoad load, Lanes lanes) {
  if (lanes.begin <= load.begin && lanes.end >= load.end) return load;
  const int begin = std::max<int>(lanes.begin, load.begin), end = std::min<int>(lanes.end, load.end);
  const int span = load.end - load.begin;
  const int low = (begin - load.begin) * load.bytes / span / load.grain * load.grain;
  const auto high = round_up(ceil_div((end - load.begin) * load.bytes, span), load.grain);
  load.offset += low;
  load.bytes = begin < end ? static_cast<uint16_t>(std::min<int64_t>(high, load.bytes) - low) : 0;
  load.begin = static_cast<uint16_t>(begin);
  load.end = static_cast<uint16_t>(end);
  return load;
}

}  // namespace

Tracker::Tracker(ascendc::KernelState& state, ValueWatcher& watcher)
    : state_(state), watcher_(watcher), region_(state.core.region()), hazards_(state.core) {}

void Tracker::begin_function() {
  hazards_.begin_function();
  buffer_ends_.clear();
  int64_t end = state_.tops[static_cast<int>(Memory::UB)];
  for (size_t index = state_.allocations.size(); index-- > 0;) {
    const ascendc::Allocation& each = state_.allocations[index];
    for (int64_t buffer = 0; each.memory == Memory::UB && buffer < each.buffers; ++buffer, end -= each.bytes_each)
      buffer_ends_.push_back(end);
  }
  std::ranges::reverse(buffer_ends_);
}

int Tracker::within_buffer(int64_t offset, int bytes) const {
  if (const isa::Address array = ascendc::with_array_bounds(Memory::UB, offset); array.tensor_bytes > 0)
    return static_cast<int>(std::min<int64_t>(bytes, array.tensor_start + array.tensor_bytes - offset));
  const auto end = std::ranges::upper_bound(buffer_ends_, offset);
  return end == buffer_ends_.end() ? bytes : static_cast<int>(std::min<int64_t>(bytes, *end - offset));
}

/// Code that shifts its data may start an unaligned load before them, so only an aligned one is held to its buffer.
bool Tracker::read_taints(uint8_t* taints, int64_t offset, int bytes, const RegionSite& site, bool is_aligned) {
  bool has_any = false;
  const auto mark = [&](int64_t low, int64_t high, Taint taint) {
    if (!std::exchange(has_any, true)) std::memset(taints, 0, bytes);
    std::memset(taints + low, taint, high - low);
  };
  const int inside = is_aligned ? within_buffer(offset, bytes) : bytes;
  watcher_.region_loads({offset, Memory::UB}, inside, site, mark);
  if (inside < bytes)
    mark(inside, bytes, watcher_.new_taint("buffer-overrun", site.where, "this load reads past the end of its buffer"));
  return has_any;
}

PendingLoad Tracker::load(const void* target, int64_t offset, int bytes, int grain, const RegionSite& site) {
  PendingLoad load{.target = target,
                   .offset = static_cast<int32_t>(offset),
                   .bytes = static_cast<uint16_t>(bytes),
                   .grain = static_cast<uint16_t>(grain),
                   .end = kBytes};
  hazards_.begin_load(load, site);
  return load;
}

void Tracker::use(const PendingLoad& load) {
  if (load.bytes == 0 || !hazards_.is_from_this_function(load)) return;
  hazards_.use(load);
  region_.note(isa::Role::Read, {load.offset, Memory::UB}, load.bytes, hazards_.site(load.site));
}

void Tracker::store(int64_t offset, int bytes, const uint8_t* taints, const Marks& value, const void* source,
                    const RegionSite& site) {
  hazards_.store(offset, bytes, value.newest_load, source, site);
  region_.note(isa::Role::Write, {offset, Memory::UB}, bytes, site);
  if (taints == nullptr) return spoil(offset, bytes, 0, site);
  for (int first = 0, end = 0; first < bytes; first = end) {
    while (end < bytes && taints[end] == taints[first]) ++end;
    spoil(offset + first, end - first, taints[first], site);
  }
}

void Tracker::spoil(int64_t offset, int64_t bytes, Taint taint, const RegionSite& site) {
  watcher_.region_stores(isa::Role::Write, {offset, Memory::UB}, bytes, site, taint);
}

void Tracker::check_buffer_end(int64_t offset, const MaskBits& stored, const RegionSite& site) {
  const int bytes = end_of(stored), inside = within_buffer(offset, bytes);
  if (inside == bytes) return;
  const Taint taint = watcher_.new_taint("buffer-overrun", site.where,
                                         "this store goes past the end of its buffer, and overwrites the next one");
  for_each_run(stored, [&](int first, int end) {
    first = std::max(first, inside);
    if (first < end) spoil(offset + first, end - first, taint, site);
  });
}

void Tracker::scalar_access(int64_t offset, int64_t bytes, bool is_write, const RegionSite& site) {
  Marks number;
  reset(number, Marks::State::Defined);
  number.newest_load = INT64_MAX;  // What C++ has computed may depend on any load.
  for (int64_t end = offset + bytes; offset < end; offset += kBytes) {
    const auto part = static_cast<int>(std::min<int64_t>(end - offset, kBytes));
    if (is_write) {
      store(offset, part, nullptr, number, nullptr, site);
      continue;
    }
    use(load(nullptr, offset, part, 1, site));
    watcher_.region_loads({offset, Memory::UB}, part, site, [&](int64_t, int64_t, Taint taint) {
      watcher_.report_tainted_use(taint, "a number that the vector function reads", site.where);
    });
  }
}

void NewMarks::add(const PendingLoad& load) {
  if (load.bytes == 0) return;
  marks_.newest_load = std::max(marks_.newest_load, load.order);
  PendingLoad* oldest = marks_.loads;
  for (PendingLoad& known : std::span(marks_.loads, marks_.load_count)) {
    if (known.order == load.order && known.offset == load.offset && known.begin == load.begin) {
      if (load.bytes > known.bytes) known = load;
      return;
    }
    if (known.order < oldest->order) oldest = &known;
  }
  if (marks_.load_count < Marks::kMostLoads) return void(marks_.loads[marks_.load_count++] = load);
  tracker_.use(load.order < oldest->order ? load : std::exchange(*oldest, load));
}

void NewMarks::follow(const Marks& from, Lanes lanes, Lanes to) {
  marks_.newest_load = std::max(marks_.newest_load, from.newest_load);
  const int span = lanes.end - lanes.begin, room = to.end - to.begin;
  for (const PendingLoad& whole : std::span(from.loads, from.load_count)) {
    PendingLoad part = restricted(whole, lanes);
    if (part.bytes == 0) continue;
    if (span != room || lanes.begin != to.begin) {
      part.begin = static_cast<uint16_t>(to.begin + (part.begin - lanes.begin) * room / span);
      part.end = static_cast<uint16_t>(to.begin + ceil_div((part.end - lanes.begin) * room, span));
    }
    add(part);
  }
}

void NewMarks::consume(const Marks& from, Lanes lanes) {
  marks_.newest_load = std::max(marks_.newest_load, from.newest_load);
  for (const PendingLoad& load : std::span(from.loads, from.load_count)) tracker_.use(restricted(load, lanes));
}

void NewMarks::join(const Marks& from, const MaskBits& bytes) {
  int begin = 0;
  for (const uint64_t word : bytes.words) {
    begin += std::countr_zero(word);
    if (word != 0) break;
  }
  if (begin == kBytes) return;
  const Lanes hull{begin, end_of(bytes)};
  follow(from, hull, hull);
  if (is_defined(from)) return;
  Plane chosen;
  blend(chosen.data(), bytes, taints_of(from), nullptr);
  Plane own;
  copy_plane(own.data(), taints());
  for (int index = 0; index < kBytes; ++index) own[index] = std::max(own[index], chosen[index]);
  copy_plane(taints(), own.data());
}

void NewMarks::join_mask(const Mask& mask, int width, int shift) {
  if (mask.marks.newest_load != 0) follow(mask.marks, {}, {});
  if (is_defined(mask.marks)) return;
  const uint8_t* const of_bits = taints_of(mask.marks);
  for (int first = 0; first < kBytes; first += width) taint({first, first + width}, of_bits[first + shift]);
}

void NewMarks::spread_over(int width) {
  if (is_defined(marks_) || width == 1) return;
  for (uint8_t* lane = marks_.taints; lane != std::end(marks_.taints); lane += width)
    std::fill_n(lane, width, *std::max_element(lane, lane + width));
}

const uint8_t* NewMarks::taints_of(const Marks& value) {
  if (value.state != Marks::State::Unwritten) return is_defined(value) ? kNoTaints.data() : value.taints;
  unwritten_.fill(
      tracker_.watcher().new_taint("uninit-read", where_, "this call reads a register that nothing has written"));
  return unwritten_.data();
}

Taint NewMarks::worst(const Marks& value, const MaskBits& bytes) {
  if (is_defined(value)) return 0;
  Plane chosen;
  blend(chosen.data(), bytes, taints_of(value), nullptr);
  return std::ranges::max(chosen);
}

uint8_t* NewMarks::taints() {
  if (is_defined(marks_)) std::memset(marks_.taints, 0, sizeof marks_.taints);
  marks_.state = Marks::State::Mixed;
  return marks_.taints;
}

void NewMarks::taint(Lanes lanes, Taint taint) {
  if (taint == 0) return;
  for (uint8_t& own : std::span(taints() + lanes.begin, lanes.end - lanes.begin)) own = std::max(own, taint);
}

const Marks& NewMarks::finish() {
  if (!is_defined(marks_) && std::memcmp(marks_.taints, kNoTaints.data(), kBytes) == 0)
    marks_.state = Marks::State::Defined;
  return marks_;
}

}  // namespace ascsim::registers
