#include "compiler/device/executable.h"

#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "bindings/gil.h"
#include "compiler/compile.h"
#include "compiler/ir/builder.h"

namespace ascsim::bindings {
namespace {

using device::Executable;

std::unique_ptr<Executable> compile_kernel(
    ir::Builder& builder, bool insert_flags,
    const std::optional<std::function<void(std::string_view, std::string)>>& show, std::optional<int> omitted_flag) {
  CompileOptions options{.insert_flags = insert_flags, .omitted_flag = omitted_flag};
  if (show) options.observer = *show;
  try {
    return std::make_unique<Executable>(compile(builder.finish(), options));
  } catch (const DeviceError& fault) {
    report_refusal(fault.diagnostic());
    throw;
  }
}

/// The positions of the parameters whose values are compiled in; the block count comes after the last.
std::vector<size_t> specialised(const Executable& executable) {
  const device::Program& program = executable.program();
  std::vector<size_t> positions;
  for (size_t i = 0; i < program.parameters.size(); ++i) {
    if (program.parameters[i].is_specialised) positions.push_back(i);
  }
  if (program.block_count.is_specialised) positions.push_back(program.parameters.size());
  return positions;
}

/// Each argument is a scalar's bits, or a tensor's address, bytes and whether it is writable.
void launch(const Executable& executable, int64_t blocks, const nb::list& arguments, std::string_view file,
            int32_t line) {
  const std::vector<ir::Parameter>& parameters = executable.program().parameters;
  std::vector<GlobalBuffer> buffers(parameters.size());
  std::vector<Bits> scalars(parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].is_pointer) {
      buffers[i] = buffer_of(arguments[i], parameters[i].name);
    } else {
      scalars[i] = nb::cast<Bits>(arguments[i]);
    }
  }

  std::map<int64_t, std::string> printed;
  const auto show_printed = [&] {
    for (const auto& [block, text] : printed) nb::module_::import_("sys").attr("stdout").attr("write")(text);
  };
  std::vector<Diagnostic> warnings;
  try {
    const WithoutGil released;
    warnings = executable.run(
        {.where = {intern(file), line}, .blocks = blocks, .buffers = buffers, .poll = poll_signals}, scalars, printed);
  } catch (const DeviceError&) {
    show_printed();
    throw;
  }
  show_printed();
  warn(warnings);
}

}  // namespace

void bind_executable(nb::module_& module) {
  nb::class_<Executable>(module, "Executable")
      .def_prop_ro("specialised", specialised)
      .def_prop_ro("uses_cube", [](const Executable& self) { return self.program().mix.cubes > 0; })
      .def_prop_ro("uses_vector", [](const Executable& self) { return self.program().mix.vectors > 0; })
      .def("__str__", [](const Executable& self) { return to_string(self.program()); })
      .def("launch", launch,
           nb::sig("def launch(self, blocks: int, arguments: list[object], file: str, line: int, /) -> None"));
  module.def("compile", compile_kernel, nb::arg("builder"), nb::arg("insert_flags"), nb::arg("show").none(),
             nb::arg("omitted_flag") = nb::none());
  module.def("refuse_block_count", refuse_block_count);
}

}  // namespace ascsim::bindings
