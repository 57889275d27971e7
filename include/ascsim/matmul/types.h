#pragma once

// The template arguments of `Matmul`, and what the run time needs to know of them.

#include "ascsim/basic/tensor.h"
#include "ascsim/detail/matmul/buffering.h"
#include "ascsim/detail/matmul/handle.h"
#include "ascsim/matmul/config.h"
#include "ascsim/matmul/cube_tiling.h"

#define ASCSIM_OPEN_FIELD(name) int32_t name = -1;

/// A tiling that is known when the kernel is compiled. The run-time tiling gives each field that is -1.
struct MatmulApiStaticTiling {
  ASCSIM_CUBE_TILING_FIELDS(ASCSIM_OPEN_FIELD)
  MatmulConfig cfg = CFG_NORM;
};

#undef ASCSIM_OPEN_FIELD

namespace AscendC {

template <TPosition kPosition, CubeFormat kFormat, class Type, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kIsShared = false, TPosition kSource = TPosition::GM>
struct MatmulType {
  using T = Type;
  static constexpr TPosition pos = kPosition, srcPos = kSource;
  static constexpr CubeFormat format = kFormat;
  static constexpr LayoutMode layout = kLayout;
  static constexpr bool isTrans = kMayTranspose, ibShare = kIsShared;
};

template <TPosition kPosition, TPosition kIndexPosition, CubeFormat kFormat, class Type, bool kMayTranspose = false,
          LayoutMode kLayout = LayoutMode::NONE, bool kIsShared = false>
struct SparseMatmulType : MatmulType<kPosition, kFormat, Type, kMayTranspose, kLayout, kIsShared> {
  static_assert(kPosition == TPosition::GM && kIndexPosition == TPosition::GM,
                "ascsim takes a sparse operand and its indices only from GM");
  static constexpr TPosition indexPosition = kIndexPosition;
};

/// The type of the sums in L0C.
template <class T>
struct GetMmDstType {
  using Type = std::conditional_t<is_float(asim::kDtype<T>), float, int32_t>;
};

/// What a callback for C gets. The first five fields are those of `FixpipeParams`.
struct DataCopyOutParams {
  uint16_t cBurstNum = 0, burstLen = 0, srcStride = 0;
  uint32_t dstStride = 0;
  uint16_t oriNSize = 0;
  bool enUnitFlag = false;
  uint64_t quantScalar = 0, cbufWorkspaceAddr = 0;
};

template <void (*kCopyOut)(const void*, const LocalTensor<int8_t>&, const void*, uint64_t, uint64_t) = nullptr,
          void (*kCopyA)(const LocalTensor<int8_t>&, const void*, int, int, int, int, uint64_t, uint64_t) = nullptr,
          void (*kCopyB)(const LocalTensor<int8_t>&, const void*, int, int, int, int, uint64_t, uint64_t) = nullptr>
struct MatmulCallBackFunc {
  static constexpr auto DataCopyOutPtr = kCopyOut;
  static constexpr auto CopyA1Ptr = kCopyA, CopyB1Ptr = kCopyB;
};

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1, L1_SIZE = ASC_L1_SIZE;

namespace Detail {

#define ASCSIM_POLICY(Name, tiles)                                \
  template <const auto& kConfig, class... Types>                  \
  struct Name {                                                   \
    static constexpr auto kTiles = asim::cube::TilePolicy::tiles; \
  }

ASCSIM_POLICY(MatmulPolicy, All);
// It only says how A stays in L1, which the steps of its tiling say too.
ASCSIM_POLICY(NBuffer33MatmulPolicy, All);
ASCSIM_POLICY(TrianUpperMatmulPolicy, UpperTriangle);
ASCSIM_POLICY(TrianLowerMatmulPolicy, LowerTriangle);
ASCSIM_POLICY(SplitMMatmulPolicy, SplitRows);
ASCSIM_POLICY(SplitNMatmulPolicy, SplitColumns);

#undef ASCSIM_POLICY

}  // namespace Detail
}  // namespace Impl

/// Divides L1 and L0 as the host's search would for the config's base block.
template <class A, class B, class C, class Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config, int32_t l1_bytes = Impl::L1_SIZE) {
  namespace cube = asim::cube;
  MatmulApiStaticTiling fixed;
  fixed.cfg = config;
  const int64_t m = config.basicM, n = config.basicN, k = config.basicK;
  if (m == 0 || n == 0 || k == 0) return fixed;
  const int64_t bits = bit_width(asim::kDtype<typename A::T>);
  const int64_t a_bytes = cube::fractal_bytes(m, k, bits, !A::isTrans),
                b_bytes = cube::fractal_bytes(n, k, bits, B::isTrans);
  // A size that is left open may be large.
  const auto count = [](int64_t single, int64_t base) { return single > 0 ? asim::ceil_div(single, base) : 1024; };
  const cube::BlockCounts blocks{{count(config.singleCoreM, m), A::pos == TPosition::TSCM ? 0 : a_bytes},
                                 {count(config.singleCoreN, n), B::pos == TPosition::TSCM ? 0 : b_bytes},
                                 count(config.singleCoreK, k)};
  const int64_t rows = (config.enableSetBias ? 4 * n : 0) + (sizeof(typename C::T) == 1 || bits < 16 ? 8 * n : 0);
  const int order = config.iterateOrder == IterateOrder::UNDEF ? -1 : static_cast<int>(config.iterateOrder);
  cube::write_l1_use(cube::choose_l1_use(blocks, l1_bytes - rows, order), fixed);
  fixed.baseM = m;
  fixed.baseN = n;
  fixed.baseK = k;
  if (config.singleCoreM != 0) fixed.singleCoreM = config.singleCoreM;
  if (config.singleCoreN != 0) fixed.singleCoreN = config.singleCoreN;
  if (config.singleCoreK != 0) fixed.singleCoreK = config.singleCoreK;
  fixed.dbL0A = cube::l0_copies(a_bytes, ASC_L0A_SIZE);
  fixed.dbL0B = cube::l0_copies(b_bytes, ASC_L0B_SIZE);
  fixed.dbL0C = cube::l0_copies(4 * m * n, ASC_L0C_SIZE);
  return fixed;
}

constexpr const MatmulConfig& ToMatmulConfig(const MatmulConfig& config) { return config; }
constexpr const MatmulConfig& ToMatmulConfig(const MatmulApiStaticTiling& tiling) { return tiling.cfg; }

}  // namespace AscendC

#define MATMUL_POLICY_DEFAULT_OF(Policy) \
  template <const auto&, class...>       \
  class MATMUL_POLICY = ::AscendC::Impl::Detail::Policy
