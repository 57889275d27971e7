#include "check/definedness.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::check {
namespace {

/// For an integer division, visits the bytes of each result whose divisor is zero. The chip gives no defined value.
void for_each_quotient_of_zero(const CoreState& state, FunctionRef<void(ByteRange)> visit) {
  const auto* division = state.as<isa::Elementwise>();
  if (division == nullptr || division->op != VectorOp::Div || is_float(division->dtype)) return;
  const bool divides_by_scalar = division->scalar_side == ScalarSide::Right;
  if (divides_by_scalar && wrap(division->dtype, division->scalar) != 0) return;
  // The flow of a call with one source pairs each result with the element of that source.
  isa::Elementwise of_divisor = *division;
  if (division->scalar_side == ScalarSide::None) of_divisor.src0 = division->src1;
  of_divisor.scalar_side = ScalarSide::Right;
  const int64_t width = byte_width(division->dtype);
  isa::for_each_flow(of_divisor, state.core.arch(), state.contents(), [&](const isa::Flow& flow) {
    const auto [inner, middle, outer] = flow.counts;
    for (int64_t index = 0; index < inner * middle * outer; ++index) {
      const auto offset_in = [&](const isa::StridedView& view) {
        return view.bit / 8 + width * (index % flow.counts[0] * view.strides[0] +
                                       index / flow.counts[0] % flow.counts[1] * view.strides[1] +
                                       index / flow.counts[0] / flow.counts[1] * view.strides[2]);
      };
      if (divides_by_scalar || state.bits_at({offset_in(flow.from), Memory::UB}, division->dtype) == 0)
        visit({offset_in(flow.to), offset_in(flow.to) + width});
    }
  });
}

/// Kernels clear integers with x - x or x ^ x. For floats that would keep a NaN.
bool gives_zeros(const CoreState& state) {
  const auto* i = state.as<isa::Elementwise>();
  return i != nullptr && (i->op == VectorOp::Sub || i->op == VectorOp::Xor) && !is_float(i->dtype) &&
         i->scalar_side == ScalarSide::None && i->src0.address.offset == i->src1.address.offset &&
         i->src0.block_stride == i->src1.block_stride && i->src0.repeat_stride == i->src1.repeat_stride;
}

}  // namespace

void Definedness::before() {
  Taint operand = std::exchange(operand_, 0);
  if (const auto* store = state_.as<isa::ScalarStore>();
      store != nullptr && escaped_ && escaped_->value == wrap(store->dtype, store->value)) {
    operand = escaped_->taint;
    escaped_.reset();
  }
  if (escaped_ && !state_.operands.empty()) report_escaped_scalar();

  Taint taint = 0;
  const OperandAccess* source = nullptr;
  for (const OperandAccess& operand : state_.operands) {
    const Taint own = operand.reads() && !operand.is_global() ? taint_of(operand) : 0;
    if (own > taint) std::tie(taint, source) = std::pair(own, &operand);
  }
  result_ = taint;

  if (state_.store_to_gm() != nullptr) return store_to_gm(source, operand);
  if (const auto* load = state_.as<isa::ScalarLoad>()) {
    if (state_.global != nullptr) result_ = taint = taint_of_gm_word();
    if (taint != 0 && !state_.context.kernel().reports_scalars)
      escaped_ = {taint, state_.where, state_.bits_at(load->src, load->dtype), state_.call};
    return;
  }
  if (taint == 0 || operand != 0 || gives_zeros(state_)) {
    shadows_.fill_results(state_, passed_on(operand));
  } else if (shadows_.propagate(state_, passed_on(taint))) {
    report_tainted_use(taint, cat("where ", state_.call, " puts or finds an element"), state_.where);
  }
  mark_fillers();
  if (state_.global != nullptr) mark_loaded();
  for_each_quotient_of_zero(state_, [&](ByteRange quotient) {
    Shadow& shadow = shadows_.shadow(block_memory(state_.core, {.memory = Memory::UB}), Memory::UB);
    // If the divisor is undefined, that is the cause.
    if (shadow.worst(ByteSet::of(quotient)) != Shadow::kClean) return;
    shadow.fill(ByteSet::of(quotient), shadows_.add_origin("division-by-zero", state_.where, [&] {
      return cat(state_.call, " divides an integer by zero");
    }));
  });
}

