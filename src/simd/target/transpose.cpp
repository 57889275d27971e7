#include "simd/target/block.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

/// The largest square whose rows are lines.
template <class T>
using Square = Block<T, kLineBytes / sizeof(T)>;

template <class T>
[[gnu::noinline, gnu::flatten]] void transpose_matrix(void* out, int64_t out_pitch, const void* in, int64_t in_pitch,
                                                      int64_t rows, int64_t columns) {
  constexpr int64_t kSide = Square<T>::kColumns;
  const auto source = [=](int64_t r, int64_t c) { return byte_at(in, (r * in_pitch + c) * sizeof(T)); };
  const auto destination = [=](int64_t r, int64_t c) { return byte_at(out, (c * out_pitch + r) * sizeof(T)); };
  if (rows < kSide || columns < kSide) {
    for (int64_t r = 0; r < rows; ++r) {
      for (int64_t c = 0; c < columns; ++c) store(destination(r, c), load<T>(source(r, c)));
    }
    return;
  }
  // If a side is not a whole number of squares, its last square overlaps the one before.
  for (int64_t next_column = 0; next_column < columns; next_column += kSide) {
    for (int64_t next_row = 0; next_row < rows; next_row += kSide) {
      const int64_t r = lesser(next_row, rows - kSide);
      const int64_t c = lesser(next_column, columns - kSide);
      Square<T> square;
      square.read(source(r, c), in_pitch * sizeof(T));
      square.transpose();
      square.write(destination(r, c), out_pitch * sizeof(T));
    }
  }
}

// One square each. The second fractal of a square is `out_stride` or `in_stride` bytes after the first.

template <class T>
[[gnu::always_inline]] inline void transpose_dense(std::byte* out, const std::byte* in) {
  Square<T> square;
  square.read(in);
  square.transpose();
  square.write(out);
}

void transpose_32_bits(std::byte* out, int64_t out_stride, const std::byte* in, int64_t in_stride) {
  constexpr int kHalf = kFractalBytes / 2;
  for (int fractal = 0; fractal < 2; ++fractal) {
    for (int part = 0; part < 2; ++part) {
      transpose_dense<uint32_t>(out + part * out_stride + fractal * kHalf, in + fractal * in_stride + part * kHalf);
    }
  }
}

void transpose_16_bits(std::byte* out, int64_t /*out_stride*/, const std::byte* in, int64_t /*in_stride*/) {
  transpose_dense<uint16_t>(out, in);
}

void transpose_8_bits(std::byte* out, int64_t out_stride, const std::byte* in, int64_t in_stride) {
  std::byte square[2 * kFractalBytes];
  for (int j = 0; j < 2; ++j) std::memcpy(square + j * kFractalBytes, in + j * in_stride, kFractalBytes);
  transpose_matrix<uint8_t>(square, kLineBytes, square, kLineBytes, kLineBytes, kLineBytes);
  for (int j = 0; j < 2; ++j) std::memcpy(out + j * out_stride, square + j * kFractalBytes, kFractalBytes);
}

void transpose_4_bits(std::byte* out, int64_t out_stride, const std::byte* in, int64_t in_stride) {
  const auto line = [](int row, int64_t stride) {
    return row / kFractalLines * stride + row % kFractalLines * kLineBytes;
  };
  constexpr std::byte kLow{0x0f};
  for (int r = 0; r < kLineBytes; ++r) {
    for (int c = 0; c < kLineBytes; ++c) {
      const std::byte upper = in[line(2 * r, in_stride) + c];
      const std::byte lower = in[line(2 * r + 1, in_stride) + c];
      out[line(2 * c, out_stride) + r] = (upper & kLow) | lower << 4;
      out[line(2 * c + 1, out_stride) + r] = upper >> 4 | (lower & ~kLow);
    }
  }
}

template <auto kTransposeOne>
[[gnu::flatten]] void transpose_each(void* out, SquareStrides to, const void* in, SquareStrides from, int64_t count) {
  for (int64_t i = 0; i < count; ++i) {
    kTransposeOne(byte_at(out, i * to.square_bytes), to.fractal_bytes, byte_at(in, i * from.square_bytes),
                  from.fractal_bytes);
  }
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::transpose(int64_t element_bytes, void* out, int64_t out_pitch, const void* in, int64_t in_pitch,
                                  int64_t rows, int64_t columns) {
  visit_width("transpose", element_bytes,
              [=]<class T>() { transpose_matrix<T>(out, out_pitch, in, in_pitch, rows, columns); });
}

template <>
void Routines<kTarget>::transpose_squares(int element_bits, void* out, SquareStrides out_strides, const void* in,
                                          SquareStrides in_strides, int64_t count) {
  if (element_bits == 16) return transpose_each<transpose_16_bits>(out, out_strides, in, in_strides, count);
  if (element_bits == 32) return transpose_each<transpose_32_bits>(out, out_strides, in, in_strides, count);
  if (element_bits == 8) return transpose_each<transpose_8_bits>(out, out_strides, in, in_strides, count);
  if (element_bits == 4) return transpose_each<transpose_4_bits>(out, out_strides, in, in_strides, count);
  unsupported_width("transpose_squares", element_bits);
}

}  // namespace ascsim::simd
