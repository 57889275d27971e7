#pragma once

#include "compiler/error.h"
#include "compiler/ir/ir.h"
#include "platform/capabilities.h"

namespace ascsim::ir {

/// A value, or one of Python's constants, which takes its dtype from where it is used. An integer is a `uint64_t` only
/// if it is too large for `int64_t`.
using Operand = std::variant<Value, bool, int64_t, uint64_t, double>;
using Operands = std::vector<Operand>;

struct GlobalTensor {
  int parameter;
  Operand base;
  Operands shape;
  Operands strides;  ///< Empty for a row-major tensor.
  bool bypasses_l2 = false;
};

enum class RoundMode : uint8_t { Default, NoRound, Rint, Floor, Ceil, Round, Trunc, Odd, Hybrid };
enum class DistribMode : uint8_t { FullVec0, FullVec1, SplitByM, SplitByN, JoinByM, JoinByN };

/// The language's typing rules: each method checks one asc2 operation and appends it to the kernel.
/// They throw CompileError.
class Builder {
 public:
  /// Values, and operations that have none, in one kernel after static loops are unrolled and functions inlined.
  static constexpr size_t kMaxSize = 200'000;
  static constexpr size_t kMaxRank = 8;

  Builder(std::string name, SourceLocation where, const Chip& chip, std::vector<Parameter> parameters, int64_t blocks);

  /// Follows the vendor's later compiler, `asctile`, where it differs from `asc2`.
  void follow_asctile() { is_asctile_ = true; }
  void use_extensions() { kernel_.has_extensions = true; }
  void use_two_vector_cores() { kernel_.vector_cores = 2; }
  /// Enters a `cv_strategy`, or with no axis leaves it. Returns the axis of the one around it.
  std::optional<int> split_along(std::optional<int> axis) { return std::exchange(split_axis_, axis); }
  void move_to(SourceLocation where) { where_ = where; }
  void name(Value value, std::string name);
  void mention(std::string name, double value, bool is_float, int axis) {
    kernel_.mentions.push_back({std::move(name), value, is_float, axis, where_});
  }
  /// Refuses a value whose loop or branch has ended.
  const Type& type(Value value) const;
  Kernel finish();
  const std::vector<Diagnostic>& warnings() const { return warnings_; }

  // Scalars: builder_scalar.cpp

  Value argument(int parameter);
  Value block_index();
  Value block_count();
  Value sub_block_index();
  Value sub_block_count();
  /// An explicit conversion. Without a dtype, a constant becomes int1, int32 or float32, and a scalar stays as it is.
  /// A constant that would wrap is refused.
  Value scalar(const Operand& number, std::optional<Dtype> dtype);
  /// Computes in the dtype of the first scalar operand, as the vendor's compiler does. An operand whose value this
  /// would change is refused: a constant at once, and a scalar when the kernel runs.
  Value arithmetic(ScalarOp op, const Operands& operands);
  /// Python's `//`, of scalars or tiles.
  Value floor_divide(const Operand& a, const Operand& b);
  /// Python's `and` or `or`, as an int1.
  Value logical(ScalarOp op, const Operand& a, const Operand& b);
  /// An integer scalar as an int32. A value that would wrap stops the launch.
  Value narrow_to_int32(Value value, const std::string& what);
  /// The value of an integer that follows from the arguments and the block count, which become constants of this
  /// kernel. Empty if it depends on anything else.
  std::optional<int64_t> specialise(Value value);

  // Control: builder_control.cpp

  /// `bounds` is start, stop and step, or empty for a `while`. Returns the index, if any, and the carried values.
  Values begin_loop(const Operands& bounds, const Values& carried, int64_t unroll_factor, bool gm_barrier);
  Values end_loop(const Values& yields);
  void discard_loop();
  void begin_if(const Operand& condition);
  void begin_else();
  /// Each result is one of two operands, which must have a `merged_dtype`.
  Values end_if(const Operands& if_true, const Operands& if_false);
  /// The dtype in which one variable can hold either operand, if there is one. Their loop or branch may have ended.
  std::optional<Dtype> merged_dtype(const Operand& a, const Operand& b) const;
  void print(const std::vector<std::variant<Value, std::string, GlobalTensor>>& pieces, bool is_silent);
  void probe(int number, const Values& shown, bool needs_every_tile, const std::optional<Operand>& assertion);
  /// The message is made of text and scalars.
  void assert_true(const Operand& condition, const std::vector<std::variant<Value, std::string>>& message,
                   bool is_exported);
  void sync_all() { append(SyncAll{}, {}, {}); }

  // Moving data: builder_memory.cpp

  Value load_scalar(const GlobalTensor& tensor, const Operands& offsets);
  Value load(const GlobalTensor& tensor, const Operands& offsets, const Shape& shape, std::optional<Memory> location,
             const std::optional<Operands>& real_shape, const std::optional<Operand>& pad);
  void store(const Operand& source, const GlobalTensor& tensor, const Operands& offsets,
             const std::optional<Operands>& real_shape, isa::Atomic atomic);
  Value copy(Value tile, const std::optional<Operands>& offsets, const Shape& shape, std::optional<Memory> location);
  /// A copy between L0C or L1 and the two vector cores.
  Value distribute(Value tile, DistribMode mode, const std::optional<Operands>& offsets,
                   const std::optional<Shape>& shape, std::optional<Memory> location);
  Value gather(const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index, bool check_bounds,
               const std::optional<Operand>& count, const Operand& pad);
  void scatter(Value tile, const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index,
               bool check_bounds, const std::optional<Operand>& count);