Taint Definedness::taint_of(const OperandAccess& read) {
  const Taint worst = shadows_.shadow(read).worst(read.footprint);
  return worst == Shadow::kClean || worst >= Shadow::kFirstOrigin ? worst : taint_of_unwritten(read);
}

Taint Definedness::passed_on(Taint taint) {
  if (taint == 0 || shadows_.origin(taint).kind != Undefined::Copied) return taint;
  if (!isa::arithmetic_of(*state_.instruction) && state_.as<isa::Compare>() == nullptr) return taint;
  const ShadowMemory::Origin& origin = shadows_.origin(taint);
  return shadows_.add_origin(origin.code, origin.where, [&] { return origin.description; }, Undefined::Computed);
}

Taint Definedness::taint_of_unwritten(const OperandAccess& read) {
  Shadow& shadow = shadows_.shadow(read);
  const bool is_tail = !shadow.is_all_unwritten(read.footprint) && state_.store_to_gm() == nullptr;
  return shadows_.add_origin(is_tail ? Code("tail-garbage") : Code("uninit-read"), state_.where, [&] {
    return cat(state_.call, read.writes() ? " adds to " : " reads ",
               state_.name(read, shadow.first_marked(read.footprint)),
               is_tail ? ", which lie outside the data that were put there" : ", which nothing has written");
  });
}

void Definedness::mark_fillers() {
  for (const OperandAccess& operand : state_.operands) {
    if (!operand.is_filler) continue;
    Shadow& shadow = shadows_.shadow(operand);
    if (state_.pipe != isa::Pipe::V || state_.as<isa::Duplicate>() != nullptr) {
      shadow.fill(operand.footprint, shadows_.add_origin("tail-garbage", state_.where, [] {
        return std::string("this leaves the elements past the end of its data undefined");
      }));
    } else if (std::ranges::none_of(state_.operands, [&](const OperandAccess& other) {
                 return other.writes() && !other.is_filler && other.footprint.hull.overlaps(operand.footprint.hull);
               })) {
      shadow.fill(operand.footprint, Shadow::kUnwritten);  // Scratch.
    }
  }
}

void Definedness::report_tainted_use(Taint taint, std::string_view what, const SourceLocation& where) {
  report(taint, where, [&] { return cat("an undefined value decides ", what); });
}

void Definedness::mark_outside(const isa::Address& start, int64_t bytes) {
  const Taint taint = shadows_.add_origin("tail-garbage", state_.where, [&] {
    const GlobalBuffer& buffer = state_.context.launch().buffers[state_.global->start.buffer];
    return cat(state_.call, " reads outside the ", buffer.bytes, " bytes of `", buffer.name,
               "`, where the values are undefined");
  });
  shadows_.shadow(block_memory(state_.core, start), start.memory)
      .fill(ByteSet::of({start.offset, start.offset + bytes}), taint);
}

void Definedness::mark_unwritten(const isa::Address& tensor) {
  const ByteSet footprint = ByteSet::of({tensor.tensor_start, tensor.tensor_start + tensor.tensor_bytes});
  shadows_.shadow(block_memory(state_.core, tensor), tensor.memory).fill(footprint, Shadow::kUnwritten);
}

void Definedness::mark_overwritten(ByteRange bytes, Code code, std::string_view call, const SourceLocation& where) {
  const Taint taint = shadows_.add_origin(code, where, [&] {
    return cat("on the chip, ", call, " overwrites ", state_.context.name(Memory::UB, -1, bytes));
  });
  shadows_.shadow(block_memory(state_.core, {.memory = Memory::UB}), Memory::UB).fill(ByteSet::of(bytes), taint);
}

