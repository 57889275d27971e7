#include <algorithm>
#include <vector>

#include "acl/ascsim_framework.h"
#include "simd/matrix.h"

void ascsimMultiply(aclDataType type, void* c, const void* a, const void* b, int64_t batches, int64_t m, int64_t n,
                    int64_t k) {
  using namespace ascsim;
  constexpr int64_t kTile = 256;
  const Dtype dtype = type == ACL_BF16 ? Dtype::BF16 : Dtype::F16;
  std::vector<uint16_t> a_tile(kTile * kTile), b_tile(kTile * kTile);
  std::vector<float> sums(kTile * kTile);
  const auto pack = [&](std::vector<uint16_t>& tile, const void* matrix, int64_t row, int64_t rows, int64_t step) {
    simd::nd_to_nz(tile.data(), 32 * kTile, 32, static_cast<const uint16_t*>(matrix) + row * k + step, 2 * k, rows,
                   2 * std::min(kTile, k - step));
    return simd::Fractals{tile.data(), 512, 32 * kTile};
  };
  for (int64_t batch = 0; batch < batches; ++batch) {
    for (int64_t row = 0; row < m; row += kTile) {
      for (int64_t column = 0; column < n; column += kTile) {
        const int64_t rows = std::min(kTile, m - row), columns = std::min(kTile, n - column);
        for (int64_t step = 0; step < k; step += kTile) {
          simd::multiply({dtype, rows, columns, std::min(kTile, k - step), pack(a_tile, a, batch * m + row, rows, step),
                          pack(b_tile, b, batch * n + column, columns, step), sums.data(), 16 * kTile,
                          step == 0 ? simd::Start::Zero : simd::Start::Accumulator});
        }
        simd::move_result(dtype, static_cast<uint16_t*>(c) + (batch * m + row) * n + column, {n}, Dtype::F32,
                          sums.data(), 16 * kTile, rows, columns, false);
      }
    }
  }
}
