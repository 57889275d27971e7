// The matrix product. B is packed one panel of columns at a time, and A as the first panel reaches it, overlapped
// with the multiplications. Each tile of C stays in registers while it walks along k.

#include "base/integer.h"
#include "simd/lookahead.h"
#include "simd/target/operand_formats.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

constexpr int kGroupVectors = kFractalLines / kLanes;  ///< In one row of a group of columns.
constexpr int kPanelGroups = kTarget == Target::Avx512 ? 2 : 1;
constexpr int kTileRows = kTarget == Target::Avx512 ? 8 : kTarget == Target::Avx2 ? 6 : 3;
constexpr int64_t kStepBytes = 4;
/// In this many steps of a tile, memory can deliver what a prefetcher asks for in one.
constexpr int kStepsPerFetch = 4;

template <class Format>
concept FlushesSubnormals = requires { Format::exact_step; };

Ints add_saturating(Ints a, Ints b) {
  const Ints sum = add(a, b);
  return ((a ^ sum) & (b ^ sum)) < 0 ? (a >> 31) ^ std::numeric_limits<int32_t>::max() : sum;
}

/// Calls `body.operator()<rows>(first_row)` for tiles that cover `m` rows: whole ones, then ever smaller.
template <int kRows = kTileRows, class Body>
[[gnu::always_inline]] inline void for_each_row_tile(int64_t m, Body body, int64_t row = 0) {
  for (; row + kRows <= m; row += kRows) body.template operator()<kRows>(row);
  if constexpr (kRows > 1) for_each_row_tile<kRows == 6 ? 4 : kRows / 2>(m, body, row);
}

template <class Format>
class Multiplier {
 public:
  Multiplier(const Product& product, Format format)
      : product_(product),
        format_(format),
        steps_(ceil_div(product.k, Format::kDepth)),
        lines_(ceil_div(steps_, Format::kSteps)),
        group_bytes_(lines_ * Format::kSteps * kStepRowBytes),
        panel_(workspace(kPanelGroups * group_bytes_ + a_offset(product.m) + kScanBytes)),
        a_(panel_ + kPanelGroups * group_bytes_) {}

  void run() {
    const int64_t groups = ceil_div(product_.n, kFractalLines);
    int64_t group = 0;
    for (; group + kPanelGroups <= groups; group += kPanelGroups) multiply_panel<kPanelGroups>(group);
    if (group < groups) multiply_panel<1>(group);
  }

 private:
  using Sum = typename Format::Sum;
  static constexpr int64_t kPackedLineBytes = Format::kSteps * kStepBytes;

  /// A tile of A is stored as [line][row][step], so that its rows are at constant distances.
  int64_t a_offset(int64_t first_row) const { return first_row * lines_ * kPackedLineBytes; }

  /// With an odd k, the second half of the last pair must add nothing, not even a sign: it becomes -0 times 0.
  bool ends_in_half_a_step() const { return Format::kDepth == 2 && product_.k % 2 != 0; }

  template <int kRows>
  [[gnu::noinline, gnu::flatten]] void pack_a(int64_t first_row) {
    const Fractals a = product_.a;
    const Format format = format_;
    std::byte* const tile = a_ + a_offset(first_row);
    const std::byte* rows[kRows];
    unroll<kRows>([&](int r) {
      const auto row = static_cast<uint64_t>(first_row + r);
      rows[r] = byte_at(a.data, row / kFractalLines * a.outer_stride_bytes + row % kFractalLines * kLineBytes);
    });
    std::byte* out = tile;
    for (int64_t line = 0, lines = lines_; line < lines; ++line, out += kRows * kPackedLineBytes) {
      unroll<kRows>([&](int r) { format.pack_line(out + r * kPackedLineBytes, rows[r] + line * a.k_stride_bytes); });
    }
    for (int r = 0; r < kRows && ends_in_half_a_step(); ++r) {
      store(out + (r - kRows) * kPackedLineBytes + (steps_ - 1) % Format::kSteps * kStepBytes, uint16_t{0x8000});
    }
    if constexpr (FlushesSubnormals<Format>) {
      std::memset(out, 0, kScanBytes);
      a_is_tiny_ |= Format::has_tiny_operand(tile, out - tile);
    }
  }

  [[gnu::noinline, gnu::flatten]] void pack_b(std::byte* out, int64_t group) const {
    const Format format = format_;
    const int64_t k_stride = product_.b.k_stride_bytes;
    const int64_t outer_stride = product_.b.outer_stride_bytes;
    if (!product_.b_is_transposed) {
      const std::byte* in = byte_at(product_.b.data, group * outer_stride);
      for (int64_t line = 0, lines = lines_; line < lines; ++line, in += k_stride) {
        format.pack_fractal(out + line * Format::kSteps * kStepRowBytes, in);
      }
    } else if constexpr (FloatVector<Sum>) {
      constexpr int kLineElements = Format::kSteps * Format::kDepth;
      const std::byte* first = byte_at(product_.b.data, group * (kFractalLines / kLineElements) * outer_stride);
      for (uint64_t line = 0, lines = lines_; line < lines; ++line) {
        const uint64_t k = line * kLineElements;
        const std::byte* in = first + k / kFractalLines * k_stride + k % kFractalLines * kLineBytes;
        unroll<Format::kSteps>([&](int i) {
          unroll<kGroupVectors>([&](int v) {
            store(out + (line * Format::kSteps + i) * kStepRowBytes + v * kVectorBytes,
                  format.pack_step(in + i * Format::kDepth * kLineBytes, outer_stride, v));
          });
        });
      }
    }
    for (int column = 0; column < kFractalLines && ends_in_half_a_step(); ++column) {
      store(out + (steps_ - 1) * kStepRowBytes + column * kStepBytes, uint16_t{0});
    }
  }

