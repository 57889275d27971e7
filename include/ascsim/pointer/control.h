#pragma once

// The control register as one word, and locks that need not block.

#include "ascsim/basic/load_params.h"
#include "ascsim/basic/sync.h"

namespace ascsim::ascendc::pointer {

inline constexpr int kHf32Bit = 46, kHf32RoundingBit = 47, kMaskModeBit = 56;
/// The scalar unit's cache for UB, and the order in which a product's fractals are computed.
inline constexpr uint64_t kIdleControlBits = uint64_t{1} << 49 | uint64_t{1} << 51;
inline constexpr ControlField kControlFields[] = {kAtomicOpField,      kAtomicDtypeField,     kHif8Field,
                                                  kKeepsInfinityField, kFloat8NanField,       kIntegerSaturationField,
                                                  kCastWrapField,      kGlobalSaturationField};

constexpr int width_of(ControlField field) { return field == kAtomicDtypeField ? 3 : field == kAtomicOpField ? 2 : 1; }

inline uint64_t control_word() {
  const Modes& state = modes();
  uint64_t word = state.idle_control_bits;
  for (const ControlField field : kControlFields) set_bit_field(word, field, width_of(field), read_control(field));
  set_bit_field(word, kHf32Bit, 1, state.hf32);
  set_bit_field(word, kHf32RoundingBit, 1, state.hf32_ties_away);
  set_bit_field(word, kMaskModeBit, 1, state.mask_counts);
  return word;
}

inline void set_control_word(uint64_t word, Here here) {
  Modes& state = modes();
  for (const ControlField field : kControlFields) {
    const int64_t value = bit_field(word, field, width_of(field));
    if (value != read_control(field)) write_control(field, value, here);
  }
  state.hf32 = bit_field(word, kHf32Bit, 1) != 0;
  state.hf32_ties_away = bit_field(word, kHf32RoundingBit, 1) != 0;
  if (bit_field(word, kMaskModeBit, 1) != 0 && !state.mask_counts) state.mask_set_at = here;
  state.mask_counts = bit_field(word, kMaskModeBit, 1) != 0;
  state.idle_control_bits = word & kIdleControlBits;
  if (const uint64_t unknown = word ^ control_word(); unknown != 0) {
    fail(here, "unsupported", "ascsim does not have bit {} of the control register", "leave it at 0",
         __builtin_ctzll(unknown));
  }
}

/// All that the core issues later waits for that pipe. A cube core has no flag to its scalar unit.
inline void wait_for_pipe(pipe_t pipe, int64_t id, Here here) {
  if (identity().is_cube) return ::pipe_barrier(PIPE_ALL, here);
  ::set_flag(pipe, PIPE_S, id, here);
  ::wait_flag(pipe, PIPE_S, id, here);
}

inline void use_mutex(pipe_t pipe, int64_t id, bool locks, Here here) {
  const auto kind = identity().is_cube ? isa::CoreKind::Cube : isa::CoreKind::Vector;
  if (isa::has_pipe(kind, pipe_of(pipe))) issue(isa::MutexOp{pipe_of(pipe), id, locks}, here);
}

/// Only the 950 can hold one pipe. A2 holds the whole core.
inline void wait_for_core(isa::CrossCoreMode mode, pipe_t pipe, int64_t id, Here here) {
  issue(isa::CrossCoreWait{mode, pipe_of(pipe), id}, here);
}

inline void signal_core(isa::CrossCoreMode mode, pipe_t pipe, int64_t id, Here here) {
  require_cores_for(mode, here);
  issue(isa::CrossCoreSet{mode, pipe_of(pipe), id}, here);
}

}  // namespace ascsim::ascendc::pointer
