#include "compiler/emit/emit.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "base/text.h"
#include "compiler/emit/function.h"
#include "compiler/emit/naming.h"
#include "compiler/emit/prepare.h"
#include "platform/generations.h"

namespace ascsim::emit {
namespace {

using device::Program;
using isa::CoreKind;

class FilePrinter {
 public:
  FilePrinter(const Program& program, std::string_view name) : program_(program), entry_(entry_name(name)) {
    Names names;
    for (const ir::Parameter& parameter : program.parameters) parameters_.push_back(names.claim(parameter.name));
    named_ = std::make_unique<Constants>(program, names, entry_);
    for (const CoreKind core : {CoreKind::Cube, CoreKind::Vector}) {
      if ((core == CoreKind::Cube ? program.mix.cubes : program.mix.vectors) == 0) continue;
      const Program part = part_of(program, core);
      functions_.emplace(core, FunctionPrinter(part, parameters_, names, *named_).run());
    }
  }

  Source run(const std::vector<Constant>& constants, Form form) {
    Code parts, body, code;
    guard_constants(body);
    is_mixed() ? dispatch(parts, body) : body.append(functions_.begin()->second.body);
    Code everything = parts;
    everything.append(body);

    Source source{.entry = entry_};
    // The entry would hide a name that it uses. The kernel's own variables never start with a capital.
    if (source.entry[0] != lower_case(source.entry)[0] && everything.mentions(source.entry)) source.entry += "_kernel";
    source.scope = "exported_" + source.entry;
    source.options = {cat("--npu-arch=dav-", npu_arch(program_.chip->arch())), "-fwrapv"};
    if (any(&Function::copies_ub_to_l1)) source.options.emplace_back("-DENABLE_CV_COMM_VIA_SSBUF=true");

    describe(source, constants, code);
    code.line("#include \"kernel_operator.h\"");
    code.separate();
    code.line(cat("namespace ", source.scope, " {"));
    code.line("using namespace AscendC;");
    named_->define(everything, code);
    define_helpers(everything, code);
    code.separate();
    code.append(parts);
    code.separate();
    // Only a kernel that is marked as mixed can signal other blocks.
    const auto [cubes, vectors] = program_.mix;
    const std::string cores = is_mixed() || program_.syncs_all ? cat("__mix__(", cubes, ", ", vectors, ')')
                              : cubes > 0                      ? "__cube__"
                                                               : "__vector__";
    const std::string head = form == Form::Function ? "__aicore__ inline void Run"
                                                    : cat("extern \"C\" __global__ ", cores, " void ", source.entry);
    code.open(cat(head, '(', join(entry_parameters()), ')'));
    code.append(body);
    code.close();
    code.separate();
    code.line(cat("}  // namespace ", source.scope));
    source.text = code.text();
    return source;
  }

 private:
  bool is_mixed() const { return functions_.size() > 1; }

  bool any(bool Function::* property) const {
    return std::ranges::any_of(functions_, [&](const auto& each) { return each.second.*property; });
  }

  std::string declaration(int position) const {
    const ir::Parameter& parameter = program_.parameters[position];
    return cat(parameter.is_pointer ? "GM_ADDR" : type_of(parameter.dtype), ' ', parameters_[position]);
  }

  std::vector<std::string> entry_parameters() const {
    std::vector<std::string> declarations;
    for (int i = 0; i < std::ssize(parameters_); ++i) {
      const bool is_used =
          program_.parameters[i].is_specialised ||
          std::ranges::any_of(functions_, [&](const auto& each) { return each.second.parameters.contains(i); });
      declarations.push_back((is_used ? "" : "[[maybe_unused]] ") + declaration(i));
    }
    return declarations;
  }

