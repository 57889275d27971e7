#pragma once

#include <nanobind/nanobind.h>

#include "machine/launch.h"

namespace ascsim::bindings {

namespace nb = nanobind;

void bind_diagnostics(nb::module_& module);
void bind_machine(nb::module_& module);
void bind_builder(nb::module_& module);
void bind_executable(nb::module_& module);
void bind_check(nb::module_& module);
void bind_emit(nb::module_& module);
void bind_ascendc(nb::module_& module);
void bind_timing(nb::module_& module);

/// For `Launch::poll`: lets Python handle Ctrl-C.
void poll_signals();

}  // namespace ascsim::bindings
