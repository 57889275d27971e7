#pragma once

#include "isa/copy/path.h"

namespace ascsim::isa {

/// `DataCopyPad`, between GM and UB or (950) into L1: bursts of any length. A gap is in bytes in GM and in blocks in
/// UB.
struct CopyPad {
  Address dst, src;
  Dtype dtype;
  Field bursts = 1, burst_bytes = 0, src_gap = 0, dst_gap = 0;
  Field left_pad = 0, right_pad = 0;  ///< In elements; loads only.
  bool has_pad_value = false;
  Bits pad_value = 0;
  Atomic atomic = Atomic::None;
  bool is_compact = false;  ///< `PaddingMode::Compact` (950): the bursts are packed in UB, and padded once at the end.
  bool saturates = false;   ///< Atomic sums of 16-bit floats.
};

constexpr Names names(const CopyPad&) { return {"copy_pad", "DataCopyPad"}; }
constexpr Unit unit(const CopyPad& i) { return path(i.src.memory, i.dst.memory).unit; }
constexpr bool is_empty(const CopyPad& i) { return i.bursts == 0 || i.burst_bytes == 0; }

void describe(const CopyPad& i, auto& f) {
  using enum Memory;
  const bool is_load = i.src.memory == GM;
  const int64_t max_gm_gap = ByArch{kMax32, kMax40}[f.arch];
  const int64_t max_local_gap = ByArch{kMax32, kMax16}[f.arch];
  const int64_t max_pad = is_load ? block_elements(i.dtype) : 0;
  f.address("dst", i.dst, is_load ? EnumSet{UB, L1} : EnumSet{GM});
  f.address("src", i.src, {GM, UB});
  f.word("dtype", i.dtype);
  f.number("bursts", i.bursts, 0, kMaxBursts);
  f.number("burst_bytes", i.burst_bytes, 0, (1 << 21) - 1);
  const int64_t min_gap = is_load && has(f.arch, cap::kOverlappingBursts) && i.burst_bytes > 0 ? -i.burst_bytes : 0;
  f.option("src_gap", i.src_gap, min_gap, is_load ? max_gm_gap : max_local_gap);
  f.option("dst_gap", i.dst_gap, 0, is_load ? max_local_gap : max_gm_gap);
  f.option("left_pad", i.left_pad, 0, max_pad);
  f.option("right_pad", i.right_pad, 0, max_pad);
  if (i.has_pad_value) f.bits("pad_value", i.pad_value);
  describe(i.atomic, f);
  if (i.atomic != Atomic::None) f.flag("saturates", i.saturates);
  f.flag("compact", i.is_compact);
}

inline void check(const CopyPad& i, Target target) {
  if (i.dst.memory == Memory::L1) require(target, cap::kPaddedCopyToL1);
  if (i.is_compact) require(target, cap::kCompactPadding);
  require_dtype(i.dtype, target.arch, with_byte_floats(kWholeBytes));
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
    has_value = i.has_pad_value && (has(arch, cap::kPadValueWithoutPads) || i.left_pad != 0 || i.right_pad != 0);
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

void flow(const CopyPad& i, const auto& flows) {
  if (i.src.memory != Memory::GM) return flow_by_burst(i, flows);
  const PaddedBursts bursts(i, flows.arch);
  flows.add(output(i.dst + bursts.left, kByte, {1, bursts.local_pitch}), input(i.src, kByte, {1, bursts.gm_pitch}),
            i.burst_bytes, i.bursts);
}

constexpr Sharing sharing(const CopyPad&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const CopyPad&) { return kNoArithmetic; }
void cost(const CopyPad&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
