#pragma once

#include "ascsim/short_float.h"

namespace op {
using bfloat16 = ::bfloat16_t;
}
