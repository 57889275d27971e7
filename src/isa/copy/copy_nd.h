#pragma once

#include "isa/rules.h"

namespace ascsim::isa {

/// `DataCopy` with `NdDmaConfig`, from GM to UB: up to five loops with strides in elements, innermost first.
struct CopyNd {
  static constexpr int kMaxLoops = 5;

  struct Loop {
    Field size = 1, src_stride = 0, dst_stride = 0, left_pad = 0, right_pad = 0;
  };
  Address dst, src;
  Dtype dtype;
  int rank = 1;
  std::array<Loop, kMaxLoops> loops{};
  Bits pad_value = 0;
  bool pad_with_nearest = false;
};

constexpr Names names(const CopyNd&) { return {"copy_nd", "DataCopy"}; }
constexpr Unit unit(const CopyNd&) { return {Pipe::Mte2, CoreKind::Vector}; }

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
  require(target, cap::kMultiDimensionalCopy);
  require_dtype(i.dtype, target.arch, with_byte_floats(kWholeBytes));
  FieldChecker::number("rank", i.rank, 1, CopyNd::kMaxLoops);
  int64_t bytes = byte_width(i.dtype);
  if (bytes == 8 && (i.pad_with_nearest || i.pad_value != 0)) {
    refuse("unsupported", "pad with the constant 0", "the padding of ", i.dtype, " can only be 0");
  }
  for (int level = 0; level < i.rank; ++level) {
    const CopyNd::Loop& loop = i.loops[level];
    FieldChecker::number("a loop's extent in GM", (loop.size - 1) * loop.src_stride, 0, kMax40);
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

/// It leaves out padding that repeats the nearest element.
void flow(const CopyNd& i, const auto& flows) {
  std::array<CopyNd::Loop, CopyNd::kMaxLoops> loops{};
  int64_t first = 0;
  for (int level = 0; level < i.rank; ++level) {
    loops[level] = i.loops[level];
    first += loops[level].left_pad * loops[level].dst_stride;
  }
  const auto& [a, b, c, d, e] = loops;
  for (int64_t outer = 0; outer < d.size * e.size; ++outer) {
    const int64_t in_d = outer % d.size, in_e = outer / d.size;
    flows.add(
        output(i.dst, i.dtype, {a.dst_stride, b.dst_stride, c.dst_stride},
               first + in_d * d.dst_stride + in_e * e.dst_stride),
        input(i.src, i.dtype, {a.src_stride, b.src_stride, c.src_stride}, in_d * d.src_stride + in_e * e.src_stride),
        a.size, b.size, c.size);
  }
}

constexpr Sharing sharing(const CopyNd&) { return Sharing::Never; }
constexpr std::optional<Arithmetic> arithmetic(const CopyNd&) { return kNoArithmetic; }
void cost(const CopyNd&, auto& meter) { meter.transfer(); }

}  // namespace ascsim::isa
