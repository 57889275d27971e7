#include "simd/narrow_floats.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>
#include <vector>

#include "base/float_codec.h"
#include "base/integer.h"

namespace ascsim::simd {
namespace {

constexpr int kNarrowFormats = 6;
constexpr int format_index(Dtype narrow) { return static_cast<int>(narrow) - static_cast<int>(Dtype::F8E4M3); }
static_assert(format_index(Dtype::F4E1M2) == kNarrowFormats - 1);

/// A table that is filled on first use and never freed. Threads that race for it fill one each, and keep the first.
template <class Table>
const Table& table_in(std::atomic<const Table*>& slot, const auto& fill) {
  const Table* table = slot.load(std::memory_order_acquire);
  if (table != nullptr) return *table;
  auto fresh = std::make_unique<Table>();
  fill(*fresh);
  return slot.compare_exchange_strong(table, fresh.get()) ? *fresh.release() : *table;
}

template <class T>
T element_at(const void* data, int64_t index) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(data) + index * sizeof value, sizeof value);
  return value;
}

/// The bits of element `index`, which has 4 or 8.
unsigned code_at(const void* data, int bits, int64_t index) {
  return bits == 8 ? element_at<uint8_t>(data, index) : element_at<uint8_t>(data, index / 2) >> index % 2 * 4 & 0xf;
}

void store_codes(Dtype to, void* out, int64_t count, const auto& code_of) {
  auto* bytes = static_cast<uint8_t*>(out);
  if (bit_width(to) == 8) {
    for (int64_t i = 0; i < count; ++i) bytes[i] = code_of(i);
    return;
  }
  for (int64_t i = 0; i < count / 2; ++i) bytes[i] = code_of(2 * i) | code_of(2 * i + 1) << 4;
  if (count % 2 != 0) bytes[count / 2] = (bytes[count / 2] & 0xf0) | code_of(count - 1);
}

using Narrowing = std::array<uint8_t, 1 << 16>;

/// The result for each float16, or each bfloat16.
const Narrowing& narrowing(Dtype to, Dtype from, Rounding rounding, Saturation saturation) {
  static std::atomic<const Narrowing*> tables[kNarrowFormats][2][std::size(kRoundings)][3];
  auto& slot =
      tables[format_index(to)][from == Dtype::F16 ? 1 : 0][static_cast<int>(rounding)][static_cast<int>(saturation)];
  return table_in(slot, [&](Narrowing& table) {
    for (Bits bits = 0; bits < std::ssize(table); ++bits)
      table[bits] = round_float(to, from, bits, rounding, saturation);
  });
}

const std::array<float, 256>& values_of(Dtype narrow) {
  static std::atomic<const std::array<float, 256>*> tables[kNarrowFormats];
  return table_in(tables[format_index(narrow)], [&](auto& table) {
    for (Bits bits = 0; bits < 256; ++bits) table[bits] = static_cast<float>(to_double(narrow, wrap(narrow, bits)));
  });
}

// Products. A narrow float times a power of two is a bfloat16, unless it leaves that format's range. So each operand is
// widened with its scales, and the bfloat16 kernel does the rest.

constexpr uint8_t kScaleOfOne = 127;
constexpr int64_t kLineSize = 32, kBandRows = 16, kBlockValues = 32;

/// What each byte of an operand widens to under one scale: one bfloat16, or two.
struct Widening {
  std::array<uint32_t, 256> results;
  std::array<bool, 256> is_inexact;
  bool has_inexact;
};

[[gnu::noinline]] void fill_widening(Widening& table, Dtype dtype, uint8_t scale) {
  const int bits = bit_width(dtype);
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (int part = 0; part < 8 / bits; ++part) {
      const double exact = to_double(dtype, wrap(dtype, byte >> part * bits)) * to_double(Dtype::F8E8M0, scale);
      const Bits wide = from_double(Dtype::BF16, exact);
      table.results[byte] |= static_cast<uint32_t>(wide) << 16 * part;
      table.is_inexact[byte] |= !std::isnan(exact) && to_double(Dtype::BF16, wide) != exact;
    }
    table.has_inexact |= table.is_inexact[byte];
  }
}

const Widening& widening(Dtype dtype, uint8_t scale) {
  static std::atomic<const Widening*> tables[kNarrowFormats][256];
  return table_in(tables[format_index(dtype)][scale], [=](Widening& table) { fill_widening(table, dtype, scale); });
}

struct NarrowOperand {
  Dtype dtype;
  Fractals values;
  Scales scales;
  int64_t rows, depth;

  const uint8_t* block(int64_t row, int64_t index) const {
    const int64_t byte = index * kBlockValues * bit_width(dtype) / 8;
    return static_cast<const uint8_t*>(values.data) + row / kBandRows * values.outer_stride_bytes +
           byte / kLineSize * values.k_stride_bytes + row % kBandRows * kLineSize + byte % kLineSize;
  }
  const uint8_t* scale(int64_t row, int64_t index) const {
    if (scales.data == nullptr) return &kScaleOfOne;
    return static_cast<const uint8_t*>(scales.data) + row / kBandRows * scales.outer_stride_bytes +
           index / 2 * scales.k_stride_bytes + row % kBandRows * 2 + index % 2;
  }
  double at(int64_t row, int64_t k) const {
    const unsigned code = code_at(block(row, k / kBlockValues), bit_width(dtype), k % kBlockValues);
    return values_of(dtype)[code] * to_double(Dtype::F8E8M0, *scale(row, k / kBlockValues));
  }
};

