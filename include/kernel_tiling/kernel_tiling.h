#pragma once

#include "ascsim/tiling.h"
