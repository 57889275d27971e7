// The two halves of an aclnn call: one prepares an executor, and the other launches it.

#include <cstring>
#include <mutex>

#include "ascendc/entry.h"
#include "base/process_wide.h"
#include "device/device.h"
#include "device/program_launch.h"
#include "operator/aclnn/handles.h"
#include "operator/aclnn/package.h"
#include "operator/call_error.h"

namespace ascsim::op {
namespace {

struct Executor {
  const Operator* op;
  Call call;
  std::vector<std::vector<const void*>> handles;  ///< Of each of the call's tensors.
  Plan plan;
  const KernelVariant* kernel = nullptr;
  bool is_repeatable = false;
};

/// As with other handles, no number is used twice.
struct LiveExecutors {
  ForkSafeMutex mutex;
  std::map<int64_t, Executor> by_id;
  int64_t last_id = 0;
};

void with_executor(const aclOpExecutor* handle, FunctionRef<void(Executor&)> use) {
  if (handle == nullptr) throw CallError(CallError::Kind::Missing, "the executor is a null pointer");
  auto& live = process_wide<LiveExecutors>();
  const std::scoped_lock lock(live.mutex);
  const auto found = live.by_id.find(id_of(handle));
  if (found == live.by_id.end()) {
    throw CallError(CallError::Kind::WrongValue,
                    "the executor has been launched or destroyed\nhint: call the GetWorkspaceSize function before each "
                    "launch, or aclSetAclOpExecutorRepeatable once");
  }
  use(found->second);
}

void destroy_executor(const aclOpExecutor* handle) {
  with_executor(handle, [&](Executor& /*live*/) { process_wide<LiveExecutors>().by_id.erase(id_of(handle)); });
}

/// On a card, such a tensor makes the kernel read or write other memory.
void require_device_memory(const Argument& tensor, const std::string& name) {
  if (tensor.elements() == 0 || tensor.is_in_host_memory) return;
  if (tensor.data == nullptr) throw CallError(CallError::Kind::Missing, name, " has a null address");
  const std::optional<GlobalBuffer> allocation = Device::instance().allocation_at(tensor.data);
  if (!allocation) {
    throw CallError(CallError::Kind::WrongValue, name, " is not in device memory\nhint: allocate it with aclrtMalloc");
  }
  const std::span<std::byte> extent = tensor.extent();
  const int64_t start = extent.data() - allocation->data;
  if (start >= 0 && start + std::ssize(extent) <= allocation->bytes + allocation->padding) return;
  throw CallError(CallError::Kind::WrongValue, name, " is ", describe(tensor),
                  ", which reaches outside its allocation of ", allocation->bytes, " bytes");
}

/// The scalars of a list become one tensor.
Argument joined_scalars(const Handle& list, const std::string& name) {
  std::vector<Argument> scalars;
  bool has_real = false;
  for (const void* item : list.items) {
    scalars.push_back(find_handle(item, "an item of " + name).argument);
    has_real |= is_float(engine_dtype(scalars.back().type).value_or(Dtype::I1));
  }
  const ge::DataType type = has_real ? ge::DT_DOUBLE : ge::DT_INT64;
  std::vector<int64_t> words(scalars.size());
  for (size_t index = 0; index < scalars.size(); ++index) {
    if (scalars[index].numbers == nullptr || !scalars[index].convert_to(type)) {
      throw CallError(CallError::Kind::WrongType, name, " must hold real numbers or integers");
    }
    std::memcpy(&words[index], scalars[index].data, sizeof(int64_t));
  }
  return Argument::from_numbers(type, {std::ssize(words)}, words.data());
}

void add_argument(Executor& executor, const ops::OpParamDef& parameter, const void* given) {
  std::vector<Argument>& tensors = executor.call.arguments.emplace_back();
  std::vector<const void*>& handles = executor.handles.emplace_back();
  if (given == nullptr && parameter.presence != ops::DYNAMIC) return;
  const std::string name = '`' + parameter.name + '`';
  const Handle handle = find_handle(given, name);
  if ((handle.kind == Handle::Kind::TensorList) != (parameter.presence == ops::DYNAMIC)) {
    throw CallError(CallError::Kind::WrongType, name, parameter.presence == ops::DYNAMIC ? " must" : " cannot",
                    " be an aclTensorList");
  }
  handles = handle.kind == Handle::Kind::TensorList ? handle.items : std::vector{given};
  for (const void* each : handles) {
    const Handle item = each == given ? handle : find_handle(each, "an item of " + name);
    Argument& tensor =
        tensors.emplace_back(item.kind == Handle::Kind::ScalarList ? joined_scalars(item, name) : item.argument);
    if (item.kind == Handle::Kind::Tensor) tensor.data = item.address();
    // The host reads these while it prepares. The other tensors may get their addresses later.
    if (parameter.is_read_by_host) require_device_memory(tensor, name);
  }
}

template <class Element>
std::vector<Element> list_attribute(const void* given, ge::DataType type, const std::string& name) {
  const Handle array = find_handle(given, name);
  if (array.kind != Handle::Kind::Array || array.argument.type != type) {
    throw CallError(CallError::Kind::WrongType, name, " must be an array of ", info(type).name);
  }
  const auto* first = reinterpret_cast<const Element*>(array.argument.data);
  return {first, first + array.argument.elements()};
}

AttributeValue attribute_value(const ops::OpAttrDef& attribute, const void* given) {
  const std::string name = '`' + attribute.name + '`';
  if (given == nullptr && attribute.is_required && attribute.version == 0) {
    throw CallError(CallError::Kind::Missing, name, " is a null pointer");
  }
  if (given == nullptr) return attribute.declared->value;
  return std::visit(
      [&]<class Value>(const Value& /*declared*/) -> AttributeValue {
        if constexpr (std::is_same_v<Value, float>) {
          return static_cast<float>(*static_cast<const double*>(given));
        } else if constexpr (std::is_arithmetic_v<Value>) {
          return *static_cast<const Value*>(given);
        } else if constexpr (std::is_same_v<Value, std::string>) {
          return std::string(static_cast<const char*>(given));
        } else if constexpr (std::is_same_v<Value, std::vector<int64_t>>) {
          return list_attribute<int64_t>(given, ge::DT_INT64, name);
        } else if constexpr (std::is_same_v<Value, std::vector<float>>) {
          return list_attribute<float>(given, ge::DT_FLOAT, name);
        } else if constexpr (std::is_same_v<Value, std::vector<uint8_t>>) {
          return list_attribute<uint8_t>(given, ge::DT_BOOL, name);
        } else {
          throw CallError(CallError::Kind::WrongType, name, " is a list of lists, which aclnn cannot pass");
        }
      },
      attribute.declared->value);
}

void check_launch(const Executor& executor, const void* workspace, uint64_t workspace_bytes) {
  const Operator& op = *executor.op;
  for (size_t index = 0; index < op.parameters.size(); ++index) {
    for (const Argument& tensor : executor.call.arguments[index]) {
      require_device_memory(tensor, '`' + op.parameters[index].name + '`');
    }
  }
  const uint64_t needed = executor.plan.workspace_bytes;
  if (needed > 0 && workspace == nullptr) throw CallError(CallError::Kind::Missing, "the workspace is a null pointer");
  if (workspace_bytes >= needed) return;
  throw CallError(CallError::Kind::WrongValue, "the workspace has ", workspace_bytes, " bytes, but ", needed,
                  " are needed");
}

void run_executor(Executor& executor, void* workspace, aclrtStream stream) {
  const Operator& op = *executor.op;
  const KernelVariant& variant = *executor.kernel;
  const ascendc::KernelDescriptor& kernel = *variant.kernel.descriptor;
  const bool uses_cube = cores_of(kernel, {.tiling_key = executor.plan.key, .default_cores = variant.cores}).cubes > 0;
  launch_from_program(stream, kernel.signature->where, uses_cube, [&](StreamId id) {
    return launch_call(op, executor.call, executor.plan, variant,
                       executor.plan.workspace_bytes > 0 ? workspace : nullptr,
                       {.where = kernel.signature->where, .stream = id});
  });
  for (size_t index = op.input_count(); index < op.parameters.size(); ++index) {
    if (!op.parameters[index].is_shaped_by_kernel || executor.handles[index].empty()) continue;
    change_handle(executor.handles[index][0], [&](Handle& tensor) {
      tensor.argument.shape = tensor.storage_shape = executor.call.arguments[index][0].shape;
      tensor.argument.strides.clear();
      tensor.strides = contiguous_strides(tensor.storage_shape);
    });
  }
}

aclnnStatus move_tensor(const char* name, const aclOpExecutor* executor, FunctionRef<const void*()> find,
                        void* storage) {
  return aclnn_call(name, [&] {
    const void* handle = find();
    Handle moved = find_handle(handle, "the tensor");
    moved.storage = storage;
    bool is_found = false;
    with_executor(executor, [&](Executor& live) {
      for (size_t index = 0; index < live.handles.size(); ++index) {
        for (size_t item = 0; item < live.handles[index].size(); ++item) {
          if (live.handles[index][item] != handle) continue;
          live.call.arguments[index][item].data = moved.address();
          is_found = true;
        }
      }
    });
    if (!is_found) throw CallError(CallError::Kind::WrongValue, "the executor was not prepared with that tensor");
    change_handle(handle, [&](Handle& tensor) { tensor.storage = storage; });
  });
}

aclnnStatus move_item(const char* name, const aclOpExecutor* executor, const aclTensorList* list, size_t item,
                      void* storage) {
  const auto find = [&] {
    const std::vector<const void*> items = find_handle(list, "the list").items;
    if (item >= items.size()) throw CallError(CallError::Kind::WrongValue, "the list has no item ", item);
    return items[item];
  };
  return move_tensor(name, executor, find, storage);
}

}  // namespace
}  // namespace ascsim::op

