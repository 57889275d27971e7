#include "compiler/ir/builder.h"

// A copy moves dense rows. So a tensor whose columns are dense is copied as its transpose, and any other as if each
// element were a row of its own.
namespace ascsim::ir {
namespace {

template <class Item>
std::vector<Item> with_last_two_swapped(std::vector<Item> items) {
  std::swap(items.rbegin()[0], items.rbegin()[1]);
  return items;
}

template <class Item>
std::vector<Item> with_last(std::vector<Item> items, int64_t last) {
  items.emplace_back(last);
  return items;
}

struct Place {
  GlobalTensor tensor;
  Operands offsets;
  std::optional<Operands> real_shape;

  Place transposed() && {
    for (Operands* each : {&tensor.shape, &tensor.strides, &offsets}) *each = with_last_two_swapped(*each);
    if (real_shape) real_shape = with_last_two_swapped(*real_shape);
    return std::move(*this);
  }

  Place as_rows_of_one() && {
    for (Operands* each : {&tensor.shape, &tensor.strides}) *each = with_last(*each, 1);
    offsets = with_last(offsets, 0);
    if (real_shape) real_shape = with_last(*real_shape, 1);
    return std::move(*this);
  }
};

}  // namespace

bool Builder::has_stride_of_one(const GlobalTensor& tensor, size_t axis_from_end) {
  if (tensor.strides.empty()) return axis_from_end == 1;
  if (axis_from_end > tensor.strides.size()) return false;
  const Operand& given = tensor.strides[tensor.strides.size() - axis_from_end];
  return specialise(index(given, "an entry of strides")) == 1;
}

Value Builder::load_strided(const GlobalTensor& tensor, const Operands& offsets, const Shape& shape,
                            std::optional<Memory> location, const std::optional<Operands>& real_shape,
                            const std::optional<Operand>& pad) {
  const int64_t block = isa::block_elements(kernel_.parameters.at(tensor.parameter).dtype);
  const bool is_for_cube = location.value_or(Memory::UB) != Memory::UB || shape.back() % block != 0;
  if (shape.size() > 1 && (is_for_cube || shape.rbegin()[1] % block == 0) && has_stride_of_one(tensor, 2)) {
    const Place place = Place{tensor, offsets, real_shape}.transposed();
    const Value loaded =
        load(place.tensor, place.offsets, with_last_two_swapped(shape), location, place.real_shape, pad);
    const Value tile = transpose(loaded, {});
    origins_[tile.id].cancels_to = loaded;
    return tile;
  }
  const Place place = Place{tensor, offsets, real_shape}.as_rows_of_one();
  const Value spread = load(place.tensor, place.offsets, with_last(shape, block), Memory::UB, place.real_shape,
                            pad.value_or(int64_t{0}));
  const Value positions = arange(size_of(shape), Dtype::I32);
  const Value firsts = append_one(Elementwise{VectorOp::Mul}, {positions, scalar(block, Dtype::I32)}, type(positions));
  const Value tile = reshape(reindex(spread, firsts), shape);
  return location.value_or(Memory::UB) == Memory::UB ? tile : copy(tile, std::nullopt, shape, location);
}

void Builder::store_strided(Value tile, const GlobalTensor& tensor, const Operands& offsets,
                            const std::optional<Operands>& real_shape, isa::Atomic atomic) {
  const Shape shape = type(tile).shape;
  const int64_t block = isa::block_elements(type(tile).dtype);
  if (shape.size() > 1 && shape.rbegin()[1] % block == 0 && has_stride_of_one(tensor, 2)) {
    const Place place = Place{tensor, offsets, real_shape}.transposed();
    return store(transpose(tile, {}), place.tensor, place.offsets, place.real_shape, atomic);
  }
  const Place place = Place{tensor, offsets, real_shape}.as_rows_of_one();
  store(broadcast(reshape(tile, with_last(shape, 1)), with_last(shape, block)), place.tensor, place.offsets,
        place.real_shape, atomic);
}

}  // namespace ascsim::ir
