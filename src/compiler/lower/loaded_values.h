#pragma once

#include "compiler/ir/ir.h"

namespace ascsim::lower {

/// For each value, whether it is a scalar that is computed from one in memory, as an entry of a block table is.
std::vector<bool> find_loaded_values(const ir::Kernel& kernel);

}  // namespace ascsim::lower