using namespace ascsim;
using namespace ascsim::op;

aclnnStatus ascsimPrepareOperator(const AscsimPackage* package, const char* type, const char* function,
                                  const void* const* arguments, uint64_t* workspace_bytes, aclOpExecutor** executor) {
  return aclnn_call(function, [&] {
    if (workspace_bytes == nullptr || executor == nullptr) {
      throw CallError(CallError::Kind::Missing, "the place for the workspace's size or the executor is a null pointer");
    }
    const Operator& op = operator_in(*package, type);
    Executor prepared{&op};
    for (const ops::OpParamDef& parameter : op.parameters) add_argument(prepared, parameter, *arguments++);
    for (const ops::OpAttrDef& each : op.attributes)
      prepared.call.attributes.push_back(attribute_value(each, *arguments++));
    prepared.plan = plan_call(op, prepared.call, CompileInfo::Absent);
    if (!prepared.plan.is_empty) prepared.kernel = &kernel_in(*package, op, prepared.plan);
    *workspace_bytes = prepared.plan.workspace_bytes;

    auto& live = process_wide<LiveExecutors>();
    const std::scoped_lock lock(live.mutex);
    live.by_id.emplace(++live.last_id, std::move(prepared));
    *executor = static_cast<aclOpExecutor*>(handle_of(live.last_id));
  });
}

