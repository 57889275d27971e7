#pragma once

#include "ascsim/short_float.h"

namespace op {
using fp16_t = ::half;
}
