#pragma once

#include <array>
#include <cstddef>

#include "base/function_ref.h"
#include "isa/operand.h"

/// What a footprint leaves out: which of the bits that an instruction writes come from which of those that it reads.
namespace ascsim::isa {

/// A count or a stride for each of three axes, innermost first.
using Grid = std::array<int64_t, 3>;

/// Elements of a local memory, or of the instruction's GM buffer, on a grid.
struct StridedView {
  enum class Space : uint8_t {
    Input,      ///< A memory before the instruction.
    Output,     ///< The memory that it writes, with the effect of the earlier flows.
    Temporary,  ///< Intermediate results, at bytes below `kTemporaryBytes`.
    Offsets,    ///< These elements are used as addresses.
  };
  static constexpr int64_t kTemporaryBytes = int64_t{1} << 19;

  Space space;
  Memory memory;
  int64_t bit;     ///< Where the first element starts.
  int bits;        ///< Of an element.
  Grid strides{};  ///< In elements.
};

/// Each element of `to` comes to depend on the element of `from` at the same place in the grid as well.
struct Flow {
  StridedView to, from;
  Grid counts;
};

/// The core's state, for instructions whose data choose where the data go.
struct Contents {
  const std::byte* ub;
  const uint8_t* compare_register;
};

/// What an instruction's `flow` is given. Rules take it as `auto`, so that only the code that calls them compiles them.
struct Flows {
  Arch arch;
  Contents contents;
  FunctionRef<void(const Flow&)> visit;

  void add(const StridedView& to, const StridedView& from, int64_t inner, int64_t middle = 1, int64_t outer = 1) const {
    visit({to, from, {inner, middle, outer}});
  }
};

inline constexpr Dtype kByte = Dtype::U8;
inline constexpr StridedView kOffsets{StridedView::Space::Offsets, Memory::UB, 0, 8};

constexpr StridedView input(const Address& start, Dtype dtype, Grid strides = {1}, int64_t first = 0) {
  return {StridedView::Space::Input, start.memory, 8 * start.offset + first * bit_width(dtype), bit_width(dtype),
          strides};
}

constexpr StridedView output(const Address& start, Dtype dtype, Grid strides = {1}, int64_t first = 0) {
  StridedView view = input(start, dtype, strides, first);
  view.space = StridedView::Space::Output;
  return view;
}

constexpr StridedView temporary(Grid strides, int64_t first = 0) {
  return {StridedView::Space::Temporary, Memory::UB, 8 * first, 8, strides};
}

inline bool is_set(const void* bits, int64_t bit) {
  return (static_cast<const uint8_t*>(bits)[bit / 8] >> bit % 8 & 1) != 0;
}

}  // namespace ascsim::isa
