// What torch's npu device needs besides ACL.

#include "acl/ascsim_framework.h"
#include "acl/call.h"

using namespace ascsim;

void* ascsimAllocateStorage(size_t bytes) { return Device::instance().allocate(bytes, Padding::TorchBlock); }

void ascsimRenewStorage(void* start) { Device::instance().renew(start); }

bool ascsimIsObserved() { return Device::instance().is_observed(); }

void ascsimNoteRead(const void* start, size_t bytes, bool is_exact, aclrtStream stream) {
  Device::instance().note_access(start, bytes, false, is_exact, id_of(stream));
}

void ascsimNoteWrite(const void* start, size_t bytes, bool is_exact, aclrtStream stream) {
  Device::instance().note_access(start, bytes, true, is_exact, id_of(stream));
}

aclError ascsimTakeFault() {
  return acl::waiting_call(__func__, [] {});
}
