#pragma once

#include "platform/capabilities/compiler.h"
#include "platform/capabilities/copy.h"
#include "platform/capabilities/cube.h"
#include "platform/capabilities/hazards.h"
#include "platform/capabilities/library.h"
#include "platform/capabilities/sync.h"
#include "platform/capabilities/vector.h"
