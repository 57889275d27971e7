#include "isa/flow.h"

#include <cstring>
#include <utility>

#include "base/overloaded.h"
#include "isa/rules/all.h"

namespace ascsim::isa {
namespace {

using Space = Strand::Space;
using Grid = std::array<int64_t, 3>;

constexpr Dtype kByte = Dtype::U8;

Strand in(const Address& start, Dtype dtype, Grid strides = {1}, int64_t first = 0) {
  return {Space::Input, start.memory, 8 * start.offset + first * bit_width(dtype), bit_width(dtype), strides};
}

Strand out(const Address& start, Dtype dtype, Grid strides = {1}, int64_t first = 0) {
  Strand strand = in(start, dtype, strides, first);
  strand.space = Space::Output;
  return strand;
}

Strand temporary(Grid strides, int64_t first = 0) { return {Space::Temporary, Memory::UB, 8 * first, 8, strides}; }

constexpr Strand kOffsets{Space::Offsets, Memory::UB, 0, 8};

void for_each_lane(const LaneGrid& grid, FunctionRef<void(int64_t repeat, int64_t lane)> visit) {
  grid.for_each_run([&](const LaneGrid::Run& run) {
    for (int64_t repeat = run.first_repeat; repeat < run.first_repeat + run.repeats; ++repeat) {
      for (int64_t lane = run.begin; lane < run.end; ++lane) visit(repeat, lane);
    }
  });
}

/// Visits the byte offset that each lane finds in a list of them.
void for_each_offset(const auto& i, Contents contents, const auto& visit) {
  const LaneGrid grid(i.lanes, i.dtype);
  for_each_lane(grid, [&](int64_t repeat, int64_t lane) {
    uint32_t offset = 0;
    std::memcpy(&offset, contents.ub + i.offsets.offset + 4 * (repeat * grid.width() + lane), 4);
    visit(repeat, lane, int64_t{static_cast<uint32_t>(offset + i.base)});
  });
}

bool is_set(const void* bits, int64_t bit) { return (static_cast<const uint8_t*>(bits)[bit / 8] >> bit % 8 & 1) != 0; }

void for_each_kept(const Compress& i, Contents contents, FunctionRef<void(int64_t repeat, int64_t lane)> visit) {
  const BuiltInPattern pattern(i.pattern == 0 ? 7 : i.pattern);
  for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
    const int64_t bits = i.pattern != 0 ? 0 : i.bits.offset + repeat * i.bits_repeat_stride * kBlockBytes;
    for (int64_t lane = pattern.first; lane < i.count; lane += pattern.step) {
      if (i.pattern != 0 || is_set(contents.ub + bits, lane)) visit(repeat, lane);
    }
  }
}

/// A matrix in fractals: bands of 16 rows, cut into groups of 32 bytes. Strides are in bytes.
struct Tiles {
  Address start;
  int64_t band_stride, group_stride;

  Address line(int64_t row, int64_t group) const {
    return start + (row / kFractalRows * band_stride + row % kFractalRows * kBlockBytes + group * group_stride);
  }
};

class Flows {
 public:
  Flows(Arch arch, Contents contents, FunctionRef<void(const Flow&)> visit)
      : arch_(arch), contents_(contents), visit_(visit) {}

  /// Unless more is known, all that an instruction writes depends on all that it reads.
  void operator()(const auto& i) const {
    for (const Role role : {Role::Read, Role::Write}) {
      footprint(i, arch_, [&](const Access& access) {
        if (access.role != role || access.start.memory == Memory::GM) return;
        access.for_each_run([&](int64_t offset) {
          const Address run{offset, access.start.memory};
          role == Role::Read ? flow(temporary({}), in(run, kByte), access.bytes)
                             : flow(out(run, kByte), temporary({}), access.bytes);
        });
      });
    }
  }

  // Copies

  void operator()(const Copy& i) const { bursts(i, kByte, kByte); }
  void operator()(const CopyPad& i) const { bursts(i, kByte, kByte); }
  void operator()(const LoadBias& i) const { bursts(i, i.src_dtype, Dtype::F32); }

