#pragma once

// The builtins of the vendor's compiler. Keep this file free of code: a source gets only the headers that it needs.

#include "ascsim/builtins/casts.h"
#include "ascsim/builtins/copy.h"
#include "ascsim/builtins/cube.h"
#include "ascsim/builtins/elementwise.h"
#include "ascsim/builtins/system.h"
#include "ascsim/builtins/vector.h"

#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_AIV ASCEND_IS_AIV
