#pragma once

// Aligned and indexed loads and stores, and the barrier between them.

#include "ascsim/reg/types.h"

namespace AscendC::Reg {

enum class LoadDist : uint8_t {
  DIST_NORM,
  DIST_BRC_B8,
  DIST_BRC_B16,
  DIST_BRC_B32,
  DIST_US_B8 = 6,
  DIST_US_B16,
  DIST_DS_B8,
  DIST_DS_B16,
  DIST_DINTLV_B8 = 11,
  DIST_DINTLV_B16,
  DIST_UNPACK_B8,
  DIST_UNPACK_B16,
  DIST_BLK,
  DIST_E2B_B16,
  DIST_E2B_B32,
  DIST_UNPACK_B32,
  DIST_DINTLV_B32,
  DIST_UNPACK4_B8,
};
enum class StoreDist : uint8_t {
  DIST_NORM_B8,
  DIST_NORM_B16,
  DIST_NORM_B32,
  DIST_FIRST_ELEMENT_B8,
  DIST_FIRST_ELEMENT_B16,
  DIST_FIRST_ELEMENT_B32,
  DIST_PACK_B16,
  DIST_PACK_B32,
  DIST_INTLV_B8,
  DIST_INTLV_B16,
  DIST_PACK_B64,
  DIST_INTLV_B32,
  DIST_PACK4_B32,
  DIST_NORM = 16,
};
enum class MaskDist : uint8_t { DIST_NORM, DIST_US, DIST_DS, DIST_PACK = 1 };
enum class PostLiteral : uint8_t { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class DataCopyMode : uint8_t { DATA_BLOCK_COPY };
enum class MemType : uint8_t { VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD, VEC_ALL, SCALAR_ALL };

}  // namespace AscendC::Reg

namespace ascsim::registers {

/// Of width 0 for one that takes two registers.
constexpr Distribution distribution(AscendC::Reg::LoadDist dist) {
  using enum AscendC::Reg::LoadDist;
  using enum Distribution::Kind;
  switch (dist) {
    case DIST_NORM:
      return {Plain, 1};
    case DIST_BRC_B8:
      return {One, 1};
    case DIST_BRC_B16:
      return {One, 2};
    case DIST_BRC_B32:
      return {One, 4};
    case DIST_US_B8:
      return {Up, 1};
    case DIST_US_B16:
      return {Up, 2};
    case DIST_DS_B8:
      return {Down, 1};
    case DIST_DS_B16:
      return {Down, 2};
    case DIST_UNPACK_B8:
      return {Halves, 1};
    case DIST_UNPACK_B16:
      return {Halves, 2};
    case DIST_UNPACK_B32:
      return {Halves, 4};
    case DIST_UNPACK4_B8:
      return {Quarters, 1};
    case DIST_BLK:
      return {Block, 1};
    case DIST_E2B_B16:
      return {ToBlocks, 2};
    case DIST_E2B_B32:
      return {ToBlocks, 4};
    default:
      return {Plain, 0};
  }
}

constexpr Distribution distribution(AscendC::Reg::StoreDist dist, uint8_t element_width) {
  using enum AscendC::Reg::StoreDist;
  using enum Distribution::Kind;
  switch (dist) {
    case DIST_NORM:
      return {Plain, element_width};
    case DIST_NORM_B8:
      return {Plain, 1};
    case DIST_NORM_B16:
      return {Plain, 2};
    case DIST_NORM_B32:
      return {Plain, 4};
    case DIST_FIRST_ELEMENT_B8:
      return {One, 1};
    case DIST_FIRST_ELEMENT_B16:
      return {One, 2};
    case DIST_FIRST_ELEMENT_B32:
      return {One, 4};
    case DIST_PACK_B16:
      return {Halves, 1};
    case DIST_PACK_B32:
      return {Halves, 2};
    case DIST_PACK_B64:
      return {Halves, 4};
    case DIST_PACK4_B32:
      return {Quarters, 1};
    default:
      return {Plain, 0};
  }
}

template <class T>
ASCSIM_REG_CALL T* after(T* pointer, int64_t bytes) {
  return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(pointer) + bytes);
}

template <AscendC::Reg::PostLiteral kPost, class T>
ASCSIM_REG_CALL void advance(T*& pointer, int64_t bytes) {
  static_assert(kPost == AscendC::Reg::PostLiteral::POST_MODE_UPDATE, "this call takes only POST_MODE_UPDATE");
  pointer = after(pointer, bytes);
}

template <class T>
constexpr int64_t kSize = sizeof(T);

/// The indices of a pair are its low words.
template <class T, class U, class V>
consteval Indexing indexing() {
  constexpr int kLane = sizeof(T) == 1 ? 2 : sizeof(T);
  static_assert(kLane == 8 ? kWordOf<V> == 4 || !IsPair<U> : kWidthOf<V> == kLane,
                "the indices are uint16_t for elements of 8 or 16 bits, and uint32_t for wider ones");
  return {sizeof(T), kLane, kWordOf<V>};
}

constexpr int accesses_of(AscendC::Reg::MemType type) {
  using enum AscendC::Reg::MemType;
  return type == VEC_ALL      ? kVectorStores | kVectorLoads
         : type == SCALAR_ALL ? kScalarStores | kScalarLoads
                              : 1 << static_cast<int>(type);
}

}  // namespace ascsim::registers

