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

/// An operand with MX scales, for `MatmulWithScalePolicy`.
template <TPosition kPosition, TPosition kScalePosition, CubeFormat kFormat, class Type, bool kMayTranspose = false,
          TPosition kSource = TPosition::GM, CubeFormat kScaleFormat = kFormat,
          bool kMayTransposeScales = kMayTranspose, TPosition kScaleSource = kSource>
struct MatmulTypeWithScale : MatmulType<kPosition, kFormat, Type, kMayTranspose, LayoutMode::NONE, false, kSource> {
  static_assert((ascsim::kFp8 | ascsim::kFp4).contains(asim::kDtype<Type>), "an operand with scales is fp8 or fp4");
  static_assert(kFormat != CubeFormat::COLUMN_MAJOR, "an operand with scales is ND, NZ or VECTOR");
  static constexpr TPosition scalePosition = kScalePosition, srcScalePos = kScaleSource;
  static constexpr CubeFormat scaleFormat = kScaleFormat;
  static constexpr bool isScaleTrans = kMayTransposeScales;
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
ASCSIM_POLICY(MatmulWithScalePolicy, WithScales);
ASCSIM_POLICY(NBuffer33MatmulPolicy, NBuffer33);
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
  constexpr bool kIsMx = requires { A::scalePosition; };
  const auto in_l1 = [&](TPosition position, int64_t bytes, int64_t outer) {
    return (position == TPosition::TSCM ? 0 : bytes) + (kIsMx ? cube::mx_scale_bytes(outer, k) : 0);
  };
  const cube::BlockCounts blocks{{count(config.singleCoreM, m), in_l1(A::pos, a_bytes, m)},
                                 {count(config.singleCoreN, n), in_l1(B::pos, b_bytes, n)},
                                 count(config.singleCoreK, k)};
  const int64_t rows = (config.enableSetBias ? 4 * n : 0) + (sizeof(typename C::T) == 1 || bits < 16 ? 8 * n : 0);
  const int order = config.iterateOrder == IterateOrder::UNDEF ? -1 : static_cast<int>(config.iterateOrder);
  cube::write_l1_use(cube::choose_l1_use(blocks, l1_bytes - rows, order), fixed);
  if (kIsMx) fixed.mxTypePara = cube::kScalesWithTheirBlocks;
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
