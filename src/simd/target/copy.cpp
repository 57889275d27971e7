#include "simd/target/arithmetic.h"
#include "simd/target/block.h"
#include "simd/target/element.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

constexpr int kCacheLineBytes = 64;

/// Cuts `kRows` rows into lines, while the rows `ahead` bytes on are fetched. A few rows at a time keep the stores
/// dense, where a single row would scatter them over addresses that share a cache set.
template <int kRows>
void cut_rows(std::byte* out, int64_t group_stride, int64_t row_stride, const std::byte* in, int64_t pitch,
              int64_t row_bytes, int64_t ahead) {
  int64_t done = 0;
  for (; done + kLineBytes <= row_bytes; done += kLineBytes, out += group_stride) {
    if (done % kCacheLineBytes == 0) unroll<kRows>([&](int r) { __builtin_prefetch(in + r * pitch + done + ahead); });
    unroll<kRows>([&](int r) { std::memcpy(out + r * row_stride, in + r * pitch + done, kLineBytes); });
  }
  if (done == row_bytes) return;
  for (int r = 0; r < kRows; ++r) {
    store(out + r * row_stride, load_first<Vector<uint8_t, kLineBytes>>(in + r * pitch + done, row_bytes - done));
  }
}

template <Dtype kTo, Dtype kFrom>
void move_matrix(void* out, ResultLayout layout, const void* c, int64_t c_group_stride, int64_t m, int64_t n,
                 bool rectify) {
  const int64_t width = layout.group_width;
  for (int64_t i = 0; i < m; ++i) {
    int64_t to = i * layout.row_stride;
    for (int64_t j = 0; j < n; j += width, to += layout.group_stride) {
      const int64_t from = j / kFractalLines * c_group_stride + i * kFractalLines + j % kFractalLines;
      for_each_vector<kLanes>(lesser(width, n - j), [&](int64_t lane, auto count) {
        const auto x = Element<kFrom>::read(c, from + lane, count);
        Element<kTo>::write(out, to + lane, rectify ? relu(x) : x, count);
      });
    }
  }
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::repeat_elements(int64_t element_bytes, void* out, const void* in, int64_t rows,
                                        int64_t columns) {
  visit_width("repeat_elements", element_bytes, [=]<class T>() {
    for (int64_t r = 0; r < rows; ++r) {
      const auto copies = splat<Vector<T>>(load<T>(byte_at(in, r * sizeof(T))));
      std::byte* row = byte_at(out, r * columns * sizeof(T));
      for_each_vector<kLanesOf<Vector<T>>>(columns, [=](int64_t c, auto n) { store(row + c * sizeof(T), copies, n); });
    }
  });
}

template <>
void Routines<kTarget>::nd_to_nz(void* out, int64_t out_group_stride_bytes, int64_t out_row_stride_bytes,
                                 const void* in, int64_t in_pitch_bytes, int64_t rows, int64_t row_bytes) {
  constexpr int kRows = 8;
  for (int64_t r = 0; r < rows;) {
    const bool is_full = r + kRows <= rows;
    (is_full ? cut_rows<kRows> : cut_rows<1>)(byte_at(out, r * out_row_stride_bytes), out_group_stride_bytes,
                                              out_row_stride_bytes, byte_at(in, r * in_pitch_bytes), in_pitch_bytes,
                                              row_bytes, r + kRows < rows ? kRows * in_pitch_bytes : 0);
    r += is_full ? kRows : 1;
  }
}

template <>
void Routines<kTarget>::move_result(Dtype to, void* out, ResultLayout layout, Dtype from, const void* c,
                                    int64_t c_group_stride, int64_t m, int64_t n, bool relu) {
  if (from == Dtype::I32 && to == from) {
    return move_matrix<Dtype::I32, Dtype::I32>(out, layout, c, c_group_stride, m, n, relu);
  }
  if (from != Dtype::F32) unsupported("a converting move_result", from);
  visit<kFloats>("move_result", to,
                 [=]<Dtype kTo>() { move_matrix<kTo, Dtype::F32>(out, layout, c, c_group_stride, m, n, relu); });
}

}  // namespace ascsim::simd
