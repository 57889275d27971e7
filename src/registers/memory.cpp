#include "registers/access.h"
#include "registers/calls.h"
#include "simd/lookahead.h"
#include "simd/simd.h"

namespace ascsim::registers {
namespace {

using isa::Role;
using Kind = Distribution::Kind;

constexpr std::string_view kLoad = "LoadAlign", kStore = "StoreAlign";
constexpr int kBlocks = kBytes / kBlock;

int bytes_in_ub(Distribution how) {
  switch (how.kind) {
    case Kind::Plain:
      return kBytes;
    case Kind::One:
      return how.width;
    case Kind::Block:
      return kBlock;
    case Kind::ToBlocks:
      return kBlocks * how.width;
    case Kind::Down:
      return 2 * kBytes;
    case Kind::Up:
    case Kind::Halves:
      return kBytes / 2;
    case Kind::Quarters:
      break;
  }
  return kBytes / 4;
}

void distribute(Distribution how, uint8_t* out, const uint8_t* in) {
  const int width = how.width;
  switch (how.kind) {
    case Kind::Plain:
      return copy_plane(out, in);
    case Kind::One:
      return simd::repeat_elements(width, out, in, 1, kBytes / width);
    case Kind::Block:
      return simd::copy_rows(out, kBlock, in, 0, kBlocks, kBlock);
    case Kind::ToBlocks:
      return simd::repeat_elements(width, out, in, kBlocks, kBlock / width);
    case Kind::Up:
      return zip(out, in, in, width);
    case Kind::Down:
      take(out, in, width, 2 * width, 0);
      return take(out + kBytes / 2, in + kBytes, width, 2 * width, 0);
    case Kind::Halves:
    case Kind::Quarters:
      return spread(out, in, width, (how.kind == Kind::Halves ? 2 : 4) * width, 0);
  }
}

uint32_t bits_of_block(const MaskBits& bits, int block) {
  return static_cast<uint32_t>(bits.words[block / 2] >> block % 2 * kBlock);
}

/// Fills a register piece by piece from scattered places, each of which is used at once.
class PieceLoader {
 public:
  PieceLoader(Register& dst, RegionOp op, const RegionSite& site)
      : unit(*dst.unit), tracker(unit.step(op, site.where)), dst_(dst), site_(site) {
    if (tracker != nullptr) marks.emplace(*tracker, site.where);
  }

  void load(int first, int64_t offset, int bytes) {
    const uint8_t* const from = unit.reach(Role::Read, offset, bytes, bytes, site_);
    bytes == kBlock ? void(std::memcpy(&result_[first], from, kBlock))
                    : set_element(&result_[first], bytes, 0, element(from, bytes, 0));
    if (!marks) return unit.note(Role::Read, offset, bytes, site_);
    uint8_t taints[kBlock];
    if (tracker->read_taints(taints, offset, bytes, site_)) std::memcpy(marks->taints() + first, taints, bytes);
    Marks piece;
    reset(piece, Marks::State::Defined);
    piece.loads[piece.load_count++] = tracker->load(&dst_.marks, offset, bytes, bytes, site_);
    piece.newest_load = piece.loads[0].order;
    marks->consume(piece);
  }

  void finish() {
    if (marks) marks->assign_to(dst_.marks);
    copy_plane(dst_.bytes, result_.data());
  }

  Unit& unit;
  Tracker* const tracker;
  std::optional<NewMarks> marks;

