// The matrix product. B is packed one panel of columns at a time, as wide as stays in the host's first cache. A is
// packed as the first panel reaches it. Each tile of C stays in registers while it walks along k.

#include "base/integer.h"
#include "simd/lookahead.h"
#include "simd/target/operand_formats.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

constexpr int kGroupVectors = kFractalLines / kLanes;  ///< In one row of a group of columns.
constexpr int kTileGroups = kTarget == Target::Avx512 ? 2 : 1;
constexpr int kTileRows = kTarget == Target::Avx512 ? 8 : kTarget == Target::Avx2 ? 6 : kIsLastResort ? 1 : 3;
constexpr int kMostPanelGroups = 8;
constexpr int kRunBytes = kRunSteps * kStepBytes;
/// In this many steps of a tile, memory can deliver what a prefetcher asks for in one.
constexpr int kStepsPerFetch = 4;

template <class Dot>
concept FlushesSubnormals = requires { Dot::exact_step; };

/// A product's packed operands. A tile of A is stored as [run][row][step], so that its rows are at constant distances,
/// and the panel of B as [group][step][column].
struct Packed {
  const Product& product;
  int64_t lines, steps;  ///< Along k.
  int64_t row_bytes, group_bytes;
  std::byte *a, *panel;
  int64_t first_group, groups;  ///< Of the panel.
  void (*pack_a)(const Packed&, int64_t first_row, int64_t rows);
  void (*pack_panel)(const Packed&);
  /// If set, it takes the place of `pack_panel` and of the first row of tiles.
  void (*pack_and_multiply)(Packed&, int64_t first_row, int64_t group);

  Prefetcher prefetcher;
  bool has_tiny_a, has_tiny_panel;
  /// Of integers: what the offset of A adds to each of the panel's sums.
  alignas(kVectorBytes) int32_t excess[kMostPanelGroups * kFractalLines];
};

template <class Format>
Format format_of(const Product& product) {
  if constexpr (std::is_same_v<Format, LongFloats>) return {product.rounding};
  return {};
}

/// With an odd k, the second half of the last pair must add nothing, not even a sign: it becomes -0 times 0.
template <class Format>
bool ends_in_half_a_step(const Product& product) {
  return FlushesSubnormals<typename Format::Dot> && product.k % 2 != 0;
}

template <class Format>
[[gnu::flatten]] void pack_a(const Packed& packed, int64_t first_row, int64_t rows) {
  const Fractals a = packed.product.a;
  const auto format = format_of<Format>(packed.product);
  const int64_t stride = rows * kRunBytes;
  const auto place = [=](uint64_t step) { return step / kRunSteps * stride + step % kRunSteps * kStepBytes; };
  const int64_t lines = packed.lines,
                last_bits = packed.product.k % Format::kElements * 8 * kLineBytes / Format::kElements;
  // Integers walk whole lines, so what the last one holds past k must become zeros.
  const bool cuts_last_line = IntegerVector<typename Format::Dot::Sum> && last_bits != 0;
  std::byte* out = packed.a + first_row * packed.row_bytes;
  for (uint64_t row = first_row; row < static_cast<uint64_t>(first_row + rows); ++row, out += kRunBytes) {
    const std::byte* in =
        byte_at(a.data, row / kFractalLines * a.outer_stride_bytes + row % kFractalLines * a.line_stride_bytes);
#pragma GCC unroll 2
    for (int64_t line = 0; line < lines - cuts_last_line; ++line, in += a.k_stride_bytes) {
      format.pack_line(out + place(line * Format::kSteps), in, stride);
    }
    if (cuts_last_line) {
      std::byte cut[kLineBytes] = {};
      std::memcpy(cut, in, ceil_div(last_bits, 8));
      if (last_bits % 8 != 0) cut[last_bits / 8] &= std::byte{0xf};
      format.pack_line(out + place((lines - 1) * Format::kSteps), cut, stride);
    }
    if (ends_in_half_a_step<Format>(packed.product)) store(out + place(packed.steps - 1), uint16_t{0x8000});
    // The search for tiny operands reads whole runs.
    if (FlushesSubnormals<typename Format::Dot> && lines % 2 != 0) {
      std::memset(out + place(lines * Format::kSteps), 0, kLineBytes);
    }
  }
}

