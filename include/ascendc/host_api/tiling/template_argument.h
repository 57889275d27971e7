#pragma once

// These list the instantiations that the vendor's build makes of a template entry. Here the caller names one.
#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)
