#include "matmul/batch.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "ascendc/runtime.h"

namespace ascsim::ascendc::cube {

BatchWalk::BatchWalk(const MatmulTraits& traits, const Job& job, const Operand& a, const Operand& b)
    : a_(a),
      b_(b),
      batch_(job.batch),
      single_(job.settings.single),
      products_(std::max(batch_.a, batch_.b)),
      bias_bytes_(traits.has_bias_for_each_batch ? isa::bytes_of(single_.n, traits.bias.dtype) : 0) {
  if (std::min(batch_.a, batch_.b) < 1 || products_ % batch_.a != 0 || products_ % batch_.b != 0) {
    fail(job.here, "matmul-misuse", "the batch has {} matrices of A and {} of B",
         "make both positive, and one a multiple of the other", batch_.a, batch_.b);
  }
  // `axes` are B, S, N, G and D. `columns` and `size` describe a matrix that lies by itself.
  const auto matrices = [&](BatchLayout layout, Dtype dtype, std::array<int64_t, 5> axes, int64_t columns,
                            int64_t size) {
    if (layout != BatchLayout::Bsngd && layout != BatchLayout::Sbngd) return Matrices{dtype, columns, 1, 0, size};
    const double elements = std::accumulate(axes.begin(), axes.end(), 1.0, std::multiplies<double>());
    if (*std::ranges::min_element(axes) < 1 || elements > 0x1p56) {
      fail(job.here, "matmul-misuse", "the tiling does not describe the layout of this batch",
           "call SetALayout, SetBLayout and SetCLayout on the host");
    }
    const auto [batches, rows, heads, groups, width] = axes;
    const int64_t interleaved = heads * groups * (layout == BatchLayout::Sbngd ? batches : 1);
    return Matrices{dtype, interleaved * width, interleaved, width, rows * interleaved * width};
  };
  const auto input = [&](const MatrixType& type, const Operand& operand, std::array<int64_t, 5> axes, int64_t stride) {
    const Window whole = operand.whole();
    const int64_t rows = operand.rows(whole), columns = operand.columns(whole);
    const int64_t group_rows = operand.is_in_l1() ? operand.resident_panel().group_rows : round_up(rows, 16);
    const int64_t size = operand.format == Format::Nz || operand.is_in_l1()
                             ? group_rows * round_up(columns, isa::block_elements(type.dtype))
                             : rows * columns;
    Matrices found = matrices(type.layout, type.dtype, axes, columns, size);
    if (stride != 0) (found.group_size > 1 ? found.step : found.group_step) = stride;
    return found;
  };
  const TCubeTiling& t = job.settings.tiling;
  in_a_ = input(traits.a, a, {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD},
                batch_.stride_a);
  in_b_ = input(traits.b, b, {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD},
                batch_.stride_b);
  c_ = matrices(job.output.is_sequential ? BatchLayout::Normal : traits.c.layout, traits.c.dtype,
                {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2}, single_.n,
                packed_elements(traits, single_.m, single_.n));

  // A C without the axis G gets the sum over it.
  if (traits.c.layout != BatchLayout::Normal && t.CLayoutInfoG == 1)
    terms_ = std::max({t.ALayoutInfoG, t.BLayoutInfoG, 1});
  if (products_ % terms_ != 0) {
    fail(job.here, "matmul-misuse", "C sums over an axis G of {}, but the batch has {} products",
         "give each call whole groups", terms_, products_);
  }
}

Operand BatchWalk::operand(Input input, int64_t result, int64_t term) const {
  const bool is_a = input == Input::A;
  const Matrices& matrices = is_a ? in_a_ : in_b_;
  const int64_t offset = matrices.offset((result * terms_ + term) / (products_ / (is_a ? batch_.a : batch_.b)));
  Operand one = is_a ? a_ : b_;
  Place& place = one.source.place;
  place.address = place.address + offset;
  if (place.pointer != nullptr) place.pointer = static_cast<const std::byte*>(place.pointer) + offset;
  one.pitch = matrices.pitch;
  one.original_rows = one.rows(one.whole());
  return one;
}

}  // namespace ascsim::ascendc::cube