  template <int kGroups>
  void multiply_panel(int64_t first_group) {
    for (int g = 0; g < kGroups; ++g) pack_b(panel_ + g * group_bytes_, first_group + g);
    if constexpr (FlushesSubnormals<Format>) {
      panel_is_tiny_ = Format::has_tiny_operand(panel_, kGroups * group_bytes_);
    }
    for_each_row_tile(product_.m, [&]<int kRows>(int64_t row) {
      if (first_group == 0) pack_a<kRows>(row);
      multiply_tile<kRows, kGroups>(row, first_group);
    });
  }

  template <int kRows, int kGroups>
  [[gnu::noinline, gnu::flatten]] void multiply_tile(int64_t first_row, int64_t first_group) const {
    constexpr int kWidth = kGroups * kGroupVectors;
    const auto for_each_sum = [](auto body) {
      unroll<kRows>([&](int r) { unroll<kWidth>([&](int v) { body(r, v); }); });
    };
    const auto offset = [](int v, int64_t group_bytes) {
      return v / kGroupVectors * group_bytes + v % kGroupVectors * kVectorBytes;
    };
    const int64_t c_group_bytes = product_.c_group_stride * kStepBytes;
    std::byte* const tile = byte_at(product_.c, first_group * c_group_bytes + first_row * kStepRowBytes);
    const auto c = [&](int r, int v) { return tile + r * kStepRowBytes + offset(v, c_group_bytes); };

    Prefetcher prefetcher = lookahead_.prefetcher(steps_ / kStepsPerFetch);
    Sum sums[kRows][kWidth];
    const auto with_start = [&](auto use) {
      if (product_.start == Start::Accumulator) {
        for_each_sum([&](int r, int v) { use(sums[r][v], load<Sum>(c(r, v))); });
      } else if (product_.start == Start::Bias) {
        const std::byte* bias = byte_at(product_.bias, first_group * kStepRowBytes);
        for_each_sum([&](int r, int v) { use(sums[r][v], load<Sum>(bias + v * kVectorBytes)); });
      }
    };
    const auto walk = [&](auto step) {
      const std::byte* a = a_ + a_offset(first_row);
      const std::byte* b = panel_;
      const int64_t group_bytes = group_bytes_;
      const auto take_step = [&](int64_t i) {
        Sum columns[kWidth];
        unroll<kWidth>([&](int v) { columns[v] = load<Sum>(b + i * kStepRowBytes + offset(v, group_bytes)); });
        for_each_sum([&](int r, int v) {
          const auto row = splat<Sum>(load<LaneOf<Sum>>(a + r * kPackedLineBytes + i * kStepBytes));
          sums[r][v] = step(row, columns[v], sums[r][v]);
        });
      };
      int64_t left = steps_;
      for (; left >= Format::kSteps; left -= Format::kSteps) {
#pragma GCC unroll 1
        for (int64_t i = 0; i < Format::kSteps; i += kStepsPerFetch) {
          prefetcher.step();
          unroll<kStepsPerFetch>([&](int j) { take_step(i + j); });
        }
        a += kRows * kPackedLineBytes;
        b += Format::kSteps * kStepRowBytes;
      }
      for (int64_t i = 0; i < left; ++i) take_step(i);
    };
    const auto fast_step = [](Sum a, Sum b, Sum sum) { return Format::step(a, b, sum); };

    for_each_sum([&](int r, int v) { sums[r][v] = Sum{}; });
    if constexpr (FloatVector<Sum>) with_start([](Sum& sum, Sum start) { sum = start; });
    if constexpr (FlushesSubnormals<Format>) {
      typename Format::SumGuard guard;
      guard.template see<kRows * kWidth>([&](int i) { return bits_of(sums[i / kWidth][i % kWidth]); });
      if (a_is_tiny_ || panel_is_tiny_ || guard.is_below(Format::kLeastSum)) [[unlikely]] {
        walk([](Sum a, Sum b, Sum sum) { return Format::exact_step(a, b, sum); });
      } else {
        walk(fast_step);
      }
    } else {
      walk(fast_step);
    }
    if constexpr (IntegerVector<Sum>) with_start([](Sum& sum, Sum start) { sum = add_saturating(sum, start); });
    for_each_sum([&](int r, int v) { store(c(r, v), sums[r][v]); });
  }

  const Product& product_;
  Format format_;
  Lookahead& lookahead_ = Lookahead::of_this_thread();
  int64_t steps_, lines_;
  int64_t group_bytes_;  ///< Of one group of columns in the panel, which is stored as [group][step][column].
  std::byte* panel_;
  std::byte* a_;
  bool a_is_tiny_ = false, panel_is_tiny_ = false;
};

template <class Format>
void multiply_as(const Product& product, Format format) {
  Multiplier<Format>(product, format).run();
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::multiply(const Product& product) {
  switch (product.dtype) {
    case Dtype::F16:
      return multiply_as(product, ShortFloats<Dtype::F16>{});
    case Dtype::BF16:
#ifdef __AVX512F__
      if (host_has_bfloat16_dot()) return multiply_as(product, BfloatPairs{});
#endif
      return multiply_as(product, ShortFloats<Dtype::BF16>{});
    case Dtype::F32:
      return multiply_as(product, LongFloats{product.rounding});
    case Dtype::I8:
      return multiply_as(product, Integers<8>{});
    case Dtype::I4:
      return multiply_as(product, Integers<4>{});
    default:
      unsupported("multiply", product.dtype);
  }
}

}  // namespace ascsim::simd
