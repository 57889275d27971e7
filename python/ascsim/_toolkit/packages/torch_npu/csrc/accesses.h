#pragma once

#include <ATen/EmptyTensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <acl/ascsim_framework.h>

#include <algorithm>

#include "streams.h"

/// Tells the checker what an `aten` operator would do on a card: which device memory it uses, and whether it waits.
namespace ascsim::npu {

inline bool is_written(const c10::Argument& parameter) {
  return parameter.alias_info() != nullptr && parameter.alias_info()->isWrite();
}

/// Fills the start of a new storage. The checker hears of it as a write.
inline void initialise_storage(void* to, const void* from, size_t bytes) {
  if (bytes == 0) return;
  std::memcpy(to, from, bytes);
  ascsimNoteWrite(to, bytes, true, handle_of(current_stream));
}

/// Keeps the bytes that fit.
inline void resize_storage(c10::StorageImpl& storage, size_t bytes) {
  TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
  c10::DataPtr data = DeviceAllocator::instance().allocate(bytes);
  initialise_storage(data.get(), storage.data(), std::min(bytes, storage.nbytes()));
  storage.set_data_ptr_noswap(std::move(data));
  storage.set_nbytes(bytes);
}

/// Writes are always reported, since a checker that is attached later must know which bytes are defined.
class Accesses {
 public:
  /// `arguments` are those of the call, before it runs.
  Accesses(const c10::OperatorHandle& op, c10::ArrayRef<c10::IValue> arguments) : op_(op) {
    const c10::FunctionSchema& schema = op.schema();
    for (size_t index = 0; index < arguments.size(); ++index) {
      const c10::Argument& parameter = schema.arguments()[index];
      const bool is_read = is_observed_ && parameter.alias_info() == nullptr;  // Making a view reads nothing.
      if (!(is_read || is_written(parameter)) || op.hasTag(at::Tag::inplace_view)) continue;
      const bool may_skip_elements = selects_elements(schema) && !parameter.is_out();
      arguments[index].visit([&](const c10::IValue& value) {
        if (value.isTensor() && value.toTensor().defined()) {
          uses_.push_back({value.toTensor(), is_written(parameter), may_skip_elements});
        }
        return false;
      });
    }
    const auto is_on_host = [](const Use& use) { return !use.tensor.is_privateuseone(); };
    is_blocking_copy_ = is_observed_ && schema.name() == "aten::copy_" && std::ranges::any_of(uses_, is_on_host) &&
                        !arguments[2].toBool();
  }

  /// Call it after the operator, which may have resized its outputs.
  void report() const {
    const aclrtStream stream = handle_of(current_stream);
    for (const bool writes : {false, true}) {
      for (const auto& [tensor, is_written, may_skip_elements] : uses_) {
        if (is_written != writes || !tensor.is_privateuseone() || tensor.numel() == 0) continue;
        const auto note = writes ? ascsimNoteWrite : ascsimNoteRead;
        note(tensor.const_data_ptr(), extent(tensor), tensor.is_non_overlapping_and_dense() && !may_skip_elements,
             stream);
      }
    }
    if (is_observed_ && makes_the_host_wait()) NPU_CHECK_ERROR(aclrtSynchronizeStream(stream));
  }

 private:
  struct Use {
    at::Tensor tensor;
    bool is_written, may_skip_elements;
  };

  static bool selects_elements(const c10::FunctionSchema& schema) {
    return std::ranges::any_of(schema.arguments(), [](const c10::Argument& parameter) {
      return parameter.name() == "index" || parameter.name() == "indices" || parameter.name() == "mask";
    });
  }

  /// The bytes from its first element to the end of its last.
  static size_t extent(const at::Tensor& tensor) {
    return at::detail::computeStorageNbytes(tensor.sizes(), tensor.strides(), tensor.element_size());
  }

  /// The host waits for a value, and for a size that depends on the data.
  bool makes_the_host_wait() const {
    return is_blocking_copy_ || op_.hasTag(at::Tag::data_dependent_output) || op_.hasTag(at::Tag::dynamic_output_shape);
  }

  const c10::OperatorHandle& op_;
  const bool is_observed_ = ascsimIsObserved();
  bool is_blocking_copy_ = false;
  c10::SmallVector<Use, 4> uses_;
};

}  // namespace ascsim::npu
