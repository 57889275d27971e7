#pragma once

// Many kernels include this header and never name the `Matmul` class, which ascsim lacks.

#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"

namespace matmul = AscendC;
