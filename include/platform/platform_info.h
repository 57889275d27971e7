#pragma once

#include "ascsim/op/platform.h"
#include "ascsim/op/standard.h"

// The vendor's header makes these names global, and host code relies on that.
using std::map;
using std::string;
using std::vector;
