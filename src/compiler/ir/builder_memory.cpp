#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "compiler/ir/builder.h"

namespace ascsim::ir {

Window Builder::window(const GlobalTensor& tensor, const Operands& offsets, size_t count) {
  const Parameter& parameter = kernel_.parameters.at(tensor.parameter);
  require_on_chip(parameter.dtype);
  if (kFp4.contains(parameter.dtype)) {
    refuse(Mistake::Dtype, cat("`", parameter.name, "` holds pairs of fp4, which asc2 copies as bytes"),
           cat("pass it as int8, and call .view(asc2.", parameter.dtype, ") on the tile"));
  }
  if (count > 0 && offsets.empty()) refuse(Mistake::Shape, "offsets must not be empty");
  if (offsets.size() != count) {
    refuse(Mistake::Value, cat("offsets has ", offsets.size(), " entries, but ", count,
                               " are needed for a tensor of rank ", tensor.shape.size()));
  }
  Window result{tensor.parameter, index(tensor.base, "a pointer's offset")};
  for (const Operand& extent : tensor.shape) result.tensor_shape.push_back(index(extent, "a tensor's dimension"));
  for (const Operand& offset : offsets) result.offsets.push_back(index(offset, "an entry of offsets"));
  for (const Operand& stride : tensor.strides) result.strides.push_back(index(stride, "an entry of strides"));
  result.bypasses_l2 = tensor.bypasses_l2;
  return result;
}

void Builder::fit_tile(Window& window, const Shape& shape, const std::optional<Operands>& real_shape) {
  const auto extra_axes = std::ssize(shape) - std::ssize(window.tensor_shape);
  if (extra_axes > 0 && size_of({shape.begin(), shape.begin() + extra_axes}) != 1) {
    refuse(Mistake::Shape,
           cat("a tile of shape ", to_string(shape), " has more dimensions than its tensor, of rank ",
               window.tensor_shape.size()),
           "reshape the tile, or give global_tensor a shape of the same rank");
  }
  if (!real_shape) return;
  if (real_shape->size() != shape.size()) {
    refuse(Mistake::Value,
           cat("real_shape has ", real_shape->size(), " entries, but the tile has rank ", shape.size()));
  }
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const auto* constant = std::get_if<int64_t>(&(*real_shape)[axis]);
    if (constant != nullptr && *constant > shape[axis]) {
      refuse(Mistake::Shape,
             cat("real_shape[", axis, "] is ", *constant, ", more than the tile's shape ", to_string(shape)));
    }
    window.real_shape.push_back(index((*real_shape)[axis], "an entry of real_shape"));
  }
}

Value Builder::load_scalar(const GlobalTensor& tensor, const Operands& offsets) {
  return append_one(LoadScalar{window(tensor, offsets, tensor.shape.size())}, {},
                    {kernel_.parameters.at(tensor.parameter).dtype});
}

Value Builder::load(const GlobalTensor& tensor, const Operands& offsets, const Shape& shape,
                    std::optional<Memory> location, const std::optional<Operands>& real_shape,
                    const std::optional<Operand>& pad) {
  require_valid(shape);
  const Dtype dtype = kernel_.parameters.at(tensor.parameter).dtype;
  Load load{window(tensor, offsets, tensor.shape.size())};
  fit_tile(load.window, shape, real_shape);
  if (shape.back() > 1 && !has_stride_of_one(tensor, 1))
    return load_strided(tensor, offsets, shape, location, real_shape, pad);
  Values operands;
  if (pad || real_shape) operands.push_back(scalar(pad.value_or(int64_t{0}), dtype));
  const bool is_placed = location.has_value() && honours_placement();
  // Only UB can be padded with a value or cut short; the cube's memories are padded with zeros.
  const bool pads_with_zero = !pad || *pad == Operand{int64_t{0}} || *pad == Operand{0.0};
  if (real_shape || !pads_with_zero) {
    if (const Memory memory = location.value_or(Memory::UB); memory != Memory::UB) {
      refuse(Mistake::Location,
             cat(real_shape ? "real_shape" : "pad_value", " works only for a load to UB, not to ", memory),
             "leave it out: a tile for the cube is clipped at the tensor's edge and filled with zeros");
    }
    location = Memory::UB;
  }
  const Value tile = append_one(std::move(load), operands, {dtype, shape, location});
  kernel_[tile].is_placed = is_placed;
  return tile;
}

