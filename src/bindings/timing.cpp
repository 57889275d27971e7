#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/text.h"
#include "bindings/bindings.h"
#include "bindings/observer.h"
#include "timing/json.h"
#include "timing/profiler.h"

namespace ascsim::bindings {
namespace {

using timing::Profiler;

/// Name, value, basis and meaning.
auto parameters(const Chip& chip) {
  constexpr std::string_view kBases[] = {"published", "fitted", "assumed"};
  std::vector<std::tuple<std::string_view, double, std::string_view, std::string_view>> rows;
  for (const TimingParameter& parameter : timing_parameters()) {
    const auto [value, basis] = parameter.on(chip.arch());
    rows.emplace_back(parameter.name, value, kBases[static_cast<int>(basis)], parameter.meaning);
  }
  return rows;
}

/// The microseconds that a recorded launch would take with those parameters changed.
double replay(const Profiler& profiler, size_t index, const std::map<std::string, double>& changes) {
  const auto entry = profiler.at(index);
  if (entry->recording == nullptr) throw std::invalid_argument("this profiler keeps no recordings");
  Timing timing = timing_of(entry->recording->chip->arch());
  for (const auto& [name, value] : changes) {
    const auto parameter = std::ranges::find(timing_parameters(), name, &TimingParameter::name);
    if (parameter == timing_parameters().end()) throw std::invalid_argument(cat("no timing parameter '", name, '\''));
    timing.*parameter->member = value;
  }
  return entry->prediction.microseconds(replay_again(*entry->recording, timing, timing::WhatIf::None));
}

std::string launch_json(const Profiler& profiler, size_t index, void (*write)(JsonWriter&, const timing::Prediction&)) {
  return JsonWriter::object_text([&](JsonWriter& json) { write(json, profiler.at(index)->prediction); });
}

}  // namespace

void bind_timing(nb::module_& module) {
  nb::enum_<Profiler::Keep>(module, "Keep")
      .value("cycles", Profiler::Keep::Cycles)
      .value("figures", Profiler::Keep::Figures)
      .value("report", Profiler::Keep::Report)
      .value("recording", Profiler::Keep::Recording);

  using Handle = Shared<Profiler>;
  observer_class<Profiler>(module, "Profiler")
      .def("__init__", [](Handle* self, Profiler::Keep keep) { new (self) Handle{std::make_shared<Profiler>(keep)}; })
      .def("__len__", [](const Handle& self) { return self.tool->size(); })
      .def_prop_ro("cycles", [](const Handle& self) { return self.tool->cycles(); })
      .def("summary",
           [](const Handle& self, size_t index) { return launch_json(*self.tool, index, timing::write_summary); })
      .def("timeline",
           [](const Handle& self, size_t index) { return launch_json(*self.tool, index, timing::write_timeline); })
      .def("replay", [](const Handle& self, size_t index, const std::map<std::string, double>& changes) {
        return replay(*self.tool, index, changes);
      });
  module.attr("MAX_SLICES") = Profiler::kMaxSlices;
  module.def("timing_parameters", parameters);
}

}  // namespace ascsim::bindings
