#include "operator/inference.h"

#include <algorithm>

#include "operator/call_error.h"
#include "operator/host_call.h"
#include "operator/host_node.h"
#include "operator/plan.h"

namespace ascsim::op {
namespace {

template <class... Parts>
[[noreturn]] void refuse_inference(const Operator& op, size_t index, const char* what, const Parts&... reason) {
  throw CallError(CallError::Kind::WrongValue, "the ", what, " of `", op.parameters[index].name, "` of ", op.type,
                  " cannot be inferred: ", reason..., "\nhint: pass the output as out=");
}

/// A single call never runs `InferDataType` on a card, so many operators have a wrong one. The signatures outrank it.
ge::DataType choose_type(const Operator& op, size_t index, ge::DataType inferred,
                         const std::vector<Signature>& signatures) {
  const ops::OpParamDef& parameter = op.parameters[index];
  std::vector<ge::DataType> possible;
  if (parameter.combines_types) possible = parameter.types;
  for (const Signature& signature : signatures) {
    const ge::DataType type = signature.types[index].type;
    if (std::ranges::count(possible, type) == 0) possible.push_back(type);
  }
  if (std::ranges::count(possible, inferred) > 0) return inferred;
  if (possible.size() == 1) return possible[0];
  std::vector<const char*> names(possible.size());
  std::ranges::transform(possible, names.begin(), [](ge::DataType type) { return info(type).name; });
  refuse_inference(op, index, "dtype", "it may be ", join(names, ", ", " or "), ", and ",
                   inferred == ge::DT_UNDEFINED ? "no InferDataType function says which"
                                                : cat("the InferDataType function says ", info(inferred).name));
}

std::optional<size_t> shape_source(const Operator& op, const ops::OpParamDef& output) {
  const bool follows = output.followed == ops::FollowType::ALL || output.followed == ops::FollowType::SHAPE;
  return follows ? op.find_input(output.follows) : std::nullopt;
}

std::vector<int64_t> checked_shape(const Operator& op, size_t index, const gert::Shape& shape) {
  if (op.functions.infer_shape == nullptr) refuse_inference(op, index, "shape", "there is no InferShape function");
  std::vector<int64_t> sizes(std::min(shape.GetDimNum(), gert::Shape::kMaxDimNum));
  for (size_t axis = 0; axis < sizes.size(); ++axis) sizes[axis] = shape[axis];
  if (shape.GetShapeSize() < 0 || std::ranges::any_of(sizes, [](int64_t size) { return size < 0; })) {
    refuse_inference(op, index, "shape", "the InferShape function gives [", join(sizes), ']');
  }
  return sizes;
}

}  // namespace

void infer_outputs(const Operator& op, Call& call) {
  std::vector<Signature> signatures = check_call(op, call);
  HostNode host(op, call, HostNode::Reader::Inference);
  const auto run = [&](const char* role, auto function, auto context) {
    if (function == nullptr) return;
    call_host(op.type, role, [&] { return function(&context); }, op.inputs(), [&] { return describe(op, call); });
  };
  for (gert::Tensor& output : host.node.outputs.tensors) output.MutableOriginShape().SetScalar();
  run("InferDataType function", op.functions.infer_type, gert::InferDataTypeContext(host.node));
  run("InferShape function", op.functions.infer_shape, gert::InferShapeContext(host.node));

  for (size_t index = op.input_count(); index < op.parameters.size(); ++index) {
    std::vector<Argument>& tensors = call.arguments[index];
    const std::optional<size_t> source = shape_source(op, op.parameters[index]);
    for (size_t item = 0; item < tensors.size(); ++item) {
      if (tensors[item].type != ge::DT_UNDEFINED) continue;
      const gert::Tensor& inferred = *host.node.outputs.at(index - op.input_count(), item);
      const bool has_source = source && item < call.arguments[*source].size();
      tensors[item].shape =
          has_source ? call.arguments[*source][item].shape : checked_shape(op, index, inferred.GetOriginShape());
      tensors[item].type = item > 0 ? tensors[0].type : choose_type(op, index, inferred.GetDataType(), signatures);
      if (signatures.size() > 1) signatures = matching_signatures(op, call);
    }
  }
}

}  // namespace ascsim::op
