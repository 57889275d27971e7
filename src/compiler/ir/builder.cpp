#include "compiler/ir/builder.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::ir {

Builder::Builder(std::string name, SourceLocation where, const Chip& chip, std::vector<Parameter> parameters,
                 int64_t blocks)
    : kernel_{std::move(name), where, &chip, std::move(parameters), {"block_num", Dtype::I32, false, blocks}},
      where_(where) {
  open_.emplace_back();
  open_region();
}

Kernel Builder::finish() {
  kernel_.body = std::move(close_op().regions[0]);
  return std::move(kernel_);
}

void Builder::name(Value value, std::string name) {
  if (kernel_[value].name.empty()) kernel_[value].name = std::move(name);
}

const Type& Builder::type(Value value) const {
  if (!scope_is_open_[origins_.at(value.id).scope]) {
    refuse(Mistake::Unsupported,
           cat("this uses a value from line ", kernel_[value].where.line, ", whose loop or branch has ended"),
           "give a variable its first value before the loop or branch, and assign to it inside");
  }
  return kernel_[value].type;
}

void Builder::refuse(Mistake mistake, std::string message, std::string hint) const {
  throw CompileError(mistake, where_, std::move(message), std::move(hint));
}

void Builder::warn(std::string message, std::string hint) {
  // A line is built again when its loop is unrolled or rebuilt.
  const auto is_here = [&](const Diagnostic& known) {
    return known.where.line == where_.line && known.message == message;
  };
  if (std::ranges::any_of(warnings_, is_here)) return;
  warnings_.push_back(
      {where_, Code("suspect-call").name(), std::move(message), std::move(hint), {}, Severity::Warning});
}

void Builder::refuse_unless_rebuilt(const CompileError& error) {
  const auto loop =
      std::find_if(open_.rbegin(), open_.rend(), [](const auto& open) { return open.op.template is<Loop>(); });
  if (loop != open_.rend()) {
    if (!loop->deferred_error) loop->deferred_error = error;
    return;
  }
  throw CompileError(error);
}

void Builder::require_valid(const Shape& shape) const {
  constexpr int64_t kMaxElements = int64_t{1} << 40;
  if (shape.empty() || shape.size() > kMaxRank) {
    refuse(Mistake::Shape, cat("a tile's shape needs 1 to ", kMaxRank, " dimensions, not ", shape.size()));
  }
  int64_t size = 1;
  for (const int64_t extent : shape) {
    if (extent <= 0) refuse(Mistake::Shape, cat("every dimension of a shape must be positive: ", to_string(shape)));
    if (extent > kMaxElements / size) refuse(Mistake::Shape, cat("the shape ", to_string(shape), " fits in no memory"));
    size *= extent;
  }
}

void Builder::require_dtype(std::string_view operation, Dtype dtype, DtypeSet allowed) const {
  if (allowed.contains(dtype)) return;
  std::string hint =
      "a comparison's result can only be combined with `&`, `|`, `^` and `~`, or be the first argument of "
      "asc2.where";
  if (kLanguageDtypes.contains(dtype)) {
    hint = hint_to_convert(dtype, allowed.contains(Dtype::F32) ? Dtype::F32 : Dtype::I32);
  } else if (kFp4.contains(dtype)) {
    hint = "convert it with .to(asc2.bfloat16), or take its bytes with .view(asc2.int8)";
  } else if (is_narrow_float(dtype)) {
    hint = "convert it first, with .to(asc2.float32)";
  } else if (dtype != Dtype::I1) {
    hint = cat("asc2 can only move ", dtype, ": convert the tensor before the launch");
  }
  refuse(Mistake::Dtype, cat(operation, " does not take dtype ", dtype, "; it takes ", allowed), hint);
}

void Builder::require_dtype_argument(std::string_view operation, Dtype dtype, DtypeSet allowed) const {
  if (allowed.contains(dtype)) return;
  refuse(Mistake::Dtype, cat(operation, " does not take dtype ", dtype, "; it takes ", allowed),
         "pass one of those as the dtype");
}

void Builder::require_extensions(Mistake mistake, std::string message, std::string_view other_way) const {
  if (!kernel_.has_extensions)
    refuse(mistake, std::move(message), cat(kUseExtensions, other_way.empty() ? "" : ", or ", other_way));
}

void Builder::grow() {
  if (++size_ <= kMaxSize) return;
  refuse(Mistake::Unsupported, cat("the kernel has more than ", kMaxSize, " operations"),
         "use asc2.range, which is not unrolled, in place of asc2.static_range");
}

Value Builder::define(Type type) {
  grow();
  origins_.push_back({open_.back().scope});
  return kernel_.add({std::move(type), where_});
}

Values Builder::append(Action action, Values operands, const std::vector<Type>& results) {
  for (const Value operand : operands) type(operand);
  if (results.empty()) grow();
  Op op{std::move(action), std::move(operands), {}, where_, {}, split_axis_};
  for (const Type& result : results) op.results.push_back(define(result));
  return open_.back().op.regions.back().ops.emplace_back(std::move(op)).results;
}

Value Builder::append_one(Action action, Values operands, Type result) {
  return append(std::move(action), std::move(operands), {std::move(result)})[0];
}

void Builder::open_region() {
  grow();
  open_.back().op.regions.emplace_back();
  open_.back().scope = static_cast<int>(scope_is_open_.size());
  scope_is_open_.push_back(true);
}

Op Builder::close_op() {
  scope_is_open_[open_.back().scope] = false;
  Op op = std::move(open_.back().op);
  open_.pop_back();
  return op;
}

bool Builder::is_tile(const Operand& operand) const {
  const auto* value = std::get_if<Value>(&operand);
  return value != nullptr && type(*value).is_tile();
}

}  // namespace ascsim::ir
