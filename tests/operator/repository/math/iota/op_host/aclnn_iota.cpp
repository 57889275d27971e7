// A hand-written aclnn layer, which is not built.

#include "opdev/op_executor.h"
