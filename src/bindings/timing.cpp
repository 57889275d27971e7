#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/text.h"
#include "bindings/bindings.h"
#include "bindings/observer.h"
#include "timing/json.h"
#include "timing/measurement.h"
#include "timing/parameter_file.h"
#include "timing/profiler.h"

namespace ascsim::bindings {
namespace {

using timing::L2Mode;
using timing::Measurement;
using timing::Profiler;

/// Name, value, basis, meaning, and the guess that a fit starts from.
auto parameters(const Chip& chip) {
  constexpr std::string_view kBases[] = {"published", "fitted", "joint", "assumed"};
  std::vector<std::tuple<std::string_view, double, std::string_view, std::string_view, double>> rows;
  for (const TimingParameter& parameter : timing_parameters()) {
    const auto [value, basis, guess] = parameter.on(chip.arch());
    rows.emplace_back(parameter.name, value, kBases[static_cast<int>(basis)], parameter.meaning, guess);
  }
  return rows;
}

using Changes = std::map<std::string, double>;

Timing changed(const Chip& chip, const Changes& changes) {
  Timing timing = timing_of(chip.arch());
  for (const auto& [name, value] : changes) timing::set_parameter(timing, chip.arch(), name, value);
  return timing;
}

void bind_measurement(nb::module_& module) {
  nb::class_<Measurement>(module, "Measurement")
      .def(
          "__init__",
          [](Measurement* self, const nb::bytes& saved, const std::vector<int64_t>& launches, L2Mode l2,
             int megahertz) {
            new (self) Measurement(timing::load_recordings({saved.c_str(), saved.size()}), launches, l2, megahertz);
          },
          nb::arg("saved"), nb::arg("launches"), nb::arg("l2"), nb::arg("megahertz") = 0)
      .def_prop_ro("chip", &Measurement::chip, nb::rv_policy::reference_internal)
      .def("predict",
           [](Measurement& self, const Changes& changes) { return self.predict(changed(self.chip(), changes)); })
      .def("estimate",
           [](Measurement& self, const Changes& changes) { return self.estimate(changed(self.chip(), changes)); });
}

std::string launch_json(const Profiler& profiler, size_t index, void (*write)(JsonWriter&, const timing::Prediction&)) {
  return JsonWriter::object_text([&](JsonWriter& json) { write(json, profiler.at(index)->prediction); });
}

}  // namespace

void bind_timing(nb::module_& module) {
  nb::enum_<Profiler::Keep>(module, "Keep")
      .value("cycles", Profiler::Keep::Cycles)
      .value("figures", Profiler::Keep::Figures)
      .value("report", Profiler::Keep::Report);
  nb::enum_<L2Mode>(module, "L2Mode")
      .value("carry", L2Mode::Carry)
      .value("cold", L2Mode::Cold)
      .value("warm", L2Mode::Warm);
  bind_measurement(module);

  using Handle = Shared<Profiler>;
  observer_class<Profiler>(module, "Profiler")
      .def(
          "__init__",
          [](Handle* self, Profiler::Keep keep, L2Mode l2) {
            timing::timing_in_use(kArchs[0]);  // Refuses a bad parameter file before any launch.
            new (self) Handle{std::make_shared<Profiler>(keep, l2)};
          },
          nb::arg("keep"), nb::arg("l2") = L2Mode::Cold)
      .def("__len__", [](const Handle& self) { return self.tool->size(); })
      .def_prop_ro("cycles", [](const Handle& self) { return self.tool->cycles(); })
      .def("summary",
           [](const Handle& self, size_t index) { return launch_json(*self.tool, index, timing::write_summary); })
      .def("timeline",
           [](const Handle& self, size_t index) { return launch_json(*self.tool, index, timing::write_timeline); });
  module.attr("MAX_SLICES") = Profiler::kMaxSlices;
  module.attr("SLOWER_TO_KEEP") = Profiler::kSlowerToKeep;
  module.def("timing_parameters", parameters);
}

}  // namespace ascsim::bindings
