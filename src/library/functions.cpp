// Written by scripts/generate_wrappers.py from include/ascsim/lib/contracts/. Do not edit.

#include "library/arguments.h"

#define ASCSIM_HOST_FUNCTIONS
#include "ascsim/lib/contracts/arange.h"
#include "ascsim/lib/contracts/filter.h"
#include "ascsim/lib/contracts/logic.h"
#include "ascsim/lib/contracts/math.h"
#include "ascsim/lib/contracts/norm.h"
#include "ascsim/lib/contracts/quantization.h"
#include "ascsim/lib/contracts/reduce.h"
#include "ascsim/lib/contracts/softmax.h"
#include "ascsim/lib/contracts/sort.h"
#include "ascsim/lib/contracts/transpose.h"
