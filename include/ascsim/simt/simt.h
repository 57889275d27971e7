#pragma once

// All of the SIMT dialect but the cooperative groups. The build includes this file in a source that has threads.

#include "ascsim/simt/atomic.h"
#include "ascsim/simt/cpp_spelling.h"
#include "ascsim/simt/fp8.h"
#include "ascsim/simt/memory.h"
