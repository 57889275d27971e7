#include "bindings/gil.h"

#include <nanobind/nanobind.h>
#include <unistd.h>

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

void with_gil(FunctionRef<void()> work) {
  take_gil();
  try {
    work();
  } catch (...) {
    release_gil();
    throw;
  }
  release_gil();
}

void poll_signals() {
  with_gil([] {
    if (PyErr_CheckSignals() != 0) throw nanobind::python_error();
  });
}

}  // namespace ascsim::bindings
