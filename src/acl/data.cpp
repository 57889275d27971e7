// The calls on numbers, data types and descriptions of tensors. They do not touch the device.

#include <vector>

#include "acl/call.h"
#include "base/number.h"

using namespace ascsim;
using namespace ascsim::acl;

struct aclDataBuffer {
  void* data;
  size_t bytes;
};

struct aclTensorDesc {
  aclDataType type;
  aclFormat format;
  std::vector<int64_t> shape;
};

namespace {

/// 0 for a type with no fixed size.
size_t bits_of_type(aclDataType type) {
  switch (type) {
    case ACL_UINT1:
      return 1;
    case ACL_INT4:
    case ACL_FLOAT4_E2M1:
    case ACL_FLOAT4_E1M2:
      return 4;
    case ACL_FLOAT6_E3M2:
    case ACL_FLOAT6_E2M3:
      return 6;
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_BOOL:
    case ACL_HIFLOAT8:
    case ACL_FLOAT8_E5M2:
    case ACL_FLOAT8_E4M3FN:
    case ACL_FLOAT8_E8M0:
      return 8;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16:
      return 16;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_COMPLEX32:
      return 32;
    case ACL_DOUBLE:
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_COMPLEX64:
      return 64;
    case ACL_COMPLEX128:
      return 128;
    case ACL_DT_UNDEFINED:
    case ACL_STRING:
      break;
  }
  return 0;
}

}  // namespace

float aclFloat16ToFloat(aclFloat16 bits) { return static_cast<float>(to_double(Dtype::F16, bits)); }
aclFloat16 aclFloatToFloat16(float value) { return static_cast<aclFloat16>(from_double(Dtype::F16, value)); }
size_t aclDataTypeSize(aclDataType type) { return bits_of_type(type) / 8; }

aclDataBuffer* aclCreateDataBuffer(void* data, size_t bytes) { return new (std::nothrow) aclDataBuffer{data, bytes}; }

aclError aclDestroyDataBuffer(const aclDataBuffer* buffer) {
  return call(__func__, [&] { delete &required(buffer, "buffer"); });
}

void* aclGetDataBufferAddr(const aclDataBuffer* buffer) { return buffer != nullptr ? buffer->data : nullptr; }
size_t aclGetDataBufferSizeV2(const aclDataBuffer* buffer) { return buffer != nullptr ? buffer->bytes : 0; }

aclTensorDesc* aclCreateTensorDesc(aclDataType type, int rank, const int64_t* shape, aclFormat format) {
  aclTensorDesc* tensor = nullptr;
  call(__func__, [&] {
    if (rank < 0) refuse("is given the rank ", rank);
    if (rank > 0) required(shape, "shape");
    tensor = new aclTensorDesc{type, format, {shape, shape + rank}};
  });
  return tensor;
}

void aclDestroyTensorDesc(const aclTensorDesc* tensor) { delete tensor; }

aclDataType aclGetTensorDescType(const aclTensorDesc* tensor) {
  return tensor != nullptr ? tensor->type : ACL_DT_UNDEFINED;
}

aclFormat aclGetTensorDescFormat(const aclTensorDesc* tensor) {
  return tensor != nullptr ? tensor->format : ACL_FORMAT_UNDEFINED;
}

size_t aclGetTensorDescNumDims(const aclTensorDesc* tensor) { return tensor != nullptr ? tensor->shape.size() : 0; }

aclError aclGetTensorDescDimV2(const aclTensorDesc* tensor, size_t axis, int64_t* size) {
  return call(__func__, [&] {
    const std::vector<int64_t>& shape = required(tensor, "tensor").shape;
    if (axis >= shape.size()) refuse("is asked for axis ", axis, " of a tensor of rank ", shape.size());
    required(size, "size") = shape[axis];
  });
}

size_t aclGetTensorDescElementCount(const aclTensorDesc* tensor) {
  if (tensor == nullptr) return 0;
  size_t count = 1;
  for (const int64_t size : tensor->shape) count *= size < 0 ? 0 : size;  // A negative size is an unknown one.
  return count;
}

size_t aclGetTensorDescSize(const aclTensorDesc* tensor) {
  return (aclGetTensorDescElementCount(tensor) * bits_of_type(aclGetTensorDescType(tensor)) + 7) / 8;
}
