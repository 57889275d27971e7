#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/codes.h"
#include "base/function_ref.h"
#include "base/one_of.h"
#include "base/source_location.h"
#include "base/vector_op.h"
#include "compiler/ir/scalar_op.h"
#include "isa/operand.h"
#include "platform/chip.h"

namespace ascsim {
class Core;
}

/// The tile IR: typed SSA values, and operations with structured loops and branches. Tiles are immutable, except
/// that `MatmulAcc` changes its accumulator.
namespace ascsim::ir {

using Shape = std::vector<int64_t>;
using Axes = std::vector<int>;

int64_t size_of(const Shape& shape);
Shape permuted(const Shape& shape, const Axes& axes);
std::string to_string(const Shape& shape);

struct Type {
  Dtype dtype;
  Shape shape;  ///< Empty for a scalar.
  /// Empty for a scalar, and for an `Auto` tile until `infer_locations`. A tile in GM is in the compiler's workspace.
  std::optional<Memory> location;

  bool is_tile() const { return !shape.empty(); }
  int64_t size() const { return size_of(shape); }
  Memory memory() const { return location.value_or(Memory::UB); }
};

/// Throws a DeviceError unless each row of the tile is a whole number of 32-byte blocks.
void require_whole_blocks(const Type& tile, SourceLocation where);

struct Value {
  int32_t id = -1;
  auto operator<=>(const Value&) const = default;
};
using Values = std::vector<Value>;

/// A place in a global tensor. All its values are integer scalars.
struct Window {
  int parameter;
  Value base;  ///< Elements between the pointer argument and the tensor's start.
  Values tensor_shape, offsets;
  Values real_shape;  ///< Empty, or one for each axis of the tile.
  Values strides;     ///< In elements; empty for a row-major tensor. The rows of a tile are dense.
  bool bypasses_l2 = false;
};

// Each action's comment gives its operands and results. Tile operands are never held inside an action.

struct Constant {
  static constexpr auto kName = "constant";
  Bits bits;
};
struct Argument {
  static constexpr auto kName = "argument";
  int parameter;
};
struct BlockIndex {
  static constexpr auto kName = "block_idx";
};
struct BlockCount {
  static constexpr auto kName = "block_num";
};
struct SubBlockIndex {
  static constexpr auto kName = "sub_block_idx";
};
struct SubBlockCount {
  static constexpr auto kName = "sub_block_num";
};
/// Waits until every core of the launch has finished all its earlier work.
struct SyncAll {
  static constexpr auto kName = "sync_all";
};
/// (scalar...) -> scalar
struct Arithmetic {
  static constexpr auto kName = "scalar";
  ScalarOp op;
  /// The launch stops if a `Convert` does not keep its value, or if an integer `Div` leaves a remainder.
  bool must_be_exact = false;
};
/// () -> scalar
struct LoadScalar {
  static constexpr auto kName = "load_scalar";
  Window window;
};
/// (scalar). Nothing is stored if an entry of `real_shape` is below 1.
struct StoreScalar {
  static constexpr auto kName = "store_scalar";
  Window window;
};
/// (tile, [row-major position]) -> that element, or the first
struct Extract {
  static constexpr auto kName = "extract";
};

/// ([pad value]) -> tile. Without a pad value, what lies outside the tensor is undefined in UB and 0 in L1.
struct Load {
  static constexpr auto kName = "copy_in";
  Window window;
  Axes transpose;    ///< Applied to the tile on its way; empty for none.
  Shape unsqueezed;  ///< If not empty, the shape in the tensor. The tile lacks its dimensions of size 1.
};
/// (tile[, scale]). From L0C it also converts to the tensor's dtype, with the scale of a `Quantize`.
struct Store {
  static constexpr auto kName = "copy_out";
  Window window;
  isa::Atomic atomic = isa::Atomic::None;
  Axes transpose;
  bool relu = false;
};
/// How the two vector cores of a block share a copy into or out of UB. With neither member, both cores get all of a
/// tile, and core 0 sends one.
struct Distribution {
  std::optional<int> core;  ///< Only this core takes part.
  std::optional<int> axis;  ///< Each core holds one half of the matrix along this axis.

