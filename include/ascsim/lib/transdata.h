#pragma once

// `TransData`: between NCDHW, whose planes are padded to whole blocks, and the two formats with 16 channels innermost.

#include "ascsim/lib/layout.h"
#include "ascsim/lib/strided.h"

namespace AscendC {

template <class From, class To>
struct TransDataParams {
  From srcLayout;
  To dstLayout;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The images and channels that fill up a fractal are 0. FRACTAL_Z_3D interleaves all the images, and NDC1HWC0 none.
template <class T>
void block_channels(Routine& call, const LocalTensor<T>& dst, const LocalTensor<T>& src, const TransDataProblem& p) {
  const int64_t channel = p.channel_size(), given = p.columns * channel,
                image = round_up(p.columns, kFractalSide) * channel;
  const int64_t together = p.is_fractal() ? round_up(p.rows, kFractalSide) : 1;
  const StridedView view{{p.depth, channel / p.depth},
                         {ceil_div(p.columns, kFractalSide), kFractalSide * channel},
                         {p.area, 1},
                         {together, image},
                         {kFractalSide, channel}};
  const auto padded = temporary<T>(call, together * image);
  fill_with(as_unsigned(padded), 0, together * image);
  for_each_piece(p.rows, together, [&](int64_t first, int64_t images) {
    for (int64_t n = 0; n < images; ++n)
      copy_view(call, padded[n * image], src[(first + n) * given], given, {{given, 1}});
    copy_view(call, dst[first * view.elements], padded, together * image, view);
  });
}

template <class T>
void unblock_channels(Routine& call, const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t src_elements,
                      const TransDataProblem& p) {
  const int64_t channel = p.channel_size(), wanted = p.columns * channel, groups = ceil_div(p.columns, kFractalSide);
  const int64_t pixel = kFractalSide * (p.is_fractal() ? round_up(p.rows, kFractalSide) : 1), plane = p.area * pixel;
  const int64_t image_stride = p.is_fractal() ? kFractalSide : p.depth * groups * plane;
  const StridedView view{{groups, plane}, {kFractalSide, 1}, {p.depth, groups * plane}, {channel / p.depth, pixel}};
  const auto padded = temporary<T>(call, view.elements);
  for (int64_t n = 0; n < p.rows; ++n) {
    copy_view(call, padded, src[n * image_stride], src_elements - n * image_stride, view);
    copy_view(call, dst[n * wanted], padded, wanted, {{wanted, 1}});
  }
}

template <AscendC::TransDataConfig kConfig, class T, class From, class To>
void trans_data(const LocalTensor<T>& dst, const LocalTensor<T>& src, SharedTmpBuffer scratch,
                const AscendC::TransDataParams<From, To>& params, Here here) {
  constexpr TransDataProblem kFormats{{}, 0, 0, kConfig};
  static_assert(kFormats.is_known(), "TransData converts between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D");
  const auto as_array = [](auto... sizes) { return std::array{static_cast<int64_t>(sizes)...}; };
  const std::tuple shapes{std::apply(as_array, params.srcLayout.GetShape()),
                          std::apply(as_array, params.dstLayout.GetShape())};
  const auto& plain = std::get<kFormats.is_from_planes() ? 0 : 1>(shapes);
  const auto& blocked = std::get<kFormats.is_from_planes() ? 1 : 0>(shapes);
  static_assert(
      sizeof plain == 5 * sizeof(int64_t) && sizeof blocked == (kFormats.is_fractal() ? 7 : 6) * sizeof(int64_t),
      "each shape has the axes of its format");
  for (const int64_t size : plain) require_range("a size of TransData's shape", size, 1, isa::kMax16, here);
  const int64_t n = plain[0], c = plain[1], d = plain[2], h = plain[3], w = plain[4],
                groups = ceil_div(c, kFractalSide);
  require_range("the size of TransData's plane", h * w, 1, isa::kMax16, here);
  const int64_t fractal[] = {d, groups, h, w, ceil_div(n, kFractalSide), kFractalSide, kFractalSide};
  const int64_t by_image[] = {n, d, groups, h, w, kFractalSide};
  int64_t blocked_size = 1;
  for (size_t axis = 0; axis < blocked.size(); blocked_size *= blocked[axis++]) {
    const int64_t expected = kFormats.is_fractal() ? fractal[axis] : by_image[axis];
    if (blocked[axis] != expected) {
      fail(here, "field-overflow", "TransData: a size of the blocked shape is {}, but the NCDHW shape makes it {}",
           "give both layouts the same tensor's shape", blocked[axis], expected);
    }
  }
  const TransDataProblem problem{{kDtype<T>, n, c}, d, h * w, kConfig};
  const int64_t plain_size = n * c * problem.channel_size();
  constexpr bool kBlocks = kFormats.is_from_planes();
  routine(kTransData, problem, scratch,
          {source(src, kBlocks ? plain_size : blocked_size), result(dst, kBlocks ? blocked_size : plain_size)}, here,
          [&](Routine& call) {
            kBlocks ? block_channels(call, dst, src, problem) : unblock_channels(call, dst, src, blocked_size, problem);
          });
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <TransDataConfig kConfig, class T, class From, class To>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const TransDataParams<From, To>& params, asim::Here here = {}) {
  asim::trans_data<kConfig>(dst, src, &scratch, params, here);
}

template <TransDataConfig kConfig, class T, class From, class To>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src, const TransDataParams<From, To>& params,
               asim::Here here = {}) {
  asim::trans_data<kConfig>(dst, src, nullptr, params, here);
}

}  // namespace AscendC
