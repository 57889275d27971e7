#pragma once

// The size functions of the element-wise routines. Their scratch rules are in the rows of `kVectorOps`.

#include "ascsim/lib/contracts/host.h"

namespace ascsim::ascendc {

using ascsim::VectorOp;

inline isa::ScratchSizes elementwise_sizes(ElementwiseScratch rule, const HostShape& shape, uint32_t type_size,
                                           bool reuses_source = false) {
  return isa::scratch_by_rule(rule, {dtype_of_size(type_size), 1, shape.elements(), reuses_source});
}

/// `Get...MaxMinTmpSize` of a routine that has the usual arguments.
template <VectorOp kOp>
void usual_sizes(HostShape shape, uint32_t type_size, bool /*reuses_source*/, uint32_t& max, uint32_t& min) {
  answer(elementwise_sizes(info(kOp).scratch, shape, type_size), max, min);
}

/// `Get...TmpBufferFactorSize`: the scratch is `factor` times the data, and `extra` bytes.
template <VectorOp kOp>
void usual_factor(uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  factor = info(kOp).scratch.factor[type_size >= 4 ? 0 : 1];
  extra = 0;
}

/// `SinConfig` or `CosConfig`. Only their second algorithm, which reduces large angles, needs scratch.
template <class Config>
concept AngleConfig = requires(const Config& config) { config.algo; };

constexpr uint32_t angle_reduction_bytes(int64_t elements) {
  return static_cast<uint32_t>(8 * round_up(elements, 32) + 32);
}

/// `Power` on A2 keeps one more copy if an operand is a scalar.
inline void power_factor(bool has_two_tensors, bool is_integer, uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  if (has(host_arch(), cap::kLibraryInRegisters)) {
    factor = is_integer ? 0 : 12 / std::max(type_size, 1U);
    extra = 0;
    return;
  }
  usual_factor<VectorOp::Pow>(type_size, factor, extra);
  if (type_size >= 4) factor += (is_integer ? 2 : 0) + (has_two_tensors ? 0 : 1);
  extra = is_integer ? 0 : isa::kRepeatBytes;
}

}  // namespace ascsim::ascendc

namespace AscendC {

inline constexpr auto& GetAtanMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Atan>;
inline constexpr auto& GetAtanTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Atan>;
inline constexpr auto& GetCeilMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Ceil>;
inline constexpr auto& GetCeilTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Ceil>;
inline constexpr auto& GetCoshMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Cosh>;
inline constexpr auto& GetCoshTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Cosh>;
inline constexpr auto& GetErfMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Erf>;
inline constexpr auto& GetErfTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Erf>;
inline constexpr auto& GetFloorMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Floor>;
inline constexpr auto& GetFloorTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Floor>;
inline constexpr auto& GetLogMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Log>;
inline constexpr auto& GetLogTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Log>;
inline constexpr auto& GetLog10MaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Log10>;
inline constexpr auto& GetLog10TmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Log10>;
inline constexpr auto& GetSignMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Sign>;
inline constexpr auto& GetSignTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Sign>;
inline constexpr auto& GetSinhMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Sinh>;
inline constexpr auto& GetSinhTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Sinh>;
inline constexpr auto& GetTanMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Tan>;
inline constexpr auto& GetTanTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Tan>;
inline constexpr auto& GetTanhMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Tanh>;
inline constexpr auto& GetTanhTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Tanh>;
inline constexpr auto& GetTruncMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Trunc>;
inline constexpr auto& GetTruncTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Trunc>;
inline constexpr auto& GetXorMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Xor>;
inline constexpr auto& GetXorTmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Xor>;
inline constexpr auto& GetLog2TmpBufferFactorSize = asim::usual_factor<asim::VectorOp::Log2>;
inline constexpr auto& GetSigmoidMaxMinTmpSize = asim::usual_sizes<asim::VectorOp::Sigmoid>;
inline constexpr auto& GetSiluTmpSize = asim::usual_sizes<asim::VectorOp::Silu>;
inline constexpr auto& GetSwishTmpSize = asim::usual_sizes<asim::VectorOp::Swish>;

inline void GetSinMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                uint32_t& min) {
  asim::answer(asim::elementwise_sizes(info(asim::VectorOp::Sin).scratch, shape, type_size, reuses_source), max, min);
}

inline void GetSinTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  asim::usual_factor<asim::VectorOp::Sin>(type_size, factor, extra);
}

void GetSinMaxMinTmpSize(const asim::AngleConfig auto& config, asim::HostShape shape, uint32_t /*type_size*/,
                         bool /*reuses_source*/, uint32_t& max, uint32_t& min) {
  max = min = static_cast<int>(config.algo) == 0 ? 0 : asim::angle_reduction_bytes(shape.elements());
}

