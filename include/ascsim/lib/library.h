#pragma once

// The routines of the vendor's library, by family. Each family's contracts and host functions are in contracts/.

#include "ascsim/lib/arange.h"
#include "ascsim/lib/broadcast.h"
#include "ascsim/lib/cumsum.h"
#include "ascsim/lib/filter.h"
#include "ascsim/lib/math.h"
#include "ascsim/lib/norm.h"
#include "ascsim/lib/quantization.h"
#include "ascsim/lib/random.h"
#include "ascsim/lib/reduce.h"
#include "ascsim/lib/softmax.h"
#include "ascsim/lib/sort.h"
