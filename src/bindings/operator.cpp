#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "base/unicode.h"
#include "bindings/bindings.h"
#include "bindings/gil.h"
#include "bindings/text.h"
#include "device/device.h"
#include "operator/call_error.h"
#include "operator/inference.h"
#include "operator/launch.h"

namespace ascsim::bindings {
namespace {

/// A call, with its operator, and its plan once it has one.
struct OperatorCall {
  const op::Operator* op;
  op::Call call;
  op::Plan plan;
};

void translate_call_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const op::CallError& error) {
    using enum op::CallError::Kind;
    nb::object type = nb::borrow(error.kind() == WrongValue ? PyExc_ValueError : PyExc_TypeError);
    if (error.kind() == Tiling) type = nb::module_::import_("ascsim._errors").attr("TilingError");
    if (error.kind() == Project) type = nb::module_::import_("ascsim._errors").attr("BuildError");
    PyErr_SetString(type.ptr(), printable(error.what()).c_str());
  }
}

/// `python/ascsim/_operator/tensors.py` describes the tuple.
op::Argument argument_of(nb::handle fields) {
  const auto type = static_cast<ge::DataType>(nb::cast<int>(fields[0]));
  auto shape = nb::cast<std::vector<int64_t>>(fields[1]);
  if (nb::isinstance<nb::bytes>(fields[3])) {
    return op::Argument::from_numbers(type, std::move(shape), nb::cast<nb::bytes>(fields[3]).data());
  }
  op::Argument argument{.type = type,
                        .shape = std::move(shape),
                        .data = reinterpret_cast<std::byte*>(nb::cast<uintptr_t>(fields[3])),
                        .writable = nb::cast<bool>(fields[4])};
  argument.is_in_host_memory = !Device::instance().allocation_at(argument.data);
  if (!fields[2].is_none()) argument.set_strides(nb::cast<std::vector<int64_t>>(fields[2]));
  return argument;
}

std::vector<op::Argument> arguments_of(nb::handle tensors) {
  std::vector<op::Argument> arguments;
  for (const nb::handle fields : tensors) arguments.push_back(argument_of(fields));
  return arguments;
}

op::AttributeValue attribute_of(const ops::OpAttrDef& attribute, nb::handle value) {
  if (value.is_none()) return attribute.declared->value;
  return std::visit(
      [&]<class Value>(const Value& /*declared*/) -> op::AttributeValue {
        if constexpr (std::is_same_v<Value, std::string>) {
          return nb::cast<Text>(value).bytes;
        } else {
          return nb::cast<Value>(value);
        }
      },
      attribute.declared->value);
}

void launch_operator(OperatorCall& self, const op::KernelVariant& variant, SourceLocation where) {
  std::vector<Diagnostic> warnings;
  {
    const WithoutGil released;
    const uint64_t bytes = self.plan.workspace_bytes;
    const std::unique_ptr<void, void (*)(void*)> workspace(bytes > 0 ? Device::instance().allocate(bytes) : nullptr,
                                                           [](void* start) { Device::instance().release(start); });
    if (bytes > 0 && workspace == nullptr) {
      throw op::CallError(op::CallError::Kind::Tiling, "the tiling function of ", self.op->type,
                          " asks for a workspace of ", bytes, " bytes, and there is no room for that");
    }
    warnings =
        launch_call(*self.op, self.call, self.plan, variant, workspace.get(), {.where = where, .poll = poll_signals});
  }
  warn(warnings);
}

void bind_operator_definition(nb::module_& module) {
  nb::class_<ops::OpParamDef>(module, "OperatorParameter")
      .def_prop_ro("name", [](const ops::OpParamDef& self) { return Text{self.name}; })
      .def_prop_ro("is_list", [](const ops::OpParamDef& self) { return self.presence == ops::DYNAMIC; })
      .def_prop_ro("is_required", [](const ops::OpParamDef& self) { return self.presence == ops::REQUIRED; })
      .def_ro("is_read_by_host", &ops::OpParamDef::is_read_by_host)
      .def_ro("is_scalar", &ops::OpParamDef::is_scalar)
      .def_ro("is_scalar_list", &ops::OpParamDef::is_scalar_list)
      .def_ro("is_shaped_by_kernel", &ops::OpParamDef::is_shaped_by_kernel)
      .def_ro("version", &ops::OpParamDef::version);
  nb::class_<ops::OpAttrDef>(module, "OperatorAttribute")
      .def_prop_ro("name", [](const ops::OpAttrDef& self) { return Text{self.name}; })
      .def_prop_ro("kind", [](const ops::OpAttrDef& self) { return op::kAttributeKinds[self.declared->value.index()]; })
      .def_prop_ro("is_required", [](const ops::OpAttrDef& self) { return self.is_required && !self.has_default; })
      .def_ro("version", &ops::OpAttrDef::version);
  nb::class_<op::TilingField>(module, "TilingField")
      .def_ro("name", &op::TilingField::name)
      .def_ro("type", &op::TilingField::type)
      .def_ro("offset", &op::TilingField::offset)
      .def_ro("count", &op::TilingField::count)
      .def_ro("bytes", &op::TilingField::bytes);
  nb::class_<op::TilingLayout>(module, "TilingLayout")
      .def_ro("name", &op::TilingLayout::name)
      .def_ro("bytes", &op::TilingLayout::bytes)
      .def_prop_ro("fields", [](const op::TilingLayout& self) { return self.fields; })
      .def_prop_ro("nested", [](const op::TilingLayout& self) { return self.nested; });

  using Parameters = std::vector<ops::OpParamDef>;
  nb::class_<op::Operator>(module, "OperatorDefinition")
      .def("__init__",
           [](op::Operator* self, const Text& library, const std::string& type, const Chip& chip) {
             new (self) op::Operator(op::load_host_library(library.bytes), type, chip);
           })
      .def_ro("type", &op::Operator::type)
      .def_prop_ro("inputs",
                   [](const op::Operator& self) { return Parameters(self.inputs().begin(), self.inputs().end()); })
      .def_prop_ro("outputs",
                   [](const op::Operator& self) { return Parameters(self.outputs().begin(), self.outputs().end()); })
      .def_prop_ro("attributes", [](const op::Operator& self) { return self.attributes; })
      .def_prop_ro("has_tiling", [](const op::Operator& self) { return self.functions.tiling != nullptr; })
      .def_prop_ro("default_tiling_struct", [](const op::Operator& self) { return self.default_tiling_struct; })
      .def_prop_ro("tiling_struct_by_key", [](const op::Operator& self) { return self.tiling_struct_by_key; })
      .def("setting", [](const op::Operator& self, const std::string& key) { return Text{self.setting(key)}; })
      .def("families", &op::Operator::families)
      .def("signatures", [](const op::Operator& self) { return printable(list_signatures(self)); })
      .def_ro("signature_count", &op::Operator::signature_count)
      .def("variant_name", [](const op::Operator& self, size_t row, uint64_t key) {
        return variant_name(first_signature(self, std::min(row, self.signature_count - 1)), key);
      });
}

