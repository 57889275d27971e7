// The npu device, as torch's `PrivateUse1` back end. It is compiled against the user's torch on first use.

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <ATen/ops/empty_like_native.h>
#include <torch/library.h>

#include "autocast.h"
#include "fallback.h"
#include "product.h"
#include "streams.h"

namespace ascsim::npu {
namespace {

class Hooks final : public at::PrivateUse1HooksInterface {
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(c10::DeviceIndex /*device*/) const override { return true; }
  c10::DeviceIndex deviceCount() const override { return 1; }
  c10::Device getDeviceFromPtr(void* /*data*/) const override { return kNpu; }
  // The CPU's kernels draw the random numbers.
  const at::Generator& getDefaultGenerator(c10::DeviceIndex /*device*/) const override {
    return at::detail::getDefaultCPUGenerator();
  }
  at::Generator getNewGenerator(c10::DeviceIndex /*device*/) const override { return at::detail::createCPUGenerator(); }
  bool isPinnedPtr(const void* data) const override { return PinnedAllocator::instance().holds(data); }
  c10::Allocator* getPinnedMemoryAllocator() const override { return &PinnedAllocator::instance(); }
  void resizePrivateUse1Bytes(const c10::Storage& storage, size_t bytes) const override {
    resize_storage(*storage.unsafeGetStorageImpl(), bytes);
  }
};

constexpr c10::DispatchKeySet kKeys(c10::DispatchKey::PrivateUse1);

at::Tensor empty(c10::IntArrayRef sizes, std::optional<c10::ScalarType> dtype, std::optional<c10::Layout> /*layout*/,
                 std::optional<c10::Device> device, std::optional<bool> /*pinned*/,
                 std::optional<c10::MemoryFormat> format) {
  check_device(device.value_or(kNpu));
  return at::detail::empty_generic(sizes, &DeviceAllocator::instance(), kKeys, c10::dtype_or_default(dtype), format);
}

at::Tensor empty_strided(c10::IntArrayRef sizes, c10::IntArrayRef strides, std::optional<c10::ScalarType> dtype,
                         std::optional<c10::Layout> /*layout*/, std::optional<c10::Device> device,
                         std::optional<bool> /*pinned*/) {
  check_device(device.value_or(kNpu));
  return at::detail::empty_strided_generic(sizes, strides, &DeviceAllocator::instance(), kKeys,
                                           c10::dtype_or_default(dtype));
}

/// On a card the result is contiguous, whatever the model's strides are. Bindings rely on that.
at::Tensor empty_like(const at::Tensor& model, std::optional<c10::ScalarType> dtype, std::optional<c10::Layout> layout,
                      std::optional<c10::Device> device, std::optional<bool> pinned,
                      std::optional<c10::MemoryFormat> format) {
  const bool is_preserved = !format || *format == c10::MemoryFormat::Preserve;
  if (is_preserved && device.value_or(kNpu).is_privateuseone()) format = c10::MemoryFormat::Contiguous;
  return at::native::empty_like(model, dtype, layout, device, pinned, format);
}

void record_stream(at::Tensor& /*tensor*/, c10::Stream /*stream*/) {}

void register_kernels() {
  const auto library = [](c10::DispatchKey key) -> torch::Library& {
    return *new torch::Library(torch::Library::IMPL, "aten", key, __FILE__, __LINE__);
  };
  torch::Library& kernels = library(c10::DispatchKey::PrivateUse1);
  kernels.impl("empty.memory_format", &empty);
  kernels.impl("empty_strided", &empty_strided);
  kernels.impl("empty_like", &empty_like);
  kernels.impl("record_stream", &record_stream);
  for (const char* name : {"mm", "mm.out", "bmm", "bmm.out"}) {
    kernels.impl(name, torch::CppFunction::makeFromBoxedFunction<run_product>());
  }

  // One kernel for each `aten` operator, and no fallback: a user's operator with no npu kernel stays an error.
  const auto on_cpu = [&](const std::string& name) {
    kernels.impl(name.c_str(), torch::CppFunction::makeFromBoxedFunction<run_on_cpu>());
  };
  c10::Dispatcher& dispatcher = c10::Dispatcher::singleton();
  for (const c10::OperatorName& name : dispatcher.getAllOpNames()) {
    const std::optional<c10::OperatorHandle> op = dispatcher.findSchema(name);
    if (op && name.getNamespace() == "aten" && op->hasKernelForDispatchKey(c10::DispatchKey::CPU) &&
        !op->hasKernelForDispatchKey(c10::DispatchKey::PrivateUse1)) {
      on_cpu(c10::toString(name));
    }
  }
  // These have one kernel for all devices, which looks for a vendor's operator on a device that it does not know.
  for (const char* name : {"copy_", "convolution", "_convolution", "convolution_backward"}) on_cpu(name);
  for (const c10::DispatchKey key : {c10::DispatchKey::PrivateUse1, c10::DispatchKey::AutogradPrivateUse1}) {
    torch::Library& recurrent = library(key);
    for (const char* name : {"lstm.input", "lstm.data", "lstm_cell", "gru.input", "gru.data", "gru_cell"}) {
      recurrent.impl(name, torch::CppFunction::makeFromBoxedFunction<run_on_cpu_copies>());
    }
  }
}

const bool kIsRegistered = [] {
  c10::SetAllocator(c10::DeviceType::PrivateUse1, &DeviceAllocator::instance());
  const c10::impl::DeviceGuardImplRegistrar guard(c10::DeviceType::PrivateUse1, new Guard);
  at::RegisterPrivateUse1HooksInterface(new Hooks);
  register_kernels();
  return true;
}();

}  // namespace

// What the Python package needs besides torch's own calls.
TORCH_LIBRARY(ascsim_npu, library) {
  library.def("synchronize", [] { c10_npu::npuSynchronizeDevice(); });
  library.def("current_stream", [] { return current_stream; });
  library.def("set_stream", [](c10::StreamId stream) { current_stream = stream; });
  library.def("stream_handle", [](c10::StreamId stream) { return reinterpret_cast<int64_t>(handle_of(stream)); });
  library.def("empty_cache", [] { DeviceAllocator::instance().empty_cache(); });
  library.def("memory", [](bool resets_peaks) {
    const auto [allocated, reserved] = DeviceAllocator::instance().statistics(resets_peaks);
    return std::tuple(allocated.now, allocated.peak, reserved.now, reserved.peak);
  });
}

}  // namespace ascsim::npu

namespace c10_npu {

using namespace ascsim::npu;

aclrtStream NPUStream::stream(bool /*drains_queue*/) const { return handle_of(id()); }

NPUStream getCurrentNPUStream(c10::DeviceIndex /*device*/) { return NPUStream(torch_stream(current_stream)); }
NPUStream getDefaultNPUStream(c10::DeviceIndex /*device*/) { return NPUStream(torch_stream(0)); }
NPUStream getNPUStreamFromPool(c10::DeviceIndex /*device*/) { return NPUStream(pooled_stream()); }
void setCurrentNPUStream(NPUStream stream) { current_stream = stream.id(); }

}  // namespace c10_npu
