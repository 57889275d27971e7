#pragma once

#include "ascsim/op/attributes.h"
