#include "bindings/gil.h"

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <exception>

namespace ascsim::bindings {
namespace {

thread_local PyThreadState* released = nullptr;

void release_gil() { released = PyEval_SaveThread(); }

/// An exiting Python ends a daemon thread that asks for the GIL by unwinding it, which would abort the process.
void take_gil() try { PyEval_RestoreThread(released); } catch (...) {
  for (;;) pause();
}

}  // namespace

WithoutGil::WithoutGil() { release_gil(); }
WithoutGil::~WithoutGil() { take_gil(); }

void poll_signals() {
  take_gil();
  const std::exception_ptr raised =
      PyErr_CheckSignals() != 0 ? std::make_exception_ptr(nanobind::python_error()) : nullptr;
  release_gil();
  if (raised) std::rethrow_exception(raised);
}

}  // namespace ascsim::bindings
