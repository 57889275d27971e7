#pragma once

#include "isa/rules/control.h"
#include "isa/rules/copy.h"
#include "isa/rules/cube.h"
#include "isa/rules/library.h"
#include "isa/rules/load.h"
#include "isa/rules/rearrange.h"
#include "isa/rules/vector.h"
