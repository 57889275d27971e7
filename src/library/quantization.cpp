#include "ascsim/lib/contracts/quantization.h"

#include "library/arguments.h"

namespace AscendC {
namespace {

isa::ScratchSizes antiquant_sizes(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                  TensorDataType to, Call call) {
  return kAscendAntiQuant.scratch(arch_of(call), {matrix(shape, dtype_of(to)), scales.GetShapeSize(), is_transposed});
}

}  // namespace

void GetAscendQuantMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                 Call call) {
  answer(kAscendQuant.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void GetAscendQuantTmpBufferFactorSize(uint32_t& factor, uint32_t& extra) {
  factor = 2;
  extra = 0;
}

void GetAscendDequantMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                   Call call) {
  answer(kAscendDequant.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

// Here `extra` counts floats. The scales are as many as a vector's elements, so there they count in the factor.
void GetAscendDequantTmpBufferFactorSize(const TensorShape& shape, uint32_t& factor, uint32_t& extra) {
  const size_t rank = shape.GetDimNum();
  factor = rank == 1 ? 2 : rank == 2 ? 1 : 0;
  extra = factor == 0 ? 0 : narrow(kAscendDequant.scratch({}, {Dtype::F32, 0, shape.GetDim(1)}).max / isa::kFloatBytes);
}

void GetAscendAntiQuantMaxMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                     TensorDataType /*from*/, TensorDataType to, uint32_t& max, uint32_t& min,
                                     Call call) {
  answer(antiquant_sizes(shape, scales, is_transposed, to, call), max, min);
}

uint32_t GetAscendAntiQuantMaxTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                      TensorDataType /*from*/, TensorDataType to, Call call) {
  return narrow(antiquant_sizes(shape, scales, is_transposed, to, call).max);
}

uint32_t GetAscendAntiQuantMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                      TensorDataType /*from*/, TensorDataType to, Call call) {
  return narrow(antiquant_sizes(shape, scales, is_transposed, to, call).min);
}

void GetAscendAntiQuantTmpBufferFactorSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                           TensorDataType /*from*/, TensorDataType to, uint32_t& factor,
                                           uint32_t& extra, Call call) {
  const uint32_t bytes = narrow(antiquant_sizes(shape, scales, is_transposed, to, call).max);
  factor = bytes != 0 && scales.GetShapeSize() == 1 ? 1 : 0;
  extra = factor == 0 ? bytes : 0;
}

void GetQuantizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min, Call call) {
  answer(kQuantize.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void GetQuantizeTmpBufferFactorSize(uint32_t& factor, uint32_t& extra) {
  GetAscendQuantTmpBufferFactorSize(factor, extra);
}

void GetDequantizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min, Call call) {
  answer(kDequantize.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

void GetDequantizeTmpBufferFactorSize(const TensorShape& shape, uint32_t& factor, uint32_t& extra) {
  GetAscendDequantTmpBufferFactorSize(shape, factor, extra);
}

void GetAntiQuantizeMaxMinTmpSize(const TensorShape& shape, const TensorShape& scales, bool is_transposed,
                                  TensorDataType from, TensorDataType to, uint32_t& max, uint32_t& min, Call call) {
  GetAscendAntiQuantMaxMinTmpSize(shape, scales, is_transposed, from, to, max, min, call);
}

void GetAntiQuantizeTmpBufferFactorSize(const TensorShape& shape, const TensorShape& scales, TensorDataType from,
                                        TensorDataType to, uint32_t& factor, uint32_t& extra, Call call) {
  GetAscendAntiQuantTmpBufferFactorSize(shape, scales, false, from, to, factor, extra, call);
}

}  // namespace AscendC
