#pragma once

#include "ascendc/here.h"
#include "isa/operand.h"

/// `tensor(i)` may be read or assigned, and its constructor cannot know which.
namespace ascsim::ascendc {

/// Copies one element without telling any observer. Returns a stamp for `tell_of_read`. Returns -1, and copies nothing,
/// if the element is out of bounds.
int64_t read_unobserved(void* to, const isa::Address& from, int64_t bytes);
/// That copy has turned out to be used. The observers hear of its read now, unless the core has since done something
/// that could make it look like a fault.
void tell_of_read(const isa::Address& from, Dtype dtype, int64_t stamp, Here here);

}  // namespace ascsim::ascendc
