#pragma once

#include "ascsim/op/registry.h"
#include "ascsim/op/standard.h"
#include "graph/ascend_string.h"
