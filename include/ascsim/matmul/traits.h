#pragma once

// Turns the template arguments of a `Matmul` into values for the run time.

#include "ascsim/matmul/types.h"

namespace ascsim::ascendc::cube {

template <class Type>
concept HasMxScales = requires { Type::scalePosition; };

template <class Type>
constexpr MatrixType matrix_type() {
  // With scales, a vector goes through the cube as a matrix of one row.
  constexpr CubeFormat kFormat =
      HasMxScales<Type> && Type::format == CubeFormat::VECTOR ? CubeFormat::ND : Type::format;
  static_assert(kFormat != CubeFormat::ZN && kFormat != CubeFormat::ZZ && kFormat != CubeFormat::NN,
                "Matmul takes ND, NZ, ND_ALIGN, VECTOR, SCALAR and COLUMN_MAJOR");
  return {.memory = memory_of(Type::pos),
          .format = kFormat == CubeFormat::NZ             ? Format::Nz
                    : kFormat == CubeFormat::ND_ALIGN     ? Format::NdAligned
                    : kFormat == CubeFormat::VECTOR       ? Format::Vector
                    : kFormat == CubeFormat::COLUMN_MAJOR ? Format::ColumnMajor
                                                          : Format::Nd,
          .dtype = kDtype<typename Type::T>,
          .layout = static_cast<BatchLayout>(Type::layout),
          .may_transpose = Type::isTrans,
          .is_shared = Type::ibShare,
          .comes_from_ub = memory_of(Type::srcPos) == Memory::UB};
}

template <class Type>
constexpr MatrixType mx_type() {
  if constexpr (HasMxScales<Type>) {
    return matrix_type<AscendC::MatmulType<Type::scalePosition, Type::scaleFormat, fp8_e8m0_t, Type::isScaleTrans,
                                           LayoutMode::NONE, false, Type::srcScalePos>>();
  } else {
    return {};
  }
}

constexpr TCubeTiling constants_of(const MatmulApiStaticTiling& fixed) {
  TCubeTiling constants;
#define ASCSIM_COPY_FIELD(name) constants.name = fixed.name;
  ASCSIM_CUBE_TILING_FIELDS(ASCSIM_COPY_FIELD)
#undef ASCSIM_COPY_FIELD
  return constants;
}

constexpr TCubeTiling constants_of(const MatmulConfig& config) {
  MatmulApiStaticTiling fixed;
  if (config.basicM != 0) fixed.baseM = static_cast<int32_t>(config.basicM);
  if (config.basicN != 0) fixed.baseN = static_cast<int32_t>(config.basicN);
  if (config.basicK != 0) fixed.baseK = static_cast<int32_t>(config.basicK);
  return constants_of(fixed);
}

template <auto kCallback>
void copy_panel(PanelCopy copy) {
  kCallback({copy.to, TPosition::A1, copy.to.tensor_bytes}, copy.matrix, copy.row, copy.column, copy.rows, copy.columns,
            copy.user_info, copy.user_data);
}

template <auto kCallback>
void copy_tile(TileCopy copy) {
  const AscendC::DataCopyOutParams params{.cBurstNum = static_cast<uint16_t>(ceil_div(copy.columns, 16)),
                                          .burstLen = static_cast<uint16_t>(2 * copy.rows),
                                          .srcStride = static_cast<uint16_t>(copy.row_gap),
                                          .dstStride = static_cast<uint32_t>(copy.dst_stride),
                                          .oriNSize = static_cast<uint16_t>(copy.columns),
                                          .quantScalar = copy.scale,
                                          .cbufWorkspaceAddr = static_cast<uint64_t>(copy.scales.offset)};
  const int64_t bytes = 4 * (copy.rows + copy.row_gap) * round_up(copy.columns, 16);
  kCallback(copy.to, {copy.from, TPosition::CO1, bytes}, &params, copy.user_info, copy.user_data);
}

/// A sanitizer makes the comparison of a function's address no constant, so the test is one of types.
template <auto kPointer>
inline constexpr bool kIsGiven = !std::is_same_v<std::integral_constant<decltype(kPointer), kPointer>,
                                                 std::integral_constant<decltype(kPointer), nullptr>>;

constexpr void apply_config(const MatmulConfig& config, MatmulTraits& traits) {
  traits.order = config.iterateOrder == IterateOrder::UNDEF ? -1 : static_cast<int8_t>(config.iterateOrder);
  traits.disabled_calls = (config.enableSetTail ? 0 : kSetTail) | (config.enableSetOrgShape ? 0 : kSetOrgShape) |
                          (config.enableQuantVector ? 0 : kSetQuant) | (config.enableGetTensorC ? 0 : kGetTensorC) |
                          (config.enableSetDefineData ? 0 : kSetUserData);
  traits.is_dual_master = traits.is_served && config.enableMixDualMaster;
  traits.loads_panels = config.doMultiDataLoad || config.doSpecialMDL;
  traits.takes_bias = config.enableSetBias;
  traits.has_bias_for_each_batch = config.isBiasBatch;
  traits.loops_over_long_rows = config.intrinsicsCheck;
  traits.uses_unit_flag = config.enUnitFlag;
  traits.is_outer_product = config.scheduleType == ScheduleType::OUTER_PRODUCT;
  traits.gives_partial_sums = config.isPartialOutput;
  traits.splits_channels = config.isEnableChannelSplit;
  traits.applies_relu = config.enableRelu;
  traits.is_basic_block = config.doBasicBlock || config.doSpecialBasicBlock;
  traits.shared_l0c_bytes = config.isCO1Shared ? config.sharedCO1BufferSize : 0;
}

template <class A, class B, class C, class Bias, const auto& kConfig, class Callbacks, class Policy>
constexpr MatmulTraits traits_of(bool is_served, bool uses_ssbuf) {
  constexpr MatmulConfig kPlain = AscendC::ToMatmulConfig(kConfig);
  static_assert(isa::operand_family(kDtype<typename A::T>).contains(kDtype<typename B::T>),
                "the two operands have one dtype, or are both fp8 or both fp4");
  constexpr bool kIsMx = Policy::kTiles == TilePolicy::WithScales;
  static_assert(HasMxScales<A> == kIsMx && HasMxScales<B> == kIsMx,
                "MatmulWithScalePolicy goes with a MatmulTypeWithScale for both A and B");
  static_assert(kIsMx || !kFp4.contains(kDtype<typename A::T>), "fp4 needs scales: use MatmulTypeWithScale");
  static_assert(!kPlain.intraBlockPartSum, "these chips do not have intraBlockPartSum");
  MatmulTraits traits{.a = matrix_type<A>(),
                      .b = matrix_type<B>(),
                      .c = matrix_type<C>(),
                      .bias = matrix_type<Bias>(),
                      .a_mx = mx_type<A>(),
                      .b_mx = mx_type<B>(),
                      .policy = Policy::kTiles,
                      .is_served = is_served,
                      .uses_ssbuf = uses_ssbuf,
                      .is_sparse = requires { B::indexPosition; },
                      .constants = constants_of(kConfig)};
  apply_config(kPlain, traits);
  if constexpr (kIsGiven<Callbacks::CopyA1Ptr>) traits.copy_a = copy_panel<Callbacks::CopyA1Ptr>;
  if constexpr (kIsGiven<Callbacks::CopyB1Ptr>) traits.copy_b = copy_panel<Callbacks::CopyB1Ptr>;
  if constexpr (kIsGiven<Callbacks::DataCopyOutPtr>) traits.copy_c = copy_tile<Callbacks::DataCopyOutPtr>;
  return traits;
}

template <class T>
Place place_of(const AscendC::GlobalTensor<T>& tensor) {
  return {tensor.address(), tensor.GetPhyAddr()};
}

template <class T>
Place place_of(const AscendC::LocalTensor<T>& tensor) {
  return {tensor.address(), nullptr, tensor.GetLength()};
}

}  // namespace ascsim::ascendc::cube
