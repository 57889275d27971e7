#pragma once

#include <functional>
#include <string_view>

#include "compiler/device/program.h"

namespace ascsim {

struct CompileOptions {
  bool insert_flags = true;
  /// For audits of the flags: the number of one set and its wait to leave out.
  std::optional<int> omitted_flag;
  /// Is given each pass's name, and the text of the IR after it.
  std::function<void(std::string_view pass, std::string ir)> observer;
};

/// Throws UserError for a kernel that its chip cannot run.
device::Program compile(ir::Kernel kernel, const CompileOptions& options = {});

}  // namespace ascsim