void Builder::store(const Operand& source, const GlobalTensor& tensor, const Operands& offsets,
                    const std::optional<Operands>& real_shape, isa::Atomic atomic) {
  const Parameter& target = kernel_.parameters.at(tensor.parameter);
  Window place = window(tensor, offsets, tensor.shape.size());
  const auto store_scalar = [&](const Operand& number) {
    append(StoreScalar{std::move(place)}, {scalar(number, target.dtype)}, {});
  };
  if (!is_tile(source)) {
    if (real_shape) refuse(Mistake::Value, "real_shape has no meaning when a number is stored");
    return store_scalar(source);
  }
  const Value tile = std::get<Value>(source);
  const Type tile_type = type(tile);
  require_dtype("copy_out", tile_type.dtype,
                kHeldDtypes | DtypeSet{Dtype::U8, Dtype::U16, Dtype::U32, Dtype::U64, Dtype::F64});
  if (atomic != isa::Atomic::None) {
    require_dtype("an atomic", tile_type.dtype, kCubeDtypes | DtypeSet{Dtype::I16, Dtype::I32});
  } else if (tile_type.size() == 1 && tile_type.location != Memory::L0C) {
    fit_tile(place, tile_type.shape, real_shape);
    return store_scalar(append_one(Extract{}, {tile}, {tile_type.dtype}));
  }
  if (tile_type.dtype != target.dtype) {
    const bool can_cast = kLanguageDtypes.contains(tile_type.dtype) && kLanguageDtypes.contains(target.dtype);
    refuse(Mistake::Dtype,
           cat("the tile has dtype ", tile_type.dtype, ", but `", target.name, "` holds ", target.dtype),
           cat(can_cast ? cat("store ", spell_cast(tile_type.dtype, target.dtype), ", or ") : "", "pass a tensor of ",
               tile_type.dtype));
  }
  fit_tile(place, tile_type.shape, real_shape);
  if (tile_type.shape.back() > 1 && !has_stride_of_one(tensor, 1))
    return store_strided(tile, tensor, offsets, real_shape, atomic);
  append(Store{std::move(place), atomic}, {tile}, {});
}

Value Builder::copy(Value tile, const std::optional<Operands>& offsets, const Shape& shape,
                    std::optional<Memory> location) {
  const Type source = type(tile);
  require_valid(shape);
  if (bit_width(source.dtype) < 8) require_dtype("copy", source.dtype, kLanguageDtypes);
  if (offsets && offsets->size() != source.shape.size()) {
    refuse(Mistake::Value,
           cat("offsets has ", offsets->size(), " entries, but the tile has rank ", source.shape.size()));
  }
  if (!std::ranges::equal(shape, source.shape, std::less_equal())) {
    refuse(Mistake::Shape,
           cat("a window of shape ", to_string(shape), " does not fit in a tile of shape ", to_string(source.shape)));
  }
  Copy copy;
  if (offsets && !std::ranges::all_of(*offsets, [](const Operand& offset) { return offset == Operand{int64_t{0}}; })) {
    for (const Operand& offset : *offsets) copy.offsets.push_back(index(offset, "an entry of offsets"));
  }
  const Value result = append_one(std::move(copy), {tile}, {source.dtype, shape, location});
  kernel_[result].is_placed = location.has_value() && honours_placement();
  return result;
}

Value Builder::distribute(Value tile, DistribMode mode, const std::optional<Operands>& offsets,
                          const std::optional<Shape>& shape, std::optional<Memory> location) {
  using enum DistribMode;
  const Type source = type(tile);
  if (split_axis_) refuse(Mistake::Value, "`distrib` cannot be given inside a cv_strategy", "leave distrib out");
  if (source.shape.size() != 2)
    refuse(Mistake::Shape, cat("`distrib` needs a 2D tile, not one of shape ", to_string(source.shape)));
  const bool splits = mode == SplitByM || mode == SplitByN, joins = mode == JoinByM || mode == JoinByN;
  const bool from_l0c = source.location == Memory::L0C;
  const Memory target = location.value_or(from_l0c ? Memory::UB : Memory::L1);
  if (from_l0c ? target != Memory::UB || joins : source.memory() != Memory::UB || target == Memory::UB || splits) {
    refuse(Mistake::Location, cat("that `distrib` does not apply to a copy from ", source.memory(), " to ", target),
           "split from L0C to UB, and join from UB to L1; FullVec0 and FullVec1 go either way");
  }
  Distribution distribution;
  Shape result = shape.value_or(source.shape), window = result;
  if (splits || joins) {
    const int axis = distribution.axis.emplace(mode == SplitByM || mode == JoinByM ? 0 : 1);
    const int64_t multiple = axis == 0 ? 2 : 2 * isa::kFractalRows;
    result = window = source.shape;
    if (splits && result[axis] % multiple != 0) {
      refuse(Mistake::Shape, cat("a split needs a multiple of ", multiple, axis == 0 ? " rows" : " columns",
                                 ", but the tile has shape ", to_string(source.shape)));
    }
    result[axis] = splits ? result[axis] / 2 : result[axis] * 2;
    if (shape && *shape != result) {
      refuse(Mistake::Shape,
             cat("the ", splits ? "split" : "joined", " shape is ", to_string(result), ", not ", to_string(*shape)),
             "leave the shape out");
    }
  } else {
    distribution.core = mode == FullVec0 ? 0 : 1;
  }
  if (kernel_.vector_cores == 1 && mode != FullVec0)
    refuse(Mistake::Value, "that `distrib` needs a second vector core", "pass cv_ratio=2 to jit");

  if (!source.location) tile = copy(tile, std::nullopt, source.shape, Memory::UB);
  const Value moved = copy(tile, offsets, window, target);
  kernel_[moved].type.shape = result;
  open_.back().op.regions.back().ops.back().as<Copy>()->distribution = distribution;
  return moved;
}

