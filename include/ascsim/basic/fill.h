#pragma once

// Filling GM.

#include "ascsim/lib/math.h"

namespace AscendC {

template <class T>
void Fill(const GlobalTensor<T>& dst, uint64_t count, std::type_identity_t<T> value, asim::Here here = {}) {
  if (asim::identity().is_cube || count == 0) return;
  // With no pipe, it takes the space that A2 keeps for the library at the top of UB.
  constexpr int64_t kReserve = asim::isa::kSelectReserveBytes;
  const LocalTensor<uint8_t> stack =
      asim::open_pipe() != nullptr
          ? asim::stack_tensor()
          : LocalTensor<uint8_t>(TPosition::VECCALC, asim::capacity(asim::Memory::UB) - kReserve, kReserve);
  if (stack.GetLength() == 0)
    asim::fail(here, "local-overflow", "Fill needs some UB, but the pipe has none left",
               "leave at least 32 bytes free");
  const uint64_t chunk = ::min(count, stack.GetLength() / sizeof(T));
  uint32_t pattern = 0;
  for (size_t at = 0; at < 4; at += sizeof(T))
    __builtin_memcpy(reinterpret_cast<char*>(&pattern) + at, &value, ::min(sizeof(T), size_t{4}));
  ::pipe_barrier(PIPE_ALL, here);
  if constexpr (sizeof(T) == 8) {
    Duplicate(stack.ReinterpretCast<T>(), value, chunk, {}, 1, 8, here);
  } else {
    Duplicate(stack.ReinterpretCast<uint32_t>(), pattern, asim::ceil_div(chunk * sizeof(T), 4), {}, 1, 8, here);
  }
  ::pipe_barrier(PIPE_ALL, here);
  for (uint64_t done = 0; done < count; done += chunk) {
    asim::issue(asim::isa::CopyPad{dst[done].address(), stack, asim::kDtype<T>, 1,
                                   asim::byte_offset<T>(::min(chunk, count - done))},
                here);
  }
  ::pipe_barrier(PIPE_ALL, here);
}

template <class T>
void InitGlobalMemory(const GlobalTensor<T>& dst, uint64_t count, std::type_identity_t<T> value, asim::Here here = {}) {
  Fill(dst, count, value, here);
}

template <class T>
void InitOutput(const GlobalTensor<T>& dst, uint32_t count, std::type_identity_t<T> value = 0, asim::Here here = {}) {
  Fill(dst, count, value, here);
}

}  // namespace AscendC