  // Element-wise: builder_elementwise.cpp

  Value full(const Shape& shape, const Operand& number, std::optional<Dtype> dtype);
  Value empty(const Shape& shape, Dtype dtype);
  Value arange(int64_t count, Dtype dtype);
  Value cast(Value tile, Dtype dtype, RoundMode mode);
  Value elementwise(VectorOp op, const Operands& operands);
  Value compare(CompareOp op, const Operand& left, const Operand& right);
  Value where(Value mask, const Operand& if_true, const Operand& if_false);
  /// Masks the element-wise operations until `pop_mask`. `selector` is a count of lanes, or their high and low bits.
  void push_mask(const Operands& selector, const Operand& other);
  void pop_mask() { masks_.pop_back(); }
  /// For the element-wise steps of an operation that uses every lane, such as a cast or a reduction.
  auto unmasked(const auto& steps) {
    std::vector<Mask> masks = std::exchange(masks_, {});
    auto result = steps();
    masks_ = std::move(masks);
    return result;
  }

  // Shapes: builder_shape.cpp

  Value reshape(Value tile, const Shape& shape);
  Value broadcast(Value tile, const Shape& shape);
  Value transpose(Value tile, const Axes& axes);
  Value bitcast(Value value, Dtype dtype);
  Value reindex(Value tile, Value index);
  Value element(Value tile, const Operand& position);
  Value concat(const Values& tiles);
  /// `build` is called only if the chip and the operands allow the call.
  Value inline_vf(const Shape& shape, Dtype dtype, const Values& inputs, FunctionRef<VectorFunction()> build);

  // Along axes: builder_reduce.cpp

  /// With no axes, gives a scalar.
  Value reduce(ReduceOp op, Value tile, const Axes& axes, bool keep_dims);
  Value cumsum(Value tile, int axis, bool sklansky);
  /// The first `count` values of each sorted row, and their positions.
  Values sort(Value tile, int64_t count, bool descending);
  Value softmax(Value tile);
  Value rms_norm(Value tile, Value gamma, const Operand& epsilon);
  Values layer_norm(Value tile, Value gamma, Value beta, const Operand& epsilon, bool output_rstd);

  // The cube: builder_cube.cpp

  Value zeros_acc(const Shape& shape, Dtype dtype, std::optional<Value> bias);
  void matmul_acc(Value accumulator, Value a, Value b, bool hf32);
  Value matmul(Value a, Value b, std::optional<Value> bias, bool hf32);
  /// `product * scale`, and for int8 `+ offset`, in the fixpipe.
  Value quantize(Value product, const Operand& scale, const Operand& offset, Dtype dtype);

 private:
  /// What the builder knows of a value beyond its type.
  struct Origin {
    int scope;
    bool is_accumulator = false;
    bool is_scaled = false;           ///< By the fixpipe, which applies ReLU before that and not after.
    std::optional<Value> cancels_to;  ///< What swapping this tile's last two axes gives, with no operation.
    bool is_float_in_python = false;  ///< An integer that was computed with a float, such as `n * 2.0`.
    bool is_only_truth = false;       ///< An int1 from `and` or `or`, where Python would give one of the operands.
    /// For a scalar that follows from the launch alone: its value there, and what it was computed from.
    std::optional<Bits> at_launch;
    Values inputs;
    Parameter* parameter = nullptr;
  };
  struct OpenOp {
    Op op;
    int scope;
    std::optional<CompileError> deferred_error;  ///< Of a loop. It is dropped if the loop is discarded.
  };
  struct Mask {
    Value low, high;
    Operand other;
  };

  [[noreturn]] void refuse(Mistake mistake, std::string message, std::string hint = {}) const;
  /// For a surprising result that public kernels rely on, and that so cannot be refused.
  void warn(std::string message, std::string hint);
  /// For a constant that may turn out to be a variable of an open loop, whose body is then built again.
  void refuse_unless_rebuilt(const CompileError& error);
  Arch arch() const { return kernel_.chip->arch(); }
  void grow();
  Value define(Type type);
  Values append(Action action, Values operands, const std::vector<Type>& results);
  Value append_one(Action action, Values operands, Type result);
  void open_region();
  Op close_op();
  Value parameter_value(Action action, Parameter& parameter);
  Value compute(ScalarOp op, const Operands& operands, bool is_true_division);
  Value convert(Value value, Dtype dtype, bool must_be_exact);
  /// An implicit conversion, which must keep the value.
  Value arithmetic_operand(const Operand& number, Dtype dtype, bool is_for_tile);
  bool is_float_in_python(const Operand& number) const;
  void require_number(Value value) const;
  Value index(const Operand& number, std::string_view what);
  Value condition(const Operand& number);
  bool is_tile(const Operand& operand) const;

