#pragma once

#include "base/scratch_rule.h"
#include "isa/rules.h"

/// A contract is the one row of facts about a routine of the vendor's library. The host's size function, the checks of
/// a call and asc2's lowering all read it. A routine that is an instruction has its row in that instruction's file; the
/// others have theirs in include/ascsim/lib/contracts/.
namespace ascsim::isa {

/// What the scratch of a call depends on. Some routines add to it.
struct Problem {
  Dtype dtype;
  int64_t rows = 1, columns = 0;
  bool reuses_source = false;  ///< `isReuseSource`.

  constexpr int64_t width() const { return byte_width(dtype); }
};

struct AxisProblem : Problem {
  bool last_axis = true;
};

/// In bytes.
struct ScratchSizes {
  int64_t min = 0, max = min;  ///< What the vendor's host function answers. The routine uses no more than `max`.
  int64_t floor = min;         ///< With less than this the routine fails on the chip, so the launch stops.
  /// What the routine is likely to write, however little it is given. The checker warns of less.
  int64_t span = floor;
  bool is_span_certain = false;  ///< The warning is an error.
};

/// Whether a result may start where a source starts.
enum class InPlace : uint8_t {
  Allowed,
  Forbidden,  ///< The vendor's page forbids it, but it is not known to fail: a warning.
  Fails,
};

template <class Arguments = Problem>
struct Contract {
  const char* name;
  ByArch<DtypeSet> dtypes;
  ScratchSizes (*scratch)(Arch, const Arguments&);
  InPlace in_place;
  DtypeSet reuse_clobbers_source = {};  ///< The dtypes for which `isReuseSource` leaves the source undefined.
};

/// The `scratch` of a routine that needs none.
constexpr ScratchSizes no_scratch(Arch, const Problem&) { return {}; }

/// An element-wise routine works through its data in pieces of at least one repeat. Pass `reuses_source` only for a
/// routine that then keeps one of its float32 temporaries in its source.
constexpr ScratchSizes scratch_by_rule(ElementwiseScratch rule, const Problem& p) {
  const int index = p.width() >= 4 ? 0 : 1;
  if (rule.factor[index] == 0) return {};
  const int64_t factor = rule.factor[index] - (p.reuses_source && p.dtype == Dtype::F32 ? 1 : 0);
  return {.min = factor * kRepeatBytes,
          .max = factor * std::max(p.rows * p.columns * p.width(), kRepeatBytes),
          .floor = rule.floor[index] * factor / rule.factor[index]};
}

inline constexpr int64_t kFloatBytes = byte_width(Dtype::F32);
inline constexpr int64_t kBlockFloats = block_elements(Dtype::F32), kRepeatFloats = repeat_elements(Dtype::F32);

}  // namespace ascsim::isa