Indexed Builder::indexed(const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index,
                         bool check_bounds, const std::optional<Operand>& count) {
  const auto rank = std::ssize(tensor.shape);
  if (dim < 0 || dim >= rank) refuse(Mistake::Value, cat("dim is ", dim, ", but the tensor has rank ", rank));
  if (dim == rank - 1) {
    refuse(Mistake::NotImplemented, "gather and scatter do not work along the last dimension",
           "give the tensor one more dimension, of size 1");
  }
  if (!has_stride_of_one(tensor, 1)) {
    refuse(Mistake::NotImplemented, "gather and scatter need a tensor whose last stride is 1",
           "pass a contiguous tensor");
  }
  if (type(index).shape.size() != 1) {
    refuse(Mistake::Value, cat("index must have rank 1, not shape ", to_string(type(index).shape)));
  }
  require_dtype("index", type(index).dtype, {Dtype::I8, Dtype::I16, Dtype::I32, Dtype::I64});
  const int64_t entries = type(index).shape[0];
  return {window(tensor, offsets, dim + 1), this->index(count.value_or(entries), "num_indices"), check_bounds};
}

Shape Builder::entry_shape(const Indexed& indexed) {
  Shape shape;
  for (size_t axis = indexed.window.offsets.size(); axis < indexed.window.tensor_shape.size(); ++axis) {
    const std::optional<int64_t> extent = specialise(indexed.window.tensor_shape[axis]);
    if (!extent)
      refuse(Mistake::Value, cat("dimension ", axis, " of the tensor comes after dim, so it must be a constant"));
    shape.push_back(*extent);
  }
  return shape;
}

Value Builder::gather(const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index, bool check_bounds,
                      const std::optional<Operand>& count, const Operand& pad) {
  const Dtype dtype = kernel_.parameters.at(tensor.parameter).dtype;
  Gather gather{indexed(tensor, offsets, dim, index, check_bounds, count)};
  Shape shape = entry_shape(gather);
  shape.insert(shape.begin(), type(index).shape[0]);
  require_valid(shape);
  shape.back() = round_up(shape.back(), isa::block_elements(dtype));
  return append_one(std::move(gather), {index, scalar(pad, dtype)}, {dtype, shape, Memory::UB});
}

void Builder::scatter(Value tile, const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index,
                      bool check_bounds, const std::optional<Operand>& count) {
  Scatter scatter{indexed(tensor, offsets, dim, index, check_bounds, count)};
  const Shape entry = entry_shape(scatter);
  const Type source = type(tile);
  const Parameter& target = kernel_.parameters.at(tensor.parameter);
  if (source.dtype != target.dtype) {
    refuse(Mistake::Value, cat("src has dtype ", source.dtype, ", but `", target.name, "` holds ", target.dtype));
  }
  if (source.shape.size() != entry.size() + 1 ||
      !std::equal(entry.begin(), entry.end() - 1, source.shape.begin() + 1)) {
    refuse(Mistake::Value, cat("src has shape ", to_string(source.shape), ", but each of its entries must match dst's ",
                               to_string(entry), " in all but the last dimension"));
  }
  if (source.shape[0] < type(index).shape[0]) {
    refuse(Mistake::Value,
           cat("src has ", source.shape[0], " entries, fewer than the ", type(index).shape[0], " of index"));
  }
  append(std::move(scatter), {index, tile}, {});
}

}  // namespace ascsim::ir
