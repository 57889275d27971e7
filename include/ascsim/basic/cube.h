#pragma once

// `Mmad` and its modes.

#include "ascsim/basic/fixpipe.h"

namespace AscendC {

struct MmadParams {
  constexpr MmadParams() = default;
  constexpr MmadParams(int64_t rows, int64_t columns, int64_t depth, int64_t unit_flag, bool from_bias, bool from_zero)
      : m(rows), n(columns), k(depth), unitFlag(unit_flag), cmatrixSource(from_bias), cmatrixInitVal(from_zero) {}
  constexpr MmadParams(int64_t rows, int64_t columns, int64_t depth, bool accumulates, int32_t offset, bool sparse,
                       bool winograd_a, bool winograd_b)
      : m(rows),
        n(columns),
        k(depth),
        isBias(accumulates),
        fmOffset(offset),
        enSsparse(sparse),
        enWinogradA(winograd_a),
        enWinogradB(winograd_b) {}

  int64_t m = 0, n = 0, k = 0, unitFlag = 0;
  bool cmatrixSource = false, cmatrixInitVal = true;
  bool isBias = false, kDirectionAlign = false, disableGemv = false;
  // The A2 and later chips ignore these.
  int32_t fmOffset = 0;
  bool enSsparse = false, enWinogradA = false, enWinogradB = false;
};

enum class HF32Mode : uint8_t { ENABLE, DISABLE };
enum class HF32TransMode : uint8_t { NEAREST_ZERO, NEAREST_EVEN };

inline void SetHF32Mode(bool is_on) { asim::modes().hf32 = is_on; }
inline void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
inline void SetHF32TransMode(bool ties_away) { asim::modes().hf32_ties_away = ties_away; }
inline void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

// These choose the order in which the fractals of a product are computed, which changes no result.
inline void SetMMRowMajor() {}
inline void SetMMColumnMajor() {}
inline void SetMMLayoutTransform(bool /*is_row_major*/) {}

}  // namespace AscendC

namespace ascsim::ascendc {

/// The operands that always have scales.
template <class T>
inline constexpr bool kIsMx =
    kFp4.contains(kDtype<T>) || std::is_same_v<T, mx_fp8_e4m3_t> || std::is_same_v<T, mx_fp8_e5m2_t>;

/// `bias` is in the bias table if the sums may start from it.
template <class Sum, class A, class B, bool kIsSparse = false, bool kHasScales = kIsMx<A>>
void multiply(const isa::Address& c, const isa::Address& a, const isa::Address& b, const isa::Address& bias,
              const AscendC::MmadParams& p, Here here) {
  constexpr bool kIsInteger = std::is_same_v<A, int8_t> || std::is_same_v<A, int4b_t>;
  static_assert(isa::operand_family(kDtype<A>).contains(kDtype<B>) && kIsMx<A> == kIsMx<B>,
                "the two operands have one dtype, or are both fp8 or both fp4");
  static_assert(std::is_same_v<Sum, std::conditional_t<kIsInteger, int32_t, float>>,
                "integers give int32_t, and floats give float");
  const bool from_zero = p.cmatrixInitVal && !p.isBias;
  issue(isa::Mmad{.c = in_l0c(c, here),
                  .a = a,
                  .b = b,
                  .bias = bias,
                  .dtype = kDtype<A>,
                  .m = p.m,
                  .n = p.n,
                  .k = p.k,
                  .start_from_zero = from_zero,
                  .start_from_bias = !from_zero && bias.memory != Memory::GM,
                  .k_aligned_to_16 = p.kDirectionAlign,
                  .disable_gemv = p.disableGemv,
                  .unit_flag = p.unitFlag,
                  .is_sparse = kIsSparse,
                  .is_mx = kHasScales,
                  .b_dtype = kDtype<A> == kDtype<B> ? std::nullopt : std::optional(kDtype<B>)},
        here);
}

/// The position of a bias replaces `cmatrixSource`: a bias in L0C means the old contents of the result.
template <class Sum, class Bias>
isa::Address bias_address(const AscendC::LocalTensor<Bias>& bias, Here here) {
  if (!std::is_same_v<Bias, Sum>)
    fail(here, "unsupported", "Mmad: the bias must have the dtype of the result", "widen it as it is loaded");
  return bias.memory() == Memory::L0C ? isa::Address{} : bias.address();
}

constexpr isa::Address bias_address(const AscendC::MmadParams& p) {
  return {.memory = p.cmatrixSource ? Memory::BT : Memory::GM};
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, class U, class S>
void Mmad(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const MmadParams& p,
          asim::Here here = {}) {
  asim::multiply<T, U, S>(c, a, b, asim::bias_address(p), p, here);
}

template <class T, class U, class S, class Bias>
void Mmad(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const LocalTensor<Bias>& bias,
          const MmadParams& p, asim::Here here = {}) {
  asim::multiply<T, U, S>(c, a, b, asim::bias_address<T>(bias, here), p, here);
}

/// The operands come from the `LoadData` that takes scales.
template <class T, class U, class S>
void MmadMx(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const MmadParams& p,
            asim::Here here = {}) {
  asim::multiply<T, U, S, false, true>(c, a, b, asim::bias_address(p), p, here);
}

template <class T, class U, class S, class Bias>
void MmadMx(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const LocalTensor<Bias>& bias,
            const MmadParams& p, asim::Here here = {}) {
  asim::multiply<T, U, S, false, true>(c, a, b, asim::bias_address<T>(bias, here), p, here);
}

/// `b` comes from `LoadDataWithSparse`, and `k` counts the columns of `a`.
template <class T = int32_t, class U = int8_t>
void MmadWithSparse(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<U>& b, const MmadParams& p,
                    asim::Here here = {}) {
  asim::multiply<T, U, U, true>(c, a, b, asim::bias_address(p), p, here);
}

// The layer under `Mmad`, which some libraries use directly.

template <class T, class U, class S>
void MmadImpl(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const MmadParams& params,
              asim::Here here = {}) {
  Mmad(c, a, b, params, here);
}

template <class T, class U, class S, class Bias>
void MmadImpl(const LocalTensor<T>& c, const LocalTensor<U>& a, const LocalTensor<S>& b, const LocalTensor<Bias>& bias,
              const MmadParams& params, asim::Here here = {}) {
  Mmad(c, a, b, bias, params, here);
}

}  // namespace AscendC
