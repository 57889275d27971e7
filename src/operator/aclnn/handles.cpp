#include "operator/aclnn/handles.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "base/process_wide.h"
#include "base/unicode.h"
#include "device/last_error.h"
#include "device/program_launch.h"
#include "device/stream.h"
#include "operator/call_error.h"

namespace ascsim::op {
namespace {

/// A handle is a number that is never used twice, so one that was destroyed is noticed.
struct LiveHandles {
  ForkSafeMutex mutex;
  std::map<int64_t, Handle> by_id;
  int64_t last_id = 0;
};

aclnnStatus status_for(CallError::Kind kind) {
  switch (kind) {
    case CallError::Kind::Missing:
      return ACLNN_ERR_PARAM_NULLPTR;
    case CallError::Kind::WrongType:
    case CallError::Kind::WrongValue:
      return ACLNN_ERR_PARAM_INVALID;
    case CallError::Kind::Tiling:
      return ACLNN_ERR_INNER_TILING_ERROR;
    case CallError::Kind::Project:
      return ACLNN_ERR_INNER_FIND_KERNEL_ERROR;
  }
  return ACLNN_ERR_INNER;
}

template <class T>
T& non_null(T* pointer, const char* name) {
  if (pointer == nullptr) throw CallError(CallError::Kind::Missing, '`', name, "` is a null pointer");
  return *pointer;
}

template <class T>
std::span<const T> items_of(const T* first, uint64_t count, const char* name) {
  return count == 0 ? std::span<const T>() : std::span(&non_null(first, name), count);
}

/// Null if `make` throws.
template <class Public>
Public* create_handle(const char* name, FunctionRef<Handle()> make) {
  void* created = nullptr;
  aclnn_call(name, [&] {
    Handle handle = make();
    auto& live = process_wide<LiveHandles>();
    const std::scoped_lock lock(live.mutex);
    live.by_id.emplace(++live.last_id, std::move(handle));
    created = handle_of(live.last_id);
  });
  return static_cast<Public*>(created);
}

/// Callers often destroy a list and its items too, so a handle that is not live is no error.
aclnnStatus destroy_handle(const void* handle) {
  auto& live = process_wide<LiveHandles>();
  const std::scoped_lock lock(live.mutex);
  if (const auto node = live.by_id.extract(id_of(handle))) {
    for (const void* item : node.mapped().items) live.by_id.erase(id_of(item));
  }
  return ACLNN_SUCCESS;
}

template <class Public, class Number>
Public* create_array(const char* name, ge::DataType type, const Number* values, uint64_t count) {
  return create_handle<Public>(name, [&] {
    const Number* first = items_of(values, count, "values").data();
    return Handle{Handle::Kind::Array, Argument::from_numbers(type, {static_cast<int64_t>(count)}, first)};
  });
}

template <class Public, class Item>
Public* create_list(const char* name, Handle::Kind kind, const Item* const* items, uint64_t count) {
  return create_handle<Public>(name, [&] {
    const std::span<const Item* const> given = items_of(items, count, "items");
    return Handle{.kind = kind, .items = {given.begin(), given.end()}};
  });
}

ge::DataType checked_type(aclDataType type) {
  const bool is_known =
      type >= 0 && static_cast<int>(type) < ge::DT_MAX && info(static_cast<ge::DataType>(type)).bits > 0;
  if (!is_known) throw CallError(CallError::Kind::WrongType, "the dtype ", static_cast<int>(type), " is not known");
  return static_cast<ge::DataType>(type);
}

void check_shape(const std::vector<int64_t>& shape) {
  int64_t bits = 128;
  for (const int64_t size : shape) {
    if (size >= 0 && !__builtin_mul_overflow(bits, std::max<int64_t>(size, 1), &bits)) continue;
    throw CallError(CallError::Kind::WrongValue, "no tensor can have the shape [", join(shape), ']');
  }
}

/// Keeps the address of every element from overflowing, which could bring it back inside the allocation.
void check_reach(const Handle& tensor) {
  const std::vector<int64_t>& shape = tensor.argument.shape;
  double reach = std::abs(static_cast<double>(tensor.offset));
  for (size_t axis = 0; axis < shape.size(); ++axis)
    reach += static_cast<double>(shape[axis] - 1) * std::abs(static_cast<double>(tensor.strides[axis]));
  if (reach < 0x1p56 || tensor.argument.elements() == 0) return;
  throw CallError(CallError::Kind::WrongValue, "no tensor can have the strides [", join(tensor.strides),
                  "] and the offset ", tensor.offset);
}

template <class Result>
aclnnStatus read_handle(const char* name, const void* handle, Result* result, const auto& read) {
  return aclnn_call(name, [&] { non_null(result, "result") = read(find_handle(handle, "the argument")); });
}

aclnnStatus read_sizes(const char* name, const aclTensor* tensor, int64_t** sizes, uint64_t* count, const auto& read) {
  return read_handle(name, tensor, sizes, [&](const Handle& found) {
    const std::vector<int64_t> values = read(found);
    non_null(count, "rank") = values.size();
    auto* copy = new int64_t[values.size()];
    std::ranges::copy(values, copy);
    return copy;
  });
}

aclnnStatus read_count(const char* name, const void* handle, uint64_t* count) {
  return read_handle(name, handle, count, [](const Handle& found) -> uint64_t {
    return found.kind == Handle::Kind::Array ? found.argument.elements() : found.items.size();
  });
}

}  // namespace

aclnnStatus aclnn_call(const char* name, FunctionRef<void()> body) noexcept {
  try {
    body();
    return ACLNN_SUCCESS;
  } catch (const std::exception& error) {
    const auto* refusal = dynamic_cast<const CallError*>(&error);
    const aclnnStatus status = refusal != nullptr ? status_for(refusal->kind()) : ACLNN_ERR_INNER;
    last_error() = {status, printable(cat(name, " fails with ", status, ": ", error.what()))};
    print_for_program("ascsim: warning: " + last_error().message);
    return status;
  }
}

std::byte* Handle::address() const {
  const int64_t bytes = static_cast<int64_t>(static_cast<uint64_t>(offset) * info(argument.type).bits) / 8;
  // The offset has not been checked yet.
  return storage != nullptr ? reinterpret_cast<std::byte*>(reinterpret_cast<uintptr_t>(storage) + bytes) : nullptr;
}

Handle find_handle(const void* handle, std::string_view name) {
  if (handle == nullptr) throw CallError(CallError::Kind::Missing, name, " is a null pointer");
  auto& live = process_wide<LiveHandles>();
  const std::scoped_lock lock(live.mutex);
  const auto found = live.by_id.find(id_of(handle));
  if (found != live.by_id.end()) return found->second;
  throw CallError(CallError::Kind::WrongValue, name, " was destroyed, or does not come from an aclCreate function");
}

void change_handle(const void* handle, FunctionRef<void(Handle&)> change) {
  auto& live = process_wide<LiveHandles>();
  const std::scoped_lock lock(live.mutex);
  if (const auto found = live.by_id.find(id_of(handle)); found != live.by_id.end()) change(found->second);
}

}  // namespace ascsim::op

