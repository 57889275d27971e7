#include "matmul/result.h"

#include "ascendc/runtime.h"
#include "matmul/plan.h"

namespace ascsim::ascendc::cube {
namespace {

int64_t nz_group_width(const MatmulTraits& traits) {
  return traits.splits_channels ? 8 : byte_width(traits.c.dtype) == 1 ? 32 : 16;
}

/// Turns atomic writes on while it lives, as the vendor's calls do.
class AtomicMode {
 public:
  AtomicMode(isa::Atomic atomic, Dtype dtype) : is_on_(atomic != isa::Atomic::None) {
    if (!is_on_) return;
    modes_.atomic = atomic;
    modes_.atomic_dtype = dtype;
  }
  AtomicMode(const AtomicMode&) = delete;
  AtomicMode& operator=(const AtomicMode&) = delete;
  ~AtomicMode() {
    if (is_on_) modes_.atomic = isa::Atomic::None;
  }

 private:
  Modes& modes_ = modes();
  bool is_on_;
};

/// Sets the layout, and gives the offset of the part that starts at that row and column, in elements.
int64_t lay_out(const MatmulTraits& traits, isa::Fixpipe& move, int64_t row, int64_t column, Extent extent) {
  const int64_t c0 = isa::block_elements(move.dst_dtype);
  const Format format = move.dst.memory == Memory::L1 ? Format::Nz : traits.c.format;
  if (format == Format::ColumnMajor) {
    move.layout = isa::MatrixLayout::ColumnMajor;
    move.dst_stride = extent.rows;
    return column * extent.rows + row;
  }
  if (format == Format::Nz) {
    const int64_t width = nz_group_width(traits);
    const int64_t rows = move.dst.memory == Memory::L1 ? round_up(extent.rows, isa::kFractalRows) : extent.rows;
    move.layout = isa::MatrixLayout::Nz;
    move.channel_split = traits.splits_channels;
    move.n = round_up(move.n, std::min<int64_t>(width, 16));
    move.dst_stride = rows * width;
    return column * rows + row * width;
  }
  const bool is_aligned = format == Format::NdAligned;
  if (is_aligned && move.dst.memory == Memory::UB) move.n = round_up(move.n, c0);
  move.dst_stride = is_aligned ? round_up(extent.columns, c0) : extent.columns;
  return row * move.dst_stride + column;
}

void check_room(const isa::Fixpipe& move, int64_t offset, const Output& output, Here here) {
  if (output.place.bytes == 0) return;
  int64_t end = 0;
  footprint(move, identity().arch, [&](const isa::Access& access) {
    if (access.role != isa::Role::Read)
      end = std::max(end, access.start.offset - move.dst.offset + access.extent().high);
  });
  if (offset + end <= output.place.bytes) return;
  remark(here, true, "buffer-overrun", "the results end at byte {} of a tensor of {} bytes",
         "make the tensor larger, or set enSequentialWrite to get one tile at its start", offset + end,
         output.place.bytes);
}

void call_back(const MatmulTraits& traits, const Settings& settings, const isa::Fixpipe& move, const void* to) {
  const int64_t nz_gap = isa::bytes_of(move.dst_stride - move.m * nz_group_width(traits), move.dst_dtype);
  traits.copy_c({.from = move.src,
                 .scales = move.scales,
                 .to = to,
                 .rows = move.m,
                 .columns = move.n,
                 .row_gap = move.src_stride - move.m,
                 .dst_stride = move.layout == isa::MatrixLayout::Nz ? nz_gap / isa::kBlockBytes : move.dst_stride,
                 .scale = settings.scale,
                 .user_info = settings.user_info,
                 .user_data = settings.user_data});
}

}  // namespace

int64_t packed_elements(const MatmulTraits& traits, int64_t rows, int64_t columns) {
  const int64_t unit = traits.c.format == Format::Nz          ? nz_group_width(traits)
                       : traits.c.format == Format::NdAligned ? isa::block_elements(traits.c.dtype)
                                                              : 1;
  return rows * round_up(columns, unit);
}

Output operator+(Output output, int64_t bytes) {
  output.place.address = output.place.address + bytes;
  if (output.place.pointer != nullptr)
    output.place.pointer = static_cast<const std::byte*>(output.place.pointer) + bytes;
  if (output.place.bytes != 0) output.place.bytes = std::max<int64_t>(output.place.bytes - bytes, 1);
  if (output.other_half) output.other_half = *output.other_half + bytes;
  return output;
}

void store_tile(const MatmulTraits& traits, const Settings& settings, const Sums& sums, const Output& output,
                Extent extent, const isa::Address& scales, Here here) {
  const AtomicMode atomic(output.atomic, traits.c.dtype);
  // Moves `part` of the tile, which starts `skipped` bytes into it, to its place in a matrix of that extent.
  const auto move_part = [&](const isa::Address& to, const Tile& part, int64_t skipped, Extent whole) {
    isa::Fixpipe move{.dst = to,
                      .src = sums.start + skipped,
                      .dst_dtype = traits.c.dtype,
                      .src_dtype = sum_dtype(traits),
                      .m = part.m,
                      .n = part.n,
                      .src_stride = sums.group_rows,
                      .relu = traits.applies_relu,
                      .scaling = can_scale(traits) ? settings.scaling : isa::Scaling::None,
                      .scale = static_cast<Bits>(settings.scale),
                      .scales = scales + 8 * 16 * (skipped / (sums.group_rows * isa::kResultRowBytes)),
                      .unit_flag = sums.has_unit_flag ? 3 : 0};
    const int64_t first = output.is_sequential ? lay_out(traits, move, 0, 0, {part.m, part.n})
                                               : lay_out(traits, move, part.row, part.column, whole);
    const int64_t offset = isa::bytes_of(first, move.dst_dtype);
    if (part.m == 0) return;
    check_room(move, offset, output, here);
    move.dst = to + offset;
    if (traits.copy_c == nullptr) return issue(move, here);
    call_back(traits, settings, move, (output + offset).place.pointer);
  };
  if (!output.other_half) return move_part(output.place.address, sums.tile, 0, extent);

  Tile first = sums.tile, second = sums.tile;
  int64_t skipped = 0;
  if (traits.policy == TilePolicy::SplitColumns) {
    if (first.n % 32 != 0)
      fail(here, "matmul-misuse", "a tile of {} columns cannot be split between two cores", "use a multiple of 32",
           first.n);
    second.n = first.n /= 2;
    second.column = first.column /= 2;
    extent.columns /= 2;
    skipped = first.n / 16 * sums.group_rows * isa::kResultRowBytes;
  } else {
    first.m = ceil_div(first.m, 2);
    second.m -= first.m;
    second.row = first.row /= 2;
    extent.rows = ceil_div(extent.rows, 2);
    skipped = first.m * isa::kResultRowBytes;
  }
  move_part(output.place.address, first, 0, extent);
  move_part(*output.other_half, second, skipped, extent);
}

}  // namespace ascsim::ascendc::cube
