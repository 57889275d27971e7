#include "machine/execute/sparse.h"

#include <cstring>
#include <vector>

#include "machine/ai_core.h"

namespace ascsim {
namespace {

/// The indices of the bytes of L0B from `operand` on.
std::byte* indices_of(Core& core, const isa::Address& operand) {
  std::vector<std::byte>& indices = core.ai_core().sparse_indices();
  indices.resize(core.launch().chip->capacity(Memory::L0B) / isa::kBytesPerIndexByte);
  return indices.data() + operand.offset / isa::kBytesPerIndexByte;
}

}  // namespace

void load_sparse_indices(const isa::Load2d& load, Core& core, const std::byte* indices) {
  std::memcpy(indices_of(core, load.dst), indices + load.start * isa::kFractalIndexBytes,
              load.repeats * isa::kFractalIndexBytes);
}

void multiply_sparse(const isa::Mmad& mmad, Core& core, simd::Product product) {
  using isa::kBlockBytes;
  const auto* values = static_cast<const std::byte*>(product.b.data);
  const std::byte* indices = indices_of(core, mmad.b);
  const int64_t group_bytes = product.b.k_stride_bytes, depth = isa::depth_of_b(mmad);
  const auto at = [&](int64_t column, int64_t k) {
    return k / kBlockBytes * group_bytes + column * kBlockBytes + k % kBlockBytes;
  };
  HeldLoads& held_loads = core.ai_core().held_loads();
  held_loads.flush(values, values + ceil_div(depth, kBlockBytes) * group_bytes, false);
  // Both values of a pair may choose the same element of a, so the first ones and the second ones are two products.
  for (int64_t second = 0; second < 2; ++second) {
    std::vector<std::byte> dense(ceil_div(2 * depth, kBlockBytes) * group_bytes);
    for (int64_t column = 0; column < mmad.n; ++column) {
      for (int64_t k = second; k < depth; k += 2) {
        const int64_t from = at(column, k);
        const int64_t index = std::to_integer<int64_t>(indices[from / 4] >> 2 * (from % 4)) & 3;
        dense[at(column, k / 2 * 4 + (index + second) % 4)] = values[from];
      }
    }
    simd::Product part = product;
    part.b.data = dense.data();
    if (second != 0) part.start = simd::Start::Accumulator;
    held_loads.forward_to(part);
    simd::multiply(part);
  }
}

}  // namespace ascsim
