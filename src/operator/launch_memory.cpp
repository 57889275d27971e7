#include "operator/launch_memory.h"

#include <algorithm>
#include <cstring>

#include "base/integer.h"
#include "device/device.h"

namespace ascsim::op {
namespace {

constexpr int64_t kBlockAlignment = 512;
/// Unused space after each block, so that a pointer a little past its end is in no other.
constexpr int64_t kBlockGap = 4096;

std::byte* start_of_extent(const LaunchMemory::Tensor* tensor) { return tensor->argument->extent().data(); }
std::byte* end_of_extent(const LaunchMemory::Tensor* tensor) {
  return std::to_address(tensor->argument->extent().end());
}

}  // namespace

LaunchMemory::LaunchMemory(std::span<Tensor> tensors) {
  std::vector<Tensor*> in_host_memory;
  for (Tensor& tensor : tensors) {
    const Argument& argument = *tensor.argument;
    if ((!argument.strides.empty() && !tensor.stays_strided) || argument.elements() == 0) {
      add_packed(tensor);
    } else if (argument.is_in_host_memory) {
      in_host_memory.push_back(&tensor);
    } else {
      add_device_memory(tensor.name, tensor.address = argument.data);
    }
  }
  // Among equals, the parameters' order is kept: a finding names the first.
  std::ranges::sort(in_host_memory, {},
                    [](const Tensor* tensor) { return std::pair(start_of_extent(tensor), tensor); });
  for (std::span<Tensor* const> rest = in_host_memory; !rest.empty();) {
    size_t count = 1;
    for (const std::byte* end = end_of_extent(rest[0]); count < rest.size() && start_of_extent(rest[count]) < end;
         ++count) {
      end = std::max<const std::byte*>(end, end_of_extent(rest[count]));
    }
    add_overlapping(rest.first(count));
    rest = rest.subspan(count);
  }
}

GlobalBuffer LaunchMemory::allocate(std::string_view name, int64_t bytes, int64_t least_padding) {
  const int64_t padding = std::max(padded_size(bytes, Padding::ExtraBlock) - bytes, least_padding);
  void* block = std::aligned_alloc(kBlockAlignment, round_up(bytes + padding + kBlockGap, kBlockAlignment));
  if (block == nullptr) throw std::bad_alloc();
  std::byte* data = blocks_.emplace_back(static_cast<std::byte*>(block), std::free).get();
  std::memset(data + bytes, 0, padding);
  return {.data = data, .bytes = bytes, .name = name, .padding = padding};
}

std::byte* LaunchMemory::add_block(std::string_view name, std::span<const std::byte> content, int64_t least_padding) {
  std::byte* data = buffers_.emplace_back(allocate(name, std::ssize(content), least_padding)).data;
  std::ranges::copy(content, data);
  return data;
}

GlobalBuffer* LaunchMemory::add_device_memory(std::string_view name, const void* pointer) {
  const std::optional<GlobalBuffer> buffer = Device::instance().argument(pointer, name);
  return buffer ? &buffers_.emplace_back(*buffer) : nullptr;
}

void LaunchMemory::add_workspace(const void* pointer) {
  if (GlobalBuffer* buffer = add_device_memory("workspace", pointer)) buffer->is_workspace = true;
}

void LaunchMemory::add_packed(Tensor& tensor) {
  // An output in place is the same tensor as its input.
  const Argument& argument = *tensor.argument;
  const auto twin = std::ranges::find_if(packed_, [&](const Tensor* other) {
    const Argument& earlier = *other->argument;
    return earlier.data == argument.data && earlier.shape == argument.shape && earlier.strides == argument.strides &&
           earlier.type == argument.type;
  });
  if (twin != packed_.end()) {
    tensor.address = (*twin)->address;
  } else {
    GlobalBuffer& buffer = buffers_.emplace_back(allocate(tensor.name, argument.bytes()));
    buffer.writable = argument.writable;
    argument.gather(tensor.address = buffer.data);
  }
  packed_.push_back(&tensor);
}

void LaunchMemory::add_overlapping(std::span<Tensor* const> group) {
  const std::byte* start = start_of_extent(group[0]);
  const std::byte* end = end_of_extent(std::ranges::max(group, {}, end_of_extent));
  const GlobalBuffer block = allocate("", end - start);
  std::memcpy(block.data, start, block.bytes);
  for (Tensor* tensor : group) {
    const std::span<std::byte> extent = tensor->argument->extent();
    tensor->address = block.data + (tensor->argument->data - start);
    buffers_.push_back({.data = block.data + (extent.data() - start),
                        .bytes = std::ssize(extent),
                        .writable = tensor->argument->writable,
                        .name = tensor->name,
                        .padding = end_of_extent(tensor) == end ? block.padding : 0,
                        .original = extent.data()});
    moved_.push_back(tensor);
  }
}

void LaunchMemory::copy_back() const {
  // Every change is found before any is copied, since tensors may overlap.
  const auto extent_in_block = [](const Tensor* tensor) {
    return tensor->address + (start_of_extent(tensor) - tensor->argument->data);
  };
  for (const Tensor* tensor : moved_) {
    const std::span<std::byte> extent = tensor->argument->extent();
    tensor->argument->was_written =
        tensor->argument->writable &&
        (tensor->is_output || std::memcmp(extent.data(), extent_in_block(tensor), extent.size()) != 0);
  }
  for (const Tensor* tensor : packed_) {
    Argument& argument = *tensor->argument;
    if (!argument.writable || argument.elements() == 0) continue;
    std::vector<std::byte> before(tensor->is_output ? 0 : argument.bytes());
    if (!tensor->is_output) argument.gather(before.data());
    argument.was_written = tensor->is_output || std::memcmp(before.data(), tensor->address, before.size()) != 0;
  }
  for (const Tensor* tensor : moved_) {
    const std::span<std::byte> extent = tensor->argument->extent();
    if (tensor->argument->was_written) std::memcpy(extent.data(), extent_in_block(tensor), extent.size());
  }
  for (const Tensor* tensor : packed_) {
    if (!tensor->argument->was_written) continue;
    tensor->argument->scatter(tensor->address);
    const std::span<std::byte> extent = tensor->argument->extent();
    Device::instance().note_access(extent.data(), extent.size(), true, false, kNoStream);
  }
}

}  // namespace ascsim::op
