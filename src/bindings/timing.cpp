#include <nanobind/stl/map.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/text.h"
#include "bindings/bindings.h"
#include "timing/clock.h"

namespace ascsim::bindings {
namespace {

using timing::Clock;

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
double replay(const Clock& clock, size_t index, const std::map<std::string, double>& changes) {
  const auto entry = clock.at(index);
  if (entry->recording == nullptr) throw std::invalid_argument("this clock keeps no recordings");
  Timing timing = timing_of(entry->recording->chip->arch());
  for (const auto& [name, value] : changes) {
    const auto parameter = std::ranges::find(timing_parameters(), name, &TimingParameter::name);
    if (parameter == timing_parameters().end()) throw std::invalid_argument(cat("no timing parameter '", name, '\''));
    timing.*parameter->member = value;
  }
  return entry->prediction.microseconds(replay_again(*entry->recording, timing, timing::Relief::None));
}

}  // namespace

void bind_timing(nb::module_& module) {
  nb::enum_<Clock::Keep>(module, "Keep")
      .value("cycles", Clock::Keep::Cycles)
      .value("figures", Clock::Keep::Figures)
      .value("report", Clock::Keep::Report)
      .value("recording", Clock::Keep::Recording);

  // The engine may hold a clock after Python has gone, so Python holds only a pointer to it.
  struct Handle {
    std::shared_ptr<Clock> clock;
  };
  nb::class_<Handle>(module, "Clock")
      .def(
          "__init__",
          [](Handle* self, Clock::Keep keep, bool this_thread_only) {
            const auto thread = this_thread_only ? std::optional(std::this_thread::get_id()) : std::nullopt;
            new (self) Handle{std::make_shared<Clock>(keep, thread)};
          },
          nb::arg("keep"), nb::arg("this_thread_only") = false)
      .def("attach", [](const Handle& self) { attach(self.clock); })
      .def("detach", [](const Handle& self) { detach(*self.clock); })
      .def("__len__", [](const Handle& self) { return self.clock->size(); })
      .def_prop_ro("cycles", [](const Handle& self) { return self.clock->cycles(); })
      .def("summary",
           [](const Handle& self, size_t index) { return raw(summary_json(self.clock->at(index)->prediction)); })
      .def("timeline",
           [](const Handle& self, size_t index) { return raw(timeline_json(self.clock->at(index)->prediction)); })
      .def("replay", [](const Handle& self, size_t index, const std::map<std::string, double>& changes) {
        return replay(*self.clock, index, changes);
      });
  module.def("timing_parameters", parameters);
}

}  // namespace ascsim::bindings
