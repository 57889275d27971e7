#pragma once

#include "ascsim/lib/contracts/arange.h"
#include "ascsim/lib/routine.h"

namespace AscendC {

template <class T>
void Arange(const LocalTensor<T>& dst, std::type_identity_t<T> first, std::type_identity_t<T> step, int32_t count,
            asim::Here here = {}) {
  // A2 stores its first block element by element, and then writes whole blocks.
  constexpr int64_t kBlock = asim::isa::block_elements(asim::kDtype<T>);
  const bool is_exact = asim::has(asim::kArch, asim::cap::kLibraryInRegisters) || count <= kBlock;
  const int64_t written = is_exact ? count : asim::round_up(count, kBlock);
  asim::routine(asim::kArange, {asim::kDtype<T>, 1, written}, nullptr, {asim::result(dst, written)}, here,
                [&](asim::Routine&) {
                  asim::issue(asim::isa::Iota{.dtype = asim::kDtype<T>,
                                              .dst = {dst},
                                              .lanes = {written},
                                              .first = asim::bits_of(first),
                                              .has_step = true,
                                              .step = asim::bits_of(step)},
                              here);
                });
}

/// The older spelling.
template <class T>
void ArithProgression(const LocalTensor<T>& dst, std::type_identity_t<T> first, std::type_identity_t<T> step,
                      int32_t count, asim::Here here = {}) {
  Arange(dst, first, step, count, here);
}

}  // namespace AscendC
