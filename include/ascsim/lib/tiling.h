#pragma once

// The tiling structs of the library's routines, and the host functions that fill them and size their scratch.

#include "ascsim/lib/contracts/arange.h"
#include "ascsim/lib/contracts/broadcast.h"
#include "ascsim/lib/contracts/cumsum.h"
#include "ascsim/lib/contracts/filter.h"
#include "ascsim/lib/contracts/norm.h"
#include "ascsim/lib/contracts/quantization.h"
#include "ascsim/lib/contracts/reduce.h"
#include "ascsim/lib/contracts/softmax.h"
#include "ascsim/lib/contracts/sort.h"
