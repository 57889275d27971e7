#include <algorithm>

#include "simd/matrix.h"
#include "simd/support.h"

namespace ascsim::simd::test {
namespace {

constexpr Dtype kWidths[] = {Dtype::U8, Dtype::U16, Dtype::U32, Dtype::U64};

TEST(Layout, Transposes) {
  for (const Dtype dtype : kWidths) {
    for (const int64_t rows : {1, 3, 8, 16, 32, 45, 70}) {
      for (const int64_t columns : {1, 5, 8, 16, 32, 37, 64}) {
        const int64_t in_pitch = columns + 3;
        const int64_t out_pitch = rows + 2;
        const Values values = ordinary_values(dtype, rows * in_pitch);
        const Values expected = generate(columns * out_pitch, [&](int64_t i) {
          return i % out_pitch < rows ? values[i % out_pitch * in_pitch + i / out_pitch] : Buffer::untouched(dtype);
        });
        const Buffer in(dtype, values);
        expect_output(dtype, expected, cat(rows, "x", columns), [&](uint8_t* out) {
          transpose(byte_width(dtype), out, out_pitch, in.data(), in_pitch, rows, columns);
        });
      }
    }
  }
}

TEST(Layout, GathersAndRepeats) {
  for (const Dtype dtype : kWidths) {
    const Values values = ordinary_values(dtype, 5);
    const Buffer in(dtype, values);
    const int64_t size = byte_width(dtype);
    for (const int64_t count : kLengths) {
      std::vector<uint32_t> offsets(count);
      for (uint32_t& offset : offsets) offset = random_bits() % 5 * size;
      expect_output(dtype, generate(count, [&](int64_t i) { return values[offsets[i] / size]; }), "gather",
                    [&](uint8_t* out) { gather(size, out, in.data(), offsets.data(), count); });
      expect_output(dtype, generate(5 * count, [&](int64_t i) { return values[i / count]; }), "repeat",
                    [&](uint8_t* out) { repeat_elements(size, out, in.data(), 5, count); });
    }
  }
}

TEST(Layout, CopiesRowsAndLeavesTheGaps) {
  constexpr int64_t kRows = 5;
  for (const int64_t row_bytes : {1, 63, 64, 65, 200, 2048}) {
    const int64_t in_pitch = row_bytes + 3, out_pitch = row_bytes + 13;
    const Values bytes = ordinary_values(Dtype::U8, kRows * in_pitch);
    const Buffer in(Dtype::U8, bytes);
    const Values expected = generate(kRows * out_pitch, [&](int64_t i) {
      return i % out_pitch < row_bytes ? bytes[i / out_pitch * in_pitch + i % out_pitch] : Buffer::untouched(Dtype::U8);
    });
    expect_output(Dtype::U8, expected, "copy_past_cache",
                  [&](uint8_t* out) { copy_past_cache(out, out_pitch, in.data(), in_pitch, kRows, row_bytes); });
    expect_output(Dtype::U8, expected, "copy_rows",
                  [&](uint8_t* out) { copy_rows(out, out_pitch, in.data(), in_pitch, kRows, row_bytes); });
  }
}

TEST(Layout, CutsRowsIntoLinesAndZeroesTheTail) {
  for (const int64_t rows : {1, 7, 8, 9, 16, 35}) {
    for (const int64_t row_bytes : {1, 31, 32, 33, 64, 96, 130, 512}) {
      for (const int64_t row_stride : {32, 96}) {
        const int64_t pitch = row_bytes + 5;
        const int64_t group_stride = (rows + 1) * row_stride;
        const Values bytes = ordinary_values(Dtype::U8, (rows - 1) * pitch + row_bytes);
        Values expected(ceil_div(row_bytes, 32) * group_stride, Buffer::untouched(Dtype::U8));
        for (int64_t r = 0; r < rows; ++r) {
          for (int64_t c = 0; c < round_up(row_bytes, 32); ++c) {
            expected[c / 32 * group_stride + r * row_stride + c % 32] = c < row_bytes ? bytes[r * pitch + c] : 0;
          }
        }
        const Buffer in(Dtype::U8, bytes);
        expect_output(Dtype::U8, expected, cat(rows, "x", row_bytes), [&](uint8_t* out) {
          nd_to_nz(out, group_stride, row_stride, in.data(), pitch, rows, row_bytes);
        });
      }
    }
  }
}

TEST(Layout, TransposesSquaresOfFractals) {
  for (const Dtype dtype : {Dtype::U32, Dtype::U16, Dtype::U8, Dtype::I4}) {
    const int bits = bit_width(dtype);
    const int64_t line = 256 / bits;
    const int64_t side = std::max<int64_t>(16, line);
    const auto index = [=](SquareStrides strides, int64_t square, int64_t r, int64_t c) {
      const int64_t fractal = r / 16 + c / line;
      return (square * strides.square_bytes + fractal * strides.fractal_bytes) * 8 / bits + r % 16 * line + c % line;
    };
    constexpr SquareStrides kTo{512, 2048};
    constexpr SquareStrides kFrom{2560, 512};
    const Values values = ordinary_values(dtype, 8192 * 8 / bits);
    Values expected(values.size(), Buffer::untouched(dtype));
    for (int64_t i = 0; i < 3 * side * side; ++i) {
      const int64_t square = i / side / side;
      expected[index(kTo, square, i / side % side, i % side)] = values[index(kFrom, square, i % side, i / side % side)];
    }
    const Buffer in(dtype, values);
    expect_output(dtype, expected, "squares",
                  [&](uint8_t* out) { transpose_squares(bits, out, kTo, in.data(), kFrom, 3); });
  }
}

TEST(Layout, TransposesOneFractalInPlace) {
  const Values values = ordinary_values(Dtype::U16, 256);
  expect_update(Dtype::U16, values, generate(256, [&](int64_t i) { return values[i % 16 * 16 + i / 16]; }), "in place",
                [](uint8_t* out) { transpose_squares(16, out, {512}, out, {512}, 1); });
}

void check_move(Dtype to, int64_t m, int64_t n, ResultLayout layout, bool relu) {
  const Dtype from = is_float(to) ? Dtype::F32 : to;
  const int64_t group_stride = 16 * round_up(m, 16);
  const Values values = awkward_values(from, ceil_div(n, 16) * group_stride);
  const auto index = [&](int64_t i, int64_t j) {
    return i * layout.row_stride + j / layout.group_width * layout.group_stride + j % layout.group_width;
  };
  Values expected(index(m - 1, n - 1) + 1, Buffer::untouched(to));
  for (int64_t i = 0; i < m; ++i) {
    for (int64_t j = 0; j < n; ++j) {
      const Bits value = values[j / 16 * group_stride + i * 16 + j % 16];
      expected[index(i, j)] = relu && to_double(from, value) <= 0 ? 0 : convert_number(to, from, value);
    }
  }
  const Buffer c(from, values);
  expect_output(to, expected, cat(m, "x", n),
                [&](uint8_t* out) { move_result(to, out, layout, from, c.data(), group_stride, m, n, relu); });
}

TEST(Layout, MovesResults) {
  for (const Dtype to : {Dtype::F32, Dtype::F16, Dtype::BF16, Dtype::I32}) {
    for (const int64_t m : {1, 9, 33}) {
      for (const int64_t n : {1, 15, 16, 27, 50, 64}) {
        for (const bool relu : {false, true}) {
          check_move(to, m, n, {n + 3}, relu);
          check_move(to, m, n, {16, 16 * (m + 2)}, relu);
          if (byte_width(to) == 4) check_move(to, m, n, {8, 8 * (m + 2), 8}, relu);
        }
      }
    }
  }
}

}  // namespace
}  // namespace ascsim::simd::test
