#pragma once

#include "ascsim/op/context.h"
#include "ascsim/op/standard.h"
