#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "base/codes.h"
#include "bindings/bindings.h"
#include "bindings/observer.h"
#include "check/json.h"

namespace ascsim::bindings {

void bind_check(nb::module_& module) {
  using check::Checker;
  observer_class<Checker>(module, "Checker")
      .def(
          "__init__",
          [](Shared<Checker>* self, bool half_overflow, std::vector<std::string> allow, bool non_finite) {
            const check::Options options{
                .half_overflow = half_overflow, .non_finite = non_finite, .allow = std::move(allow)};
            new (self) Shared<Checker>{std::make_shared<Checker>(options)};
          },
          nb::arg("half_overflow"), nb::arg("allow") = std::vector<std::string>(), nb::arg("non_finite") = false)
      .def("json", [](const Shared<Checker>& self) { return raw(report_json(*self.tool)); });
  module.def("allowed_codes", [] {
    std::vector<std::string> allowed;
    for (const CodeInfo& code : kCodes) {
      if (Device::instance().is_allowed(code.name)) allowed.emplace_back(code.name);
    }
    return allowed;
  });
}

}  // namespace ascsim::bindings
