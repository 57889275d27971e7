#pragma once

#include "isa/copy.h"
#include "isa/rules/rules.h"

namespace ascsim::isa {

/// A route that copies can take.
struct Path {
  Pipe pipe = Pipe::All;
  CoreKind core = CoreKind::Vector;
  EnumSet<Arch> chips;
};

constexpr Path path(Memory from, Memory to) {
  using enum Memory;
  constexpr EnumSet<Arch> kBoth{Arch::C220, Arch::C310};
  if (from == GM && to == UB) return {Pipe::Mte2, CoreKind::Vector, kBoth};
  if (from == UB && to == GM) return {Pipe::Mte3, CoreKind::Vector, kBoth};
  if (from == UB && to == UB) return {Pipe::V, CoreKind::Vector, kBoth};
  if (from == GM && to == L1) return {Pipe::Mte2, CoreKind::Cube, kBoth};
  if (from == L1 && to == FB) return {Pipe::Fix, CoreKind::Cube, kBoth};
  if (from == L1 && to == GM) return {Pipe::Mte3, CoreKind::Cube, {Arch::C220}};
  if (from == UB && to == L1) return {Pipe::Mte3, CoreKind::Vector, {Arch::C310}};
  if (from == L1 && to == UB) return {Pipe::Mte1, CoreKind::Cube, {Arch::C310}};
  return {};
}

[[noreturn, gnu::cold]] void refuse_path(Memory from, Memory to, Arch arch);

template <class Instruction>
void require_path(const Instruction& i, Target target) {
  if (path(i.src.memory, i.dst.memory).chips.contains(target.arch)) return;
  refuse_path(i.src.memory, i.dst.memory, target.arch);
}

// Copy

constexpr Names names(const Copy&) { return {"copy", "DataCopy"}; }
constexpr Pipe pipe(const Copy& i) { return path(i.src.memory, i.dst.memory).pipe; }
constexpr std::optional<CoreKind> core(const Copy& i) { return path(i.src.memory, i.dst.memory).core; }
constexpr bool is_empty(const Copy& i) { return i.bursts == 0 || i.burst_blocks == 0; }

void describe(const Copy& i, auto& f) {
  using enum Memory;
  f.address("dst", i.dst, {GM, UB, L1, FB});
  f.address("src", i.src, {GM, UB, L1});
  f.word("dtype", i.dtype);
  f.number("bursts", i.bursts, 0, kMaxBursts);
  f.number("burst_blocks", i.burst_blocks, 0, kMax16);
  f.option("src_gap_blocks", i.src_gap_blocks, 0, kMax16);
  // A gap in FB is stated in units of 128 bytes.
  f.option("dst_gap_blocks", i.dst_gap_blocks, 0, i.dst.memory == FB ? 4 * kMax16 : kMax16);
  describe(i.atomic, f);
}

inline void check(const Copy& i, Target target) {
  require_path(i, target);
  check_atomic(i.atomic, i.dst, i.dtype, target.arch);
}

void footprint(const Copy& i, Arch, const auto& touch) {
  const int64_t bytes = i.burst_blocks * kBlockBytes;
  touch(access(Role::Read, i.src, bytes, {i.bursts, bytes + i.src_gap_blocks * kBlockBytes}));
  touch(access(role_of(i.atomic), i.dst, bytes, {i.bursts, bytes + i.dst_gap_blocks * kBlockBytes}));
}

// CopyPad

constexpr Names names(const CopyPad&) { return {"copy_pad", "DataCopyPad"}; }
constexpr Pipe pipe(const CopyPad& i) { return path(i.src.memory, i.dst.memory).pipe; }
constexpr std::optional<CoreKind> core(const CopyPad& i) { return path(i.src.memory, i.dst.memory).core; }
constexpr bool is_empty(const CopyPad& i) { return i.bursts == 0 || i.burst_bytes == 0; }

void describe(const CopyPad& i, auto& f) {
  using enum Memory;
  const bool is_load = i.src.memory == GM;
  const int64_t max_gm_gap = f.arch == Arch::C310 ? kMax40 : kMax32;
  const int64_t max_pad = is_load ? block_elements(i.dtype) : 0;
  f.address("dst", i.dst, is_load ? EnumSet{UB, L1} : EnumSet{GM});
  f.address("src", i.src, {GM, UB});
  f.word("dtype", i.dtype);
  f.number("bursts", i.bursts, 0, kMaxBursts);
  f.number("burst_bytes", i.burst_bytes, 0, (1 << 21) - 1);
  const int64_t min_gap = is_load && f.arch == Arch::C310 && i.burst_bytes > 0 ? -i.burst_bytes : 0;
  f.option("src_gap", i.src_gap, min_gap, is_load ? max_gm_gap : kMax32);
  f.option("dst_gap", i.dst_gap, 0, is_load ? kMax32 : max_gm_gap);
  f.option("left_pad", i.left_pad, 0, max_pad);
  f.option("right_pad", i.right_pad, 0, max_pad);
  if (i.has_pad_value) f.bits("pad_value", i.pad_value);
  describe(i.atomic, f);
  f.flag("compact", i.is_compact);
}

inline void check(const CopyPad& i, Target target) {
  if (i.dst.memory == Memory::L1) require_arch(target, Arch::C310, "padded copies into L1");
  if (i.is_compact) require_arch(target, Arch::C310, "compact padding");
  require_dtype(i.dtype, target.arch, kWholeBytes);
  const int64_t width = byte_width(i.dtype);
  if ((i.burst_bytes & (width - 1)) != 0) require_multiple("burst_bytes", i.burst_bytes, width);
  check_atomic(i.atomic, i.dst, i.dtype, target.arch);
  if (i.has_pad_value && width == 8 && i.pad_value != 0) {
    refuse("unsupported", "pad with 0", "the padding of ", i.dtype, " can only be 0");
  }
}

/// Where the bursts of a padded copy lie, in bytes.
struct PaddedBursts {
  int64_t gm_pitch, local_pitch;
  int64_t left, right;  ///< What a load adds to each burst, or with compact padding to the last one.
  bool has_value;       ///< Whether those bytes are the padding value.

