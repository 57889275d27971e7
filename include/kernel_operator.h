#pragma once

#include "ascsim/arguments.h"
#include "ascsim/basic/compare.h"
#include "ascsim/basic/copy.h"
#include "ascsim/basic/cube.h"
#include "ascsim/basic/debug.h"
#include "ascsim/basic/fill.h"
#include "ascsim/basic/load.h"
#include "ascsim/basic/queue.h"
#include "ascsim/basic/rearrange.h"
#include "ascsim/basic/reduce.h"
#include "ascsim/lib/matrix_routines.h"
#include "ascsim/lib/norm.h"
