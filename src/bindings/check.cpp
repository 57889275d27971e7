#include "bindings/bindings.h"
#include "check/checker.h"

namespace ascsim::bindings {
namespace {

/// Holds the checker apart from Python's object, as a launch on another thread may be the last to let go of it.
struct Handle {
  explicit Handle(bool half_overflow) : checker(std::make_shared<check::Checker>(check::Options{half_overflow})) {}

  std::shared_ptr<check::Checker> checker;
};

}  // namespace

void bind_check(nb::module_& module) {
  nb::class_<Handle>(module, "Checker")
      .def(nb::init<bool>())
      .def("attach", [](const Handle& self) { attach(self.checker); })
      .def("detach", [](const Handle& self) { detach(*self.checker); })
      .def("json", [](const Handle& self) { return raw(self.checker->json()); });
}

}  // namespace ascsim::bindings
