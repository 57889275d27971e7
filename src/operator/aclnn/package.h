#pragma once

#include <string>

#include "ascsim/op/generated.h"
#include "operator/launch.h"

/// The code of a library that `ascsim build` wrote. It is built when a call first needs it, and stays loaded.
namespace ascsim::op {

/// For the current chip. Both throw a CallError, with the compiler's messages, if the code cannot be built.
const Operator& operator_in(const AscsimPackage& package, const std::string& type);
const KernelVariant& kernel_in(const AscsimPackage& package, const Operator& op, const Plan& plan);

}  // namespace ascsim::op
