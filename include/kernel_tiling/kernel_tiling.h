#pragma once

// The library's tiling structs. A project's own build may compile its host code as C++11.

#include "ascsim/lib/tiling.h"
#include "ascsim/matmul/cube_tiling.h"