  bool is_default() const { return !core && !axis; }
};
/// (tile[, scale]) -> a window of it, in the result's location. From L0C it converts as `Store` does.
struct Copy {
  static constexpr auto kName = "copy";
  Values offsets;  ///< In the source, for its last axes; the rest are 0.
  bool transpose = false;
  bool relu = false;
  Distribution distribution;
};
/// Sub-tensors of a global tensor, chosen by an index tile along the last axis that has an offset.
struct Indexed {
  Window window;
  Value count;
  bool check_bounds;
};
/// (index, pad value) -> tile
struct Gather : Indexed {
  static constexpr auto kName = "gather";
};
/// (index, tile)
struct Scatter : Indexed {
  static constexpr auto kName = "scatter";
};

/// (scalar) -> tile
struct Full {
  static constexpr auto kName = "full";
  bool is_undefined = false;  ///< The value is written only to keep results repeatable.
};
/// ([first]) -> the tile first, first + 1, ...; by default from 0
struct Iota {
  static constexpr auto kName = "arange";
};
/// (tile, byte offsets) -> the elements at those offsets
struct Reindex {
  static constexpr auto kName = "reindex";
};
/// The lanes of each 256-byte group that an operation computes, and what the other lanes get.
struct LaneMask {
  Value low, high, other;
};
constexpr bool has_call(const VectorCall& call, Arch arch, Dtype dtype) {
  return ByArch{call.on_c220, call.on_c310}[arch].contains(dtype);
}
constexpr bool is_bitwise(VectorOp op) {
  return op == VectorOp::And || op == VectorOp::Or || op == VectorOp::Xor || op == VectorOp::Not;
}
/// A tile seen as [outer, length, inner].
struct Span {
  int64_t outer, length, inner;
};
/// An operand that lacks the middle axis of the result's span. If `inner` is 1, each element comes as a whole block.
struct Repeated {
  int operand;
  Span span;
};
/// (tile or scalar...) -> tile
struct Elementwise {
  static constexpr auto kName = "elementwise";
  VectorOp op;
  std::optional<LaneMask> mask;
  std::optional<Repeated> repeated;
};
/// (tile) -> tile
struct Cast {
  static constexpr auto kName = "cast";
  Rounding rounding;
};
/// (tile, tile or scalar) -> int1 tile
struct Compare {
  static constexpr auto kName = "compare";
  CompareOp op;
};
/// (int1 tile, tile, tile or scalar) -> tile
struct Select {
  static constexpr auto kName = "where";
};

/// (tile) -> tile without the span's middle axis
struct Reduce {
  static constexpr auto kName = "reduce";
  ReduceOp op;
  Span span;
  bool reuses_source = false;  ///< Nothing reads the operand afterwards. `assign_buffers` finds this out.
};
/// (tile) -> one-element tile
struct ReduceAll {
  static constexpr auto kName = "reduce_all";
  ReduceOp op;
};
/// (tile without the span's middle axis) -> tile
struct Broadcast {
  static constexpr auto kName = "broadcast";
  Span span;
};
/// (tile) -> tile
struct CumSum {
  static constexpr auto kName = "cumsum";
  bool last_axis, sklansky;
};
/// (tile) -> the first elements of each row after a stable sort, and their int32 positions. NaN is the largest value.
struct Sort {
  static constexpr auto kName = "sort";
  /// `MrgSort` takes four lists of under 4096 records.
  static constexpr int64_t kLongestRow = 8192;
  bool descending;
};
/// (tile) -> tile
struct Softmax {
  static constexpr auto kName = "softmax";
};
/// (tile, gamma, epsilon) -> tile
struct RmsNorm {
  static constexpr auto kName = "rms_norm";
};
/// (tile, gamma, beta, epsilon) -> tile, mean, rstd or variance
struct LayerNorm {
  static constexpr auto kName = "layer_norm";
  bool output_rstd;
};

/// The code of an `inline_vf`.
struct VectorFunction {
  /// Where a tile lies in UB.
  struct Tile {
    int64_t start, bytes;
  };

