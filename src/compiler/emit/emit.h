#pragma once

#include <string>
#include <vector>

#include "compiler/device/program.h"

namespace ascsim::emit {

/// A kernel as Ascend C.
struct Source {
  std::string text;
  std::string entry;                 ///< The `extern "C"` name.
  std::string scope;                 ///< The namespace that holds it.
  std::vector<std::string> options;  ///< For the vendor's compiler.
};

/// A kernel that a host program launches, or a function that an operator's entry calls.
enum class Form : uint8_t { Kernel, Function };

/// A constant argument's name, and its value as the user would write it.
using Constant = std::pair<std::string, std::string>;

/// The entry gets `name`, or the nearest that C++ allows.
Source print(const device::Program& program, std::string_view name, const std::vector<Constant>& constants, Form form);

}  // namespace ascsim::emit
