#pragma once

#include <bit>

#include "base/function_ref.h"
#include "isa/rules.h"

/// Masks, repeats and strides: which bytes the lanes of a vector instruction are.
namespace ascsim::isa {

inline constexpr int64_t kMaxRepeats = 255;

/// Which elements a vector instruction works on.
struct Lanes {
  enum class Form : uint8_t {
    Count,  ///< The first `count` lanes, over as many repeats as that takes.
    Mask,   ///< In each of `repeats` repeats, the lanes whose bit is set.
  };
  Field count = 0;
  Form form = Form::Count;
  Field repeats = 0, mask_low = 0, mask_high = 0;
};

/// Strides are in blocks, from start to start.
struct VectorOperand {
  static constexpr Field kDense = -1;  ///< A repeat stride that leaves no gap, whatever the operand's width.

  Address address;
  Field block_stride = 1, repeat_stride = kDense;
};

constexpr bool is_empty(const Lanes& lanes) {
  if (lanes.form == Lanes::Form::Count) return lanes.count == 0;
  return lanes.repeats == 0 || (lanes.mask_low == 0 && lanes.mask_high == 0);
}

void describe(const Lanes& lanes, auto& f, int64_t max_repeats = kMaxRepeats) {
  if (lanes.form == Lanes::Form::Count) return f.number("count", lanes.count, 0, kMax31);
  f.number("repeats", lanes.repeats, 0, max_repeats);
  f.bits("mask_low", lanes.mask_low);
  f.bits("mask_high", lanes.mask_high);
}

constexpr bool has_no_strides(const VectorOperand& operand) {
  return operand.block_stride == 1 && operand.repeat_stride == VectorOperand::kDense;
}

/// Instructions with one source have wider stride fields than those with two.
struct StrideLimits {
  int64_t block, repeat;
};

inline constexpr StrideLimits kUnaryStrides{kMax16, kMax8}, kBinaryStrides{kMax8, kMax8}, kWideStrides{kMax16, kMax16};

void describe(const char* name, const VectorOperand& operand, auto& f, StrideLimits limits) {
  f.address(name, operand.address, {Memory::UB}, kBlockBytes);
  f.within(name);
  f.option("block_stride", operand.block_stride, 0, limits.block, 1);
  f.option("repeat_stride", operand.repeat_stride, VectorOperand::kDense, limits.repeat, VectorOperand::kDense);
  f.within("");
}

/// The dtypes for which most calls take a mask. Some also take one for 64-bit elements. None can for bytes, since a
/// mask has 128 bits.
inline constexpr DtypeSet kMaskable = kHalvesAndWords, kMaskableWithLongs = kMaskable | vector_dtypes::kLongs;

inline void check(const Lanes& lanes, Dtype widest, DtypeSet maskable = kMaskable) {
  if (lanes.form == Lanes::Form::Count || maskable.contains(widest)) return;
  refuse("unsupported", "use the form that takes a count", "it takes no mask for elements of ", widest);
}

/// The 950 can take an instruction's scalar from an element in UB, at any multiple of its size.
void describe_scalar_in_ub(const Address& element, Dtype dtype, auto& f) {
  f.address("scalar_at", element, {Memory::UB}, byte_width(dtype));
}

/// The lanes of an instruction, once the widest dtype has fixed how many there are in a repeat.
class LaneGrid {
 public:
  constexpr LaneGrid(const Lanes& lanes, Dtype widest) : lanes_(lanes), widest_(widest) {}

  constexpr int64_t width() const {
    return int64_t{8 * kRepeatBytes} >> std::countr_zero(unsigned(bit_width(widest_)));
  }
  constexpr bool is_counted() const { return lanes_.form == Lanes::Form::Count; }
  constexpr int64_t repeats() const { return is_counted() ? ceil_div(lanes_.count, width()) : lanes_.repeats; }

  /// If the active lanes are the first so many, counting on from one repeat to the next, their number; otherwise -1.
  constexpr int64_t prefix() const {
    if (is_counted()) return lanes_.count;
    const int64_t ones = next(0, false);
    if (ones == width()) return ones * lanes_.repeats;
    return lanes_.repeats == 1 && next(ones, true) == width() ? ones : -1;
  }

  /// The bytes from one repeat of that operand to the next.
  constexpr int64_t repeat_bytes(const VectorOperand& operand, Dtype dtype) const {
    return operand.repeat_stride == VectorOperand::kDense ? bytes_of(width(), dtype)
                                                          : operand.repeat_stride * kBlockBytes;
  }

  constexpr bool is_dense(const VectorOperand& operand, Dtype dtype) const {
    if (operand.block_stride != 1) return false;
    return operand.repeat_stride == VectorOperand::kDense ||
           operand.repeat_stride * kBlockBytes == bytes_of(width(), dtype) || repeats() == 1;
  }

  /// Lanes [begin, end) are active in `repeats` repeats from `first_repeat` on.
  struct Run {
    int64_t begin, end, first_repeat, repeats;
  };

  constexpr void for_each_run(const auto& visit) const {
    if (is_counted()) {
      const int64_t whole = lanes_.count / width();
      if (whole != 0) visit(Run{0, width(), 0, whole});
      if (lanes_.count % width() != 0) visit(Run{0, lanes_.count % width(), whole, 1});
      return;
    }
    for (int64_t begin = next(0, true); begin < width();) {
      const int64_t end = next(begin, false);
      visit(Run{begin, end, 0, lanes_.repeats});
      begin = next(end, true);
    }
  }