  void operator()(const CopyNdToNz& i) const {
    const int64_t c0 = block_elements(i.dtype);
    const int64_t across = i.src_is_column_major ? i.src_pitch : 1, down = i.src_is_column_major ? 1 : i.src_pitch;
    for (int64_t column = 0; column < i.columns; column += c0) {
      flow(out(i.dst, i.dtype, {1, i.dst_row_blocks * c0, i.dst_matrix_stride}, column * i.dst_group_blocks),
           in(i.src, i.dtype, {across, down, i.src_matrix_stride}, column * across), std::min(c0, i.columns - column),
           i.rows, i.matrices);
    }
  }

  // The cube

  void operator()(const Load2d& i) const {
    const auto [read, write] = transfer_of(i, arch_);
    for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
      load({i.dst + repeat * write.axes[0].stride}, {read.start + repeat * read.axes[0].stride}, 1, 1, i.dtype,
           i.transpose);
    }
  }

  void operator()(const LoadTransposed& i) const {
    const auto [read, write] = transfer_of(i, arch_);
    const Square square(i.dtype);
    const int64_t to = write.axes[0].stride, from = read.axes[0].stride;
    for (int64_t repeat = 0; repeat < i.repeats; ++repeat) {
      load({i.dst + repeat * write.axes[1].stride, to, to}, {read.start + repeat * read.axes[1].stride, from, from},
           square.bands, square.groups, i.dtype, true);
    }
  }

  void operator()(const Load2dV2& i) const {
    load({i.dst, kFractalBytes, i.dst_stride * kFractalBytes},
         {transfer_of(i, arch_).read.start, kFractalBytes, i.src_stride * kFractalBytes}, i.m_step, i.k_step, i.dtype,
         i.transpose);
  }

  void operator()(const Load3d& i) const {
    const Load3dResult result(i, arch_);
    const Tiles to{i.dst, result.band_stride, result.group_stride};
    if (!is_plain(i)) {
      return for_each_tap(i, [&](int64_t group, int64_t row, int64_t lines, int64_t offset, int64_t step) {
        place_lines(to, row, group, lines, i.src + offset, step, i.dtype, transposes(i));
      });
    }
    const Access window = plain_window(i);
    for (int64_t group = 0; group < window.axes[0].count; ++group) {
      place_lines(to, 0, group, window.bytes / kBlockBytes, window.start + group * window.axes[0].stride, kBlockBytes,
                  i.dtype, transposes(i));
    }
  }

  /// A result depends on its row of a and its column of b.
  void operator()(const Mmad& i) const {
    constexpr int64_t kColumns = 2 * kMaxMatrixSide;
    const auto fold = [&](const Address& start, OperandStrides strides, int64_t rows, int64_t first) {
      const int64_t k_bytes = bytes_of(i.k, i.dtype);
      for (int64_t row = 0; row < rows; row += kFractalRows) {
        for (int64_t k = 0; k < k_bytes; k += kBlockBytes) {
          const Address line = Tiles{start, strides.band, strides.group}.line(row, k / kBlockBytes);
          flow(temporary({0, 1}, first + row), in(line, kByte, {1, kBlockBytes}), std::min(kBlockBytes, k_bytes - k),
               std::min(kFractalRows, rows - row));
        }
      }
    };
    fold(i.a, strides_of_a(i, arch_), i.m, 0);
    fold(i.b, nz_strides(i.n), i.n, kColumns);
    if (reads_bias(i) && i.start_from_zero == 0) flow(temporary({1}, kColumns), in(i.bias, Dtype::F32), i.n);
    const int64_t group = 16 * round_up(i.m, kFractalRows), groups = ceil_div(i.n, 16);
    flow(out(i.c, Dtype::F32, {1, group, 16}), temporary({0, 0, 1}), 16, groups, i.m);
    flow(out(i.c, Dtype::F32, {16, 1, group}), temporary({0, 1, 16}, kColumns), i.m, 16, groups);
  }