namespace AscendC::Reg {

template <class T>
ASCSIM_REG_CALL AddrReg CreateAddrReg(uint16_t index, uint32_t stride, asim::Here /*here*/ = {}) {
  return {asreg::kSize<T> * index * stride, asreg::kSize<T> * stride};
}
template <class T>
ASCSIM_REG_CALL AddrReg CreateAddrReg(uint16_t outer, uint32_t outer_stride, uint16_t index, uint32_t stride,
                                      std::integral auto... inner) {
  static_assert(sizeof...(inner) <= 4, "an address register follows at most four loops");
  AddrReg address = CreateAddrReg<T>(index, stride, inner...);
  address.bytes += asreg::kSize<T> * outer * outer_stride;
  return address;
}

// One register

template <class T = DefaultType, LoadDist kDist = LoadDist::DIST_NORM, asreg::IsRegister U>
ASCSIM_REG_CALL void LoadAlign(U& dst, const T* src, asim::Here here = {}) {
  constexpr asreg::Distribution kHow = asreg::distribution(kDist);
  static_assert(kHow.width != 0, "this LoadDist fills two registers");
  if constexpr (kDist == LoadDist::DIST_NORM) {
    asreg::load(asreg::contents(dst), src, here);
  } else {
    static_assert(!asreg::IsPair<U>, "RegTraitNumTwo takes only DIST_NORM");
    asreg::load(kHow, dst.reg[0], src, here);
  }
}
template <class T = DefaultType, PostLiteral kPost, LoadDist kDist = LoadDist::DIST_NORM, asreg::IsRegister U>
ASCSIM_REG_CALL void LoadAlign(U& dst, T*& src, int32_t stride, asim::Here here = {}) {
  LoadAlign<T, kDist>(dst, src, here);
  asreg::advance<kPost>(src, asreg::kSize<T> * stride);
}
template <class T = DefaultType, LoadDist kDist = LoadDist::DIST_NORM, asreg::IsRegister U>
ASCSIM_REG_CALL void LoadAlign(U& dst, const T* src, AddrReg offset, asim::Here here = {}) {
  LoadAlign<T, kDist>(dst, asreg::after(src, offset.bytes), here);
}

template <class T = DefaultType, StoreDist kDist = StoreDist::DIST_NORM, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreAlign(T* dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  constexpr asreg::Distribution kHow = asreg::distribution(kDist, asreg::kWidthOf<U>);
  static_assert(kHow.width != 0, "this StoreDist takes two registers");
  static_assert(kDist == StoreDist::DIST_NORM || !asreg::IsPair<U>, "RegTraitNumTwo takes only DIST_NORM");
  if constexpr (kHow.kind == asreg::Distribution::Kind::Plain) {
    asreg::store(kHow.width, dst, asreg::contents(src), mask, here);
  } else {
    asreg::store(kHow, dst, src.reg[0], mask, here);
  }
}
template <class T = DefaultType, PostLiteral kPost, StoreDist kDist = StoreDist::DIST_NORM, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreAlign(T*& dst, const U& src, int32_t stride, const MaskReg& mask, asim::Here here = {}) {
  StoreAlign<T, kDist>(dst, src, mask, here);
  asreg::advance<kPost>(dst, asreg::kSize<T> * stride);
}
template <class T = DefaultType, StoreDist kDist = StoreDist::DIST_NORM, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreAlign(T* dst, const U& src, AddrReg offset, const MaskReg& mask, asim::Here here = {}) {
  StoreAlign<T, kDist>(asreg::after(dst, offset.bytes), src, mask, here);
}

// Two registers

template <class T = DefaultType, LoadDist kDist, asreg::IsRegister U>
ASCSIM_REG_CALL void LoadAlign(U& even, U& odd, const T* src, asim::Here here = {}) {
  static_assert(asreg::distribution(kDist).width == 0 && !asreg::IsPair<U>,
                "two registers take DIST_DINTLV_B8, B16 or B32");
  constexpr int kWidth = kDist == LoadDist::DIST_DINTLV_B8 ? 1 : kDist == LoadDist::DIST_DINTLV_B16 ? 2 : 4;
  asreg::load_deinterleaved(kWidth, even.reg[0], odd.reg[0], src, here);
}
template <class T = DefaultType, PostLiteral kPost, LoadDist kDist, asreg::IsRegister U>
ASCSIM_REG_CALL void LoadAlign(U& even, U& odd, T*& src, int32_t stride, asim::Here here = {}) {
  LoadAlign<T, kDist>(even, odd, src, here);
  asreg::advance<kPost>(src, asreg::kSize<T> * stride);
}
template <class T = DefaultType, LoadDist kDist, asreg::IsRegister U>
ASCSIM_REG_CALL void LoadAlign(U& even, U& odd, const T* src, AddrReg offset, asim::Here here = {}) {
  LoadAlign<T, kDist>(even, odd, asreg::after(src, offset.bytes), here);
}

/// The chip ignores the mask.
template <class T = DefaultType, StoreDist kDist, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreAlign(T* dst, const U& a, const U& b, const MaskReg& /*mask*/, asim::Here here = {}) {
  static_assert(asreg::distribution(kDist, 1).width == 0 && !asreg::IsPair<U>,
                "two registers take DIST_INTLV_B8, B16 or B32");
  constexpr int kWidth = kDist == StoreDist::DIST_INTLV_B8 ? 1 : kDist == StoreDist::DIST_INTLV_B16 ? 2 : 4;
  asreg::store_interleaved(kWidth, dst, a.reg[0], b.reg[0], here);
}
template <class T = DefaultType, StoreDist kDist, asreg::IsRegister U>
ASCSIM_REG_CALL void StoreAlign(T* dst, const U& a, const U& b, AddrReg offset, const MaskReg& mask,
                                asim::Here here = {}) {
  StoreAlign<T, kDist>(asreg::after(dst, offset.bytes), a, b, mask, here);
}

// Strided blocks

template <class T = DefaultType, DataCopyMode kMode, class U>
ASCSIM_REG_CALL void LoadAlign(U& dst, const T* src, uint32_t block_stride, const MaskReg& mask, asim::Here here = {}) {
  static_assert(asreg::kWidthOf<U> <= 4, "DATA_BLOCK_COPY takes elements of at most 32 bits");
  asreg::load_blocks(asreg::kWidthOf<U>, dst.reg[0], src, block_stride, mask, here);
}
template <class T = DefaultType, DataCopyMode kMode, PostLiteral kPost, class U>
ASCSIM_REG_CALL void LoadAlign(U& dst, T*& src, uint32_t block_stride, uint32_t repeat_stride, const MaskReg& mask,
                               asim::Here here = {}) {
  T* const next = asreg::after(src, asim::isa::kBlockBytes * static_cast<int32_t>(repeat_stride));
  LoadAlign<T, kMode>(dst, kPost == PostLiteral::POST_MODE_UPDATE ? src : next, block_stride, mask, here);
  if (kPost == PostLiteral::POST_MODE_UPDATE) src = next;
}

template <class T = DefaultType, DataCopyMode kMode, class U>
ASCSIM_REG_CALL void StoreAlign(T* dst, const U& src, uint32_t block_stride, const MaskReg& mask,
                                asim::Here here = {}) {
  static_assert(asreg::kWidthOf<U> <= 4, "DATA_BLOCK_COPY takes elements of at most 32 bits");
  asreg::store_blocks(asreg::kWidthOf<U>, dst, src.reg[0], block_stride, mask, here);
}
template <class T = DefaultType, DataCopyMode kMode, PostLiteral kPost, class U>
ASCSIM_REG_CALL void StoreAlign(T*& dst, const U& src, uint32_t block_stride, uint32_t repeat_stride,
                                const MaskReg& mask, asim::Here here = {}) {
  T* const next = asreg::after(dst, asim::isa::kBlockBytes * static_cast<int32_t>(repeat_stride));
  StoreAlign<T, kMode>(kPost == PostLiteral::POST_MODE_UPDATE ? dst : next, src, block_stride, mask, here);
  if (kPost == PostLiteral::POST_MODE_UPDATE) dst = next;
}

// Masks. Their strides are in bytes.

template <class T, MaskDist kDist = MaskDist::DIST_NORM>
ASCSIM_REG_CALL void LoadAlign(MaskReg& dst, const T* src, asim::Here here = {}) {
  using enum asreg::Distribution::Kind;
  asreg::load(kDist == MaskDist::DIST_NORM ? Plain : kDist == MaskDist::DIST_US ? Up : Down, dst, src, here);
}
template <class T, PostLiteral kPost, MaskDist kDist = MaskDist::DIST_NORM>
ASCSIM_REG_CALL void LoadAlign(MaskReg& dst, T*& src, int32_t stride, asim::Here here = {}) {
  LoadAlign<T, kDist>(dst, src, here);
  asreg::advance<kPost>(src, stride);
}
template <class T, MaskDist kDist = MaskDist::DIST_NORM>
ASCSIM_REG_CALL void LoadAlign(MaskReg& dst, const T* src, AddrReg offset, asim::Here here = {}) {
  LoadAlign<T, kDist>(dst, asreg::after(src, offset.bytes), here);
}

template <class T, MaskDist kDist = MaskDist::DIST_NORM>
ASCSIM_REG_CALL void StoreAlign(T* dst, const MaskReg& src, asim::Here here = {}) {
  static_assert(kDist != MaskDist::DIST_DS, "a store takes DIST_NORM or DIST_PACK");
  asreg::store(kDist == MaskDist::DIST_PACK, dst, src, here);
}
template <class T, PostLiteral kPost, MaskDist kDist = MaskDist::DIST_NORM>
ASCSIM_REG_CALL void StoreAlign(T*& dst, const MaskReg& src, int32_t stride, asim::Here here = {}) {
  StoreAlign<T, kDist>(dst, src, here);
  asreg::advance<kPost>(dst, stride);
}
template <class T, MaskDist kDist = MaskDist::DIST_NORM>
ASCSIM_REG_CALL void StoreAlign(T* dst, const MaskReg& src, AddrReg offset, asim::Here here = {}) {
  StoreAlign<T, kDist>(asreg::after(dst, offset.bytes), src, here);
}

// By index

template <class Lane = DefaultType, class T, class Index = DefaultType, class U, class V>
ASCSIM_REG_CALL void Gather(U& dst, const T* base, const V& indices, const MaskReg& mask, asim::Here here = {}) {
  asreg::gather(asreg::indexing<T, U, V>(), asreg::contents(dst), base, indices.reg[0], mask, here);
}

template <class T = DefaultType, class U, class V>
ASCSIM_REG_CALL void GatherB(U& dst, const T* base, const V& byte_offsets, const MaskReg& mask, asim::Here here = {}) {
  static_assert(asreg::kWidthOf<V> == 4 && !asreg::IsPair<U>, "GatherB fills one register, by offsets in uint32_t");
  asreg::gather_blocks(dst.reg[0], base, byte_offsets.reg[0], mask, here);
}

template <class T = DefaultType, class Index = DefaultType, class U, class V>
ASCSIM_REG_CALL void Scatter(T* base, const U& src, const V& indices, const MaskReg& mask, asim::Here here = {}) {
  asreg::scatter(asreg::indexing<T, U, V>(), base, asreg::contents(src), indices.reg[0], mask, here);
}

template <MemType kEarlier, MemType kLater>
ASCSIM_REG_CALL void LocalMemBar(asim::Here here = {}) {
  constexpr int kFirst = asreg::accesses_of(kEarlier), kSecond = asreg::accesses_of(kLater);
  static_assert(((kFirst | kSecond) & (asreg::kVectorStores | asreg::kScalarStores)) != 0,
                "loads need no barrier between them");
  asreg::barrier(kFirst, kSecond, here);
}

}  // namespace AscendC::Reg
