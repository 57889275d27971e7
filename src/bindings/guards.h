#pragma once

#include <nanobind/nanobind.h>

namespace ascsim::bindings {

/// Each guard is a tuple of a function with no arguments and a snapshot of what it returned; python/asc2/_guards.py
/// makes them. Gives the position of the first whose function now returns something else, or -1. Every cached asc2
/// launch calls this, and in Python it would take longer than the rest of the launch.
Py_ssize_t first_failed_guard(const nanobind::list& guards);

}  // namespace ascsim::bindings
