#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include <algorithm>
#include <string_view>

#include "accesses.h"

/// Every `aten` operator on the npu device is torch's own CPU kernel, run on the same bytes.
namespace ascsim::npu {

/// Replaces each tensor in an argument or a result, alone or in a list, by what `change` makes of it.
template <class Change>
void map_tensors(c10::IValue& value, const Change& change) {
  if (value.isTensor()) {
    if (value.toTensor().defined()) value = change(value.toTensor());
  } else if (value.isTensorList() || value.isOptionalTensorList()) {
    // The list may be the caller's own.
    const c10::impl::GenericList list = value.toList().copy();
    for (size_t index = 0; index < list.size(); ++index) {
      c10::IValue item = list.get(index);
      map_tensors(item, change);
      list.set(index, std::move(item));
    }
    value = list;
  }
}

inline void copy_layout(c10::TensorImpl& to, const c10::TensorImpl& from) {
  to.set_sizes_and_strides(from.sizes(), from.strides(), from.storage_offset());
}

/// A tensor like `model`, on other storage.
inline at::Tensor on_storage(c10::Storage storage, c10::DispatchKey key, const at::Tensor& model) {
  auto impl = c10::make_intrusive<c10::TensorImpl>(std::move(storage), c10::DispatchKeySet(key), model.dtype());
  copy_layout(*impl, *model.unsafeGetTensorImpl());
  if (model.is_conj()) impl->_set_conj(true);
  if (model.is_neg()) impl->_set_neg(true);
  return at::Tensor(std::move(impl));
}

/// The npu tensors of one call, and the CPU tensors that stand for them. Two that share a storage still do.
class CpuAliases {
 public:
  at::Tensor to_cpu(const at::Tensor& tensor) {
    for (const auto& [npu, cpu] : tensors_) {
      if (npu.is_same(tensor)) return cpu;
    }
    return tensors_
        .emplace_back(Pair<at::Tensor>{tensor, on_storage(to_cpu(tensor.storage()), c10::DispatchKey::CPU, tensor)})
        .cpu;
  }

  at::Tensor to_npu(const at::Tensor& tensor) {
    for (const auto& [npu, cpu] : tensors_) {
      if (cpu.is_same(tensor)) return npu;
    }
    TORCH_CHECK_NOT_IMPLEMENTED(tensor.layout() == c10::kStrided && !tensor.is_quantized(),
                                "ascsim's npu device holds only dense tensors that are not quantised");
    return on_storage(to_npu(tensor.storage()), c10::DispatchKey::PrivateUse1, tensor);
  }

  /// Gives the npu tensors the sizes and the storage that the CPU kernel gave their aliases.
  void write_back() {
    for (const auto& [npu, cpu] : storages_) {
      if (cpu.data() == npu.data()) continue;
      resize_storage(*npu.unsafeGetStorageImpl(), cpu.nbytes());
      std::memcpy(npu.mutable_data(), cpu.data(), cpu.nbytes());
    }
    for (const auto& [npu, cpu] : tensors_) {
      c10::TensorImpl& impl = *npu.unsafeGetTensorImpl();
      if (c10::Storage storage = to_npu(cpu.storage()); !storage.is_alias_of(npu.storage())) {
        impl.set_storage_keep_dtype(std::move(storage));
      }
      if (npu.sizes() != cpu.sizes() || npu.strides() != cpu.strides() ||
          npu.storage_offset() != cpu.storage_offset()) {
        copy_layout(impl, *cpu.unsafeGetTensorImpl());
      }
    }
  }

  c10::Storage to_cpu(const c10::Storage& storage) {
    for (const auto& [npu, cpu] : storages_) {
      if (npu.is_alias_of(storage)) return cpu;
    }
    const c10::Storage alias({}, storage.nbytes(), {storage.mutable_data(), c10::kCPU}, c10::GetCPUAllocator(),
                             storage.resizable());
    return storages_.emplace_back(Pair<c10::Storage>{storage, alias}).cpu;
  }

 private:
  template <class Value>
  struct Pair {
    Value npu, cpu;
  };

  /// Storage that the CPU kernel made is copied, since a kernel can reach only the device's own memory.
  c10::Storage to_npu(const c10::Storage& storage) {
    for (const auto& [npu, cpu] : storages_) {
      if (cpu.is_alias_of(storage)) return npu;
    }
    const c10::Storage copy({}, storage.nbytes(), &DeviceAllocator::instance(), true);
    initialise_storage(copy.mutable_data(), storage.data(), storage.nbytes());
    return storages_.emplace_back(Pair<c10::Storage>{copy, storage}).npu;
  }

  c10::SmallVector<Pair<at::Tensor>, 4> tensors_;
  c10::SmallVector<Pair<c10::Storage>, 4> storages_;
};

/// A card refuses a CPU tensor beside its own, but for a scalar that is only read, a copy, and these parameters.
inline void check_host_tensor(const c10::FunctionSchema& schema, const c10::Argument& parameter,
                              const at::Tensor& tensor) {
  constexpr std::string_view kOnHost[] = {"batch_sizes", "input_lengths", "lengths", "scalars", "target_lengths"};
  const bool is_index = parameter.name() == "indices" && parameter.type()->kind() == c10::TypeKind::ListType;
  TORCH_CHECK((tensor.dim() == 0 && !is_written(parameter)) || is_index || schema.name() == "aten::copy_" ||
                  std::find(std::begin(kOnHost), std::end(kOnHost), parameter.name()) != std::end(kOnHost),
              "Expected all tensors to be on the same device, but `", parameter.name(), "` of ", schema.name(),
              " is on ", tensor.device(), " and others are on npu:0");
}

inline void run_on_cpu(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  NPU_CHECK_ERROR(ascsimTakeFault());
  const c10::FunctionSchema& schema = op.schema();
  const size_t first = stack->size() - schema.arguments().size();
  const Accesses accesses(op, c10::ArrayRef(*stack).slice(first));
  CpuAliases aliases;
  at::Tensor written_on_host;
  for (size_t index = first; index < stack->size(); ++index) {
    c10::IValue& value = (*stack)[index];
    if (value.isDevice() && value.toDevice().is_privateuseone()) value = c10::Device(c10::kCPU);
    if (value.isStorage() && value.toStorage().device().is_privateuseone()) value = aliases.to_cpu(value.toStorage());
    map_tensors(value, [&](const at::Tensor& tensor) {
      if (tensor.is_privateuseone()) return aliases.to_cpu(tensor);
      check_host_tensor(schema, schema.arguments()[index - first], tensor);
      if (index == first) written_on_host = tensor;
      return tensor;
    });
  }
  const c10::impl::ExcludeDispatchKeyGuard not_the_hosts_casts(c10::DispatchKey::AutocastCPU);
  op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), stack);
  aliases.write_back();
  for (size_t index = first; index < stack->size(); ++index) {
    map_tensors((*stack)[index], [&](const at::Tensor& tensor) {
      return tensor.is_same(written_on_host) ? tensor : aliases.to_npu(tensor);
    });
  }
  accesses.report();
}

/// For operators that torch composes from fused kernels which the CPU lacks. The copies carry the gradient.
inline void run_on_cpu_copies(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const auto move_all = [&](size_t first, c10::Device device) {
    for (size_t index = first; index < stack->size(); ++index) {
      map_tensors((*stack)[index], [&](const at::Tensor& tensor) { return tensor.to(device); });
    }
  };
  const size_t first = stack->size() - op.schema().arguments().size();
  move_all(first, c10::kCPU);
  op.callBoxed(stack);
  move_all(first, kNpu);
}

}  // namespace ascsim::npu
