#pragma once

// How a library routine is written: `routine(contract, problem, scratch, operands, here, steps)`.

#include "ascsim/basic/sync.h"
#include "ascsim/basic/vector.h"
#include "ascsim/detail/ascendc/routine.h"
#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

using AscendC::LocalTensor;

/// The `sharedTmpBuffer` of a call. Null stands for the overload that has none.
using SharedTmpBuffer = const LocalTensor<uint8_t>*;

template <class T>
RoutineOperand source(const LocalTensor<T>& tensor, int64_t elements) {
  return {RoutineOperand::Use::Source, tensor.address(), byte_offset<T>(elements)};
}

template <class T>
RoutineOperand reusable_source(const LocalTensor<T>& tensor, int64_t elements) {
  return {RoutineOperand::Use::Source, tensor.address(), byte_offset<T>(elements), true};
}

template <class T>
RoutineOperand weights(const LocalTensor<T>& tensor, int64_t elements) {
  return {RoutineOperand::Use::Weights, tensor.address(), byte_offset<T>(elements)};
}

template <class T>
RoutineOperand result(const LocalTensor<T>& tensor, int64_t elements) {
  return {RoutineOperand::Use::Result, tensor.address(), byte_offset<T>(elements)};
}

/// Checks a call against its contract, and runs `steps`. Findings and times name the routine and `here`, so the calls
/// in `steps` need no line of their own. The main source is the first operand.
template <class Arguments>
void routine(const isa::Contract<Arguments>& contract, const std::type_identity_t<Arguments>& problem,
             SharedTmpBuffer scratch, std::initializer_list<RoutineOperand> operands, Here here,
             FunctionRef<void(Routine&)> steps) {
  const isa::Scratch given = scratch != nullptr ? scratch_of(*scratch) : isa::Scratch{};
  const isa::ScratchSizes sizes = contract.scratch(kArch, problem);
  run_routine({.name = contract.name,
               .dtypes = contract.dtypes,
               .in_place = contract.in_place,
               .problem = problem,
               .sizes = sizes.floor == kUntouched ? isa::ScratchSizes{} : sizes,
               .given_scratch = scratch != nullptr ? &given : nullptr,
               .clobbers_source = problem.reuses_source && contract.reuse_clobbers_source.contains(problem.dtype),
               .operands = operands,
               .here = here},
              steps);
}

/// A tensor for intermediate values, which lasts until the routine ends.
template <class T>
LocalTensor<T> temporary(Routine& routine, int64_t elements) {
  return {routine.allocate(byte_offset<T>(elements)), TPosition::VECCALC, byte_offset<T>(elements)};
}

/// Goes between two steps of which the second needs the first.
inline void end_step() { AscendC::PipeBarrier<PIPE_V>(); }

/// All the UB that the pipe has left.
inline LocalTensor<uint8_t> stack_tensor() {
  const isa::Scratch stack = stack_space(Memory::UB);
  return {stack.address, TPosition::VECCALC, stack.bytes};
}

}  // namespace ascsim::ascendc
