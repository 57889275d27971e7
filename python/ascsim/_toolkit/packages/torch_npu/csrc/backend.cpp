// The npu device, as torch's `PrivateUse1` back end. It is compiled against the user's torch on first use.

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/EmptyTensor.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <torch/library.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>

#include "fallback.h"

namespace ascsim::npu {
namespace {

void check_device(c10::Device device) { c10_npu::set_device(device.has_index() ? device.index() : 0); }

/// One device. A launch has ended when it returns, so streams and events have nothing to order.
class Guard final : public c10::impl::NoOpDeviceGuardImpl<c10::DeviceType::PrivateUse1> {
  c10::Device exchangeDevice(c10::Device device) const override {
    check_device(device);
    return kNpu;
  }
  c10::Device getDevice() const override { return kNpu; }
  void setDevice(c10::Device device) const override { check_device(device); }
  c10::Stream getStream(c10::Device /*device*/) const noexcept override {
    return c10::Stream(c10::Stream::DEFAULT, kNpu);
  }
  c10::Stream getDefaultStream(c10::Device device) const override { return getStream(device); }
  c10::Stream getNewStream(c10::Device device, int /*priority*/) const override { return getStream(device); }
  c10::Stream exchangeStream(c10::Stream /*stream*/) const noexcept override { return getStream(kNpu); }
  void record(void** /*event*/, const c10::Stream& /*stream*/, c10::DeviceIndex /*device*/,
              c10::EventFlag /*flag*/) const override {}
  void block(void* /*event*/, const c10::Stream& /*stream*/) const override {}
  bool queryEvent(void* /*event*/) const override { return true; }
  void synchronizeEvent(void* /*event*/) const override { c10_npu::npuSynchronizeDevice(); }
  void synchronizeStream(const c10::Stream& /*stream*/) const override { c10_npu::npuSynchronizeDevice(); }
  void synchronizeDevice(c10::DeviceIndex /*device*/) const override { c10_npu::npuSynchronizeDevice(); }
};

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

void record_stream(at::Tensor& /*tensor*/, c10::Stream /*stream*/) {}

void register_kernels() {
  const auto library = [](c10::DispatchKey key) -> torch::Library& {
    return *new torch::Library(torch::Library::IMPL, "aten", key, __FILE__, __LINE__);
  };
  torch::Library& kernels = library(c10::DispatchKey::PrivateUse1);
  kernels.impl("empty.memory_format", &empty);
  kernels.impl("empty_strided", &empty_strided);
  kernels.impl("record_stream", &record_stream);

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
  library.def("stream", [] { return reinterpret_cast<int64_t>(c10_npu::getCurrentNPUStream().stream()); });
  library.def("empty_cache", [] { DeviceAllocator::instance().empty_cache(); });
  library.def("memory", [](bool resets_peak) {
    const auto [allocated, peak, reserved] = DeviceAllocator::instance().statistics(resets_peak);
    return std::tuple(allocated, peak, reserved);
  });
}

}  // namespace ascsim::npu

c10_npu::NPUStream c10_npu::getCurrentNPUStream(c10::DeviceIndex /*device*/) {
  static const NPUStream stream = [] {
    aclrtStream handle = nullptr;
    aclrtCreateStream(&handle);
    return NPUStream(handle);
  }();
  return stream;
}
