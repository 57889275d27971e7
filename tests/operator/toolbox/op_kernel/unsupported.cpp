#include "a_header_that_ascsim_lacks.h"

extern "C" __global__ __aicore__ void unsupported(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {}