 private:
  Register& dst_;
  const RegionSite& site_;
  Plane result_{};
};

/// The indices of the active elements decide addresses.
void use_indices(Tracker& tracker, NewMarks& marks, Indexing how, const Register& indices, const Mask& mask,
                 const RegionSite& site) {
  MaskBits used{};
  for (int lane = 0; lane < kBytes / how.lane_width; ++lane) {
    if (is_set(mask.bits, lane * how.lane_width)) set_bit(used, (how.first_index + lane) * how.index_width);
  }
  used = active_bytes(used, how.index_width);
  marks.consume(indices.marks, {how.first_index * how.index_width, end_of(used)});
  if (const Taint taint = marks.worst(indices.marks, used))
    tracker.watcher().report_tainted_use(taint, "an index into UB", site.where);
}

int64_t indexed(Indexing how, int64_t base, const Register& indices, int lane) {
  constexpr uint64_t kFarOutside = uint64_t{1} << 32;
  const auto index = static_cast<uint64_t>(element(indices.bytes, how.index_width, how.first_index + lane));
  return base + static_cast<int64_t>(std::min(index, kFarOutside)) * how.width;
}

/// One register is too short for a lane function to prefetch the next tile, so every few loads do that.
[[gnu::noinline]] void load_and_prefetch(Register& dst, const uint8_t* from) noexcept {
  constexpr int kLoads = 8, kSteps = kLoads * kBytes / (2 * simd::kCacheLineBytes);
  dst.unit->kernels.copy(dst.bytes, from);
  dst.unit->loads_until_prefetch = kLoads;
  simd::Prefetcher prefetcher = simd::Lookahead::of_this_thread().prefetcher(kSteps);
  for (int step = 0; step < kSteps; ++step) prefetcher.step();
}

// These keep the stack frame of the general case out of the common one.
[[gnu::noinline]] void load_slowly(Register& dst, const void* src, Here here) noexcept {
  load({Kind::Plain, 1}, dst, src, here);
}
[[gnu::noinline]] void store_slowly(int width, void* dst, const Register& src, const Mask& mask, const char* file,
                                    int32_t line) noexcept {
  store({Kind::Plain, static_cast<uint8_t>(width)}, dst, src, mask, {{}, file, line});
}

}  // namespace

void load(Register& dst, const void* src, Here here) noexcept {
  Unit& unit = *dst.unit;
  const int64_t offset = unit.exact_offset_of(src);
  if (!unit.is_plain || !unit.holds(offset, kBytes) || offset % kBlock != 0) [[unlikely]]
    return load_slowly(dst, src, here);
  if (--unit.loads_until_prefetch <= 0) [[unlikely]]
    return load_and_prefetch(dst, unit.ub() + offset);
  unit.kernels.copy(dst.bytes, unit.ub() + offset);
}

void load(Distribution how, Register& dst, const void* src, Here here) noexcept {
  Unit& unit = *dst.unit;
  const RegionSite site{kLoad, here};
  Tracker* const tracker = unit.step(RegionOp::Load, here);
  const int64_t offset = unit.offset_of(src);
  const int bytes = bytes_in_ub(how);
  distribute(how, dst.bytes, unit.reach(Role::Read, offset, bytes, std::min(bytes, kBlock), site));
  if (unit.is_plain) return;
  mark_load(unit, tracker, dst.marks, {offset, bytes, how.kind == Kind::Block ? kBlock : how.width}, site,
            [&](uint8_t* out, const uint8_t* in) { distribute(how, out, in); });
}

void load_deinterleaved(int width, Register& even, Register& odd, const void* src, Here here) noexcept {
  Unit& unit = *even.unit;
  const RegionSite site{kLoad, here};
  Tracker* const tracker = unit.step(RegionOp::Load, here, 2);
  const int64_t offset = unit.offset_of(src);
  const uint8_t* const from = unit.reach(Role::Read, offset, int64_t{2} * kBytes, kBlock, site);
  for (int place = 0; place < 2; ++place) {
    Register& dst = place == 0 ? even : odd;
    const auto arrange = [&](uint8_t* out, const uint8_t* in) {
      take(out, in, width, 2 * width, place);
      take(out + kBytes / 2, in + kBytes, width, 2 * width, place);
    };
    arrange(dst.bytes, from);
    mark_load(unit, tracker, dst.marks, {offset, 2 * kBytes, 2 * width}, site, arrange);
  }
}

void load_blocks(int width, Register& dst, const void* src, int64_t block_stride, const Mask& mask,
                 Here here) noexcept {
  const RegionSite site{kLoad, here};
  PieceLoader loader(dst, RegionOp::Load, site);
  const int64_t offset = loader.unit.offset_of(src);
  const MaskBits active = active_bytes(mask.bits, width);
  for (int block = 0; block < kBlocks; ++block) {
    if (bits_of_block(active, block) != 0) loader.load(block * kBlock, offset + block * block_stride * kBlock, kBlock);
  }
  if (loader.marks) loader.marks->join_mask(mask, width);
  loader.finish();
}

void load(Kind kind, Mask& dst, const void* src, Here here) noexcept {
  Unit& unit = Unit::current();
  const RegionSite site{kLoad, here};
  Tracker* const tracker = unit.step(RegionOp::Load, here);
  const int64_t offset = unit.offset_of(src);
  const int bytes = bytes_in_ub({kind, 1}) / 8;
  MaskBits bits[2]{};
  std::memcpy(bits, unit.reach(Role::Read, offset, bytes, std::min(bytes, kBlock), site), bytes);
  if (kind == Kind::Up) bits[0] = active_bytes(spread_bits(bits[0], 2), 2);
  if (kind == Kind::Down) {
    const MaskBits low = take_bits(bits[0], 2), high = take_bits(bits[1], 2);
    bits[0] = {{low.words[0], low.words[1], high.words[0], high.words[1]}};
  }
  set_bits(dst, bits[0]);
  mark_load(unit, tracker, dst.marks, {offset, bytes, 1}, site, [&](uint8_t* out, const uint8_t* in) {
    for (int bit = 0; bit < kBytes; ++bit) out[bit] = in[bit * bytes / kBytes];
  });
}

void store(int width, void* dst, const Register& src, const Mask& mask, Here here) noexcept {
  const Unit& unit = *src.unit;
  const int64_t offset = unit.exact_offset_of(dst);
  if (unit.is_plain && is_full(mask, width) && unit.holds(offset, kBytes) && offset % kBlock == 0) [[likely]]
    return unit.kernels.copy(unit.ub() + offset, src.bytes);
  store_slowly(width, dst, src, mask, here.file, here.line);
}

void store(Distribution how, void* dst, const Register& src, const Mask& mask, Here here) noexcept {
  Unit& unit = *src.unit;
  const RegionSite site{kStore, here};
  Tracker* const tracker = unit.step(RegionOp::Store, here);
  const bool is_one = how.kind == Kind::One;
  const int ratio = how.kind == Kind::Halves ? 2 : how.kind == Kind::Quarters ? 4 : 1, wide = ratio * how.width;
  const MaskBits used = is_one ? leading(how.width) : active_bytes(mask.bits, wide), stored = take_bits(used, ratio);
  const int64_t offset = unit.offset_of(dst);
  if (const int bytes = end_of(stored); bytes > 0) {
    uint8_t* const to = unit.reach(Role::Write, offset, bytes, is_one ? how.width : kBlock, site);
    Plane packed;
    if (ratio > 1) take(packed.data(), src.bytes, how.width, wide, 0);
    blend(to, stored, ratio > 1 ? packed.data() : src.bytes, to, bytes);
  }
  if (unit.is_plain) return;

  StoredMarks marks(unit, tracker, src.marks, used, is_one ? nullptr : &mask, wide, site);
  uint8_t* const taints = marks.taints();
  if (taints != nullptr && ratio > 1) take(taints, taints, how.width, wide, 0);
  for_each_run(stored, [&](int first, int end) { marks.store(offset + first, first, end); });
  if (tracker == nullptr) return;
  // An undefined bit of the mask might as well have been set.
  for (int byte = 0; taints != nullptr && !is_defined(mask.marks) && byte < kBytes / ratio; ++byte) {
    if (taints[byte] != 0 && !is_set(stored, byte) && unit.holds(offset + byte, 1))
      tracker->spoil(offset + byte, 1, taints[byte], site);
  }
  tracker->check_buffer_end(offset, stored, site);
}

void store_interleaved(int width, void* dst, const Register& a, const Register& b, Here here) noexcept {
  Unit& unit = *a.unit;
  const RegionSite site{kStore, here};
  Tracker* const tracker = unit.step(RegionOp::Store, here, 2);
  const int64_t offset = unit.offset_of(dst);
  uint8_t* const to = unit.reach(Role::Write, offset, int64_t{2} * kBytes, kBlock, site);
  constexpr int kMiddle = kBytes / 2;
  zip(to, a.bytes, b.bytes, width);
  zip(to + kBytes, a.bytes + kMiddle, b.bytes + kMiddle, width);
  if (tracker == nullptr) return unit.note(Role::Write, offset, int64_t{2} * kBytes, site);

  NewMarks marks(*tracker, here);
  marks.consume(a.marks);
  marks.consume(b.marks);
  for (const int first : {0, kMiddle}) {
    Plane taints;
    zip(taints.data(), marks.taints_of(a.marks) + first, marks.taints_of(b.marks) + first, width);
    const bool is_clean = is_defined(a.marks) && is_defined(b.marks);
    tracker->store(offset + int64_t{2} * first, kBytes, is_clean ? nullptr : taints.data(), marks.finish(), &a.marks,
                   site);
  }
}

void store_blocks(int width, void* dst, const Register& src, int64_t block_stride, const Mask& mask,
                  Here here) noexcept {
  Unit& unit = *src.unit;
  const RegionSite site{kStore, here};
  const MaskBits active = active_bytes(mask.bits, width);
  StoredMarks marks(unit, unit.step(RegionOp::Store, here), src.marks, active, &mask, width, site);
  const int64_t start = unit.offset_of(dst);
  for (int block = 0; block < kBlocks; ++block) {
    const MaskBits part{{bits_of_block(active, block)}};
    if (part.words[0] == 0) continue;
    const int64_t offset = start + block * block_stride * kBlock;
    const int base = block * kBlock;
    uint8_t* const to = unit.reach(Role::Write, offset, kBlock, kBlock, site);
    part.words[0] == UINT32_MAX ? void(std::memcpy(to, src.bytes + base, kBlock))
                                : blend(to, part, src.bytes + base, to, kBlock);
    if (unit.is_plain) continue;
    for_each_run(part, [&](int first, int end) { marks.store(offset + first, base + first, base + end); });
  }
}

void store(bool packs, void* dst, const Mask& src, Here here) noexcept {
  Unit& unit = Unit::current();
  const RegionSite site{kStore, here};
  const int step = packs ? 2 : 1, bytes = kBytes / 8 / step;
  StoredMarks marks(unit, unit.step(RegionOp::Store, here), src.marks, spread_bits(kEveryBit, step), nullptr, 1, site);
  const int64_t offset = unit.offset_of(dst);
  std::memcpy(unit.reach(Role::Write, offset, bytes, bytes, site), take_bits(src.bits, step).words, bytes);
  marks.fold_bits(bytes);
  marks.store(offset, 0, bytes);
}

void gather(Indexing how, Register& dst, const void* base, const Register& indices, const Mask& mask,
            Here here) noexcept {
  const RegionSite site{"Gather", here};
  PieceLoader loader(dst, RegionOp::Indexed, site);
  const int64_t start = loader.unit.offset_of(base);
  for (int lane = 0; lane < kBytes / how.lane_width; ++lane) {
    const int first = lane * how.lane_width;
    if (is_set(mask.bits, first)) loader.load(first, indexed(how, start, indices, lane), how.width);
  }
  if (loader.marks) {
    use_indices(*loader.tracker, *loader.marks, how, indices, mask, site);
    loader.marks->join_mask(mask, how.lane_width);
  }
  loader.finish();
}

void gather_blocks(Register& dst, const void* base, const Register& byte_offsets, const Mask& mask,
                   Here here) noexcept {
  const RegionSite site{"GatherB", here};
  PieceLoader loader(dst, RegionOp::Indexed, site);
  const int64_t start = loader.unit.offset_of(base);
  for (int block = 0; block < kBlocks; ++block) {
    if (is_set(mask.bits, 4 * block))
      loader.load(block * kBlock, start + element(byte_offsets.bytes, 4, block), kBlock);
  }
  if (loader.marks) {
    Mask of_blocks(mask);
    of_blocks.bits = {{mask.bits.words[0] & UINT32_MAX}};
    use_indices(*loader.tracker, *loader.marks, {kBlock, 4, 4}, byte_offsets, of_blocks, site);
  }
  loader.finish();
}

void scatter(Indexing how, void* base, const Register& src, const Register& indices, const Mask& mask,
             Here here) noexcept {
  Unit& unit = *src.unit;
  const RegionSite site{"Scatter", here};
  Tracker* const tracker = unit.step(RegionOp::Indexed, here);
  const int64_t start = unit.offset_of(base);
  const auto for_each_active = [&](const auto& visit) {
    for (int lane = 0, first = 0; first < kBytes; ++lane, first += how.lane_width) {
      if (is_set(mask.bits, first)) visit(first, indexed(how, start, indices, lane));
    }
  };
  for_each_active([&](int first, int64_t offset) {
    set_element(unit.reach(Role::Write, offset, how.width, how.width, site), how.width, 0,
                element(src.bytes + first, how.width, 0));
  });
  if (unit.is_plain) return;
  StoredMarks marks(unit, tracker, src.marks, active_bytes(mask.bits, how.lane_width), &mask, how.lane_width, site);
  for_each_active([&](int first, int64_t offset) { marks.store(offset, first, first + how.width); });
  if (tracker == nullptr) return;
  NewMarks addresses(*tracker, here);
  use_indices(*tracker, addresses, how, indices, mask, site);
  for_each_active([&](int first, int64_t offset) {
    if (std::memcmp(unit.ub() + offset, src.bytes + first, how.width) == 0) return;
    const Taint taint = tracker->watcher().new_taint(
        "operand-overlap", here, "Scatter has the same index for different values, and the chip may keep any of them");
    tracker->spoil(offset, how.width, taint, site);
  });
}

void barrier(int earlier, int later, Here here) noexcept {
  Unit* const unit = Unit::observed();
  if (Tracker* tracker = unit != nullptr ? unit->step(RegionOp::Barrier, here) : nullptr)
    tracker->barrier(earlier, later);
}

}  // namespace ascsim::registers
