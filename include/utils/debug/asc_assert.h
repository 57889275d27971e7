#pragma once

#include "ascsim/debug.h"
