#pragma once

// The register dialect. A source gets the headers of this folder only if it names something that this file declares.

#include "ascsim/basic/debug.h"
#include "ascsim/reg/old_names.h"

namespace AscendC {

namespace Reg {}
#if ASCSIM_NPU_ARCH == 3510
namespace MicroAPI = Reg;  // Kernels for A2 define a namespace of this name themselves.
#endif

constexpr uint32_t VECTOR_REG_WIDTH = ascsim::registers::kBytes;
constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 2 * VECTOR_REG_WIDTH;

using SpecialPurposeReg = Reg::SpecialPurposeReg;
using Reg::ClearSpr, Reg::GetSpr;

template <auto kFunction, class... Arguments>
void VF_CALL(Arguments&&... arguments) {
  asc_vf_call<kFunction>(arguments...);
}

}  // namespace AscendC

template <class T, ascsim::registers::IsRegister U>
void asc_dump_reg(const U& src, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  if (AscendC::asim::kPrints) ascsim::registers::dump(AscendC::asim::kDtype<T>, src.reg[0], label, count, here);
}
template <class T, ascsim::registers::IsRegister U>
void asc_dump(const U& src, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  asc_dump_reg<T>(src, label, count, here);
}
template <class T>
void asc_dump(const T* start, uint32_t label, uint32_t count, AscendC::asim::Here here = {}) {
  asc_dump_ubuf(start, label, count, here);
}
