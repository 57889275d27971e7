#include "bindings/bindings.h"

NB_MODULE(_engine, module) {
  using namespace ascsim::bindings;
  module.doc() = "The ascsim engine.";
  // Kernels are cached in module globals, which Python need not free at exit.
  nanobind::set_leak_warnings(false);
  bind_diagnostics(module);
  bind_machine(module);
  bind_builder(module);
  bind_executable(module);
  bind_check(module);
  bind_emit(module);
  bind_ascendc(module);
  bind_operator(module);
  bind_timing(module);
  bind_tools(module);
}
