#include "compiler/device/passes.h"
#include "isa/reflect.h"

namespace ascsim::device {
namespace {

class WorkspaceAddresser {
 public:
  explicit WorkspaceAddresser(Program& program)
      : program_(program), parameter_(static_cast<int32_t>(program.parameters.size())) {}

  void run() {
    program_.parameters.push_back({"workspace", Dtype::I8, true});
    std::vector<Statement> head;
    Field block = program_.add({Dtype::I32, Register::Source::BlockIndex, 0, "block_index"});
    if (program_.mix.vectors > 1) {
      const Field cores = program_.add({Dtype::I32, Register::Source::SubBlockCount, 0, "sub_block_count"});
      block = compute(head, ir::ScalarOp::Div, block, cores, program_.where);
    }
    start_ = compute(head, ir::ScalarOp::Mul, block, program_.workspace_bytes, program_.where);
    program_.registers[register_index(start_)].name = "workspace_start";
    address(program_.body, std::move(head));
    // What is left of them keeps the numbers of the others.
    for (Buffer& buffer : program_.buffers) {
      if (buffer.memory == Memory::GM) buffer = {};
    }
  }

 private:
  Field compute(std::vector<Statement>& out, ir::ScalarOp op, Field a, Field b, SourceLocation where) {
    if (op == ir::ScalarOp::Add && b == 0) return a;
    const Field result = program_.add({.dtype = Dtype::I64, .role = "offset"});
    out.push_back({Compute{op, Dtype::I64, result, a, b}, where});
    return result;
  }

  void address(isa::Address& place, std::vector<Statement>& out, SourceLocation where) {
    const std::optional<int> id = buffer_of(place);
    if (!id || place.memory != Memory::GM) return;
    const auto add = [&](Field a, Field b) { return compute(out, ir::ScalarOp::Add, a, b, where); };
    const Buffer& buffer = program_.buffers[*id];
    Field offset = add(add(start_, buffer.start), place.offset);
    if (buffer.slots > 1) offset = add(offset, compute(out, ir::ScalarOp::Mul, buffer.slot, buffer.bytes, where));
    place = {.offset = offset, .buffer = parameter_};
  }

  void address(Block& block, std::vector<Statement> out = {}) {
    std::erase_if(block.buffers, [&](int id) { return program_.buffers[id].memory == Memory::GM; });
    for (Statement& statement : block.statements) {
      for (Block* inner : blocks_of(statement)) address(*inner);
      if (auto* issue = statement.as<Issue>())
        isa::for_each_address(issue->instruction, [&](isa::Address& place) { address(place, out, statement.where); });
      out.push_back(std::move(statement));
    }
    block.statements = std::move(out);
  }

  Program& program_;
  int32_t parameter_;
  Field start_ = 0;
};

}  // namespace

void address_workspace(Program& program) {
  if (program.workspace_bytes > 0) WorkspaceAddresser(program).run();
}

}  // namespace ascsim::device
