#include <sstream>

#include "base/overloaded.h"
#include "base/text.h"
#include "compiler/ir/ir.h"

namespace ascsim::ir {
namespace {

class Printer {
 public:
  explicit Printer(const Kernel& kernel) : kernel_(kernel) {}

  std::string text() {
    std::vector<std::string> parameters;
    parameters.reserve(kernel_.parameters.size());
    for (const Parameter& parameter : kernel_.parameters) {
      parameters.push_back(cat(parameter.name, ": ", parameter.dtype, parameter.is_pointer ? "*" : "",
                               parameter.is_specialised ? cat(" = ", parameter.value) : ""));
    }
    out_ << "kernel " << kernel_.name << '(' << join(parameters) << ") {\n";
    print(kernel_.body, "  ");
    out_ << "}\n";
    return out_.str();
  }

 private:
  std::string name(Value value) const {
    return cat('%', kernel_[value].name, kernel_[value].name.empty() ? "" : ".", value.id);
  }

  std::string names(const Values& values) const {
    std::vector<std::string> parts;
    for (const Value value : values) parts.push_back(name(value));
    return join(parts);
  }

  std::string spell(const Window& window) const {
    return cat(' ', kernel_.parameters[window.parameter].name, '[', names(window.offsets), ']',
               window.real_shape.empty() ? "" : cat(" real_shape[", names(window.real_shape), ']'));
  }

  static std::string spell(const Axes& axes) { return axes.empty() ? "" : cat(" transpose[", join(axes), ']'); }
  static std::string spell(const Span& span) { return ' ' + to_string(Shape{span.outer, span.length, span.inner}); }
  static const char* flag(bool set, const char* text) { return set ? text : ""; }
  static std::string word(auto member) { return cat(' ', info(member).name); }

  std::string conversion(const Op& op, Dtype to) const {
    return kernel_[op.operands[0]].type.dtype == to ? "" : cat(" cast_to_", to);
  }

  std::string details(const Op& op) const {
    return op.action.visit(Overloaded{
        [&](const Constant& a) { return cat(' ', to_double(kernel_[op.results[0]].type.dtype, a.bits)); },
        [&](const Argument& a) { return ' ' + kernel_.parameters[a.parameter].name; },
        [&](const Arithmetic& a) { return cat(' ', info(a.op).name, flag(a.must_be_exact, " exact")); },
        [&](const LoadScalar& a) { return spell(a.window); },
        [&](const StoreScalar& a) { return spell(a.window); },
        [&](const Load& a) { return spell(a.window) + spell(a.transpose); },
        [&](const Store& a) {
          return cat(spell(a.window), spell(a.transpose),
                     a.atomic != isa::Atomic::None ? cat(" atomic_", info(a.atomic).name) : "", flag(a.relu, " relu"),
                     conversion(op, kernel_.parameters[a.window.parameter].dtype));
        },
        [&](const Copy& a) {
          return cat(" at[", names(a.offsets), ']', flag(a.transpose, " transpose"), flag(a.relu, " relu"),
                     a.distribution.core ? cat(" on_core_", *a.distribution.core) : "",
                     a.distribution.axis ? cat(" halves_of_axis_", *a.distribution.axis) : "",
                     conversion(op, kernel_[op.results[0]].type.dtype));
        },
        [&](const Gather& a) { return spell(a.window); },
        [&](const Scatter& a) { return spell(a.window); },
        [&](const Elementwise& a) {
          return cat(' ', info(a.op).name, flag(a.mask.has_value(), " masked"),
                     a.repeated ? cat(" repeating operand ", a.repeated->operand, spell(a.repeated->span)) : "");
        },
        [&](const Cast& a) { return word(a.rounding); },
        [&](const Compare& a) { return word(a.op); },
        [&](const Reduce& a) { return word(a.op) + spell(a.span); },
        [&](const ReduceAll& a) { return word(a.op); },
        [&](const Broadcast& a) { return spell(a.span); },
        [&](const CumSum& a) { return cat(flag(a.last_axis, " last_axis"), flag(a.sklansky, " sklansky")); },
        [&](const Sort& a) { return cat(flag(a.descending, " descending")); },
        [&](const Transpose& a) { return cat(" [", join(a.axes), ']'); },
        [&](const MatmulAcc& a) { return cat(flag(a.hf32, " hf32")); },
        [&](const Loop& a) {
          return cat(a.range ? cat(' ', name(a.range->index), " in range(",
                                   names({a.range->start, a.range->stop, a.range->step}), ')')
                             : " while",
                     " unroll ", a.unroll_factor, flag(a.gm_barrier, " gm_barrier"));
        },
        [&](const If& a) { return ' ' + name(a.condition); },
        [&](const Probe& a) { return ' ' + names(a.shown); },
        [](const auto&) { return std::string(); },
    });
  }

  void print(const Op& op, const std::string& indent) {
    out_ << indent << names(op.results) << flag(!op.results.empty(), " = ")
         << op.action.visit([](const auto& action) { return action.kName; }) << details(op)
         << flag(!op.operands.empty(), " ") << names(op.operands);
    for (const Value result : op.results) {
      out_ << " : " << to_string(kernel_[result].type);
      if (kernel_[result].buffer >= 0) out_ << " #" << kernel_[result].buffer;
    }
    for (const Region& region : op.regions) {
      out_ << (region.arguments.empty() ? "" : cat(" as ", names(region.arguments))) << " {\n";
      print(region, indent + "  ");
      out_ << indent << '}';
    }
    out_ << '\n';
  }

  void print(const Region& region, const std::string& indent) {
    for (const Op& op : region.ops) print(op, indent);
    if (!region.yields.empty()) out_ << indent << "yield " << names(region.yields) << '\n';
  }

  const Kernel& kernel_;
  std::ostringstream out_;
};

}  // namespace

std::string to_string(const Shape& shape) { return cat('[', join(shape), ']'); }

std::string to_string(const Type& type) {
  if (!type.is_tile()) return cat(type.dtype);
  return cat(type.dtype, to_string(type.shape), " in ", type.location ? info(*type.location).name : "Auto");
}

std::string to_string(const Kernel& kernel) { return Printer(kernel).text(); }

}  // namespace ascsim::ir
