#pragma once

// The build includes this first in each host source. Their headers are then the same text, whichever of them a source
// names and in whatever order, so one precompiled header serves every operator.

#include "register/op_def_registry.h"
#include "tiling/tiling_api.h"
