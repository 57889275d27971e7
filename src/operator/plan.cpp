#include "operator/plan.h"

#include <algorithm>
#include <cstring>

#include "ascsim/op/tiling_key.h"
#include "base/integer.h"
#include "operator/call_error.h"
#include "operator/host_call.h"
#include "operator/host_node.h"

namespace ascsim::op {
namespace {

/// A card takes the capacity from the compiled kernel, which is not built until the key is known.
constexpr size_t kLeastTilingCapacity = 64 << 10;

void check_argument(const Operator& op, size_t index, const std::vector<Argument>& tensors) {
  const ops::OpParamDef& parameter = op.parameters[index];
  const auto refuse = [&](CallError::Kind kind, const auto&... problem) {
    throw CallError(kind, '`', parameter.name, "` of ", op.type, ' ', problem...);
  };
  if (tensors.empty() && parameter.presence == ops::REQUIRED) refuse(CallError::Kind::Missing, "is required");
  if (tensors.size() > 1 && parameter.presence != ops::DYNAMIC) refuse(CallError::Kind::WrongType, "cannot be a list");
  for (const Argument& tensor : tensors) {
    if (tensor.shape.size() > gert::Shape::kMaxDimNum) {
      refuse(CallError::Kind::WrongValue, "has ", tensor.shape.size(), " axes, but at most ", gert::Shape::kMaxDimNum,
             " are allowed");
    }
    if (tensor.strides.empty() || parameter.may_be_strided) continue;
    if (info(tensor.type).bits % 8 != 0) {
      refuse(CallError::Kind::WrongValue, "is not contiguous, and ascsim cannot move single elements of ",
             info(tensor.type).name, "\nhint: pass a contiguous tensor");
    }
    // One `AutoContiguous` covers all the inputs.
    const bool is_input = index < op.input_count() || op.updated_input(index);
    if (parameter.is_made_contiguous ||
        (is_input && std::ranges::any_of(op.inputs(), &ops::OpParamDef::is_made_contiguous))) {
      continue;
    }
    refuse(CallError::Kind::WrongValue,
           "is not contiguous\nhint: pass a contiguous tensor, or declare it with AutoContiguous()");
  }
}

bool has_only_empty_outputs(const Operator& op, const Call& call) {
  bool has_output = false;
  for (const std::vector<Argument>& tensors : std::span(call.arguments).subspan(op.input_count())) {
    for (const Argument& tensor : tensors) {
      if (tensor.elements() > 0) return false;
      has_output = true;
    }
  }
  return has_output;
}

size_t tiling_capacity(const Operator& op) {
  size_t capacity = std::max(kLeastTilingCapacity, op.functions.tiling_capacity);
  if (op.default_tiling_struct) capacity = std::max(capacity, op.default_tiling_struct->bytes);
  for (const auto& [key, layout] : op.tiling_struct_by_key) capacity = std::max(capacity, layout.bytes);
  return capacity;
}

struct BoundStruct {
  const void* object;
  size_t bytes;
  void* buffer;
};
thread_local std::vector<BoundStruct> bound_structs;

void run_tiling(const Operator& op, const Call& call, CompileInfo compile_info, Plan& plan) {
  const Functions& functions = op.functions;
  if (functions.tiling == nullptr) {
    throw CallError(CallError::Kind::Project, op.type,
                    " has no tiling function\nhint: attach one with AICore().SetTiling or IMPL_OP_OPTILING");
  }
  HostNode host(op, call, HostNode::Reader::Tiling);
  fe::PlatFormInfos platform = op.platform;
  const auto run = [&](const char* role, FunctionRef<ge::graphStatus()> function) {
    call_host(op.type, role, function, op.inputs(), [&] { return describe(op, call); });
  };

  std::unique_ptr<void, void (*)(void*)> parsed(nullptr, functions.destroy_compile_info);
  if (compile_info == CompileInfo::Parsed && functions.parse != nullptr) {
    parsed.reset(functions.make_compile_info());
    gert::TilingParseContext context(host.node, platform, parsed.get());
    run("TilingParse function", [&] { return functions.parse(&context); });
  }

  const size_t capacity = tiling_capacity(op);
  const std::unique_ptr<void, void (*)(void*)> room(std::calloc(1, capacity), std::free);
  if (room == nullptr) throw std::bad_alloc();
  gert::TilingContext context(host.node, platform, parsed.get(), {room.get(), capacity});
  run("tiling function", [&] {
    bound_structs.clear();
    const ge::graphStatus status = functions.tiling(&context);
    while (!bound_structs.empty()) unbind_tiling_struct(bound_structs.back().object, bound_structs.back().bytes);
    return context.GetTilingKey() == kInvalidKey ? ge::GRAPH_FAILED : status;
  });

  const size_t size = context.GetRawTilingData()->GetDataSize();
  if (size > capacity) {
    throw CallError(CallError::Kind::Tiling, "the tiling function of ", op.type, " sets a size of ", size,
                    " bytes, but the data has room for ", capacity);
  }
  plan.data.assign(static_cast<std::byte*>(room.get()), static_cast<std::byte*>(room.get()) + size);
  plan.key = context.GetTilingKey();
  plan.blocks = context.GetBlockDim();
  plan.initialises_outputs = context.NeedAtomic();
  const size_t workspaces = context.GetWorkspaceNum();
  for (const size_t bytes : std::span(context.GetWorkspaceSizes(workspaces), workspaces)) plan.workspace_bytes += bytes;
}

}  // namespace

void bind_tiling_struct(const void* object, size_t bytes, void* buffer) {
  bound_structs.push_back({object, bytes, buffer});
}

void unbind_tiling_struct(const void* object, size_t bytes) {
  // A struct's first member has its address, but not its size.
  std::erase_if(bound_structs, [&](const BoundStruct& bound) {
    const bool is_it = bound.object == object && bound.bytes == bytes;
    if (is_it) std::memcpy(bound.buffer, object, bytes);
    return is_it;
  });
}

std::vector<Signature> check_call(const Operator& op, Call& call) {
  op.require_chip();
  for (size_t index = 0; index < op.parameters.size(); ++index) check_argument(op, index, call.arguments[index]);
  std::vector<Signature> signatures = matching_signatures(op, call);
  for (size_t index = 0; index < op.input_count(); ++index) {
    for (Argument& tensor : call.arguments[index]) {
      if (tensor.numbers != nullptr) tensor.convert_to(signatures[0].types[index].type);
    }
  }
  return signatures;
}

Plan plan_call(const Operator& op, Call& call, CompileInfo compile_info) {
  Plan plan{.signature = std::move(check_call(op, call)[0])};
  for (size_t index = 0; index < op.parameters.size(); ++index) {
    for (Argument& tensor : call.arguments[index]) tensor.format = plan.signature.types[index].format;
  }
  plan.is_empty = !op.launches_when_empty && has_only_empty_outputs(op, call);
  if (!plan.is_empty) run_tiling(op, call, compile_info, plan);
  return plan;
}

std::string variant_name(const Signature& signature, uint64_t key) {
  std::string name = std::to_string(key);
  for (const auto& [type, format] : signature.types) name += ',' + std::to_string(type) + ':' + std::to_string(format);
  return name;
}

}  // namespace ascsim::op
