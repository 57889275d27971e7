#pragma once

#include <initializer_list>

#include "ascendc/runtime.h"
#include "base/function_ref.h"
#include "isa/library/work_area.h"

/// What every call of a library routine does: check it against the routine's contract, and run its steps in a call
/// scope.
namespace ascsim::ascendc {

/// The bytes of one tensor argument that a routine uses.
struct RoutineOperand {
  enum class Use : uint8_t {
    Source,
    Weights,  ///< Every row needs them, so no result may replace them.
    Result,
  };

  Use use;
  isa::Address address;
  int64_t bytes;             ///< 0 if this call does not use it.
  bool is_reusable = false;  ///< A later source that `isReuseSource` gives up with the first.
};

/// A call, with what its contract says about it.
struct RoutineCall {
  const char* name;
  ByArch<DtypeSet> dtypes;
  isa::InPlace in_place;
  isa::Problem problem;
  isa::ScratchSizes sizes;
  const isa::Scratch* given_scratch;  ///< Null takes the UB that the pipe has left.
  bool clobbers_source;               ///< The first operand, which is a source, is left undefined.
  std::initializer_list<RoutineOperand> operands;
  Here here;
};

/// A running routine, as its steps see it.
class Routine {
 public:
  /// Bytes of the work area, until the routine ends. What a copy of this allocates lasts as long as the copy.
  isa::Address allocate(int64_t bytes);
  int64_t free_bytes() const { return isa::kWorkAreaBytes - used_bytes_; }

  /// For a step that is the vendor's whole routine, and has these in its own footprint. What no step takes is marked as
  /// overwritten when the routine ends.
  isa::Scratch take_scratch();
  bool take_source();

  /// The routine leaves later vector calls unordered, if the build has no automatic synchronisation.
  void skip_last_barrier() { ends_with_barrier_ = false; }

 private:
  friend void run_routine(const RoutineCall& call, FunctionRef<void(Routine&)> steps);

  isa::Scratch scratch_, source_;
  int64_t used_bytes_ = 0;
  bool ends_with_barrier_ = true;
};

/// Does nothing on a cube core. The steps may call other routines, which then need no scratch.
void run_routine(const RoutineCall& call, FunctionRef<void(Routine&)> steps);

/// The scratch of an element-wise routine, after checking that it is enough.
isa::Scratch checked_scratch(const char* name, const isa::ScratchSizes& sizes, const isa::Scratch* given, Here here);

}  // namespace ascsim::ascendc
