#pragma once

#include "ascsim/lib/tiling.h"
