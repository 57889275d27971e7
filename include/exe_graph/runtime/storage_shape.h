#pragma once

#include "ascsim/op/tensor.h"
