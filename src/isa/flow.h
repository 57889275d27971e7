#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "isa/instruction.h"

/// What a footprint leaves out: which of the bits that an instruction writes come from which of those that it reads.
namespace ascsim::isa {

/// Elements on a grid of up to three axes, innermost first.
struct Strand {
  enum class Space : uint8_t {
    Input,      ///< A local memory before the instruction.
    Output,     ///< The memory that it writes, as far as the earlier flows have got.
    Temporary,  ///< Results on the way, at bytes below `kTemporaryBytes`.
    Offsets,    ///< These elements are used as addresses.
  };
  static constexpr int64_t kTemporaryBytes = int64_t{1} << 19;

  Space space;
  Memory memory;
  int64_t bit;                       ///< Where the first element starts.
  int bits;                          ///< Of an element.
  std::array<int64_t, 3> strides{};  ///< In elements.
};

/// Each element of `to` depends on the element of `from` at the same place in the grid, and on all that it did before.
struct Flow {
  Strand to, from;
  std::array<int64_t, 3> counts;
};

/// The core's state, for instructions whose data choose where the data go.
struct Contents {
  const std::byte* ub;
  const uint8_t* compare_register;
};

/// Visits the flows of an instruction from local memory to local memory, in the order in which they take effect.
void for_each_flow(const Instruction& instruction, Arch arch, Contents contents, FunctionRef<void(const Flow&)> visit);

/// An access with `is_partial`, cut down to the stretch that these contents make it touch. It may be left empty.
Access narrow(const Instruction& instruction, Access partial, Contents contents);

/// The dtypes of the numbers that an instruction computes from and gives; nothing if it only moves bits.
struct Arithmetic {
  Dtype from, to;
};
std::optional<Arithmetic> arithmetic_of(const Instruction& instruction);

}  // namespace ascsim::isa
