#pragma once

// The C API's register types, and its calls on them whose arguments are irregular.

#include "ascsim/reg/reg.h"

namespace ascsim::ascendc::c_registers {

namespace Reg = AscendC::Reg;

/// Unlike a `RegTensor`, it can be cast by value to a register of another dtype, which keeps its bits.
template <class T>
struct Vector : Reg::RegTensor<T> {
  Vector() = default;
  template <class U>
  explicit Vector(const Reg::RegTensor<U>& other) : Reg::RegTensor<T>(other) {}
};

/// The element type of a pointer that goes with a register.
template <class T>
using Element = std::conditional_t<std::is_same_v<T, int4x2_t>, int4b_t, T>;

/// A number of units, or an address register.
struct Offset {
  [[gnu::always_inline]] Offset(int32_t count) : units(count) {}
  [[gnu::always_inline]] Offset(Reg::AddrReg address) : bytes(address.bytes) {}

  template <int64_t kUnit, class T>
  [[gnu::always_inline]] T* from(T* start) const {
    return registers::after(start, kUnit * units + bytes);
  }

  int64_t units = 0, bytes = 0;
};

/// The choice for elements of that size. The choices are for `kSmallest` bytes, twice as many, and so on.
template <size_t kBytes, size_t kSmallest, auto... kChoices>
consteval auto by_width() {
  constexpr size_t kIndex = __builtin_ctz(kBytes) - __builtin_ctz(kSmallest);
  static_assert(kIndex < sizeof...(kChoices), "this call does not take elements of that width");
  const std::common_type_t<decltype(kChoices)...> choices[] = {kChoices...};
  return choices[kIndex];
}

[[gnu::always_inline]] inline Reg::MaskReg every_lane() { return {Reg::MaskPattern::ALL, 1}; }

/// The build passes each enclosing loop's counter to the calls that set an address register, innermost first.
struct LoopCounters {
  int64_t each[4];
};

template <int64_t kWidth>
[[gnu::always_inline]] inline Reg::AddrReg address_of(const LoopCounters& loops, int64_t stride0, int64_t stride1,
                                                      int64_t stride2, int64_t stride3) {
  const int64_t* i = loops.each;
  return {kWidth * (i[0] * stride0 + i[1] * stride1 + i[2] * stride2 + i[3] * stride3), kWidth * stride0};
}

template <AscendC::RoundMode kRounding, Reg::SatMode kSaturation, int kPart, class To, class From>
[[gnu::always_inline]] inline void convert(Reg::RegTensor<To>& dst, const Reg::RegTensor<From>& src,
                                           const Reg::MaskReg& mask, Here here) {
  constexpr Reg::CastTrait kTrait{static_cast<Reg::RegLayout>(kPart), kSaturation, Reg::MaskMergeMode::ZEROING,
                                  kRounding};
  registers::cast<Reg::RegTensor<To>, Reg::RegTensor<From>, kTrait>(dst, src, mask, here);
}

}  // namespace ascsim::ascendc::c_registers