/// Writes the operand as an NZ matrix of bfloat16, and says whether that is exact. `Wide` holds what one byte becomes.
template <class Wide>
bool widen_blocks(const NarrowOperand& operand, std::byte* out, int64_t group_bytes) {
  constexpr int kLineSources = kLineSize / sizeof(Wide);
  const int64_t scale_step = operand.scales.data != nullptr ? 2 : 0;
  bool is_exact = true;
  for (int64_t index = 0; index < ceil_div(operand.depth, kBlockValues); ++index) {
    for (int64_t first = 0; first < operand.rows; first += kBandRows) {
      const uint8_t* in = operand.block(first, index);
      const uint8_t* scale = operand.scale(first, index);
      std::byte* line = out + 2 * index * group_bytes + first * kLineSize;
      for (int64_t left = std::min(kBandRows, operand.rows - first); left > 0; --left) {
        const Widening& table = widening(operand.dtype, *scale);
#pragma GCC unroll 32
        for (int i = 0; i < 2 * kLineSources; ++i) {
          const auto wide = static_cast<Wide>(table.results[in[i]]);
          std::memcpy(line + i / kLineSources * group_bytes + i % kLineSources * sizeof wide, &wide, sizeof wide);
        }
        if (table.has_inexact)
          is_exact &= std::none_of(in, in + 2 * kLineSources, [&](uint8_t byte) { return table.is_inexact[byte]; });
        in += kLineSize;
        scale += scale_step;
        line += kLineSize;
      }
    }
  }
  return is_exact;
}

/// Points `wide` at the result, which stays valid until `room` is used again.
bool widen_operand(const NarrowOperand& operand, std::vector<std::byte>& room, Fractals& wide) {
  const int64_t used = operand.rows * kLineSize, group_bytes = round_up(used, kBandRows * kLineSize);
  const int64_t groups = 2 * ceil_div(operand.depth, kBlockValues);
  if (std::ssize(room) < groups * group_bytes) room.resize(groups * group_bytes);
  // A product takes whole groups of columns, and its spare results must not depend on earlier products.
  for (int64_t group = 0; group < groups && used < group_bytes; ++group)
    std::memset(&room[group * group_bytes + used], 0, group_bytes - used);
  wide = {room.data(), kBandRows * kLineSize, group_bytes};
  return bit_width(operand.dtype) == 8 ? widen_blocks<uint16_t>(operand, room.data(), group_bytes)
                                       : widen_blocks<uint32_t>(operand, room.data(), group_bytes);
}

/// For scales so extreme that bfloat16 cannot hold the operands. A term has so few bits that adding it in float64 and
/// then rounding to float32 is the same as one fused operation.
[[gnu::cold]] void multiply_in_float64(const Product& product, const NarrowOperand& a, const NarrowOperand& b) {
  std::vector<double> left(product.m * product.k), column(product.k);
  for (int64_t i = 0; i < std::ssize(left); ++i) left[i] = a.at(i / product.k, i % product.k);
  for (int64_t j = 0; j < round_up(product.n, kBandRows); ++j) {
    for (int64_t k = 0; k < product.k; ++k) column[k] = j < product.n ? b.at(j, k) : 0;
    for (int64_t i = 0; i < product.m; ++i) {
      const int64_t at = j / kBandRows * product.c_group_stride + i * kBandRows + j % kBandRows;
      float sum = product.start == Start::Zero   ? 0
                  : product.start == Start::Bias ? element_at<float>(product.bias, j)
                                                 : element_at<float>(product.c, at);
      for (int64_t k = 0; k < product.k; ++k) sum = static_cast<float>(sum + left[i * product.k + k] * column[k]);
      std::memcpy(static_cast<std::byte*>(product.c) + at * sizeof sum, &sum, sizeof sum);
    }
  }
}

}  // namespace

void narrow(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, Saturation saturation, int64_t count) {
  if (from == Dtype::F16 || from == Dtype::BF16) {
    const uint8_t* table = narrowing(to, from, rounding, saturation).data();
    return store_codes(to, out, count, [=](int64_t i) { return table[element_at<uint16_t>(in, i)]; });
  }
  if (from == Dtype::F32 && rounding != Rounding::Hybrid) {
    // Rounding to odd first makes a second rounding the same as a single one.
    const uint8_t* table = narrowing(to, Dtype::BF16, rounding, saturation).data();
    return store_codes(to, out, count, [=](int64_t i) {
      const auto bits = element_at<uint32_t>(in, i);
      return table[(bits | ((bits & 0xffff) + 0xffff)) >> 16];
    });
  }
  store_codes(to, out, count, [=](int64_t i) {
    Bits bits = 0;
    std::memcpy(&bits, static_cast<const std::byte*>(in) + i * byte_width(from), byte_width(from));
    if (is_float(from)) return round_float(to, from, bits, rounding, saturation);
    const Bits wide = integer_to_float(Dtype::F64, from, wrap(from, bits), Rounding::Odd);
    return round_float(to, Dtype::F64, wide, rounding, saturation);
  });
}

void widen(void* out, Dtype from, const void* in, int64_t count) {
  const float* values = values_of(from).data();
  const int bits = bit_width(from);
  for (int64_t i = 0; i < count; ++i)
    std::memcpy(static_cast<std::byte*>(out) + i * sizeof(float), &values[code_at(in, bits, i)], sizeof(float));
}

void multiply_narrow(const Product& product, Dtype b_dtype, Scales a_scales, Scales b_scales) {
  thread_local std::vector<std::byte> rooms[2];
  const NarrowOperand a{product.dtype, product.a, a_scales, product.m, product.k};
  const NarrowOperand b{b_dtype, product.b, b_scales, product.n, product.k};
  Product wide = product;
  wide.dtype = Dtype::BF16;
  if (widen_operand(a, rooms[0], wide.a) && widen_operand(b, rooms[1], wide.b)) return multiply(wide);
  multiply_in_float64(product, a, b);
}

}  // namespace ascsim::simd