template <class Format>
[[gnu::flatten]] void pack_panel(const Packed& packed) {
  const Product& product = packed.product;
  const Fractals b = product.b;
  const auto format = format_of<Format>(product);
  const int64_t lines = packed.lines, groups = packed.groups, group_bytes = packed.group_bytes;
  std::byte* const panel = packed.panel;
  if (!product.b_is_transposed) {
    for (int64_t group = 0; group < groups; ++group) {
      const std::byte* in = byte_at(b.data, (packed.first_group + group) * b.outer_stride_bytes);
      for (int64_t line = 0; line < lines; ++line, in += b.k_stride_bytes) {
        format.pack_fractal(panel + group * group_bytes + line * Format::kSteps * kStepRowBytes, in,
                            b.line_stride_bytes);
      }
    }
  } else if constexpr (FloatVector<typename Format::Dot::Sum>) {
    // Row by row, since rows of GM may all share one set of the host's cache.
    constexpr int kDepth = Format::kElements / Format::kSteps, kTogether = 4;
    const int64_t group_stride = kFractalLines / Format::kElements * b.outer_stride_bytes;
    for (int64_t step = 0; step < lines * Format::kSteps; step += kTogether) {
      const uint64_t k = step * kDepth;
      const std::byte* in = byte_at(b.data, packed.first_group * group_stride + k / kFractalLines * b.k_stride_bytes +
                                                k % kFractalLines * b.line_stride_bytes);
      std::byte* out = panel + step * kStepRowBytes;
      for (int64_t group = 0; group < groups; ++group, in += group_stride, out += group_bytes) {
        unroll<kTogether * kGroupVectors>([&](int v) {
          const std::byte* const row = in + v / kGroupVectors * kDepth * b.line_stride_bytes;
          store(out + v * kVectorBytes,
                format.pack_step(row, b.line_stride_bytes, b.outer_stride_bytes, v % kGroupVectors));
        });
      }
    }
  }
  for (int64_t column = 0; column < groups * kFractalLines && ends_in_half_a_step<Format>(product); ++column) {
    std::byte* const last_step = panel + column / kFractalLines * group_bytes + (packed.steps - 1) * kStepRowBytes;
    store(last_step + column % kFractalLines * kStepBytes, uint16_t{0});
  }
}

/// The same pointer, but the compiler cannot know that.
std::byte* opaque(std::byte* pointer) {
  asm("" : "+r"(pointer));
  return pointer;
}

/// Sums that began at `start`, saturated where they have wrapped round.
[[gnu::noinline]] Ints saturated(Ints sums, Ints start) {
  const Ints added = subtract(sums, start);
  return ((start ^ sums) & (added ^ sums)) < 0 ? (start >> 31) ^ std::numeric_limits<int32_t>::max() : sums;
}