  void operator()(const Fixpipe& i) const {
    constexpr int64_t kPiece = 8;
    for (int64_t column = 0; column < i.n; column += kPiece) {
      Grid strides{1, i.dst_stride, i.dst_matrix_stride};
      int64_t first = column;
      if (i.layout == MatrixLayout::ColumnMajor) {
        std::swap(strides[0], strides[1]);
        first = column * i.dst_stride;
      } else if (const int64_t width = group_width(i); i.layout == MatrixLayout::Nz) {
        strides[1] = column / width == (i.n - 1) / width ? last_group_width(i) : width;
        first = column / width * i.dst_stride + column % width;
      }
      const Strand to = out(i.dst, i.dst_dtype, strides, first);
      const int64_t columns = std::min(kPiece, i.n - column);
      flow(to,
           in(i.src, i.src_dtype, {1, 16 * i.src_row_stride, 16 * i.src_matrix_stride},
              column / 16 * 16 * i.src_stride + column % 16),
           columns, i.m, i.matrices);
      if (i.scaling == Scaling::PerColumn) flow(to, in(i.scales, Dtype::U64, {1}, column), columns, i.m, i.matrices);
    }
  }

  // Lanes

  void operator()(const Elementwise& i) const {
    const LaneGrid grid(i.lanes, i.dtype);
    by_lane(grid, {grid, i.dst, i.dtype}, {grid, i.src0, source_dtype(i)});
    if (has_two_tensors(i)) by_lane(grid, {grid, i.dst, i.dtype}, {grid, i.src1, source_dtype(i)});
  }

  void operator()(const Move& i) const {
    const LaneGrid grid(i.lanes, i.dtype);
    by_lane(grid, {grid, i.dst, i.dtype}, {grid, i.src, i.dtype});
  }

  void operator()(const Cast& i) const {
    const LaneGrid grid(i.lanes, wider(i.to, i.from));
    by_lane(grid, {grid, i.dst, i.to}, {grid, i.src, i.from});
  }

  void operator()(const Compare& i) const {
    if (i.bits_in_register) return;
    const LaneGrid grid(i.lanes, i.dtype);
    by_lane(grid, {grid, {i.bits}, Dtype::I1}, {grid, i.src0, i.dtype});
    if (!i.src1_is_scalar) by_lane(grid, {grid, {i.bits}, Dtype::I1}, {grid, i.src1, i.dtype});
  }

  /// A lane does not depend on the source that it passes over.
  void operator()(const Select& i) const {
    const LaneGrid grid(i.lanes, i.dtype);
    const LaneLayout to(grid, i.dst, i.dtype), chosen(grid, i.src0, i.dtype), other(grid, i.src1, i.dtype);
    const LaneLayout mask(grid, {i.bits, 1, i.bits_repeat || i.bits_in_register ? 0 : VectorOperand::kDense},
                          Dtype::I1);
    if (!i.bits_in_register) by_lane(grid, to, mask);
    const void* bits =
        i.bits_in_register ? static_cast<const void*>(contents_.compare_register) : contents_.ub + i.bits.offset;
    for_each_lane(grid, [&](int64_t repeat, int64_t lane) {
      const bool takes_first = is_set(bits, mask.element(repeat, lane));
      if (takes_first || !i.src1_is_scalar) one_lane(to, takes_first ? chosen : other, repeat, lane, 1, 1);
    });
  }

  void operator()(const ReduceLanes& i) const {
    const LaneGrid grid(i.lanes, i.dtype);
    const LaneGroups groups(i);
    const LaneLayout from(grid, i.src, i.dtype);
    grid.for_each_run([&](const LaneGrid::Run& run) {
      for (int64_t lane = run.begin, end = 0; lane < run.end; lane = end) {
        end = from.stretch_end(lane, std::min(run.end, round_up(lane + 1, groups.lanes)));
        const int64_t step = i.dst_repeat_stride * groups.per_repeat;
        const int64_t result = run.first_repeat * step + lane / groups.lanes;
        Strand to = out(i.dst + result * groups.result_bytes, kByte, {0, step});
        to.bits *= groups.result_bytes;
        flow(to, in(i.src.address, i.dtype, {1, from.repeat_stride}, from.element(run.first_repeat, lane)), end - lane,
             run.repeats);
      }
    });
  }

  // Rearrangement

  void operator()(const Gather& i) const {
    const LaneGrid grid(i.lanes, i.dtype);
    const LaneLayout to(grid, i.dst, i.dtype);
    as_offsets(grid, i.offsets);
    for_each_offset(i, contents_, [&](int64_t repeat, int64_t lane, int64_t offset) {
      if (offset + byte_width(i.dtype) > i.src_bytes) return;
      flow(out(i.dst.address, i.dtype, {1}, to.element(repeat, lane)), in(i.src + offset, i.dtype), 1);
    });
  }

