#pragma once

// The library's tiling structs. A project's own build may compile its host code as C++11.

#include "ascsim/matmul/cube_tiling.h"

#if __cplusplus >= 202002L
#include "ascsim/lib/tiling.h"
#endif
