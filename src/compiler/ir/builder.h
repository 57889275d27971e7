#pragma once

#include "compiler/error.h"
#include "compiler/ir/ir.h"

namespace ascsim::ir {

/// A value, or one of Python's constants, which takes its dtype from where it is used.
using Operand = std::variant<Value, bool, int64_t, double>;
using Operands = std::vector<Operand>;

struct GlobalTensor {
  int parameter;
  Operand base;
  Operands shape;
};

enum class RoundMode : uint8_t { Default, NoRound, Rint, Floor, Ceil, Round, Trunc, Odd };

/// The language's typing rules: each method checks one asc2 operation and appends it to the kernel.
/// They throw CompileError.
class Builder {
 public:
  /// Values, and operations that have none, in one kernel after static loops are unrolled and functions inlined.
  static constexpr size_t kMaxSize = 200'000;
  static constexpr size_t kMaxRank = 8;

  Builder(std::string name, SourceLocation where, const Chip& chip, std::vector<Parameter> parameters, int64_t blocks);

  void move_to(SourceLocation where) { where_ = where; }
  void name(Value value, std::string name);
  /// Refuses a value whose loop or branch has ended.
  const Type& type(Value value) const;
  Kernel finish();

  // Scalars: builder.cpp

  Value argument(int parameter);
  Value block_index();
  Value block_count();
  /// Without a dtype, a constant becomes int1, int32 or float32, and a scalar stays as it is.
  Value scalar(const Operand& number, std::optional<Dtype> dtype);
  Value arithmetic(ScalarOp op, const Operands& operands);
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
  /// Each result is one of two operands, which are numbers of one dtype or tiles of one type.
  Values end_if(const Operands& if_true, const Operands& if_false);
  void print(const std::vector<std::variant<Value, std::string, GlobalTensor>>& pieces);
  void assert_true(const Operand& condition, std::string code, std::string message, Values shown, std::string hint);

  // Moving data: builder_memory.cpp

  Value load_scalar(const GlobalTensor& tensor, const Operands& offsets);
  Value load(const GlobalTensor& tensor, const Operands& offsets, const Shape& shape, std::optional<Memory> location,
             const std::optional<Operands>& real_shape, const std::optional<Operand>& pad);
  void store(const Operand& source, const GlobalTensor& tensor, const Operands& offsets,
             const std::optional<Operands>& real_shape, isa::Atomic atomic);
  Value copy(Value tile, const std::optional<Operands>& offsets, const Shape& shape, std::optional<Memory> location);
  Value gather(const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index, bool check_bounds,
               const std::optional<Operand>& count, const Operand& pad);
  void scatter(Value tile, const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index,
               bool check_bounds, const std::optional<Operand>& count);

  // Element-wise: builder_elementwise.cpp

  Value full(const Shape& shape, const Operand& number, std::optional<Dtype> dtype);
  Value cast(Value tile, Dtype dtype, RoundMode mode);
  Value elementwise(VectorOp op, const Operands& operands);
  Value compare(CompareOp op, const Operand& left, const Operand& right);
  Value where(Value mask, const Operand& if_true, const Operand& if_false);
  /// Masks the element-wise operations until `pop_mask`. `selector` is a count of lanes, or their high and low bits.
  void push_mask(const Operands& selector, const Operand& other);
  void pop_mask() { masks_.pop_back(); }

  // Shapes: builder_shape.cpp

  Value reshape(Value tile, const Shape& shape);
  Value broadcast(Value tile, const Shape& shape);
  Value transpose(Value tile, const Axes& axes);
  Value concat(const Values& tiles);

  // Along axes: builder_reduce.cpp

  /// With no axes, gives a scalar.
  Value reduce(ReduceOp op, Value tile, const Axes& axes, bool keep_dims);
  Value cumsum(Value tile, int axis, bool sklansky);
  Value softmax(Value tile);
  Value rms_norm(Value tile, Value gamma, const Operand& epsilon);
  Values layer_norm(Value tile, Value gamma, Value beta, const Operand& epsilon, bool output_rstd);

  // The cube: builder_cube.cpp

  Value zeros_acc(const Shape& shape, Dtype dtype, std::optional<Value> bias);
  void matmul_acc(Value accumulator, Value a, Value b, bool hf32);
  Value matmul(Value a, Value b, std::optional<Value> bias, bool hf32);

 private:
  /// What the builder knows of a value beyond its type.
  struct Origin {
    int scope;
    bool is_accumulator = false;
    /// For a scalar that follows from the launch alone: its value there, and what it was computed from.
    std::optional<Bits> at_launch;
    Values inputs;
    Parameter* parameter = nullptr;
  };
  struct OpenOp {
    Op op;
    int scope;
  };
  struct Mask {
    Value low, high;
    Operand other;
  };

  [[noreturn]] void refuse(Mistake mistake, std::string message, std::string hint = {}) const;
  Arch arch() const { return kernel_.chip->arch(); }
  void grow();
  Value define(Type type);
  Values append(Action action, Values operands, const std::vector<Type>& results);
  Value append_one(Action action, Values operands, Type result);
  void open_region();
  Op close_op();
  Value parameter_value(Action action, Parameter& parameter);
  Value index(const Operand& number, std::string_view what);
  Value condition(const Operand& number);
  bool is_tile(const Operand& operand) const;

  void require_valid(const Shape& shape) const;
  void require_dtype(std::string_view operation, Dtype dtype, DtypeSet allowed) const;
  /// Refuses what this chip's generation lacks, and names the other if that has it.
  void require_chip(std::string_view what, FunctionRef<bool(Arch)> supports) const;

  Window window(const GlobalTensor& tensor, const Operands& offsets, size_t count);
  void fit_tile(Window& window, const Shape& shape, const std::optional<Operands>& real_shape);
  Indexed indexed(const GlobalTensor& tensor, const Operands& offsets, int64_t dim, Value index, bool check_bounds,
                  const std::optional<Operand>& count);
  Shape entry_shape(const Indexed& indexed);

  Dtype common_dtype(std::string_view operation, const Operands& operands, DtypeSet allowed) const;
  Shape common_shape(const Operands& operands) const;
  Value promoted(const Operand& operand, Dtype dtype, const Shape& shape);
  void require_in_range(const Operands& operands, Dtype dtype) const;
  Shape norm_rows(std::string_view operation, Value tile, DtypeSet dtypes, const Values& weights) const;
  Value norm_epsilon(const Operand& epsilon, Dtype dtype);
  Shape product_shape(Value a, Value b, bool hf32) const;

  Kernel kernel_;
  SourceLocation where_;
  size_t size_ = 0;
  std::vector<Origin> origins_;
  std::vector<OpenOp> open_;  ///< The kernel's body, then each loop and branch that is being built.
  std::vector<bool> scope_is_open_;
  std::vector<Mask> masks_;
};

/// The seven dtypes that asc2 computes with.
inline constexpr DtypeSet kLanguageDtypes{Dtype::I8,  Dtype::I16,  Dtype::I32, Dtype::I64,
                                          Dtype::F16, Dtype::BF16, Dtype::F32};
inline constexpr DtypeSet kCubeDtypes{Dtype::F16, Dtype::BF16, Dtype::F32};

/// NumPy's rule; empty if the shapes do not broadcast.
std::optional<Shape> broadcast_shapes(const Shape& a, const Shape& b);

}  // namespace ascsim::ir
