#pragma once

#include "isa/cube/fractals.h"

namespace ascsim::isa {

/// `Mmad`: c = start + a * b.
struct Mmad {
  Address c, a, b, bias;
  Dtype dtype;  ///< Of a, and of b unless `b_dtype` is set.
  Field m = 0, n = 0, k = 0;
  /// The start is zero if `start_from_zero`, else the bias row if `start_from_bias`, else what c holds.
  Field start_from_zero = 1, start_from_bias = 0;
  bool k_aligned_to_16 = false;  ///< `kDirectionAlign`.
  bool disable_gemv = false;     ///< Otherwise `a` is contiguous when m is 1.
  bool hf32 = false;
  bool hf32_ties_away = false;
  Field unit_flag = 0;
  bool saturates = false;        ///< Infinite sums become the largest float32, and NaN becomes 0.
  bool is_sparse = false;        ///< `MmadWithSparse` (A2): b holds 2 of every 4 values of k.
  bool is_mx = false;            ///< `MmadMx` (950): each operand is multiplied by its scales.
  std::optional<Dtype> b_dtype;  ///< The two formats of fp8 mix, and so do those of fp4.
};

/// Whether the cube orders it after earlier products without a barrier. That needs a result of 10 fractals or more.
constexpr bool follows_earlier_products(const Mmad& i) { return ceil_div(i.m, 16) * ceil_div(i.n, 16) >= 10; }

constexpr Names names(const Mmad& i) { return {"mmad", i.is_sparse ? "MmadWithSparse" : i.is_mx ? "MmadMx" : "Mmad"}; }
constexpr Unit unit(const Mmad&) { return {Pipe::M, CoreKind::Cube}; }
constexpr bool is_empty(const Mmad& i) { return i.m == 0 || i.n == 0 || i.k == 0; }
constexpr bool reads_bias(const Mmad& i) { return i.start_from_bias != 0; }
constexpr bool accumulates(const Mmad& i) { return i.start_from_zero == 0 && i.start_from_bias == 0; }
constexpr bool is_gemv(const Mmad& i) { return i.m == 1 && !i.disable_gemv && !i.is_sparse; }
constexpr Dtype dtype_of_b(const Mmad& i) { return i.b_dtype.value_or(i.dtype); }
constexpr int64_t depth_of_b(const Mmad& i) { return i.is_sparse ? 2 * ceil_div(i.k, 4) : i.k; }

void describe(const Mmad& i, auto& f) {
  f.address("c", i.c, {Memory::L0C}, 1024);
  const int64_t alignment = i.is_mx && kFp8.contains(i.dtype) ? 1024 : 0;
  f.address("a", i.a, {Memory::L0A}, alignment);
  f.address("b", i.b, {Memory::L0B}, alignment);
  if (i.bias.memory != Memory::GM || reads_bias(i)) f.address("bias", i.bias, {Memory::BT});
  f.word("dtype", i.dtype);
  if (i.b_dtype) f.word("b_dtype", *i.b_dtype);
  f.number("m", i.m, 0, kMaxMatrixSide);
  f.number("n", i.n, 0, kMaxMatrixSide);
  f.number("k", i.k, 0, kMaxMatrixSide);
  f.number("start_from_zero", i.start_from_zero, 0, 1);
  f.option("start_from_bias", i.start_from_bias, 0, 1);
  f.flag("k_aligned_to_16", i.k_aligned_to_16);
  f.flag("disable_gemv", i.disable_gemv);
  f.flag("hf32", i.hf32);
  f.flag("hf32_ties_away", i.hf32_ties_away);
  f.flag("saturates", i.saturates);
  f.flag("sparse", i.is_sparse);
  f.flag("mx", i.is_mx);
  f.option("unit_flag", i.unit_flag, 0, 3);
}

/// The dtypes that an operand of that dtype can be multiplied by.
constexpr DtypeSet operand_family(Dtype dtype) {
  return kFp8.contains(dtype) ? kFp8 : kFp4.contains(dtype) ? kFp4 : DtypeSet{dtype};
}

inline void check(const Mmad& i, Target target) {
  using enum Dtype;
  if (i.is_mx) {
    require(target, cap::kMxScales);
    require_dtype(i.dtype, target.arch, kFp8 | kFp4);
    require_multiple("k", i.k, kMxDepth);
  } else {
    require_dtype(i.dtype, target.arch,
                  {DtypeSet{I4, I8, F16, BF16, F32}, DtypeSet{I8, F16, BF16, F32} | kByteFloatOperands});
  }
  if (i.b_dtype && !operand_family(i.dtype).contains(*i.b_dtype)) {
    refuse("unsupported", "convert one of them", "the cube cannot multiply ", i.dtype, " by ", *i.b_dtype);
  }
  if (i.disable_gemv && i.m == 1) require(target, cap::kDisableGemv);
  check_unit_flag(i.unit_flag);
  if (!i.is_sparse) return;
  require(target, cap::kSparseProducts);
  require_dtype(i.dtype, target.arch, DtypeSet{I8});
}

/// The bytes from one band of 16 rows of an operand to the next, and from one 32 bytes of k to the next.
struct OperandStrides {
  int64_t band, group;
};

constexpr OperandStrides nz_strides(int64_t rows) {
  return {kFractalBytes, round_up(rows, kFractalRows) * kBlockBytes};
}

constexpr OperandStrides strides_of_a(const Mmad& i, Arch arch) {
  if (is_gemv(i)) return {0, kBlockBytes};
  if (has(arch, cap::kNzInL0a)) return nz_strides(i.m);
  const int64_t k = i.is_sparse ? round_up(i.k, 2 * kBlockBytes) : i.k_aligned_to_16 ? round_up(i.k, 16) : i.k;
  return {ceil_div(bytes_of(k, i.dtype), kBlockBytes) * kFractalBytes, kFractalBytes};
}

/// As `OperandStrides`, for scales: a group is one of their fractals. Those of a contiguous `a` are contiguous too.
constexpr OperandStrides scale_strides(const Mmad& i, bool is_contiguous) {
  return {i.k / kMxDepth * kMxFractalBytes, is_contiguous ? kMxFractalScales : kMxFractalBytes};
}

void footprint(const Mmad& i, Arch arch, const auto& touch) {
  const auto read_bands = [&](const Address& start, int64_t rows, int64_t k_bytes, Axis bands, int64_t group_stride) {
    if (rows == 0 || bands.count == 0) return;
    const int64_t groups = k_bytes / kBlockBytes;
    if (groups != 0) touch(access(Role::Read, start, rows * kBlockBytes, {groups, group_stride}, bands));
    if (k_bytes % kBlockBytes == 0) return;
    touch(access(Role::Read, start + groups * group_stride, k_bytes % kBlockBytes, {rows, kBlockBytes}, bands));
  };
  const auto read = [&](const Address& start, int64_t rows, int64_t k, OperandStrides strides) {
    const int64_t k_bytes = bytes_of(k, i.dtype);
    if (strides.band == kFractalBytes) return read_bands(start, rows, k_bytes, {}, strides.group);
    read_bands(start, kFractalRows, k_bytes, {rows / kFractalRows, strides.band}, strides.group);
    read_bands(start + rows / kFractalRows * strides.band, rows % kFractalRows, k_bytes, {}, strides.group);
  };
  read(i.a, i.m, i.k, strides_of_a(i, arch));
  read(i.b, i.n, depth_of_b(i), nz_strides(i.n));
  const auto read_scales = [&](const Address& operand, int64_t rows, OperandStrides strides) {
    const int64_t whole_bands = rows / kFractalRows * strides.band, rest = rows % kFractalRows * kMxFractalScales;
    if (whole_bands != 0) touch(access(Role::Read, scales_of(operand), whole_bands));
    if (rest != 0) touch(access(Role::Read, scales_of(operand) + whole_bands, rest, {i.k / kMxDepth, strides.group}));
  };
  if (i.is_mx) {
    read_scales(i.a, i.m, scale_strides(i, is_gemv(i)));
    read_scales(i.b, i.n, scale_strides(i, false));
  }
  if (reads_bias(i)) touch(access(Role::Read, i.bias, 4 * i.n));

  const Role role = accumulates(i) ? Role::Update : Role::Write;
  const Axis groups{i.n / 16, round_up(i.m, kFractalRows) * kResultRowBytes};
  if (groups.count != 0) touch(access(role, i.c, i.m * kResultRowBytes, groups));
  const int64_t tail = 4 * (i.n % 16);
  if (tail == 0) return;
  const Address last_group = i.c + groups.count * groups.stride;
  touch(access(role, last_group, tail, {i.m, kResultRowBytes}));
  touch(filler(access(Role::Write, last_group + tail, kResultRowBytes - tail, {i.m, kResultRowBytes})));
}

/// A result depends on its row of a and its column of b.
void flow(const Mmad& i, const auto& flows) {
  constexpr int64_t kColumns = 2 * kMaxMatrixSide;
  const auto fold = [&](const Address& start, OperandStrides strides, int64_t rows, int64_t depth, int64_t first) {
    const int64_t k_bytes = bytes_of(depth, i.dtype);
    for (int64_t row = 0; row < rows; row += kFractalRows) {
      for (int64_t k = 0; k < k_bytes; k += kBlockBytes) {
        const Address line = Tiles{start, strides.band, strides.group}.line(row, k / kBlockBytes);
        flows.add(temporary({0, 1}, first + row), input(line, kByte, {1, kBlockBytes}),
                  std::min(kBlockBytes, k_bytes - k), std::min(kFractalRows, rows - row));
      }
    }
  };
  fold(i.a, strides_of_a(i, flows.arch), i.m, i.k, 0);
  fold(i.b, nz_strides(i.n), i.n, depth_of_b(i), kColumns);
  const auto fold_scales = [&](const Address& operand, OperandStrides strides, int64_t rows, int64_t first) {
    for (int64_t row = 0; row < rows; row += kFractalRows) {
      flows.add(
          temporary({0, 0, 1}, first + row),
          input(scales_of(operand), kByte, {1, strides.group, kMxFractalScales}, row / kFractalRows * strides.band),
          kMxFractalScales, i.k / kMxDepth, std::min(kFractalRows, rows - row));
    }
  };
  if (i.is_mx) {
    fold_scales(i.a, scale_strides(i, is_gemv(i)), i.m, 0);
    fold_scales(i.b, scale_strides(i, false), i.n, kColumns);
  }
  if (reads_bias(i) && i.start_from_zero == 0) flows.add(temporary({1}, kColumns), input(i.bias, Dtype::F32), i.n);
  const int64_t group = 16 * round_up(i.m, kFractalRows), groups = ceil_div(i.n, 16);
  flows.add(output(i.c, Dtype::F32, {1, group, 16}), temporary({0, 0, 1}), 16, groups, i.m);
  flows.add(output(i.c, Dtype::F32, {16, 1, group}), temporary({0, 1, 16}, kColumns), i.m, 16, groups);
}

constexpr Sharing sharing(const Mmad&) { return Sharing::Never; }

constexpr std::optional<Arithmetic> arithmetic(const Mmad& i) {
  return Arithmetic{i.dtype, is_float(i.dtype) ? Dtype::F32 : Dtype::I32};
}

void cost(Mmad i, auto& meter) {
  i.k = depth_of_b(i);
  meter.product(i);
}

}  // namespace ascsim::isa
