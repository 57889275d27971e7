#include "compiler/emit/emit.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "bindings/text.h"
#include "compiler/device/executable.h"
#include "compiler/emit/expression.h"

namespace ascsim::bindings {
namespace {

/// What an operator's host code must know of a kernel.
struct Signature {
  std::vector<ir::Parameter> parameters;
  std::vector<int> read;  ///< The positions of the tensors whose earlier contents matter.
  std::optional<int64_t> fixed_blocks;
  bool reads_block_index = false, reads_block_count = false;
  CoreMix mix;
  bool syncs_all = false;
};

Signature signature_of(const device::Executable& executable) {
  using Source = device::Register::Source;
  const device::Program& program = executable.program();
  Signature signature{.parameters = program.parameters, .mix = program.mix, .syncs_all = program.syncs_all};
  if (program.block_count.is_specialised) signature.fixed_blocks = program.block_count.value;
  walk(program.body, [&](const device::Statement& statement) {
    for_each_input(statement, [&](int input) {
      signature.reads_block_index |= program.registers[input].source == Source::BlockIndex;
      signature.reads_block_count |= program.registers[input].source == Source::BlockCount;
    });
    if (statement.as<device::Issue>() == nullptr) return;
    for_each_possible_access(*statement.as<device::Issue>(), program.chip->arch(), [&](const isa::Access& access) {
      if (access.start.memory == Memory::GM && access.role != isa::Role::Write)
        signature.read.push_back(access.start.buffer);
    });
  });
  return signature;
}

}  // namespace

void bind_emit(nb::module_& module) {
  nb::class_<emit::Source>(module, "AscendCSource")
      .def_prop_ro("text", [](const emit::Source& source) { return Text{source.text}; })
      .def_ro("entry", &emit::Source::entry)
      .def_ro("scope", &emit::Source::scope)
      .def_ro("options", &emit::Source::options);
  module.def("emit", [](const device::Executable& executable, const Text& name,
                        const std::vector<std::pair<Text, Text>>& texts, bool as_function) {
    std::vector<emit::Constant> constants;
    constants.reserve(texts.size());
    for (const auto& [parameter, value] : texts) constants.emplace_back(parameter.bytes, value.bytes);
    return emit::print(executable.program(), name.bytes, constants,
                       as_function ? emit::Form::Function : emit::Form::Kernel);
  });
  nb::class_<Signature>(module, "Signature")
      .def_ro("parameters", &Signature::parameters)
      .def_ro("read", &Signature::read)
      .def_ro("fixed_blocks", &Signature::fixed_blocks)
      .def_ro("reads_block_index", &Signature::reads_block_index)
      .def_ro("reads_block_count", &Signature::reads_block_count)
      .def_ro("syncs_all", &Signature::syncs_all)
      .def_prop_ro("cores", [](const Signature& self) { return std::pair(self.mix.cubes, self.mix.vectors); });
  module.def("signature_of", signature_of);
  module.def("identifiers", [](const std::vector<Text>& wishes) {
    emit::Names names;
    std::vector<std::string> claimed;
    claimed.reserve(wishes.size());
    for (const Text& wish : wishes) claimed.push_back(names.claim(wish.bytes));
    return claimed;
  });
  module.def("cpp_type", emit::type_of);
}

}  // namespace ascsim::bindings