  constexpr PaddedBursts(const CopyPad& i, Arch arch) {
    const bool is_load = i.src.memory == Memory::GM;
    gm_pitch = i.burst_bytes + (is_load ? i.src_gap : i.dst_gap);
    if (i.is_compact) {
      left = 0;
      right = -(i.bursts * i.burst_bytes) & (kBlockBytes - 1);
      local_pitch = i.burst_bytes;
      has_value = i.has_pad_value;
      return;
    }
    left = i.left_pad * byte_width(i.dtype);
    const int64_t padded = (left + i.burst_bytes + i.right_pad * byte_width(i.dtype) + kBlockBytes - 1) & -kBlockBytes;
    right = padded - left - i.burst_bytes;
    local_pitch = padded + kBlockBytes * (is_load ? i.dst_gap : i.src_gap);
    // With no pads, A2 repeats the first element whatever the value.
    has_value = i.has_pad_value && (arch == Arch::C310 || i.left_pad != 0 || i.right_pad != 0);
  }
};

void footprint(const CopyPad& i, Arch arch, const auto& touch) {
  const PaddedBursts bursts(i, arch);
  const Axis in_gm{i.bursts, bursts.gm_pitch};
  const Axis in_local{i.bursts, bursts.local_pitch};
  if (i.src.memory != Memory::GM) {
    touch(access(Role::Read, i.src, i.burst_bytes, in_local));
    touch(access(role_of(i.atomic), i.dst, i.burst_bytes, in_gm));
    return;
  }
  touch(access(Role::Read, i.src, i.burst_bytes, in_gm));
  touch(access(Role::Write, i.dst + bursts.left, i.burst_bytes, in_local));
  const auto pad = [&](int64_t offset, int64_t bytes, Axis axis) {
    if (bytes != 0) touch(Access{Role::Write, i.dst + offset, bytes, {axis}, !bursts.has_value});
  };
  pad(0, bursts.left, in_local);
  if (i.is_compact) return pad(i.bursts * i.burst_bytes, bursts.right, {});
  pad(bursts.left + i.burst_bytes, bursts.right, in_local);
}

// CopyNd

constexpr Names names(const CopyNd&) { return {"copy_nd", "DataCopy"}; }
constexpr Pipe pipe(const CopyNd&) { return Pipe::Mte2; }
constexpr std::optional<CoreKind> core(const CopyNd&) { return CoreKind::Vector; }

constexpr bool is_empty(const CopyNd& i) {
  for (int level = 0; level < i.rank && level < CopyNd::kMaxLoops; ++level) {
    if (i.loops[level].size == 0) return true;
  }
  return false;
}

constexpr int64_t padded_size(const CopyNd::Loop& loop) { return loop.left_pad + loop.size + loop.right_pad; }

void describe(const CopyNd& i, auto& f) {
  constexpr const char* kLoopNames[] = {"loop0", "loop1", "loop2", "loop3", "loop4"};
  constexpr int64_t kMax20 = (1 << 20) - 1;
  f.address("dst", i.dst, {Memory::UB});
  f.address("src", i.src, {Memory::GM});
  f.word("dtype", i.dtype);
  f.bits("pad_value", i.pad_value);
  f.flag("pad_with_nearest", i.pad_with_nearest);
  for (int level = 0; level < i.rank && level < CopyNd::kMaxLoops; ++level) {
    const CopyNd::Loop& loop = i.loops[level];
    f.within(kLoopNames[level]);
    f.number("size", loop.size, 0, kMax20);
    f.number("src_stride", loop.src_stride, 0, kMax40);
    f.number("dst_stride", loop.dst_stride, 0, kMax20);
    f.option("left_pad", loop.left_pad, 0, kMax8);
    f.option("right_pad", loop.right_pad, 0, kMax8);
  }
}

inline void check(const CopyNd& i, Target target) {
  require_arch(target, Arch::C310, "multi-dimensional copies");
  require_dtype(i.dtype, target.arch, kWholeBytes);
  FieldChecker::number("rank", i.rank, 1, CopyNd::kMaxLoops);
  int64_t bytes = byte_width(i.dtype);
  for (int level = 0; level < i.rank; ++level) {
    const CopyNd::Loop& loop = i.loops[level];
    FieldChecker::number("a loop's reach in GM", (loop.size - 1) * loop.src_stride, 0, kMax40);
    require_volume(bytes *= padded_size(loop), Memory::UB, target.arch);
  }
}

void footprint(const CopyNd& i, Arch, const auto& touch) {
  const int64_t width = byte_width(i.dtype);
  Access read{Role::Read, i.src, width};
  Access write{Role::Write, i.dst, width};
  const auto add_loop = [](Access& access, int level, Axis axis) {
    if (axis.stride == access.bytes) {
      access.bytes *= axis.count;
    } else {
      access.axes[level] = axis;
    }
  };
  for (int level = 0; level < i.rank; ++level) {
    const CopyNd::Loop& loop = i.loops[level];
    add_loop(read, level, {loop.size, loop.src_stride * width});
    add_loop(write, level, {padded_size(loop), loop.dst_stride * width});
  }
  touch(read);
  touch(write);
}

// CopyNdToNz

constexpr Names names(const CopyNdToNz&) { return {"copy_nd_to_nz", "DataCopy"}; }
constexpr Pipe pipe(const CopyNdToNz& i) { return path(i.src.memory, i.dst.memory).pipe; }
constexpr std::optional<CoreKind> core(const CopyNdToNz& i) { return path(i.src.memory, i.dst.memory).core; }
constexpr bool is_empty(const CopyNdToNz& i) { return i.matrices == 0 || i.rows == 0 || i.columns == 0; }

void describe(const CopyNdToNz& i, auto& f) {
  using enum Memory;
  const bool is_950 = f.arch == Arch::C310;
  f.address("dst", i.dst, i.src.memory == GM ? EnumSet{UB, L1} : EnumSet{L1});
  f.address("src", i.src, {GM, UB});
  f.word("dtype", i.dtype);
  f.option("matrices", i.matrices, 0, 4095, 1);
  f.number("rows", i.rows, 0, 16384);
  f.number("columns", i.columns, 0, is_950 ? kMax32 : kMax16);
  f.option("src_matrix_stride", i.src_matrix_stride, 0, is_950 ? kMax40 : kMax16);
  f.number("src_pitch", i.src_pitch, 0, is_950 ? kMax40 : CopyNdToNz::kMaxC220Pitch);
  f.number("dst_group_blocks", i.dst_group_blocks, 0, is_950 ? kMax16 : 16384);
  f.option("dst_row_blocks", i.dst_row_blocks, 0, is_950 ? kMax16 : 16384, 1);
  f.option("dst_matrix_stride", i.dst_matrix_stride, 0, is_950 ? kMax32 : kMax16);
  f.flag("src_is_column_major", i.src_is_column_major);
}

inline void check(const CopyNdToNz& i, Target target) {
  require_path(i, target);
  require_dtype(i.dtype, target.arch, kWholeBytes);
  const int64_t matrix_bytes = i.rows * round_up(bytes_of(i.columns, i.dtype), kBlockBytes);
  require_volume(matrix_bytes, i.dst.memory, target.arch);
  require_volume(i.matrices * matrix_bytes, i.dst.memory, target.arch);
  if (i.src_is_column_major) require_arch(target, Arch::C310, "copies from column-major to NZ");
}

void footprint(const CopyNdToNz& i, Arch, const auto& touch) {
  const int64_t run = i.src_is_column_major ? i.rows : i.columns;
  const int64_t runs = i.src_is_column_major ? i.columns : i.rows;
  touch(access(Role::Read, i.src, bytes_of(run, i.dtype), {runs, bytes_of(i.src_pitch, i.dtype)},
               {i.matrices, bytes_of(i.src_matrix_stride, i.dtype)}));
  const Axis groups{ceil_div(bytes_of(i.columns, i.dtype), kBlockBytes), i.dst_group_blocks * kBlockBytes};
  const Axis matrices{i.matrices, bytes_of(i.dst_matrix_stride, i.dtype)};
  if (i.dst_row_blocks == 1) return touch(access(Role::Write, i.dst, i.rows * kBlockBytes, groups, matrices));
  touch(access(Role::Write, i.dst, kBlockBytes, {i.rows, i.dst_row_blocks * kBlockBytes}, groups, matrices));
}

}  // namespace ascsim::isa