  void operator()(const Scatter& i) const {
    const LaneGrid grid(i.lanes, i.dtype);
    const LaneLayout from(grid, i.src, i.dtype);
    as_offsets(grid, i.offsets);
    for_each_offset(i, contents_, [&](int64_t repeat, int64_t lane, int64_t offset) {
      if (offset + byte_width(i.dtype) > i.dst_bytes) return;
      flow(out(i.dst + offset, i.dtype), in(i.src.address, i.dtype, {1}, from.element(repeat, lane)), 1);
    });
  }

  void operator()(const GatherBlocks& i) const {
    flow(kOffsets, in(i.offsets, kByte), i.repeats * kBlockBytes);
    const std::byte* next = contents_.ub + i.offsets.offset;
    whole_repeats(Role::Write, i.dst, i.repeats).for_each_run([&](int64_t to) {
      uint32_t from = 0;
      std::memcpy(&from, std::exchange(next, next + 4), 4);
      if (from + kBlockBytes <= i.src_bytes) flow(out({to, Memory::UB}, kByte), in(i.src + from, kByte), kBlockBytes);
    });
  }

  void operator()(const Compress& i) const {
    if (i.pattern == 0) flow(kOffsets, in(i.bits, Dtype::I1, {1, 256 * i.bits_repeat_stride}), i.count, i.repeats);
    const Lanes whole{i.count};
    const LaneLayout from(LaneGrid(whole, i.dtype), i.src, i.dtype);
    int64_t kept = 0;
    for_each_kept(i, contents_, [&](int64_t repeat, int64_t lane) {
      if (i.pattern == 0 && bytes_of(kept + 1, i.dtype) > i.dst_bytes) return;
      flow(out(i.dst, i.dtype, {1}, kept++), in(i.src.address, i.dtype, {1}, from.element(repeat, lane)), 1);
    });
  }

  void operator()(const SpreadBlocks& i) const {
    const Access write = whole_repeats(Role::Write, i.dst, i.repeats);
    flow(out(i.dst.address, kByte, {1, write.axes[0].stride, write.axes[1].stride}), in(i.src, i.dtype, {0, 1, 8}),
         kBlockBytes, 8, i.repeats);
  }

  void operator()(const Transpose& i) const {
    const int64_t size = i.rows * i.columns;
    flow(out(i.dst, i.dtype, {i.rows, 1, size}), in(i.src, i.dtype, {1, i.columns, size}), i.columns, i.rows,
         i.matrices);
  }

  void operator()(const TransposeBlocks& i) const {
    const int64_t width = byte_width(i.dtype), columns = listed_block(i, Role::Read, 0).bytes / width;
    for (int row = 0; row < 16; ++row) {
      const Access from = listed_block(i, Role::Read, row);
      for (int64_t column = 0; column < columns; ++column) {
        const int64_t element = 16 * column + row;
        const Access to = listed_block(i, Role::Write, static_cast<int>(element / columns));
        flow(out(to.start, i.dtype, {to.axes[0].stride / width}, element % columns),
             in(from.start, i.dtype, {from.axes[0].stride / width}, column), i.repeats);
      }
    }
  }

  void operator()(const Interleave& i) const {
    for (int64_t mixed = 0; mixed < 2 * i.count; ++mixed) {
      const int64_t apart = mixed % 2 * i.count + mixed / 2;
      const int64_t to = i.undo ? apart : mixed, from = i.undo ? mixed : apart;
      flow(out(to < i.count ? i.dst0 : i.dst1, i.dtype, {1}, to % i.count),
           in(from < i.count ? i.src0 : i.src1, i.dtype, {1}, from % i.count), 1);
    }
  }

  /// The scores decide every record of their group. An index stays with its score, and so is not followed.
  void operator()(const SortRecords& i) const {
    const int64_t step = i.is_full_sort ? 0 : 1;
    flow(temporary({0, step}), in(i.scores, i.dtype, {1, 32}), 32, i.repeats);
    flow(out(i.dst, Dtype::U64, {1, 32}), temporary({0, step}), 32, i.repeats);
  }

  // Rows

  void operator()(const Reduce2d& i) const {
    flow(out(i.dst, i.dtype, i.last_axis ? Grid{0, 1} : Grid{1, 0}), in(i.src, i.dtype, {1, pitch(i)}), i.columns,
         i.rows);
  }