  constexpr bool is_active(int64_t repeat, int64_t lane) const {
    if (is_counted()) return repeat * width() + lane < lanes_.count;
    return ((lane < 64 ? lanes_.mask_low : lanes_.mask_high) >> (lane & 63) & 1) != 0;
  }

  /// The bytes of one operand.
  constexpr void footprint(Role role, const VectorOperand& operand, Dtype dtype, const auto& touch) const {
    if (is_counted() && has_no_strides(operand)) {
      return touch(access(role, operand.address, bytes_of(lanes_.count, dtype)));
    }
    strided_footprint(role, operand, dtype, touch);
  }

 private:
  /// The first lane from `from` on that is active, or that is not; the width if there is none.
  constexpr int64_t next(int64_t from, bool active) const {
    for (; from < std::min<int64_t>(width(), 128); from = (from | 63) + 1) {
      const auto word = static_cast<uint64_t>(from < 64 ? lanes_.mask_low : lanes_.mask_high);
      const uint64_t rest = (active ? word : ~word) >> (from & 63);
      if (rest != 0) return std::min(from + std::countr_zero(rest), width());
    }
    return width();
  }

  void strided_footprint(Role role, const VectorOperand& operand, Dtype dtype,
                         FunctionRef<void(const Access&)> touch) const;

  const Lanes& lanes_;
  Dtype widest_;
};

/// Where the lanes of one operand lie, in its elements.
struct LaneLayout {
  Address start;
  Dtype dtype;
  int64_t per_block, block_stride, repeat_stride;

  LaneLayout(const LaneGrid& grid, const VectorOperand& operand, Dtype dtype)
      : start(operand.address),
        dtype(dtype),
        per_block(block_elements(dtype)),
        block_stride(operand.block_stride * per_block),
        repeat_stride(8 * grid.repeat_bytes(operand, dtype) / bit_width(dtype)) {}

  int64_t element(int64_t repeat, int64_t lane) const {
    return repeat * repeat_stride + lane / per_block * block_stride + lane % per_block;
  }
  /// The end of the lanes from `lane` on that lie side by side.
  int64_t contiguous_end(int64_t lane, int64_t end) const {
    return block_stride == per_block ? end : std::min(end, round_up(lane + 1, per_block));
  }
};

constexpr Dtype wider(Dtype a, Dtype b) { return bit_width(a) >= bit_width(b) ? a : b; }

/// The bits of all the lanes, active or not, up to the last one that counts.
constexpr int64_t bit_bytes(const Lanes& lanes, Dtype dtype) {
  return ceil_div(lanes.form == Lanes::Form::Count ? lanes.count : lanes.repeats * repeat_elements(dtype), 8);
}

/// All eight blocks of each repeat.
constexpr Access whole_repeats(Role role, const VectorOperand& operand, int64_t repeats) {
  const int64_t stride = operand.repeat_stride == VectorOperand::kDense ? 8 : operand.repeat_stride;
  return access(role, operand.address, kBlockBytes, {8, operand.block_stride * kBlockBytes},
                {repeats, stride * kBlockBytes});
}

void for_each_lane(const LaneGrid& grid, const auto& visit) {
  grid.for_each_run([&](const LaneGrid::Run& run) {
    for (int64_t repeat = run.first_repeat; repeat < run.first_repeat + run.repeats; ++repeat) {
      for (int64_t lane = run.begin; lane < run.end; ++lane) visit(repeat, lane);
    }
  });
}

void flow_lanes(const auto& flows, const LaneLayout& to, const LaneLayout& from, int64_t repeat, int64_t lane,
                int64_t lanes, int64_t repeats) {
  flows.add(output(to.start, to.dtype, {1, to.repeat_stride}, to.element(repeat, lane)),
            input(from.start, from.dtype, {1, from.repeat_stride}, from.element(repeat, lane)), lanes, repeats);
}

void flow_by_lane(const auto& flows, const LaneGrid& grid, const LaneLayout& to, const LaneLayout& from) {
  grid.for_each_run([&](const LaneGrid::Run& run) {
    for (int64_t lane = run.begin, end = 0; lane < run.end; lane = end) {
      end = to.contiguous_end(lane, from.contiguous_end(lane, run.end));
      flow_lanes(flows, to, from, run.first_repeat, lane, end - lane, run.repeats);
    }
  });
}

/// One element goes into every lane.
void flow_to_every_lane(const auto& flows, const LaneGrid& grid, const LaneLayout& to, const Address& element,
                        Dtype dtype) {
  grid.for_each_run([&](const LaneGrid::Run& run) {
    for (int64_t lane = run.begin, end = 0; lane < run.end; lane = end) {
      end = to.contiguous_end(lane, run.end);
      flows.add(output(to.start, to.dtype, {1, to.repeat_stride}, to.element(run.first_repeat, lane)),
                input(element, dtype, {}), end - lane, run.repeats);
    }
  });
}

constexpr int64_t repeats_of(int64_t elements, Dtype dtype) {
  return ceil_div(bytes_of(elements, dtype), kRepeatBytes);
}

/// The overlap rule of an instruction whose results stay in their lanes.
Sharing share_by_lane(const Lanes& lanes, const VectorOperand& dst, Dtype to,
                      std::initializer_list<VectorOperand> sources, Dtype from);

}  // namespace ascsim::isa
