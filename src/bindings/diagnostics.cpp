#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "bindings/bindings.h"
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

/// A user's file need not be UTF-8.
nb::str lenient(const std::string& text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const CompileError& error) {
    PyErr_SetObject(exception_for(error.mistake()), lenient(error.what()).ptr());
  } catch (const DeviceError& error) {
    const Diagnostic& fault = error.diagnostic();
    const nb::object make = nb::module_::import_("ascsim._errors").attr("device_error");
    const nb::object raised = make(lenient(error.what()), fault.code, lenient(fault.where.file), fault.where.line);
    PyErr_SetObject(raised.type().ptr(), raised.ptr());
  }
}

}  // namespace

void warn(const std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : warnings) {
    nb::module_::import_("ascsim._errors")
        .attr("warn")(lenient(render(warning)), lenient(warning.where.file), warning.where.line);
  }
}

void bind_diagnostics(nb::module_& module) {
  nb::register_exception_translator(translate);

  nb::class_<SourceLocation>(module, "SourceLocation")
      .def("__init__", [](SourceLocation* self, std::string_view file,
                          int32_t line) { new (self) SourceLocation{intern(file), line}; })
      .def_ro("file", &SourceLocation::file)
      .def_ro("line", &SourceLocation::line);
  module.def("remember_source", remember_source);
  module.def("render_error", [](SourceLocation where, std::string code, std::string message, std::string hint) {
    return lenient(render({where, std::move(code), std::move(message), std::move(hint)}));
  });
}

}  // namespace ascsim::bindings
