// The calls that allocate, copy and fill memory.

#include <mutex>
#include <set>

#include "acl/call.h"
#include "base/process_wide.h"

using namespace ascsim;
using namespace ascsim::acl;

namespace {

/// What `aclrtMallocHost` has handed out.
struct HostMemory {
  std::mutex mutex;
  std::set<const void*> blocks;
};

void allocate_on_device(void** start, size_t bytes, Padding padding) {
  void*& result = required(start, "start");
  if (bytes == 0) refuse("cannot allocate 0 bytes");
  result = Device::instance().allocate(bytes, padding);
  if (result == nullptr) throw CallError(ACL_ERROR_BAD_ALLOC, cat("has no memory for ", bytes, " bytes"));
}

/// Refuses bytes that leave the allocation in which they start, or that must be on the device and are not.
void require_bounds(const void* start, size_t bytes, bool must_be_on_device, std::string_view role) {
  const std::optional<GlobalBuffer> allocation = Device::instance().allocation_at(start);
  if (start == nullptr) refuse("is given a null pointer as its ", role);
  if (!allocation) {
    if (must_be_on_device) refuse("does nothing, since its ", role, " lies outside every device allocation");
    return;
  }
  const int64_t offset = static_cast<const std::byte*>(start) - allocation->data;
  if (bytes <= static_cast<size_t>(allocation->bytes + allocation->padding - offset)) return;
  refuse("does nothing, since its ", role, " has ", bytes, " bytes from byte ", offset, " of a device allocation of ",
         allocation->bytes, " bytes");
}

void require_room(size_t bytes, size_t room) {
  if (bytes > room) refuse("does nothing, since it is asked for ", bytes, " bytes and its destination holds ", room);
}

void require_copy_bounds(void* dst, size_t dst_bytes, const void* src, size_t src_bytes, aclrtMemcpyKind kind) {
  const bool is_within_device = kind == ACL_MEMCPY_DEVICE_TO_DEVICE || kind == ACL_MEMCPY_INNER_DEVICE_TO_DEVICE ||
                                kind == ACL_MEMCPY_INTER_DEVICE_TO_DEVICE;
  const bool is_upload = kind == ACL_MEMCPY_HOST_TO_DEVICE || kind == ACL_MEMCPY_HOST_TO_BUF_TO_DEVICE;
  require_bounds(dst, dst_bytes, is_within_device || is_upload, "destination");
  require_bounds(src, src_bytes, is_within_device || kind == ACL_MEMCPY_DEVICE_TO_HOST, "source");
}

void copy_bytes(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind, StreamId stream) {
  if (bytes == 0) return;
  require_room(bytes, room);
  require_copy_bounds(dst, bytes, src, bytes, kind);
  Device::instance().copy(dst, src, bytes, stream);
}

void copy_rows(void* dst, size_t dst_pitch, const void* src, size_t src_pitch, size_t row_bytes, size_t rows,
               aclrtMemcpyKind kind, StreamId stream) {
  if (row_bytes == 0 || rows == 0) return;
  const auto extent = [&](size_t pitch) {
    if (pitch < row_bytes) refuse("does nothing, since rows of ", row_bytes, " bytes do not fit a pitch of ", pitch);
    if (rows > SIZE_MAX / pitch) refuse("does nothing, since ", rows, " rows of pitch ", pitch, " fit no memory");
    return (rows - 1) * pitch + row_bytes;
  };
  require_copy_bounds(dst, extent(dst_pitch), src, extent(src_pitch), kind);
  for (size_t row = 0; row < rows; ++row) {
    Device::instance().copy(static_cast<std::byte*>(dst) + row * dst_pitch,
                            static_cast<const std::byte*>(src) + row * src_pitch, row_bytes, stream);
  }
}

void fill_bytes(void* start, size_t room, int32_t value, size_t bytes, StreamId stream) {
  if (bytes == 0) return;
  require_room(bytes, room);
  require_bounds(start, bytes, false, "destination");
  Device::instance().fill(start, static_cast<uint8_t>(value), bytes, stream);
}

}  // namespace

aclError aclrtMalloc(void** start, size_t bytes, aclrtMemMallocPolicy /*policy*/) {
  return call(__func__, [&] { allocate_on_device(start, bytes, Padding::ExtraBlock); });
}

aclError aclrtMallocAlign32(void** start, size_t bytes, aclrtMemMallocPolicy /*policy*/) {
  return call(__func__, [&] { allocate_on_device(start, bytes, Padding::WholeBlocks); });
}

aclError aclrtFree(void* start) {
  return call(__func__, [&] {
    if (!Device::instance().release(start)) refuse("is not given a live device allocation");
  });
}

aclError aclrtMallocHost(void** start, size_t bytes) {
  return call(__func__, [&] {
    void*& result = required(start, "start");
    result = calloc(1, bytes);
    if (result == nullptr) throw CallError(ACL_ERROR_BAD_ALLOC, cat("has no memory for ", bytes, " bytes"));
    auto& host = process_wide<HostMemory>();
    const std::scoped_lock lock(host.mutex);
    host.blocks.insert(result);
  });
}

aclError aclrtFreeHost(void* start) {
  return call(__func__, [&] {
    auto& host = process_wide<HostMemory>();
    const std::scoped_lock lock(host.mutex);
    if (host.blocks.erase(start) == 0) refuse("is not given a live allocation of aclrtMallocHost");
    free(start);
  });
}

aclError aclrtMemcpy(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind) {
  return blocking_call(__func__, [&] { copy_bytes(dst, room, src, bytes, kind, kDefaultStream); });
}

aclError aclrtMemcpyAsync(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind,
                          aclrtStream stream) {
  return call(__func__, [&] { copy_bytes(dst, room, src, bytes, kind, live_stream(stream)); });
}

aclError aclrtMemcpy2d(void* dst, size_t dst_pitch, const void* src, size_t src_pitch, size_t row_bytes, size_t rows,
                       aclrtMemcpyKind kind) {
  return blocking_call(__func__,
                       [&] { copy_rows(dst, dst_pitch, src, src_pitch, row_bytes, rows, kind, kDefaultStream); });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dst_pitch, const void* src, size_t src_pitch, size_t row_bytes,
                            size_t rows, aclrtMemcpyKind kind, aclrtStream stream) {
  return call(__func__, [&] { copy_rows(dst, dst_pitch, src, src_pitch, row_bytes, rows, kind, live_stream(stream)); });
}

aclError aclrtMemset(void* start, size_t room, int32_t value, size_t bytes) {
  return blocking_call(__func__, [&] { fill_bytes(start, room, value, bytes, kDefaultStream); });
}

aclError aclrtMemsetAsync(void* start, size_t room, int32_t value, size_t bytes, aclrtStream stream) {
  return call(__func__, [&] { fill_bytes(start, room, value, bytes, live_stream(stream)); });
}
