#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "ascendc/loader.h"
#include "bindings/bindings.h"
#include "bindings/gil.h"

namespace ascsim::bindings {
namespace {

using ascendc::LoadedKernel;
using ascendc::Parameter;

/// Each argument is a value's bytes, or a tensor's address, bytes and whether it is writable.
void launch(const LoadedKernel& kernel, int64_t blocks, const nb::list& arguments, uint64_t tiling_key,
            SourceLocation where) {
  std::vector<GlobalBuffer> buffers;
  std::vector<std::vector<std::max_align_t>> values;
  std::vector<void*> pointers;
  for (size_t i = 0; i < kernel.parameters().size(); ++i) {
    const Parameter& parameter = kernel.parameters()[i];
    pointers.push_back(values.emplace_back(parameter.bytes / sizeof(std::max_align_t) + 1).data());
    if (parameter.kind == Parameter::Kind::Pointer) {
      buffers.push_back(buffer_of(arguments[i], kernel.parameter_names()[i]));
      *static_cast<void**>(pointers.back()) = buffers.back().data;
    } else {
      const auto value = nb::cast<nb::bytes>(arguments[i]);
      std::memcpy(pointers.back(), value.data(), std::min<size_t>(value.size(), parameter.bytes));
    }
  }
  std::vector<Diagnostic> warnings;
  {
    const WithoutGil released;
    const Launch request{
        .where = where, .chip = &current_chip(), .blocks = blocks, .buffers = buffers, .poll = poll_signals};
    warnings = kernel.run(request, pointers.data(), tiling_key);
  }
  warn(warnings);
}

}  // namespace

void bind_ascendc(nb::module_& module) {
  nb::class_<Parameter>(module, "KernelParameter")
      .def_prop_ro("is_pointer", [](const Parameter& self) { return self.kind == Parameter::Kind::Pointer; })
      .def_prop_ro("dtype",
                   [](const Parameter& self) { return self.has_dtype ? std::optional(self.dtype) : std::nullopt; })
      .def_ro("bytes", &Parameter::bytes);
  nb::class_<LoadedKernel>(module, "LoadedKernel")
      .def_prop_ro("name", &LoadedKernel::name)
      .def_prop_ro("parameter_names", &LoadedKernel::parameter_names)
      .def_prop_ro(
          "parameters",
          [](const LoadedKernel& self) { return std::vector(self.parameters().begin(), self.parameters().end()); })
      .def("launch", launch,
           nb::sig("def launch(self, blocks: int, arguments: list[object], tiling_key: int, where: SourceLocation, /) "
                   "-> None"));
  module.def("load_kernels", ascendc::load_kernels);
}

}  // namespace ascsim::bindings
