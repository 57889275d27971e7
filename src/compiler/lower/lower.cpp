#include "compiler/lower/lower.h"

#include <algorithm>

#include "base/integer.h"
#include "base/text.h"
#include "compiler/lower/lowering.h"

namespace ascsim::lower {

namespace {

using Source = device::Register::Source;

/// Cores that write to one line of L2 slow each other down.
constexpr int64_t kWorkspaceAlignment = 512;

/// The functions of scalars that only the vector unit has.
std::optional<VectorOp> lane_function(ir::ScalarOp op) {
  if (op == ir::ScalarOp::Exp) return VectorOp::Exp;
  return op == ir::ScalarOp::Erf ? std::optional(VectorOp::Erf) : std::nullopt;
}

}  // namespace

ir::Shape strides_of(const ir::Shape& shape) {
  ir::Shape strides(shape.size(), 1);
  for (auto axis = std::ssize(shape) - 1; axis > 0; --axis) strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}

int64_t padded_rows(Dtype dtype, const ir::Shape& shape) {
  return shape.size() == 1 ? 1 : round_up(shape[0], std::max(isa::kFractalRows, isa::block_elements(dtype)));
}

int64_t bytes_of(const ir::Type& tile) {
  const Memory memory = tile.memory();
  const int64_t width = byte_width(tile.dtype), columns = tile.shape.back();
  if (memory == Memory::UB) return round_up(ceil_div(tile.size() * bit_width(tile.dtype), 8), isa::kBlockBytes);
  if (memory == Memory::GM)
    return round_up(tile.size() / columns * round_up(columns * width, isa::kBlockBytes), kWorkspaceAlignment);
  // A bias moves in units of 64 bytes, and widens to float32 on the way.
  if (tile.shape.size() == 1) return round_up(columns * width, 64) * (memory == Memory::BT ? 4 / width : 1);
  // One-byte elements are transposed in squares of 32.
  const int64_t group = memory == Memory::L1 || width == 1 ? isa::block_elements(tile.dtype) : isa::kFractalRows;
  return padded_rows(tile.dtype, tile.shape) * round_up(columns, group) * width;
}

Lowering::Lowering(const ir::Kernel& kernel)
    : kernel_(kernel),
      program_{kernel.name, kernel.where, kernel.chip, kernel.parameters, kernel.block_count, {1, kernel.vector_cores}},
      emit_(program_),
      scalars_(kernel.values.size()),
      traffic_(kernel.parameters.size()) {
  EnumSet<Memory> used;
  std::set<int> scalar_loaded;
  walk(kernel.body, [&](const Op& op) {
    if (const auto* load = op.as<ir::Load>()) traffic_[load->window.parameter].copied_in = true;
    if (const auto* gather = op.as<ir::Gather>()) traffic_[gather->window.parameter].copied_in = true;
    if (const auto* store = op.as<ir::Store>()) traffic_[store->window.parameter].copied_out = true;
    if (const auto* scatter = op.as<ir::Scatter>()) traffic_[scatter->window.parameter].copied_out = true;
    if (const auto* load = op.as<ir::LoadScalar>()) scalar_loaded.insert(load->window.parameter);
    program_.syncs_all |= op.is<ir::SyncAll>();
    program_.has_inline_calls |= op.is<ir::InlineVf>();
    if (op.is<ir::Arithmetic>() && lane_function(op.as<ir::Arithmetic>()->op)) used.insert(Memory::UB);
    for (const Value result : op.results) {
      const ir::ValueInfo& tile = kernel[result];
      if (!tile.type.is_tile()) continue;
      used.insert(tile.type.memory());
      if (tile.buffer >= std::ssize(program_.buffers)) program_.buffers.resize(tile.buffer + 1);
      device::Buffer& shared = program_.buffers[tile.buffer];
      if (shared.shape.empty()) shared = {"", tile.where, tile.type.memory(), tile.type.dtype, tile.type.shape};
      if (shared.name.empty()) shared.name = tile.name;
      reserve(tile.buffer, bytes_of(tile.type));
    }
  });
  if (!used.empty() && !used.contains(Memory::UB)) scalar_core_ = isa::CoreKind::Cube;
  uses_cube_ = !(used - EnumSet{Memory::UB}).empty();
  // Another block may read what the scalar unit stores, and so may the cube core, which repeats scalar loads.
  const bool is_mixed = uses_cube_ && scalar_core_ != isa::CoreKind::Cube;
  walk(kernel.body, [&](const Op& op) {
    const auto* store = op.as<ir::StoreScalar>();
    if (store != nullptr && (program_.syncs_all || (is_mixed && scalar_loaded.contains(store->window.parameter))))
      traffic_[store->window.parameter].copied_out = true;
  });
}

device::Program Lowering::run() {
  find_probed_tiles();
  find_tile_names();
  lower(kernel_.body);
  emit_.finish();
  program_.mentions = kernel_.mentions;
  return std::move(program_);
}

void Lowering::lower(const ir::Region& region) {
  for (const Op& op : region.ops) {
    // Padding waits for the last of a run of loads, so that one flag serves them all.
    if (!op.is<ir::Load>() && !op.is<ir::Constant>() && !op.is<ir::Arithmetic>()) finish_padding();
    region_ = &region;
    emit_.move_to(op.where);
    emit_.check_on(core_of(op));
    emit_.use_tile_names(name_tiles(op));
    op.action.visit([&](const auto& action) { on(action, op); });
    capture_results(op);
  }
  finish_padding();
}

/// The core that issues a copy. The vector core, if there is one, does the rest.
isa::CoreKind Lowering::core_of(const Op& op) const {
  if (!op.is<ir::Load>() && !op.is<ir::Store>() && !op.is<ir::Copy>()) return scalar_core_;
  Memory memory = type(op.is<ir::Load>() ? op.results[0] : op.operands[0]).memory();
  if (memory == Memory::GM) memory = type(op.results[0]).memory();
  return memory == Memory::UB ? isa::CoreKind::Vector : isa::CoreKind::Cube;
}

void Lowering::bind(Value value, Expr expr) {
  scalars_[value.id] = expr;
  emit_.name(expr, kernel_[value].name);
}

isa::Address Lowering::at(int buffer, Expr bytes) const {
  const Memory memory = program_.buffers[buffer].memory;
  return {.offset = bytes.field(),
          .memory = memory,
          .buffer = memory == Memory::GM ? device::kFirstWorkspaceBuffer + buffer : buffer};
}

int Lowering::add_buffer(std::string name, const ir::Type& tile) {
  program_.buffers.push_back({std::move(name), emit_.where(), tile.memory(), tile.dtype, tile.shape, bytes_of(tile)});
  return static_cast<int>(program_.buffers.size() - 1);
}

void Lowering::reserve(int buffer, int64_t bytes) {
  device::Buffer& grown = program_.buffers[buffer];
  grown.bytes = std::max(grown.bytes, round_up(bytes, info(grown.memory).alignment));
}

void Lowering::on(const ir::Constant& action, const Op& op) {
  bind(op.results[0], emit_.constant(action.bits, type(op.results[0]).dtype));
}

void Lowering::on(const ir::Argument& action, const Op& op) {
  const ir::Parameter& parameter = kernel_.parameters[action.parameter];
  bind(op.results[0], parameter.is_specialised
                          ? emit_.constant(parameter.value, parameter.dtype)
                          : emit_.add_register({parameter.dtype, Source::Parameter, action.parameter, parameter.name}));
}

void Lowering::on(const ir::BlockIndex& /*action*/, const Op& op) {
  bind(op.results[0], emit_.add_register({Dtype::I32, Source::BlockIndex, 0, "block_index"}));
}

void Lowering::on(const ir::BlockCount& /*action*/, const Op& op) {
  bind(op.results[0], kernel_.block_count.is_specialised
                          ? emit_.constant(kernel_.block_count.value, Dtype::I32)
                          : emit_.add_register({Dtype::I32, Source::BlockCount, 0, "block_count"}));
}

Expr Lowering::sub_block() {
  if (kernel_.vector_cores == 1) return 0;
  return emit_.add_register({Dtype::I32, Source::SubBlockIndex, 0, "sub_block_index"});
}

void Lowering::on(const ir::SubBlockIndex& /*action*/, const Op& op) { bind(op.results[0], sub_block()); }

void Lowering::on(const ir::SubBlockCount& /*action*/, const Op& op) {
  bind(op.results[0], emit_.add_register({Dtype::I32, Source::SubBlockCount, 0, "sub_block_count"}));
}

/// Only cores of one kind can meet across blocks. So the vector cores report to their cube core, and wait for its
/// answer.
void Lowering::on(const ir::SyncAll& /*action*/, const Op& /*op*/) {
  using enum isa::CoreKind;
  using enum isa::CrossCoreMode;
  const auto issue = [&](isa::CoreKind core, const isa::Instruction& instruction) {
    emit_.append(device::Issue{core, instruction});
  };
  const auto signal = [&](isa::CoreKind from, isa::CoreKind to) {
    const isa::CrossCoreMode mode = from == to ? AllOfKind : CubeAndVectors;
    const Field id = from == to ? device::kAllBlocksId : device::kRendezvousId;
    issue(from, isa::CrossCoreSet{mode, from == Cube ? isa::Pipe::Fix : isa::Pipe::Mte3, id});
    issue(to, isa::CrossCoreWait{mode, isa::Pipe::S, id});
  };
  issue(scalar_core_, isa::Barrier{});
  if (!uses_cube_ || scalar_core_ == Cube) return signal(scalar_core_, scalar_core_);
  issue(Cube, isa::Barrier{});
  signal(Vector, Cube);
  signal(Cube, Cube);
  signal(Cube, Vector);
}

void Lowering::require_exact(ir::ScalarOp how, const Op& op) {
  const Dtype from = type(op.operands[0]).dtype, to = type(op.results[0]).dtype;
  const device::Number a{scalar(op.operands[0]).field(), from}, b{scalar(op.operands.back()).field(), from};
  device::Require check{.value = a.value, .code = "lossy-conversion", .bound = b.value, .from = from, .to = to};
  if (how == ir::ScalarOp::Div) {
    check.test = device::Require::Test::IsMultiple;
    check.message = {a, " / ", b,
                     " leaves a remainder: Python would give a float, but the vendor's compiler divides in ", cat(to)};
    check.hint = "convert the scalar first, with .to(asc2.float32), or write `//` to drop the remainder";
  } else {
    check.test = device::Require::Test::KeepsValue;
    check.message = {cat("the ", from, " operand "), a,
                     cat(" does not fit in ", to, ", which the vendor's compiler computes this operation in")};
    check.hint = cat("convert the other operand to a wider dtype first, such as with .to(asc2.",
                     is_float(to) && !is_float(from) ? Dtype::F32 : from, ')');
  }
  emit_.append(std::move(check));
}

void Lowering::on(const ir::Arithmetic& action, const Op& op) {
  if (action.must_be_exact) require_exact(action.op, op);
  if (const std::optional<VectorOp> function = lane_function(action.op); function && !scalar(op.operands[0]).is_known())
    return bind(op.results[0], in_one_lane(*function, scalar(op.operands[0])));
  const bool converts = action.op == ir::ScalarOp::Convert || action.op == ir::ScalarOp::Bitcast;
  const Dtype dtype = type(converts ? op.results[0] : op.operands[0]).dtype;
  bind(op.results[0],
       emit_.compute(action.op, dtype, scalar(op.operands[0]), op.operands.size() > 1 ? scalar(op.operands[1]) : 0));
}

/// Assigns them all at once: a value that is itself one of the variables is saved first.
void Lowering::assign_all(const ir::Values& variables, const ir::Values& values) {
  std::vector<std::pair<Expr, Expr>> moves;
  for (size_t i = 0; i < variables.size(); ++i) {
    if (type(variables[i]).is_tile()) continue;
    const Expr value = scalar(values[i]);
    const bool is_overwritten =
        std::ranges::any_of(moves, [&](const auto& move) { return move.first.is(value.field()); });
    moves.emplace_back(scalar(variables[i]), is_overwritten ? emit_.variable(value) : value);
  }
  for (const auto& [variable, value] : moves) emit_.assign(variable, value);
}

void Lowering::on(const ir::Loop& action, const Op& op) {
  const ir::Region& body = op.regions[0];
  for (size_t i = 0; i < op.results.size(); ++i) {
    if (type(op.results[i]).is_tile()) continue;
    bind(op.results[i], emit_.variable(scalar(op.operands[i])));
    bind(body.arguments[i], scalar(op.results[i]));
  }
  device::Loop loop{.unroll_factor = action.unroll_factor, .gm_barrier = action.gm_barrier};
  bool is_certain = false;
  if (action.range) {
    const Expr start = scalar(action.range->start), stop = scalar(action.range->stop),
               step = scalar(action.range->step);
    emit_.require(0 < step, "loop-step",
                  {"a range's step must be positive, not ", device::Number{step.field(), Dtype::I32}},
                  "count upwards, and work the index out from the count");
    bind(action.range->index, emit_.loop_index(Dtype::I32, start, step));
    loop.index = scalar(action.range->index).field();
    loop.start = start.field();
    loop.stop = stop.field();
    loop.step = step.field();
    is_certain = (start < stop).is(1);
  } else {
    loop.stop = scalar(op.results[0]).field();
  }
  loop.body = emit_.block(is_certain, [&] {
    lower(body);
    assign_all(op.results, body.yields);
  });
  emit_.append(std::move(loop));
}

void Lowering::on(const ir::If& action, const Op& op) {
  const Expr condition = scalar(action.condition);
  for (const Value result : op.results) {
    if (!type(result).is_tile() && !condition.is_known()) bind(result, emit_.add_register({type(result).dtype}));
  }
  const auto arm = [&](const ir::Region& region) {
    lower(region);
    if (!condition.is_known()) return assign_all(op.results, region.yields);
    for (size_t i = 0; i < op.results.size(); ++i) bind(op.results[i], scalar(region.yields[i]));
  };
  emit_.branch(condition, [&] { arm(op.regions[0]); }, [&] { arm(op.regions[1]); });
}

void Lowering::on(const ir::Copy& action, const Op& op) {
  const ir::Type &source = type(op.operands[0]), &target = type(op.results[0]);
  if (buffer(op.operands[0]) == buffer(op.results[0])) return;
  if (source.location == Memory::GM) return copy_from_workspace(action, op);
  std::vector<Expr> offsets(source.shape.size() - action.offsets.size(), 0);
  for (const Value offset : action.offsets) offsets.push_back(scalar(offset));

  ir::Shape window = action.transpose ? ir::permuted(target.shape, {1, 0}) : target.shape;
  if (const std::optional<int> axis = action.distribution.axis)
    window[*axis] = source.location == Memory::UB ? window[*axis] / 2 : window[*axis] * 2;
  for (size_t axis = 0; axis < offsets.size(); ++axis) {
    emit_.require(
        (0 <= offsets[axis]) & (offsets[axis] <= source.shape[axis] - window[axis]), "buffer-overrun",
        {cat("a window of ", window[axis], " elements at offset "), device::Number{offsets[axis].field(), Dtype::I32},
         cat(" leaves dimension ", axis, " of the ", source.memory(), " tile ", ir::to_string(source.shape))},
        "a window is not clipped: make the source tile a whole number of windows");
  }
  const int64_t group = source.location == Memory::L0C ? isa::kFractalRows : isa::block_elements(source.dtype);
  emit_.require(equal(offsets.back() % group, 0), "misaligned-local",
                {cat("a window of a tile in ", source.memory(), " must start on a multiple of ",
                     group * byte_width(source.dtype), " bytes, but its column offset is "),
                 device::Number{offsets.back().field(), Dtype::I32}, cat(" elements of ", source.dtype)},
                cat("use a multiple of ", group, ", or load that window from GM, where any offset works"));
  if (source.location == Memory::UB && target.location == Memory::UB) return copy_window(op, offsets);
  const Expr row = offsets.size() == 2 ? offsets[0] : 0, column = offsets.back();
  if (source.location == Memory::L0C) return copy_from_l0c(action, op, row, column);
  if (source.location == Memory::UB) return copy_from_ub(action, op, row, column);
  copy_from_l1(action, op, row, column);
}

device::Program lower(const ir::Kernel& kernel) { return Lowering(kernel).run(); }

}  // namespace ascsim::lower