  void operator()(const Broadcast& i) const {
    if (i.inner == 1) return flow(out(i.dst, i.dtype, {1, i.copies}), in(i.src, i.dtype, {0, 1}), i.copies, i.outer);
    flow(out(i.dst, i.dtype, {1, i.inner, i.copies * i.inner}), in(i.src, i.dtype, {1, 0, i.inner}), i.inner, i.copies,
         i.outer);
  }

  void operator()(const CumSum& i) const {
    flow(out(i.dst, i.dtype), in(i.src, i.dtype), i.rows * i.columns);
    const Grid strides = i.last_axis ? Grid{i.columns, 1} : Grid{1, i.columns};
    flow(out(i.dst, i.dtype, strides, strides[1]), out(i.dst, i.dtype, strides), i.last_axis ? i.rows : i.columns,
         (i.last_axis ? i.columns : i.rows) - 1);
    if (i.edge == CumSum::Edge::LastRow) {
      flow(out(i.edge_dst, i.dtype), out(i.dst, i.dtype, {1}, (i.rows - 1) * i.columns), i.columns);
    } else if (i.edge == CumSum::Edge::LastColumn) {
      flow(out(i.edge_dst, i.dtype), out(i.dst, i.dtype, {i.columns}, i.columns - 1), i.rows);
    }
  }

  void operator()(const Softmax& i) const {
    by_row(i);
    if (i.has_statistics) to_row_blocks(i.shape, {i.sum, i.max});
  }

  void operator()(const SoftmaxStep& i) const {
    for (const Address& old : {i.old_sum, i.old_max}) {
      const Dtype dtype = i.statistics_are_float32 ? Dtype::F32 : i.dtype;
      if (i.continues) flow(temporary({1}), in(old, dtype, {block_elements(dtype)}), i.shape.rows);
    }
    by_row(i);
    to_row_blocks(i.shape, {i.sum, i.max});
    if (i.continues) to_row_blocks(i.shape, {i.rescale});
  }

  void operator()(const RmsNorm& i) const { by_row(i, {i.gamma}); }

  void operator()(const LayerNorm& i) const {
    by_row(i, {i.gamma, i.beta});
    for (const Address& result : {i.mean, i.spread}) {
      flow(out(result, i.statistics_have_dtype ? i.dtype : Dtype::F32), temporary({1}), i.shape.rows);
    }
  }

 private:
  void flow(const Strand& to, const Strand& from, int64_t inner, int64_t middle = 1, int64_t outer = 1) const {
    visit_({to, from, {inner, middle, outer}});
  }

  void bursts(const auto& i, Dtype from, Dtype to) const {
    const auto [read, write] = transfer_of(i, arch_);
    flow(out(write.start, to, {1, write.axes[0].stride / byte_width(to)}),
         in(read.start, from, {1, read.axes[0].stride / byte_width(from)}), read.bytes / byte_width(from), i.bursts);
  }

  /// Lines of 32 bytes, `step` apart, become rows of one column group of a matrix, which may be stored transposed.
  void place_lines(const Tiles& to, int64_t row, int64_t group, int64_t lines, Address from, int64_t step, Dtype dtype,
                   bool transposed) const {
    const int64_t c0 = block_elements(dtype), side = transposed ? std::min(c0, kFractalRows) : kFractalRows;
    for (const int64_t end = row + lines; row < end;) {
      const int64_t rows = std::min(end, round_up(row + 1, side)) - row;
      if (!transposed) flow(out(to.line(row, group), kByte, {1, kBlockBytes}), in(from, kByte, {1, step}), 32, rows);
      for (int64_t column = 0; transposed && column < c0; column += side) {
        flow(out(to.line(group * c0 + column, row / c0), dtype, {c0, 1}, row % c0),
             in(from, dtype, {1, step / kBlockBytes * c0}, column), side, rows);
      }
      row += rows;
      from = from + rows * step;
    }
  }

  void load(const Tiles& to, const Tiles& from, int64_t bands, int64_t groups, Dtype dtype, bool transposed) const {
    for (int64_t row = 0; row < bands * kFractalRows; row += kFractalRows) {
      for (int64_t group = 0; group < groups; ++group) {
        place_lines(to, row, group, kFractalRows, from.line(row, group), kBlockBytes, dtype, transposed);
      }
    }
  }