void bind_operator_call(nb::module_& module) {
  nb::class_<op::KernelVariant>(module, "KernelVariant")
      .def("__init__",
           [](op::KernelVariant* self, const op::Operator& op, const Text& library, const Text& entry, int cubes,
              int vectors) { new (self) op::KernelVariant(op, library.bytes, entry.bytes, {cubes, vectors}); });

  nb::class_<OperatorCall>(module, "OperatorCall")
      .def(
          "__init__",
          [](OperatorCall* self, const op::Operator& op, const nb::list& arguments, const nb::list& attributes) {
            op::Call call;
            for (size_t index = 0; index < op.parameters.size(); ++index)
              call.arguments.push_back(arguments_of(arguments[index]));
            for (size_t index = 0; index < op.attributes.size(); ++index) {
              call.attributes.push_back(attribute_of(op.attributes[index], attributes[index]));
            }
            new (self) OperatorCall{&op, std::move(call)};
          },
          nb::keep_alive<1, 2>(),
          nb::sig("def __init__(self, definition: OperatorDefinition, arguments: list[list[tuple[object, ...]]], "
                  "attributes: list[object], /) -> None"))
      .def("infer", [](OperatorCall& self) { infer_outputs(*self.op, self.call); })
      .def("tensor",
           [](const OperatorCall& self, size_t parameter, size_t item) {
             const op::Argument& tensor = self.call.arguments.at(parameter).at(item);
             return std::pair(static_cast<int>(tensor.type), tensor.shape);
           })
      .def("set_address",
           [](OperatorCall& self, size_t parameter, size_t item, uintptr_t address) {
             op::Argument& tensor = self.call.arguments.at(parameter).at(item);
             tensor.data = reinterpret_cast<std::byte*>(address);
             tensor.is_in_host_memory = !Device::instance().allocation_at(tensor.data);
             tensor.is_inferred = true;
           })
      .def("was_written", [](const OperatorCall& self, size_t parameter,
                             size_t item) { return self.call.arguments.at(parameter).at(item).was_written; })
      .def("plan",
           [](OperatorCall& self) {
             self.plan = plan_call(*self.op, self.call, op::CompileInfo::Parsed);
             return self.plan.is_empty ? std::nullopt : std::optional(variant_name(self.plan.signature, self.plan.key));
           })
      .def_prop_ro("key", [](const OperatorCall& self) { return self.plan.key; })
      .def_prop_ro("blocks", [](const OperatorCall& self) { return self.plan.blocks; })
      .def_prop_ro("workspace_bytes", [](const OperatorCall& self) { return self.plan.workspace_bytes; })
      .def_prop_ro("data",
                   [](const OperatorCall& self) { return nb::bytes(self.plan.data.data(), self.plan.data.size()); })
      .def("launch", launch_operator);
}

}  // namespace

void bind_operator(nb::module_& module) {
  nb::register_exception_translator(translate_call_error);
  bind_operator_definition(module);
  bind_operator_call(module);

  module.def("operator_types", [](const Text& library) {
    std::vector<std::string> types;
    for (const auto& [type, definition] : op::load_host_library(library.bytes).definitions) types.push_back(type);
    return types;
  });
  module.def("operator_dtypes", [] {
    std::map<int, std::tuple<std::string, std::string, std::string>> rows;
    for (const op::DataTypeInfo& row : op::kDataTypes) rows[row.type] = {row.vendor_name, row.name, row.kernel_type};
    return rows;
  });
  module.def("operator_formats", [] {
    std::map<int, std::string> names;
    for (const op::FormatInfo& row : op::kFormats) names[row.format] = row.name;
    return names;
  });
}

}  // namespace ascsim::bindings
