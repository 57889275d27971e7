#pragma once

// Its context is for graphs, so there is none. Projects include this header for the others.

#include "ascsim/op/context.h"
#include "ascsim/op/standard.h"
