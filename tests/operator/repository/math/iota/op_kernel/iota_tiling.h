#pragma once

#include <stdint.h>

#include "ascendc/host_api/tiling/template_argument.h"

struct IotaTiling {
  int64_t count;
  uint64_t cores;
};

#define LARGE_STEP 50U

ASCENDC_TPL_ARGS_DECL(Iota, ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_INT16),
                      ASCENDC_TPL_UINT_DECL(kStep, ASCENDC_TPL_4_BW, ASCENDC_TPL_UI_MIX, 2, 1, 2, 5, 6, LARGE_STEP),
                      ASCENDC_TPL_BOOL_DECL(kFalls, 0, 1), );

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_AIV_ONLY),
                                     ASCENDC_TPL_DATATYPE_SEL(T, ASCENDC_TPL_OUTPUT(0)),
                                     ASCENDC_TPL_UINT_SEL(kStep, ASCENDC_TPL_UI_LIST, 1, 6, LARGE_STEP),
                                     ASCENDC_TPL_BOOL_SEL(kFalls, 0, 1)), );
