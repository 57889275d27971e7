#pragma once

// Keep this file free of code: the build can then leave out the library's headers that a source does not need.

#include "ascsim/basic/arguments.h"
#include "ascsim/basic/bit_mode.h"
#include "ascsim/basic/call_pointers.h"
#include "ascsim/basic/compare.h"
#include "ascsim/basic/copy.h"
#include "ascsim/basic/cube.h"
#include "ascsim/basic/debug.h"
#include "ascsim/basic/fill.h"
#include "ascsim/basic/load.h"
#include "ascsim/basic/queue.h"
#include "ascsim/basic/raw_calls.h"
#include "ascsim/basic/rearrange.h"
#include "ascsim/basic/reduce.h"
#include "ascsim/basic/utilities.h"
#include "ascsim/builtins/builtins.h"
#include "ascsim/lib/library.h"
#include "ascsim/matmul/cube_tiling.h"
#include "ascsim/reg/reg.h"
