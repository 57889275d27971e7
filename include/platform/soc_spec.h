#pragma once

#include "ascsim/op/platform.h"
