#pragma once

// The parameters of a template entry, and the combinations that may be used. An operator's host packs the arguments
// into its tiling key, and the build unpacks them to instantiate the entry.

#include "graph/c_types.h"

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE 0
#define ASCENDC_TPL_UI_LIST 1
#define ASCENDC_TPL_UI_MIX 2

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 4
#define ASCENDC_TPL_MIX_AIC_1_0 5
#define ASCENDC_TPL_MIX_AIC_1_1 6
#define ASCENDC_TPL_MIX_AIC_1_2 7

/// These stand for the dtype or the format of that tensor.
#define ASCENDC_TPL_INPUT(index) (100000000 + (index))
#define ASCENDC_TPL_OUTPUT(index) (900000000 + (index))

#if defined(ASCSIM_OPERATOR_SCAN)

// The build reads these marks, and the items inside them, from the preprocessor's output.
#define ASCENDC_TPL_ARGS_DECL(...) ascsim_mark_template_parameters(__VA_ARGS__)
#define ASCENDC_TPL_SEL(...) ascsim_mark_template_choices(__VA_ARGS__)

#elif defined(ASCSIM_OPERATOR_HOST) || !defined(ASCSIM_NPU_ARCH)

#include "ascsim/op/standard.h"
#include "ascsim/op/tiling_key.h"

#define ASCENDC_TPL_UINT_DECL(name, bits, ...) \
  ::ascsim::op::KeyField {                     \
    #name, bits, { __VA_ARGS__ }               \
  }
#define ASCENDC_TPL_BOOL_DECL(name, ...) ::ascsim::op::KeyField{#name, 1}
#define ASCENDC_TPL_DTYPE_DECL(name, ...) ::ascsim::op::KeyField{#name, 8}
#define ASCENDC_TPL_DATATYPE_DECL(name, ...) ::ascsim::op::KeyField{#name, 8}
#define ASCENDC_TPL_FORMAT_DECL(name, ...) ::ascsim::op::KeyField{#name, 8}
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) ::ascsim::op::KeyField{#name, 8}

#define ASCENDC_TPL_ARGS_DECL(type, ...) \
  static const std::vector<::ascsim::op::KeyField> ascsim_key_fields{__VA_ARGS__};
#define ASCENDC_TPL_SEL(...)

#define GET_TPL_TILING_KEY(...) ::ascsim::op::encode_key(ascsim_key_fields, {__VA_ARGS__}, __FILE__, __LINE__)
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))

#else

// Outside an operator project, the caller names the instance that it wants.
#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

#endif