namespace ascsim::ascendc::builtins {

using vector_bool = AscendC::Reg::MaskReg;
using vector_load_unalign = AscendC::Reg::UnalignRegForLoad;
using vector_store_unalign = AscendC::Reg::UnalignRegForStore;
using addr_reg = AscendC::Reg::AddrReg;
using iter_reg = addr_reg;

using vector_int8_t = c_registers::Vector<int8_t>;
using vector_uint8_t = c_registers::Vector<uint8_t>;
using vector_int16_t = c_registers::Vector<int16_t>;
using vector_uint16_t = c_registers::Vector<uint16_t>;
using vector_int32_t = c_registers::Vector<int32_t>;
using vector_uint32_t = c_registers::Vector<uint32_t>;
using vector_int64_t = c_registers::Vector<int64_t>;
using vector_uint64_t = c_registers::Vector<uint64_t>;
using vector_half = c_registers::Vector<half>;
using vector_bfloat16_t = c_registers::Vector<bfloat16_t>;
using vector_float = c_registers::Vector<float>;
using vector_int4x2_t = c_registers::Vector<int4x2_t>;
using vector_hifloat8_t = c_registers::Vector<hifloat8_t>;
using vector_fp8_e4m3fn_t = c_registers::Vector<fp8_e4m3fn_t>;
using vector_fp8_e5m2_t = c_registers::Vector<fp8_e5m2_t>;
using vector_fp8_e8m0_t = c_registers::Vector<fp8_e8m0_t>;
using vector_fp4x2_e2m1_t = c_registers::Vector<fp4x2_e2m1_t>;
using vector_fp4x2_e1m2_t = c_registers::Vector<fp4x2_e1m2_t>;

// Masks

/// With the values of `MaskPattern`.
enum MASK_PATTERN : uint8_t {
  PAT_ALL,
  PAT_VL1,
  PAT_VL2,
  PAT_VL3,
  PAT_VL4,
  PAT_VL8,
  PAT_VL16,
  PAT_VL32,
  PAT_VL64,
  PAT_VL128,
  PAT_M3,
  PAT_M4,
  PAT_H,
  PAT_Q,
  PAT_ALLF = 15,
};

inline vector_bool asc_create_mask_b8(MASK_PATTERN pattern) {
  return {static_cast<registers::MaskPattern>(pattern), 1};
}
inline vector_bool asc_create_mask_b16(MASK_PATTERN pattern) {
  return {static_cast<registers::MaskPattern>(pattern), 2};
}
inline vector_bool asc_create_mask_b32(MASK_PATTERN pattern) {
  return {static_cast<registers::MaskPattern>(pattern), 4};
}
inline vector_bool pset_b8(MASK_PATTERN pattern) { return asc_create_mask_b8(pattern); }
inline vector_bool pset_b16(MASK_PATTERN pattern) { return asc_create_mask_b16(pattern); }
inline vector_bool pset_b32(MASK_PATTERN pattern) { return asc_create_mask_b32(pattern); }
inline vector_bool asc_update_mask_b8(uint32_t& remaining) { return {remaining, 1}; }
inline vector_bool asc_update_mask_b16(uint32_t& remaining) { return {remaining, 2}; }
inline vector_bool asc_update_mask_b32(uint32_t& remaining) { return {remaining, 4}; }
inline vector_bool asc_get_mask_spr_b16() { return AscendC::Reg::MoveMask<uint16_t>(); }
inline vector_bool asc_get_mask_spr_b32() { return AscendC::Reg::MoveMask<uint32_t>(); }

template <class T>
void asc_copy(vector_bool& dst, const AscendC::Reg::RegTensor<T>& src, int64_t part, Here here = {}) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "a mask comes from a register with elements of 16 or 32 bits");
  require_range("part", part, 0, 8 * sizeof(T) - 1, here);
  registers::mask_from_register(sizeof(T), static_cast<int>(part), dst, src.reg[0], here);
}

// Loads

/// The increment would move the address register for all later iterations of its loop.
template <class T>
[[gnu::always_inline]] inline void asc_loadunalign_postupdate(AscendC::Reg::RegTensor<T>& dst,
                                                              vector_load_unalign& state,
                                                              const c_registers::Element<T>* from, addr_reg address,
                                                              uint32_t increment, Here here = {}) {
  if (increment != 0) {
    fail(here, "unsupported", "ascsim has no increment of an address register in a load",
         "pass 0, and put the whole step into asc_update_addr_reg");
  }
  AscendC::Reg::LoadUnAlign(dst, state, from, address, 0, here);
}

/// With indices of 32 bits, each element of 16 bits gets a lane of 32.
template <class T>
  requires(sizeof(T) == 2)
