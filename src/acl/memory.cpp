// The calls that allocate, copy and fill memory.

#include "acl/call.h"
#include "acl/pinned_memory.h"

using namespace ascsim;
using namespace ascsim::acl;

namespace {

void allocate_on_device(void** start, size_t bytes, Padding padding) {
  void*& result = required(start, "start");
  if (bytes == 0) refuse("cannot allocate 0 bytes");
  result = Device::instance().allocate(bytes, padding);
  if (result == nullptr) throw CallError(ACL_ERROR_BAD_ALLOC, cat("has no memory for ", bytes, " bytes"));
}

/// Tells the checker if the pointer is in device memory that has been freed, and returns whether it is.
bool remark_if_freed(const void* pointer, std::string_view what) {
  const std::optional<GlobalBuffer> freed = Device::instance().freed_allocation_at(pointer);
  if (!freed) return false;
  Device::instance().remark(
      {callers_line(), "gm-out-of-bounds",
       cat(what, " is in a device allocation of ", freed->freed_bytes, " bytes that has been freed"),
       "call aclrtFree once, after the memory's last use"});
  return true;
}

/// Refuses bytes that leave the allocation in which they start, or that must be on the device and are not.
void require_bounds(const void* start, size_t bytes, bool must_be_on_device, std::string_view role) {
  const std::optional<GlobalBuffer> allocation = Device::instance().allocation_at(start);
  if (start == nullptr) refuse("is given a null pointer as its ", role);
  if (!allocation) {
    if (remark_if_freed(start, role == "source" ? "the source" : "the destination") || must_be_on_device)
      refuse("does nothing, since its ", role, " lies outside every device allocation");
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

void copy_rows(const char* name, void* dst, const void* src, Device::Rows rows, aclrtMemcpyKind kind, StreamId stream) {
  if (rows.bytes == 0 || rows.count == 0) return;
  const auto side = [&](const void* start, size_t pitch, bool is_written) {
    if (pitch < rows.bytes) refuse("does nothing, since rows of ", rows.bytes, " bytes do not fit a pitch of ", pitch);
    if (rows.count > SIZE_MAX / pitch)
      refuse("does nothing, since ", rows.count, " rows of pitch ", pitch, " fit no memory");
    return HostBytes{start, (rows.count - 1) * pitch + rows.bytes, is_written, rows.count > 1 && pitch > rows.bytes};
  };
  const HostBytes sides[] = {side(dst, rows.target_pitch, true), side(src, rows.source_pitch, false)};
  require_copy_bounds(dst, sides[0].extent, src, sides[1].extent, kind);
  const HostCall copying = describe_call(name, stream);
  for (const HostBytes& bytes : sides) begin_pinned_access(bytes, copying);
  Device::instance().copy(dst, src, rows, copying);
  if (stream == kNoStream) return;
  // With host memory that is not pinned, the vendor's call returns only when the copy is done.
  const bool pinned[] = {is_pinned(dst), is_pinned(src)};
  for (const int side : {0, 1}) {
    if (!pinned[side] && !Device::instance().allocation_at(sides[side].start)) return wait_for_stream(stream);
  }
  if (pinned[0] != pinned[1]) watch_pinned_copy(sides[pinned[0] ? 0 : 1], copying);
}

void copy_bytes(const char* name, void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind,
                StreamId stream) {
  require_room(bytes, room);
  copy_rows(name, dst, src, {bytes, 1, bytes, bytes}, kind, stream);
}

void fill_bytes(const char* name, void* start, size_t room, int32_t value, size_t bytes, StreamId stream) {
  if (bytes == 0) return;
  require_room(bytes, room);
  require_bounds(start, bytes, false, "destination");
  const HostCall filling = describe_call(name, stream);
  begin_pinned_access({start, bytes, true}, filling);
  Device::instance().fill(start, static_cast<uint8_t>(value), bytes, filling);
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
    const HostCall freeing = describe_call("aclrtFree");
    if (Device::instance().release(start, &freeing)) return;
    remark_if_freed(start, "the pointer that aclrtFree is given");
    refuse("is not given a live device allocation");
  });
}

aclError aclrtMallocHost(void** start, size_t bytes) {
  return call(__func__, [&] {
    void*& result = required(start, "start");
    result = allocate_pinned(bytes);
    if (result == nullptr) throw CallError(ACL_ERROR_BAD_ALLOC, cat("has no memory for ", bytes, " bytes"));
  });
}

aclError aclrtFreeHost(void* start) {
  return call(__func__, [&] {
    if (!free_pinned(start, describe_call("aclrtFreeHost")))
      refuse("is not given a live allocation of aclrtMallocHost");
  });
}

aclError aclrtMemcpy(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind) {
  return blocking_call(__func__, [&, name = __func__] { copy_bytes(name, dst, room, src, bytes, kind, kNoStream); });
}

aclError aclrtMemcpyAsync(void* dst, size_t room, const void* src, size_t bytes, aclrtMemcpyKind kind,
                          aclrtStream stream) {
  return call(__func__, [&, name = __func__] { copy_bytes(name, dst, room, src, bytes, kind, live_stream(stream)); });
}

aclError aclrtMemcpy2d(void* dst, size_t dst_pitch, const void* src, size_t src_pitch, size_t row_bytes, size_t rows,
                       aclrtMemcpyKind kind) {
  return blocking_call(__func__, [&, name = __func__] {
    copy_rows(name, dst, src, {row_bytes, rows, dst_pitch, src_pitch}, kind, kNoStream);
  });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dst_pitch, const void* src, size_t src_pitch, size_t row_bytes,
                            size_t rows, aclrtMemcpyKind kind, aclrtStream stream) {
  return call(__func__, [&, name = __func__] {
    copy_rows(name, dst, src, {row_bytes, rows, dst_pitch, src_pitch}, kind, live_stream(stream));
  });
}

aclError aclrtMemset(void* start, size_t room, int32_t value, size_t bytes) {
  return blocking_call(__func__, [&, name = __func__] { fill_bytes(name, start, room, value, bytes, kNoStream); });
}

aclError aclrtMemsetAsync(void* start, size_t room, int32_t value, size_t bytes, aclrtStream stream) {
  return call(__func__, [&, name = __func__] { fill_bytes(name, start, room, value, bytes, live_stream(stream)); });
}
