#pragma once

#include "ascendc/here.h"
#include "base/number.h"
#include "isa/operand.h"

/// Scalar accesses to a tensor's elements.
namespace ascsim::ascendc {

// Each access to memory in a device image calls a hook. So these calls take all their arguments in registers, and they
// read a `GlobalTensor`, which is nearly always in memory, by themselves. `kBytes` is the element's size, and
// only so many bytes of a value count.

/// Where a `GlobalTensor` starts.
struct GmPointer {
  void* host = nullptr;
  isa::Address address;
  bool is_inside = false;  ///< Of a buffer. If not, each access looks for its own.
};

/// An address without its offset, and a dtype.
struct ElementPlace {
  Dtype dtype;
  Memory memory;
  uint8_t sub_block;
  bool bypasses_l2;
  int32_t buffer, tensor_start, tensor_bytes;
};

template <int kBytes>
Bits load_element(const GmPointer& start, int64_t offset, Dtype dtype, Here here);
template <int kBytes>
Bits load_element(ElementPlace place, int64_t offset, Here here);
template <int kBytes>
void store_element(const GmPointer& start, int64_t offset, Dtype dtype, Bits value, Here here);
template <int kBytes>
void store_element(ElementPlace place, int64_t offset, Bits value, Here here);

// `tensor(i)` may be read or assigned, and its constructor cannot know which.

/// Copies one element without telling any observer. Returns a stamp for `tell_of_read`. Returns -1, and copies nothing,
/// if the element is out of bounds.
int64_t read_unobserved(void* to, const isa::Address& from, int64_t bytes);
/// That copy has turned out to be used. The observers hear of its read now, unless the core has since done something
/// that could make it look like a fault.
void tell_of_read(const isa::Address& from, Dtype dtype, int64_t stamp, Here here);

}  // namespace ascsim::ascendc
