#pragma once

#include "ascendc/here.h"
#include "isa/instruction.h"

namespace ascsim::ascendc {

/// While a served `Matmul` is registered, the cube core runs none of the kernel's code. A vector core then allocates
/// and fills L1 through this.
class CubeProxy {
 public:
  /// Where the buffers go that the pipe would put at `start`.
  virtual int64_t place_in_l1(int64_t start, int64_t bytes, Here here) = 0;
  /// Returns false if the vector core can now run that copy itself.
  virtual bool copy_to_l1(const isa::Instruction& copy, Here here) = 0;

 protected:
  ~CubeProxy() = default;
};

}  // namespace ascsim::ascendc
