#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "compiler/ir/builder.h"
#include "isa/instruction_set.h"

namespace ascsim::ir {

std::optional<Shape> broadcast_shapes(const Shape& a, const Shape& b) {
  if (a.size() < b.size()) return broadcast_shapes(b, a);
  Shape result = a;
  auto wide = result.rbegin();
  for (auto extent = b.rbegin(); extent != b.rend(); ++extent, ++wide) {
    if (*wide == 1) *wide = *extent;
    if (*extent != 1 && *extent != *wide) return std::nullopt;
  }
  return result;
}

Value Builder::reshape(Value tile, const Shape& shape) {
  const Type source = type(tile);
  require_valid(shape);
  require_dtype("reshape", source.dtype, kHeldDtypes | DtypeSet{Dtype::F64});
  if (size_of(shape) != source.size()) {
    refuse(Mistake::Shape, cat("cannot reshape ", to_string(source.shape), " (", source.size(), " elements) to ",
                               to_string(shape), " (", size_of(shape), ")"));
  }
  return shape == source.shape ? tile : append_one(Reshape{}, {tile}, {source.dtype, shape, Memory::UB});
}

Value Builder::broadcast(Value tile, const Shape& shape) {
  const Dtype dtype = type(tile).dtype;
  Shape current = type(tile).shape;
  require_valid(shape);
  require_dtype("broadcast_to", dtype, kHeldDtypes);
  if (broadcast_shapes(current, shape) != shape) {
    refuse(Mistake::Shape, cat("cannot broadcast shape ", to_string(current), " to ", to_string(shape)));
  }
  current.insert(current.begin(), shape.size() - current.size(), 1);
  // One step for each run of axes that grow, innermost first.
  for (auto end = std::ssize(shape); end > 0; --end) {
    if (current[end - 1] == shape[end - 1]) continue;
    Span span{.length = 1, .inner = size_of({current.begin() + end, current.end()})};
    for (auto axis = end - 1; axis >= 0 && current[axis] == 1; --axis) span.length *= current[axis] = shape[axis];
    span.outer = size_of(current) / span.length / span.inner;
    tile = append_one(Broadcast{span}, {tile}, {dtype, current, Memory::UB});
  }
  return reshape(tile, shape);
}

Value Builder::transpose(Value tile, const Axes& axes) {
  const Type source = type(tile);
  require_dtype("transpose", source.dtype, kHeldDtypes);
  Axes identity(source.shape.size());
  std::iota(identity.begin(), identity.end(), 0);
  Axes order = axes;
  if (axes.empty()) {
    if (identity.size() < 2) refuse(Mistake::Shape, "transpose needs a tile of at least 2 dimensions");
    order = identity;
    std::swap(order.rbegin()[0], order.rbegin()[1]);
  }
  if (!std::ranges::is_permutation(order, identity)) {
    refuse(Mistake::Shape,
           cat("the axes [", join(axes), "] are not a permutation for a tile of shape ", to_string(source.shape)));
  }
  if (order == identity) return tile;
  std::swap(identity.rbegin()[0], identity.rbegin()[1]);
  const bool swaps_last_two = order == identity;
  if (const std::optional<Value> earlier = origins_[tile.id].cancels_to; earlier && swaps_last_two) return *earlier;
  const Value result = append_one(Transpose{order}, {tile}, {source.dtype, permuted(source.shape, order)});
  // An accumulator may change between the two transposes.
  if (swaps_last_two && kernel_.has_extensions && source.location != Memory::L0C) origins_[result.id].cancels_to = tile;
  return result;
}

Value Builder::bitcast(Value value, Dtype dtype) {
  const Type source = type(value);
  if (source.dtype != dtype && (kFp4.contains(source.dtype) || kFp4.contains(dtype))) return bitcast_fp4(value, dtype);
  require_on_chip(dtype);
  require_dtype("bitcast", source.dtype, kHeldDtypes);
  require_dtype_argument("bitcast", dtype, kHeldDtypes);
  if (bit_width(dtype) != bit_width(source.dtype)) {
    refuse(Mistake::Dtype, cat("bitcast needs dtypes of one width, not ", source.dtype, " and ", dtype),
           "to convert the values, use .to(dtype)");
  }
  if (dtype == source.dtype) return value;
  if (!source.is_tile()) return append_one(Arithmetic{ScalarOp::Bitcast}, {value}, {dtype});
  return append_one(Reshape{}, {value}, {dtype, source.shape, Memory::UB});
}

Value Builder::element(Value tile, const Operand& position) {
  const Dtype dtype = type(tile).dtype;
  require_dtype("get_value", dtype, kHeldDtypes);
  return append_one(Extract{}, {tile, index(position, "the index of get_value")}, {dtype});
}

Value Builder::reindex(Value tile, Value index) {
  const Type source = type(tile);
  const Shape shape = type(index).shape;
  require_dtype("reindex", source.dtype, kHeldDtypes);
  require_dtype("the index of reindex", type(index).dtype, {Dtype::I32});
  constexpr int64_t kLongestNarrowSource = int64_t{UINT16_MAX} + 1;
  if (has(arch(), cap::kGatherBy16BitIndices) && byte_width(source.dtype) <= 2 &&
      source.size() > kLongestNarrowSource) {
    refuse(Mistake::Shape,
           cat("reindex reaches only ", kLongestNarrowSource, " elements of dtype ", source.dtype,
               ", but the tile has ", source.size()),
           "use a smaller tile");
  }
  const Value offsets =
      append_one(Elementwise{VectorOp::Mul}, {index, scalar(int64_t{byte_width(source.dtype)}, Dtype::I32)},
                 {Dtype::I32, shape, Memory::UB});
  return append_one(Reindex{}, {tile, offsets}, {source.dtype, shape, Memory::UB});
}

Value Builder::concat(const Values& tiles) {
  Type result{type(tiles.at(0)).dtype, type(tiles[0]).shape, Memory::UB};
  require_dtype("concat", result.dtype, kHeldDtypes);
  for (size_t i = 1; i < tiles.size(); ++i) {
    const Type& part = type(tiles[i]);
    if (part.dtype != result.dtype) {
      refuse(Mistake::Dtype, cat("concat needs tiles of the same dtype, not ", result.dtype, " and ", part.dtype));
    }
    if (!std::equal(part.shape.begin() + 1, part.shape.end(), result.shape.begin() + 1, result.shape.end())) {
      refuse(Mistake::Shape, cat("concat joins along dimension 0, so the shapes ", to_string(type(tiles[0]).shape),
                                 " and ", to_string(part.shape), " must agree in the others"));
    }
    result.shape[0] += part.shape[0];
  }
  return tiles.size() == 1 ? tiles[0] : append_one(Concat{}, tiles, result);
}

Value Builder::inline_vf(const Shape& shape, Dtype dtype, const Values& inputs, FunctionRef<VectorFunction()> build) {
  require_valid(shape);
  require_dtype_argument("inline_vf", dtype, kLanguageDtypes);
  for (const Value input : inputs) require_dtype("inline_vf", type(input).dtype, kLanguageDtypes);
  require_chip(
      "inline_vf", [](Arch arch) { return has(arch, cap::kVectorRegisters); }, "write it with asc2 operations");
  return append_one(InlineVf{std::make_shared<VectorFunction>(build())}, inputs, {dtype, shape, Memory::UB});
}

}  // namespace ascsim::ir