void Definedness::region_loads(const isa::Address& start, int64_t bytes, const RegionSite& site,
                               FunctionRef<void(int64_t, int64_t, Taint)> visit) {
  const ByteRange range{start.offset, start.offset + bytes};
  if (start.memory == Memory::GM) {
    state_.begin(RegionAccess{site, isa::Role::Read, start, bytes});
    const GmShadows::View gm = gm_view();
    return for_each_undefined_in_gm(gm, [&](ByteRange run, GmShadow::StoreId id) {
      if (const Taint taint = taint_from_gm(gm, run, id)) visit(run.low - range.low, run.high - range.low, taint);
    });
  }
  const Shadow& shadow = shadows_.shadow(block_memory(state_.core, start), Memory::UB);
  if (shadow.worst(ByteSet::of(range)) == Shadow::kClean) return;
  state_.begin(RegionAccess{site, isa::Role::Read, start, bytes});
  const Taint unwritten = [&] {
    bool has_unwritten = false;
    shadow.for_each_marked(range, [&](ByteRange, Taint state) { has_unwritten |= state < Shadow::kFirstOrigin; });
    return has_unwritten ? taint_of_unwritten(state_.operands[0]) : Taint{0};
  }();
  shadow.for_each_marked(range, [&](ByteRange run, Taint state) {
    visit(run.low - range.low, run.high - range.low, state < Shadow::kFirstOrigin ? unwritten : state);
  });
}

void Definedness::region_stores(isa::Role role, const isa::Address& start, int64_t bytes, const RegionSite& site,
                                Taint taint) {
  if (start.memory == Memory::GM) {
    state_.begin(RegionAccess{site, role, start, bytes});
    return store_to_gm(nullptr, taint);
  }
  if (role == isa::Role::Update && taint == 0) return;
  shadows_.shadow(block_memory(state_.core, start), Memory::UB)
      .fill(ByteSet::of({start.offset, start.offset + bytes}), taint);
}

Taint Definedness::new_taint(Code code, const SourceLocation& where, std::string_view description) {
  return shadows_.add_origin(code, where, [&] { return std::string(description); });
}

void Definedness::report_escaped_scalar() {
  if (!escaped_) return;
  report(escaped_->taint, escaped_->where,
         [&] { return cat(escaped_->call, " hands an undefined value to the program"); });
  escaped_.reset();
}

void Definedness::report(Taint taint, const SourceLocation& where, FunctionRef<std::string()> message) {
  const ShadowMemory::Origin& origin = shadows_.origin(taint);
  if (origin.code == Code("division-by-zero")) {
    return state_.findings.report({origin.code, origin.where, where}, [&] {
      return Message{origin.description + ", and the quotient is used" + state_.core.place(),
                     "replace the zeros in the divisor, or select another value for those elements",
                     {{where, message()}}};
    });
  }
  state_.findings.report({origin.code, where, origin.where}, [&] {
    const char* const hint =
        origin.kind != Undefined::Local
            ? "write that memory first, from the host or in a kernel: device memory starts with arbitrary values"
        : origin.code == Code("reserved-ub")    ? "keep the buffers out of those bytes"
        : origin.code == Code("buffer-overrun") ? "use a mask for the real count, or make the buffer larger"
        : origin.code == Code("uninit-read")
            ? "write the buffer before it is read; in L0C, start the first Mmad from zero"
        : state_.context.kernel().is_compiler_scheduled
            ? "give copy_in a pad_value that does not change the result, such as 0 for a sum"
            : "work on the real count only, or fill the rest with a value that does not change the result";
    return Message{message() + state_.core.place(), hint, {{origin.where, origin.description}}};
  });
}

}  // namespace ascsim::check
