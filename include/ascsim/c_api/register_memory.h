#pragma once

// Written by scripts/generate_wrappers.py. Do not edit.
//
// The C API's loads and stores of registers.

#include "ascsim/c_api/registers.h"

// clang-format off
namespace ascsim::ascendc::builtins {

template <class T>
[[gnu::always_inline]] inline void asc_loadalign(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::LoadDist::DIST_NORM>(dst, from, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, c_registers::Offset offset,
                   Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::LoadDist::DIST_NORM>(dst, offset.from<sizeof(T)>(from),
                                                                                      here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                              Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::LoadDist::DIST_NORM>(dst,
                                                                                                                                   from,
                                                                                                                                   step,
                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_BRC_B8, AscendC::Reg::LoadDist::DIST_BRC_B16, AscendC::Reg::LoadDist::DIST_BRC_B32>()>(dst,
                                                                                                                                                                                                           from,
                                                                                                                                                                                                           here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, c_registers::Offset offset,
                       Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_BRC_B8, AscendC::Reg::LoadDist::DIST_BRC_B16, AscendC::Reg::LoadDist::DIST_BRC_B32>()>(dst,
                                                                                                                                                                                                           offset.from<sizeof(T)>(from),
                                                                                                                                                                                                           here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                  Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_BRC_B8, AscendC::Reg::LoadDist::DIST_BRC_B16, AscendC::Reg::LoadDist::DIST_BRC_B32>()>(dst,
                                                                                                                                                                                                                                                        from,
                                                                                                                                                                                                                                                        step,
                                                                                                                                                                                                                                                        here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_elem(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_BRC_B8, AscendC::Reg::LoadDist::DIST_BRC_B16, AscendC::Reg::LoadDist::DIST_BRC_B32>()>(dst,
                                                                                                                                                                                                           from,
                                                                                                                                                                                                           here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_elem(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                            c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_BRC_B8, AscendC::Reg::LoadDist::DIST_BRC_B16, AscendC::Reg::LoadDist::DIST_BRC_B32>()>(dst,
                                                                                                                                                                                                           offset.from<sizeof(T)>(from),
                                                                                                                                                                                                           here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_elem_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                       Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_BRC_B8, AscendC::Reg::LoadDist::DIST_BRC_B16, AscendC::Reg::LoadDist::DIST_BRC_B32>()>(dst,
                                                                                                                                                                                                                                                        from,
                                                                                                                                                                                                                                                        step,
                                                                                                                                                                                                                                                        here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_v2(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::LoadDist::DIST_BLK>(dst, from, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_v2(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                          c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::LoadDist::DIST_BLK>(dst, offset.from<sizeof(T)>(from),
                                                                                     here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_postupdate_v2(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                     Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::LoadDist::DIST_BLK>(dst,
                                                                                                                                  from,
                                                                                                                                  step,
                                                                                                                                  here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_datablock(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::LoadDist::DIST_BLK>(dst, from, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_datablock(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                                 c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::LoadDist::DIST_BLK>(dst, offset.from<sizeof(T)>(from),
                                                                                     here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_datablock_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from,
                                            int32_t step, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::LoadDist::DIST_BLK>(dst,
                                                                                                                                  from,
                                                                                                                                  step,
                                                                                                                                  here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_v3(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 2, AscendC::Reg::LoadDist::DIST_E2B_B16, AscendC::Reg::LoadDist::DIST_E2B_B32>()>(dst,
                                                                                                                                                                      from,
                                                                                                                                                                      here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_v3(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                          c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 2, AscendC::Reg::LoadDist::DIST_E2B_B16, AscendC::Reg::LoadDist::DIST_E2B_B32>()>(dst,
                                                                                                                                                                      offset.from<sizeof(T)>(from),
                                                                                                                                                                      here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_postupdate_v3(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                     Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 2, AscendC::Reg::LoadDist::DIST_E2B_B16, AscendC::Reg::LoadDist::DIST_E2B_B32>()>(dst,
                                                                                                                                                                                                                   from,
                                                                                                                                                                                                                   step,
                                                                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_elem2datablock(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                                      Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 2, AscendC::Reg::LoadDist::DIST_E2B_B16, AscendC::Reg::LoadDist::DIST_E2B_B32>()>(dst,
                                                                                                                                                                      from,
                                                                                                                                                                      here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_elem2datablock(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                                      c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 2, AscendC::Reg::LoadDist::DIST_E2B_B16, AscendC::Reg::LoadDist::DIST_E2B_B32>()>(dst,
                                                                                                                                                                      offset.from<sizeof(T)>(from),
                                                                                                                                                                      here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_brc_elem2datablock_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from,
                                                 int32_t step, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 2, AscendC::Reg::LoadDist::DIST_E2B_B16, AscendC::Reg::LoadDist::DIST_E2B_B32>()>(dst,
                                                                                                                                                                                                                   from,
                                                                                                                                                                                                                   step,
                                                                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_upsample(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_US_B8, AscendC::Reg::LoadDist::DIST_US_B16>()>(dst,
                                                                                                                                                                   from,
                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_upsample(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                            c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_US_B8, AscendC::Reg::LoadDist::DIST_US_B16>()>(dst,
                                                                                                                                                                   offset.from<sizeof(T)>(from),
                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_upsample_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                       Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_US_B8, AscendC::Reg::LoadDist::DIST_US_B16>()>(dst,
                                                                                                                                                                                                                from,
                                                                                                                                                                                                                step,
                                                                                                                                                                                                                here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_downsample(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_DS_B8, AscendC::Reg::LoadDist::DIST_DS_B16>()>(dst,
                                                                                                                                                                   from,
                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_downsample(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                              c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_DS_B8, AscendC::Reg::LoadDist::DIST_DS_B16>()>(dst,
                                                                                                                                                                   offset.from<sizeof(T)>(from),
                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_downsample_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                         Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_DS_B8, AscendC::Reg::LoadDist::DIST_DS_B16>()>(dst,
                                                                                                                                                                                                                from,
                                                                                                                                                                                                                step,
                                                                                                                                                                                                                here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK_B8, AscendC::Reg::LoadDist::DIST_UNPACK_B16, AscendC::Reg::LoadDist::DIST_UNPACK_B32>()>(dst,
                                                                                                                                                                                                                    from,
                                                                                                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                          c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK_B8, AscendC::Reg::LoadDist::DIST_UNPACK_B16, AscendC::Reg::LoadDist::DIST_UNPACK_B32>()>(dst,
                                                                                                                                                                                                                    offset.from<sizeof(T)>(from),
                                                                                                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                     Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK_B8, AscendC::Reg::LoadDist::DIST_UNPACK_B16, AscendC::Reg::LoadDist::DIST_UNPACK_B32>()>(dst,
                                                                                                                                                                                                                                                                 from,
                                                                                                                                                                                                                                                                 step,
                                                                                                                                                                                                                                                                 here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack_v2(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK4_B8>()>(dst,
                                                                                                                                   from,
                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack_v2(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                             c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK4_B8>()>(dst,
                                                                                                                                   offset.from<sizeof(T)>(from),
                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack_postupdate_v2(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                        Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK4_B8>()>(dst,
                                                                                                                                                                                from,
                                                                                                                                                                                step,
                                                                                                                                                                                here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack4(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK4_B8>()>(dst,
                                                                                                                                   from,
                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack4(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                           c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK4_B8>()>(dst,
                                                                                                                                   offset.from<sizeof(T)>(from),
                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_unpack4_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t step,
                                      Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_UNPACK4_B8>()>(dst,
                                                                                                                                                                                from,
                                                                                                                                                                                step,
                                                                                                                                                                                here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_deintlv(AscendC::Reg::RegTensor<T>& dst, AscendC::Reg::RegTensor<T>& dst2,
                           const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_DINTLV_B8, AscendC::Reg::LoadDist::DIST_DINTLV_B16, AscendC::Reg::LoadDist::DIST_DINTLV_B32>()>(dst,
                                                                                                                                                                                                                    dst2,
                                                                                                                                                                                                                    from,
                                                                                                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_deintlv(AscendC::Reg::RegTensor<T>& dst, AscendC::Reg::RegTensor<T>& dst2,
                           const c_registers::Element<T>* from, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_DINTLV_B8, AscendC::Reg::LoadDist::DIST_DINTLV_B16, AscendC::Reg::LoadDist::DIST_DINTLV_B32>()>(dst,
                                                                                                                                                                                                                    dst2,
                                                                                                                                                                                                                    offset.from<sizeof(T)>(from),
                                                                                                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_deintlv_postupdate(AscendC::Reg::RegTensor<T>& dst, AscendC::Reg::RegTensor<T>& dst2,
                                      c_registers::Element<T>*& from, int32_t step, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::LoadDist::DIST_DINTLV_B8, AscendC::Reg::LoadDist::DIST_DINTLV_B16, AscendC::Reg::LoadDist::DIST_DINTLV_B32>()>(dst,
                                                                                                                                                                                                                                                                 dst2,
                                                                                                                                                                                                                                                                 from,
                                                                                                                                                                                                                                                                 step,
                                                                                                                                                                                                                                                                 here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign(vector_bool& bits, U* ub, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::MaskDist::DIST_NORM>(bits, ub, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign(vector_bool& bits, U* ub, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::MaskDist::DIST_NORM>(bits, offset.from<1>(ub), here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_postupdate(vector_bool& bits, U*& ub, int32_t step, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::MaskDist::DIST_NORM>(bits, ub,
                                                                                                             step,
                                                                                                             here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_upsample(vector_bool& bits, U* ub, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::MaskDist::DIST_US>(bits, ub, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_upsample(vector_bool& bits, U* ub, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::MaskDist::DIST_US>(bits, offset.from<1>(ub), here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_upsample_postupdate(vector_bool& bits, U*& ub, int32_t step, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::MaskDist::DIST_US>(bits, ub,
                                                                                                           step, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_downsample(vector_bool& bits, U* ub, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::MaskDist::DIST_DS>(bits, ub, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_downsample(vector_bool& bits, U* ub, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::MaskDist::DIST_DS>(bits, offset.from<1>(ub), here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadalign_downsample_postupdate(vector_bool& bits, U*& ub, int32_t step, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::MaskDist::DIST_DS>(bits, ub,
                                                                                                           step, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_loadalign(AscendC::Reg::RegTensor<T>& dst, U* ub, int32_t block_stride, int32_t repeat_stride,
                   const vector_bool& mask, Here here = {}) {
  AscendC::Reg::LoadAlign<U, AscendC::Reg::DataCopyMode::DATA_BLOCK_COPY, AscendC::Reg::PostLiteral::POST_MODE_NORMAL>(dst,
                                                                                                                       ub,
                                                                                                                       block_stride,
                                                                                                                       repeat_stride,
                                                                                                                       mask,
                                                                                                                       here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadalign_postupdate(AscendC::Reg::RegTensor<T>& dst, c_registers::Element<T>*& from, int32_t block_stride,
                              int32_t repeat_stride, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::LoadAlign<c_registers::Element<T>, AscendC::Reg::DataCopyMode::DATA_BLOCK_COPY, AscendC::Reg::PostLiteral::POST_MODE_UPDATE>(dst,
                                                                                                                                             from,
                                                                                                                                             block_stride,
                                                                                                                                             repeat_stride,
                                                                                                                                             mask,
                                                                                                                                             here);
}

template <class T>
[[gnu::always_inline]] inline void asc_load(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from, Here here = {}) {
  AscendC::Reg::Load(dst, from, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadunalign_pre(vector_load_unalign& state, U* ub, Here here = {}) {
  AscendC::Reg::LoadUnAlignPre(state, ub, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_loadunalign_pre(vector_load_unalign& state, U* ub, addr_reg address, Here here = {}) {
  AscendC::Reg::LoadUnAlignPre(state, ub, address, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadunalign(AscendC::Reg::RegTensor<T>& dst, vector_load_unalign& state, const c_registers::Element<T>* from,
                     Here here = {}) {
  AscendC::Reg::LoadUnAlign(dst, state, from, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_loadunalign_postupdate(AscendC::Reg::RegTensor<T>& dst, vector_load_unalign& state,
                                c_registers::Element<T>*& from, int32_t step, Here here = {}) {
  AscendC::Reg::LoadUnAlign(dst, state, from, step, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_gather_datablock(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                          const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::GatherB(dst, from, other, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_gather_datablock(AscendC::Reg::RegTensor<T>& dst, const c_registers::Element<T>* from,
                          const AscendC::Reg::RegTensor<U>& other, Here here = {}) {
  AscendC::Reg::GatherB(dst, from, other, c_registers::every_lane(), here);
}

template <class T, class V, class U>
[[gnu::always_inline]] inline void asc_gather(AscendC::Reg::RegTensor<T>& dst, const V* from,
                const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Gather(dst, from, other, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                    Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::StoreDist::DIST_NORM>(to, src, mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, c_registers::Offset offset,
                    const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::StoreDist::DIST_NORM>(offset.from<sizeof(T)>(to), src,
                                                                                        mask, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_postupdate(c_registers::Element<T>*& to, const AscendC::Reg::RegTensor<T>& src, int32_t step,
                               const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::StoreDist::DIST_NORM>(to,
                                                                                                                                     src,
                                                                                                                                     step,
                                                                                                                                     mask,
                                                                                                                                     here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_1st(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B8, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B16, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B32>()>(to,
                                                                                                                                                                                                                                             src,
                                                                                                                                                                                                                                             c_registers::every_lane(),
                                                                                                                                                                                                                                             here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_1st(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, c_registers::Offset offset,
                        Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B8, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B16, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B32>()>(offset.from<sizeof(T)>(to),
                                                                                                                                                                                                                                             src,
                                                                                                                                                                                                                                             c_registers::every_lane(),
                                                                                                                                                                                                                                             here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_1st_postupdate(c_registers::Element<T>*& to, const AscendC::Reg::RegTensor<T>& src, int32_t step,
                                   Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 1, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B8, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B16, AscendC::Reg::StoreDist::DIST_FIRST_ELEMENT_B32>()>(to,
                                                                                                                                                                                                                                                                                          src,
                                                                                                                                                                                                                                                                                          step,
                                                                                                                                                                                                                                                                                          c_registers::every_lane(),
                                                                                                                                                                                                                                                                                          here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                         Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 2, AscendC::Reg::StoreDist::DIST_PACK_B16, AscendC::Reg::StoreDist::DIST_PACK_B32, AscendC::Reg::StoreDist::DIST_PACK_B64>()>(to,
                                                                                                                                                                                                                   src,
                                                                                                                                                                                                                   mask,
                                                                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, c_registers::Offset offset,
                         const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 2, AscendC::Reg::StoreDist::DIST_PACK_B16, AscendC::Reg::StoreDist::DIST_PACK_B32, AscendC::Reg::StoreDist::DIST_PACK_B64>()>(offset.from<sizeof(T)>(to),
                                                                                                                                                                                                                   src,
                                                                                                                                                                                                                   mask,
                                                                                                                                                                                                                   here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_postupdate(c_registers::Element<T>*& to, const AscendC::Reg::RegTensor<T>& src, int32_t step,
                                    const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 2, AscendC::Reg::StoreDist::DIST_PACK_B16, AscendC::Reg::StoreDist::DIST_PACK_B32, AscendC::Reg::StoreDist::DIST_PACK_B64>()>(to,
                                                                                                                                                                                                                                                                src,
                                                                                                                                                                                                                                                                step,
                                                                                                                                                                                                                                                                mask,
                                                                                                                                                                                                                                                                here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_v2(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, const vector_bool& mask,
                            Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 4, AscendC::Reg::StoreDist::DIST_PACK4_B32>()>(to,
                                                                                                                                    src,
                                                                                                                                    mask,
                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_v2(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src,
                            c_registers::Offset offset, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 4, AscendC::Reg::StoreDist::DIST_PACK4_B32>()>(offset.from<sizeof(T)>(to),
                                                                                                                                    src,
                                                                                                                                    mask,
                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_postupdate_v2(c_registers::Element<T>*& to, const AscendC::Reg::RegTensor<T>& src,
                                       int32_t step, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 4, AscendC::Reg::StoreDist::DIST_PACK4_B32>()>(to,
                                                                                                                                                                                 src,
                                                                                                                                                                                 step,
                                                                                                                                                                                 mask,
                                                                                                                                                                                 here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_quarter(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src,
                                 const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 4, AscendC::Reg::StoreDist::DIST_PACK4_B32>()>(to,
                                                                                                                                    src,
                                                                                                                                    mask,
                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_quarter(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src,
                                 c_registers::Offset offset, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 4, AscendC::Reg::StoreDist::DIST_PACK4_B32>()>(offset.from<sizeof(T)>(to),
                                                                                                                                    src,
                                                                                                                                    mask,
                                                                                                                                    here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_pack_quarter_postupdate(c_registers::Element<T>*& to, const AscendC::Reg::RegTensor<T>& src,
                                            int32_t step, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, c_registers::by_width<sizeof(T), 4, AscendC::Reg::StoreDist::DIST_PACK4_B32>()>(to,
                                                                                                                                                                                 src,
                                                                                                                                                                                 step,
                                                                                                                                                                                 mask,
                                                                                                                                                                                 here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_intlv(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& a,
                          const AscendC::Reg::RegTensor<T>& b, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::StoreDist::DIST_INTLV_B8, AscendC::Reg::StoreDist::DIST_INTLV_B16, AscendC::Reg::StoreDist::DIST_INTLV_B32>()>(to,
                                                                                                                                                                                                                     a,
                                                                                                                                                                                                                     b,
                                                                                                                                                                                                                     c_registers::every_lane(),
                                                                                                                                                                                                                     here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_intlv(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& a,
                          const AscendC::Reg::RegTensor<T>& b, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, c_registers::by_width<sizeof(T), 1, AscendC::Reg::StoreDist::DIST_INTLV_B8, AscendC::Reg::StoreDist::DIST_INTLV_B16, AscendC::Reg::StoreDist::DIST_INTLV_B32>()>(offset.from<sizeof(T)>(to),
                                                                                                                                                                                                                     a,
                                                                                                                                                                                                                     b,
                                                                                                                                                                                                                     c_registers::every_lane(),
                                                                                                                                                                                                                     here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storealign(U* ub, const vector_bool& p, Here here = {}) {
  AscendC::Reg::StoreAlign<U, AscendC::Reg::MaskDist::DIST_NORM>(ub, p, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storealign(U* ub, const vector_bool& p, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::StoreAlign<U, AscendC::Reg::MaskDist::DIST_NORM>(offset.from<1>(ub), p, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storealign_postupdate(U*& ub, const vector_bool& p, int32_t step, Here here = {}) {
  AscendC::Reg::StoreAlign<U, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::MaskDist::DIST_NORM>(ub, p,
                                                                                                              step,
                                                                                                              here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storealign_pack(U* ub, const vector_bool& p, Here here = {}) {
  AscendC::Reg::StoreAlign<U, AscendC::Reg::MaskDist::DIST_PACK>(ub, p, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storealign_pack(U* ub, const vector_bool& p, c_registers::Offset offset, Here here = {}) {
  AscendC::Reg::StoreAlign<U, AscendC::Reg::MaskDist::DIST_PACK>(offset.from<1>(ub), p, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storealign_pack_postupdate(U*& ub, const vector_bool& p, int32_t step, Here here = {}) {
  AscendC::Reg::StoreAlign<U, AscendC::Reg::PostLiteral::POST_MODE_UPDATE, AscendC::Reg::MaskDist::DIST_PACK>(ub, p,
                                                                                                              step,
                                                                                                              here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, int32_t block_stride,
                    int32_t repeat_stride, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::DataCopyMode::DATA_BLOCK_COPY, AscendC::Reg::PostLiteral::POST_MODE_NORMAL>(to,
                                                                                                                                              src,
                                                                                                                                              block_stride,
                                                                                                                                              repeat_stride,
                                                                                                                                              mask,
                                                                                                                                              here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storealign_postupdate(c_registers::Element<T>*& to, const AscendC::Reg::RegTensor<T>& src,
                               int32_t block_stride, int32_t repeat_stride, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::StoreAlign<c_registers::Element<T>, AscendC::Reg::DataCopyMode::DATA_BLOCK_COPY, AscendC::Reg::PostLiteral::POST_MODE_UPDATE>(to,
                                                                                                                                              src,
                                                                                                                                              block_stride,
                                                                                                                                              repeat_stride,
                                                                                                                                              mask,
                                                                                                                                              here);
}

template <class T>
[[gnu::always_inline]] inline void asc_store(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, Here here = {}) {
  AscendC::Reg::Store(to, src, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_store(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src, int32_t count, Here here = {}) {
  AscendC::Reg::Store(to, src, count, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storeunalign(c_registers::Element<T>* to, vector_load_unalign& state, const AscendC::Reg::RegTensor<T>& src,
                      int32_t count, Here here = {}) {
  AscendC::Reg::StoreUnAlign(to, src, state, count, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storeunalign_postupdate(c_registers::Element<T>*& to, vector_load_unalign& state,
                                 const AscendC::Reg::RegTensor<T>& src, int32_t count, Here here = {}) {
  AscendC::Reg::StoreUnAlign(to, src, state, count, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storeunalign_postupdate(c_registers::Element<T>* to, vector_load_unalign& state,
                                 const AscendC::Reg::RegTensor<T>& src, addr_reg& address, Here here = {}) {
  AscendC::Reg::StoreUnAlign(to, src, state, address, here);
}

template <class T>
[[gnu::always_inline]] inline void asc_storeunalign_postupdate(c_registers::Element<T>* to, vector_load_unalign& state,
                                 const AscendC::Reg::RegTensor<T>& src, Here here = {}) {
  AscendC::Reg::StoreUnAlign(to, src, state, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storeunalign_postupdate(U*& ub, vector_load_unalign& state, const vector_bool& p, Here here = {}) {
  AscendC::Reg::StoreUnAlign(ub, p, state, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storeunalign_post(U* ub, vector_load_unalign& state, Here here = {}) {
  AscendC::Reg::StoreUnAlignPost(ub, state, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storeunalign_post(U* ub, vector_load_unalign& state, addr_reg address, Here here = {}) {
  AscendC::Reg::StoreUnAlignPost(ub, state, address, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storeunalign_post(U* ub, vector_load_unalign& state, int32_t step, Here here = {}) {
  AscendC::Reg::StoreUnAlignPost<U, AscendC::Reg::PostLiteral::POST_MODE_NORMAL>(ub, state, step, here);
}

template <class U>
[[gnu::always_inline]] inline void asc_storeunalign_post_postupdate(U*& ub, vector_load_unalign& state, int32_t step, Here here = {}) {
  AscendC::Reg::StoreUnAlignPost(ub, state, step, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_scatter(c_registers::Element<T>* to, const AscendC::Reg::RegTensor<T>& src,
                 const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Scatter(to, src, other, mask, here);
}

template <class T, class U>
[[gnu::always_inline]] inline void asc_scatter(const AscendC::Reg::RegTensor<T>& src, c_registers::Element<T>* to,
                 const AscendC::Reg::RegTensor<U>& other, const vector_bool& mask, Here here = {}) {
  AscendC::Reg::Scatter(to, src, other, mask, here);
}

}  // namespace ascsim::ascendc::builtins

using namespace ascsim::ascendc::builtins;
