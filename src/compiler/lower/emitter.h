#pragma once

#include <map>
#include <tuple>

#include "compiler/device/program.h"

namespace ascsim::lower {

using device::Field;

class Emitter;

/// A scalar of the device program: a number or a register. Arithmetic on it emits what cannot be folded, in int64
/// unless both operands have a narrower dtype.
class Expr {
 public:
  Expr(int64_t number = 0) : field_(number) {}
  Expr(Emitter* emitter, Field field, Dtype dtype) : emitter_(emitter), field_(field), dtype_(dtype) {}

  Field field() const { return field_; }
  Dtype dtype() const { return dtype_; }
  bool is_known() const { return !device::is_register(field_); }
  bool is(int64_t number) const { return field_ == number; }

  friend Expr operator+(Expr a, Expr b) { return apply(ir::ScalarOp::Add, a, b); }
  friend Expr operator-(Expr a, Expr b) { return apply(ir::ScalarOp::Sub, a, b); }
  friend Expr operator*(Expr a, Expr b) { return apply(ir::ScalarOp::Mul, a, b); }
  friend Expr operator/(Expr a, Expr b) { return apply(ir::ScalarOp::Div, a, b); }
  friend Expr operator%(Expr a, Expr b) { return apply(ir::ScalarOp::Rem, a, b); }
  friend Expr operator&(Expr a, Expr b) { return apply(ir::ScalarOp::And, a, b); }
  friend Expr operator|(Expr a, Expr b) { return apply(ir::ScalarOp::Or, a, b); }
  friend Expr operator<(Expr a, Expr b) { return apply(ir::ScalarOp::Less, a, b); }
  friend Expr operator<=(Expr a, Expr b) { return apply(ir::ScalarOp::LessEqual, a, b); }
  friend Expr equal(Expr a, Expr b) { return apply(ir::ScalarOp::Equal, a, b); }
  friend Expr min(Expr a, Expr b) { return apply(ir::ScalarOp::Min, a, b); }
  friend Expr max(Expr a, Expr b) { return apply(ir::ScalarOp::Max, a, b); }

 private:
  static Expr apply(ir::ScalarOp op, Expr a, Expr b);

  Emitter* emitter_ = nullptr;
  Field field_;
  Dtype dtype_ = Dtype::I64;
};

/// Appends statements to a device program, folding constants and reusing what it has already computed.
class Emitter {
 public:
  using Body = FunctionRef<void()>;

  explicit Emitter(device::Program& program) : program_(program), scopes_(1) {}
  void finish() { program_.body = std::move(scopes_.front().block); }

  SourceLocation where() const { return where_; }
  void move_to(SourceLocation where) { where_ = where; }
  /// Sets `Require::core` from here on.
  void check_on(isa::CoreKind core) { checked_core_ = core; }
  /// Sets `Statement::tile_names` for what follows.
  void use_tile_names(int position) { tile_names_ = position; }

  Expr constant(Bits bits, Dtype dtype);
  Expr add_register(device::Register added);
  /// `dtype` is that of the operands, or for `Convert` and `Bitcast` of the result.
  Expr compute(ir::ScalarOp op, Dtype dtype, Expr a, Expr b = 0);
  /// A register that `assign` may change. Results computed from it must not outlive a change.
  Expr variable(Expr initial, std::string name = {});
  void assign(Expr variable, Expr value);
  void name(Expr value, const std::string& name);
  /// Returns `value`, with a `Register::role`.
  Expr describe(Expr value, const std::string& role);
  /// The index of a loop.
  Expr loop_index(Dtype dtype, Expr start, Expr step);
  bool is_multiple(Expr value, int64_t power_of_two) const;

  template <class Action>
  void append(Action action) {
    if constexpr (std::is_same_v<Action, device::Require>) action.core = checked_core_;
    scopes_.back().block.statements.push_back({std::move(action), where_, tile_names_});
  }
  void cube(const isa::Instruction& instruction) {
    append(device::Issue{isa::CoreKind::Cube, instruction, {}, tile_load_});
  }
  void vector(const isa::Instruction& instruction) {
    append(device::Issue{isa::CoreKind::Vector, instruction, {}, tile_load_});
  }
  /// Gives the instructions in `body` that `Issue::tile_load`.
  void as_tile_load(int number, Body body) {
    tile_load_ = number;
    body();
    tile_load_ = 0;
  }
  /// Refuses the kernel at once if the condition is known to fail wherever the kernel starts.
  void require(Expr condition, Code code, device::Text message, std::string hint);

  /// Adds a test that `check.value` is from 0 to below `check.bound`, unless that is known already.
  void require_in_range(device::Require check);

  /// The statements that `body` emits. `is_certain` says that they run at least once whenever this point is reached.
  device::Block block(bool is_certain, Body body);
  void branch(Expr condition, Body if_true, Body if_false);
  void when(Expr condition, Body body) {
    branch(condition, body, [] {});
  }
  /// A loop over 0, step, ... below `stop`, whose iterations write different bytes unless they `overlap`.
  void for_each(Expr stop, Expr step, FunctionRef<void(Expr)> body, bool overlap = false);

  /// Names the outermost block in which whatever is emitted now is certain to have run, from here on.
  int certain_scope() const;
  bool is_open(int scope) const;

 private:
  using Key = std::tuple<ir::ScalarOp, Dtype, Field, Field>;
  struct Scope {
    device::Block block;
    int id = 0;
    bool is_certain = false;
    std::vector<Key> computed;
  };

  std::optional<Expr> simplify(ir::ScalarOp op, Dtype dtype, Expr a, Expr b);
  int low_zero_bits(Expr value) const;

  device::Program& program_;
  SourceLocation where_;
  std::vector<Scope> scopes_;
  int last_scope_ = 0;
  int tile_load_ = 0;
  isa::CoreKind checked_core_ = isa::CoreKind::Vector;
  int tile_names_ = -1;
  std::map<Key, Expr> computed_;
  std::map<Field, int> low_zero_bits_;
};

}  // namespace ascsim::lower