  void guard_constants(Code& body) const {
    std::vector<std::string> differences;
    for (size_t i = 0; i < parameters_.size(); ++i) {
      if (program_.parameters[i].is_specialised)
        differences.push_back(cat(parameters_[i], " != ", program_.parameters[i].value));
    }
    if (program_.block_count.is_specialised)
      differences.push_back(cat("GetBlockNum() != ", program_.block_count.value));
    if (differences.empty()) return;
    body.comment("The shapes of the tiles were worked out from these values.");
    body.line(cat("if (", join(differences, " || "), ") Trap();"));
    body.separate();
  }

  /// Gives each core of a mixed kernel a function of its own.
  void dispatch(Code& parts, Code& body) const {
    for (const auto& [core, function] : functions_) {
      const bool is_cube = core == CoreKind::Cube;
      const std::string_view name = is_cube ? "RunCube" : "RunVector";
      std::vector<std::string> declarations, arguments;
      for (const int position : function.parameters) {
        declarations.push_back(declaration(position));
        arguments.push_back(parameters_[position]);
      }
      parts.separate();
      parts.open(cat("__aicore__ inline void ", name, '(', join(declarations), ')'));
      parts.append(function.body);
      parts.close();
      body.open(is_cube ? "if ASCEND_IS_AIC" : "if ASCEND_IS_AIV");
      body.line(cat(name, '(', join(arguments), ");"));
      body.close();
    }
  }

  void describe(const Source& source, const std::vector<Constant>& constants, Code& code) const {
    const auto list = [&](std::string_view label, const std::vector<std::string>& items) {
      constexpr size_t kColumn = 11;
      for (const std::string& item : items) {
        code.comment(cat(label, std::string(kColumn - label.size(), ' '), item));
        label = "";
      }
    };
    const Chip& chip = *program_.chip;
    code.comment(cat("The asc2 kernel `", program_.name, "` of ",
                     std::filesystem::path(program_.where.file).filename().string(), ", as Ascend C."));
    code.comment("");
    list("Chip:", {cat(chip.name, " (", chip.generation->name, ')')});
    list("Type:", {program_.mix.vectors > 1 ? "mixed: one cube core and two vector cores for each block"
                   : is_mixed()             ? "mixed: one cube core and one vector core for each block"
                   : program_.mix.cubes > 0 ? "cube: one cube core for each block"
                                            : "vector: one vector core for each block"});
    std::vector<std::string> tensors, values, memories;
    for (const auto& [name, value] : constants) values.push_back(cat(name, " = ", value));
    for (size_t i = 0; i < parameters_.size(); ++i) {
      const ir::Parameter& parameter = program_.parameters[i];
      if (parameter.is_pointer) tensors.push_back(cat(parameters_[i], ": ", parameter.dtype));
      if (parameter.is_specialised) values.push_back(cat(parameters_[i], " = ", parameter.value));
    }
    if (program_.block_count.is_specialised) values.push_back(cat("the block count = ", program_.block_count.value));
    for (int i = 1; i < kMemoryCount; ++i) {
      const auto memory = static_cast<Memory>(i);
      if (const int64_t used = bytes_used(program_, memory); used > 0)
        memories.push_back(cat(memory, ": ", format_bytes(used), " of ", format_bytes(chip.capacity(memory))));
    }
    list("Tensors:", tensors);
    list("Constants:", values);
    list("Memory:", memories);
    if (program_.workspace_bytes > 0) list("Workspace:", {cat(program_.workspace_bytes, " bytes for each block")});
    list("Options:", {join(source.options, " ")});
    code.comment("");
    code.comment("This text has not been through the vendor's compiler, and has not run on a chip.");
    if (any(&Function::has_scratch))
      code.comment("Each `scratch` is an estimate: compare it with its routine's Get...MinTmpSize on the host.");
    code.separate();
  }

  const Program& program_;
  std::string entry_;
  std::vector<std::string> parameters_;
  std::unique_ptr<Constants> named_;
  std::map<CoreKind, Function> functions_;
};

}  // namespace

Source print(const Program& program, std::string_view name, const std::vector<Constant>& constants, Form form) {
  Program named = program;
  name_buffers(named);
  return FilePrinter(named, name).run(constants, form);
}

}  // namespace ascsim::emit
