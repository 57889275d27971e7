#pragma once

#include <memory>

#include "bindings/bindings.h"
#include "device/device.h"

namespace ascsim::bindings {

/// Python's handle on an observer. A launch on another thread may still use the observer after the handle is gone.
template <class Tool>
struct Shared {
  std::shared_ptr<Tool> tool;
};

/// A Python class with `attach` and `detach`.
template <class Tool>
nb::class_<Shared<Tool>> observer_class(nb::module_& module, const char* name) {
  return nb::class_<Shared<Tool>>(module, name)
      .def("attach", [](const Shared<Tool>& self) { Device::instance().attach(self.tool); })
      .def("detach", [](const Shared<Tool>& self) { Device::instance().detach(*self.tool); });
}

}  // namespace ascsim::bindings
