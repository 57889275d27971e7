#pragma once

// The C API. Keep this file free of code: the build can then leave out the headers that a source does not need.

#include "kernel_operator.h"

#include "ascsim/c_api/casts.h"
#include "ascsim/c_api/copy.h"
#include "ascsim/c_api/copy_sync.h"
#include "ascsim/c_api/cube.h"
#include "ascsim/c_api/cube_sync.h"
#include "ascsim/c_api/elementwise.h"
#include "ascsim/c_api/l1.h"
#include "ascsim/c_api/l1_sync.h"
#include "ascsim/c_api/load.h"
#include "ascsim/c_api/load_sync.h"
#include "ascsim/c_api/missing.h"
#include "ascsim/c_api/system.h"
#include "ascsim/c_api/vector.h"
#include "ascsim/c_api/vector_sync.h"

#if ASCSIM_NPU_ARCH == 3510
#include "ascsim/c_api/register_arithmetic.h"
#include "ascsim/c_api/register_casts.h"
#include "ascsim/c_api/register_memory.h"
#include "ascsim/c_api/registers.h"
#endif