/// `group` counts from the start of the panel. With a `Format`, it packs its columns of a transposed B as it goes, so
/// that the multiply-adds hide the wait for memory.
template <class Dot, int kRows, int kGroups, class Format = void>
[[gnu::noinline, gnu::flatten]] void multiply_tile(Packed& packed, int64_t first_row, int64_t group) {
  using Sum = typename Dot::Sum;
  constexpr int kWidth = kGroups * kGroupVectors;
  const auto for_each_sum = [](auto body) {
    // A loop would be unrolled too late for the sums to leave memory.
    [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
      (body(kIndex / kWidth, kIndex % kWidth), ...);
    }(std::make_integer_sequence<int, kRows * kWidth>());
  };
  const auto offset = [](int v, int64_t group_bytes) {
    return v / kGroupVectors * group_bytes + v % kGroupVectors * kVectorBytes;
  };
  const Product& product = packed.product;
  const int64_t c_group_bytes = product.c_group_stride * kStepBytes, first_group = packed.first_group + group;
  std::byte* tile = byte_at(product.c, first_group * c_group_bytes + first_row * kStepRowBytes);
  const auto c = [&](int r, int v) { return tile + offset(v, c_group_bytes) + r * kStepRowBytes; };
  const auto start = [&](int r, int v) {
    if (product.start == Start::Accumulator) return load<Sum>(c(r, v));
    if (product.start == Start::Zero) return Sum{};
    return load<Sum>(byte_at(product.bias, first_group * kStepRowBytes + v * kVectorBytes));
  };

  Sum sums[kRows][kWidth];
  const auto walk = [&](auto step) {
    Prefetcher prefetcher = packed.prefetcher;
    const int64_t group_bytes = packed.group_bytes;
    const std::byte* a = packed.a + first_row * packed.row_bytes;
    std::byte* b = packed.panel + group * group_bytes;
    [[maybe_unused]] const Fractals source = product.b;
    [[maybe_unused]] int64_t at = 0, group_stride = 0;
    if constexpr (!std::is_void_v<Format>) {
      group_stride = kFractalLines / Format::kElements * source.outer_stride_bytes;
      at = first_group * group_stride;
    }
    const auto take_step = [&](int64_t i) {
      Sum columns[kWidth];
      unroll<kWidth>([&](int v) {
        std::byte* const place = b + i * kStepRowBytes + offset(v, group_bytes);
        if constexpr (std::is_void_v<Format>) {
          columns[v] = load<Sum>(place);
        } else {
          const std::byte* const in =
              byte_at(source.data, at + i * source.line_stride_bytes + v / kGroupVectors * group_stride);
          columns[v] = Format{}.pack_step(in, source.line_stride_bytes, source.outer_stride_bytes, v % kGroupVectors);
          store(place, columns[v]);
        }
      });
      for_each_sum([&](int r, int v) {
        sums[r][v] = step(splat<Sum>(load<LaneOf<Sum>>(a + r * kRunBytes + i * kStepBytes)), columns[v], sums[r][v]);
      });
    };
    int64_t left = packed.steps;
    for (; left >= kRunSteps; left -= kRunSteps, a += kRows * kRunBytes, b += kRunSteps * kStepRowBytes) {
#pragma GCC unroll 1
      for (int64_t i = 0; i < kRunSteps; i += kStepsPerFetch) {
        prefetcher.step();
        unroll<kStepsPerFetch>([&](int j) { take_step(i + j); });
      }
      at += source.k_stride_bytes;
    }
    for (int64_t i = 0; i < left; ++i) take_step(i);
    packed.prefetcher = prefetcher;
    tile = opaque(tile);  // Or g++ keeps the address of each vector of C all the way.
  };
  const auto fast_step = [](Sum a, Sum b, Sum sum) { return Dot::step(a, b, sum); };

  if (product.start == Start::Accumulator) {
    for_each_sum([&](int r, int v) { sums[r][v] = load<Sum>(c(r, v)); });
  } else {
    for_each_sum([&](int r, int v) { sums[r][v] = r == 0 ? start(0, v) : sums[0][v]; });
  }
  if constexpr (FlushesSubnormals<Dot>) {
    typename Dot::SumGuard guard;
    guard.template see<kRows * kWidth>([&](int i) { return bits_of(sums[i / kWidth][i % kWidth]); });
    if (packed.has_tiny_a || packed.has_tiny_panel || guard.is_below(Dot::kLeastSum)) [[unlikely]] {
      walk([](Sum a, Sum b, Sum sum) { return Dot::exact_step(a, b, sum); });
    } else {
      walk(fast_step);
    }
  } else if constexpr (IntegerVector<Sum>) {
    if constexpr (Dot::kOffsetOfA != 0) {
      const int32_t* const excess = packed.excess + group * kFractalLines;
      for_each_sum([&](int r, int v) { sums[r][v] = subtract(sums[r][v], load<Ints>(excess + v * kLanes)); });
    }
    walk(fast_step);
    // One product adds less than 2^30, so a sum that has wrapped round is beyond that.
    Words beyond{};
    for_each_sum([&](int r, int v) { beyond |= bits_of(sums[r][v]) + (1U << 30); });
    if (any(as<Ints>(beyond >> 31))) [[unlikely]] {
      Ints wrapped[kRows][kWidth];
      for_each_sum([&](int r, int v) { wrapped[r][v] = sums[r][v]; });
#pragma GCC unroll 1
      for (int i = 0; i < kRows * kWidth; ++i) {
        store(c(i / kWidth, i % kWidth), saturated(wrapped[i / kWidth][i % kWidth], start(i / kWidth, i % kWidth)));
      }
      return;
    }
  } else {
    walk(fast_step);
  }
  for_each_sum([&](int r, int v) { store(c(r, v), sums[r][v]); });
}

/// Covers the rows from `row` on with whole tiles, then with ever smaller ones.
template <class Dot, int kRows = kTileRows>
void multiply_rows(Packed& packed, int64_t row) {
  const auto pack = [&](int64_t first) {
    if (packed.first_group != 0 || first + kRows > packed.product.m) return;
    packed.pack_a(packed, first, kRows);
    if constexpr (FlushesSubnormals<Dot>) {
      packed.has_tiny_a |= Dot::has_tiny_operand(packed.a + first * packed.row_bytes, kRows * packed.row_bytes);
    }
  };
  for (pack(row); row + kRows <= packed.product.m; row += kRows) {
    pack(row + kRows);  // One tile ahead, so that no multiply-add waits for it.
    for (int64_t group = 0; group < packed.groups; group += kTileGroups) {
      if (row == 0 && packed.pack_and_multiply != nullptr) {
        packed.pack_and_multiply(packed, row, group);
        continue;
      }
      group + kTileGroups <= packed.groups ? multiply_tile<Dot, kRows, kTileGroups>(packed, row, group)
                                           : multiply_tile<Dot, kRows, 1>(packed, row, group);
    }
  }
  if constexpr (kRows > 1) multiply_rows<Dot, kRows == 6 ? 4 : kRows / 2>(packed, row);
}

