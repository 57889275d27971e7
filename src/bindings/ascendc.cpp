#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "ascendc/entry.h"
#include "ascendc/loader.h"
#include "ascendc/symbols.h"
#include "bindings/bindings.h"
#include "bindings/gil.h"
#include "bindings/text.h"
#include "device/device.h"
#include "device/separate_arguments.h"

namespace ascsim::bindings {
namespace {

using ascendc::LoadedKernel;

/// Each argument is a value's bytes, or a tensor's address, bytes and whether it is writable.
/// `on_write` is called with the number of each pointer that the kernel wrote through, even if it then faulted.
/// `shape` is empty, or for a SIMT kernel the sides of the grid and of a block, and the bytes of dynamic UB.
void launch_loaded(const LoadedKernel& kernel, int64_t blocks, const std::vector<uint32_t>& shape,
                   const nb::list& arguments, uint64_t tiling_key, SourceLocation where, const nb::callable& on_write) {
  ascendc::ThreadLaunch threads;
  if (!shape.empty()) threads = {{shape[0], shape[1], shape[2]}, {shape[3], shape[4], shape[5]}, shape[6]};
  std::vector<GlobalBuffer> buffers;
  buffers.reserve(kernel.parameters.size());
  std::vector<const void*> values;
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    if (kernel.parameters[i].kind == ascendc::Parameter::Kind::Pointer) {
      GlobalBuffer& buffer = buffers.emplace_back(buffer_of(arguments[i], kernel.parameter_names[i]));
      values.push_back(static_cast<const void*>(&buffer.data));
      continue;
    }
    const auto value = nb::cast<nb::bytes>(arguments[i]);
    if (std::cmp_not_equal(value.size(), kernel.parameters[i].bytes))
      throw InternalError("an argument's size is wrong");
    values.push_back(value.data());
  }
  std::vector<std::atomic<bool>> written(buffers.size());
  std::vector<Diagnostic> warnings;
  std::exception_ptr fault;
  try {
    const WithoutGil released;
    const SeparateArguments apart(buffers);
    const Launch request{.where = where,
                         .chip = &Device::instance().chip(),
                         .blocks = blocks,
                         .buffers = buffers,
                         .poll = poll_signals,
                         .written = written};
    warnings =
        run_kernel(*kernel.descriptor, request,
                   {.arguments = values, .tiling_key = tiling_key, .threads = shape.empty() ? nullptr : &threads});
  } catch (const std::exception&) {
    fault = std::current_exception();
  }
  for (size_t index = 0; index < written.size(); ++index) {
    if (written[index]) on_write(index);
  }
  if (fault) std::rethrow_exception(fault);
  warn(warnings);
}

}  // namespace

void bind_ascendc(nb::module_& module) {
  nb::class_<ascendc::Parameter>(module, "KernelParameter")
      .def_prop_ro("is_pointer",
                   [](const ascendc::Parameter& self) { return self.kind == ascendc::Parameter::Kind::Pointer; })
      .def_prop_ro(
          "dtype",
          [](const ascendc::Parameter& self) { return self.has_dtype ? std::optional(self.dtype) : std::nullopt; })
      .def_ro("bytes", &ascendc::Parameter::bytes);
  nb::class_<LoadedKernel>(module, "LoadedKernel")
      .def_ro("name", &LoadedKernel::name)
      .def_ro("parameter_names", &LoadedKernel::parameter_names)
      .def_prop_ro("parameters", [](const LoadedKernel& self) { return self.parameters; })
      .def("launch", launch_loaded,
           nb::sig("def launch(self, blocks: int, shape: list[int], arguments: list[object], tiling_key: int, "
                   "where: SourceLocation, on_write: typing.Callable[[int], object], /) -> None"));
  module.def("load_kernels", [](const Text& path) { return ascendc::load_kernels(path.bytes); });

  nb::enum_<ascendc::SymbolUse>(module, "SymbolUse")
      .value("NONE", ascendc::SymbolUse::None)
      .value("CUBE", ascendc::SymbolUse::Cube)
      .value("VECTOR", ascendc::SymbolUse::Vector)
      .value("MOVES_DATA", ascendc::SymbolUse::MovesData);
  module.def("use_of_symbol", ascendc::use_of_symbol);
  module.def("hook_for_symbol", ascendc::hook_for_symbol);
  module.def("version_symbol", ascendc::ascsim_version_symbol);
}

}  // namespace ascsim::bindings
