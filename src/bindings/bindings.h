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
void bind_operator(nb::module_& module);
void bind_timing(nb::module_& module);
void bind_tools(nb::module_& module);

/// A tensor as Python describes it: its address, its bytes and whether it is writable.
GlobalBuffer buffer_of(nb::handle tensor, std::string_view name);
/// Gives each to Python's `warnings`.
void warn(const std::vector<Diagnostic>& warnings);
/// A user's names and source need not be UTF-8.
inline nb::bytes raw(const std::string& text) { return nb::bytes(text.data(), text.size()); }

}  // namespace ascsim::bindings