template <class Dot>
void find_excess(Packed& packed) {
  for (int64_t group = 0; group < packed.groups; ++group) {
    Ints sums{};
    for (int64_t step = 0; step < packed.steps; ++step) {
      const auto columns = load<Ints>(packed.panel + group * packed.group_bytes + step * kStepRowBytes);
      sums = Dot::step(as<Ints>(splat<Words>(Dot::kOffsetOfA)), columns, sums);
    }
    store(packed.excess + group * kFractalLines, sums);
  }
}

template <class Dot>
[[gnu::noinline]] void multiply_panels(Packed& packed) {
  const Product& product = packed.product;
  const int64_t groups = ceil_div(product.n, kFractalLines);
  int64_t width = kMostPanelGroups;
  while (width > 2 && width * packed.group_bytes > first_cache_bytes() / 2) width /= 2;
  packed.panel = workspace(width * packed.group_bytes + product.m * packed.row_bytes);
  packed.a = packed.panel + width * packed.group_bytes;
  Lookahead& lookahead = Lookahead::of_this_thread();
  for (; packed.first_group < groups; packed.first_group += width) {
    packed.groups = lesser(width, groups - packed.first_group);
    if (packed.pack_and_multiply == nullptr) packed.pack_panel(packed);
    if constexpr (FlushesSubnormals<Dot>) {
      packed.has_tiny_panel = Dot::has_tiny_operand(packed.panel, packed.groups * packed.group_bytes);
    } else if constexpr (IntegerVector<typename Dot::Sum>) {
      if constexpr (Dot::kOffsetOfA != 0) find_excess<Dot>(packed);
    }
    const int64_t tiles = ceil_div(product.m, kTileRows) * ceil_div(packed.groups, kTileGroups);
    packed.prefetcher = lookahead.prefetcher(tiles * (packed.steps / kRunSteps) * (kRunSteps / kStepsPerFetch));
    multiply_rows<Dot>(packed, 0);
  }
}

template <class Format>
void multiply_as(const Product& product) {
  const int64_t lines = ceil_div(product.k, Format::kElements), line_steps = lines * Format::kSteps;
  constexpr bool kIsFloat = FloatVector<typename Format::Dot::Sum>;
  Packed packed{.product = product,
                .lines = lines,
                .steps = kIsFloat ? ceil_div(product.k * Format::kSteps, Format::kElements) : line_steps,
                .row_bytes = round_up(line_steps, kRunSteps) * kStepBytes,
                .group_bytes = line_steps * kStepRowBytes,
                .pack_a = pack_a<Format>,
                .pack_panel = pack_panel<Format>,
                .prefetcher = Prefetcher(nullptr)};
  if constexpr (kIsFloat && Format::kSteps == Format::kElements && !kIsLastResort) {
    const bool has_whole_tiles = product.m >= kTileRows && ceil_div(product.n, kFractalLines) % kTileGroups == 0;
    if (product.b_is_transposed && has_whole_tiles &&
        product.rounding.mantissa_bits == OperandRounding{}.mantissa_bits) {
      packed.pack_and_multiply = multiply_tile<typename Format::Dot, kTileRows, kTileGroups, Format>;
    }
  }
  multiply_panels<typename Format::Dot>(packed);
}

template <int kBits>
void multiply_integers(const Product& product) {
#ifdef __AVX512F__
  if (host_has_byte_dot()) return multiply_as<Integers<kBits, ByteDot>>(product);
#endif
  multiply_as<Integers<kBits, ShortDot>>(product);
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::multiply(const Product& product) {
  switch (product.dtype) {
    case Dtype::F16:
      return multiply_as<ShortFloats<Dtype::F16>>(product);
    case Dtype::BF16:
#ifdef __AVX512F__
      if (host_has_bfloat16_dot()) return multiply_as<BfloatPairs>(product);
#endif
      return multiply_as<ShortFloats<Dtype::BF16>>(product);
    case Dtype::F32:
      return multiply_as<LongFloats>(product);
    case Dtype::I8:
      return multiply_integers<8>(product);
    case Dtype::I4:
      return multiply_integers<4>(product);
    default:
      unsupported("multiply", product.dtype);
  }
}

}  // namespace ascsim::simd
