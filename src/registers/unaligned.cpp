// A run of unaligned loads or stores works on whole blocks of UB, and keeps the partial block in a register of its own.

#include "registers/access.h"
#include "registers/calls.h"

namespace ascsim::registers {
namespace {

constexpr std::string_view kUnalignedLoad = "LoadUnAlign", kUnalignedStore = "StoreUnAlign";

int64_t block_of(int64_t offset) { return offset & -kBlock; }

void drop_tail(Unaligned& state) {
  if (std::exchange(state.tail_bytes, 0) == 0) return;
  ascendc::remark(state.stored_at, false, "suspect-call",
                  "the bytes that StoreUnAlign has for its last, partial block never reach UB",
                  "call StoreUnAlignPost after the last store of each contiguous run");
}

void write_tail(const Unit& unit, Unaligned& state) {
  std::memcpy(unit.ub() + state.tail_offset, state.tail, state.tail_bytes);
  state.tail_bytes = 0;
}

void append(Unit& unit, int width, int64_t offset, const void* data, int bytes, Unaligned& state, Here here) {
  uint8_t* const to = unit.reach(isa::Role::Write, offset, bytes, width, {kUnalignedStore, here});
  if (state.tail_offset + state.tail_bytes != offset) drop_tail(state);
  const int64_t whole = std::max<int64_t>(block_of(offset + bytes) - offset, 0);
  if (whole > 0) write_tail(unit, state);
  std::memcpy(to, data, whole);
  if (state.tail_bytes == 0) state.tail_offset = offset + whole;
  std::memcpy(state.tail + state.tail_bytes, static_cast<const uint8_t*>(data) + whole, bytes - whole);
  state.tail_bytes += bytes - whole;
  state.stored_at = here;
}

}  // namespace

Unaligned::Unaligned() noexcept : loaded_block(-1), tail_offset(0), tail_bytes(0), tail{} {}

// NOLINTNEXTLINE(bugprone-exception-escape): it holds a tail only in a kernel.
Unaligned::~Unaligned() { drop_tail(*this); }

void prepare_load(Unaligned& state, const void* src, Here here) noexcept {
  Unit& unit = Unit::current();
  unit.step(RegionOp::Load, here);
  const int64_t offset = unit.offset_of(src);
  unit.reach(isa::Role::Read, offset, 1, 1, {"LoadUnAlignPre", here});
  state.loaded_block = block_of(offset);
}

void load_unaligned(int width, Register& dst, Unaligned& state, const void* src, int64_t step, Here here) noexcept {
  Unit& unit = *dst.unit;
  const RegionSite site{kUnalignedLoad, here};
  Tracker* const tracker = unit.step(RegionOp::Load, here);
  const int64_t offset = unit.offset_of(src);
  copy_plane(dst.bytes, unit.reach(isa::Role::Read, offset, kBytes, width, site));
  mark_load(unit, tracker, dst.marks, {offset, kBytes, width, false}, site,
            [](uint8_t* out, const uint8_t* in) { copy_plane(out, in); });

  const int64_t held = std::exchange(state.loaded_block, block_of(offset + step)), skipped = offset % kBlock;
  if (skipped == 0 || held == block_of(offset)) return;
  const auto head = static_cast<int>(kBlock - skipped);
  unit.holds(held, kBlock) ? std::memcpy(dst.bytes, unit.ub() + held + skipped, head) : std::memset(dst.bytes, 0, head);
  if (tracker == nullptr) return;
  NewMarks marks(*tracker, here);
  marks.join(dst.marks);
  marks.taint({0, head}, tracker->watcher().new_taint("uninit-read", here,
                                                      "LoadUnAlign takes its first bytes from the unaligned register, "
                                                      "and no LoadUnAlignPre has filled that for this address"));
  marks.assign_to(dst.marks);
}

void store_unaligned(int width, void* dst, const Register& src, Unaligned& state, int64_t bytes, Here here) noexcept {
  Unit& unit = *src.unit;
  Tracker* const tracker = unit.step(RegionOp::Store, here);
  if (bytes > kBytes) {
    unit.fail(here, "field-overflow", "StoreUnAlign: it stores {} bytes, but a register has {}",
              "store at most one register at a time", bytes, kBytes);
  }
  if (bytes == 0) return;
  const RegionSite site{kUnalignedStore, here};
  const int64_t offset = unit.offset_of(dst);
  const auto count = static_cast<int>(bytes);
  append(unit, width, offset, src.bytes, count, state, here);
  if (!unit.is_plain) StoredMarks(unit, tracker, src.marks, leading(count), nullptr, 1, site).store(offset, 0, count);
}

void store_unaligned(int width, void* dst, const Mask& src, Unaligned& state, Here here) noexcept {
  Unit& unit = Unit::current();
  const RegionSite site{kUnalignedStore, here};
  StoredMarks marks(unit, unit.step(RegionOp::Store, here), src.marks, spread_bits(kEveryBit, width), nullptr, 1, site);
  const int64_t offset = unit.offset_of(dst);
  const int bytes = kBytes / 8 / width;
  append(unit, bytes, offset, take_bits(src.bits, width).words, bytes, state, here);
  marks.fold_bits(bytes);
  marks.store(offset, 0, bytes);
}

void store_squeezed(int width, void* base, const Register& src, Unaligned& state, bool advances, Here here) noexcept {
  Unit& unit = *src.unit;
  const int64_t bytes = std::exchange(unit.unstored_bytes, -1);
  if (bytes < 0) {
    unit.fail(here, "illegal-sync",
              "this StoreUnAlign takes its length from a Squeeze with STORE_REG, but none has run",
              "call the two alternately");
  }
  if (!std::exchange(unit.has_cleared, true)) {
    ascendc::remark(
        here, false, "suspect-call",
        "StoreUnAlign adds the AR register to its address, and on the chip an earlier kernel's value is there",
        "call ClearSpr<SpecialPurposeReg::AR>() first");
  }
  store_unaligned(width, static_cast<uint8_t*>(base) + unit.squeezed_bytes, src, state, bytes, here);
  if (advances) unit.squeezed_bytes += bytes;
}

void finish_store(Unaligned& state, const void* end, int64_t slack, Here here) noexcept {
  const int64_t given = Unit::current().offset_of(end), real = state.tail_offset + state.tail_bytes;
  if (state.tail_bytes != 0 && given != real && given + slack != real) {
    ascendc::remark(here, false, "suspect-call",
                    "StoreUnAlignPost is given byte {} of UB, but the stores ended at byte {}, so the chip would put "
                    "their tail elsewhere",
                    "pass the pointer that StoreUnAlign has advanced", given, real);
  }
  finish_store(state, here);
}

void finish_store(Unaligned& state, Here here) noexcept {
  Unit& unit = Unit::current();
  unit.step(RegionOp::Store, here);
  write_tail(unit, state);
}

int64_t squeezed_bytes() noexcept { return Unit::current().squeezed_bytes; }

void clear_squeezed_bytes() noexcept {
  Unit& unit = Unit::current();
  unit.squeezed_bytes = 0;
  unit.has_cleared = true;
}

}  // namespace ascsim::registers
