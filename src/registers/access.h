#pragma once

#include "registers/unit.h"

/// The steps that all loads and stores share. Each tells the observers, after the caller has checked the bounds.
namespace ascsim::registers {

/// Bytes of UB that a load spreads evenly over a register.
struct Fetched {
  int64_t offset;
  int bytes, grain;
  bool is_aligned = true;
};

/// `arrange(out, in)` puts those bytes into their places.
inline void mark_load(Unit& unit, Tracker* tracker, Marks& dst, Fetched from, const RegionSite& site,
                      FunctionRef<void(uint8_t*, const uint8_t*)> arrange) {
  if (tracker == nullptr) return unit.note(isa::Role::Read, from.offset, from.bytes, site);
  NewMarks marks(*tracker, site.where);
  uint8_t taints[2 * kBytes];
  if (tracker->read_taints(taints, from.offset, from.bytes, site, from.is_aligned)) arrange(marks.taints(), taints);
  marks.add(tracker->load(&dst, from.offset, from.bytes, from.grain, site));
  marks.assign_to(dst);
}

/// The marks of what a store takes from a register or a mask, for runs that are then stored one by one.
class StoredMarks {
 public:
  /// `used` has a bit for each of the source's bytes that is stored. The mask may be null.
  StoredMarks(Unit& unit, Tracker* tracker, const Marks& source, const MaskBits& used, const Mask* mask, int width,
              const RegionSite& site)
      : unit_(unit), tracker_(tracker), holder_(&source), site_(site) {
    if (tracker == nullptr) return;
    NewMarks marks(*tracker, site.where), all(*tracker, site.where);
    marks.join(source, used);
    if (mask != nullptr) marks.join_mask(*mask, width);
    marks.assign_to(marks_);
    all.consume(marks_);
  }

  /// Null if all is defined. The caller may rearrange them as it does the values.
  uint8_t* taints() { return tracker_ == nullptr || is_defined(marks_) ? nullptr : marks_.taints; }

  /// For a mask that is stored as that many bytes: gives each the worst taint of its bits.
  void fold_bits(int bytes) {
    uint8_t* const of_bits = taints();
    const ptrdiff_t each = kBytes / bytes;
    for (int byte = 0; of_bits != nullptr && byte < bytes; ++byte)
      of_bits[byte] = *std::max_element(of_bits + byte * each, of_bits + (byte + 1) * each);
  }

  /// The bytes from `first` to `end` go to that offset.
  void store(int64_t offset, int first, int end) {
    if (tracker_ == nullptr) return unit_.note(isa::Role::Write, offset, end - first, site_);
    tracker_->store(offset, end - first, taints() != nullptr ? taints() + first : nullptr, marks_, holder_, site_);
  }

 private:
  Unit& unit_;
  Tracker* tracker_;
  const void* holder_;
  const RegionSite& site_;
  Marks marks_;
};

}  // namespace ascsim::registers
