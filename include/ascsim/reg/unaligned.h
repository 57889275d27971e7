#pragma once

// Loads and stores at any address.

#include "ascsim/reg/memory.h"

namespace AscendC::Reg {

enum class SpecialPurposeReg : uint8_t { AR };

template <class T>
ASCSIM_REG_CALL void LoadUnAlignPre(UnalignReg& state, const T* src, asim::Here here = {}) {
  asreg::prepare_load(state, src, here);
}
template <class T>
ASCSIM_REG_CALL void LoadUnAlignPre(UnalignReg& state, const T* src, AddrReg offset, asim::Here here = {}) {
  asreg::prepare_load(state, asreg::after(src, offset.bytes), here);
}

template <class T = DefaultType, class U>
ASCSIM_REG_CALL void LoadUnAlign(U& dst, UnalignReg& state, const T* src, asim::Here here = {}) {
  asreg::load_unaligned(sizeof(T), asreg::contents(dst), state, src, asreg::kBytes * U::REG_NUM, here);
}
template <class T = DefaultType, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE, class U>
ASCSIM_REG_CALL void LoadUnAlign(U& dst, UnalignReg& state, T*& src, uint32_t stride, asim::Here here = {}) {
  const int64_t step = asreg::kSize<T> * static_cast<int32_t>(stride);
  asreg::load_unaligned(sizeof(T), asreg::contents(dst), state, src, step, here);
  asreg::advance<kPost>(src, step);
}
/// The vendor documents the last number as unused.
template <class T = DefaultType, class U>
ASCSIM_REG_CALL void LoadUnAlign(U& dst, UnalignReg& state, const T* src, AddrReg offset, uint32_t /*increment*/,
                                 asim::Here here = {}) {
  asreg::load_unaligned(sizeof(T), asreg::contents(dst), state, asreg::after(src, offset.bytes), offset.step_bytes,
                        here);
}

template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Load(U& dst, const T* src, asim::Here here = {}) {
  UnalignReg state;
  LoadUnAlignPre(state, src, here);
  LoadUnAlign(dst, state, src, here);
}

template <class T = DefaultType, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreUnAlign(T*& dst, const U& src, UnalignReg& state, uint32_t count, asim::Here here = {}) {
  asreg::store_unaligned(sizeof(T), dst, asreg::contents(src), state, asreg::kSize<T> * count, here);
  asreg::advance<kPost>(dst, asreg::kSize<T> * count);
}
template <class T = DefaultType, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreUnAlign(T* dst, const U& src, UnalignReg& state, AddrReg& offset, asim::Here here = {}) {
  asreg::store_unaligned(sizeof(T), asreg::after(dst, offset.bytes), src.reg[0], state, offset.step_bytes, here);
  offset.bytes += offset.step_bytes;
}
template <class T = DefaultType, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreUnAlign(T* base, const U& src, UnalignReg& state, asim::Here here = {}) {
  asreg::store_squeezed(sizeof(T), base, src.reg[0], state, kPost == PostLiteral::POST_MODE_UPDATE, here);
}
template <class T>
ASCSIM_REG_CALL void StoreUnAlign(T*& dst, const MaskReg& src, UnalignReg& state, asim::Here here = {}) {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4, "a mask is stored for elements of 16 or 32 bits");
  asreg::store_unaligned(sizeof(T), dst, src, state, here);
  dst = asreg::after(dst, asreg::kBytes / 8 / sizeof(T));
}

template <class T, PostLiteral kPost = PostLiteral::POST_MODE_UPDATE>
ASCSIM_REG_CALL void StoreUnAlignPost(T*& end, UnalignReg& state, int32_t stride, asim::Here here = {}) {
  asreg::finish_store(state, end, asreg::kSize<T> * stride, here);
  if (kPost == PostLiteral::POST_MODE_UPDATE) end += stride;
}
template <class T>
ASCSIM_REG_CALL void StoreUnAlignPost(T* base, UnalignReg& state, AddrReg offset, asim::Here here = {}) {
  asreg::finish_store(state, asreg::after(base, offset.bytes), offset.step_bytes, here);
}
template <class T>
ASCSIM_REG_CALL void StoreUnAlignPost(T* /*base*/, UnalignReg& state, asim::Here here = {}) {
  asreg::finish_store(state, here);
}

template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Store(T* dst, const U& src, uint32_t count, asim::Here here = {}) {
  UnalignReg state;
  StoreUnAlign(dst, src, state, count, here);
  asreg::finish_store(state, here);
}
template <class T = DefaultType, asreg::IsRegister U>
ASCSIM_REG_CALL void Store(T* dst, const U& src, asim::Here here = {}) {
  Store(dst, src, asreg::kBytes / asreg::kWordOf<U>, here);
}

template <SpecialPurposeReg kRegister>
ASCSIM_REG_CALL void ClearSpr(asim::Here /*here*/ = {}) {
  asreg::clear_squeezed_bytes();
}

template <SpecialPurposeReg kRegister>
ASCSIM_REG_CALL int64_t GetSpr(asim::Here /*here*/ = {}) {
  return asreg::squeezed_bytes();
}

}  // namespace AscendC::Reg