[[gnu::always_inline]] inline void asc_gather(AscendC::Reg::RegTensor<T>& dst, const T* from,
                                              const AscendC::Reg::RegTensor<uint32_t>& indices, const vector_bool& mask,
                                              Here here = {}) {
  registers::gather({.width = 2, .lane_width = 4, .index_width = 4}, dst.reg[0], from, indices.reg[0], mask, here);
}

// Barriers and the register of `asc_squeeze_with_status`

/// Four bits for the earlier accesses, and four for the later ones: a vector store or load, a scalar store or load.
enum MEM_TYPE : uint8_t {
  VV_ALL = 0x33,
  VST_VLD = 0x12,
  VLD_VST = 0x21,
  VST_VST = 0x11,
  VS_ALL = 0x3c,
  VST_LD = 0x18,
  VLD_ST = 0x24,
  VST_ST = 0x14,
  SV_ALL = 0xc3,
  ST_VLD = 0x42,
  LD_VST = 0x81,
  ST_VST = 0x41,
  SS_ALL = 0xcc,
  ST_LD = 0x48,
  LD_ST = 0x84,
  ST_ST = 0x44,
};

inline void mem_bar(MEM_TYPE type, Here here = {}) { registers::barrier(type >> 4, type & 0xf, here); }
inline void asc_mem_bar(MEM_TYPE type, Here here = {}) { mem_bar(type, here); }

inline void asc_clear_ar_spr() { AscendC::Reg::ClearSpr<AscendC::Reg::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_squeeze_status() { return AscendC::Reg::GetSpr<AscendC::Reg::SpecialPurposeReg::AR>(); }
inline int64_t asc_get_ar_spr() { return asc_get_squeeze_status(); }

// Address registers. A stride counts elements of the width in the name. `asc_create_iter_reg` is the older name.

[[gnu::always_inline]] inline addr_reg asc_update_addr_reg_b8(const c_registers::LoopCounters& loops, uint32_t stride0,
                                                              uint32_t stride1 = 0, uint32_t stride2 = 0,
                                                              uint32_t stride3 = 0) {
  return c_registers::address_of<1>(loops, stride0, stride1, stride2, stride3);
}

[[gnu::always_inline]] inline addr_reg asc_update_addr_reg_b16(const c_registers::LoopCounters& loops, uint32_t stride0,
                                                               uint32_t stride1 = 0, uint32_t stride2 = 0,
                                                               uint32_t stride3 = 0) {
  return c_registers::address_of<2>(loops, stride0, stride1, stride2, stride3);
}

[[gnu::always_inline]] inline addr_reg asc_update_addr_reg_b32(const c_registers::LoopCounters& loops, uint32_t stride0,
                                                               uint32_t stride1 = 0, uint32_t stride2 = 0,
                                                               uint32_t stride3 = 0) {
  return c_registers::address_of<4>(loops, stride0, stride1, stride2, stride3);
}

[[gnu::always_inline]] inline addr_reg asc_create_iter_reg_b8(const c_registers::LoopCounters& loops, uint32_t stride0,
                                                              uint32_t stride1 = 0, uint32_t stride2 = 0,
                                                              uint32_t stride3 = 0) {
  return c_registers::address_of<1>(loops, stride0, stride1, stride2, stride3);
}

[[gnu::always_inline]] inline addr_reg asc_create_iter_reg_b16(const c_registers::LoopCounters& loops, uint32_t stride0,
                                                               uint32_t stride1 = 0, uint32_t stride2 = 0,
                                                               uint32_t stride3 = 0) {
  return c_registers::address_of<2>(loops, stride0, stride1, stride2, stride3);
}

[[gnu::always_inline]] inline addr_reg asc_create_iter_reg_b32(const c_registers::LoopCounters& loops, uint32_t stride0,
                                                               uint32_t stride1 = 0, uint32_t stride2 = 0,
                                                               uint32_t stride3 = 0) {
  return c_registers::address_of<4>(loops, stride0, stride1, stride2, stride3);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
