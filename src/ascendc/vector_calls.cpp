#include "ascendc/vector_calls.h"

#include "ascendc/buffers.h"
#include "ascendc/kernel_state.h"
#include "ascendc/routine.h"
#include "base/text.h"

namespace ascsim::ascendc::vector {
namespace {

using Kind = Operand::Kind;

/// Two operands of which one may stand for a scalar, with the tensor first.
struct Sources {
  Sources(const Operand& a, const Operand& b, int8_t scalar_index, Here here)
      : side(a.kind == Kind::Scalar || (scalar_index == 0 && b.kind == Kind::Tensor) ? ScalarSide::Left
             : b.kind == Kind::Scalar || scalar_index >= 0                           ? ScalarSide::Right
                                                                                     : ScalarSide::None),
        tensor(side == ScalarSide::Left ? b : a),
        other(side == ScalarSide::Left ? a : b) {
    if (tensor.kind != Kind::Tensor) fail(here, "unsupported", "both operands are scalars", "use Duplicate");
  }

  bool scalar_is_in_ub() const { return side != ScalarSide::None && other.kind == Kind::Tensor; }

  ScalarSide side;
  const Operand &tensor, &other;
};

Operand whole_tensor(Dtype dtype, const isa::Address& address) { return {Kind::Tensor, dtype, address}; }
constexpr Extent first_elements(int64_t count) { return {false, true, count, {}}; }

bool is_bitwise_on_halves(VectorOp op, Dtype dtype) {
  return (op == VectorOp::And || op == VectorOp::Or) && (dtype == Dtype::I32 || dtype == Dtype::U32) &&
         has(identity().arch, cap::kBitwiseCountsHalves);
}

void check_algorithm(const Options& options, Dtype dtype, Here here) {
  require(cap::kAlgorithmChoice, here);
  if (options.needs_float32 && dtype == Dtype::F16) {
    fail(here, "unsupported", "the algorithm in this call's config does not take half", "use the default config");
  }
}

bool overwrites_source(const isa::Elementwise& i, const Options& options) {
  return options.reuses_source && i.dtype == Dtype::F32 && has(identity().arch, cap::kStepsInUb);
}

/// The pages forbid most routines to work in place. That is an error only where the result is known to be wrong.
void remark_if_in_place(const isa::Elementwise& i, const Options& options, Here here) {
  const VectorOpInfo& row = info(i.op);
  const int64_t start = i.dst.address.offset;
  const bool is_in_place = start == i.src0.address.offset || (has_two_tensors(i) && start == i.src1.address.offset);
  if (!is_in_place || row.has(VectorTrait::AllowedInPlace) || is_empty(i) || identity().is_cube) return;
  const bool breaks =
      row.has(VectorTrait::WrongInPlace) || (row.has(VectorTrait::WrongInPlaceInFloat32) && i.dtype == Dtype::F32);
  const bool is_wrong = overwrites_source(i, options) || (breaks && has(identity().arch, cap::kStepsInUb));
  const std::string message =
      std::string(names(i).call) + " has its destination and a source at byte {} of UB, " +
      (is_wrong ? "and on the chip it overwrites that source while it still needs it" : "which its page forbids");
  remark(here, is_wrong, "operand-overlap", message.c_str(), "give the result a tensor of its own", start);
}

/// In float16 the chip's error is close to that of rounding. A library routine states its own accuracy.
void remark_if_coarse(const isa::Elementwise& i, Here here) {
  const KernelState& state = kernel_state();
  if (i.dtype != Dtype::F32 || is_empty(i) || !has(state.identity.arch, cap::kCoarseReciprocals)) return;
  if (state.identity.is_cube || !state.core.is_observed() || state.core.call_scope() != nullptr) return;
  remark(here, false, "suspect-call",
         cat(names(i).call, " is exact here, but on the chip it has only about 3 correct digits").c_str(),
         i.op == VectorOp::Rsqrt ? "if you need more, use Sqrt and then Div" : "if you need more, use Div");
}

void issue_routine(const isa::Elementwise& i, const Options& options, Here here) {
  remark_if_in_place(i, options, here);
  if (!overwrites_source(i, options)) return issue(i, here);
  const LibraryCall call(names(i).call.data(), here);  // NOLINT(bugprone-suspicious-stringview-data-usage): a literal.
  issue(i, here);
  issue(isa::Clobber{{i.src0.address, isa::bytes_of(i.lanes.count, i.dtype)}}, here);
}

void check_rounding_mode(Dtype to, Dtype from, bool is_none, Here here) {
  const Arch arch = identity().arch;
  const auto exists = [&](Rounding mode) { return isa::Cast::exists(arch, to, from, mode); };
  // The instruction refuses a conversion that the chip does not have.
  if (!exists(Rounding::NearestEven) && !exists(Rounding::Trunc) && !exists(Rounding::NearestAway)) return;
  if (is_none && !isa::Cast::takes_no_rounding(to, from)) {
    fail(here, "unsupported", "Cast: this conversion does not take CAST_NONE",
         to == Dtype::HiF8   ? "use CAST_ROUND or CAST_HYBRID"
         : kFp8.contains(to) ? "use CAST_RINT"
                             : "name a rounding mode, such as CAST_RINT or CAST_TRUNC");
  }
  if (!is_none && !isa::Cast::takes_rounding(arch, to, from)) {
    fail(here, "unsupported", "Cast: this conversion takes no rounding mode, and the chip writes nothing if given one",
         "use CAST_NONE");
  }
}

constexpr CompareOp mirrored(CompareOp op) {
  using enum CompareOp;
  return op == Less           ? Greater
         : op == Greater      ? Less
         : op == LessEqual    ? GreaterEqual
         : op == GreaterEqual ? LessEqual
                              : op;
}

/// A chip that compares only whole repeats ignores a mask, and rounds a count down.
isa::Lanes whole_repeats_of(const isa::Lanes& lanes, Dtype dtype, Here here) {
  if (lanes.form == isa::Lanes::Form::Mask) return {0, isa::Lanes::Form::Mask, lanes.repeats, -1, -1};
  const int64_t rest = lanes.count % isa::repeat_elements(dtype);
  if (rest > 0 && !identity().is_cube) {
    remark(here, true, "copy-truncated",
           "Compare works on whole 256-byte repeats, so of {} elements the last {} are left out", "round the count up",
           lanes.count, rest);
  }
  return {rest > 0 ? lanes.count - rest : lanes.count};
}

Bits in_compare_register(Dtype dtype) {
  Bits bits = 0;
  std::memcpy(&bits, kernel_state().core.compare_register(), byte_width(dtype));
  return wrap(dtype, bits);
}

/// Kernels keep only the low 32 bits of what `GetPhyAddr` gives, as they can on the chip.
isa::Address address_in_compare_register() {
  const auto given = static_cast<uint32_t>(in_compare_register(Dtype::U32));
  const uint32_t offset = given - static_cast<uint32_t>(host_address({.memory = Memory::UB}));
  return {offset <= capacity(Memory::UB) ? offset : given, Memory::UB};
}

/// The work space of `ReduceSum`, `ReduceMax` and `ReduceMin`, where the chip uses any. Each round leaves one result
/// for each of its repeats: a sum, or a value and an index. Only a call that wants the index keeps every round.
int64_t work_bytes(ReduceOp op, Dtype dtype, int64_t repeats, bool with_index) {
  int64_t bytes = 0;
  do {
    const int64_t results = repeats * (op == ReduceOp::Sum ? 1 : 2);
    bytes += round_up(isa::bytes_of(results, dtype), isa::kBlockBytes);
    repeats = repeats > 1 ? isa::repeats_of(results, dtype) : 0;
  } while (with_index && repeats > 0);
  return bytes;
}

Bits first_element(const isa::Address& address, Dtype dtype) {
  Bits bits = 0;
  if (const std::byte* bytes = peek(address, byte_width(dtype))) std::memcpy(&bits, bytes, byte_width(dtype));
  return bits;
}

}  // namespace

void elementwise(VectorOp op, const Operand& dst, const Operand& a, const Operand& b, const Extent& extent,
                 const Options& options, Here here) {
  const Sources sources(a, b, options.scalar_index, here);
  const bool counts_halves =
      !extent.is_by_mask && sources.side == ScalarSide::None && is_bitwise_on_halves(op, dst.dtype);
  const Dtype dtype = counts_halves ? Dtype::U16 : dst.dtype;
  if (options.chooses_algorithm) check_algorithm(options, dtype, here);
  const ActiveLanes active(extent, dtype, here);
  const isa::Elementwise instruction{
      .op = op,
      .dtype = dtype,
      .dst = active.destination(dst),
      .src0 = active.source(sources.tensor),
      .src1 =
          sources.side == ScalarSide::None ? active.source(sources.other) : isa::VectorOperand{sources.other.address},
      .lanes = active.lanes(),
      .scalar_side = sources.side,
      .scalar = sources.side == ScalarSide::None ? options.parameter : sources.other.value,
      .scratch = options.scratch,
      .widens_sources = sources.tensor.dtype != dst.dtype,
      .rounds_shift = options.rounds_shift,
      .saturates_integers = modes().integers_saturate,
      .keeps_subnormals = options.keeps_subnormals_of.contains(dtype),
      .scalar_is_in_ub = sources.scalar_is_in_ub()};
  if (op == VectorOp::Rsqrt || op == VectorOp::Reciprocal) remark_if_coarse(instruction, here);
  info(op).is_library ? issue_routine(instruction, options, here) : issue(instruction, here);
}

void combine_tensors(VectorOp op, Dtype dtype, const isa::Address& dst, const isa::Address& a, const isa::Address& b,
                     int64_t count, Here here) {
  elementwise(op, whole_tensor(dtype, dst), whole_tensor(dtype, a), whole_tensor(dtype, b),
              first_elements(is_bitwise_on_halves(op, dtype) ? 2 * count : count), {}, here);
}

void duplicate(const Operand& dst, const Operand& value, const Extent& extent, Here here) {
  const ActiveLanes active(extent, dst.dtype, here);
  issue(isa::Duplicate{.dtype = dst.dtype,
                       .dst = active.destination(dst),
                       .lanes = active.lanes(),
                       .value = value.value,
                       .value_is_in_ub = value.kind == Kind::Tensor,
                       .source = value.address},
        here);
}

void cast(const Operand& dst, const Operand& src, int mode, const Extent& extent, Here here) {
  const VectorState& state = modes();
  const ActiveLanes active(extent, dst.dtype == Dtype::F64 ? dst.dtype : isa::wider(src.dtype, dst.dtype), here,
                           isa::kMaskableWithLongs);
  isa::Cast instruction{.to = dst.dtype,
                        .from = src.dtype,
                        .dst = active.destination(dst),
                        .src = active.source(src),
                        .lanes = active.lanes(),
                        .scale = state.dequantise_scale,
                        .wraps = state.casts_wrap,
                        .keeps_nan = modes().keeps_fp8_nan()};
  if (!is_scaled(instruction)) {
    check_rounding_mode(dst.dtype, src.dtype, mode == 0, here);
    if (mode != 0) instruction.rounding = static_cast<Rounding>(mode - 1);
  } else if (!state.has_dequantise_scale && !identity().is_cube) {
    remark(here, false, "suspect-call",
           "Cast from int32_t to half multiplies by a scale that this kernel has not set; here it is 1",
           "call SetDeqScale(half(1)) first");
  }
  issue(instruction, here);
}

void compare(CompareOp op, const isa::Address* bits, const Operand& a, const Operand& b, const Extent& extent,
             int8_t scalar_index, Here here) {
  const Sources sources(a, b, scalar_index, here);
  if (sources.side == ScalarSide::Left) require(cap::kScalarOnTheLeft, here);
  const Dtype dtype = sources.tensor.dtype;
  const ActiveLanes active(extent, dtype, here);
  const bool is_exact = bits == nullptr || has(identity().arch, cap::kPartialCompare);
  issue(isa::Compare{.op = sources.side == ScalarSide::Left ? mirrored(op) : op,
                     .dtype = dtype,
                     .bits = bits != nullptr ? *bits : isa::Address{},
                     .src0 = active.source(sources.tensor),
                     .src1 = active.source(sources.other),
                     .lanes = is_exact ? active.lanes() : whole_repeats_of(active.lanes(), dtype, here),
                     .src1_is_scalar = sources.side != ScalarSide::None,
                     .scalar = sources.other.value,
                     .bits_in_register = bits == nullptr,
                     .scalar_is_in_ub = sources.scalar_is_in_ub()},
        here);
}

void compare_tensors(CompareOp op, Dtype dtype, const isa::Address& bits, const isa::Address& a, const isa::Address& b,
                     int64_t count, Here here) {
  compare(op, &bits, whole_tensor(dtype, a), whole_tensor(dtype, b), first_elements(count), -1, here);
}

void select(SelectMode mode, const Operand& dst, const isa::Address* bits, const Operand& a, const Operand& b,
            const Extent& extent, int8_t scalar_index, Here here) {
  require_range("the mode", static_cast<int64_t>(mode), 0, static_cast<int64_t>(SelectMode::Tensors), here);
  const bool has_scalar = mode == SelectMode::Scalar;
  if (!has_scalar && (a.kind == Kind::Scalar || b.kind == Kind::Scalar)) {
    fail(here, "unsupported", "Select: this mode takes two tensors", "use VSEL_TENSOR_SCALAR_MODE");
  }
  const Sources sources(a, b, has_scalar ? scalar_index : int8_t{-1}, here);
  const ActiveLanes active(extent, dst.dtype, here);
  const bool bits_are_in_register = bits == nullptr && mode == SelectMode::RepeatedBits;
  issue(isa::Select{.dtype = dst.dtype,
                    .dst = active.destination(dst),
                    .bits = bits != nullptr        ? *bits
                            : bits_are_in_register ? isa::Address{}
                                                   : address_in_compare_register(),
                    .src0 = active.source(sources.tensor),
                    .src1 = active.source(sources.other),
                    .lanes = active.lanes(),
                    .src1_is_scalar = has_scalar,
                    .scalar = b.kind == Kind::Absent ? in_compare_register(dst.dtype) : sources.other.value,
                    .bits_repeat = mode == SelectMode::RepeatedBits && !bits_are_in_register,
                    .bits_in_register = bits_are_in_register,
                    .scalar_is_in_ub = sources.scalar_is_in_ub(),
                    .is_inverted = sources.side == ScalarSide::Left},
        here);
}

void reduce_lanes(ReduceOp op, isa::ReduceLanes::Group group, isa::ReduceLanes::Result result, const Operand& dst,
                  const Operand& src, const Extent& extent, Here here) {
  VectorState& state = modes();
  const ActiveLanes active(extent, src.dtype, here);
  const isa::ReduceLanes instruction{.op = op,
                                     .group = group,
                                     .dtype = src.dtype,
                                     .dst = dst.address,
                                     .dst_repeat_stride = dst.repeat_stride,
                                     .src = active.source(src),
                                     .lanes = active.lanes(),
                                     .result = op == ReduceOp::Sum ? isa::ReduceLanes::Result::Value : result,
                                     .widens = dst.dtype != src.dtype,
                                     .saturates = state.saturates};
  if (dst.dtype != result_dtype(instruction)) {
    fail(here, "unsupported", "no reduction gives this dtype of dst from this dtype of src", "give them one dtype");
  }
  const Bits extreme = issue(instruction, here);
  if (op != ReduceOp::Sum && group == isa::ReduceLanes::Group::Repeat) state.last_extreme = extreme;
}

void reduce_all(ReduceOp op, const isa::Address& dst, const Operand& src, const isa::Address& work,
                const Extent& extent, bool with_index, Here here) {
  const isa::Lanes lanes = ActiveLanes(extent, src.dtype, here).lanes();
  const bool is_sum_by_count = op == ReduceOp::Sum && !extent.is_by_mask;
  const bool has_steps = has(identity().arch, cap::kStepsInUb);
  isa::ReduceAll instruction{.op = op,
                             .dtype = src.dtype,
                             .dst = dst,
                             .src = src.address,
                             .count = lanes.count,
                             .with_index = with_index,
                             .repeats = lanes.repeats,
                             .mask_low = lanes.mask_low,
                             .mask_high = lanes.mask_high,
                             .src_repeat_stride = extent.is_by_mask ? src.repeat_stride : 8};
  // The instruction refuses a larger number before it looks at the work space.
  const int64_t repeats = isa::LaneGrid({std::clamp<int64_t>(lanes.count, 0, isa::kMax31), lanes.form,
                                         std::clamp<int64_t>(lanes.repeats, 0, isa::kMax16)},
                                        src.dtype)
                              .repeats();
  if (has_steps && !is_sum_by_count) instruction.scratch = {work, work_bytes(op, src.dtype, repeats, with_index)};
  issue(instruction, here);
  if (is_empty(instruction) || identity().is_cube) return;
  if (is_sum_by_count) modes().last_sum = first_element(dst, src.dtype);
  if (op != ReduceOp::Sum) modes().last_extreme = first_element(dst, src.dtype) & isa::kMax32;
  // These end on the scalar unit. With automatic synchronisation, no kernel depends on that.
  const bool ends_in_scalar_code = has_steps && (is_sum_by_count || with_index);
  if (ends_in_scalar_code && !kernel_state().core.launch().properties.auto_sync) wait_for_vector_pipe(here);
}

void accumulate(const Operand& src, const Extent& extent, Here here) {
  if (src.block_stride != 1) {
    fail(here, "unsupported", "vcadd: ascsim accumulates only with a block stride of 1, not {}",
         "sum each repeat into a tensor", src.block_stride);
  }
  const isa::Lanes lanes = ActiveLanes(extent, src.dtype, here).lanes();
  const RoutineCall call{.name = "vcadd",
                         .dtypes = isa::kFloats,
                         .in_place = isa::InPlace::Allowed,
                         .problem = {src.dtype, 1, 1},
                         .here = here};
  VectorState after = modes();  // A routine resets the mask, and one instruction does not.
  run_routine(call, [&](Routine& routine) {
    routine.skip_last_barrier();
    const isa::ReduceAll sum{.op = ReduceOp::Sum,
                             .dtype = src.dtype,
                             .dst = routine.allocate(isa::kBlockBytes),
                             .src = src.address,
                             .count = lanes.count,
                             .repeats = lanes.repeats,
                             .mask_low = lanes.mask_low,
                             .mask_high = lanes.mask_high,
                             .src_repeat_stride = src.repeat_stride};
    issue(sum, here);
    if (is_empty(sum)) return;
    after.last_sum = 0;
    std::memcpy(&after.last_sum, kernel_state().core.peek(sum.dst, isa::kBlockBytes), byte_width(src.dtype));
  });
  static_cast<VectorState&>(modes()) = after;
}

void wait_for_vector_pipe(Here here) { order_pipes(isa::Pipe::V, isa::Pipe::S, here); }

}  // namespace ascsim::ascendc::vector
