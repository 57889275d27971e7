#include "matmul/operand.h"

#include <algorithm>

#include "ascendc/runtime.h"
#include "base/text.h"
#include "matmul/buffering.h"

namespace ascsim::ascendc::cube {
namespace {

using isa::kBlockBytes;
using isa::kFractalBytes;
using isa::kFractalRows;

/// Whether MDL finds an operand in L1 by its original shape, and not by its single one.
constexpr ByArch<bool> kMdlUsesOriginalShapeInL1{false, true};

/// The side of the smallest square that a load can transpose.
int64_t square_side(Dtype dtype) { return std::max(isa::block_elements(dtype), kFractalRows); }

/// A block of an operand in L1.
struct StoredBlock {
  isa::Address start;
  int64_t group_rows;
  int64_t rows, columns;
  int64_t readable_columns;  ///< From its first to the end of the panel.
};

/// Runs of whole blocks, `from_step` and `to_step` bytes apart.
void copy_runs(const isa::Address& to, int64_t to_step, const isa::Address& from, int64_t from_step, int64_t runs,
               int64_t bytes, Here here) {
  const int64_t blocks = bytes / kBlockBytes, from_gap = from_step / kBlockBytes - blocks;
  if (runs > 1 && from_gap >= 0 && from_gap <= isa::kMax16)
    return issue(isa::Copy{to, from, Dtype::U8, runs, blocks, from_gap, to_step / kBlockBytes - blocks}, here);
  for (int64_t run = 0; run < runs; ++run)
    issue(isa::Copy{to + run * to_step, from + run * from_step, Dtype::U8, 1, blocks}, here);
}

/// The 950 has one load for every case, and NZ in both L0A and L0B.
void load_fractals(const Operand& operand, const isa::Address& to, const StoredBlock& from, Here here) {
  const int64_t side = square_side(operand.dtype), c0 = isa::block_elements(operand.dtype);
  const int64_t rows = round_up(from.rows, operand.k_is_inner ? kFractalRows : side);
  const int64_t columns = round_up(from.columns, operand.k_is_inner ? c0 : side);
  issue(isa::Load2dV2{.dst = to,
                      .src = from.start,
                      .dtype = operand.dtype,
                      .m_step = rows / kFractalRows,
                      .k_step = columns / c0,
                      .src_stride = from.group_rows / kFractalRows,
                      .dst_stride = (operand.k_is_inner ? rows : columns) / kFractalRows,
                      .transpose = !operand.k_is_inner},
        here);
}

void load_window(const Operand& operand, const isa::Address& to, const StoredBlock& from, Here here) {
  const int64_t c0 = isa::block_elements(operand.dtype);
  const int64_t unit = !operand.k_is_inner ? kFractalRows : operand.multiplies_sparse ? 2 * c0 : c0;
  const int64_t columns = round_up(from.columns, unit);
  issue(isa::Load3d{.dst = to,
                    .src = from.start,
                    .dtype = operand.dtype,
                    .width = from.group_rows,
                    .channels = std::min(columns, from.readable_columns),
                    .m_extent = round_up(from.rows, kFractalRows),
                    .k_extent = columns,
                    .transpose = operand.is_left && !operand.k_is_inner},
        here);
}

/// L0B has the layout of L1, so a B whose rows run along K moves as it is.
void load_groups(const Operand& operand, const isa::Address& to, const StoredBlock& from, const isa::Address& indices,
                 Here here) {
  const int64_t bands = ceil_div(from.rows, kFractalRows), group_bands = from.group_rows / kFractalRows;
  const int64_t groups = ceil_div(from.columns, isa::block_elements(operand.dtype));
  const int64_t together = bands == group_bands ? groups : 1;
  for (int64_t group = 0; group < groups; group += together) {
    const int64_t skipped = group * group_bands * kFractalBytes;
    issue(isa::Load2d{.dst = to + group * bands * kFractalBytes,
                      .src = from.start + skipped,
                      .dtype = operand.dtype,
                      .repeats = bands * together,
                      .src_stride = 1,
                      .is_sparse = operand.is_sparse,
                      .indices = indices + skipped / isa::kBytesPerIndexByte},
          here);
  }
}

/// Transposes 8-bit and 4-bit elements, one line of squares at a time.
void load_squares(const Operand& operand, const isa::Address& to, const StoredBlock& from, Here here) {
  const int64_t side = square_side(operand.dtype), fractals = side / kFractalRows;
  const int64_t along_k = ceil_div(from.rows, side), across = ceil_div(from.columns, side);
  for (int64_t line = 0; line < (operand.is_left ? across : along_k); ++line) {
    isa::LoadTransposed load{.dtype = operand.dtype};
    if (operand.is_left) {
      load.dst = to + line * fractals * along_k * kFractalBytes;
      load.src = from.start + line * from.group_rows * kBlockBytes;
      load.repeats = along_k;
      load.src_stride = 1;
      load.dst_fractal_gap = along_k - 1;
    } else {
      load.dst = to + line * fractals * across * kFractalBytes;
      load.src = from.start + line * side * kBlockBytes;
      load.repeats = across;
      load.src_stride = from.group_rows / side;
      load.dst_gap = fractals - 1;
    }
    issue(load, here);
  }
}

MxScales mx_scales_of(const Operand& operand, const MatrixType& type, const Source& source, const Window& original) {
  MxScales scales{source, type.format == Format::Nz || type.memory == Memory::L1,
                  operand.is_left != source.is_transposed};
  const bool has_single_shape =
      type.memory == Memory::UB || (type.memory == Memory::L1 && !operand.has_original_shape_in_l1);
  const Window all = has_single_shape ? operand.whole() : original;
  const bool runs_along_k = scales.is_in_fractals || scales.k_is_inner;
  scales.pitch = runs_along_k ? ceil_div(all.depth, isa::kMxDepth) : all.outers;
  // In UB, the inner axis is padded to 32 scales.
  if (type.memory == Memory::UB && !scales.is_in_fractals)
    scales.pitch = round_up(scales.pitch, runs_along_k ? 16 : 32);
  return scales;
}

}  // namespace

MxScales::InL1 MxScales::panel_at(const isa::Address& start, const Window& window) {
  return {start, window, ceil_div(window.depth, isa::kMxDepth)};
}

/// The two scales of an outer for 64 of K are adjacent in every layout, so they move as one 16-bit element.
void MxScales::copy_to_l1(const InL1& panel, Here here) const {
  const Window& window = panel.window;
  const int64_t k_block = window.k / isa::kMxDepth, band_bytes = panel.k_blocks * isa::kMxFractalBytes;
  const isa::Address& from = source.place.address;
  if (is_in_fractals) {
    return copy_runs(panel.start, band_bytes,
                     from + (window.outer / kFractalRows * pitch + k_block) * isa::kMxFractalBytes,
                     pitch * isa::kMxFractalBytes, ceil_div(window.outers, kFractalRows), band_bytes, here);
  }
  const int64_t first = k_is_inner ? window.outer * pitch + k_block : k_block * pitch + window.outer;
  issue(isa::CopyNdToNz{.dst = panel.start,
                        .src = from + first * isa::kMxFractalScales,
                        .dtype = Dtype::U16,
                        .rows = panel.k_blocks,
                        .columns = window.outers,
                        .src_pitch = pitch,
                        .dst_group_blocks = panel.k_blocks,
                        .src_is_column_major = k_is_inner},
        here);
}

void MxScales::load_to_l0(const isa::Address& operand, const InL1& panel, const Window& block, Here here) {
  const int64_t k_blocks = ceil_div(block.depth, isa::kMxDepth);
  issue(isa::LoadScales{.dst = isa::scales_of(operand),
                        .src = panel.start,
                        .x_start = (block.outer - panel.window.outer) / kFractalRows,
                        .y_start = (block.k - panel.window.k) / isa::kMxDepth,
                        .x_step = ceil_div(block.outers, kFractalRows),
                        .y_step = k_blocks,
                        .src_stride = panel.k_blocks,
                        .dst_stride = k_blocks},
        here);
}

Operand::Operand(const MatmulTraits& traits, const Settings& settings, Input input)
    : source(input == Input::A ? settings.a : settings.b),
      indices(settings.indices.place.address),
      dtype((input == Input::A ? traits.a : traits.b).dtype),
      format((input == Input::A ? traits.a : traits.b).format),
      is_left(input == Input::A),
      k_is_inner(is_left != (source.is_transposed != (format == Format::ColumnMajor))),
      is_sparse(traits.is_sparse && !is_left),
      is_mx(traits.is_mx()),
      multiplies_sparse(traits.is_sparse),
      loops_over_long_rows(traits.loops_over_long_rows),
      has_original_shape_in_l1(traits.loads_panels && !source.is_packed && kMdlUsesOriginalShapeInL1[identity().arch]),
      outers(is_left ? settings.single.m : settings.single.n),
      depth(settings.single.k) {
  const auto& original = settings.original;
  const Window all{0, 0, is_left ? original.m : original.n, is_left ? original.ka : original.kb};
  pitch = columns(all);
  original_rows = rows(all);
  if (!is_mx) return;
  if ((is_left ? traits.a : traits.b).memory == Memory::UB) pitch = round_up(pitch, isa::block_elements(dtype));
  mx = mx_scales_of(*this, is_left ? traits.a_mx : traits.b_mx, is_left ? settings.a_mx : settings.b_mx, all);
}

int64_t Operand::padded_outers(int64_t count) const {
  return !k_is_inner && bit_width(dtype) < 16 ? round_up(count, square_side(dtype)) : count;
}

int64_t Operand::bytes(int64_t count, int64_t k) const {
  const int64_t padded = multiplies_sparse ? round_up(k, 2 * isa::block_elements(dtype)) : padded_depth(k);
  return fractal_bytes(count, stored_depth(padded), bit_width(dtype), k_is_inner);
}

Panel Operand::panel_at(const isa::Address& start, const Window& window) const {
  const int64_t unit = format == Format::Vector ? 1 : k_is_inner ? kFractalRows : square_side(dtype);
  const Window padded{0, 0, window.outers, padded_depth(window.depth)};
  return {start, window, round_up(rows(padded), unit), start + bytes(window.outers, window.depth)};
}

Panel Operand::resident_panel() const {
  Panel panel = panel_at(source.place.address, whole());
  if (has_original_shape_in_l1 && format != Format::Vector)
    panel.group_rows = round_up(original_rows, k_is_inner ? kFractalRows : square_side(dtype));
  return panel;
}

void Operand::copy_to_l1(const Panel& panel, Here here) const {
  const Window& window = panel.window;
  const int64_t c0 = isa::block_elements(dtype), height = rows(window), width = columns(window);
  const Window before{0, 0, window.outer, window.k};
  const int64_t row = rows(before), column = columns(before), groups = ceil_div(width, c0);
  const int64_t group_bytes = panel.group_rows * kBlockBytes;
  const int64_t original_group_bytes = round_up(original_rows, kFractalRows) * kBlockBytes;
  if (source.constant)
    return issue(isa::Fill{panel.start, dtype, 1, groups * panel.group_rows, 0, *source.constant}, here);

  const int64_t nz_offset = column / c0 * original_group_bytes + row * kBlockBytes;
  if (is_sparse) {
    constexpr int64_t kRatio = isa::kBytesPerIndexByte;
    copy_runs(panel.indices, group_bytes / kRatio, indices + nz_offset / kRatio, original_group_bytes / kRatio, groups,
              group_bytes / kRatio, here);
  }
  const isa::Address from = source.place.address;
  if (format == Format::Nz) {
    if (column % c0 != 0) {
      fail(here, "matmul-misuse", "a base block of this NZ operand starts at column {}, inside a fractal",
           "make the base block a multiple of 32 bytes wide", column);
    }
    return copy_runs(panel.start, group_bytes, from + nz_offset, original_group_bytes, groups, height * kBlockBytes,
                     here);
  }

  const int64_t packed = bit_width(dtype) == 4 ? 2 : 1;
  if (width % packed != 0 || pitch % packed != 0)
    fail(here, "matmul-misuse", "a row of a 4-bit operand has an odd number of elements", "pad it to an even number");
  const int64_t longest = isa::CopyNdToNz::kMaxPitch[identity().arch];
  const bool is_long = pitch / packed > longest && height > 1;
  if (is_long && !loops_over_long_rows) {
    fail(here, "field-overflow",
         cat("the rows of ", is_left ? 'A' : 'B', " are {} elements apart, and one copy takes {}").c_str(),
         "set intrinsicsCheck in the config, for instance with GetNormalConfig(true)", pitch, longest * packed);
  }
  const int64_t together = is_long ? 1 : height;
  for (int64_t done = 0; done < height; done += together) {
    issue(isa::CopyNdToNz{.dst = panel.start + done * kBlockBytes,
                          .src = from + isa::bytes_of((row + done) * pitch + column, dtype),
                          .dtype = packed == 2 ? Dtype::I8 : dtype,
                          .rows = together,
                          .columns = width / packed,
                          .src_pitch = (together == 1 ? width : pitch) / packed,
                          .dst_group_blocks = panel.group_rows},
          here);
  }
}

void Operand::pad_depth(const Panel& panel, Here here) const {
  const int64_t c0 = isa::block_elements(dtype), given = panel.window.depth;
  const int64_t groups = ceil_div(columns(panel.window), c0);
  if (k_is_inner) {
    const int64_t missing = padded_depth(given) / c0 - groups;
    const isa::Address first = panel.start + groups * panel.group_rows * kBlockBytes;
    if (missing > 0) issue(isa::Fill{first, Dtype::U16, 1, missing * panel.group_rows}, here);
  } else if (const int64_t missing = padded_depth(given) - given; missing > 0) {
    issue(isa::Fill{panel.start + given * kBlockBytes, Dtype::U16, groups, missing, panel.group_rows - missing}, here);
  }
}

void Operand::load_to_l0(const isa::Address& to, const Panel& panel, const Window& block, Here here) const {
  const int64_t c0 = isa::block_elements(dtype);
  const Window before{0, 0, block.outer - panel.window.outer, block.k - panel.window.k};
  if (columns(before) % c0 != 0) {
    fail(here, "matmul-misuse", "a base block of this operand in L1 starts at column {}, inside a fractal",
         "make the base block a multiple of 32 bytes wide", columns(before));
  }
  const int64_t offset = (columns(before) / c0 * panel.group_rows + rows(before)) * kBlockBytes;
  const Window padded{0, 0, block.outers, padded_depth(block.depth)};
  const StoredBlock from{panel.start + offset, panel.group_rows, rows(padded), columns(padded),
                         round_up(columns(panel.window), c0) - columns(before)};
  if (format == Format::Vector) {
    const int64_t fractals = ceil_div(isa::bytes_of(block.depth, dtype), kFractalBytes);
    return issue(isa::Load2d{.dst = to,
                             .src = from.start,
                             .dtype = is_narrow_float(dtype) ? Dtype::U8 : dtype,
                             .repeats = fractals,
                             .src_stride = 1},
                 here);
  }
  if (has(identity().arch, cap::kLoad2dV2)) return load_fractals(*this, to, from, here);
  if (k_is_inner && !is_left)
    return load_groups(*this, to, from, panel.indices + offset / isa::kBytesPerIndexByte, here);
  if (!k_is_inner && bit_width(dtype) < 16) return load_squares(*this, to, from, here);
  load_window(*this, to, from, here);
}

void copy_row_to_l1(const isa::Address& to, const isa::Address& from, Dtype dtype, int64_t count, Here here) {
  issue(isa::CopyNdToNz{.dst = to,
                        .src = from,
                        .dtype = dtype,
                        .rows = 1,
                        .columns = count,
                        .src_pitch = count,
                        .dst_group_blocks = 1},
        here);
}

}  // namespace ascsim::ascendc::cube