  void require_valid(const Shape& shape) const;
  void require_dtype(std::string_view operation, Dtype dtype, DtypeSet allowed) const;
  /// For a dtype that the user chooses, and not that of an operand.
  void require_dtype_argument(std::string_view operation, Dtype dtype, DtypeSet allowed) const;
  /// The calls that convert a tile on this chip, such as `tile.to(asc2.float32).to(asc2.bfloat16)`.
  // builder_narrow_floats.cpp
  /// Refuses a narrow float on a chip that has none.
  void require_on_chip(Dtype dtype) const;
  /// A cast to or from a narrow float. It goes in steps where that changes no result.
  Value cast_narrow(Value tile, Dtype dtype, RoundMode mode);
  Value widen_mx_scales(Value scales);
  Value narrow_to_mx_scales(Value tile);
  /// Between int8 and fp4, which has twice as many elements in the last dimension.
  Value bitcast_fp4(Value tile, Dtype dtype);

  static Rounding rounding_of(RoundMode mode, Dtype to, Dtype from);
  std::string spell_cast(Dtype from, Dtype to) const;
  std::string hint_to_convert(Dtype from, Dtype to) const;
  void require_chip(std::string_view what, FunctionRef<bool(Arch)> supports, std::string_view other_way = {}) const {
    require_support(*kernel_.chip, where_, what, supports, other_way);
  }
  void require_chip(std::string_view what, const Capability& capability, std::string_view other_way) const {
    require_chip(what, [&](Arch arch) { return has(arch, capability); }, other_way);
  }

  void require_extensions(Mistake mistake, std::string message, std::string_view other_way) const;
  /// Whether a matmul's operand must already be where the cube needs it.
  bool honours_placement() const { return !is_asctile_ && !kernel_.has_extensions; }

  Window window(const GlobalTensor& tensor, const Operands& offsets, size_t count);
  // builder_strided.cpp: tensors whose last stride is not 1
  bool has_stride_of_one(const GlobalTensor& tensor, size_t axis_from_end);
  Value load_strided(const GlobalTensor& tensor, const Operands& offsets, const Shape& shape,
                     std::optional<Memory> location, const std::optional<Operands>& real_shape,
                     const std::optional<Operand>& pad);
  void store_strided(Value tile, const GlobalTensor& tensor, const Operands& offsets,
                     const std::optional<Operands>& real_shape, isa::Atomic atomic);

  void fit_tile(Window& window, const Shape& shape, const std::optional<Operands>& real_shape);
  Indexed indexed(const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index, bool check_bounds,
                  const std::optional<Operand>& count);
  Shape entry_shape(const Indexed& indexed);

  Dtype common_dtype(std::string_view operation, const Operands& operands, DtypeSet allowed) const;
  Shape common_shape(const Operands& operands) const;
  Value promoted(const Operand& operand, Dtype dtype, const Shape& shape);
  bool is_comparison(const Operand& operand) const;
  Value broadcast_comparison(Value flags, const Shape& shape);
  Value combine_comparisons(VectorOp op, const Operands& operands);
  void report_ignored_mask(VectorOp op);
  Shape norm_rows(std::string_view operation, Value tile, DtypeSet dtypes, const Values& weights) const;
  Value norm_epsilon(const Operand& epsilon, Dtype dtype);
  Shape product_shape(Value a, Value b, bool hf32) const;
  Values sort_int32(Value tile, int64_t count, bool descending);
  Value scale_word(const Operand& scale, Value high_half);
  Value scale_words(Value scales, Value high_half, int64_t columns);

  Kernel kernel_;
  SourceLocation where_;
  bool is_asctile_ = false;
  std::optional<int> split_axis_;
  size_t size_ = 0;
  std::vector<Origin> origins_;
  std::vector<OpenOp> open_;  ///< The kernel's body, then each loop and branch that is being built.
  std::vector<bool> scope_is_open_;
  std::vector<Mask> masks_;
  std::vector<Diagnostic> warnings_;
};

/// The seven dtypes that asc2 computes with.
inline constexpr DtypeSet kLanguageDtypes{Dtype::I8,  Dtype::I16,  Dtype::I32, Dtype::I64,
                                          Dtype::F16, Dtype::BF16, Dtype::F32};
/// With the 8-bit floats, which it only holds and converts.
inline constexpr DtypeSet kHeldDtypes = kLanguageDtypes | kByteFloats;
inline constexpr DtypeSet kCubeDtypes{Dtype::F16, Dtype::BF16, Dtype::F32};

inline constexpr std::string_view kUseExtensions = "pass extensions=True to jit";

/// One of Python's constants.
struct Literal {
  Dtype natural;  ///< What the constant becomes if nothing gives it a dtype.
  Dtype dtype;    ///< One that holds it exactly.
  Bits bits;
};
/// Empty for a `Value`.
std::optional<Literal> literal_of(const Operand& operand);

/// NumPy's rule; empty if the shapes do not broadcast.
std::optional<Shape> broadcast_shapes(const Shape& a, const Shape& b);

}  // namespace ascsim::ir
