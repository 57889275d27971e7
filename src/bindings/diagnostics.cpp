#include <nanobind/stl/string.h>

#include "base/source_text.h"
#include "base/unicode.h"
#include "bindings/bindings.h"
#include "bindings/text.h"
#include "compiler/error.h"

namespace ascsim::bindings {
namespace {

PyObject* exception_for(Mistake mistake) {
  switch (mistake) {
    case Mistake::Kind:
      return PyExc_TypeError;
    case Mistake::Value:
      return PyExc_ValueError;
    case Mistake::NotImplemented:
      return PyExc_NotImplementedError;
    default:
      return PyExc_RuntimeError;
  }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const CompileError& error) {
    PyErr_SetString(exception_for(error.mistake()), error.what());
  } catch (const DeviceError& error) {
    const Diagnostic& fault = error.diagnostic();
    const nb::object make = nb::module_::import_("ascsim._errors").attr("device_error");
    const nb::object raised = make(error.what(), fault.code, Text{fault.where.file}, fault.where.line);
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

}  // namespace

void warn(const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) {
    nb::module_::import_("ascsim._errors").attr("warn")(render(warning), Text{warning.where.file}, warning.where.line);
  }
}

void bind_diagnostics(nb::module_& module) {
  nb::register_exception_translator(translate);

  nb::class_<SourceLocation>(module, "SourceLocation")
      .def("__init__", [](SourceLocation* self, const Text& file,
                          int32_t line) { new (self) SourceLocation{intern(file.bytes), line}; })
      .def_prop_ro("file", [](SourceLocation where) { return Text{where.file}; })
      .def_ro("line", &SourceLocation::line);
  module.def("remember_source", [](SourceLocation start, const Text& text) { remember_source(start, text.bytes); });
  module.def("source_line", [](SourceLocation where) { return Text{source_line(where)}; });
  module.def("printable", [](const Text& text) { return printable(text.bytes); });
  module.def("printable_line", [](const Text& text) { return printable_line(text.bytes); });
  module.def("render_error", [](SourceLocation where, std::string code, Text message, Text hint) {
    return render({where, std::move(code), std::move(message.bytes), std::move(hint.bytes)});
  });
}

}  // namespace ascsim::bindings
