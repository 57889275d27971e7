#pragma once

// `Pad` and `UnPad`.

#include "ascsim/lib/strided.h"
#include "ascsim/lib/tiling.h"

namespace AscendC {

struct PadParams {
  uint16_t leftPad = 0, rightPad = 0;
  int32_t padValue = 0;
};

struct UnPadParams {
  uint16_t leftPad = 0, rightPad = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// Sets `count` columns, which are at most a block's worth, from column `first` on.
template <class T>
void fill_columns(const LocalTensor<T>& dst, int64_t rows, int64_t pitch, int64_t first, int64_t count, T value) {
  constexpr int64_t kBlock = isa::block_elements(kDtype<T>);
  const bool has_stride = pitch / kBlock <= isa::kMax8;
  const uint64_t mask[] = {((uint64_t{1} << count) - 1) << first % kBlock, 0};
  for_each_piece(count > 0 ? rows : 0, has_stride ? isa::kMaxRepeats : 1, [&](int64_t row, int64_t repeats) {
    AscendC::Duplicate(dst[row * pitch + first / kBlock * kBlock], value, mask, repeats, 1,
                       has_stride ? pitch / kBlock : 0);
  });
  end_step();
}

/// Each row of `dst` is whole blocks. A row that is so already keeps its place, and its unused columns are filled.
template <class T>
void pad_rows(const LocalTensor<T>& dst, const LocalTensor<T>& src, const AscendC::PadParams& p,
              SharedTmpBuffer scratch, const AscendC::tiling::PadTiling& tiling, Here here) {
  constexpr int64_t kBlock = isa::block_elements(kDtype<T>);
  const int64_t rows = tiling.srcHeight, width = tiling.srcWidth, pitch = round_up(width, kBlock);
  const auto value = static_cast<T>(std::conditional_t<std::is_integral_v<T>, int32_t, float>(p.padValue));
  const auto steps = [&](Routine& call) {
    int64_t end = p.leftPad + width;
    if (pitch == width) {
      isa::FieldChecker::number("leftPad of rows that are whole blocks", p.leftPad, 0, 0);
      isa::FieldChecker::number("rightPad", p.rightPad, 0, kBlock);
      end = std::min<int64_t>(tiling.srcOriWidth, width - p.rightPad);
    } else {
      isa::FieldChecker::number("leftPad + rightPad", p.leftPad + p.rightPad, 0, pitch - width);
    }
    copy_view(call, dst, src, rows * width, {{rows, width}, {pitch, 1}}, -p.leftPad);
    fill_columns(dst, rows, pitch, 0, p.leftPad, value);
    fill_columns(dst, rows, pitch, end, p.rightPad, value);
  };
  require_range("PadTiling::srcHeight", rows, 1, isa::kMaxSide, here);
  routine(kPad, {kDtype<T>, rows, width}, scratch, {source(src, rows * width), result(dst, rows * pitch)}, here, steps);
}

/// The rows of `dst` are packed.
template <class T>
void unpad_rows(const LocalTensor<T>& dst, const LocalTensor<T>& src, const AscendC::UnPadParams& p,
                const AscendC::tiling::UnPadTiling& tiling, Here here) {
  constexpr int64_t kBlock = isa::block_elements(kDtype<T>);
  const int64_t rows = tiling.srcHeight, pitch = tiling.srcWidth, width = pitch - p.rightPad;
  const auto steps = [&](Routine& call) {
    isa::require_multiple("the length of a row", pitch, kBlock);
    isa::FieldChecker::number("rightPad", p.rightPad, 0, kBlock - 1);
    if (p.leftPad != 0) remark(here, false, "suspect-call", "UnPad ignores leftPad, which is {}", "pass 0", p.leftPad);
    LocalTensor<T> from = src;
    if (dst.address().offset == src.address().offset) {
      copy_view(call, from = temporary<T>(call, rows * pitch), src, rows * pitch, {{rows * pitch, 1}});
    }
    copy_view(call, dst, from, rows * pitch, {{rows, pitch}, {width, 1}});
  };
  require_range("UnPadTiling::srcHeight", rows, 1, isa::kMaxSide, here);
  routine(kUnPad, {kDtype<T>, rows, pitch}, nullptr, {source(src, rows * pitch), result(dst, rows * width)}, here,
          steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& params,
         const LocalTensor<uint8_t>& scratch, const tiling::PadTiling& tiling, asim::Here here = {}) {
  asim::pad_rows(dst, src, params, &scratch, tiling, here);
}

template <class T>
void Pad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const PadParams& params, const tiling::PadTiling& tiling,
         asim::Here here = {}) {
  asim::pad_rows(dst, src, params, nullptr, tiling, here);
}

template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& params,
           const LocalTensor<uint8_t>& /*scratch*/, const tiling::UnPadTiling& tiling, asim::Here here = {}) {
  asim::unpad_rows(dst, src, params, tiling, here);
}

template <class T>
void UnPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const UnPadParams& params,
           const tiling::UnPadTiling& tiling, asim::Here here = {}) {
  asim::unpad_rows(dst, src, params, tiling, here);
}

}  // namespace AscendC
