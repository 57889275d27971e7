#include <filesystem>

#include "base/diagnostic.h"
#include "base/overloaded.h"
#include "base/source_text.h"
#include "base/text.h"
#include "compiler/emit/function.h"
#include "compiler/emit/naming.h"
#include "compiler/emit/prepare.h"
#include "isa/reflect.h"

namespace ascsim::emit {

using namespace device;

void FunctionPrinter::line(std::string_view text) {
  quote_source_line();
  out_.body.line(text);
}

/// Quotes the user's line, if it is not the one that was quoted last.
void FunctionPrinter::quote_source_line() {
  const SourceLocation where = statement_->where;
  if (where.line == 0 || (where.file == shown_.file && where.line == shown_.line)) return;
  shown_ = where;
  std::string text = source_line(where);
  text.erase(0, text.find_first_not_of(" \t"));
  out_.body.separate();
  out_.body.comment(cat(std::filesystem::path(where.file).filename().string(), ':', where.line, ": ", text));
}

void FunctionPrinter::print(const device::Block& block) {
  const size_t outer = names_.mark(), outer_aliases = newest_aliases_.size();
  for (const Statement& statement : block.statements) {
    statement_ = &statement;
    for (const std::string& declaration : scalars_.declarations_before(statement)) line(declaration);
    declare_tiles(block, statement);
    statement.action.visit([&](const auto& action) {
      if constexpr (requires { this->on(action); }) {
        on(action);
      } else {
        throw InternalError("a statement that only the simulator runs is left in an export");
      }
    });
  }
  for (const Counter& counter : block.counters) {
    if (!counters_.contains(counter.value)) continue;
    const std::string name = number(counter.value);
    out_.body.line(cat(name, " = (", name, " + 1) % ", counter.period, ';'));
  }
  for (; newest_aliases_.size() > outer_aliases; newest_aliases_.pop_back()) aliases_.erase(newest_aliases_.back());
  names_.forget_since(outer);
}

/// The user's own arithmetic is rarely in int64. In that dtype, a constant is named only if it clips or is a stride.
Expression FunctionPrinter::operand_of(const Compute& compute, bool is_second) const {
  using enum ir::ScalarOp;
  const Field field = is_second ? compute.b : compute.a, other = is_second ? compute.a : compute.b;
  if (is_register(field) || counters_.contains(other) || (is_second && info(compute.op).arity == 1))
    return scalars_.get(field, compute.dtype);
  if (compute.dtype != Dtype::I64) return datum(field, compute.dtype);
  const auto axis_of = [&](Field count) {
    const std::string_view role =
        is_register(count) ? std::string_view(program_.registers[register_index(count)].role) : "";
    return role.ends_with("_rows") ? 2 : role.ends_with("_columns") || role.ends_with("_count") ? 1 : 0;
  };
  const int axis = compute.op == Min                         ? axis_of(compute.result)
                   : compute.op == Less || compute.op == Sub ? axis_of(other)
                   : compute.op == Mul                       ? int{gm_offsets_.contains(compute.result)}
                                                             : 0;
  return axis == 0 ? literal(field, Dtype::I64)
                   : converted(constants_.extent(field, axis, statement_->where), Dtype::I64);
}

/// A tile that takes over another's buffer gets a reference with its own name.
void FunctionPrinter::name_operands(isa::Instruction& instruction) {
  operand_names_.clear();
  bool is_written = !statement_->as<Issue>()->result;
  isa::for_each_address(instruction, [&](const isa::Address& address) {
    const bool is_result = std::exchange(is_written, false);
    if (address.memory == Memory::GM) return;
    const std::string& wish = name_at(program_, *statement_, address.buffer, is_result);
    if (wish == program_.buffers[address.buffer].name) return;
    const auto [alias, is_new] = aliases_.try_emplace({address.buffer, wish});
    if (is_new) {
      newest_aliases_.push_back(alias);
      line(cat("auto& ", alias->second = names_.claim(wish), " = ", tiles_.at(address.buffer), ';'));
    }
    operand_names_[&address] = alias->second;
  });
}

void FunctionPrinter::on(const Compute& compute) {
  const Expression value =
      apply(compute.op, compute.dtype, operand_of(compute, false), operand_of(compute, true), arch());
  if (const std::optional<std::string> text = scalars_.assign(*statement_, compute.result, value)) line(*text);
}

void FunctionPrinter::print_inline_call(const InlineCall& call) {
  operand_names_.clear();
  quote_source_line();
  out_.body.open("");
  for (int index = 0; const InlineCall::Tile& tile : call.tiles)
    line(cat("[[maybe_unused]] auto ascsim_tile_", index++, " = ", tensor(tile.address, tile.dtype), ';'));
  out_.body.open("__VEC_SCOPE__");
  out_.body.paste(call.function->code);
  out_.body.close();
  out_.body.close();
}

void FunctionPrinter::on(const Issue& issue) {
  if (issue.call.function != nullptr) return print_inline_call(issue.call);
  isa::Instruction named = issue.instruction;
  name_operands(named);
  std::as_const(named).visit([&](const auto& instruction) {
    if constexpr (requires { this->on(instruction); }) {
      on(instruction);
    } else {
      throw InternalError(cat("the compiler does not issue ", isa::call_of(issue.instruction)));
    }
  });
}

/// Ends a call, which is given up to its format string.
void FunctionPrinter::print_output(const Text& text, std::string_view call) {
  std::string format, arguments;
  const auto add_number = [&](const Number& piece) {
    const Dtype dtype = is_float(piece.dtype)         ? (piece.dtype == Dtype::F64 ? Dtype::F64 : Dtype::F32)
                        : bit_width(piece.dtype) < 32 ? Dtype::I32
                                                      : piece.dtype;
    format += is_float(dtype) ? "%f" : cat(bit_width(dtype) == 64 ? "%l" : "%", is_unsigned(dtype) ? 'u' : 'd');
    arguments += ", " + converted(scalars_.get(piece.value, piece.dtype), dtype).text;
  };
  for (const auto& piece : text)
    std::visit(Overloaded{add_number, [&](const std::string& words) { format += format_literal(words); }}, piece);
  line(cat(call, '"', format, '"', arguments, ");"));
}

void FunctionPrinter::on(const Print& output) { print_output(output.text, "AscendC::printf("); }

void FunctionPrinter::on(const Require& require) {
  const std::string condition = scalar(require.value, Dtype::I1);
  const bool splits_macro = condition.find(',') != std::string::npos;
  print_output(require.message, cat("ascendc_assert(", splits_macro ? cat('(', condition, ')') : condition, ", "));
}

void FunctionPrinter::on(const Loop& loop) {
  const size_t outer = names_.mark();
  quote_source_line();
  if (loop.index) {
    const std::string index = scalars_.claim(*loop.index);
    const Dtype dtype = program_.registers[register_index(*loop.index)].dtype;
    const auto bound = [&](Field field) {
      const Expression value = dtype == Dtype::I32 ? datum(field, Dtype::I64) : scalars_.get(field, Dtype::I64);
      return is_unsigned(value.dtype) ? converted(value, Dtype::I64) : value;
    };
    const auto amount = [&](Field field) {
      const std::string name = is_register(field) ? "" : bound(field).name;
      return name.empty() ? number(field) : name;
    };
    const Expression goes_on =
        apply(ir::ScalarOp::Less, dtype, scalars_.get(*loop.index, dtype), bound(loop.stop), arch());
    out_.body.open(cat("for (", type_of(dtype), ' ', index, " = ", amount(loop.start), "; ", goes_on.text, "; ",
                       loop.step == 1 ? "++" + index : cat(index, " += ", amount(loop.step)), ')'));
  } else {
    out_.body.open(cat("while (", scalar(loop.stop, Dtype::I1), ')'));
  }
  print(loop.body);
  out_.body.close();
  names_.forget_since(outer);
}

void FunctionPrinter::on(const Branch& branch) {
  quote_source_line();
  const Expression condition = converted(scalars_.get(branch.condition, Dtype::I1), Dtype::I1);
  const bool is_inverted = branch.if_true.statements.empty();
  const Expression opposite = apply(ir::ScalarOp::Xor, Dtype::I1, condition, literal(1, Dtype::I1), arch());
  out_.body.open(cat("if (", is_inverted ? opposite.text : condition.text, ')'));
  print(is_inverted ? branch.if_false : branch.if_true);
  if (!is_inverted && !branch.if_false.statements.empty()) {
    out_.body.close("else");
    print(branch.if_false);
  }
  out_.body.close();
}

}  // namespace ascsim::emit
