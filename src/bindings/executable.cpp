#include "compiler/device/executable.h"

#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <thread>

#include "bindings/bindings.h"
#include "bindings/gil.h"
#include "bindings/guards.h"
#include "bindings/text.h"
#include "compiler/compile.h"
#include "compiler/ir/builder.h"
#include "device/device.h"
#include "machine/thread_pool.h"

namespace ascsim::bindings {
namespace {

using device::Executable;

std::unique_ptr<Executable> compile_kernel(
    ir::Builder& builder, bool insert_flags,
    const std::optional<std::function<void(std::string_view, std::string)>>& show, std::optional<int> omitted_flag) {
  CompileOptions options{.insert_flags = insert_flags, .omitted_flag = omitted_flag};
  if (show) options.observer = *show;
  warn(builder.warnings());
  try {
    return std::make_unique<Executable>(compile(builder.finish(), options));
  } catch (const DeviceError& fault) {
    Device::instance().report_refusal(fault.diagnostic());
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

/// The positions of the parameters that the kernel stores to.
std::vector<int> written(const Executable& executable) {
  std::vector<int> positions;
  for (int i = 0; i < std::ssize(executable.program().parameters); ++i) {
    if (executable.writes(i)) positions.push_back(i);
  }
  return positions;
}

/// That of the launch that this thread has started.
thread_local device::Output* running_output = nullptr;

void show_printed(const std::string& text) {
  if (text.empty()) return;
  nb::module_::import_("builtins").attr("print")(Text{text}, nb::arg("end") = "", nb::arg("flush") = true);
}

/// A kernel that never ends, or that is killed, must still show what it has printed.
void show_and_poll() {
  if (const std::string text = running_output->take_ready(); !text.empty()) with_gil([&] { show_printed(text); });
  poll_signals();
}

/// Calls `probe(number, values, memory, place)`. Each value is None, or its shape and its elements as 64-bit words.
std::string show_probe(nb::handle probe, const device::Stop& stop) {
  nb::list values, memory;
  for (const std::optional<device::Elements>& value : stop.values) {
    values.append(value ? nb::object(nb::make_tuple(value->shape,
                                                    nb::bytes(value->bits.data(), value->bits.size() * sizeof(Bits))))
                        : nb::none());
  }
  for (const GlobalBuffer& argument : stop.arguments) {
    memory.append(argument.bytes == 0 ? nb::object(nb::bytes(""))
                                      : nb::steal(PyMemoryView_FromMemory(reinterpret_cast<char*>(argument.data),
                                                                          argument.bytes, PyBUF_READ)));
  }
  return nb::cast<Text>(probe(stop.probe, values, memory, stop.core)).bytes;
}

/// Each argument is a scalar's bits, or a tensor's address, bytes and whether it is writable.
void launch_executable(const Executable& executable, int64_t blocks, const nb::list& arguments, const Text& file,
                       int32_t line, const nb::callable& probe) {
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

  device::Output output;
  output.debugger = [&, launching_thread = std::this_thread::get_id()](const device::Stop& stop) {
    // Only a failed assertion comes from another thread.
    if (std::this_thread::get_id() != launching_thread) {
      const nb::gil_scoped_acquire gil;
      return show_probe(probe, stop);
    }
    std::string message;
    with_gil([&] {
      show_printed(output.take_ready());
      message = show_probe(probe, stop);
    });
    return message;
  };
  std::optional<SerialLaunches> serial;
  if (executable.calls_host()) serial.emplace();
  device::Output* const outer = std::exchange(running_output, &output);
  std::vector<Diagnostic> warnings;
  std::exception_ptr failure;
  try {
    const WithoutGil released;
    warnings = executable.run(
        {.where = {intern(file.bytes), line}, .blocks = blocks, .buffers = buffers, .poll = show_and_poll}, scalars,
        output);
  } catch (...) {
    failure = std::current_exception();
  }
  running_output = outer;
  show_printed(output.take_all());
  if (failure) std::rethrow_exception(failure);
  warn(warnings);
}

/// The address and bytes of a contiguous array, and whether it is writable. NumPy's own ways take ten times as long.
nb::tuple memory_of(nb::handle array) {
  Py_buffer view;
  if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_SIMPLE) != 0) throw nb::python_error();
  nb::tuple memory = nb::make_tuple(reinterpret_cast<uintptr_t>(view.buf), view.len, view.readonly == 0);
  PyBuffer_Release(&view);
  return memory;
}

}  // namespace

void bind_executable(nb::module_& module) {
  nb::class_<Executable>(module, "Executable")
      .def_prop_ro("specialised", specialised)
      .def_prop_ro("written", written)
      .def_prop_ro("uses_cube", [](const Executable& self) { return self.program().mix.cubes > 0; })
      .def_prop_ro("uses_vector", [](const Executable& self) { return self.program().mix.vectors > 0; })
      .def_prop_ro("workspace_bytes", [](const Executable& self) { return self.program().workspace_bytes; })
      .def("__str__", [](const Executable& self) { return to_string(self.program()); })
      .def("launch", launch_executable,
           nb::sig("def launch(self, blocks: int, arguments: list[object], file: str, line: int, "
                   "probe: collections.abc.Callable[..., str], /) -> None"));
  module.def("compile", compile_kernel, nb::arg("builder"), nb::arg("insert_flags"), nb::arg("show").none(),
             nb::arg("omitted_flag") = nb::none());
  module.def("memory_of", memory_of, nb::sig("def memory_of(array: object, /) -> tuple[int, int, bool]"));
  module.def("first_failed_guard", first_failed_guard, nb::sig("def first_failed_guard(guards: object, /) -> int"));
  module.def("require_vector_fusion", [](const Chip& chip, SourceLocation where) {
    require_support(chip, where, cap::kVectorFusion.name, [](Arch arch) { return has(arch, cap::kVectorFusion); });
  });
  module.def("refuse_block_count",
             [](SourceLocation where, std::string_view count) { Device::instance().refuse_block_count(where, count); });
}

}  // namespace ascsim::bindings
