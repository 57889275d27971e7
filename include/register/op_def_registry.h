#pragma once

#include "ascsim/op/definition.h"
#include "ascsim/op/standard.h"
#include "graph/utils/type_utils.h"
