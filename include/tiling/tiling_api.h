#pragma once

// The host's side of the library's routines.

#include "ascsim/lib/host.h"
#include "ascsim/matmul/tiling.h"
#include "register/tilingdata_base.h"
