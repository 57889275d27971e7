#pragma once

#include <vector>

#include "ascendc/kernel_state.h"
#include "machine/value_watcher.h"
#include "registers/hazards.h"
#include "registers/planes.h"

/// The checker's view inside a vector function: which lanes are undefined, and which bytes of UB are really used.
namespace ascsim::registers {

inline void reset(Marks& marks, Marks::State state) {
  marks.state = state;
  marks.load_count = 0;
  marks.newest_load = 0;
}

inline void assign(Marks& to, const Marks& from) {
  to.state = from.state;
  to.load_count = from.load_count;
  to.newest_load = from.newest_load;
  if (from.load_count != 0) std::memmove(to.loads, from.loads, sizeof to.loads);
  if (from.state == Marks::State::Mixed) copy_plane(to.taints, from.taints);
}

/// Some bytes of a register, or bits of a mask.
struct Lanes {
  int begin = 0, end = kBytes;
};

constexpr Lanes half_of_lanes(int half) { return {half * kBytes / 2, (half + 1) * kBytes / 2}; }

class Tracker {
 public:
  Tracker(ascendc::KernelState& state, ValueWatcher& watcher);

  void begin_function();
  void barrier(int earlier, int later) { hazards_.barrier(earlier, later); }

  /// Puts the taints of those bytes of UB into `taints`, or returns false if they have none.
  bool read_taints(uint8_t* taints, int64_t offset, int bytes, const RegionSite& site, bool is_aligned = false);
  /// `target` is the register that it fills.
  PendingLoad load(const void* target, int64_t offset, int bytes, int grain, const RegionSite& site);
  /// The load's bytes have gone into a result.
  void use(const PendingLoad& load);

  /// `taints` may be null. `value` is what is stored, and `source` is its register.
  void store(int64_t offset, int bytes, const uint8_t* taints, const Marks& value, const void* source,
             const RegionSite& site);
  /// Makes bytes of UB undefined, with no access.
  void spoil(int64_t offset, int64_t bytes, Taint taint, const RegionSite& site);
  /// What a store that starts at `offset` puts past the end of that buffer is wrong for the next one.
  void check_buffer_end(int64_t offset, const MaskBits& stored, const RegionSite& site);

  void scalar_access(int64_t offset, int64_t bytes, bool is_write, const RegionSite& site);

  ValueWatcher& watcher() const { return watcher_; }

 private:
  /// How many of those bytes come before the end of the pipe's buffer in which they start.
  int within_buffer(int64_t offset, int bytes) const;

  ascendc::KernelState& state_;
  ValueWatcher& watcher_;
  Region& region_;
  Hazards hazards_;
  std::vector<int64_t> buffer_ends_;
};

/// The marks of a value that a call is computing.
class NewMarks {
 public:
  NewMarks(Tracker& tracker, const SourceLocation& where) : tracker_(tracker), where_(where) {
    reset(marks_, Marks::State::Defined);
  }

  /// Those bytes come from the same bytes of `from`.
  void join(const Marks& from, const MaskBits& bytes = kEveryBit);
  /// The mask decides each element of that width. The element's bit is `shift` after its first.
  void join_mask(const Mask& mask, int width, int shift = 0);
  /// Arithmetic makes all of an element undefined if a part of it is.
  void spread_over(int width);

  // These leave the taints to the caller.

  /// The lanes `to` come from those lanes of `from`, in the same order.
  void follow(const Marks& from, Lanes lanes, Lanes to);
  /// Any lane may depend on those lanes of `from`.
  void consume(const Marks& from, Lanes lanes = {});
  void add(const PendingLoad& load);

  /// The taints of a value. They are valid until the next call for a value that is not `Mixed`.
  const uint8_t* taints_of(const Marks& value);
  /// The highest taint among those bytes.
  Taint worst(const Marks& value, const MaskBits& bytes);
  /// The new value's own. They start as zeros.
  uint8_t* taints();
  void taint(Lanes lanes, Taint taint);

  const Marks& finish();
  void assign_to(Marks& dst) { assign(dst, finish()); }

 private:
  Tracker& tracker_;
  const SourceLocation& where_;
  Marks marks_;
  Plane unwritten_;
};

inline bool is_defined(const Marks& marks) { return marks.state == Marks::State::Defined; }

/// For a call that only moves lanes: `move(out, a, b)` moves their taints, and `follow(marks)` says which go where.
void move_marks(Tracker& tracker, Marks& dst, const Marks& a, const Marks& b, const SourceLocation& where,
                const auto& move, const auto& follow) {
  NewMarks marks(tracker, where);
  follow(marks);
  if (!is_defined(a) || !is_defined(b)) move(marks.taints(), marks.taints_of(a), marks.taints_of(b));
  marks.assign_to(dst);
}

}  // namespace ascsim::registers