inline void GetCosMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                uint32_t& min) {
  asim::answer(asim::elementwise_sizes(info(asim::VectorOp::Cos).scratch, shape, type_size, reuses_source), max, min);
}

inline void GetCosTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  asim::usual_factor<asim::VectorOp::Cos>(type_size, factor, extra);
}

void GetCosMaxMinTmpSize(const asim::AngleConfig auto& config, asim::HostShape shape, uint32_t /*type_size*/,
                         bool /*reuses_source*/, uint32_t& max, uint32_t& min) {
  max = min = static_cast<int>(config.algo) == 0 ? 0 : asim::angle_reduction_bytes(shape.elements());
}

inline void GetLog2MaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool /*reuses_source*/, uint32_t& max,
                                 uint32_t& min) {
  const uint32_t factor = info(asim::VectorOp::Log2).scratch.factor[type_size >= 4 ? 0 : 1];
  min = factor != 0 ? asim::isa::kRepeatBytes : 0;
  max = std::max(min, static_cast<uint32_t>(factor * type_size * shape.elements()));
}

inline void GetRoundMaxMinTmpSize(const asim::Platform& /*platform*/, asim::HostShape shape, uint32_t type_size,
                                  bool reuses_source, uint32_t& max, uint32_t& min, asim::Here here = {}) {
  if (has(asim::host_arch(), ascsim::cap::kLibraryInRegisters))
    return asim::warn_on_host("Round needs no scratch on this chip, so its size function sets neither size", here);
  asim::usual_sizes<asim::VectorOp::Round>(shape, type_size, reuses_source, max, min);
}

inline void GetRoundTmpBufferFactorSize(const asim::Platform& /*platform*/, uint32_t type_size, uint32_t& factor,
                                        uint32_t& extra) {
  asim::usual_factor<asim::VectorOp::Round>(type_size, factor, extra);
}

inline void GetRintMaxMinTmpSize(const asim::Platform& /*platform*/, asim::HostShape shape, uint32_t type_size,
                                 bool reuses_source, uint32_t& max, uint32_t& min) {
  asim::usual_sizes<asim::VectorOp::Rint>(shape, type_size, reuses_source, max, min);
}

inline void GetRintTmpBufferFactorSize(const asim::Platform& /*platform*/, uint32_t type_size, uint32_t& factor,
                                       uint32_t& extra) {
  asim::usual_factor<asim::VectorOp::Rint>(type_size, factor, extra);
}

/// Every dtype counts as float32.
inline void GetGeluMaxMinTmpSize(asim::HostShape shape, uint32_t /*type_size*/, uint32_t& max, uint32_t& min) {
  asim::usual_sizes<asim::VectorOp::Gelu>(shape, sizeof(float), false, max, min);
}

inline uint32_t GetGeluMinTmpSize(asim::HostShape shape, uint32_t /*type_size*/) {
  return static_cast<uint32_t>(asim::elementwise_sizes(info(asim::VectorOp::Gelu).scratch, shape, sizeof(float)).min);
}

inline uint32_t GetGeluMaxTmpSize(asim::HostShape shape, uint32_t /*type_size*/) {
  return static_cast<uint32_t>(asim::elementwise_sizes(info(asim::VectorOp::Gelu).scratch, shape, sizeof(float)).max);
}

inline void GetSwiGLUMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                   bool /*reuses_source*/ = false) {
  asim::answer(asim::elementwise_sizes(info(asim::VectorOp::SwiGlu).scratch, shape, type_size), max, min);
}

inline void GetSwiGLUTmpBufferFactorSize(uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  asim::usual_factor<asim::VectorOp::SwiGlu>(type_size, factor, extra);
}

/// An operand that is a scalar has the shape {1}.
inline void GetPowerMaxMinTmpSize(asim::HostShape base, asim::HostShape exponent, bool is_integer, uint32_t type_size,
                                  bool /*reuses_source*/, uint32_t& max, uint32_t& min) {
  uint32_t factor = 0, extra = 0;
  asim::power_factor(base.elements() > 1 && exponent.elements() > 1, is_integer, type_size, factor, extra);
  const auto bytes = static_cast<uint32_t>(std::max(base.elements(), exponent.elements()) * type_size);
  // A2 works in pieces of at least 64 elements, and the 950 on all at once.
  const uint32_t piece = has(asim::host_arch(), ascsim::cap::kLibraryInRegisters) ? bytes : 64 * type_size;
  min = factor * piece + extra;
  max = factor * std::max(bytes, piece) + extra;
}

inline void GetPowerTmpBufferFactorSize(bool base_is_tensor, bool exponent_is_tensor, bool is_integer,
                                        uint32_t type_size, uint32_t& factor, uint32_t& extra) {
  asim::power_factor(base_is_tensor && exponent_is_tensor, is_integer, type_size, factor, extra);
}

}  // namespace AscendC
