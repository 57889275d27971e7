#pragma once

#include "ascsim/basic/debug.h"
