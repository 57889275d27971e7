#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "bindings/observer.h"
#include "bindings/text.h"
#include "tools/command_reports.h"
#include "tools/coverage.h"

namespace ascsim::bindings {

void bind_tools(nb::module_& module) {
  using tools::Coverage;
  // A target is the address and size of some memory, and the addresses of its two masks.
  using Targets = std::vector<std::tuple<uintptr_t, size_t, uintptr_t, uintptr_t>>;
  observer_class<Coverage>(module, "Coverage").def("__init__", [](Shared<Coverage>* self, const Targets& addresses) {
    std::vector<Coverage::Target> targets;
    targets.reserve(addresses.size());
    for (const auto& [memory, size, read, written] : addresses) {
      targets.push_back({.memory = {reinterpret_cast<const std::byte*>(memory), size},
                         .read = reinterpret_cast<uint8_t*>(read),
                         .written = reinterpret_cast<uint8_t*>(written)});
    }
    new (self) Shared<Coverage>{std::make_shared<Coverage>(std::move(targets))};
  });
  module.def("report_to", [](const nb::bytes& folder) { tools::report_to(folder.c_str()); });
  module.def("report_shown", [](const Text& text) { tools::report_shown(text.bytes); });
}

}  // namespace ascsim::bindings