  /// Statements of Ascend C. The result is `ascsim_tile_0`, and the inputs follow.
  std::string code;
  /// Runs them on a core that has a stack of its own.
  std::function<void(Core&, std::span<const Tile>)> run;
};
/// (tile...) -> tile
struct InlineVf {
  static constexpr auto kName = "inline_vf";
  std::shared_ptr<const VectorFunction> function;
};

/// (tile) -> the same bytes, in another shape or in another dtype of the same width
struct Reshape {
  static constexpr auto kName = "reshape";
};
/// (tile) -> tile
struct Transpose {
  static constexpr auto kName = "transpose";
  Axes axes;
};
/// (tile...) -> tile
struct Concat {
  static constexpr auto kName = "concat";
};

/// ([bias]) -> accumulator
struct ZerosAcc {
  static constexpr auto kName = "zeros_acc";
};
/// (accumulator, a, b)
struct MatmulAcc {
  static constexpr auto kName = "matmul_acc";
  bool hf32;
};
/// (tile in L0C, scale) -> tile in L0C. The scale is the fixpipe's 64-bit word, or a tile in L1 with one for each
/// column.
struct Quantize {
  static constexpr auto kName = "quantize";
};

struct Range {
  Value index, start, stop, step;
};
/// A larger `unroll_factor` counts as this.
inline constexpr int kMaxBuffersInFlight = 8;
/// (carried...) -> carried..., with one region. With no range it runs while the first carried value is true.
struct Loop {
  static constexpr auto kName = "loop";
  std::optional<Range> range;
  int unroll_factor = 1;
  bool gm_barrier = false;
};
/// () -> what its two regions yield
struct If {
  static constexpr auto kName = "if";
  Value condition;
};

/// A whole global tensor, to print.
struct WholeTensor {
  Window window;
};
/// (tile or scalar...): the text, with each operand in turn where a piece is `std::monostate`.
struct Print {
  static constexpr auto kName = "print";
  using Piece = std::variant<std::monostate, std::string, WholeTensor>;
  std::vector<Piece> pieces;
  bool is_silent = false;  ///< Only an export prints it. Here a `Probe` does.
};
/// A step from one tile to another that the host can repeat.
struct View {
  enum class Kind : uint8_t { Reshape, Transpose, Broadcast, Convert, Relu, Quantize };

  Kind kind;
  Type result;
  Axes axes;
  Span span;
  size_t scale = 0;  ///< Of a `Quantize`: a later position among the probe's values.
};
/// A way to get a tile's elements: from another tile, from the matrices that a batch was split into, or from zeros.
struct TileSource {
  Values tiles;
  Type type;
  std::vector<View> views;
  bool is_start = false;  ///< Of the accumulator that comes before it in the list, until its first product.
};
/// Shows values to the host. They are not operands, so no tile moves or lives longer because it is shown: the host
/// copies each one where it is made.
struct Probe {
  static constexpr auto kName = "probe";
  int number;
  Values shown;
  bool needs_every_tile = false;                 ///< A loop or branch must carry them, even if nothing else reads them.
  std::optional<Value> assertion;                ///< The probe runs only if this is false, and stops the launch.
  std::vector<std::vector<TileSource>> sources;  ///< For each shown value; set by `find_probe_sources`.
};
/// (condition, scalar...): unless it holds, stops the launch with a message that ends in those scalars.
struct Assert {
  static constexpr auto kName = "assert";
  Code code;
  std::string message, hint;
  bool is_exported = false;
  std::vector<std::string> texts_after;  ///< What follows each scalar in the message, if anything.
};

struct Action
    : OneOf<Constant, Argument, BlockIndex, BlockCount, Arithmetic, LoadScalar, StoreScalar, Extract, Load, Store, Copy,
            Gather, Scatter, Full, Iota, Reindex, Elementwise, Cast, Compare, Select, Reduce, ReduceAll, Broadcast,
            CumSum, Softmax, RmsNorm, LayerNorm, Reshape, Transpose, Concat, ZerosAcc, MatmulAcc, Quantize, Sort,
            SubBlockIndex, SubBlockCount, SyncAll, Loop, If, Print, Probe, Assert, InlineVf> {
  using OneOf::OneOf;
};

struct Op;

struct Region {
  Values arguments;  ///< A loop's carried values.
  std::vector<Op> ops;
  Values yields;
};

struct Op {
  Action action;
  Values operands, results;
  SourceLocation where;
  std::vector<Region> regions;
  std::optional<int> split_axis;  ///< That of the `cv_strategy` around it.

