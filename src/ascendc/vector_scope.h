#pragma once

#include "ascendc/here.h"

namespace ascsim::ascendc::vector {

/// While this lives, the core runs a vector function. Scopes may nest, and the outermost one counts.
class Scope {
 public:
  /// For a caller that cannot pass its line. The function takes the line of the first thing that it does.
  struct WithoutLine {};

  explicit Scope(Here here = {});
  explicit Scope(WithoutLine /*tag*/);
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope();

  /// False on the cube core of a mixed kernel, which skips all vector work.
  explicit operator bool() const { return runs_; }

 private:
  bool runs_;
};

}  // namespace ascsim::ascendc::vector
