#pragma once

// The three forms of a vector call, as one signature: `(..., count)`, `(..., mask, repeats, params)` and
// `(..., mask[], repeats, params)`.

#include "ascsim/basic/scalar.h"

namespace AscendC {

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(int64_t dst_block, int64_t src_block, int64_t dst_repeat, int64_t src_repeat)
      : dstBlkStride(dst_block), srcBlkStride(src_block), dstRepStride(dst_repeat), srcRepStride(src_repeat) {}

  int64_t dstBlkStride = 1, srcBlkStride = 1, dstRepStride = 8, srcRepStride = 8;
};

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(int64_t dst_block, int64_t src0_block, int64_t src1_block, int64_t dst_repeat,
                               int64_t src0_repeat, int64_t src1_repeat)
      : dstBlkStride(dst_block),
        src0BlkStride(src0_block),
        src1BlkStride(src1_block),
        dstRepStride(dst_repeat),
        src0RepStride(src0_repeat),
        src1RepStride(src1_repeat) {}

  int64_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1, dstRepStride = 8, src0RepStride = 8,
          src1RepStride = 8;
};

enum class MaskMode : uint8_t { NORMAL, COUNTER };

}  // namespace AscendC

namespace ascsim::ascendc {

/// A count, a number of lanes, or an array of mask bits.
struct Extent {
  template <Integer Count>
  Extent(const Count& given) : value(static_cast<int64_t>(given)) {}
  Extent(const uint64_t* given) : bits(given) {}

  int64_t value = 0;
  const uint64_t* bits = nullptr;
};

/// A number that the call may leave out.
struct Optional {
  Optional() = default;
  template <Integer Count>
  Optional(const Count& given) : value(static_cast<int64_t>(given)), is_given(true) {}

  int64_t value = 0;
  bool is_given = false;
};

inline void load_mask(Modes& modes, Extent mask, int64_t width) {
  const auto ones = [](int64_t count) {
    return count <= 0 ? 0 : count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
  };
  if (mask.bits != nullptr) {
    modes.mask_low = mask.bits[0];
    modes.mask_high = width > 64 && !modes.mask_counts ? mask.bits[1] : 0;
  } else {
    modes.mask_low = modes.mask_counts ? mask.value : ones(mask.value);
    modes.mask_high = modes.mask_counts || width <= 64 ? 0 : ones(mask.value - 64);
  }
}

/// The lanes of one call, and its operands in them.
class Form {
 public:
  Form(Extent extent, Optional repeats, bool sets_mask, Dtype widest, Here at)
      : here(at), width_(isa::repeat_elements(widest)), has_strides_(repeats.is_given) {
    Modes& state = modes();
    if (sets_mask) state.mask_is_users = false;
    if (!repeats.is_given) {
      lanes.count = !sets_mask && state.mask_counts ? static_cast<int64_t>(state.mask_low) : extent.value;
      if (!sets_mask) return;
      state.mask_counts = false;
      state.mask_low = state.mask_high = ~uint64_t{0};
      return;
    }
    if (sets_mask) load_mask(state, extent, width_);
    const auto low = static_cast<int64_t>(state.mask_low);
    lanes = state.mask_counts
                ? isa::Lanes{low}
                : isa::Lanes{0, isa::Lanes::Form::Mask, repeats.value, low, static_cast<int64_t>(state.mask_high)};
  }

  template <class T>
  isa::VectorOperand operator()(const AscendC::LocalTensor<T>& tensor, int64_t block_stride,
                                int64_t repeat_stride) const {
    if (!has_strides_) return {tensor.address()};
    if (repeat_stride < 0) require_range("a repeat stride", repeat_stride, 0, isa::kMaxRepeats, here);
    const bool is_dense = repeat_stride == isa::bytes_of(width_, kDtype<T>) / isa::kBlockBytes;
    return {tensor.address(), block_stride, is_dense ? isa::VectorOperand::kDense : repeat_stride};
  }

  int64_t width() const { return width_; }

  isa::Lanes lanes;
  Here here;

 private:
  int64_t width_;
  bool has_strides_;
};

}  // namespace ascsim::ascendc

namespace AscendC {

inline void SetMaskCount(asim::Here here = {}) {
  asim::modes().mask_counts = true;
  asim::modes().mask_set_at = here;
}

inline void SetMaskNorm() { asim::modes().mask_counts = false; }
inline void ResetMask() { asim::modes().mask_low = asim::modes().mask_high = ~uint64_t{0}; }

template <class T, MaskMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low, asim::Here here = {}) {
  asim::Modes& modes = asim::modes();
  modes.mask_low = low;
  modes.mask_high = high;
  modes.mask_is_users = true;
  modes.mask_set_at = here;
}

template <class T, MaskMode kMode = MaskMode::NORMAL>
void SetVectorMask(int32_t lanes, asim::Here here = {}) {
  asim::Modes loaded;
  loaded.mask_counts = kMode == MaskMode::COUNTER;
  asim::load_mask(loaded, lanes, 128);
  SetVectorMask<T, kMode>(loaded.mask_high, loaded.mask_low, here);
}

}  // namespace AscendC