  template <class Kind>
  Kind* as() {
    return action.as<Kind>();
  }
  template <class Kind>
  const Kind* as() const {
    return action.as<Kind>();
  }
  template <class Kind>
  bool is() const {
    return action.is<Kind>();
  }
};

struct ValueInfo {
  Type type;
  SourceLocation where;
  std::string name;        ///< The user's variable, if any.
  bool is_placed = false;  ///< The user named its location.
  int32_t buffer = -1;     ///< Tiles with the same number share their bytes; set by `assign_buffers`.
};

struct Parameter {
  std::string name;
  Dtype dtype;
  bool is_pointer;
  Bits value = 0;               ///< A scalar's value in the launch that caused the compilation.
  bool is_specialised = false;  ///< A tile shape needs the value, so the kernel is compiled for it.
  /// The shapes of the tensors that start at this pointer; set by `record_tensor_shapes`. Each extent is a formula in
  /// postfix form, such as "$3 2 *" for twice the parameter at position 3.
  std::vector<std::vector<std::string>> shapes;

  /// `x` for `x_ptr`.
  std::string stem() const { return name.ends_with("_ptr") ? name.substr(0, name.size() - 4) : name; }
};

/// A constant number on a line of the source. An export uses these to give numbers their names back.
struct Mention {
  std::string name;  ///< Empty if it is written out or computed.
  double value;
  bool is_float;
  int axis;  ///< Counted from the end of the list that it is in, from 1; 0 outside a list.
  SourceLocation where;
};

struct Kernel {
  std::string name;
  SourceLocation where;
  const Chip* chip;
  std::vector<Parameter> parameters;
  Parameter block_count;
  std::vector<ValueInfo> values;
  Region body;
  std::vector<Mention> mentions;
  bool has_extensions = false;  ///< It may use what the chip has and the vendor's compiler lacks.
  int vector_cores = 1;         ///< For each cube core.

  ValueInfo& operator[](Value value) { return values[value.id]; }
  const ValueInfo& operator[](Value value) const { return values[value.id]; }
  Value add(ValueInfo info) {
    values.push_back(std::move(info));
    return {static_cast<int32_t>(values.size() - 1)};
  }
};

/// Visits operations in program order, each before those inside it.
void walk(Region& region, FunctionRef<void(Op&)> visit);
void walk(const Region& region, FunctionRef<void(const Op&)> visit);

/// Rebuilds every region in program order: `rewrite` is given each operation, and appends what replaces it.
void rewrite(Region& region, FunctionRef<void(Op&&, std::vector<Op>& out)> rewrite);

/// Removes the chosen operations whose results nothing else needs.
void remove_unused(Kernel& kernel, FunctionRef<bool(const Op&)> is_chosen);

/// For each value: the operation that defines it (null for a loop's index and arguments), and how many use it as an
/// operand or a yield. Valid until operations are added or removed.
struct UseDefs {
  explicit UseDefs(Kernel& kernel);

  template <class Kind>
  Op* defined_by(Value value) const {
    Op* op = definition[value.id];
    return op != nullptr && op->is<Kind>() ? op : nullptr;
  }

  std::vector<Op*> definition;
  std::vector<int> uses;
};

/// Throws InternalError unless every operand is defined before its use, in a region that encloses it, and every
/// yield has the type of the value that it becomes.
void verify(const Kernel& kernel);

std::string to_string(const Type& type);
std::string to_string(const Kernel& kernel);

}  // namespace ascsim::ir
