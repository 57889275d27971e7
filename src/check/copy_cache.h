#pragma once

#include <deque>

#include "check/core_state.h"

namespace ascsim::check {

/// A multi-dimensional copy reads GM through a cache of its core, which only `NdDmaDci` empties. This warns of such a
/// copy of bytes that have changed since an earlier one.
class CopyCache {
 public:
  explicit CopyCache(CoreState& state) : state_(state) {}

  void before() {
    // Our compiler empties the cache before each such copy in the code that it exports.
    if (state_.shared != nullptr && state_.as<isa::CopyNd>() != nullptr &&
        !state_.context.kernel().is_compiler_scheduled)
      read(*state_.shared);
  }
  void drop() { cached_.clear(); }

 private:
  void read(const OperandAccess& operand);

  CoreState& state_;
  std::deque<Record> cached_;  ///< Oldest first. `written` is the digest of what each read.
};

}  // namespace ascsim::check
