#include "simd/target/arithmetic.h"
#include "simd/target/block.h"
#include "simd/target/element.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

using Line = Vector<uint8_t, kLineBytes>;

/// Cuts one row into lines, from byte `done` on.
void cut_row(std::byte* out, int64_t group_stride, const std::byte* in, int64_t done, int64_t row_bytes) {
  for (out += done / kLineBytes * group_stride; done + kLineBytes <= row_bytes; done += kLineBytes) {
    store(out, load<Line>(in + done));
    out += group_stride;
  }
  if (done < row_bytes) store(out, load_first<Line>(in + done, row_bytes - done));
}

/// Rows are often a multiple of 4 KiB apart and so share a cache set, as the groups that they go to do. This many rows
/// at a time stay within a set's ways, and make runs of stores long enough to spread over several sets.
constexpr int kBandRows = 8;

/// Cuts a band of rows into lines, a cache line of each row at a time. Returns the bytes done of each row.
int64_t cut_band(std::byte* out, int64_t group_stride, const std::byte* in, int64_t pitch, int64_t row_bytes) {
  int64_t done = 0;
  for (; done + kCacheLineBytes <= row_bytes; done += kCacheLineBytes, out += 2 * group_stride) {
    unroll<2>([&](int group) {
      Block<uint64_t, kBandRows> lines;
      lines.read(in + done + group * kLineBytes, pitch);
      lines.write(out + group * group_stride);
    });
  }
  return done;
}

template <Dtype kTo, Dtype kFrom>
void move_matrix(void* out, ResultLayout layout, const void* c, int64_t c_group_stride, int64_t m, int64_t n,
                 bool rectify) {
  const int64_t width = layout.group_width;
  const int64_t whole = width == kFractalLines && !rectify ? n / kFractalLines : 0;
  for (int64_t i = 0; i < m; ++i) {
    int64_t to = i * layout.row_stride;
    for (int64_t group = 0, from = i * kFractalLines; group < whole; ++group, from += c_group_stride) {
      unroll<kFractalLines / kLanes>([&](int v) {
        Element<kTo>::write(out, to + v * kLanes, Element<kFrom>::read(c, from + v * kLanes, Whole{}), Whole{});
      });
      to += layout.group_stride;
    }
    for (int64_t j = whole * kFractalLines; j < n; j += width, to += layout.group_stride) {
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
    constexpr int kCount = kLanesOf<Vector<T>>;
    Prefetcher prefetcher = prefetcher_for(rows * (columns / (2 * kCount)), out);
    for (int64_t r = 0; r < rows; ++r) {
      const auto copies = splat<Vector<T>>(load<T>(byte_at(in, r * sizeof(T))));
      std::byte* row = byte_at(out, r * columns * sizeof(T));
      stream_vectors<kCount>(prefetcher, columns, [&](int64_t c, auto n) { store(row + c * sizeof(T), copies, n); });
    }
  });
}

template <>
void Routines<kTarget>::copy_rows(void* out, int64_t out_pitch_bytes, const void* in, int64_t in_pitch_bytes,
                                  int64_t rows, int64_t row_bytes) {
  Prefetcher prefetcher = prefetcher_for(rows * (row_bytes / (2 * kVectorBytes)), out);
  for (int64_t r = 0; r < rows; ++r) {
    std::byte* to = byte_at(out, r * out_pitch_bytes);
    const std::byte* from = byte_at(in, r * in_pitch_bytes);
    stream_vectors<kVectorBytes>(prefetcher, row_bytes,
                                 [&](int64_t at, auto n) { store(to + at, load<Vector<uint8_t>>(from + at, n), n); });
  }
}

template <>
void Routines<kTarget>::copy_past_cache(void* out, int64_t out_pitch_bytes, const void* in, int64_t in_pitch_bytes,
                                        int64_t rows, int64_t row_bytes) {
  Prefetcher prefetcher = prefetcher_for(rows * (row_bytes / (2 * kVectorBytes)), in);
  for (int64_t r = 0; r < rows; ++r) {
    std::byte* to = byte_at(out, r * out_pitch_bytes);
    const std::byte* from = byte_at(in, r * in_pitch_bytes);
    const int64_t head = lesser<int64_t>(-reinterpret_cast<uintptr_t>(to) % kCacheLineBytes, row_bytes);
    const int64_t end = row_bytes - (row_bytes - head) % kCacheLineBytes;
    std::memcpy(to, from, head);
    stream_vectors<kVectorBytes>(prefetcher, end - head, [&](int64_t at, auto /*count*/) {
      store_past_cache(to + head + at, load<Floats>(from + head + at));
    });
    std::memcpy(to + end, from + end, row_bytes - end);
  }
  end_stores_past_cache();
}

template <>
void Routines<kTarget>::nd_to_nz(void* out, int64_t out_group_stride_bytes, int64_t out_row_stride_bytes,
                                 const void* in, int64_t in_pitch_bytes, int64_t rows, int64_t row_bytes) {
  for (int64_t first = 0; first < rows; first += kBandRows) {
    std::byte* to = byte_at(out, first * out_row_stride_bytes);
    const std::byte* from = byte_at(in, first * in_pitch_bytes);
    const int64_t count = lesser<int64_t>(kBandRows, rows - first);
    const bool is_band = count == kBandRows && out_row_stride_bytes == kLineBytes;
    const int64_t done = is_band ? cut_band(to, out_group_stride_bytes, from, in_pitch_bytes, row_bytes) : 0;
    for (int64_t r = 0; r < count && done < row_bytes; ++r) {
      cut_row(to + r * out_row_stride_bytes, out_group_stride_bytes, from + r * in_pitch_bytes, done, row_bytes);
    }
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