  void one_lane(const LaneLayout& to, const LaneLayout& from, int64_t repeat, int64_t lane, int64_t lanes,
                int64_t repeats) const {
    flow(out(to.start, to.dtype, {1, to.repeat_stride}, to.element(repeat, lane)),
         in(from.start, from.dtype, {1, from.repeat_stride}, from.element(repeat, lane)), lanes, repeats);
  }

  void by_lane(const LaneGrid& grid, const LaneLayout& to, const LaneLayout& from) const {
    grid.for_each_run([&](const LaneGrid::Run& run) {
      for (int64_t lane = run.begin, end = 0; lane < run.end; lane = end) {
        end = to.stretch_end(lane, from.stretch_end(lane, run.end));
        one_lane(to, from, run.first_repeat, lane, end - lane, run.repeats);
      }
    });
  }

  void as_offsets(const LaneGrid& grid, const Address& offsets) const {
    grid.for_each_run([&](const LaneGrid::Run& run) {
      flow(kOffsets, in(offsets, Dtype::U32, {1, grid.width()}, run.first_repeat * grid.width() + run.begin),
           run.end - run.begin, run.repeats);
    });
  }

  /// A result depends on its whole row, which is left in the temporaries, and on its column of each weight.
  void by_row(const Norm auto& i, std::initializer_list<Address> weights = {}) const {
    const auto [rows, columns, pitch] = i.shape;
    flow(temporary({0, 1}), in(i.src, i.dtype, {1, pitch}), columns, rows);
    flow(out(i.dst, i.dtype, {1, pitch}), temporary({0, 1}), columns, rows);
    for (const Address& weight : weights) flow(out(i.dst, i.dtype, {1, pitch}), in(weight, i.dtype), columns, rows);
  }

  void to_row_blocks(const NormRows& shape, std::initializer_list<Address> results) const {
    for (const Address& result : results) {
      flow(out(result, kByte, {1, kBlockBytes}), temporary({0, 1}), kBlockBytes, shape.rows);
    }
  }

  Arch arch_;
  Contents contents_;
  FunctionRef<void(const Flow&)> visit_;
};

}  // namespace

void for_each_flow(const Instruction& instruction, Arch arch, Contents contents, FunctionRef<void(const Flow&)> visit) {
  std::visit(Flows(arch, contents, visit), instruction);
}

Access narrow(const Instruction& instruction, Access partial, Contents contents) {
  const auto to_offsets = [&](const auto& i) {
    int64_t low = partial.bytes, high = 0;
    for_each_offset(i, contents, [&](int64_t, int64_t, int64_t offset) {
      low = std::min(low, offset);
      high = std::max(high, std::min(offset + byte_width(i.dtype), partial.bytes));
    });
    partial.start.offset += low;
    partial.bytes = std::max<int64_t>(high - low, 0);
  };
  if (const auto* gather = std::get_if<Gather>(&instruction)) to_offsets(*gather);
  if (const auto* scatter = std::get_if<Scatter>(&instruction)) to_offsets(*scatter);
  if (const auto* compress = std::get_if<Compress>(&instruction)) {
    int64_t kept = 0;
    for_each_kept(*compress, contents, [&](int64_t, int64_t) { ++kept; });
    partial.bytes = std::min(partial.bytes, bytes_of(kept, compress->dtype));
  }
  return partial;
}

std::optional<Arithmetic> arithmetic_of(const Instruction& instruction) {
  using Result = std::optional<Arithmetic>;
  return std::visit(Overloaded{[](const Cast& i) { return Result({i.from, i.to}); },
                               [](const Fixpipe& i) { return Result({i.src_dtype, i.dst_dtype}); },
                               [](const Elementwise& i) { return Result({source_dtype(i), i.dtype}); },
                               []<class Other>(const Other& i) -> Result {
                                 if constexpr (kIsOneOf<Other, ReduceAll, ReduceLanes, Reduce2d, CumSum, RmsNorm>) {
                                   return Arithmetic{i.dtype, i.dtype};
                                 }
                                 return std::nullopt;
                               }},
                    instruction);
}

}  // namespace ascsim::isa