using namespace ascsim::op;

aclnnStatus aclnnInit(const char* /*configuration*/) { return ACLNN_SUCCESS; }
aclnnStatus aclnnFinalize() { return ACLNN_SUCCESS; }

aclTensor* aclCreateTensor(const int64_t* shape, uint64_t rank, aclDataType type, const int64_t* strides,
                           int64_t offset, aclFormat format, const int64_t* storage_shape, uint64_t storage_rank,
                           void* storage) {
  return create_handle<aclTensor>(__func__, [&] {
    const std::span<const int64_t> sizes = items_of(shape, rank, "shape");
    Handle tensor{
        .kind = Handle::Kind::Tensor,
        .argument = {.type = checked_type(type),
                     .format = format == ACL_FORMAT_UNDEFINED ? ge::FORMAT_ND : static_cast<ge::Format>(format),
                     .shape = {sizes.begin(), sizes.end()}},
        .offset = offset,
        .storage = storage};
    check_shape(tensor.argument.shape);
    tensor.strides =
        strides != nullptr ? std::vector(strides, strides + rank) : contiguous_strides(tensor.argument.shape);
    check_reach(tensor);
    tensor.argument.set_strides(tensor.strides);
    if (storage_shape != nullptr) tensor.storage_shape.assign(storage_shape, storage_shape + storage_rank);
    return tensor;
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType type) {
  return create_handle<aclScalar>(__func__, [&] {
    const char* bytes = &non_null(static_cast<const char*>(value), "value");
    return Handle{Handle::Kind::Scalar, Argument::from_numbers(checked_type(type), {}, bytes)};
  });
}

aclIntArray* aclCreateIntArray(const int64_t* values, uint64_t count) {
  return create_array<aclIntArray>(__func__, ge::DT_INT64, values, count);
}
aclFloatArray* aclCreateFloatArray(const float* values, uint64_t count) {
  return create_array<aclFloatArray>(__func__, ge::DT_FLOAT, values, count);
}
aclBoolArray* aclCreateBoolArray(const bool* values, uint64_t count) {
  return create_array<aclBoolArray>(__func__, ge::DT_BOOL, values, count);
}
aclTensorList* aclCreateTensorList(const aclTensor* const* tensors, uint64_t count) {
  return create_list<aclTensorList>(__func__, Handle::Kind::TensorList, tensors, count);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* scalars, uint64_t count) {
  return create_list<aclScalarList>(__func__, Handle::Kind::ScalarList, scalars, count);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return destroy_handle(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return destroy_handle(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return destroy_handle(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return destroy_handle(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return destroy_handle(array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* list) { return destroy_handle(list); }
aclnnStatus aclDestroyScalarList(const aclScalarList* list) { return destroy_handle(list); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** shape, uint64_t* rank) {
  return read_sizes(__func__, tensor, shape, rank, [](const Handle& found) { return found.argument.shape; });
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** shape, uint64_t* rank) {
  return read_sizes(__func__, tensor, shape, rank, [](const Handle& found) { return found.storage_shape; });
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** strides, uint64_t* rank) {
  return read_sizes(__func__, tensor, strides, rank, [](const Handle& found) { return found.strides; });
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return read_handle(__func__, tensor, offset, [](const Handle& found) { return found.offset; });
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return read_handle(__func__, tensor, format,
                     [](const Handle& found) { return static_cast<aclFormat>(found.argument.format); });
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* type) {
  return read_handle(__func__, tensor, type,
                     [](const Handle& found) { return static_cast<aclDataType>(found.argument.type); });
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** storage) {
  return read_handle(__func__, tensor, storage, [](const Handle& found) { return found.storage; });
}
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* storage) {
  return aclnn_call(__func__, [&] {
    find_handle(tensor, "the tensor");
    change_handle(tensor, [&](Handle& found) { found.storage = storage; });
  });
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* count) { return read_count(__func__, array, count); }
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* count) {
  return read_count(__func__, array, count);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* count) {
  return read_count(__func__, array, count);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* list, uint64_t* count) {
  return read_count(__func__, list, count);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* list, uint64_t* count) {
  return read_count(__func__, list, count);
}
