#include <iomanip>
#include <map>
#include <sstream>

#include "base/overloaded.h"
#include "base/text.h"
#include "compiler/device/program.h"
#include "isa/reflect.h"

namespace ascsim::device {
namespace {

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}

  std::string text() {
    out_ << "program " << program_.name << " for " << program_.chip->name;
    print(program_.body, "");
    out_ << '\n';
    return out_.str();
  }

 private:
  std::string spell(Field field) const {
    if (!is_register(field)) return cat(field);
    const std::string& name = program_.registers[register_index(field)].name;
    return cat('%', name, name.empty() ? "" : ".", register_index(field));
  }

  void print(const Text& text) {
    for (const auto& piece : text) {
      std::visit(Overloaded{[&](const std::string& words) { out_ << ' ' << std::quoted(words); },
                            [&](const Number& number) { out_ << ' ' << spell(number.value); }},
                 piece);
    }
  }

  void print(Issue issue) {
    if (issue.result) out_ << spell(*issue.result) << " = ";
    if (program_.mix.cubes > 0 && program_.mix.vectors > 0) out_ << issue.core << ": ";
    std::map<const Field*, int> buffers;
    isa::for_each_address(issue.instruction, [&](const isa::Address& address) {
      if (const std::optional<int> id = buffer_of(address)) buffers[&address.offset] = *id;
    });
    out_ << isa::to_string(issue.instruction, [&](const Field& field) {
      if (buffers.contains(&field)) return cat('#', buffers[&field], field == 0 ? "" : '+' + spell(field));
      return is_register(field) ? spell(field) : "";
    });
    for (size_t i = 0; i < issue.call.tiles.size(); ++i)
      out_ << (i == 0 ? ", then inline_vf #" : " #") << issue.call.tiles[i].address.buffer;
  }

  void print(const Statement& statement, const std::string& indent) {
    out_ << indent;
    statement.action.visit(Overloaded{
        [&](const Compute& compute) {
          out_ << spell(compute.result) << " = " << info(compute.op).name << ' ' << spell(compute.a);
          if (info(compute.op).arity == 2) out_ << ", " << spell(compute.b);
        },
        [&](const Issue& issue) { print(issue); },
        [&](const Declare& declare) { out_ << "declare #" << declare.buffer; },
        [&](const Print& output) { out_ << "print", print(output.text); },
        [&](const Capture& capture) { out_ << "capture" << (capture.buffer ? cat(" #", *capture.buffer) : ""); },
        [&](const Probe& probe) { out_ << "probe " << probe.number; },
        [&](const Require& require) { out_ << "require " << spell(require.value) << ' ' << require.code.name(); },
        [&](const Loop& loop) {
          out_ << (loop.index ? cat("for ", spell(*loop.index), " in range(", spell(loop.start), ", ", spell(loop.stop),
                                    ", ", spell(loop.step), ')')
                              : cat("while ", spell(loop.stop)));
          print(loop.body, indent);
        },
        [&](const Branch& branch) {
          out_ << "if " << spell(branch.condition);
          print(branch.if_true, indent);
          if (!branch.if_false.statements.empty()) out_ << " else", print(branch.if_false, indent);
        },
    });
    out_ << '\n';
  }

  void print(const Block& block, const std::string& indent) {
    out_ << " {\n";
    for (const Counter& counter : block.counters) {
      out_ << indent << "  counter " << spell(counter.value) << " modulo " << counter.period << '\n';
    }
    for (const int id : block.buffers) {
      const Buffer& buffer = program_.buffers[id];
      out_ << indent << "  buffer #" << id << " `" << buffer.name << "` at " << buffer.memory << '+' << buffer.start
           << ", " << buffer.slots << " x " << format_bytes(buffer.bytes) << '\n';
    }
    for (const Statement& statement : block.statements) print(statement, indent + "  ");
    out_ << indent << '}';
  }

  const Program& program_;
  std::ostringstream out_;
};

}  // namespace

std::string to_string(const Program& program) { return Printer(program).text(); }

}  // namespace ascsim::device
