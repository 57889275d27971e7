#pragma once

// Copies between pointers. The name of the call says which memory each pointer is in.

#include "ascsim/basic/copy.h"
#include "ascsim/basic/load_params.h"

namespace ascsim::ascendc::pointer {

/// The dtype that a copy moves. It is a byte for `void`, and for all that is packed in bytes.
template <class T>
constexpr Dtype moved_dtype() {
  if constexpr (std::is_void_v<T>) {
    return Dtype::U8;
  } else if constexpr (sizeof(T) == 1) {
    return Dtype::U8;
  } else {
    return kDtype<T>;
  }
}

/// A number, or a member of one of the C API's enums. It changes the predicted time, and no result.
struct L2CacheControl {
  template <class Mode>
    requires std::is_integral_v<Mode> || std::is_enum_v<Mode>
  L2CacheControl(Mode mode) : bypasses(static_cast<int>(mode) >= 4) {}

  bool bypasses;
};

inline isa::Address in_gm(const volatile void* start, L2CacheControl cache = 0) {
  isa::Address address = locate(const_cast<const void*>(start));
  address.bypasses_l2 = cache.bypasses;
  return address;
}

inline isa::Address address_in(Memory memory, const volatile void* start) {
  return memory == Memory::GM ? in_gm(start) : pointed_in(memory, start);
}

/// `size` is a number of bytes, or `DataCopyParams`.
template <class Size = AscendC::DataCopyParams>
void copy_blocks(Memory to, const void* dst, Memory from, const void* src, const Size& size, Here here) {
  copy(address_in(to, dst), address_in(from, src), Dtype::U8, size, here);
}

/// A load or a store of bursts of any length. A load pads them with the value that the kernel has set, if any.
inline isa::CopyPad padded_bursts(const isa::Address& dst, const isa::Address& src, Dtype dtype, int64_t bursts,
                                  int64_t bytes, int64_t left_pad = 0, int64_t right_pad = 0) {
  const bool has_value = src.memory == Memory::GM && modes().has_pad_value;
  return {.dst = dst,
          .src = src,
          .dtype = dtype,
          .bursts = bursts,
          .burst_bytes = bytes,
          .left_pad = left_pad,
          .right_pad = right_pad,
          .has_pad_value = has_value,
          .pad_value = has_value ? wrap(dtype, modes().pad_value) : 0};
}

/// A gap is in bytes in GM, and in blocks in UB.
inline void copy_with_gaps(isa::CopyPad copy, int64_t src_gap, int64_t dst_gap, Here here) {
  copy.src_gap = src_gap;
  copy.dst_gap = dst_gap;
  issue(copy, here);
}

inline void load_with_gaps(Dtype dtype, void* dst, const void* src, const AscendC::DataCopyParams& p, int64_t left_pad,
                           int64_t right_pad, Here here) {
  copy_with_gaps(
      padded_bursts(pointed_in(Memory::UB, dst), in_gm(src), dtype, p.blockCount, p.blockLen, left_pad, right_pad),
      p.srcGap, p.dstGap, here);
}

inline void store_with_gaps(Dtype dtype, void* dst, const void* src, const AscendC::DataCopyParams& p, int64_t left_pad,
                            int64_t right_pad, Here here) {
  copy_with_gaps(
      padded_bursts(in_gm(dst), pointed_in(Memory::UB, src), dtype, p.blockCount, p.blockLen, left_pad, right_pad),
      p.srcGap, p.dstGap, here);
}

/// A stride is in bytes, from the start of one burst to the start of the next.
inline void copy_with_strides(isa::CopyPad copy, int64_t src_stride, int64_t dst_stride, Here here) {
  require_range("n_burst", copy.bursts, 0, isa::kMaxBursts, here);
  require_range("len_burst", copy.burst_bytes, 0, (1 << 21) - 1, here);
  if (copy.bursts <= 1) return issue(copy, here);
  const bool is_load = copy.src.memory == Memory::GM;
  const int64_t gm_stride = is_load ? src_stride : dst_stride, local_stride = is_load ? dst_stride : src_stride;
  require_range("the stride in GM", gm_stride, 0, isa::kMax40, here);
  require_range("the stride in local memory", local_stride, 0, (1 << 21) - 1, here);
  for (const int64_t pad : {copy.left_pad, copy.right_pad})
    require_range("a pad", pad, 0, isa::block_elements(copy.dtype), here);
  if (local_stride % isa::kBlockBytes != 0) {
    copy.is_compact = local_stride == copy.burst_bytes && copy.left_pad + copy.right_pad == 0;
    if (!copy.is_compact) {
      fail(here, "misaligned-local", "the stride in local memory is {} bytes, which is no multiple of {}",
           "round it up, or make it the length of a burst", local_stride, isa::kBlockBytes);
    }
  }
  const int64_t padded = copy.burst_bytes + isa::bytes_of(copy.left_pad + copy.right_pad, copy.dtype);
  const int64_t gm_gap = gm_stride - copy.burst_bytes;
  const int64_t local_gap = copy.is_compact ? 0 : local_stride / isa::kBlockBytes - ceil_div(padded, isa::kBlockBytes);
  if (local_gap >= 0 && (is_load || gm_gap >= 0))
    return copy_with_gaps(copy, is_load ? gm_gap : local_gap, is_load ? local_gap : gm_gap, here);
  // No gap describes bursts that overlap.
  for (int64_t left = std::exchange(copy.bursts, 1); left > 0; --left) {
    issue(copy, here);
    copy.src = copy.src + src_stride;
    copy.dst = copy.dst + dst_stride;
  }
}

/// The 950's copy to the NZ layout counts its source in bytes, and takes the destination's strides from a register.
inline void copy_to_nz_by_register(isa::CopyNdToNz copy, int64_t src_pitch_bytes, int64_t src_matrix_bytes, Here here) {
  if (!modes().has_nz_layout)
    fail(here, "unsupported", "this copy reads a register that is not set", "call asc_set_gm2l1_nz_para first");
  const int64_t width = byte_width(copy.dtype);
  for (const int64_t stride : {src_pitch_bytes, src_matrix_bytes}) {
    if (stride % width == 0) continue;
    fail(here, "field-overflow", "a stride is {} bytes, which is no multiple of an element's {}", "give it in bytes",
         stride, width);
  }
  const uint64_t layout = modes().nz_layout;
  copy.has_small_c0 = copy.has_small_c0 && copy.columns <= isa::kSmallC0Elements;
  copy.matrices = bit_field(layout, 0, 16);
  copy.src_pitch = src_pitch_bytes / width;
  copy.src_matrix_stride = src_matrix_bytes / width;
  copy.dst_row_blocks = bit_field(layout, 16, 16);
  copy.dst_group_blocks = bit_field(layout, 32, 16);
  copy.dst_matrix_stride = bit_field(layout, 48, 16) * isa::block_elements(copy.dtype);
  issue(copy, here);
}

inline void set_nd_strides(int level, int64_t dst_stride, int64_t src_stride) {
  modes().nd_loops[level].dst_stride = dst_stride;
  modes().nd_loops[level].src_stride = src_stride;
}

inline void set_loop_sizes(CopyLoops& loops, int64_t inner, int64_t outer, Here here) {
  require(cap::kCopyLoops, here);
  for (const int64_t size : {inner, outer}) require_range("a loop's size", size, 0, (1 << 21) - 1, here);
  loops.sizes[0] = inner;
  loops.sizes[1] = outer;
  loops.is_on = inner != 1 || outer != 1;
  loops.set_at = here;
}

inline void set_loop_strides(CopyLoops& loops, int level, int64_t src_stride, int64_t dst_stride, Here here) {
  require(cap::kCopyLoops, here);
  const bool is_load = &loops != &modes().stores;
  require_range("a loop's stride in GM", is_load ? src_stride : dst_stride, 0, isa::kMax40, here);
  require_range("a loop's stride in local memory", is_load ? dst_stride : src_stride, 0, (1 << 21) - 1, here);
  loops.src_strides[level] = src_stride;
  loops.dst_strides[level] = dst_stride;
}

}  // namespace ascsim::ascendc::pointer
