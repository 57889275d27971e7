#pragma once

#include "ascsim/arguments.h"
#include "ascsim/compare.h"
#include "ascsim/copy.h"
#include "ascsim/cube.h"
#include "ascsim/debug.h"
#include "ascsim/fill.h"
#include "ascsim/load.h"
#include "ascsim/matrix_routines.h"
#include "ascsim/norm.h"
#include "ascsim/queue.h"
#include "ascsim/rearrange.h"
#include "ascsim/reduce.h"
