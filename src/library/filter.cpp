#include "ascsim/lib/contracts/filter.h"

#include "library/arguments.h"

namespace AscendC {
namespace {

isa::ScratchSizes select_sizes(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                               uint32_t mask_size, bool reuses_mask, Call call) {
  const isa::Problem data = matrix(a.GetShapeSize() > 1 ? a : b, type_size, reuses_mask);
  const bool is_padded = matrix(mask, mask_size).columns != data.columns && data.rows > 1;
  return kSelectByBytes.scratch(arch_of(call), {data, 8 * mask_size, is_padded});
}

}  // namespace

void GetDropOutMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, uint32_t& max,
                             uint32_t& min, Call call) {
  answer(kDropOut.scratch(arch_of(call), {matrix(shape, type_size)}), max, min);
}

uint32_t GetDropOutMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call) {
  return narrow(kDropOut.scratch(arch_of(call), {matrix(shape, type_size)}).max);
}

uint32_t GetDropOutMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call) {
  return narrow(kDropOut.scratch(arch_of(call), {matrix(shape, type_size)}).min);
}

void GetSelectMaxMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                            uint32_t mask_size, bool reuses_mask, uint32_t& max, uint32_t& min, Call call) {
  answer(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call), max, min);
}

uint32_t GetSelectMaxTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                             uint32_t mask_size, bool reuses_mask, Call call) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).max);
}

uint32_t GetSelectMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size, const TensorShape& mask,
                             uint32_t mask_size, bool reuses_mask, Call call) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).min);
}

void GetSelectWithBytesMaskMaxMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                         const TensorShape& mask, uint32_t mask_size, bool reuses_mask, uint32_t& max,
                                         uint32_t& min, Call call) {
  answer(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call), max, min);
}

uint32_t GetSelectWithBytesMaskMaxTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                          const TensorShape& mask, uint32_t mask_size, bool reuses_mask, Call call) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).max);
}

uint32_t GetSelectWithBytesMaskMinTmpSize(const TensorShape& a, const TensorShape& b, uint32_t type_size,
                                          const TensorShape& mask, uint32_t mask_size, bool reuses_mask, Call call) {
  return narrow(select_sizes(a, b, type_size, mask, mask_size, reuses_mask, call).min);
}

}  // namespace AscendC
