#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/codes.h"
#include "bindings/bindings.h"
#include "bindings/observer.h"
#include "check/json.h"

namespace ascsim::bindings {
namespace {

/// Its name, address, bytes, bytes of an element, and shape.
using OutputFields = std::tuple<std::string, uintptr_t, int64_t, int64_t, std::vector<int64_t>>;

SourceLocation line_of_script() {
  if (!nb::is_alive()) return {};
  const nb::gil_scoped_acquire gil;
  return nb::cast<SourceLocation>(nb::module_::import_("ascsim._check").attr("users_line")());
}

}  // namespace

void bind_check(nb::module_& module) {
  using check::Checker;
  Device::instance().set_script_line_finder(line_of_script);
  observer_class<Checker>(module, "Checker")
      .def(
          "__init__",
          [](Shared<Checker>* self, bool half_overflow, std::vector<std::string> allow, bool non_finite,
             const std::vector<OutputFields>& outputs, SourceLocation where) {
            check::Options options{half_overflow, non_finite, std::move(allow), {}, where};
            for (const auto& [name, address, bytes, element_bytes, shape] : outputs)
              options.outputs.push_back(
                  {name, reinterpret_cast<const std::byte*>(address), bytes, element_bytes, shape});
            new (self) Shared<Checker>{std::make_shared<Checker>(options)};
          },
          nb::arg("half_overflow"), nb::arg("allow") = std::vector<std::string>(), nb::arg("non_finite") = false,
          nb::arg("outputs") = std::vector<OutputFields>(), nb::arg("where").sig("...") = SourceLocation())
      .def("json", [](const Shared<Checker>& self) { return raw(report_json(*self.tool)); });
  module.def("codes", [] {
    std::vector<std::tuple<std::string, bool, std::string>> rows;
    for (const CodeInfo& code : kCodes) rows.emplace_back(code.name, code.severity == Severity::Error, code.summary);
    return rows;
  });
  module.def("allowed_codes", [] {
    std::vector<std::string> allowed;
    for (const CodeInfo& code : kCodes) {
      if (Device::instance().is_allowed(code.name)) allowed.emplace_back(code.name);
    }
    return allowed;
  });
}

}  // namespace ascsim::bindings
