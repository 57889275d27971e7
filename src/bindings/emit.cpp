#include "compiler/emit/emit.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "bindings/text.h"
#include "compiler/device/executable.h"
#include "compiler/emit/expression.h"

namespace ascsim::bindings {

void bind_emit(nb::module_& module) {
  nb::class_<emit::Source>(module, "AscendCSource")
      .def_prop_ro("text", [](const emit::Source& source) { return Text{source.text}; })
      .def_ro("entry", &emit::Source::entry)
      .def_ro("scope", &emit::Source::scope)
      .def_ro("options", &emit::Source::options);
  module.def("emit", [](const device::Executable& executable, const Text& name,
                        const std::vector<std::pair<Text, Text>>& texts) {
    std::vector<emit::Constant> constants;
    constants.reserve(texts.size());
    for (const auto& [parameter, value] : texts) constants.emplace_back(parameter.bytes, value.bytes);
    return emit::print(executable.program(), name.bytes, constants);
  });
  module.def("parameters_of", [](const device::Executable& executable) {
    std::vector<std::pair<std::string, Dtype>> parameters;
    for (const ir::Parameter& each : executable.program().parameters) parameters.emplace_back(each.name, each.dtype);
    return parameters;
  });
  module.def("cpp_type", emit::type_of);
}

}  // namespace ascsim::bindings