aclnnStatus ascsimLaunchOperator(const char* function, void* workspace, uint64_t workspace_bytes,
                                 aclOpExecutor* executor, aclrtStream stream) {
  return aclnn_call(function, [&] {
    Executor copy{};
    with_executor(executor, [&](const Executor& live) { copy = live; });
    if (!copy.is_repeatable) destroy_executor(executor);
    if (copy.plan.is_empty) return;
    check_launch(copy, workspace, workspace_bytes);
    run_executor(copy, workspace, stream);
  });
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return aclnn_call(__func__, [&] { with_executor(executor, [](Executor& live) { live.is_repeatable = true; }); });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return aclnn_call(__func__, [&] { destroy_executor(executor); });
}

aclnnStatus aclSetTensorAddr(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor, void* storage) {
  return move_tensor(__func__, executor, [&]() -> const void* { return tensor; }, storage);
}
aclnnStatus aclSetInputTensorAddr(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor, void* storage) {
  return move_tensor(__func__, executor, [&]() -> const void* { return tensor; }, storage);
}
aclnnStatus aclSetOutputTensorAddr(aclOpExecutor* executor, size_t /*index*/, aclTensor* tensor, void* storage) {
  return move_tensor(__func__, executor, [&]() -> const void* { return tensor; }, storage);
}
aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* executor, size_t /*index*/, size_t item, aclTensorList* list,
                                    void* storage) {
  return move_item(__func__, executor, list, item, storage);
}
aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor* executor, size_t /*index*/, size_t item, aclTensorList* list,
                                         void* storage) {
  return move_item(__func__, executor, list, item, storage);
}
aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor* executor, size_t /*index*/, size_t item, aclTensorList* list,
                                          void* storage) {
  return move_item(__func__, executor, list, item, storage);
}
