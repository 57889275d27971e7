#include "compiler/emit/prepare.h"

#include <map>

#include "compiler/device/passes.h"
#include "compiler/emit/naming.h"
#include "isa/reflect.h"

namespace ascsim::emit {
namespace {

using namespace device;
using ir::ScalarOp;

/// Turns offsets in bytes into offsets in elements, by undoing the multiplication that made them where it can.
class Indexer {
 public:
  explicit Indexer(Program& program) : program_(program) {}

  void run(device::Block& block) {
    for (Statement& statement : std::exchange(block.statements, {})) {
      const auto* compute = statement.as<Compute>();
      if (compute != nullptr && compute->dtype == Dtype::I64) sources_.emplace(compute->result, *compute);
      if (auto* issue = statement.as<Issue>()) {
        isa::for_each_address(issue->instruction, [&](isa::Address& address) {
          address.offset = divide(address.offset, byte_width(element_dtype(program_, address)), block, statement.where);
        });
      }
      for (device::Block* inner : blocks_of(statement)) run(*inner);
      block.statements.push_back(std::move(statement));
    }
  }

 private:
  bool has_factor(Field bytes, int64_t width) const {
    if (!is_register(bytes)) return bytes % width == 0;
    const auto found = sources_.find(bytes);
    if (found == sources_.end()) return false;
    const Compute& source = found->second;
    if (source.op == ScalarOp::Add) return has_factor(source.a, width) && has_factor(source.b, width);
    return source.op == ScalarOp::Mul && !is_register(source.b) && source.b % width == 0;
  }

  Field divide(Field bytes, int64_t width, device::Block& block, SourceLocation where) {
    if (!is_register(bytes)) return bytes / width;
    if (width == 1) return bytes;
    const auto compute = [&](ScalarOp op, Field a, Field b) {
      const Field result = program_.add({.dtype = Dtype::I64, .role = "offset"});
      block.statements.push_back({Compute{op, Dtype::I64, result, a, b}, where});
      return result;
    };
    if (!has_factor(bytes, width)) return compute(ScalarOp::Div, bytes, width);
    const Compute source = sources_.at(bytes);
    if (source.op == ScalarOp::Mul)
      return source.b == width ? source.a : compute(source.op, source.a, source.b / width);
    const Field first = divide(source.a, width, block, where);
    return compute(source.op, first, divide(source.b, width, block, where));
  }

  Program& program_;
  std::map<Field, Compute> sources_;
};

}  // namespace

Dtype element_dtype(const Program& program, const isa::Address& address) {
  if (address.memory == Memory::GM) return program.parameters[address.buffer].dtype;
  const Dtype dtype = program.buffers[address.buffer].dtype;
  if (kFp4.contains(dtype)) return Dtype::I8;  // So that sizes and offsets count bytes.
  return address.memory == Memory::BT && is_float(dtype) ? Dtype::F32 : stored(dtype);
}

int64_t bytes_used(const Program& program, Memory memory) {
  int64_t end = 0;
  const auto measure = [&](const device::Block& block) {
    for (const int id : block.buffers) {
      const Buffer& tile = program.buffers[id];
      if (tile.memory == memory) end = std::max(end, tile.start + tile.bytes * tile.slots);
    }
  };
  measure(program.body);
  walk(program.body, [&](const Statement& statement) {
    for (const device::Block* inner : blocks_of(statement)) measure(*inner);
  });
  return end;
}

Program part_of(Program program, CoreKind core) {
  Indexer(program).run(program.body);
  const bool reports = core == CoreKind::Vector || program.mix.vectors == 0;
  keep_only(program, [&](const Statement& statement) {
    if (const auto* issue = statement.as<Issue>()) return issue->core == core;
    if (const auto* require = statement.as<Require>()) return reports && require->is_exported;
    return reports && statement.as<Print>() != nullptr;
  });
  simplify(program);
  name_registers(program);
  return program;
}

}  // namespace ascsim::emit
